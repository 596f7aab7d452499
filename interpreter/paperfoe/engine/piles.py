"""One pile of cards. It has no hidden order: the umpire decides each card at the moment it is drawn."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Iterable
from operator import attrgetter
from typing import TypeAlias

from paperfoe.meaning.program import Deck
from paperfoe.meaning.values import Card, Value

PileKey: TypeAlias = tuple[Deck, tuple[Value, ...]]
"""A deck and, where each bot has its own, whose it is."""

_by_name = attrgetter("name", "addon")


class Pile:
    """Cards are drawn from `top` in order, then from `shuffled` at random, then from `under` in order.

    `shuffled` is kept sorted by name, so that a pile read back from a save deals the same cards.
    `removed` are out of the game. Cards in play are in `State.in_play`.
    """

    __slots__ = ("discards", "removed", "shuffled", "top", "under")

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

    @classmethod
    def of(cls, deck: Deck) -> Pile:
        return cls(card for card in deck.cards for _ in range(card.copies))

    def copy(self) -> Pile:
        other = Pile((), self.top, self.under, self.discards, self.removed)
        other.shuffled = self.shuffled.copy()
        return other

    def __len__(self) -> int:
        return len(self.top) + len(self.shuffled) + len(self.under)

    def candidates(self) -> list[Card]:
        """The equally likely next cards, one entry per copy. Refills an empty pile from its discards."""
        if not len(self):
            self.shuffle()
        return self.top[:1] or self.shuffled or self.under[:1]

    def chances(self) -> Counter[Card]:
        """`candidates`, as each distinct card with its number of copies."""
        return Counter(self.candidates())

    def take(self, card: Card) -> bool:
        """Take the uppermost copy out of the pile, if there is one."""
        if card in self.top:
            self.top.remove(card)
            return True
        for at in range(bisect_left(self.shuffled, _by_name(card), key=_by_name), len(self.shuffled)):
            if self.shuffled[at] is card:
                del self.shuffled[at]
                return True
            if self.shuffled[at].name != card.name:
                break
        if card in self.under:
            self.under.remove(card)
            return True
        return False

    def shuffle_in(self, card: Card) -> None:
        insort(self.shuffled, card, key=_by_name)

    def shuffle(self, more: Iterable[Card] = ()) -> None:
        """Bring back the discards, and forget which cards were on top and underneath.

        A player's card that the pack lacks is forgotten too: it was never counted in the pile.
        """
        cards = [*self.shuffled, *self.top, *self.under, *self.discards, *more]
        self.shuffled = sorted([card for card in cards if card.deck], key=_by_name)
        self.top, self.under, self.discards = [], [], []
