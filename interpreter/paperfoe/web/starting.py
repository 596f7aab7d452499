"""What a new game starts from, when the player picks its scenario and the designer has given facts."""

from collections.abc import Callable, Iterator
from functools import partial

from paperfoe.files.cells import Entries
from paperfoe.loading.inputs import Inputs
from paperfoe.meaning.program import Program, Supplied
from paperfoe.meaning.reading.reader import Reader
from paperfoe.problems import Error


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
