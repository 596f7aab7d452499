"""What a player's side of a game is told and shows, as the types of its JSON.

The page's `messages.d.ts` is written from these: after a change, run `python tests/web/declarations.py`.
A key that has been released is never taken away.
"""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from paperfoe.game.journal import LineKind
from paperfoe.problems import Severity

PromptKind: TypeAlias = Literal["fact", "ask", "tie", "card", "argument", "roll", "draw", "wait"]
ControlKind: TypeAlias = Literal["yes_no", "choice", "cards", "number", "dice", "point", "text", "wait"]
Status: TypeAlias = Literal["asking", "failed", "ready", "finished"]


class Answer(TypedDict):
    """`words` are as a player would type them. A program may give a plain value instead."""

    do: Literal["answer"]
    words: object


class Event(TypedDict):
    """Arguments that `words` leave out are asked for."""

    do: Literal["event"]
    name: str
    words: NotRequired[list[object]]


class Correct(TypedDict):
    do: Literal["set"]
    name: str
    words: object


class Forget(TypedDict):
    do: Literal["forget"]
    name: str


class Options(TypedDict):
    do: Literal["options"]
    own_dice: NotRequired[bool]
    own_cards: NotRequired[bool]


class Command(TypedDict):
    do: Literal["turn", "first", "undo", "undo_turn", "redo"]


Action: TypeAlias = Answer | Event | Correct | Forget | Options | Command


class ProblemView(TypedDict):
    """`marked` is the guilty line in three parts, of which the middle one is to be marked.

    In `message` and `hint`, as in notes, backticks stand round the designer's or player's own words.
    """

    code: str
    severity: Severity
    file: str | None
    line: int | None
    column: int | None
    message: str
    hint: NotRequired[str]
    example: NotRequired[object]
    marked: NotRequired[list[str]]


class ReasonView(TypedDict):
    """`held` is false for a rule that was passed over. Each kind has further keys of its own."""

    kind: str
    text: str
    file: NotRequired[str]
    line: NotRequired[int]
    held: NotRequired[bool]
    inside: list["ReasonView"]


class CardView(TypedDict):
    name: str
    fields: dict[str, str]


class Exchange(TypedDict):
    question: str
    answer: str


class LineView(TypedDict):
    """An answer of the latest turn has its `text` in two parts too, unless the rules have changed since."""

    kind: LineKind
    text: str
    why: NotRequired[list[ReasonView]]
    cards: NotRequired[list[CardView]]
    exchange: NotRequired[Exchange]


class TurnView(TypedDict):
    heading: str
    lines: list[LineView]


class Control(TypedDict):
    """How a value is asked for. `legal` says in words what will do.

    `many` is for a list, `open` allows names besides the `options`, and `count` is of dice or cards.
    """

    control: ControlKind
    legal: str
    low: float | None
    high: float | None
    count: int | None
    options: list[str]
    many: bool
    open: bool
    optional: bool
    whole: bool


class Usual(TypedDict):
    """What a control starts from: the last answer or the present value. An empty list `is_none` too.

    A `point` has the words for its x and its y.
    """

    words: str
    is_none: bool
    point: NotRequired[list[str]]


class Asking(Control):
    kind: PromptKind
    key: str
    text: str
    default: str | None
    usual: Usual | None


class QuestionView(Asking):
    why: list[ReasonView]


class FactView(Control):
    """`name` corrects it, and `label` is that without its `piece`. Values with arguments share a `family`."""

    name: str
    label: str
    family: str | None
    kind: Literal["fact", "name", "card"]
    piece: str | None
    value: str | None
    usual: Usual | None
    each_turn: bool
    from_pack: bool


class PileView(TypedDict):
    name: str
    cards: int
    discards: int


class PieceView(TypedDict):
    """`side` is the first list fact that holds it, or else its type."""

    type: str
    name: str
    side: str
    points: dict[str, list[float]]
    last_seen: bool


class EventView(TypedDict):
    name: str
    title: str
    parameters: list[str]


class Showing(TypedDict):
    """Everything that is shown of a game, but for its seed."""

    title: str
    turn: int
    heading: str
    status: Status
    lines: list[LineView]
    question: QuestionView | None
    problems: list[ProblemView]
    finished: str | None
    events: list[EventView]
    facts: list[FactView]
    piles: list[PileView]
    pieces: list[PieceView]
    log: list[TurnView]
    misfits: list[str]
    can_undo: bool
    can_redo: bool
    waiting: list[str]
    can_put_first: bool
    own_dice: bool
    own_cards: bool


class GameView(Showing):
    seed: int


class Response(TypedDict):
    """If it is not `ok`, nothing has changed and `problems` say why.

    `notes` are for the player to read once. `lines` are what the bot has done since.
    """

    ok: bool
    notes: list[str]
    lines: list[LineView]
    problems: list[ProblemView]
