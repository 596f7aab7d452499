"""One pile of cards. It has no hidden order: the umpire decides each card at the moment it is drawn."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Iterable
from operator import attrgetter
from typing import TypeAlias

from paperfoe.engine.lowering.linker import made_for
from paperfoe.meaning.program import Deck
from paperfoe.meaning.values import Card, Value

PileKey: TypeAlias = tuple[Deck, tuple[Value, ...]]
"""A deck and, where each bot has its own, whose it is."""

_name, _by_name = attrgetter("name"), attrgetter("name", "addon")


class Pile:
    """Cards are drawn from `top` in order, then from `shuffled` at random, then from `under` in order.

    `shuffled` is kept sorted by name, so that a pile read back from a save deals the same cards.
    `removed` are out of the game. Cards in play are in `State.in_play`.

    A look moves cards from `shuffled` to the end of `top`, and `seen` counts those that are still there.
    From then until the pile is shuffled it is `looked` at, and nobody is asked for a card that is known.
    """

    __slots__ = ("discards", "looked", "removed", "seen", "shuffled", "top", "under")

    def __init__(
        self,
        shuffled: Iterable[Card] = (),
        top: Iterable[Card] = (),
        under: Iterable[Card] = (),
        discards: Iterable[Card] = (),
        removed: Iterable[Card] = (),
    ) -> None:
        self.shuffled = sorted(shuffled, key=_by_name)
        self.top = list(top)
        self.under = list(under)
        self.discards = list(discards)
        self.removed = list(removed)
        self.looked, self.seen = False, 0

    @classmethod
    def of(cls, deck: Deck) -> Pile:
        pile = cls()
        pile.shuffled = list(fresh_cards(deck))
        return pile

    def copy(self) -> Pile:
        other = object.__new__(Pile)
        other.shuffled, other.top, other.under = self.shuffled.copy(), self.top.copy(), self.under.copy()
        other.discards, other.removed = self.discards.copy(), self.removed.copy()
        other.looked, other.seen = self.looked, self.seen
        return other

    def upside_down(self) -> Pile:
        return Pile(self.shuffled, reversed(self.under), reversed(self.top), self.discards, self.removed)

    def __len__(self) -> int:
        return len(self.top) + len(self.shuffled) + len(self.under)

    def candidates(self) -> list[Card]:
        """The equally likely next cards, one entry per copy. Refills an empty pile from its discards."""
        self.refill()
        return self.top[:1] or self.shuffled or self.under[:1]

    def refill(self) -> None:
        if not (self.shuffled or self.top or self.under):
            self.shuffle()

    def chances(self) -> Counter[Card]:
        """`candidates`, as each distinct card with its number of copies."""
        return Counter(self.candidates())

    def take(self, card: Card) -> bool:
        """Take the uppermost copy out of the pile, if there is one."""
        if card in self.top:
            self._take_from_top(self.top.index(card))
        elif not self.take_shuffled(card):
            if card not in self.under:
                return False
            self.under.remove(card)
        return True

    def take_lowest(self, card: Card) -> bool:
        if card in self.under:
            del self.under[_last_place(card, self.under)]
        elif not self.take_shuffled(card):
            if card not in self.top:
                return False
            self._take_from_top(_last_place(card, self.top))
        return True

    def take_shuffled(self, card: Card) -> bool:
        for at in range(bisect_left(self.shuffled, card.name, key=_name), len(self.shuffled)):
            if self.shuffled[at] is card:
                del self.shuffled[at]
                return True
            if self.shuffled[at].name != card.name:
                break
        return False

    def _take_from_top(self, at: int) -> None:
        self.seen -= at >= len(self.top) - self.seen
        del self.top[at]

    def see(self, card: Card) -> None:
        self.top.append(card)
        self.seen += 1

    def forget_look(self) -> None:
        """Those that were only seen are shuffled again. Those that the rules put in place stay there."""
        for _ in range(self.seen):
            if (card := self.top.pop()).deck:
                self.shuffle_in(card)
        self.looked, self.seen = False, 0

    def shuffle_in(self, card: Card) -> None:
        insort(self.shuffled, card, key=_by_name)

    def shuffle(self, more: Iterable[Card] = (), with_discards: bool = True) -> None:
        """Forget which cards were on top and underneath, and as a rule bring back the discards.

        A player's card that the pack lacks is forgotten too: it was never counted in the pile.
        """
        cards = [*self.shuffled, *self.top, *self.under, *(self.discards if with_discards else ()), *more]
        self.shuffled = sorted([card for card in cards if card.deck], key=_by_name)
        self.top, self.under, self.discards = [], [], [] if with_discards else self.discards
        self.looked, self.seen = False, 0


def fresh_cards(deck: Deck) -> tuple[Card, ...]:
    """Every copy that the deck begins with, sorted by name."""
    made = made_for(deck)
    if "fresh" not in made:
        made["fresh"] = tuple(card for card in sorted(deck.cards, key=_by_name) for _ in range(card.copies))
    cards: tuple[Card, ...] = made["fresh"]
    return cards


def _last_place(card: Card, cards: list[Card]) -> int:
    return len(cards) - 1 - cards[::-1].index(card)
