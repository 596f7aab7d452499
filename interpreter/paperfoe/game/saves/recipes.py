"""How a text was made, as a save holds it, so that it can be told in any language after the save is opened.

A recipe is one of these. schemas/save.schema.json says the same.

    "Hold"                      a text of the pack's
    3, ["number", "2.5"]        a number
    ["typed", "Ash"]            words that no language changes
    [TEXT, RECIPE, ...]         a wording, with a recipe for each of its places
    [NAME, WORDS?, RECIPE?]     a wording that is a name, its words if they are others, and its fallback
    ["joined", RECIPE, ...], ["listed", RECIPE, ...], ["capital", RECIPE]
    {"parts": [...]}            words with pictures, as a fact holds them

In memory TEXT and NAME are a `Wording`. In a save they are its position among the `wordings`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, assert_never

from paperfoe.game.saves.encoding import Misfit, stored
from paperfoe.game.saves.wordings import Wording, wording_for
from paperfoe.language.entries import Entry, laid_out
from paperfoe.meaning.phrases import remembered
from paperfoe.meaning.values import Picture
from paperfoe.meaning.worded import DEEPEST_MAKING, NUMBER, Making, made, making_of, parts_of, verbatim
from paperfoe.problems.english import listed

SPARE_LETTERS = 2000
"""What a recipe may make, at all its depths, without a text to answer for it."""


def recipe_of(text: str, with_pictures: bool = False) -> Any:
    making = making_of(text)
    if making is None:
        has_picture = with_pictures and any(isinstance(part, Picture) for part in parts_of(text))
        return stored(text) if has_picture else str(text)
    values, entry = [recipe_of(value, with_pictures) for value in making.values], making.entry
    match making.how:
        case "filled":
            assert entry
            return [wording_for(entry, making.places), *values]
        case "name":
            assert entry
            return [wording_for(entry, None), *([str(text), *values] if values or text != entry.id else [])]
        case "number":
            is_count = text.isdecimal() and len(text) < 10 and str(int(text)) == text
            return int(text) if is_count else ["number", str(text)]
        case "typed":
            return ["typed", str(text)]
        case "joined" | "listed" | "capital":
            return [making.how, *values]
    assert_never(making.how)


def with_wordings(recipe: Any, wordings: Sequence[Wording | None], depth: int = 0) -> Any:
    """A save's recipe as it is held in memory."""
    if not isinstance(recipe, list) or not recipe:
        return recipe
    if depth > DEEPEST_MAKING:
        return None
    first, *rest = recipe
    if type(first) is int:
        first = wordings[first] if 0 <= first < len(wordings) else None
    return [first, *(with_wordings(each, wordings, depth + 1) for each in rest)]


def made_by(recipe: Any) -> str | None:
    """Its text, unless that is long or the recipe makes no sense."""
    try:
        return _Cook(0, None).text(recipe, 0)
    except Misfit:
        return None


def with_recipe(text: str, recipe: Any, pictured: Callable[[Any], str] | None = None) -> str:
    """The text, which remembers its making again if the recipe makes sense. `pictured` reads pictures."""
    try:
        making = making_of(_Cook(len(text), pictured).text(recipe, 0))
    except Misfit:
        return text
    return made(text, making) if making else text


@lru_cache(maxsize=1024)
def _name(entry: Entry) -> str:
    return made(entry.id, Making("name", (), entry))


class _Cook:
    """Makes the texts inside one text. Its work stays in proportion to that, whatever the recipe says."""

    def __init__(self, length: int, pictured: Callable[[Any], str] | None) -> None:
        self._letters_left = DEEPEST_MAKING * length + SPARE_LETTERS
        self._pictured = pictured

    def text(self, recipe: Any, depth: int) -> str:
        if depth > DEEPEST_MAKING:
            raise Misfit
        match recipe:
            case str():
                return recipe
            case int():
                return remembered(recipe)
            case [Wording(entry, None)]:
                self._spend(len(entry.id))
                return _name(entry)
            case [Wording(entry, None), str(words), *otherwise] if len(otherwise) <= 1:
                return made(words, Making("name", self._each(otherwise, depth), entry))
            case [Wording(entry, tuple(places)), *items] if len(items) == len(places):
                values = self._each(items, depth)
                words = entry.plural if entry.plural and values[0] not in ("1", "-1") else entry.id
                try:
                    parts = laid_out(words, dict(zip(places, values, strict=True)))
                except KeyError:
                    raise Misfit from None
                return made(self._joined(parts), Making("filled", values, entry, places))
            case ["number", str(digits)]:
                return made(digits, NUMBER)
            case ["typed", str(words)]:
                return verbatim(words)
            case ["joined", *items]:
                values = self._each(items, depth)
                return made(self._joined(values), Making("joined", values))
            case ["listed", *items] if items:
                values = self._each(items, depth)
                return made(self._joined([listed(values)]), Making("listed", values))
            case ["capital", item]:
                (value,) = self._each([item], depth)
                return made(self._joined([value[:1].upper(), value[1:]]), Making("capital", (value,)))
            case dict() if self._pictured:
                return self._pictured(recipe)
        raise Misfit

    def _each(self, recipes: Iterable[Any], depth: int) -> tuple[str, ...]:
        return tuple([self.text(recipe, depth + 1) for recipe in recipes])

    def _joined(self, parts: Sequence[str]) -> str:
        self._spend(sum(map(len, parts)))
        return "".join(parts)

    def _spend(self, letters: int) -> None:
        self._letters_left -= letters
        if self._letters_left < 0:
            raise Misfit
