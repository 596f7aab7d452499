"""What the Try panel and Python tell each other. Every line is one of the rules that are being played."""

from typing import Literal, TypedDict

from paperfoe.game.conversation.messages import LineView, ReasonView
from paperfoe.studio.messages import FileContent, Spot, Trouble
from paperfoe.web.messages import NewGame, Reply


class Memory(TypedDict):
    """What the page remembers, so that a Python which has started again can go on.

    `start` is the request that began the game. `mending` has the files as they last were without errors,
    where that is not as they are now.
    """

    save: str | None
    start: NewGame
    mending: dict[str, FileContent | None]


class Lights(TypedDict):
    """`asking` has the line that words the waiting question, and the one that needs its answer.

    At a gap, `passed` has the rules that did not hold.
    If the turn `is_cut`, it did too much for all of it to be recorded.
    """

    fired: list[Spot]
    asking: list[Spot]
    failed: Spot | None
    passed: list[Spot]
    is_cut: bool


class Standing(TypedDict):
    """Which rules are being played: while the text has errors, `earlier` ones or `none`.

    For each file that has changed since, `moved` has where each of its lines now is.
    """

    rules: Literal["latest", "earlier", "none"]
    moved: dict[str, list[int]]
    lights: Lights


class Tried(Standing):
    """With no `reply` there is nothing to play. `memory` is null if it has not changed.

    `aside` are saves that have made way. `effect` is that of the last edit, until the designer plays on.
    """

    reply: Reply | None
    memory: Memory | None
    aside: list[str]
    has_turn: bool
    effect: Literal["changed", "same"] | None


class Rehearsed(TypedDict):
    """`result` is what a block gave, as if it were an order. `made_up` is what the case did not give."""

    text: str
    troubles: list[Trouble]
    orders: list[LineView]
    result: LineView | None
    made_up: list[str]
    steps: list[ReasonView]


class CasePlayed(Standing):
    played: Rehearsed | None


class NewExample(TypedDict):
    """`text` is for the end of the file at `path`. If it `fails`, that is the mistake which it meets."""

    path: str
    text: str
    files: dict[str, str]
    fails: str | None
