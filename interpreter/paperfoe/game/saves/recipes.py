"""How a text was made, as a save holds it, so that it can be told in any language after the save is opened.

A recipe is one of these. schemas/save.schema.json says the same.

    "Hold"                                              a text of the pack's
    3, ["number", "2.5"]                                a number
    ["typed", "Ash"]                                    words that no language changes
    ["name", CONTEXT, ID, WORDS?, RECIPE?]              a name, its words if not the ID, and its fallback
    ["filled", CONTEXT, ID, {PLACE: RECIPE}, PLURAL?]   an entry of a catalogue, with its places filled
    ["joined", RECIPE, ...], ["listed", RECIPE, ...], ["capital", RECIPE]
    {"parts": [...]}                                    words with pictures, as a fact holds them

The text itself is always saved too. So a recipe that makes no sense costs only its translation.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, assert_never

from paperfoe.game.saves.encoding import Misfit, stored
from paperfoe.language.entries import Entry, laid_out
from paperfoe.meaning.values import Picture
from paperfoe.meaning.worded import DEEPEST_MAKING, NUMBER, Making, made, making_of, parts_of, verbatim
from paperfoe.problems.english import listed

SPARE_LETTERS = 1000


def recipe_of(text: str, with_pictures: bool = False) -> Any:
    making = making_of(text)
    if making is None:
        has_picture = with_pictures and any(isinstance(part, Picture) for part in parts_of(text))
        return stored(text) if has_picture else str(text)
    values, entry = [recipe_of(value, with_pictures) for value in making.values], making.entry
    match making.how:
        case "filled":
            assert entry
            places = dict(zip(making.places, values, strict=True))
            return ["filled", entry.context, entry.id, places, *([entry.plural] if entry.plural else [])]
        case "name":
            assert entry
            return [
                "name",
                entry.context,
                entry.id,
                *([str(text), *values] if values or text != entry.id else []),
            ]
        case "number":
            is_count = text.isdecimal() and len(text) < 10 and str(int(text)) == text
            return int(text) if is_count else ["number", str(text)]
        case "typed":
            return ["typed", str(text)]
        case "joined" | "listed" | "capital":
            return [making.how, *values]
    assert_never(making.how)


def with_recipe(text: str, recipe: Any, pictured: Callable[[Any], str] | None = None) -> str:
    """The text, which remembers its making again. `pictured` reads words with pictures."""
    try:
        making = making_of(_Cook(len(text), pictured).text(recipe, 0))
    except Misfit:
        return text
    return made(text, making) if making else text


class _Cook:
    """Makes the texts inside one text. Its work stays in proportion to that, whatever the recipe says."""

    def __init__(self, length: int, pictured: Callable[[Any], str] | None) -> None:
        self._letters_left = DEEPEST_MAKING * (length + SPARE_LETTERS)
        self._pictured = pictured

    def text(self, recipe: Any, depth: int) -> str:
        if depth > DEEPEST_MAKING:
            raise Misfit
        match recipe:
            case str():
                return recipe
            case int():
                return made(str(recipe), NUMBER)
            case ["number", str(digits)]:
                return made(digits, NUMBER)
            case ["typed", str(words)]:
                return verbatim(words)
            case ["name", str(context), str(name)]:
                return made(name, Making("name", (), Entry(name, None, context)))
            case ["name", str(context), str(name), str(words), *otherwise] if len(otherwise) <= 1:
                return made(words, Making("name", self._each(otherwise, depth), Entry(name, None, context)))
            case ["filled", str() | None as context, str(words), dict(places)]:
                return self._filled(Entry(words, None, context), places, depth)
            case ["filled", str() | None as context, str(one), dict(places), str(many)] if places:
                return self._filled(Entry(one, many, context), places, depth)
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
        return tuple(self.text(recipe, depth + 1) for recipe in recipes)

    def _filled(self, entry: Entry, places: dict[str, Any], depth: int) -> str:
        values = self._each(places.values(), depth)
        words = entry.plural if entry.plural and values[0] not in ("1", "-1") else entry.id
        try:
            parts = laid_out(words, dict(zip(places, values, strict=True)))
        except KeyError:
            raise Misfit from None
        return made(self._joined(parts), Making("filled", values, entry, tuple(places)))

    def _joined(self, parts: Sequence[str]) -> str:
        self._letters_left -= sum(map(len, parts))
        if self._letters_left < 0:
            raise Misfit
        return "".join(parts)
