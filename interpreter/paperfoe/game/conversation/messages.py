"""What a player's side of a game is told and shows, as the types of its JSON.

The page's `messages.d.ts` is written from these: after a change, run `python tests/web/declarations.py`.
A key that has been released is never taken away.
"""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from paperfoe.game.journal import LineKind
from paperfoe.problems import Severity

PromptKind: TypeAlias = Literal["fact", "ask", "tie", "card", "argument", "roll", "draw", "wait"]
ControlKind: TypeAlias = Literal["yes_no", "choice", "cards", "number", "dice", "point", "text", "wait"]
Status: TypeAlias = Literal["choosing", "asking", "failed", "ready", "finished"]


class Answer(TypedDict):
    """`words` are as a player would type them. A program may give a plain value instead."""

    do: Literal["answer"]
    words: object


class FillIn(TypedDict):
    """Answers a question that has `fields`, with the words for each by its name."""

    do: Literal["fill_in"]
    values: dict[str, object]


class Change(TypedDict):
    """Gives other `words` for the answer at this `spot` of the log."""

    do: Literal["change"]
    spot: list[int]
    words: object


class FormWanted(TypedDict):
    """Changes nothing. It asks for the `form` of an `event` with these `values` so far, or of a `spot`."""

    do: Literal["form"]
    event: NotRequired[str]
    values: NotRequired[dict[str, object]]
    spot: NotRequired[list[int]]


class Event(TypedDict):
    """Its arguments are its form's `values`, or `words` in order. Any that those leave out are asked for."""

    do: Literal["event"]
    name: str
    words: NotRequired[list[object]]
    values: NotRequired[dict[str, object]]


class Correct(TypedDict):
    """It is `quiet` if the player sees the change, and needs no note of it."""

    do: Literal["set"]
    name: str
    words: object
    quiet: NotRequired[bool]


class Forget(TypedDict):
    do: Literal["forget"]
    name: str


class Choose(TypedDict):
    """On the set-up screen. `values` has the words for some options. `start` then begins the game."""

    do: Literal["choose", "start"]
    values: NotRequired[dict[str, object]]


class Options(TypedDict):
    """Who rolls and draws. For the pack's own options, see `Choose`."""

    do: Literal["options"]
    own_dice: NotRequired[bool]
    own_cards: NotRequired[bool]


class Command(TypedDict):
    do: Literal["turn", "first", "cancel", "undo", "undo_turn", "redo"]


Action: TypeAlias = (
    Answer | FillIn | Change | FormWanted | Event | Correct | Forget | Choose | Options | Command
)


class Origin(TypedDict):
    """The line of the rules that something comes from. Only a designer's session tells it.

    `pack` is null in the designer's own pack.
    """

    pack: str | None
    path: str
    line: int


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
    origin: NotRequired[Origin | None]


class ReasonView(TypedDict):
    """`held` is false for a rule that was passed over. Each kind has further keys of its own."""

    kind: str
    text: str
    file: NotRequired[str]
    line: NotRequired[int]
    held: NotRequired[bool]
    origin: NotRequired[Origin | None]
    inside: list["ReasonView"]


class PictureView(TypedDict):
    """`key` finds it among the view's `pictures`."""

    key: str
    words: str


class CardView(TypedDict):
    """`labels` has the words for those of its `fields` that have a label, and `parts` those with icons."""

    name: str
    fields: dict[str, str]
    labels: NotRequired[dict[str, str]]
    parts: NotRequired[dict[str, list[str | PictureView]]]
    art: NotRequired[PictureView]
    art_field: NotRequired[str]


class Exchange(TypedDict):
    question: str
    answer: str


class LineView(TypedDict):
    """An answer of the latest turn has its `text` in two parts too, unless the rules have changed since.

    An order of the latest turn has its plain `reasons`, any `actor` with its `picture`, the `names` of its
    pieces, its `points`, and its text in `parts` if that has icons. In the log, an answer, roll or draw that
    can be changed has its `spot`.
    """

    kind: LineKind
    text: str
    why: NotRequired[list[ReasonView]]
    cards: NotRequired[list[CardView]]
    exchange: NotRequired[Exchange]
    reasons: NotRequired[list[str]]
    actor: NotRequired[str]
    picture: NotRequired[PictureView]
    parts: NotRequired[list[str | PictureView]]
    names: NotRequired[list[str]]
    points: NotRequired[list[list[float]]]
    spot: NotRequired[list[int]]
    origin: NotRequired[Origin | None]
    reason_origins: NotRequired[list[Origin | None]]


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


class Help(TypedDict):
    """The designer's line of help, which may be empty, and the lines for those `options` that have one."""

    about: str
    meanings: dict[str, str]


class FormField(Control, Help):
    """One of several values that are given together. `usual` is what it holds.

    One that `can_wait` may be left empty, and is then asked for when the rules need it.
    """

    name: str
    text: str
    usual: Usual | None
    can_wait: bool


class Asking(Control, Help):
    """`also` has the other words that may be typed for its `options`. With `fields`, it is a form."""

    kind: PromptKind
    key: str
    text: str
    also: list[str]
    fields: list[FormField]
    default: str | None
    usual: Usual | None


class QuestionView(Asking):
    """`parts` is its text, if that has icons."""

    parts: list[str | PictureView]
    reasons: list[str]
    why: list[ReasonView]
    origin: NotRequired[Origin | None]
    reason_origins: NotRequired[list[Origin | None]]


class Mishap(TypedDict):
    """Why a turn could not go on, and what to do, for a player. `problems` are for the designer."""

    words: str
    advice: str


class FactView(Control, Help):
    """`name` corrects it, and `label` is what the player calls it, without its `piece`.

    Values with arguments share a `family`, which the player calls `family_label`.
    """

    name: str
    label: str
    family: str | None
    family_label: str | None
    kind: Literal["fact", "name", "card"]
    piece: str | None
    piece_kind: str | None
    value: str | None
    usual: Usual | None
    each_turn: bool
    from_pack: bool


class PileView(TypedDict):
    name: str
    label: str
    cards: int
    discards: int


class PieceView(TypedDict):
    """`side` is the first list fact that holds it, or else its type, by its label if it has one."""

    type: str
    name: str
    side: str
    points: dict[str, list[float]]
    last_seen: bool


class EventView(TypedDict):
    """`parameter_labels` are what the player calls its `parameters`. `refused` says why it cannot be now."""

    name: str
    title: str
    about: str
    parameters: list[str]
    parameter_labels: list[str]
    refused: NotRequired[str]


class Bookkeeping(TypedDict):
    """What `labels` has made `hidden`. It is for designers."""

    facts: list[FactView]
    piles: list[PileView]
    events: list[EventView]


class Showing(TypedDict):
    """Everything that is shown of a game, but for its seed. It has `options` only while it is `choosing`."""

    title: str
    turn: int
    heading: str
    status: Status
    lines: list[LineView]
    options: list[FormField]
    question: QuestionView | None
    problems: list[ProblemView]
    mishap: Mishap | None
    pictures: dict[str, str]
    finished: str | None
    events: list[EventView]
    facts: list[FactView]
    piles: list[PileView]
    hidden: Bookkeeping
    pieces: list[PieceView]
    log: list[TurnView]
    misfits: list[str]
    can_cancel: bool
    can_undo: bool
    can_redo: bool
    waiting: list[str]
    can_put_first: bool
    own_dice: bool
    own_cards: bool
    has_cards: bool


class GameView(Showing):
    seed: int


class Response(TypedDict):
    """If it is not `ok`, `problems` say why, and `field` names the part of a form that they are about.

    Nothing has then changed, except that an event which is refused takes its questions with it.
    `notes` are for the player to read once. `lines` are what the bot has done since.
    """

    ok: bool
    notes: list[str]
    lines: list[LineView]
    problems: list[ProblemView]
    field: NotRequired[str]
    form: NotRequired[list[FormField]]
