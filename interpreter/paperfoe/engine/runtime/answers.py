"""Putting a question to the umpire."""

from __future__ import annotations

from typing import TYPE_CHECKING

from paperfoe.engine.trace import Asked
from paperfoe.engine.umpires.requests import Question
from paperfoe.files.limits import exceeded
from paperfoe.functions.lists import distinct
from paperfoe.meaning.phrases import phrase
from paperfoe.meaning.pictures import unasked
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.shapes import shape_of
from paperfoe.meaning.types import YES_NO, Type, is_pictures
from paperfoe.meaning.values import Value
from paperfoe.meaning.worded import unlabelled
from paperfoe.problems import Place

if TYPE_CHECKING:
    from paperfoe.engine.runtime.machine import Machine

STEPS_PER_QUESTION = 100


def count_question(run: Machine, place: Place) -> None:
    run.questions += 1
    if run.questions > run.limits.questions:
        exceeded("questions", place, "These rules ask too many questions in one turn")
    run.spend(STEPS_PER_QUESTION, place)


def put(run: Machine, question: Question) -> Value:
    if question.kind != "tie" and is_pictures(question.type):
        return unasked(question.type, _subject(question))
    umpire = run.consult()
    count_question(run, question.place)
    run.spend(len(question.text) // 4, question.place)
    entry = run.recorder.on and run.recorder.open(Asked(question))
    value = umpire.answer(question, run)
    if entry:
        run.recorder.close(entry, value)
    return value


def _subject(question: Question) -> str:
    """The card or piece that a picture would be of, or else the fact that would hold it."""
    if question.fact:
        fact, arguments = question.fact
        return unlabelled(show(arguments)) if arguments else fact.name.replace("_", " ")
    return question.card[0].name if question.card else ""


def ask(run: Machine, place: Place, text: str) -> bool:
    """An `ask` in a condition. One step never puts the same words to the player twice."""
    run.consult()
    if run.asked is None:
        run.asked = {}
    asked = run.asked
    run.steps -= len(text) // 256
    declared = unlabelled(text)
    if declared not in asked:
        asked[declared] = put(run, Question("ask", f"ask {declared}", text, YES_NO, place))
    return asked[declared]


def break_tie(run: Machine, place: Place, type_: Type, options: tuple[Value, ...]) -> int:
    """The position of the one that the player picks."""
    run.spend(run.weigh(options, place) * 30, place)
    different = distinct(run, place, shape_of(type_).inexact, options)
    if len(different) == 1:
        return 0
    tied = show(different)
    text = phrase("{options} are tied. Which is it to be?", options=different if run.for_player else tied)
    return options.index(
        put(run, Question("tie", f"tie {unlabelled(tied)}", text, type_, place, None, different))
    )
