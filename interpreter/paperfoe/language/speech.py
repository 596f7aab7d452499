"""paperfoe's own words, in the language that is being spoken. Outside `speaking` they are as written.

`.ci/catalogues.py` finds the words by these functions' names, so they must be written out in the call.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from paperfoe.language.entries import Entry, filled, own_entry
from paperfoe.language.language import Language

_spoken: ContextVar[Language | None] = ContextVar("spoken", default=None)


@contextmanager
def speaking(language: Language | None) -> Iterator[None]:
    """`None` is the original. Other threads are not affected."""
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def spoken() -> Language | None:
    return _spoken.get()


def marked(words: str) -> str:
    """For a constant, which is given to `tr` when it is shown."""
    return words


def tr(words: str, /, **values: str | float) -> str:
    return _said(own_entry(words), values)


def tr_in(meaning: str, words: str, /, **values: str | float) -> str:
    """For words with several meanings: `tr_in("a button", "Start")`."""
    return _said(own_entry(words, meaning=meaning), values)


def tr_count(one: str, many: str, count: float, /, **values: str | float) -> str:
    """The count fills the place `{count}`."""
    return _said(own_entry(one, many), {"count": count, **values}, _digits(count))


def tr_number(number: float | str) -> str:
    """Digits, such as `2.5`, are for a number that the caller has rounded."""
    digits = number if isinstance(number, str) else _digits(number)
    language = _spoken.get()
    return language.number(digits) if language else digits


def tr_list(words: Iterable[str], joiner: Literal["and", "or"] = "and") -> str:
    """`A, B and C`."""
    items = {str(index): item for index, item in enumerate(words)}
    if language := _spoken.get():
        return filled(language.list_template(len(items), joiner), items)
    places = [f"{{{index}}}" for index in items]
    return filled(f" {joiner} ".join(filter(None, [", ".join(places[:-1]), *places[-1:]])), items)


def template_for(entry: Entry, count: str = "1") -> str:
    """The translation if there is one, and otherwise the original."""
    language = _spoken.get()
    found = language.find(entry, count) if language else None
    return found or (entry.plural if entry.plural and count not in ("1", "-1") else entry.id)


def _said(entry: Entry, values: Mapping[str, str | float], count: str = "1") -> str:
    texts = {name: value if isinstance(value, str) else tr_number(value) for name, value in values.items()}
    return filled(template_for(entry, count), texts)


def _digits(number: float) -> str:
    return str(number).removesuffix(".0")
