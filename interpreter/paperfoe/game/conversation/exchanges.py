"""The question and the answer in each answer line. The log keeps only their text, but a replay has both."""

from collections.abc import Iterator

from paperfoe.engine.trace import Asked
from paperfoe.game.conversation.messages import Exchange
from paperfoe.game.conversation.prompts import words_of
from paperfoe.game.replay import Played, events_of
from paperfoe.game.saves.encoding import Misfit
from paperfoe.meaning.program import Program


def exchanges(program: Program, played: Played) -> dict[int, Exchange]:
    """By the line's place in the turn. An event's arguments come first, and then what the rules asked."""
    if played.trace is None:
        return {}
    lines = [(at, line.text) for at, line in enumerate(played.turn.lines) if line.kind == "answer"]
    arguments, found = list(_arguments(program, played)), dict[int, Exchange]()
    for (at, text), answer in zip(lines, arguments, strict=False):
        if text.endswith(f" {answer}"):
            found[at] = Exchange(question=text.removesuffix(f" {answer}"), answer=answer)
    asked = (entry.question.text for entry in played.trace.walk() if isinstance(entry, Asked))
    for (at, text), question in zip(lines[len(arguments) :], asked, strict=False):
        # A tie's question comes after the words for whose tie it is.
        lead, is_there, answer = text.partition(f"{question} ")
        if is_there:
            found[at] = Exchange(question=lead + question, answer=answer)
    return found


def _arguments(program: Program, played: Played) -> Iterator[str]:
    """Those that an event has had so far, whether they came with it or were asked for."""
    turn = played.turn
    block = events_of(program).get(turn.name)
    answered = {entry.key: entry.value for entry in turn.journal if entry.kind == "answer"}
    for at, parameter in enumerate(block.parameters if block else ()):
        key = f"{turn.name} {parameter.name}"
        try:
            given = answered[key] if key in answered else turn.arguments[at]
            yield words_of(played.position.restorer([]).value(given, parameter.type))
        except (IndexError, Misfit):
            return
