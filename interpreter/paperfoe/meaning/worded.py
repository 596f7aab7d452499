"""Text that remembers which of its words stand for a picture or a label, and how it was made."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Literal, NamedTuple, TypeAlias, TypeGuard

from paperfoe.language import Entry
from paperfoe.meaning.values import Picture, Value

DEEPEST_MAKING = 60
LARGEST_MAKING = 2000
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
    values: tuple[str, ...] = ()
    entry: Entry | None = None
    places: tuple[str, ...] = ()


NUMBER, TYPED = Making("number"), Making("typed")


class Worded(str):
    """It is compared, looked up and written out as its plain words, like any other text.

    Only what shows it reads `parts`, through `parts_of`. Make one with `worded` or `joined`: they give a
    plain `str` unless there is something to remember. No part is empty, so there are no more than letters.
    """

    parts: tuple[Part, ...] = ()
    """There are none unless it has a label or a picture."""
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
    if has_parts(text):
        return text.parts
    return (str(text),) if text else ()


def has_parts(text: Value) -> TypeGuard[Worded]:
    return type(text) is Worded and bool(text.parts)


def worded(*parts: Part) -> str:
    words = "".join(part if isinstance(part, str) else part.words for part in parts)
    return words if all(isinstance(part, str) for part in parts) else _with_parts(words, parts)


def joined(texts: Sequence[str]) -> str:
    """It keeps their labels, pictures and makings."""
    for text in texts:
        if type(text) is Worded:
            return one_after_another(texts) if any(map(making_of, texts)) else concatenated(texts)
    return "".join(texts)


def concatenated(texts: Sequence[str]) -> str:
    """It keeps only their labels and pictures."""
    words = "".join(texts)
    for text in texts:
        if type(text) is Worded and text.parts:
            return _with_parts(words, chain.from_iterable(map(parts_of, texts)))
    return words


def one_after_another(texts: Sequence[str]) -> str:
    """Each will be told by itself. The making is flat, so a text that is added to gets no deeper."""
    values: tuple[str, ...] = ()
    size, depth = 1, 0
    for text in filter(None, texts):
        if type(text) is not Worded:
            values, size = (*values, text), size + 1
        elif text.making and text.making.how == "joined":
            values, size, depth = (
                values + text.making.values,
                size + text.size - 1,
                max(depth, text.depth - 1),
            )
        else:
            values, size, depth = (*values, text), size + text.size, max(depth, text.depth)
        if size > LARGEST_MAKING:
            break
    return _with_making(concatenated(texts), Making("joined", values), size, depth)


def making_of(text: Value) -> Making | None:
    return text.making if type(text) is Worded else None


def made(text: str, making: Making) -> str:
    """The same text, which now remembers this."""
    size, depth = 1, 0
    for value in making.values:
        if type(value) is Worded:
            size, depth = size + value.size, max(depth, value.depth)
        else:
            size += 1
    return _with_making(text, making, size, depth)


def verbatim(text: str) -> str:
    """Text that no language changes, such as what a player typed."""
    return made(text, TYPED)


def twin(text: str) -> str:
    """Another object that is like it in every way."""
    copy = Worded(text)
    if type(text) is Worded:
        vars(copy).update(vars(text))
    return copy


def unlabelled(text: str) -> str:
    """The text as it would read with no labels. A key is made from this, so that labels may change."""
    if not has_parts(text):
        return str(text)
    return "".join(
        part.declared if isinstance(part, Labelled) else part if isinstance(part, str) else part.words
        for part in text.parts
    )


def _with_parts(words: str, parts: Iterable[Part]) -> Worded:
    text = Worded(words)
    text.parts = tuple(parts)
    return text


def _with_making(text: str, making: Making, size: int, depth: int) -> Worded:
    """What is remembered stays in proportion to the letters, which the limits count.

    A text that is made of far more than it shows, or of texts inside texts without end, stays as it is.
    """
    if depth >= DEEPEST_MAKING or size > LARGEST_MAKING or size > 2 * len(text) + SPARE_SIZE:
        making, size, depth = TYPED, 1, 0
    whole = Worded(text)
    if type(text) is Worded and text.parts:
        whole.parts = text.parts
    whole.making, whole.size, whole.depth = making, size, depth + 1
    return whole
