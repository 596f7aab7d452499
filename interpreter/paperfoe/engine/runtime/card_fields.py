"""What is written on a card: its name, its fields and its own versions of blocks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from paperfoe.engine.labels import made_up_question
from paperfoe.engine.lowering.linker import Function, function_of, function_of_part, made_for
from paperfoe.engine.runtime import answers
from paperfoe.engine.umpires.requests import Question
from paperfoe.meaning.code import Constant, Expression
from paperfoe.meaning.program import Block, Deck
from paperfoe.meaning.types import Field, MaybeType, is_pictures
from paperfoe.meaning.values import Card, Value
from paperfoe.problems import Place, closest, fail

if TYPE_CHECKING:
    from paperfoe.engine.runtime.machine import Machine


def read_field(run: Machine, depth: int, place: Place, field: Field, card: Card) -> Value:
    if run.counts is not None:
        run.fired.append((card, "used"))
    written = card.fields.get(field.name) or field.default
    if card.deck is None and isinstance(written, Constant) and not is_pictures(field.type):
        written = None  # A default says nothing about a card that only the player has seen.
    if written is not None:
        return _worked_out(run, depth, written, card)
    if card.deck is not None and field.ask is None and isinstance(field.type, MaybeType):
        return None
    told = run.state.stray_fields
    if (card, field) not in told:
        run.consult()
        text = field.ask and _worked_out(run, depth, field.ask, card)
        text = text or made_up_question(field, (card,), field.type, run.for_player)
        question = Question("card", f"{card.name}.{field.name}", text, field.type, place, card=(card, field))
        told[card, field] = answers.put(run, question)
        run.recall.changed(field)
    return told[card, field]


def version(run: Machine, block: Block, card: Card) -> Function:
    """The card's own version of its deck's block, if it has one."""
    if run.counts is not None:
        run.fired.append((card, "used"))
    return function_of(card.blocks.get(block.name, block), run.mode)


def named(run: Machine, place: Place, deck: Deck, addon: str, name: str) -> Card:
    type_ = deck.card_type
    made = made_for(type_)
    if "by name" not in made:
        by_name: dict[str, list[Card]] = {}
        for card in type_.cards:
            for spelling in {card.name, card.key}:
                by_name.setdefault(spelling, []).append(card)
        made["by name"] = by_name
    found: list[Card] = made["by name"].get(name, [])
    run.steps -= len(found) + len(name) // 256
    if len(found) > 1:
        found = [card for card in found if card.deck is deck] or found
    if own := [card for card in found if card.addon == addon] or [card for card in found if not card.addon]:
        return own[0]
    if len(found) > 1:
        fail("engine.which_card", place, name=name, options=" or ".join(f'"{card.key}"' for card in found))
    if not found:
        suggestion = None if run.looking else closest(name, list(made["by name"])[:1000])
        fail("engine.no_such_card", place, type=type_.name, name=name[:200], suggestion=suggestion)
    return found[0]


def _worked_out(run: Machine, depth: int, part: Expression, card: Card) -> Value:
    if isinstance(part, Constant):
        return part.value
    run.steps -= 10
    return function_of_part(part, (card.type.itself,), run.mode)(run, depth - 1, card)
