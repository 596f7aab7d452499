"""The settings of a sweep: one fact or plain `define`, and a pack ready to play for each of its values."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple, NoReturn

from paperfoe.analysis.parts import bare
from paperfoe.analysis.simulation.flags import as_written, halves
from paperfoe.analysis.simulation.playing import Simulator
from paperfoe.checker.packs import check_packs
from paperfoe.files.cells import Cell, Data
from paperfoe.files.pack import Pack
from paperfoe.game.bot import read_facts
from paperfoe.meaning.code import Constant, Expression
from paperfoe.meaning.program import Block, Fact, FactKey, Program, Supplied, written_parameters
from paperfoe.meaning.reading.columns import arguments_in
from paperfoe.meaning.reading.links import supersede
from paperfoe.meaning.reading.matching import refuse_name, spellings_of
from paperfoe.meaning.reading.plain import data_of
from paperfoe.meaning.reading.reader import Reader
from paperfoe.meaning.types import NUMBER, YES_NO, ChoiceType, MaybeType, NumberType, Type, without_maybe
from paperfoe.meaning.values import Member, Value
from paperfoe.problems import Error, Place, fail, problem

MOST_SETTINGS = 101
"""Enough for 0 to 100."""
A_NUMBER = r"-?(?:\d{1,15}(?:\.\d{1,9})?|\.\d{1,9})"
NUMBERS = re.compile(
    rf"({A_NUMBER})\s*(?:to|\.\.|-)\s*({A_NUMBER})(?:\s+(?:by|step|in steps of)\s+({A_NUMBER}))?",
    re.IGNORECASE,
)


class Setting(NamedTuple):
    value: Value
    table: Simulator

    @property
    def words(self) -> str:
        """As `--vary` would read them."""
        return as_written(self.value)


class Dial(NamedTuple):
    """What is varied."""

    name: str
    target: FactKey | Block
    table: Simulator
    """As it was before any value was put in."""
    settings: list[Setting]


def read_dial(table: Simulator, vary: str | Mapping[str, Iterable[Any]]) -> Dial:
    """From `gold=1 to 9`, or the library's `{"gold": range(1, 10)}`."""
    given: list[Data] | None = None
    if isinstance(vary, Mapping):
        if len(vary) != 1:
            fail("tuning.one_at_a_time", None)
        ((vary, listed),) = vary.items()
        if isinstance(listed, str) or not isinstance(listed, Iterable):
            vary = f"{vary}={listed}"
        else:
            given = [data_of(each, "vary") for each in islice(listed, MOST_SETTINGS + 1)]
    name, written = halves("--vary", vary)
    reader = Reader(table.program, [*table.program.supplied.pieces, *table.supplied.pieces])
    target = _find(name, table.program, reader)
    type_ = _type_of_define(target, name) if isinstance(target, Block) else target[0].type

    def read(data: Data) -> Value:
        return reader.value(data, type_, f"`{name.text}`")

    if given is None:
        given = list(islice(_spelt_out(name, written, type_, read), MOST_SETTINGS + 1))
    if not 0 < len(given) <= MOST_SETTINGS:
        kind = "tuning.too_many_values" if given else "tuning.no_values"
        fail(kind, (written or name).place, name=name.text, most=MOST_SETTINGS)
    values = dict.fromkeys(map(read, given))
    if new := reader.supplied.pieces:
        fail("tuning.no_piece", name.place, name=new[0].name, type=str(new[0].type))
    return Dial(name.text, target, table, [_setting(table, name, target, each) for each in values])


def _setting(table: Simulator, name: Cell, target: FactKey | Block, value: Value) -> Setting:
    try:
        if isinstance(target, Block):
            return Setting(value, _with_define(table, target, value))
        return Setting(value, _with_fact(table, target, value))
    except Error as error:
        spoilt = problem("tuning.spoils", name.place, name=name.text, value=as_written(value))
        raise Error([spoilt, *error.problems]) from None


def _find(name: Cell, program: Program, reader: Reader) -> FactKey | Block:
    if not re.search("[.(]", name.text):
        things: list[Fact | Block] = [*program.facts, *program.blocks]
        in_full = next((each for each in things if program.full_name(each) == name.text), None)
        found = in_full or spellings_of(things).find(name) or _refuse(name, program)
        if isinstance(found, Block):
            return found
    try:
        fact, arguments = reader.key(name.text)
    except Error as error:
        raise Error(each._replace(place=name.place) for each in error.problems) from None
    if len(arguments) < len(fact.parameters):
        usage = ", ".join(each.name.upper() for each in written_parameters(fact))
        fail("tuning.needs_arguments", name.place, name=fact.name, usage=usage)
    return fact, arguments


def _refuse(name: Cell, program: Program) -> NoReturn:
    for fact in program.all_facts():
        if fact.owner and fact.name == name.text:
            fail("tuning.whose_field", name.place, name=fact.name, type=str(fact.owner))
    facts = sorted(program.facts, key=lambda fact: not fact.option)
    names = [each.key for each in (*facts, *filter(is_plain, program.blocks))]
    refuse_name("tuning.no_name", name, names)


def is_plain(block: Block) -> bool:
    if block.kind != "define" or block.parameters or not isinstance(block.body, Expression):
        return False
    body = bare(block.body)
    return isinstance(body, Constant) and isinstance(body.value, int | float | Member)


def _type_of_define(block: Block, name: Cell) -> Type:
    """Whether a fraction will do in place of a whole number is for the lines that use it to say."""
    if not is_plain(block):
        fail("tuning.not_plain", block.place, name=name.text)
    assert block.gives is not None
    return NUMBER if isinstance(block.gives, NumberType) and block.gives.low is None else block.gives


def _spelt_out(
    name: Cell, written: Cell | None, type_: Type, read: Callable[[Data], Value]
) -> Iterator[Data]:
    """Each value that a list of values and ranges stands for. With none, every value of the type."""
    if written is None:
        yield from (name._replace(text=as_written(each)) for each in _every_value(name, type_))
        return
    kind = without_maybe(type_)
    for cell in arguments_in(written) if written.text else ():
        if isinstance(kind, NumberType) and (numbers := NUMBERS.fullmatch(cell.text)):
            yield from (cell._replace(text=f"{each:f}") for each in _steps(cell, *numbers.groups()))
        elif isinstance(kind, ChoiceType) and len(ends := cell.text.split(" to ")) == 2:
            first, last = (read(cell._replace(text=end)) for end in ends)
            if first is None or last is None or first.index > last.index:
                fail("tuning.backward", cell.place, first=ends[0], last=ends[1])
            yield from (cell._replace(text=each.key) for each in kind.members[first.index : last.index + 1])
        else:
            yield cell


def _every_value(name: Cell, type_: Type) -> Iterator[Value]:
    match type_:
        case MaybeType(item):
            yield None
            yield from _every_value(name, item)
        case ChoiceType():
            yield from type_.members
        case NumberType(True, int(low), int(high)):
            yield from range(low, high + 1)
        case _ if type_ is YES_NO:
            yield from (False, True)
        case _:
            fail("tuning.no_values", name.place, name=name.text)


def _steps(cell: Cell, first: str, last: str, by: str | None) -> Iterator[Decimal]:
    low, high, step = Decimal(first), Decimal(last), Decimal(by or 1)
    if low > high:
        fail("tuning.backward", cell.place, first=first, last=last)
    if step <= 0 or (by is None and "." in first + last):
        fail(
            "tuning.needs_step",
            cell.place,
            first=first,
            last=last,
            step="0.1" if "." in first + last else "2",
        )
    return (low + step * at for at in range(int((high - low) / step) + 1))


def _with_fact(table: Simulator, key: FactKey, value: Value) -> Simulator:
    supplied = Supplied(table.supplied.pieces, dict(table.supplied.values), table.supplied.gone)
    supersede(supplied.values, {key: value})
    return Simulator(table.program, table.what, supplied, table.turns, list(table.events))


def _with_define(table: Simulator, define: Block, value: Value) -> Simulator:
    """The pack is checked again as if the designer had typed the value, so it also reaches tables' cells."""
    words = f"{value.type.name}.{value.name}" if isinstance(value, Member) else as_written(value)
    program = check_packs(rewritten(table.program.packs, define.body.place, words))
    if program.problems:
        raise Error(program.problems)
    supplied = read_facts(program, table.facts_file())
    return Simulator(program, table.what, supplied, table.turns, list(table.events))


def rewritten(packs: Sequence[Pack], place: Place, words: str) -> list[Pack]:
    lines = place.source.lines
    before = "\n".join([*lines[: place.line - 1], lines[place.line - 1][: place.column - 1]])
    after = "\n".join([lines[place.end_line - 1][place.end_column - 1 :], *lines[place.end_line :]])

    def changed(pack: Pack) -> Pack:
        path = pack.path_of(place.source)
        return pack.with_text(path, before + words + after) if path else pack

    return [changed(pack).with_copies(changed) for pack in packs]
