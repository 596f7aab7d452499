"""Dice, chances, picks and `ask`s as symbols."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from paperfoe.analysis.proofs import lists, numbers
from paperfoe.analysis.proofs.solver import Term
from paperfoe.analysis.proofs.symbols import LONGEST_LIST, Symbol, Symbols
from paperfoe.meaning import code
from paperfoe.meaning.functions import Gives
from paperfoe.meaning.types import WHOLE, YES_NO, ListType, NumberType
from paperfoe.problems import Place

if TYPE_CHECKING:
    from paperfoe.analysis.proofs.model import Model


class Luck(NamedTuple):
    """What the umpire gives at a place if the `guards` hold: a total, faces, a position, yes or no."""

    place: Place
    guards: tuple[Term, ...]
    outcome: Symbol


def _noted(model: Model, expression: code.Expression, outcome: Symbol) -> Symbol:
    model.solver.spend(len(model.guards))
    model.luck.append(Luck(expression.place, tuple(model.guards), outcome))
    return outcome


def _between(symbols: Symbols, low: int, high: int) -> Symbol:
    return symbols.ranging(WHOLE, True, Fraction(low), Fraction(high))


def _dice(symbols: Symbols, count: int, sides: int) -> Symbol:
    if sides != 66:
        return _between(symbols, count, count * sides)
    tens = numbers.multiply(symbols, _between(symbols, count, count * 6), symbols.number(Fraction(10)))
    return numbers.add(symbols, tens, _between(symbols, count, count * 6))


def total(model: Model, dice: code.Dice) -> Symbol:
    return _noted(model, dice, _dice(model.symbols, dice.count, dice.sides))


def answer(model: Model, ask: code.Ask, question: Symbol) -> Symbol:
    symbols = model.symbols
    return _noted(model, ask, symbols.once(("ask", model.step), [question], lambda: symbols.unknown(YES_NO)))


def rolled(model: Model, call: code.Function, arguments: Sequence[Symbol]) -> Symbol:
    symbols, solver = model.symbols, model.solver
    if call.name == "chance":
        held, percent = _noted(model, call, symbols.unknown(YES_NO)), arguments[0]
        if 0 < percent.low <= percent.high < 100:
            return held
        return symbols.truth(solver.any([percent.term >= 100, solver.all([percent.term > 0, held.term])]))
    if call.name == "one_of" and arguments[0].items:
        position = _noted(model, call, _between(symbols, 1, len(arguments[0].items)))
        return lists.item_at(symbols, arguments[0], position, call.type)
    if call.name == "dice" and arguments[0].high <= LONGEST_LIST and (sides := arguments[1].known):
        count = arguments[0]
        faces = [
            (solver.yes if at < count.low else count.term > at, _dice(symbols, 1, max(1, int(sides))))
            for at in range(int(count.high))
        ]
        return _noted(model, call, symbols.listing(call.type, faces))
    if call.name == "dice":
        most = arguments[1].high
        faces_type = ListType(WHOLE if math.isinf(most) else NumberType(True, 1, max(1, int(most))))
        handful, count = symbols.unknown(faces_type), arguments[0].term
        symbols.link(solver.implies(count >= 0, symbols.count(handful).term == count))
        return symbols.provided(handful, count >= 0)
    listed, symbols.vague = arguments[0].type, True
    return symbols.unknown(
        listed.item if call.function.gives is Gives.ITEM and isinstance(listed, ListType) else call.type
    )
