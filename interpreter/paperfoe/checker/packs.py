"""From packs to the checked program."""

from collections.abc import Sequence

from paperfoe.checker import used_packs
from paperfoe.checker.blocks import examples
from paperfoe.checker.cycles import check_effects
from paperfoe.checker.declarations import board, cards, labels, pictures
from paperfoe.checker.declarations.collection import Declarer
from paperfoe.checker.declarations.drafts import Draft
from paperfoe.checker.declarations.extensions import amend
from paperfoe.checker.scope import Findings, Scope
from paperfoe.files.allowance import allowance, one_allowance
from paperfoe.files.pack import Pack
from paperfoe.files.using import with_used
from paperfoe.meaning.program import Block, Deck, Program
from paperfoe.meaning.reading.bulk import read_bulk
from paperfoe.meaning.types import Field, PieceType
from paperfoe.problems import Error, Place, Problem, Source
from paperfoe.syntax import tree
from paperfoe.syntax.parser import parse_file


@one_allowance()
def check_packs(packs: Sequence[Pack], earlier: Program | None = None) -> Program:
    """The host comes first. This never raises: whatever is wrong is in the program's `problems`.

    A source that the `earlier` program had too is not parsed again.
    """
    program = Program(tuple(packs))
    try:
        loaded = with_used(packs)
    except Error as error:
        loaded = list(packs)
        program.problems += error.problems
    program.used = tuple(pack for pack in loaded if pack not in packs)
    findings = Findings(program)
    drafts: dict[Block, Draft] = {}
    declarers = [
        Declarer(pack, _declarations(pack, program, earlier), Scope(findings, names), drafts)
        for pack, names in used_packs.names_for(loaded, program).items()
    ]
    # A file that cannot be opened may declare anything, so every other message could be an echo.
    if not program.problems:
        _check(declarers, findings)
    syntax = [found for file in program.files for found in file.problems]
    program.problems = _each_once([*syntax, *program.problems, *findings.problems], program)
    program.mentions = list(dict.fromkeys(findings.mentions))
    return program


def _declarations(pack: Pack, program: Program, earlier: Program | None) -> list[tree.Declaration]:
    found: list[tree.Declaration] = []
    for path in pack.rule_files:
        try:
            program.files.append(_parsed(pack.source(path), program, earlier))
            found += program.files[-1].declarations
        except Error as error:
            program.problems += error.problems
    return found


def _parsed(source: Source, program: Program, earlier: Program | None) -> tree.File:
    """A tree that is reused is counted again, so the limits fall where they would without it."""
    left, known = allowance().left, earlier.parsed.get(source) if earlier else None
    if known and known[1] <= left:
        file = known[0]
        allowance().spend(known[1], Place.of_line(source))
    else:
        file = parse_file(source)
    if not file.problems:
        program.parsed[source] = file, left - allowance().left
    return file


def _check(declarers: list[Declarer], findings: Findings) -> None:
    host = next(declarer for declarer in declarers if not declarer.is_used)
    for declarer in declarers:
        declarer.declare()
    amend(declarers, host)
    for declarer in declarers:
        cards.declare_cards(declarer)
        for node in declarer.nodes:
            if isinstance(node, tree.Example) and not declarer.is_used:
                examples.declare_example(node, declarer.scope)
    for declarer in declarers:
        labels.declare_labels(declarer)
        if not declarer.is_used:
            board.declare_board(declarer)
    used_packs.give_keys(findings.program)
    findings.finish_all([thing for thing in findings.unchecked if isinstance(thing, Field)])
    _read_bulk(declarers, findings.program)
    findings.finish_all(list(findings.unchecked))
    for every, card_type in findings.all_cards:
        every.value = tuple(card_type.cards)
    check_effects(findings)
    findings.problems += pictures.pictures_asked_for(findings.program)
    used_packs.finish(findings)
    scope = host.scope
    scope.attempt(lambda: cards.check_deck_sizes(scope))
    # A card that could not be read is missing from its deck.
    program = findings.program
    if not (findings.problems or program.problems or any(file.problems for file in program.files)):
        cards.check_cards_named(findings)


def _read_bulk(declarers: list[Declarer], program: Program) -> None:
    of_cards: list[tuple[Deck, tree.Bulk, Pack, str]] = []
    of_pieces: list[tuple[PieceType, tree.Bulk, Pack, str]] = []
    for declarer in declarers:
        for node in declarer.nodes:
            if not isinstance(node, tree.Bulk):
                continue
            if node.kind == "cards" and (deck := cards.find_deck(node.name, declarer.scope)):
                of_cards.append((deck, node, declarer.pack, declarer.names.addon))
            if node.kind == "pieces" and (piece_type := _find_piece_type(node.name, declarer.scope)):
                of_pieces.append((piece_type, node, declarer.pack, declarer.names.addon))
    read_bulk(program, of_cards, of_pieces)


def _find_piece_type(name: tree.Name, scope: Scope) -> PieceType | None:
    found = scope.names.find(name.text)
    if isinstance(found, PieceType):
        scope.mention(name.place, found)
        return found
    if not scope.names.is_broken(name.text):
        near = scope.closest_of_kind(name.text, PieceType)
        scope.report("meaning.unknown_piece_type", name.place, name=name.text, suggestion=near)
    return None


def _each_once(problems: list[Problem], program: Program) -> list[Problem]:
    """In the order of files and lines. A body that was put off and checked again has reported twice."""
    order = {file.source: index for index, file in enumerate(program.files)}

    def position(found: Problem) -> tuple[int, str, int, int]:
        place = found.place
        if place is None:
            return -1, "", 0, 0
        return order.get(place.source, len(order)), place.file, place.line, place.column

    different = {(found.place, found.kind, str(found.values)): found for found in problems}
    return sorted(different.values(), key=position)
