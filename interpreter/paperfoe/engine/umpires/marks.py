"""What stands on the sides of a die that has faces of its own: numbers, members or texts."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from paperfoe.functions.equality import same
from paperfoe.meaning.labels import other_spellings
from paperfoe.meaning.phrases import phrase, remembered, told_as
from paperfoe.meaning.reading.matching import loosely
from paperfoe.meaning.reading.wording import brief, show
from paperfoe.meaning.values import Member, Value
from paperfoe.meaning.worded import Making, made, unlabelled

BLANK = "blank"
NUMBER = re.compile(r"[-+−]?(\d{1,18}(\.\d+)?|\.\d+)")


def mark_words(mark: Value) -> str:
    """As a player sees it, and may type it."""
    words = _plain_words(mark)
    if isinstance(mark, str) and not mark.strip():
        return phrase("blank")
    return made(words, Making("number")) if isinstance(mark, float) else told_as(words, remembered(mark))


def _plain_words(mark: Value) -> str:
    return brief(mark) if isinstance(mark, float) else str(show(mark)).strip() or BLANK


def mark_name(mark: Value) -> str:
    """Words that no label changes."""
    if isinstance(mark, Member):
        return mark.name
    return _plain_words(unlabelled(mark) if isinstance(mark, str) else mark)


def side_showing(marks: Sequence[Value], given: Value) -> int | None:
    """The first side, from 1, that shows this value or what these words name."""
    if isinstance(marks[0], int | float):
        if isinstance(given, str) and NUMBER.fullmatch(given):
            given = float(given.replace("−", "-"))
        return next((side for side, mark in enumerate(marks, 1) if same(mark, given)), None)
    if given in marks:
        return marks.index(given) + 1
    if isinstance(given, Member):
        return None
    # The exact spelling comes first, as `+` and `-`, or `1` and `-1`, are different faces.
    ways: tuple[Callable[[str], str], ...] = (str.strip, str.casefold, loosely)
    for spelt in ways:
        for side, mark in enumerate(marks if (wanted := spelt(show(given))) else (), 1):
            if wanted in map(spelt, _spellings(mark)):
                return side
    return None


def _spellings(mark: Value) -> tuple[str, ...]:
    return (mark.name, *other_spellings(mark)) if isinstance(mark, Member) else (_plain_words(mark),)
