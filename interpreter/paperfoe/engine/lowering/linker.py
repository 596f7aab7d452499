"""Each block becomes a Python function when it is first used, and stays one for the life of its program."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from paperfoe.meaning.bodies import Steps
from paperfoe.meaning.code import Expression, Variable
from paperfoe.meaning.program import Block
from paperfoe.meaning.values import Value

Function: TypeAlias = Callable[..., Value]
"""Called with the `Machine`, how much deeper it may go, and then the designer's arguments."""


class Mode(NamedTuple):
    """What is compiled into a function. A run that keeps no trace pays nothing for tracing."""

    tracing: bool
    counting: bool
    number_size: int
    merging: bool = False
    """For a `MergingUmpire`."""
    for_player: bool = False
    """Whether texts remember how they were made, to be told in another language."""


class _Made(dict[object, Any]):
    def __reduce__(self) -> tuple[Any, ...]:
        """A program that is copied or pickled leaves its functions behind."""
        return _Made, ()


def made_for(part: object) -> dict[object, Any]:
    """Where to keep what the engine has made from this part of a program. Two threads may both make it."""
    made: dict[object, Any] = vars(part).get("_made") or vars(part).setdefault("_made", _Made())
    return made


def function_of(block: Block, mode: Mode) -> Function:
    made = made_for(block)
    if mode not in made:
        from paperfoe.engine.lowering.blocks import lower_block

        made[mode] = lower_block(block, mode)
    function: Function = made[mode]
    return function


def chooser_of(block: Block, mode: Mode) -> Function:
    """A `choose` for a loop. It also takes a `Used`, and gives the next one in a list, or `None`."""
    made = made_for(block)
    if (mode, "in a loop") not in made:
        from paperfoe.engine.lowering.blocks import lower_chooser

        made[mode, "in a loop"] = lower_chooser(block, mode)
    function: Function = made[mode, "in a loop"]
    return function


def function_of_part(part: Expression | Steps, parameters: tuple[Variable, ...], mode: Mode) -> Function:
    """For a starting value, a question's wording, a card's field or a table's cell."""
    made = made_for(part)
    if mode not in made:
        from paperfoe.engine.lowering.blocks import lower_part

        made[mode] = lower_part(part, parameters, mode)
    function: Function = made[mode]
    return function
