"""Several values that are given together, as on the set-up screen."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from paperfoe.game.conversation.controls import control_for_type, told_words, usual_of
from paperfoe.game.conversation.messages import FormField, Help
from paperfoe.game.labels import members_of
from paperfoe.game.options import options_of, question_of, values_of
from paperfoe.game.saves.snapshots import Position
from paperfoe.meaning.program import Program
from paperfoe.meaning.telling import told
from paperfoe.meaning.types import Type
from paperfoe.problems import Error


class FieldError(Error):
    """What was given for the `field` of this name will not do."""

    field = ""


@contextmanager
def reading_field(name: str) -> Iterator[None]:
    try:
        yield
    except Error as error:
        named = FieldError(error.problems)
        named.field = name
        raise named from None


def help_for(about: str, type_: Type | None) -> Help:
    members = members_of(type_) if type_ else []
    return {
        "about": told(about),
        "meanings": {told_words(one): told(one.label.about) for one in members if one.label.about},
    }


def option_fields(program: Program, position: Position) -> list[FormField]:
    options = options_of(program)
    values = values_of(program, position, options)
    return [
        {
            "name": option.key,
            "text": told(question_of(program, position, option)),
            "can_wait": False,
            "usual": usual_of(values[option], option.type, position) if option in values else None,
            **help_for(option.label.about, option.type),
            **control_for_type(option.type, position),
            "open": False,  # Its pieces are the pack's own, so they can be ticked.
        }
        for option in options
    ]
