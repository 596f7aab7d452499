"""What a new game starts from, when the player picks its scenario and the designer has given facts."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from paperfoe.files.cells import Entries
from paperfoe.game.match import Match
from paperfoe.game.options import Choices, options_of, values_of
from paperfoe.game.saves.encoding import stored
from paperfoe.game.suggestion import DEMO, START, suggestions
from paperfoe.language import speaking
from paperfoe.loading.inputs import Inputs, scenarios_of
from paperfoe.meaning.program import Fact, Program, Supplied
from paperfoe.meaning.reading.reader import Reader
from paperfoe.meaning.values import Piece, Record
from paperfoe.problems import Error


class Scenarios(NamedTuple):
    to_play: list[str]
    to_watch: list[str]


def scenarios_on_offer(program: Program, inputs: Inputs) -> Scenarios:
    """One that plays the player's side is for watching, unless the designer has made it the game to play.

    That is `demo`, and any other that turns on a hidden yes/no fact which `demo` turns on.
    """
    suggesting = [suggestion.pack for suggestion in suggestions(program)]
    known = scenarios_of(program.packs).items()
    names = sorted(name for name, (pack, _) in known if name != START or pack not in suggesting)
    switches = _switched_on(program, Inputs(DEMO), DEMO) if DEMO in names else set()
    watched = [
        name
        for name in names
        if name != inputs.scenario
        and (name == DEMO or (switches and switches & _switched_on(program, inputs, name)))
    ]
    return Scenarios([name for name in names if name not in watched], watched)


def _switched_on(program: Program, inputs: Inputs, scenario: str) -> set[Fact]:
    try:
        values = supplied_with(program, inputs, scenario)[0].values
    except Error:
        return set()  # Whoever picks it is told what is wrong.
    return {fact for (fact, of), value in values.items() if value is True and not of and fact.label.hidden}


@speaking(None)  # Facts files are the designer's, and mean the same in every language.
def supplied_with(program: Program, inputs: Inputs, scenario: str | None) -> tuple[Supplied, list[str]]:
    """The designer's facts over this scenario, and the names of those that were left out.

    They were written for one scenario, so in another they may name pieces that are not there.
    """
    if scenario == inputs.scenario:
        return inputs.supplied(program), []
    reader, left_out = Reader(program, program.supplied.pieces), []
    for document in Inputs(scenario).documents(program):
        reader.facts(document)
    for name, read in _facts_given(program, inputs):
        if _fits(read, Reader(program, [*program.supplied.pieces, *reader.supplied.pieces])):
            read(reader)
        else:
            left_out.append(name)
    return reader.supplied, left_out


def settled(game: Match, inputs: Inputs) -> Supplied:
    """What the aid may take for granted: the designer's facts, and the options of a game that has started."""
    program = game.program
    supplied, options = supplied_with(program, inputs, None)[0], options_of(program)
    for option in options:
        supplied.values.pop((option, ()), None)
    for option, value in values_of(program, game.position, () if game.is_choosing else options).items():
        parts = value if isinstance(value, tuple) else (value,)
        # A piece belongs to its game, and so may whatever holds one.
        if not any(isinstance(part, Piece | Record | tuple) for part in parts):
            supplied.values[option, ()] = value
    return supplied


def offered_again(last: Match, scenario: str | None) -> Choices:
    """The last game's choices. With another scenario, the old one's values go and the new one's win."""
    if scenario == last.scenario or not last.choices:
        return last.choices
    old, new = _set_by(last.program, last.scenario), _set_by(last.program, scenario)
    return {
        key: value for key, value in last.choices.items() if key not in new and old.get(key, ...) != value
    }


def _set_by(program: Program, scenario: str | None) -> Choices:
    values = Inputs(scenario).supplied(program).values if scenario in scenarios_of(program.packs) else {}
    return {fact.key: stored(value) for (fact, _), value in values.items() if fact.option}


def _facts_given(program: Program, inputs: Inputs) -> Iterator[tuple[str, Callable[[Reader], None]]]:
    for document in inputs._replace(scenario=None).documents(program):
        for key, value in document.entries if isinstance(document, Entries) else ():
            yield key.text, partial(Reader.facts, data=Entries(((key, value),), document.place))
    for setting in inputs.settings:
        yield setting.partition("=")[0].strip(), partial(Reader.setting, text=setting)


def _fits(read: Callable[[Reader], None], trial: Reader) -> bool:
    try:
        read(trial)
    except Error:
        return False
    return not trial.supplied.pieces
