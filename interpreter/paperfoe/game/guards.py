"""An event that one of its `ONLY IF` lines refuses. It leaves nothing in the game, not even a turn."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from paperfoe.engine.run import Run
from paperfoe.engine.trace import Tried
from paperfoe.engine.umpires.base import Umpire
from paperfoe.game.journal import JournalEntry, Turn
from paperfoe.game.labels import title_of
from paperfoe.game.reach import outlasts
from paperfoe.game.replay import Played, block_named, events_of
from paperfoe.game.saves.snapshots import Position
from paperfoe.meaning.bodies import Guard, Let, Step, Steps
from paperfoe.meaning.code import Code, Local, Variable
from paperfoe.meaning.program import Block, Program, Supplied
from paperfoe.meaning.telling import told
from paperfoe.meaning.values import Piece, Value
from paperfoe.problems import Error, problem
from paperfoe.problems.node import walk


class Refusal(NamedTuple):
    event: str
    """Its title."""
    words: str
    waited: bool = False
    """Whether it had been waiting for a turn to end, and so is no answer to what the player has just done."""

    @property
    def note(self) -> str:
        return problem("game.refused_later", None, event=told(self.event), words=told(self.words)).message


class Refused(Error):
    """The event that the player was telling cannot happen. The game is as it was before it."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__([problem("game.refused", None, words=told(refusal.words))])
        self.refusal = refusal


def refusal_of(program: Program, played: Played) -> Refusal | None:
    event = events_of(program).get(played.turn.name) if played.turn.kind == "event" else None
    if event is None or not _guards(event):
        return None
    if played.prompt and played.prompt.kind == "argument":
        words = words_against(program, played.position, event, {})
    else:
        words = played.turn.orders[-1] if played.is_over and _has_refused(event, played) else None
    return None if words is None else Refusal(title_of(event), words)


def as_begun(earlier: list[Turn], event: Turn) -> tuple[list[Turn], Turn]:
    """The turns before an event, and the event as it was before any correction had it played again."""
    while event.replaces and earlier[1:] and (earlier[-1].kind, earlier[-1].name) == ("event", event.name):
        *earlier, event = earlier
    return earlier, event


def told_meanwhile(played: Played, begun: Turn) -> list[JournalEntry]:
    """The corrections and other events that came while it was asking, but for those about its new pieces."""
    state = played.began.state
    new = [piece.name for piece in played.position.state.all_pieces() if not state.on_table(piece)]
    new += (piece.name for piece in played.turned_away)
    told = (entry for entry in (*played.turn.first, *played.turn.journal) if not entry.is_reply)
    return [entry._replace(step=False) for entry in told if not (entry in begun.first or entry.mentions(new))]


def _steps(event: Block) -> Sequence[Step]:
    return event.body.steps if isinstance(event.body, Steps) else ()


def _guards(event: Block) -> list[Guard]:
    return [step for step in _steps(event) if isinstance(step, Guard)]


def _has_refused(event: Block, played: Played) -> bool:
    rules = {rule for guard in _guards(event) for rule in guard.lines}
    entries = played.trace.walk() if played.trace else ()
    return any(isinstance(entry, Tried) and entry.held and entry.rule in rules for entry in entries)


def words_against(
    program: Program, position: Position, event: Block, chosen: Mapping[Variable, Value], waits: bool = False
) -> str | None:
    """The words of a guard that fails with only these arguments, and with no answer or roll.

    If the event `waits` for the turn to end, only those guards count on which the turn has no bearing.
    """
    turn = block_named(program, "turn") if waits else None
    new = [each for each in chosen.values() if isinstance(each, Piece) and not position.state.on_table(each)]
    for guard in _guards_alone(event):
        if not chosen.keys() >= set(guard.parameters) or (waits and not (turn and outlasts(guard, turn))):
            continue
        run = Run(program, Umpire(), position.state.copy(), for_player=True)
        with suppress(Error):
            run.start_turn()
            if new:
                run.supply(Supplied(new))
            if said := run.perform(guard, [chosen[each] for each in guard.parameters], undo=False).said:
                return said[-1]
    return None


@lru_cache(maxsize=256)
def _guards_alone(event: Block) -> list[Block]:
    """Each guard as a block of its own, with only the parameters and the `let` lines that it needs."""
    found, steps = [], _steps(event)
    for guard in _guards(event):
        needed: list[Step] = [guard]
        read = _variables(guard)
        for step in reversed(steps[: steps.index(guard)]):
            if isinstance(step, Let) and step.variable in read:
                needed.insert(0, step)
                read |= _variables(step)
        parameters = tuple(each for each in event.parameters if each in read)
        found.append(block := Block(event.name, event.place, event.addon, "steps", parameters))
        block.body = Steps(guard.place, tuple(needed))
    return found


def _variables(step: Step) -> set[Variable]:
    return {part.variable for part in walk(step, Code) if isinstance(part, Local)}
