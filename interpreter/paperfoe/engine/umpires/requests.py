"""What the rules can want from an umpire. Each is a whole request: all of `10d6`, all of `draw 3`.

A request's `key` is the same whenever the same thing is wanted, even after the pack's lines have moved,
so a saved reply can be matched to it. Its `text` is how to put it to a player.
"""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from paperfoe.engine.labels import pile_label, pile_words
from paperfoe.engine.piles import Pile, PileKey
from paperfoe.engine.umpires.marks import mark_name, mark_words
from paperfoe.meaning.phrases import commas, phrase, phrase_count, told_as
from paperfoe.meaning.program import FactKey
from paperfoe.meaning.reading.wording import cut_short
from paperfoe.meaning.types import Field, Type
from paperfoe.meaning.values import Card, Value
from paperfoe.meaning.worded import NUMBER, Labelled, made, unlabelled, verbatim, worded
from paperfoe.problems import Place
from paperfoe.problems.english import MOST_LISTED, first_few


class Roll(NamedTuple):
    """`number` dice. The umpire gives the side that comes up on each, whatever stands on it.

    A "plain" die with 66 sides is two d6 read as tens and units. An "exploding" die is asked for one throw
    at a time. The sides of "marked" dice show their `marks`.
    """

    number: int
    sides: int
    place: Place
    kind: Literal["plain", "digits", "exploding", "marked"] = "plain"
    marks: tuple[Value, ...] = ()
    so_far: int = 0
    """The total of an exploding die's earlier throws."""

    @property
    def key(self) -> str:
        dice = f"{self.number if self.number != 1 else ''}d{self.sides}"
        if self.kind == "marked":
            marks = first_few([cut_short(mark_name(mark)) for mark in self.marks[: MOST_LISTED + 1]])
            return f"{'a die' if self.number == 1 else f'{self.number} dice'} marked {marks}"
        if self.kind == "exploding":
            return f"the exploding {dice} again" if self.so_far else f"an exploding {dice}"
        return f"{dice} as digits" if self.kind == "digits" else dice

    @property
    def words(self) -> str:
        """The key in a player's words."""
        if self.kind == "marked":
            marks = [cut_short(mark_words(mark)) for mark in self.marks[:MOST_LISTED]]
            listed = commas([*marks, "..."] if self.marks[MOST_LISTED:] else marks)
            return phrase_count(
                "a die marked {marks}", "{count} dice marked {marks}", self.number, marks=listed
            )
        number = verbatim(str(self.number if self.number != 1 else ""))
        dice = phrase("{number}d{sides}", number=number, sides=self.sides)
        if self.kind == "exploding" and self.so_far:
            return phrase("the exploding {dice} again", dice=dice)
        if self.kind == "exploding":
            return phrase("an exploding {dice}", dice=dice)
        return phrase("{dice} as digits", dice=dice) if self.kind == "digits" else dice

    @property
    def text(self) -> str:
        return phrase("Roll {dice}.", dice=self.words)

    @property
    def is_d66(self) -> bool:
        return self.sides == 66 and self.kind == "plain"

    @property
    def faces(self) -> range | tuple[int, ...]:
        """The equally likely faces of one die."""
        return _D66 if self.is_d66 else range(1, self.sides + 1)

    def read(self, faces: tuple[int, ...]) -> Value:
        """What the rules and the player see when these come up."""
        if self.kind == "marked":
            return tuple(self.marks[side - 1] for side in faces)
        return faces if self.kind == "plain" else int("".join(map(str, faces)))

    def digits_in(self, number: Value) -> tuple[int, ...] | None:
        """The dice that read as this number, if they are digits and can."""
        if self.kind != "digits" or type(number) is not int or number < 0:
            return None
        digits = tuple(map(int, str(number)))
        return digits if len(digits) == self.number and all(digit in self.faces for digit in digits) else None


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
        return phrase("Roll d100: it succeeds on {percent} or less.", percent=self.words)

    @property
    def words(self) -> str:
        """Its `percent`."""
        return made(f"{self.percent:g}", NUMBER)


class Pick(NamedTuple):
    """One of `options`, each as likely as the next: `one_of`, or a tie that is rolled for."""

    options: tuple[Value, ...]
    place: Place

    @property
    def key(self) -> str:
        return f"one of {len(self.options)}"

    @property
    def text(self) -> str:
        return phrase("Roll for a number from 1 to {highest}.", highest=len(self.options))


class Deal(NamedTuple):
    """`number` cards. `pile` is the umpire's own copy: call `candidates` and `take` for each card in turn.

    For a draw from the bottom that copy is upside down. For a look it has only the cards that are unknown.
    """

    number: int
    source: PileKey
    pile: Pile
    place: Place
    kind: Literal["top", "bottom", "look"] = "top"
    above: int = 0
    """For a look, how many known cards lie on those that are wanted."""

    @property
    def deck_name(self) -> str:
        return pile_label(self.source)

    @property
    def key(self) -> str:
        if self.kind == "look":
            return f"look at {self.above + 1} to {self.above + self.number} of {self.deck_name}"
        return f"draw {self.number} from {'the bottom of ' if self.kind == 'bottom' else ''}{self.deck_name}"

    @property
    def deck_words(self) -> str:
        words = pile_words(self.source)
        return (
            words if words == self.deck_name else told_as(worded(Labelled(str(words), self.deck_name)), words)
        )

    @property
    def origin(self) -> str:
        return (
            phrase("the bottom of {deck}", deck=self.deck_words) if self.kind == "bottom" else self.deck_words
        )

    @property
    def text(self) -> str:
        deck, count, first = self.deck_words, self.number, self.above + 1
        if self.kind == "top":
            return phrase_count(
                "Draw a card from {deck}.", "Draw {count} cards from {deck}.", count, deck=deck
            )
        if self.kind == "bottom":
            return phrase_count(
                "Draw a card from the bottom of {deck}.",
                "Draw {count} cards from the bottom of {deck}.",
                count,
                deck=deck,
            )
        if not self.above:
            return phrase_count(
                "Look at the top card of {deck}, and leave it there.",
                "Look at the top {count} cards of {deck}, and leave them there in that order.",
                count,
                deck=deck,
            )
        if count == 1:
            return phrase(
                "Look at card {first} from the top of {deck}, and leave it there.", first=first, deck=deck
            )
        return phrase(
            "Look at cards {first} to {last} from the top of {deck}, and leave them there in that order.",
            first=first,
            last=self.above + count,
            deck=deck,
        )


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
        return f"wait {unlabelled(self.text)}"


Request: TypeAlias = Roll | Chance | Pick | Deal | Question | Pause
