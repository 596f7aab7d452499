"""Text that remembers which of its words stand for a picture or a label, and how it was made."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Literal, NamedTuple, TypeAlias

from paperfoe.language import Entry
from paperfoe.meaning.values import Picture, Value

DEEPEST_MAKING = 20
SPARE_SIZE = 50


class Labelled(NamedTuple):
    """A label's `words`, and what would stand there if the pack had no labels."""

    words: str
    declared: str


Part: TypeAlias = str | Picture | Labelled


class Making(NamedTuple):
    """How a text was made, so that it can be made again in another language.

    | `how`   | The text is                                                                       |
    | filled  | the `entry`, with `values` in its `places`. A plural follows the first of them    |
    | name    | the `entry`, which is a name. If that has no translation, the one value, if any   |
    | joined  | the `values`, one after another                                                   |
    | listed  | the `values`, as "A, B and C"                                                     |
    | capital | the one value, starting with a capital                                            |
    | number  | a number                                                                          |
    | typed   | the player's own, or anything else that stays as it is                            |
    """

    how: Literal["filled", "name", "joined", "listed", "capital", "number", "typed"]
    values: tuple[Value, ...] = ()
    entry: Entry | None = None
    places: tuple[str, ...] = ()


class Worded(str):
    """It is compared, looked up and written out as its plain words, like any other text.

    Only what shows it reads `parts`, through `parts_of`. Make one with `worded` or `joined`: they give a
    plain `str` unless there is something to remember. No part is empty, so there are no more than letters.
    """

    parts: tuple[Part, ...]
    making: Making | None = None
    size = 1
    """How many texts its making holds, at every depth."""
    depth = 0

    def __add__(self, other: str) -> str:
        return joined((self, other))

    def __radd__(self, other: str) -> str:
        return joined((other, self))


def parts_of(text: str) -> tuple[Part, ...]:
    """What to draw: a `Picture` is an icon, and any other part is its words."""
    if isinstance(text, Worded):
        return text.parts
    return (text,) if text else ()


def worded(*parts: Part) -> str:
    words = "".join(part if isinstance(part, str) else part.words for part in parts)
    return words if all(isinstance(part, str) for part in parts) else _remembering(words, parts)


def joined(texts: Sequence[str]) -> str:
    words = "".join(texts)
    for text in texts:
        if type(text) is Worded:
            whole = _remembering(words, chain.from_iterable(map(parts_of, texts)))
            return made(whole, joining(texts)) if any(map(making_of, texts)) else whole
    return words


def making_of(text: Value) -> Making | None:
    return text.making if type(text) is Worded else None


def joining(texts: Iterable[str]) -> Making:
    """Flat, so that a text that is added to again and again gets no deeper."""
    values: list[Value] = []
    for text in filter(None, texts):
        making = making_of(text)
        values += making.values if making and making.how == "joined" else (text,)
    return Making("joined", tuple(values))


def made(text: str, making: Making) -> str:
    """The same text, which now remembers this.

    What is remembered stays in proportion to the letters, which the limits count. A text that is made of
    far more than it shows, or of texts inside texts without end, stays in its original words.
    """
    size, depth = 1, 0
    for value in making.values:
        if type(value) is Worded:
            size, depth = size + value.size, max(depth, value.depth)
        else:
            size += 1
    if depth >= DEEPEST_MAKING or size > 2 * len(text) + SPARE_SIZE:
        making, size, depth = Making("typed"), 1, 0
    whole = _remembering(text, parts_of(text))
    whole.making, whole.size, whole.depth = making, size, depth + 1
    return whole


def verbatim(text: str) -> str:
    """Text that no language changes, such as what a player typed."""
    return made(text, Making("typed"))


def unlabelled(text: str) -> str:
    """The text as it would read with no labels. A key is made from this, so that labels may change."""
    if not isinstance(text, Worded):
        return text
    return "".join(
        part.declared if isinstance(part, Labelled) else part if isinstance(part, str) else part.words
        for part in text.parts
    )


def _remembering(words: str, parts: Iterable[Part]) -> Worded:
    text = Worded(words)
    text.parts = tuple(parts)
    return text
