"""A bot sheet as plain data. The PDF and the HTML page lay out the same thing."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from paperfoe.files.allowance import work
from paperfoe.meaning.values import Picture
from paperfoe.meaning.worded import parts_of
from paperfoe.printing.tongue import Tongue, spoken_tongue
from paperfoe.problems import Place, Problem

STEPS_PER_SPAN = 10
STEPS_PER_LETTER = 2

Style = Literal["plain", "strong", "name", "said", "number", "aside", "code"]
"""`name` is the designer's word for something, `said` is the bot speaking, `number` points to an entry.

An `aside` is a reason, in grey.
"""


class Span(NamedTuple):
    text: str
    style: Style = "plain"
    picture: Picture | None = None
    """An icon, for which the text stands where it cannot be drawn."""


Words = tuple[Span, ...]


def words(*parts: str | Span | Words) -> Words:
    """All that is printed passes through here, so here it is counted: a short name may stand for much."""
    found: list[Span] = []
    for part in parts:
        if isinstance(part, str):
            found.append(Span(part))
        elif isinstance(part, Span):
            found.append(part)
        else:
            found += part
    work().spend(sum([STEPS_PER_SPAN + STEPS_PER_LETTER * len(span.text) for span in found], STEPS_PER_SPAN))
    return tuple(span for span in found if span.text)


def strong(text: str) -> Span:
    return Span(text, "strong")


def with_icons(text: str, style: Style = "plain") -> Words:
    """The text, with any pictures that it remembers."""
    return words(
        *(
            Span(part.words, style, part)
            if isinstance(part, Picture)
            else Span(part if isinstance(part, str) else part.words, style)
            for part in parts_of(text)
        )
    )


def styled(said: Words, style: Style) -> Words:
    return tuple(span if span.style == "number" else span._replace(style=style) for span in said)


def joined(items: Iterable[Words], last: str, between: str = ", ") -> Words:
    listed = list(items)
    parts: list[str | Words] = [*listed[:1]]
    for number, item in enumerate(listed[1:], 2):
        parts += last if number == len(listed) else between, item
    return words(*parts)


def text_of(said: Words) -> str:
    return "".join(span.text for span in said)


@dataclass
class Line:
    """An item of a list. In a flowchart, a question whose yes leads to `answer` or to the lines `inside`."""

    text: Words
    reason: Words = ()
    inside: list["Line"] = field(default_factory=list)
    answer: Words = ()
    shape: Literal["box", "question", "result"] = "box"
    grid: "Grid | None" = None
    """A priorities matrix, under the text."""
    has_if: bool = False
    """Whether an "Otherwise" after it might be taken to answer something in it."""


@dataclass
class Grid:
    """The first `tests` columns are for finding the row, and the last `blanks` for writing in."""

    header: list[Words]
    rows: list[list[Words]]
    tests: int = 0
    blanks: int = 0
    marks: int = 0
    """How many columns after the tests hold only a mark."""
    aligned: list[str] = field(default_factory=list)
    """`left`, `center` or `right` for each column, if the designer has drawn the table."""
    across: Words = ()
    """What the columns after the tests stand for, as a heading over them all."""
    spare: int = 0
    """How many empty rows it ends with, if a page with room may give it more."""


def cells_of(grid: Grid | None) -> list[Words]:
    return [cell for row in ([grid.across], grid.header, *grid.rows) for cell in row] if grid else []


@dataclass
class SheetEntry:
    """One block, or one thing to keep track of. `lead` says how to read it, `note` is the designer's."""

    title: Words
    number: str = ""
    note: str = ""
    lead: Words = ()
    lines: list[Line] = field(default_factory=list)
    chart: list[Line] = field(default_factory=list)
    grid: Grid | None = None
    place: Place | None = None


@dataclass
class Chapter:
    title: str
    note: str
    entries: list[SheetEntry]
    opens_part: str = ""
    with_aid: bool = False
    """Whether it is set in an aid's style."""


@dataclass
class Passage:
    """A part of an aid. A `list` has `items`, and a `box` has one.

    `number` is a heading's level or a list's first number. A list with none has bullets.
    """

    kind: Literal["heading", "paragraph", "list", "box", "table", "drawn", "picture", "rule"]
    text: Words = ()
    number: int | None = None
    items: list[list["Passage"]] = field(default_factory=list)
    entry: SheetEntry | None = None
    picture: Picture | None = None
    wide: bool = False
    """Whether it needs both columns."""


@dataclass
class Face:
    """A card. `marks` are its short fields, `texts` its long ones and `entries` its own rules."""

    name: str
    deck: str
    copies: int
    marks: list[tuple[str, Words]]
    texts: list[Words]
    entries: list[SheetEntry]
    size: float = 0
    """A size of type, in points, at which it should fit."""
    place: Place | None = None
    art: Picture | None = None
    back: "Face | None" = None


@dataclass
class Sheet:
    title: str
    description: str
    credit: str
    chapters: list[Chapter]
    cards: list[Face]
    warnings: list[Problem] = field(default_factory=list)
    """What was left out, for whoever prints it."""
    aid: list[Passage] = field(default_factory=list)
    """With an aid, the chapters are only what goes with it."""
    files: dict[Picture, tuple[bytes, str]] = field(default_factory=dict)
    """The bytes and the media type of each picture that may be shown."""
    is_only_cards: bool = False
    """Then it has no title, and its only chapter is for what does not fit on a card."""
    tongue: Tongue = field(default_factory=spoken_tongue)
