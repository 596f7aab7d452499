"""The one seam through which all chance and all questions pass.

Random dice, a player's own dice, an example's script and the odds calculator are different umpires.
An umpire may raise anything to abandon a run; `Run` then puts the state and the dice back.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NoReturn

from paperfoe.engine.numbers import PLACES
from paperfoe.engine.requests import Chance, Deal, Pause, Pick, Question, Request, Roll
from paperfoe.engine.words import brief
from paperfoe.meaning.values import Card, Value
from paperfoe.problems import Error, Problem, closest, fail, problem

if TYPE_CHECKING:
    from paperfoe.engine.run import Run

__all__ = [
    "Chance",
    "Deal",
    "NeedsFact",
    "Pause",
    "Pick",
    "Question",
    "RandomUmpire",
    "Request",
    "Roll",
    "ScriptedUmpire",
    "Typed",
    "Umpire",
]


class NeedsFact(Error):
    """The rules reached a question, and there is nobody to answer it."""

    def __init__(self, question: Question) -> None:
        self.question = question
        text, wanted = question.text, str(question.type)
        if question.kind == "fact":
            found = problem("engine.needs_fact", question.place, fact=question.key, text=text, type=wanted)
        else:
            found = problem("engine.needs_answer", question.place, text=text)
        super().__init__([found])

    def __reduce__(self) -> tuple[Any, ...]:
        return NeedsFact, (self.question,)


class Deferred(Exception):
    """Something that was being worked out ahead of time turned out to need the umpire."""


class Umpire:
    """This one has no dice, no cards and no answers. Override what yours has."""

    own_cards = False
    """Whether a player deals from a real deck, which need not match the pack's pile."""

    def total(self, roll: Roll) -> int:
        return sum(self.faces(roll))

    def faces(self, roll: Roll) -> tuple[int, ...]:
        self.refuse(roll)

    def chance(self, chance: Chance) -> bool:
        self.refuse(chance)

    def pick(self, pick: Pick) -> int:
        """A position in `pick.options`, from 0."""
        self.refuse(pick)

    def deal(self, deal: Deal) -> tuple[Card, ...]:
        """The cards in the order drawn. With `own_cards`, any of the type, or ones whose `deck` is `None`."""
        self.refuse(deal)

    def answer(self, question: Question, run: Run) -> Value:
        """`run.read_answer` reads typed words; `run.supply` brings in new pieces and corrections."""
        raise NeedsFact(question)

    def hear(self, words: str) -> None:
        """Called with each `say`, `wait` and `finish`, as it happens."""

    def wait(self, pause: Pause, run: Run) -> None:
        """Return when the player is ready."""

    def mark(self) -> Any:
        """Where the dice stand, for `rewind` if the run fails."""

    def rewind(self, mark: Any) -> None:
        pass

    def refuse(self, request: Roll | Chance | Pick | Deal) -> NoReturn:
        if isinstance(request, Deal):
            fail("engine.no_card_given", request.place, deck=request.deck_name)
        fail("engine.no_roll_given", request.place, roll=request.key)


_BITS = 2**64 - 1


def _mixed(bits: int) -> int:
    bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _BITS
    bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _BITS
    return bits ^ (bits >> 31)


class RandomUmpire(Umpire):
    """Fair dice and cards, and no answers. `seed` and `used` are its whole state.

    The generator is SplitMix64 in whole numbers, so one seed gives one game on every Python.
    """

    def __init__(self, seed: int, used: int = 0) -> None:
        self.seed = seed
        self.used = used
        self._origin = _mixed(seed & _BITS)

    def below(self, bound: int) -> int:
        """A whole number from 0 up to, but not including, `bound`."""
        self.used += 1
        bits = _mixed((self._origin + self.used * 0x9E3779B97F4A7C15) & _BITS)
        return (bits * bound) >> 64

    def faces(self, roll: Roll) -> tuple[int, ...]:
        faces = roll.faces
        return tuple([faces[self.below(len(faces))] for _ in range(roll.number)])

    def chance(self, chance: Chance) -> bool:
        return self.below(10**11) < round(chance.percent * 10**9)

    def pick(self, pick: Pick) -> int:
        return self.below(len(pick.options))

    def deal(self, deal: Deal) -> tuple[Card, ...]:
        cards = []
        for _ in range(deal.number):
            candidates = deal.pile.candidates()
            cards.append(candidates[self.below(len(candidates))])
            deal.pile.take(cards[-1])
        return tuple(cards)

    def mark(self) -> Any:
        return self.used

    def rewind(self, mark: Any) -> None:
        self.used = mark


class Typed(str):
    """An answer as a player would type it, to be read by the question's type."""

    __slots__ = ()


class ScriptedUmpire(Umpire):
    """Given rolls (one number per die), cards (or their names) and answers (values, or `Typed` words).

    Once a list is used up, `then` takes over; by default that is an error.
    """

    def __init__(
        self,
        rolls: Iterable[int] = (),
        cards: Iterable[Card | str] = (),
        answers: Iterable[Value] = (),
        then: Umpire | None = None,
    ) -> None:
        self.script: dict[str, list[Any]] = {"rolls": [*rolls], "cards": [*cards], "answers": [*answers]}
        self.used = dict.fromkeys(self.script, 0)
        self.then = then or Umpire()

    def left(self, kind: str) -> list[Any]:
        """The "rolls", "cards" or "answers" that have not been used."""
        return self.script[kind][self.used[kind] :]

    def unused(self) -> list[Problem]:
        left = {kind: ", ".join(map(brief, self.left(kind)[:20])) for kind in self.script if self._has(kind)}
        return [problem("engine.unused", None, kind=kind, values=values) for kind, values in left.items()]

    def faces(self, roll: Roll) -> tuple[int, ...]:
        faces: list[int] = []
        while len(faces) < roll.number and self._has("rolls"):
            faces.append(self._d66(roll) if roll.sides == 66 else self._die(roll, roll.sides))
        if len(faces) < roll.number:
            faces += self.then.faces(roll._replace(number=roll.number - len(faces)))
        return tuple(faces)

    def total(self, roll: Roll) -> int:
        return sum(self.faces(roll)) if self._has("rolls") else self.then.total(roll)

    def chance(self, chance: Chance) -> bool:
        if not self._has("rolls"):
            return self.then.chance(chance)
        return self._die(chance, 100) <= round(chance.percent, PLACES)

    def pick(self, pick: Pick) -> int:
        return self._die(pick, len(pick.options)) - 1 if self._has("rolls") else self.then.pick(pick)

    def deal(self, deal: Deal) -> tuple[Card, ...]:
        cards: list[Card] = []
        while len(cards) < deal.number:
            candidates = deal.pile.candidates()
            if self._has("cards"):
                cards.append(self._card(deal, candidates))
            elif deal.pile.top or not deal.pile.shuffled:
                cards.append(candidates[0])  # The rules put it there, so it need not be given.
            else:
                return (*cards, *self.then.deal(deal._replace(number=deal.number - len(cards))))
            deal.pile.take(cards[-1])
        return tuple(cards)

    def answer(self, question: Question, run: Run) -> Value:
        from paperfoe.engine.answers import given_answer

        if not self._has("answers"):
            return self.then.answer(question, run)
        return given_answer(run, question, self._next("answers"))

    def hear(self, words: str) -> None:
        self.then.hear(words)

    def wait(self, pause: Pause, run: Run) -> None:
        self.then.wait(pause, run)

    def mark(self) -> Any:
        return self.used.copy(), self.then.mark()

    def rewind(self, mark: Any) -> None:
        self.used = mark[0].copy()
        self.then.rewind(mark[1])

    def _has(self, kind: str) -> bool:
        return self.used[kind] < len(self.script[kind])

    def _next(self, kind: str) -> Any:
        self.used[kind] += 1
        return self.script[kind][self.used[kind] - 1]

    def _die(self, request: Roll | Chance | Pick, sides: int) -> int:
        face: int = self._next("rolls")
        if not 1 <= face <= sides:
            fail("engine.impossible_roll", request.place, face=face, roll=request.key, sides=sides)
        return face

    def _d66(self, roll: Roll) -> int:
        """Either both dice as one number, `35`, or one after the other, `3, 5`."""
        if self.script["rolls"][self.used["rolls"]] in roll.faces:
            return int(self._next("rolls"))
        tens = self._die(roll, 6)
        units = self._die(roll, 6) if self._has("rolls") else self.then.total(Roll(1, 6, roll.place))
        return 10 * tens + units

    def _card(self, deal: Deal, candidates: list[Card]) -> Card:
        given = self._next("cards")
        for card in candidates:
            if given in (card, card.key, card.name):
                return card
        if deal.pile.top or not deal.pile.shuffled:
            self.used["cards"] -= 1  # The next card is known, so this one is meant for a later draw.
            return candidates[0]
        names = {card.name for card in deal.source[0].card_type.cards}
        suggestion = None if str(given) in names else closest(str(given), names)
        fail(
            "engine.impossible_card", deal.place, card=str(given), deck=deal.deck_name, suggestion=suggestion
        )
