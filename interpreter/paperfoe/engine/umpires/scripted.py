"""An umpire that follows a script: an example's `given` lines, or `--rolls` and `--answers`."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from itertools import chain
from operator import attrgetter
from typing import Any

from paperfoe.engine.runtime.conversions import fitted
from paperfoe.engine.umpires.base import InProgress, Umpire
from paperfoe.engine.umpires.marks import side_showing
from paperfoe.engine.umpires.requests import Chance, Deal, Pause, Pick, Question, Roll
from paperfoe.files.cells import Cell
from paperfoe.functions.equality import same
from paperfoe.functions.numbers import PLACES
from paperfoe.language import spoken
from paperfoe.meaning.reading.lines import fields_of_new_piece
from paperfoe.meaning.reading.matching import loosely, member_position
from paperfoe.meaning.reading.reader import Reader
from paperfoe.meaning.reading.translated import offered_spellings
from paperfoe.meaning.reading.wording import brief, show
from paperfoe.meaning.telling import told, told_spellings
from paperfoe.meaning.types import (
    POINT,
    TEXT,
    YES_NO,
    ListType,
    MaybeType,
    NumberType,
    RecordType,
    Type,
    without_maybe,
)
from paperfoe.meaning.values import Card, Point, Value
from paperfoe.problems import Problem, closest, fail, problem


class Typed(str):
    """An answer as a player would type it, to be read by the question's type."""

    __slots__ = ()


class ScriptedUmpire(Umpire):
    """Given rolls (what each die shows), cards (or their names) and answers (values, or `Typed` words).

    Once a list is used up, `then` takes over; by default that is an error.
    """

    def __init__(
        self,
        rolls: Iterable[Value] = (),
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
            if roll.kind == "marked":
                faces.append(self._marked(roll))
            elif not faces and (digits := roll.digits_in(self._upcoming_roll())):
                self._next("rolls")
                faces += digits
            else:
                faces.append(self._d66(roll) if roll.is_d66 else self._die(roll, roll.sides))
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

    def answer(self, question: Question, run: InProgress) -> Value:
        if not self._has("answers"):
            return self.then.answer(question, run)
        return _given_answer(run, question, self._next("answers"))

    def hear(self, words: str) -> None:
        self.then.hear(words)

    def wait(self, pause: Pause, run: InProgress) -> None:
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

    def _upcoming_roll(self) -> Value:
        given = self.script["rolls"][self.used["rolls"]]
        return round(given) if isinstance(given, float) and same(given, round(given)) else given

    def _next_roll(self) -> Value:
        given = self._upcoming_roll()
        self.used["rolls"] += 1
        return given

    def _die(self, request: Roll | Chance | Pick, sides: int) -> int:
        face = self._next_roll()
        if type(face) is not int or not 1 <= face <= sides:
            fail("engine.impossible_roll", request.place, face=brief(face), roll=request.key, sides=sides)
        return face

    def _marked(self, roll: Roll) -> int:
        given = self._next_roll()
        side = side_showing(roll.marks, given)
        return side or fail("functions.no_such_face", roll.place, face=brief(given), roll=roll.key)

    def _d66(self, roll: Roll) -> int:
        """Either both dice as one number, `35`, or one after the other, `3, 5`."""
        if self._upcoming_roll() in roll.faces:
            return int(self._next_roll())
        tens = self._die(roll, 6)
        units = self._die(roll, 6) if self._has("rolls") else self.then.total(Roll(1, 6, roll.place))
        return 10 * tens + units

    def _card(self, deal: Deal, candidates: list[Card]) -> Card:
        given = self._next("cards")
        name = given.name if isinstance(given, Card) else str(given)
        likeliest = bisect_left(candidates, name, key=attrgetter("name"))
        for card in chain(candidates[likeliest : likeliest + 1], candidates):
            if given in (card, card.key, card.name):
                return card
        for card in candidates if spoken() else ():
            if given in told_spellings(card):
                return card
        if deal.pile.top or not deal.pile.shuffled:
            self.used["cards"] -= 1  # The next card is known, so this one is meant for a later draw.
            return candidates[0]
        names = {card.name for card in deal.source[0].card_type.cards}
        suggestion = None if str(given) in names else closest(str(given), names)
        fail(
            "engine.impossible_card", deal.place, card=str(given), deck=deal.deck_name, suggestion=suggestion
        )


def _given_answer(run: InProgress, question: Question, given: Value) -> Value:
    """An answer from a script: a value, or words for one."""
    if isinstance(given, Typed) or (isinstance(given, str) and without_maybe(question.type) is not TEXT):
        return _read_answer(run, question, str(given))
    if question.kind == "tie":
        found = [option for option in question.options if _is_a(given, question.type) and same(option, given)]
        return found[0] if found else _option(question, show(given))
    if _is_a(given, question.type):
        return fitted(run, given, question.type, f'the answer to "{question.text}"', question.place)
    wanted = without_maybe(question.type)
    if isinstance(wanted, ListType) and type(given) is tuple and all(type(item) is str for item in given):
        return tuple(_read_answer(run, question._replace(type=wanted.item), item) for item in given)
    fail(
        "engine.wrong_answer", question.place, text=question.text, type=str(question.type), given=brief(given)
    )


def _is_a(value: Value, type_: Type) -> bool:
    if isinstance(type_, MaybeType):
        return value is None or _is_a(value, type_.item)
    if isinstance(type_, ListType):
        return type(value) is tuple and all(_is_a(item, type_.item) for item in value)
    if isinstance(type_, NumberType):
        return type(value) in (int, float)
    basic: dict[type, Type] = {bool: YES_NO, str: TEXT, Point: POINT}
    return (basic.get(type(value)) or getattr(value, "type", None)) is type_


def _read_answer(run: InProgress, question: Question, words: str) -> Value:
    if question.kind == "tie":
        return _option(question, words)
    reader = Reader(run.program, run.state.all_pieces())
    what = f'The answer to "{question.text}"'
    if question.fact and not isinstance(without_maybe(question.type), RecordType):
        wanted, piece = question.fact
        further = reader.further_fields(words, fields_of_new_piece(question.fact, run.state.facts))
        words = further.pop(wanted, words)
        for field, part in further.items():
            reader.supplied.values[field, piece] = reader.words(part, field.type, question.place, what)
    value = reader.words(words, question.type, question.place, what)
    run.supply(reader.supplied)
    return value


def _option(question: Question, words: str) -> Value:
    """One of a tie, by its name, its position, or the start of its name."""
    options, wanted = question.options, loosely(words)
    names = [loosely(show(option)) for option in options]
    if spoken():
        offered = offered_spellings(options, [*map(show, options)], [*map(told, options)])
        typed = Cell(words.strip(), question.place)
        if (at := offered.find(typed, by_start=not wanted.isdecimal())) is not None:
            return options[at]
    if (named := member_position(options, words)) is not None:
        return options[named]
    if wanted in names:
        return options[names.index(wanted)]
    if wanted.isdecimal() and len(wanted) < 10 and 1 <= int(wanted) <= len(options):
        return options[int(wanted) - 1]
    begun = [option for option, name in zip(options, names, strict=True) if name.startswith(wanted)]
    if len(begun) == 1:
        return begun[0]
    fail("engine.not_in_tie", question.place, given=words.strip(), options=show(options))
