"""Whose roll, draw or tie it is and what it is for, in the game's words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from paperfoe.engine import trace
from paperfoe.engine.trace import Trace, TraceEntry
from paperfoe.engine.umpires.requests import Chance, Deal, Pick, Roll
from paperfoe.game.orders import acting_piece
from paperfoe.game.why.reasons import clipped
from paperfoe.meaning.code import Variable
from paperfoe.meaning.labels import words_for
from paperfoe.meaning.phrases import commas, named, phrase, remembered, told_as
from paperfoe.meaning.program import STARTED_BY_PLAY, Block, Fact
from paperfoe.meaning.types import Declared
from paperfoe.meaning.values import Card, Member, Piece, Value
from paperfoe.meaning.worded import Labelled, joined, unlabelled, worded

Aim = tuple[Fact | Block | Variable, tuple[Value, ...]]


def chance_text(request: Roll | Chance | Pick | Deal, whole: Trace) -> str:
    """`Roll d6 for Tiger's spotting (Sherman).` A card is the same card whatever it is now drawn for."""
    # The name under which a card is kept, such as `top`, says nothing of why it is drawn.
    aim = aim_of(whole, by_names=not isinstance(request, Deal)) or _occasion(whole)
    if not aim:
        return request.text
    around = islice(_around(whole), 2)
    is_tie = isinstance(request, Pick) and any(isinstance(entry, trace.Chose) for entry in around)
    words = worded(Labelled(_with_aim(request, is_tie, aim), unlabelled(request.text)))
    if is_tie:
        return told_as(
            words, phrase("To break the tie for {aim}: {question}", aim=aim, question=request.text)
        )
    return told_as(words, phrase("For {aim}: {question}", aim=aim, question=request.text))


def _with_aim(request: Roll | Chance | Pick | Deal, is_tie: bool, aim: str) -> str:
    text = request.text
    if isinstance(request, Chance):
        return text.replace(":", f" for {aim}:", 1)
    if isinstance(request, Pick):
        return f"{text[:-1]}, to {'break the tie' if is_tie else 'pick one'} for {aim}."
    if isinstance(request, Deal) and request.kind == "look":
        return f"For {aim}: {text[0].lower()}{text[1:]}"
    return f"{text[:-1]} for {aim}."


def aim_of(whole: Trace, by_names: bool = True) -> str:
    """What is being worked out just now, and for whom. It is empty if nothing has a name."""
    aims = [aim for aim in _aims(whole) if by_names or not isinstance(aim[0], Variable)]
    actor = acting_piece(whole.open) if whole.open and not whole.cut else None
    if aim := next((aim for aim in aims if aim[0].label.words), aims[0] if aims else None):
        return in_words(aim, actor)
    return remembered(actor) if actor else ""


def in_words(aim: tuple[Declared | Variable, tuple[Value, ...]], actor: Piece | None = None) -> str:
    """`Ash's morale`, or `Ash's range (Birch)`."""
    thing, arguments = aim
    about = [each for each in arguments if isinstance(each, Piece | Card | Member)]
    is_owned = about and (getattr(thing, "owner", None) or (actor is None and isinstance(about[0], Piece)))
    owner = about[0] if is_owned else actor
    others, words = (
        commas(remembered(each) for each in about if each is not owner),
        named(thing, words_for(thing)),
    )
    words = phrase("{owner}'s {name}", owner=owner, name=words) if owner else words
    return clipped(joined((words, " (", others, ")")) if others else words)


def _around(whole: Trace) -> Iterator[TraceEntry]:
    if whole.open is not None and not whole.cut:
        yield whole.open
        yield from whole.open.around()


def _aims(whole: Trace) -> Iterator[Aim]:
    """From the innermost out to the steps that are being carried out, but for what is hidden."""
    for entry in _around(whole):
        aim: Aim | None = None
        if isinstance(entry, trace.Changed):
            aim = entry.fact
        elif isinstance(entry, trace.Named) and not entry.loop:
            aim = entry.variable, ()
        elif isinstance(entry, trace.Called) and entry.parent and entry.block.name not in STARTED_BY_PLAY:
            aim = entry.block, entry.arguments
        if aim and not aim[0].label.hidden:
            yield aim
            if isinstance(aim[0], Block) and aim[0].gives is None:
                return


def _occasion(whole: Trace) -> str:
    """None for an event, since the player has just told it."""
    block = next((entry.block for entry in whole.entries[::-1] if isinstance(entry, trace.Called)), None)
    if block and block.kind == "event":
        return ""
    # Translators: this and "the bot's turn" are the aim in "For {aim}: {question}".
    return phrase("the set-up") if block is None or block.name == "setup" else phrase("the bot's turn")
