"""Writing an `example` for a position that was played, as tidy rule text.

writer = ExampleWriter(program)
scene = Scene(facts={(gold, ()): 3}, rolls=[6])
written = writer.write("A 6 buys a horse", scene, [f"do {writer.use(buy, [2])}", *writer.said("A horse.")])
assert not problems_of(program, written)
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from paperfoe.analysis.examples.literals import UNQUOTABLE, Literals, Unwritable, comment, quoted
from paperfoe.checker.packs import check_packs
from paperfoe.engine.examples import run_example
from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import Umpire
from paperfoe.engine.umpires.requests import Chance, Pick, Roll
from paperfoe.files.pack import Pack
from paperfoe.files.text import shortened
from paperfoe.game.conversation.controls import line_of
from paperfoe.game.corrections.renaming import pieces_in
from paperfoe.meaning.program import FactKey, Program, Supplied
from paperfoe.meaning.reading.plain import facts_file
from paperfoe.meaning.types import CardType, Field, PieceType
from paperfoe.meaning.values import Card, Piece, Value
from paperfoe.problems import Error, Problem, Source
from paperfoe.syntax.formatter import format_text
from paperfoe.syntax.words import KEYWORDS

_Name = tuple[PieceType, str]

WIDTH = 100
_AFTER_GIVEN = re.compile(r"(?i:rolls|cards|answers|facts)\b")
"""A fact of such a name needs brackets."""


@dataclass
class Scene:
    """All that an example gives. Pieces are told apart by type and name."""

    pieces: Sequence[Piece] | None = None
    """All that are on the table once the game has started, oldest first. By default, a new game's."""
    facts: Mapping[FactKey, Value] = field(default_factory=dict)
    rolls: Sequence[Value] = ()
    """What each die shows. `dice_showing` makes them from an umpire's replies."""
    cards: Sequence[Card] = ()
    answers: Sequence[Value] = ()
    questions: Sequence[str] = ()
    """If there is one for each answer, it stands beside it as a comment."""
    preparing: Sequence[str] = ()
    """Lines to come after the facts, and before the rolls, cards and answers."""
    card_fields: Mapping[tuple[Card, Field], Value] = field(default_factory=dict)
    """What is known of the player's own cards. Those that are needed are declared above the example."""
    in_a_file: bool = False
    """Whether to use a facts file in any case. Only its pieces are there before the game starts."""


class Written(NamedTuple):
    text: str
    """The example. It ends in a line break."""
    pack: Pack
    """The host or add-on into which it can be pasted."""
    files: dict[str, str]
    """A facts file, by its name, if some facts have no words in that pack. It goes beside the rules."""

    def in_one_piece(self) -> str:
        """The text, and below it any file as a comment."""
        notes = [
            f"# {line}\n"
            for name, text in self.files.items()
            for line in (
                f"Save these lines, without each #, as {name} beside the rules:",
                *text.split("\n")[:-1],
            )
        ]
        return self.text + ("\n" if notes else "") + "".join(notes)


def dice_showing(request: Roll | Chance | Pick, reply: Value) -> list[Value]:
    """What `given rolls` needs for an umpire's reply: a total, faces, yes or no, or a position from 0."""
    if isinstance(request, Chance):
        return [1 if reply else 100]
    if isinstance(request, Pick):
        return [reply + 1]
    faces = reply if isinstance(reply, tuple) else _faces_adding_to(request, reply)
    return [request.marks[face - 1] for face in faces] if request.kind == "marked" else list(faces)


def _faces_adding_to(roll: Roll, total: int) -> list[int]:
    def spread(amount: int) -> list[int]:
        each, more = divmod(amount, roll.number)
        return [each + (at < more) for at in range(roll.number)]

    if not roll.is_d66:
        return spread(total)
    tens = min(6 * roll.number, (total - roll.number) // 10)
    return [10 * ten + unit for ten, unit in zip(spread(tens), spread(total - 10 * tens), strict=True)]


class ExampleWriter(Literals):
    """It writes for `pack`: by default the last add-on, or else the host."""

    def __init__(self, program: Program, pack: Pack | None = None) -> None:
        super().__init__(program, pack or program.packs[-1])
        self._taken: set[str] = set()
        self._strays: list[Card] = []
        self._stray_decks: dict[CardType, str] = {}

    def card(self, card: Card) -> str:
        """One that the pack lacks will be declared above the example."""
        if card.deck:
            return super().card(card)
        if card.type not in self._stray_decks:
            self._stray_decks[card.type] = self.fresh_name("own_cards")
        if card not in self._strays:
            self._strays.append(card)
        return f"{self._stray_decks[card.type]}[{self.value(card.name)}]"

    def fresh_name(self, word: str) -> str:
        """For a `let`: one that hides nothing, and that it has not given before."""
        for name in (f"{word}_{number}" if number > 1 else word for number in count(1)):
            is_known = name in KEYWORDS or self.names.find(name) or self.names.find_members(name)
            if name not in self._taken and not is_known:
                break
        self._taken.add(name)
        return name

    def said(self, order: str) -> list[str]:
        """The `expect said` for an order: several, if it has several lines."""
        return [f"expect said {quoted(line)}" for line in UNQUOTABLE.split(order) if line.strip()]

    def write(self, title: str, scene: Scene, closing: Iterable[str], taken: Iterable[str] = ()) -> Written:
        """The `closing` lines follow the scene as they are. `taken` are names that they give with `let`."""
        self._taken.update(taken)
        own = set(map(_name, self.program.supplied.pieces))
        new = [piece for piece in scene.pieces or () if _name(piece) not in own]
        filed = {
            key: value
            for key, value in scene.facts.items()
            if scene.in_a_file or not self._can_give(key, value)
        }
        files, early_pieces = {}, []
        if filed or (scene.in_a_file and new) or not all(self._can_write(piece) for piece in new):
            early_pieces = new
            owners = [piece for fact, of in filed if fact.owner for piece in of[:1] if piece not in new]
            data = facts_file(self.program, [*owners, *new], filed)
            files[self._file_name(title)] = json.dumps(data, ensure_ascii=False, indent=2) + "\n"
        at_first = own | set(map(_name, early_pieces))
        while True:
            early = {key: value for key, value in scene.facts.items() if _mentioned(key, value) <= at_first}
            table = self._table_at_start(early_pieces, early | filed)
            wanted = table if scene.pieces is None else scene.pieces
            leaving, coming = _changes(table, wanted)
            if at_first.isdisjoint(map(_name, coming)):
                break
            at_first -= set(map(_name, coming))  # It is made anew, and its facts must wait for that.
        late = {key: value for key, value in scene.facts.items() if key not in early and key not in filed}
        lines = [f"given facts {quoted(name)}" for name in files]
        lines += self._given({key: value for key, value in early.items() if key not in filed})
        lines += (f"remove {self.value(piece)} from {self.name(piece.type)}" for piece in leaving)
        lines += self._made(coming, late)
        if late and not leaving and not coming:
            # Only a line that is not a `given` starts the game, and with it the starting values.
            lines += self._expect_on_table(late, at_first)
        lines += self._given(late)
        lines += (*scene.preparing, *self.script(scene, wanted), *closing)
        example = f"example {quoted(title)}:\n" + "".join(f"    {line}\n" for line in lines)
        text = format_text(Source("example", "".join(self._own_cards(scene)) + example))
        return Written(text, self.pack, files)

    def script(self, scene: Scene, pieces: Iterable[Piece]) -> Iterator[str]:
        """The lines that give its rolls, cards and answers, for where these pieces are on the table."""
        on_table = set(map(_name, pieces))
        yield from packed("given rolls", map(self._roll, scene.rolls))
        yield from packed("given cards", (self.value(card.key) for card in scene.cards))
        answers = [self._answer(answer, on_table) for answer in scene.answers]
        if len(scene.questions) != len(answers):
            yield from packed("given answers", answers)
            return
        for answer, question in zip(answers, scene.questions, strict=True):
            yield f"given answers {answer}  {comment(shortened(question, WIDTH)).rstrip()}"

    def _own_cards(self, scene: Scene) -> Iterator[str]:
        """In decks of their own, they stay out of every other game. Writing one may bring up another."""
        declared: list[str] = []
        for card in self._strays:
            deck, lines = self._stray_decks[card.type], []
            if deck not in declared:
                declared.append(deck)
                yield comment("The player's own cards, which the pack lacks. No rule draws from this deck.")
                yield f"deck {deck} of {self.name(card.type)}\n\n"
            for part in card.type.fields.values():
                if (card, part) in scene.card_fields:
                    lines.append(f"    {part.name} = {self.value(scene.card_fields[card, part])}\n")
                elif part.default is None:
                    lines.append(f"    {part.name} = {self.any_of(part.type)}  # never asked for\n")
            copies = sum(line.count(self.card(card)) for line in scene.preparing)
            yield f"card {self.value(card.name)} in {deck}" + (f", {copies} copies" if copies > 1 else "")
            yield from (":\n" if lines else "\n", *lines, "\n")

    def _can_write(self, value: Value) -> bool:
        with suppress(Unwritable):
            return bool(self.value(value))
        return False

    def _can_give(self, key: FactKey, value: Value) -> bool:
        with suppress(Unwritable):
            return bool(self.use(*key) and self.value(value))
        return False

    def _file_name(self, title: str) -> str:
        stem = "-".join(re.findall(r"[a-z0-9]+", title.lower())[:6]) or "example"
        names = (f"{stem}{f'-{number}' if number > 1 else ''}.json" for number in count(1))
        return next(name for name in names if not self.pack.has(name))

    def _table_at_start(self, pieces: Sequence[Piece], facts: Mapping[FactKey, Value]) -> list[Piece]:
        """Starting values may make pieces."""
        run = Run(self.program, Umpire())
        with suppress(Error):  # The example will meet the same mistake, and say so.
            run.supply(Supplied(list(pieces), dict(facts)))
            run.start_game()
        return run.state.all_pieces()

    def _made(self, pieces: Sequence[Piece], late: dict[FactKey, Value]) -> Iterator[str]:
        """Fields that can be given as a piece is made are taken out of `late`."""
        to_come = set(map(_name, pieces))
        fields: dict[Value, list[FactKey]] = {}
        for fact, of in late:
            if fact.owner and len(of) == 1 and not fact.both_ways:
                fields.setdefault(_name(of[0]), []).append((fact, of))
        for piece in pieces:
            ready = [
                key
                for key in fields.get(_name(piece), ())
                if to_come.isdisjoint(map(_name, pieces_in(late[key])))
            ]
            parts = [f"name: {self.value(piece.name)}"]
            parts += (f"{key[0].name}: {self.value(late.pop(key))}" for key in ready)
            opening = f"let {self.fresh_name(_word_for(piece))} = {self.name(piece.type)}("
            yield opening + ",\n        ".join(_rows(parts, WIDTH - len(opening))) + ")"
            to_come.remove(_name(piece))

    def _expect_on_table(self, facts: Mapping[FactKey, Value], at_first: set[_Name]) -> list[str]:
        mentioned = (piece for (_, of), value in facts.items() for piece in pieces_in((of, value)))
        piece = next(piece for piece in mentioned if _name(piece) not in at_first)
        return [f"expect {self.value(piece)} in {self.name(piece.type)}"]

    def _given(self, facts: Mapping[FactKey, Value]) -> list[str]:
        """Plain facts first, then the fields of each piece on lines of their own."""
        groups: dict[Value, list[str]] = {None: []}
        for (fact, of), value in facts.items():
            target = self.use(fact, of)
            target = f"({target})" if _AFTER_GIVEN.match(target) else target
            groups.setdefault(of[0] if fact.owner else None, []).append(f"{target} = {self.value(value)}")
        return [line for group in groups.values() for line in packed("given", group)]

    def _roll(self, face: Value) -> str:
        return self.value(face if self._can_write(face) else line_of(face))

    def _answer(self, answer: Value, on_table: set[_Name]) -> str:
        """A piece that is not there yet is named in words, as a player would name it."""
        if self._can_write(answer) and on_table.issuperset(map(_name, pieces_in(answer))):
            return self.value(answer)
        if type(answer) is tuple:
            return self.value(tuple(map(line_of, answer)))
        return self.value(line_of(answer))


def problems_of(program: Program, written: Written) -> tuple[Problem, ...]:
    """Paste the example into a copy of its pack, in memory, and run it. With no problems it has passed."""
    pack = written.pack
    path = pack.rule_files[-1] if pack.rule_files else "example.rules"
    before = f"{pack.source(path).text}\n\n" if pack.rule_files else ""
    for name, text in {path: before + written.text, **written.files}.items():
        pack = pack.with_text(name, text)
    pasted = check_packs([pack if each is written.pack else each for each in program.packs])
    if pasted.problems:
        return tuple(pasted.problems)
    example = [each for each in pasted.examples if each.place.source is pack.source(path)][-1]
    return run_example(pasted, example).problems


def _name(piece: Piece) -> _Name:
    return piece.type, piece.name


def _word_for(piece: Piece) -> str:
    word = "_".join(re.findall(r"[a-z0-9]+", piece.name.lower()))[:30]
    return word if re.match(r"[a-z]{2}", word) else f"piece_{word}".rstrip("_")


def _mentioned(key: FactKey, value: Value) -> set[_Name]:
    return set(map(_name, pieces_in((key[1], value))))


def _changes(table: Sequence[Piece], wanted: Sequence[Piece]) -> tuple[list[Piece], list[Piece]]:
    """Those to remove and those to make. One that is out of its order must be both."""
    staying: set[_Name] = set()
    for type_ in {piece.type for piece in wanted}:
        ahead = iter([_name(piece) for piece in table if piece.type is type_])
        for name in (_name(piece) for piece in wanted if piece.type is type_):
            if name not in ahead:
                break
            staying.add(name)
    return [p for p in table if _name(p) not in staying], [p for p in wanted if _name(p) not in staying]


def packed(opening: str, items: Iterable[str]) -> list[str]:
    """As few lines as will hold the items, each with the same opening."""
    return [f"{opening} {row}" for row in _rows(items, WIDTH - len(opening))]


def _rows(items: Iterable[str], width: int) -> list[str]:
    rows: list[str] = []
    for item in items:
        if rows and len(rows[-1]) + len(item) + 2 <= width:
            rows[-1] += f", {item}"
        else:
            rows.append(item)
    return rows
