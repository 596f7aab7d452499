"""One simulated game, told in full."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from paperfoe.analysis.simulation.playing import Fate, Played, Simulator, StandIn
from paperfoe.engine.trace import Trace
from paperfoe.engine.umpires.base import InProgress
from paperfoe.engine.umpires.requests import Question
from paperfoe.game.labels import title_of
from paperfoe.game.replay import argument_question
from paperfoe.game.why.audience import Audience
from paperfoe.game.why.reasons import Reason
from paperfoe.game.why.report import why_asked
from paperfoe.meaning.program import Block, FactKey
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.values import Value

Told: TypeAlias = Literal["heading", "order", "answer", "note"]
Teller: TypeAlias = Callable[[Told, str], object]


def narrated(table: Simulator, seed: int, tell: Teller) -> tuple[Played, list[Reason]]:
    """If the game fails, the reasons say how it came to that."""
    narrator = _Narrator(seed, table.supplied.values, tell)
    played = table.play(seed, narrator, narrator.trace)
    return played, why_asked(narrator.trace, Audience.DESIGNER) if played.failure else []


class _Narrator(StandIn):
    def __init__(self, seed: int, supplied: dict[FactKey, Value], tell: Teller) -> None:
        super().__init__(seed, supplied)
        self._tell = tell
        self.trace = Trace()
        """Of the latest turn or event."""

    def begin(self, title: str) -> None:
        super().begin(title)
        # The run keeps the trace that it began with, and a whole game might outgrow the limit.
        vars(self.trace).update(vars(Trace()))
        self._tell("heading", title)

    def begin_event(self, event: Block, arguments: Sequence[Value] | None) -> None:
        self.begin(f"Event {event.key} ({title_of(event)})")
        for parameter, value in zip(event.parameters, arguments or (), strict=False):
            self._tell("answer", f"{argument_question(event, parameter)} {show(value)}")

    def end_event(self, event: Block, fate: Fate) -> None:
        super().end_event(event, fate)
        if fate != "happened":
            words = "Refused: nothing has changed." if fate == "refused" else "Skipped for want of a piece."
            self._tell("note", words)

    def hear(self, words: str) -> None:
        self._tell("order", words)

    def answer(self, question: Question, run: InProgress) -> Value:
        value = super().answer(question, run)
        self._tell("answer", f"{question.text} {show(value)}")
        return value
