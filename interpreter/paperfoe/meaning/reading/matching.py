"""Which declared thing someone's spelling means."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NoReturn, TypeVar

from paperfoe.files.cells import Cell
from paperfoe.files.text import DASHES, narrowed, shortened
from paperfoe.language import tr
from paperfoe.meaning.labels import other_spellings
from paperfoe.meaning.program import Fact
from paperfoe.meaning.types import (
    BUILT_IN_FIELDS,
    CardType,
    ChoiceType,
    Declared,
    Field,
    PieceType,
    RecordType,
)
from paperfoe.meaning.values import Card, Member, Value
from paperfoe.problems import closest, fail
from paperfoe.problems.english import MOST_LISTED, first_few

T = TypeVar("T")
D = TypeVar("D", bound=Declared)

IGNORED = re.compile(rf"[\s_{DASHES}\xad-]+")


def loosely(text: str) -> str:
    """Without regard to case, spaces, `-`, `_` or the shape of an apostrophe."""
    if not text.isascii():
        text = narrowed(text).replace("’", "'")
        text = unicodedata.normalize("NFC", text) if len(text) < 200 else text
    return IGNORED.sub("", text).casefold()


def card_key(card: Card) -> str:
    """Two decks of one type may each have a card of one name. Then it is `Advance in orders`."""
    if card.deck is None or not any(other.key == card.key for other in card.type.cards if other is not card):
        return card.key
    return f"{card.key} in {card.deck.key}"


class Spellings(Generic[T]):
    """Things by their names. A thing's own name wins, then a short form, a loose match, and last a label."""

    def __init__(self, things: Iterable[tuple[str, T]] = ()) -> None:
        self.names: dict[str, T] = {}
        self._short: dict[str, list[str]] = {}
        self._loose: dict[str, list[str]] = {}
        self._labelled: dict[str, list[str]] = {}
        self._labels: dict[str, str] = {}
        for name, thing in things:
            self.add(name, thing)

    def add(self, name: str, thing: T, *short_forms: str) -> None:
        self.names[name] = thing
        for spelling in {*short_forms} - {name}:
            self._short.setdefault(spelling, []).append(name)
        for spelling in {loosely(spelling) for spelling in (name, *short_forms)}:
            self._loose.setdefault(spelling, []).append(name)

    def add_labels(self, name: str, label: str, spellings: Iterable[str]) -> None:
        self._labels[name] = label
        for spelling in {loosely(spelling) or spelling for spelling in spellings}:
            self._labelled.setdefault(spelling, []).append(name)

    def offered(self, names: Iterable[str]) -> list[str]:
        """What a message calls these: each by its label, if typing that would give it."""
        labels = ((name, self._labels.get(name) or name.replace("_", " ")) for name in names)
        return [label if self.fitting(label) == [name] else name for name, label in labels]

    def fitting(self, text: str) -> list[str]:
        """The names of the things that this text spells in full."""
        if text in self.names:
            return [text]
        loose = loosely(text)
        found = self._short.get(text) or (self._loose.get(loose) if loose else None)
        return found or self._labelled.get(loose or text, [])

    def starting(self, text: str) -> list[str]:
        """The names of the things that this text is the start of."""
        loose, spellings = loosely(text), (*self._loose.items(), *self._labelled.items())
        starting = (names for spelling, names in spellings if loose and spelling.startswith(loose))
        return list(dict.fromkeys(name for names in starting for name in names))

    def meant(self, text: str, by_start: bool) -> list[str]:
        return self.fitting(text) or (self.starting(text) if by_start else [])

    def find(self, cell: Cell, *, by_start: bool = False) -> T | None:
        """With `by_start`, the first few letters will do. Raises if several things fit."""
        found = self.meant(cell.text, by_start)
        if len(found) > 1:
            fail(
                "reading.ambiguous", cell.place, text=shortened(cell.text), known=some_of(self.offered(found))
            )
        return self.names[found[0]] if found else None


def refuse_name(kind: str, cell: Cell, among: Iterable[str], **values: object) -> NoReturn:
    """Raise the problem that this cell holds none of these names."""
    names = list(among)
    near, known = closest(cell.text, names), some_of(names) or tr("none")
    fail(kind, cell.place, text=shortened(cell.text), known=known, suggestion=near, **values)


def spellings_of(things: Iterable[D], built_in: tuple[str, ...] = ()) -> Spellings[D]:
    """An add-on's own name is `pack:name`, and `name` for short. No label hides a `built_in` name."""
    found: Spellings[D] = Spellings()
    for thing in things:
        found.add(thing.key, thing, thing.name)
        if others := other_spellings(thing):
            found.add_labels(
                thing.key, thing.label.words, (one for one in others if loosely(one) not in built_in)
            )
    return found


def member_position(options: Sequence[Value], words: str) -> int | None:
    """Which of some options is the member that these words spell in full, by its name or its label."""
    members = spellings_of(dict.fromkeys(option for option in options if isinstance(option, Member)))
    found = members.fitting(words)
    return options.index(members.names[found[0]]) if len(found) == 1 else None


class Catalogue:
    """The spellings of each type's members, fields and cards, gathered when first wanted."""

    is_told = False
    """Whether they are those of the player's language."""

    def __init__(self) -> None:
        self._gathered: dict[tuple[Declared, str], Spellings[Any]] = {}

    def members(self, type_: ChoiceType) -> Spellings[Member]:
        return self._once(type_, "members", lambda: spellings_of(type_.members))

    def fields(self, type_: RecordType | CardType | PieceType) -> Spellings[Field | Fact]:
        built_in = BUILT_IN_FIELDS[type(type_)]
        return self._once(type_, "fields", lambda: spellings_of(type_.fields.values(), built_in))

    def cards(self, type_: CardType) -> Spellings[Card]:
        return self._once(type_, "cards", lambda: _card_spellings(type_.cards))

    def _once(self, type_: Declared, part: str, gather: Callable[[], Spellings[Any]]) -> Spellings[Any]:
        if (type_, part) not in self._gathered:
            self._gathered[type_, part] = gather()
        return self._gathered[type_, part]


def _card_spellings(cards: list[Card]) -> Spellings[Card]:
    shared = Counter(card.key for card in cards)
    found: Spellings[Card] = Spellings()
    for card in cards:
        in_full = f"{card.key} in {card.deck.key}" if card.deck else card.key
        found.add(in_full if shared[card.key] > 1 else card.key, card, card.name, card.key, in_full)
    return found


def some_of(names: list[str]) -> str:
    return first_few([shortened(name) for name in names[: MOST_LISTED + 1]])
