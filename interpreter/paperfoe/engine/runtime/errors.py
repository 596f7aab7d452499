"""Problems that only running can find, told with the values that led to them."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

from paperfoe.engine.labels import fact_label
from paperfoe.engine.runtime.facts import UNKNOWN
from paperfoe.engine.umpires.base import Deferred
from paperfoe.meaning.bodies import Choose, Table
from paperfoe.meaning.code import Call, Code, Expression, Function, ReadFact, Route, Variable
from paperfoe.meaning.program import Block, Fact
from paperfoe.meaning.reading.wording import brief
from paperfoe.meaning.values import Value
from paperfoe.problems import fail
from paperfoe.problems.english import MOST_LISTED, first_few
from paperfoe.problems.node import walk

if TYPE_CHECKING:
    from paperfoe.engine.runtime.machine import Machine


def is_none(used: Expression, origin: Expression) -> NoReturn:
    """`origin` is the expression that gave the `none`: `used` itself, or the value of the `let` it names."""
    match origin:
        case Call(block=block) if isinstance(block.body, Choose):
            cause = f"`{block}` ({block.place}) had no candidate left"
        case Call(block=block):
            cause = f"`{block}` ({block.place}) gave none"
        case ReadFact(fact=fact):
            cause = f"the fact `{fact}` ({fact.place}) holds none"
        case Function(name="position"):
            cause = f"`{origin.place.words}` ({origin.place}) did not find it"
        case Function():
            cause = f"`{origin.place.words}` ({origin.place}) was given an empty list"
        case Route():
            cause = f"`{origin.place.words}` ({origin.place}) found no step to take"
        case _:
            cause = f"it comes from `{origin.place.words}` ({origin.place})"
    fail("engine.is_none", used.place, words=used.place.words, cause=cause)


def no_rule(
    run: Machine, block: Block, variables: tuple[Variable, ...], values: tuple[Value, ...]
) -> NoReturn:
    if run.looking:
        raise Deferred
    read = [f"{variable.name} is {brief(value)}" for variable, value in zip(variables, values, strict=True)]
    for fact in facts_read(block):
        about = [pair for pair in run.facts[fact].items() if all(part in values for part in pair[0])]
        if not about and len(run.facts[fact]) <= 3:
            about = list(run.facts[fact].items())
        read += [f"{fact_label((fact, key))} is {brief(value)}" for key, value in about[:MOST_LISTED]]
    fail("engine.no_rule", block.place, name=block.name, when=_when(read))


def no_row(block: Block, table: Table, values: list[Value], across: list[Value]) -> NoReturn:
    inputs = zip((*table.inputs, table.across), (*values, *across), strict=False)
    read = [
        f"{head.place.words} is {brief(value)}" for head, value in inputs if head and value is not UNKNOWN
    ]
    part = "column" if across and across[0] is not UNKNOWN else "row"
    fail("engine.no_row", block.place, name=block.name, part=part, when=_when(read))


def _when(read: list[str]) -> str:
    return f" when {first_few(read)}" if read else ""


def facts_read(block: Block) -> list[Fact]:
    """Those that the block names, then those of the blocks it calls."""
    found: dict[Fact, None] = {}
    blocks, seen = [block], {block}
    for each in blocks:
        for part in walk(each.body, Code):
            if isinstance(part, ReadFact):
                found[part.fact] = None
            elif isinstance(part, Call) and part.block not in seen:
                seen.add(part.block)
                blocks.append(part.block)
    return list(found)
