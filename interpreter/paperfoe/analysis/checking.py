"""Everything that can be found without playing."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from paperfoe.analysis.effort import Effort
from paperfoe.analysis.lints import lint
from paperfoe.analysis.silencing import apply_comments
from paperfoe.files.allowance import one_allowance
from paperfoe.files.data import read_data
from paperfoe.files.pack import Pack, is_sheet
from paperfoe.files.text import read_source
from paperfoe.files.validation import validate, validate_pack
from paperfoe.meaning.bodies import Given, GivenFacts, Steps
from paperfoe.meaning.program import Program
from paperfoe.meaning.reading.bulk import data_path
from paperfoe.meaning.reading.reader import Reader
from paperfoe.problems import Error, Place, Problem
from paperfoe.problems.node import walk
from paperfoe.syntax import tree


def check_program(program: Program) -> list[Problem]:
    """The problems in the order of their files and lines, without those that a comment silences.

    With add-ons, the proofs cover the merged whole, but the host's lints are left to its own check.
    """
    found = [*program.problems, *(mistake for pack in program.packs for mistake in validate_pack(pack))]
    if program.problems:
        return in_order(found)  # The rest would only echo these.
    from paperfoe.analysis.interrupting import interruptibly
    from paperfoe.analysis.proofs import prove

    own, effort = program.packs[1:] or program.packs, Effort.of_a_check()
    found += data_problems(program, own)
    lints = [each for each in lint(program, effort) if each.place is None or is_in(own, each.place)]
    proofs = interruptibly(effort, lambda: prove(program, effort))
    return in_order([*found, *apply_comments(program, [*lints, *proofs])])


def is_save(path: Path) -> bool:
    """Judged by its keys alone, so that a save which was cut short is still known for one."""
    if path.suffix.lower() != ".json" or not path.is_file():
        return False
    text = read_source(path).text
    return '"format"' in text and ('"own_dice"' in text or '"turns"' in text)


def check_save(path: Path) -> list[Problem]:
    try:
        return validate(read_data(read_source(path)), "save")
    except Error as error:
        return list(error.problems)


def data_problems(program: Program, packs: Sequence[Pack]) -> list[Problem]:
    """Those of the packs' card files, scenarios, and the facts files that examples are given."""
    found = list(_card_files(program, packs))
    with one_allowance():
        return [*found, *_scenarios(program, packs), *_given_facts(program, packs)]


def is_in(packs: Sequence[Pack], place: Place | None) -> bool:
    return place is not None and any(pack.path_of(place.source) for pack in packs)


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    """By file and line, each once."""
    keyed = {}
    for found in problems:
        where = (found.place.file, found.place.line, found.place.column) if found.place else ("", 0, 0)
        keyed[where, found.message] = found
    return [keyed[key] for key in sorted(keyed, key=lambda key: key[0])]


def _card_files(program: Program, packs: Sequence[Pack]) -> Iterator[Problem]:
    for pack in packs:
        for bulk in walk([file.declarations for file in program.files], tree.Bulk):
            assert isinstance(bulk, tree.Bulk)
            path = bulk.kind == "cards" and is_in([pack], bulk.place) and data_path(bulk, pack)
            if path and not is_sheet(path):
                yield from validate(read_data(pack.source(path)), "cards")


def _scenarios(program: Program, packs: Sequence[Pack]) -> Iterator[Problem]:
    for pack in packs:
        for path in pack.scenario_files:
            try:
                Reader(program, program.supplied.pieces).facts(read_data(pack.source(path)))
            except Error as error:
                yield from error.problems


def _given_facts(program: Program, packs: Sequence[Pack]) -> Iterator[Problem]:
    """Only the files that open an example: a later one may name pieces that the example has made."""
    for example in program.examples:
        if is_in(packs, example.place) and isinstance(example.body, Steps):
            reader = Reader(program, program.supplied.pieces)
            try:
                for step in takewhile(lambda step: isinstance(step, Given | GivenFacts), example.body.steps):
                    if isinstance(step, GivenFacts):
                        reader.facts(step.data)
            except Error as error:
                yield from error.problems
