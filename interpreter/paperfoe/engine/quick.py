"""A short way from plain Python facts to a decision."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from paperfoe.meaning.program import Block, Program

UNDECIDED = object()


def quick_decider(program: Program, block: Block) -> Callable[[Any], Any]:
    return lambda facts: UNDECIDED
