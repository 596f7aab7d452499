"""What every format's reader hands on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from paperfoe.files.cells import Cell
from paperfoe.problems import Place, Problem, problem


class Sheet(NamedTuple):
    """One of the source's tables, in plain words. A row may be shorter than the header."""

    title: str
    within: Sequence[str]
    """The titles of what it stands in, nearest first, to tell it from another of the same title."""
    header: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    remarks: Sequence[str] = ()
    """The source's words about it, to be kept as comments."""
    stated: bool = False
    """A program wrote it: the first column is surely the roll, and its numbers mean just what they say."""


@dataclass
class Findings:
    file_title: str
    sheets: list[Sheet] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    credit: list[str] = field(default_factory=list)

    def note(self, kind: str, place: Place | None, **values: object) -> None:
        self.notes.append(problem(f"importing.{kind}", place, **values))
