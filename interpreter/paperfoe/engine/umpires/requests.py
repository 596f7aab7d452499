"""What the rules can want from an umpire. Each is a whole request: all of `10d6`, all of `draw 3`.

A request's `key` is the same whenever the same thing is wanted, even after the pack's lines have moved,
so a saved reply can be matched to it. Its `text` is how to put it to a player.
"""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from paperfoe.engine.labels import pile_label
from paperfoe.engine.piles import Pile, PileKey
from paperfoe.meaning.program import FactKey
from paperfoe.meaning.types import Field, Type
from paperfoe.meaning.values import Card, Value
from paperfoe.problems import Place


class Roll(NamedTuple):
    """`number` dice. With 66 sides, each is two d6 read as tens and units."""

    number: int
    sides: int
    place: Place

    @property
    def key(self) -> str:
        return f"{self.number if self.number != 1 else ''}d{self.sides}"

    @property
    def text(self) -> str:
        return f"Roll {self.key}."

    @property
    def faces(self) -> range | tuple[int, ...]:
        """The equally likely faces of one die."""
        return _D66 if self.sides == 66 else range(1, self.sides + 1)


_D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


class Chance(NamedTuple):
    """Holds `percent` times in 100. It is above 0 and below 100 unless the author wrote otherwise."""

    percent: int | float
    place: Place

    @property
    def key(self) -> str:
        return f"chance({self.percent:g})"

    @property
    def text(self) -> str:
        return f"Roll d100: it succeeds on {self.percent:g} or less."


class Pick(NamedTuple):
    """One of `options`, each as likely as the next: `one_of`, or a tie that is rolled for."""

    options: tuple[Value, ...]
    place: Place

    @property
    def key(self) -> str:
        return f"one of {len(self.options)}"

    @property
    def text(self) -> str:
        return f"Roll for a number from 1 to {len(self.options)}."


class Deal(NamedTuple):
    """`number` cards. `pile` is the umpire's own copy: call `candidates` and `take` for each card in turn."""

    number: int
    source: PileKey
    pile: Pile
    place: Place

    @property
    def deck_name(self) -> str:
        return pile_label(self.source)

    @property
    def key(self) -> str:
        return f"draw {self.number} from {self.deck_name}"

    @property
    def text(self) -> str:
        return f"Draw {'a card' if self.number == 1 else f'{self.number} cards'} from {self.deck_name}."


class Question(NamedTuple):
    """Something that only the player knows. The answer is a value of `type`; for a tie, one of `options`."""

    kind: Literal["fact", "ask", "tie", "card"]
    key: str
    """For a fact its label, such as `gap(A, B)`."""
    text: str
    type: Type
    place: Place
    fact: FactKey | None = None
    options: tuple[Value, ...] = ()
    card: tuple[Card, Field] | None = None
    """The field that is wanted of a card that is not in the pack."""


class Pause(NamedTuple):
    """A `wait`. Its words have already been said."""

    text: str
    place: Place

    @property
    def key(self) -> str:
        return f"wait {self.text}"


Request: TypeAlias = Roll | Chance | Pick | Deal | Question | Pause
