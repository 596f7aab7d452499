"""Making text, and saying it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, TypeAlias

from paperfoe.engine.runtime.answers import count_question
from paperfoe.engine.trace import Said
from paperfoe.engine.umpires.requests import Pause
from paperfoe.files.limits import exceeded
from paperfoe.meaning.bodies import Say
from paperfoe.meaning.code import Plural
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.values import Value
from paperfoe.meaning.worded import joined
from paperfoe.problems import Place

if TYPE_CHECKING:
    from paperfoe.engine.runtime.machine import Machine

Show: TypeAlias = Callable[[Value], str]
Join: TypeAlias = Callable[[tuple[str, ...]], str]

STEPS_TO_SHOW = 25
FEW_PARTS = 16
"""So many texts, each within its limit, can be joined before their length is checked."""
LONGEST_REASON = 2000
LETTERS_PER_MESSAGE = 20
"""Each message counts as this much more output, so that empty ones run out too."""


class Finished(Exception):
    """A `finish` was reached."""


def shown(run: Machine, place: Place, value: Value, show: Show = show) -> str:
    if isinstance(value, tuple):
        run.spend(run.weigh(value, place) * STEPS_TO_SHOW, place)
    else:
        run.steps -= STEPS_TO_SHOW
    words = show(value)
    run.allow_text(len(words), place)
    return run.made(words, place)


def text(run: Machine, place: Place, parts: tuple[str, ...], join: Join = joined) -> str:
    if len(parts) > FEW_PARTS:
        run.allow_text(sum(map(len, parts)), place)
    words = join(parts)
    if len(words) > run.limits.text_length:
        run.allow_text(len(words), place)
    return run.made(words, place)


def plural(run: Machine, node: Plural, count: float, show: Show = show, join: Join = joined) -> str:
    number = shown(run, node.place, count, show)
    return text(run, node.place, (number, " ", node.one if number in ("1", "-1") else node.many), join)


def reason(parts: tuple[str, ...], join: Join = joined) -> str:
    """A BECAUSE cannot fail, so one that is too long is cut."""
    if sum(map(len, parts)) <= LONGEST_REASON:
        return join(parts)
    return "".join([part[:LONGEST_REASON] for part in parts[:LONGEST_REASON]])[:LONGEST_REASON]


def say(run: Machine, step: Say, words: str, entry: Said | Literal[False]) -> None:
    run.output += len(words) + LETTERS_PER_MESSAGE
    if run.output > run.limits.output:
        exceeded("output", step.place, "These rules say too much in one turn")
    run.said.append(words)
    if entry:
        run.recorder.close(entry, words)
        run.recorder.trace.said.append(entry)
    run.umpire.hear(words)
    if step.verb == "wait":
        count_question(run, step.place)
        run.umpire.wait(Pause(words, step.place), run)
    elif step.verb == "finish":
        run.state.finished = words
        raise Finished
