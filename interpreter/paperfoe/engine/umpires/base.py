"""The one seam through which all chance and all questions pass.

Random dice, a player's own dice, an example's script and the odds calculator are different umpires.
An umpire may raise anything to abandon a run; `Run` then puts the state and the dice back.
"""

from __future__ import annotations

from collections.abc import Set
from typing import TYPE_CHECKING, Any, NoReturn, Protocol

from paperfoe.engine.umpires.requests import Chance, Deal, Pause, Pick, Question, Roll
from paperfoe.functions.context import Context
from paperfoe.meaning.telling import told
from paperfoe.meaning.types import PieceType
from paperfoe.meaning.values import Card, Piece, Value
from paperfoe.problems import Error, fail, problem

if TYPE_CHECKING:
    from paperfoe.engine.state import State
    from paperfoe.engine.trace import Trace
    from paperfoe.meaning.links import Links
    from paperfoe.meaning.program import Fact, FactKey, Program, Supplied


class InProgress(Context, Protocol):
    """What an umpire sees of the run that consults it."""

    program: Program
    state: State
    trace: Trace | None

    @property
    def spent(self) -> int: ...

    def supply(self, supplied: Supplied) -> None: ...


class NeedsFact(Error):
    """The rules reached a question, and there is nobody to answer it."""

    def __init__(self, question: Question) -> None:
        self.question = question
        text, wanted = told(question.text), str(question.type)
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
    merges = False
    """Whether it is a `MergingUmpire`."""
    shows_state = True
    """Whether anyone but the rules looks at the facts. If not, a literal is stored when it is first read."""

    def total(self, roll: Roll) -> int:
        return sum(self.faces(roll))

    def faces(self, roll: Roll) -> tuple[int, ...]:
        self.refuse(roll)

    def shown(self, roll: Roll) -> Value:
        """What the rules get for those faces."""
        return roll.read(self.faces(roll))

    def chance(self, chance: Chance) -> bool:
        self.refuse(chance)

    def pick(self, pick: Pick) -> int:
        """A position in `pick.options`, from 0."""
        self.refuse(pick)

    def deal(self, deal: Deal) -> tuple[Card, ...]:
        """The cards in the order drawn. With `own_cards`, any of the type, or ones whose `deck` is `None`."""
        self.refuse(deal)

    def hand_over(self, deal: Deal, cards: tuple[Card, ...]) -> None:
        """Called in place of `deal` for cards that a look has settled already."""

    def answer(self, question: Question, run: InProgress) -> Value:
        """A value of the question's type. `run.supply` brings in new pieces and corrections."""
        raise NeedsFact(question)

    def holds_open(self, key: FactKey) -> bool:
        """Whether the fact already has a value, which only this umpire knows. It takes no starting value."""
        return False

    def opening_value(self, key: FactKey, run: InProgress) -> Value:
        """Of a fact that it holds open. This is no question, so it is told even ahead of need."""
        raise NotImplementedError

    def forget(self, fact: Fact, arguments: tuple[Value, ...] | None) -> None:
        """Called with each `forget`. With no `arguments`, it is of all the fact."""

    def relink(self, field: Fact, written: Links) -> None:
        """Called before these pieces get these links, which go both ways."""

    def end_turn(self) -> None:
        """Called when the `each turn` facts are forgotten."""

    def new_piece(self, type_: PieceType, name: str, made: Set[Piece]) -> Piece:
        """One that is not among those `made` so far. An umpire that repeats a run may give the same again."""
        return Piece(type_, name)

    def hear(self, words: str) -> None:
        """Called with each `say`, `wait` and `finish`, as it happens."""

    def wait(self, pause: Pause, run: InProgress) -> None:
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
        faces, rolled = roll.faces, []
        for _ in range(roll.number):
            rolled.append(faces[self.below(len(faces))])
        return tuple(rolled)

    def chance(self, chance: Chance) -> bool:
        return self.below(10**11) < round(chance.percent * 10**9)

    def pick(self, pick: Pick) -> int:
        return self.below(len(pick.options))

    def deal(self, deal: Deal) -> tuple[Card, ...]:
        cards: list[Card] = []
        for _ in range(deal.number):
            if cards:
                deal.pile.take(cards[-1])
            candidates = deal.pile.candidates()
            cards.append(candidates[self.below(len(candidates))])
        return tuple(cards)

    def mark(self) -> Any:
        return self.used

    def rewind(self, mark: Any) -> None:
        self.used = mark
