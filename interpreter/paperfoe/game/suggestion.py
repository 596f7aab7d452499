"""What a set-up screen starts from: the pack's suggestion, then what was supplied, then the last choices.

The suggestion is the scenario `start`. In a pack from before there were options, that is a scenario like
any other.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from paperfoe.files.cells import Cell, Entries
from paperfoe.files.data import read_data
from paperfoe.files.pack import Pack
from paperfoe.files.text import shortened
from paperfoe.game.options import Choices, options_of
from paperfoe.game.saves.encoding import stored
from paperfoe.language import speaking
from paperfoe.meaning.program import Program, Supplied
from paperfoe.meaning.reading.reader import Reader
from paperfoe.problems import Error, Problem, problem

START = "start"
DEMO = "demo"
"""The scenario that plays both sides, for a player to watch."""


class Suggestion(NamedTuple):
    pack: Pack
    choices: Choices
    strays: list[Cell]
    """The names in its file that are no options of the set-up screen."""


def offering(program: Program, supplied: Supplied, last: Choices, scenario: str | None) -> Choices:
    """For `Match.new`. An add-on's suggestion goes over its host's. A demonstration takes none."""
    given = {fact.key for fact, _ in supplied.values}
    suggested = [] if scenario == DEMO else [each.choices for each in suggestions(program)]
    choices = {key: value for each in suggested for key, value in each.items() if key not in given}
    return choices | {option.key: last[option.key] for option in options_of(program) if option.key in last}


def suggestions(program: Program) -> Iterator[Suggestion]:
    """Each `start` of a pack that declares options, or that holds nothing but its host's."""
    options = options_of(program)
    for pack in program.packs if options else ():
        declares_options = any(pack.path_of(option.place.source) for option in options)
        for path in pack.scenario_files:
            if PurePosixPath(path).stem == START:
                found = _read(program, pack, path)
                if declares_options or (found.choices and not found.strays):
                    yield found


def check_suggestions(program: Program, packs: Sequence[Pack]) -> Iterator[Problem]:
    for suggestion in suggestions(program):
        for name in suggestion.strays if suggestion.pack in packs else ():
            yield problem("web.not_an_option", name.place, name=shortened(name.text))


@speaking(None)  # The file is the designer's, and means the same in every language.
def _read(program: Program, pack: Pack, path: str) -> Suggestion:
    """What cannot be read is passed over: `check` reports it, as in any scenario."""
    options, choices, strays = options_of(program), dict[str, object](), []
    try:
        data = read_data(pack.source(path))
    except Error:
        return Suggestion(pack, {}, [])
    for name, given in data.entries if isinstance(data, Entries) else ():
        reader = Reader(program, program.supplied.pieces)
        with suppress(Error):
            reader.facts(Entries(((name, given),), data.place))
            values = reader.supplied.values
            chosen = {option.key: stored(values[option, ()]) for option in options if (option, ()) in values}
            choices |= chosen
            if not chosen:
                strays.append(name)
    return Suggestion(pack, choices, strays)
