"""What a type's values can hold, which decides how much care they need."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple, assert_never

from paperfoe.meaning.types import (
    POINT,
    BasicType,
    CardType,
    ChoiceType,
    DeckType,
    ListType,
    MaybeType,
    NumberType,
    PieceType,
    RecordType,
    Type,
)

MOST_SMALL_PARTS = 32
ATOMS = NumberType, ChoiceType, PieceType, CardType
"""The types whose values have no parts."""


class Shape(NamedTuple):
    inexact: bool
    """It may hold fractions, so Python's `==` is too strict for it."""
    small: bool
    """It holds no list or text and only a few fields, so its size need not be counted."""
    pieces: frozenset[PieceType]
    cards: bool
    texts: bool


@lru_cache(maxsize=4096)
def shape_of(*types: Type) -> Shape:
    """The shape of a value of each of these types, taken together."""
    parts, entered, small = list(types), set[Type](), True
    for part in parts:
        if part in entered:
            small = False
            continue
        if isinstance(part, RecordType):
            entered.add(part)
        parts += _held_by(part)
    grows = any(map(_has_any_size, parts))
    return Shape(
        inexact=any(part is POINT or (isinstance(part, NumberType) and not part.whole) for part in parts),
        small=small and not grows and len(parts) <= MOST_SMALL_PARTS,
        pieces=frozenset(part for part in parts if isinstance(part, PieceType)),
        cards=any(isinstance(part, CardType) for part in parts),
        texts=BasicType.TEXT in parts,
    )


def _held_by(type_: Type) -> list[Type]:
    """The types of the values inside one of its values. A piece's or card's fields are kept elsewhere."""
    match type_:
        case ListType(item) | MaybeType(item):
            return [item]
        case RecordType():
            return [field.type for field in type_.fields.values()]
        case BasicType() | NumberType() | ChoiceType() | PieceType() | CardType() | DeckType():
            return []
    assert_never(type_)


def _has_any_size(type_: Type) -> bool:
    match type_:
        case BasicType.TEXT | ListType():
            return True
        case BasicType.YES_NO | BasicType.POINT | BasicType.NONE | BasicType.ANYTHING | BasicType.STEPS:
            return False
        case BasicType.PICTURE:
            return False  # Its words are the pack's, and a run makes no new ones.
        case NumberType() | MaybeType() | ChoiceType() | RecordType() | PieceType() | CardType() | DeckType():
            return False
    assert_never(type_)
