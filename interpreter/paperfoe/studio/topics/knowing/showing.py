"""What the answers to several questions are made of."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal, TypedDict

from paperfoe.analysis.effort import Watcher
from paperfoe.analysis.examples.coverage import Part
from paperfoe.game.why.reasons import Reason
from paperfoe.game.why.report import flattened
from paperfoe.meaning.program import Program
from paperfoe.problems import fail
from paperfoe.problems.english import counted
from paperfoe.studio.desk import Desk
from paperfoe.studio.messages import Progress, Spot

MOST_REASONS = 60


class Named(TypedDict):
    """Something in the rules. `what` it is, such as "row of shot", may be empty."""

    what: str
    words: str
    spot: Spot | None


class ReasonLine(TypedDict):
    depth: int
    text: str
    spot: Spot | None


class GameLine(TypedDict):
    kind: Literal["heading", "order", "answer", "note"]
    text: str


class BarLine(TypedDict):
    """`share` and the two ends of any `interval` are from 0 to 1. One that `is_part` divides a line above."""

    label: str
    figure: str
    detail: str
    share: float
    interval: list[float]
    is_part: bool


def mended_program(desk: Desk) -> Program:
    """The mistakes themselves are on show already, so the refusal only leads to the first."""
    program = desk.snapshot.program
    if found := program.problems:
        fail("knowing.mistakes", found[0].place, count=counted(len(found), "mistake"))
    return program


def watcher(desk: Desk) -> Watcher:
    return lambda words, done, total: desk.tell(Progress(words=words, done=done, total=total))


def named_part(desk: Desk, part: Part) -> Named:
    return Named(what=part.what, words=part.words, spot=desk.spot(part.place))


def reason_lines(desk: Desk, reasons: Iterable[Reason]) -> list[ReasonLine]:
    lines = flattened(reasons)
    shown = [
        ReasonLine(depth=depth, text=reason.text, spot=desk.spot(reason.place))
        for depth, reason in islice(lines, MOST_REASONS)
    ]
    if more := sum(1 for _ in lines):
        shown.append(ReasonLine(depth=0, text=f"And {counted(more, 'more line')}.", spot=None))
    return shown
