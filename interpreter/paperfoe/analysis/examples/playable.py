"""The case behind a finding, as an example. Being text, it can be played again after the rules are mended."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypedDict

from paperfoe.analysis.examples.writing import ExampleWriter, Scene, dice_showing
from paperfoe.engine.state import State
from paperfoe.engine.trace import Asked, Changed, Moved, Read, Rolled, Trace, TraceEntry
from paperfoe.engine.umpires.requests import Pick, Roll
from paperfoe.game.corrections.renaming import pieces_in
from paperfoe.meaning.program import Block, FactKey, Program
from paperfoe.meaning.values import Piece, Value
from paperfoe.problems import Error


class Playable(TypedDict):
    """`files` are as in `Written`."""

    title: str
    example: str
    files: dict[str, str]


def playable_call(
    program: Program, title: str, block: Block, arguments: Sequence[Value], scene: Scene
) -> Playable | None:
    """It expects nothing but that the block meets no mistake. `None` if the pack has no words for it."""
    writer = ExampleWriter(program)
    with suppress(Error):
        call = writer.use(block, arguments)
        if block.gives is None:
            closing = f"do {call}"
        else:
            closing = f"let {writer.fresh_name('result')} = {'roll ' * block.rolls}{call}"
        written = writer.write(title, scene, [closing])
        return Playable(title=title, example=written.text, files=written.files)
    return None


def wordings_of(example: str) -> list[str]:
    """A mend may make the block that it calls roll, or cease to, and then the call must say so."""
    other = re.sub(
        r"(?m)^( +let result\w* = )(roll )?", lambda call: call[1] + "roll " * (not call[2]), example
    )
    return list(dict.fromkeys([example, other]))


def scene_of(trace: Trace, left: State) -> Scene:
    """What a run read, rolled, drew and was told. `left` is the state as the run left it."""
    changes = [entry for entry in trace.walk() if isinstance(entry, Changed)]
    made = {entry.value for entry in changes if entry.verb == "make"}
    removed = [entry.value for entry in changes if entry.verb == "remove"]
    facts: dict[FactKey, Value] = {}
    rolls, cards, answers = list[Value](), list[Value](), list[Value]()
    for entry in _outside_facts(trace, made, facts):
        if isinstance(entry, Rolled) and entry.done:
            rolls += _dice_behind(entry)
        elif isinstance(entry, Moved) and entry.verb in ("draw", "look"):
            cards += entry.cards
        elif isinstance(entry, Asked) and entry.done and not entry.question.card:
            answers.append(entry.value)
    pieces = [piece for piece in (*removed, *left.all_pieces()) if piece not in made]
    return Scene(pieces, facts, rolls, cards, answers)


def _dice_behind(entry: Rolled) -> list[Value]:
    """A trace has what the rules saw, which is not always what the umpire replied."""
    request, seen = entry.request, entry.value
    if isinstance(request, Pick):
        return dice_showing(request, request.options.index(seen))
    if isinstance(request, Roll) and request.kind == "marked":
        return list(seen)
    digits = request.digits_in(seen) if isinstance(request, Roll) else None
    return dice_showing(request, digits or seen)


def _outside_facts(trace: Trace, made: set[Piece], facts: dict[FactKey, Value]) -> Iterator[TraceEntry]:
    """Gathers the `facts` that can be given beforehand, and passes over how they came by their values."""
    changed, waiting = set[FactKey](), trace.entries[::-1]
    while waiting:
        entry = waiting.pop()
        if isinstance(entry, Changed) and entry.verb == "forget" and entry.fact:
            changed.add(entry.fact)
        elif isinstance(entry, Read) and entry.done and (key := entry.fact) and key not in facts:
            was_set = isinstance(entry.source, Changed) and entry.source.verb == "set"
            is_new = not made.isdisjoint(pieces_in((key[1], entry.value)))
            if not (was_set or is_new) and changed.isdisjoint((key, (key[0], ()))):
                facts[key] = entry.value
                waiting += (inner for inner in reversed(entry.inside) if not settles(inner, key))
                continue
        yield entry
        waiting += reversed(entry.inside)


def settles(entry: TraceEntry, key: FactKey) -> bool:
    """Whether it is the question or the starting value that gave the fact its value."""
    if isinstance(entry, Asked):
        return entry.question.fact == key
    return isinstance(entry, Changed) and entry.fact == key
