"""What the designer's `labels` make of the things that a player meets in a game."""

from __future__ import annotations

from paperfoe.meaning.phrases import named
from paperfoe.meaning.program import Block
from paperfoe.meaning.types import ChoiceType, ListType, Type, without_maybe
from paperfoe.meaning.values import Member


def title_of(event: Block) -> str:
    """The checker has made its label, if it has one, its title."""
    return named(event, event.title or event.name)


def members_of(type_: Type) -> list[Member]:
    """Those among which a value of this type, or each item of it, is chosen."""
    held = without_maybe(type_)
    held = without_maybe(held.item) if isinstance(held, ListType) else held
    return held.members if isinstance(held, ChoiceType) else []
