"""Which thing a player means who reads, and may type, another language.

What stands on their screen wins. After that come the original spellings and the translator's `|` words, and
last the first letters of what they see. Where that leaves a doubt, the word is refused with the choices.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import lru_cache
from typing import Any, TypeVar

from paperfoe.files.cells import Cell
from paperfoe.language import Language, spoken
from paperfoe.meaning.labels import other_spellings, words_for
from paperfoe.meaning.program import Fact
from paperfoe.meaning.reading.matching import Catalogue, Spellings, loosely
from paperfoe.meaning.reading.shapes import EMPTY_LISTS, IN_QUOTES
from paperfoe.meaning.telling import told, told_spellings
from paperfoe.meaning.types import CardType, ChoiceType, Declared, Field, PieceType, RecordType
from paperfoe.meaning.values import Card, Member, Piece, Value

T = TypeVar("T")
Named = TypeVar("Named", bound=Declared | Piece)

MOST_JOINED = 5
"""How often "and" may stand in one name."""


class ToldSpellings(Spellings[T]):
    """`words` has, for each name of the `original`, what is shown for it and then what else may be typed."""

    def __init__(self, original: Spellings[T], words: Mapping[str, Sequence[str]]) -> None:
        super().__init__()
        self.names, self._original = original.names, original
        self._allowed: Collection[str] = original.names
        self._exactly: dict[str, list[str]] = {}
        self._seen: dict[str, list[str]] = {}
        self._also: dict[str, list[str]] = {}
        for name, (shown, *others) in words.items():
            self._show(name, shown)
            for spelling in {*map(loosely, others)}:
                self._also.setdefault(spelling, []).append(name)
        self.shown = {name: self._told_apart(name, each[0]) for name, each in words.items()}
        """For each, words that mean it and nothing else."""

    def _show(self, name: str, words: str) -> None:
        quoted = IN_QUOTES.fullmatch(words)
        spellings = {words, quoted[1] or quoted[2] or words} if quoted else {words}
        for spelling in spellings:
            self._exactly.setdefault(spelling, []).append(name)
        for spelling in {*map(loosely, spellings)} - {""}:
            self._seen.setdefault(spelling, []).append(name)

    def _told_apart(self, name: str, words: str) -> str:
        """`Gift (Poison)`, where another reads `Gift` too."""
        means_none = words.casefold() in (*EMPTY_LISTS, "null", "?") and loosely(words) != loosely(name)
        if self._exactly[words] == [name] and not means_none:
            return words
        words = f"{words} ({name})"
        while words in self._exactly:
            words += "*"
        self._show(name, words)
        return words

    def only(self, names: Collection[str]) -> ToldSpellings[T]:
        """Words keep their meaning, and those for the others find nothing."""
        fewer = copy(self)
        fewer._allowed = names
        return fewer

    def exactly(self, text: str) -> T | None:
        found = self._exactly.get(text, ())
        return self.names[found[0]] if len(found) == 1 else None

    def offered(self, names: Iterable[str]) -> list[str]:
        return [self.shown.get(name, name) for name in names]

    def fitting(self, text: str) -> list[str]:
        found = self._exactly.get(text) or self._seen.get(loosely(text))
        found = found or [*self._also.get(loosely(text), ()), *self._original.fitting(text)]
        return [name for name in dict.fromkeys(found) if name in self._allowed]

    def starting(self, text: str) -> list[str]:
        found = self._begun(text, self._seen) or self._begun(text, self._also)
        return found or [name for name in self._original.starting(text) if name in self._allowed]

    def meant(self, text: str, by_start: bool) -> list[str]:
        found = super().meant(text, by_start)
        is_unseen = not (text in self._exactly or loosely(text) in self._seen or loosely(text) in self._also)
        begun = self._begun(text, self._seen) if by_start and is_unseen else []
        # The original `Rat` may as well be the start of `Rathaus`.
        return [*begun, *found] if {*begun}.isdisjoint(found) else found

    def _begun(self, text: str, spellings: dict[str, list[str]]) -> list[str]:
        loose = loosely(text)
        begun = (names for spelling, names in spellings.items() if loose and spelling.startswith(loose))
        return list(dict.fromkeys(name for names in begun for name in names if name in self._allowed))


def translated(original: Spellings[Named]) -> ToldSpellings[Named]:
    """In the language that is being spoken. What has no translation is shown as it always is."""

    def untranslated(name: str, thing: Declared | Piece) -> str:
        if isinstance(thing, Card) and told(thing) != thing.name:
            return told(thing)  # One that the player gave no name.
        words = thing.name if isinstance(thing, Piece | Card) else words_for(thing)
        return words if original.fitting(words) == [name] else name

    things = original.names.items()
    words = {name: told_spellings(thing) or [untranslated(name, thing)] for name, thing in things}
    return ToldSpellings(original, words)


def offered_spellings(
    values: Sequence[Value], words: Sequence[str], shown: Sequence[str]
) -> ToldSpellings[int]:
    """The position of each of a tie's options or a die's faces, by its original `words` or as `shown`."""
    original: Spellings[int] = Spellings()
    translations: dict[str, Sequence[str]] = {}
    for at, (value, name) in enumerate(zip(values, words, strict=True)):
        if name not in original.names:
            is_member, is_named = isinstance(value, Member), isinstance(value, Member | Card | Piece)
            original.add(name, at, *([value.name] if is_member else ()))
            original.add_labels(name, name, other_spellings(value) if is_member else ())
            translations[name] = (shown[at], *(told_spellings(value)[1:] if is_named else ()))
    return ToldSpellings(original, translations)


def told_pieces(pieces: Iterable[Piece]) -> ToldSpellings[Piece]:
    """They are all of one type."""
    return _told_pieces(spoken(), tuple((piece.name, piece) for piece in pieces))


@lru_cache(maxsize=32)
def _told_pieces(language: Language | None, pieces: tuple[tuple[str, Piece], ...]) -> ToldSpellings[Piece]:
    return translated(Spellings(pieces))


class ToldCatalogue(Catalogue):
    """For the language that is being spoken."""

    is_told = True

    def members(self, type_: ChoiceType) -> ToldSpellings[Member]:
        return _gathered(spoken(), "members", type_)

    def fields(self, type_: RecordType | CardType | PieceType) -> ToldSpellings[Field | Fact]:
        return _gathered(spoken(), "fields", type_)

    def cards(self, type_: CardType) -> ToldSpellings[Card]:
        return _gathered(spoken(), "cards", type_)


@lru_cache(maxsize=256)
def _gathered(language: Language | None, part: str, type_: Declared) -> ToldSpellings[Any]:
    return translated(getattr(Catalogue(), part)(type_))


def and_word() -> str:
    """A pattern for what CLDR puts between the last two of a list."""
    language = spoken()
    between = re.findall(r"\}([^{]+)\{", language.list_template(2)) if language else []
    return re.escape(between[0]).replace(r"\ ", r"\s+") if between else r"\s+and\s+"


def parted_at_and(cell: Cell, names: Spellings[Any] | None) -> Iterator[Cell]:
    """`Axt und Feuer und Eis` is two, if something is called `Feuer und Eis`."""
    gaps = [] if cell.quoted else list(re.finditer(and_word(), cell.text, re.IGNORECASE))
    starts, ends = [0, *(gap.end() for gap in gaps)], [*(gap.start() for gap in gaps), len(cell.text)]
    at = 0
    while at < len(starts):
        longer = reversed(range(at + 1, min(at + 1 + MOST_JOINED, len(ends))))
        last = next((end for end in longer if names and names.fitting(cell.text[starts[at] : ends[end]])), at)
        yield cell._replace(text=cell.text[starts[at] : ends[last]])
        at = last + 1
