"""The library's `Game`: plain Python values in and out. docs/library.md describes it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from paperfoe.game.conversation import undo, views
from paperfoe.game.conversation.forms import option_fields
from paperfoe.game.conversation.prompts import control_for_prompt
from paperfoe.game.guards import Refused
from paperfoe.game.journal import changes
from paperfoe.game.match import Match
from paperfoe.game.options import options_of, values_of
from paperfoe.game.replay import events_of
from paperfoe.game.why import report
from paperfoe.meaning.program import Program
from paperfoe.meaning.reading.plain import plain
from paperfoe.problems import Error


class Question(NamedTuple):
    kind: str
    key: str
    text: str
    legal: str
    options: list[str]
    default: Any


class Order(NamedTuple):
    text: str
    reasons: list[str]
    piece: str | None


class Option(NamedTuple):
    name: str
    text: str
    about: str
    legal: str
    options: list[str]
    default: Any


def options_offered(program: Program) -> list[Option]:
    if not options_of(program):
        return []
    position = Match.new(program, offering={}).position
    starts = {
        fact.key: plain(value) for fact, value in values_of(program, position, options_of(program)).items()
    }
    return [
        Option(
            each["name"],
            each["text"],
            each["about"],
            each["legal"],
            each["options"],
            starts.get(each["name"]),
        )
        for each in option_fields(program, position)
    ]


class Game:
    """Made by `Bot.new_game` or `Bot.resume`. One thread at a time may use it.

    What moves the game on returns what the bot then said, up to its next question.
    """

    def __init__(self, match: Match) -> None:
        self._match = match
        self._undone: list[str] = []

    def turn(self) -> list[str]:
        """Start the bot's next turn."""
        is_retry = bool(self._match.played.problems)
        said = self._move_on(self._match.take_turn)
        return self.said if is_retry else said

    def answer(self, value: Any = "") -> list[str]:
        """Reply to `question`, with a plain value or with words. Nothing at all takes the default."""
        return self._move_on(lambda: self._match.answer(value))

    def event(self, name: str, *arguments: Any) -> list[str]:
        """Set off one of the pack's events. Arguments that are left out become questions."""
        return self._move_on(lambda: self._match.event(name, arguments))

    def put_first(self) -> list[str]:
        """Let the `waiting` events happen before this turn, which is played again."""
        return self._move_on(self._match.put_first)

    def set(self, name: str, value: Any) -> list[str]:
        """Correct a fact, named as in `score`, `A.ready` or `gap(A, B)`."""
        return self._move_on(lambda: self._match.correct(name, value))

    def forget(self, name: str) -> list[str]:
        """Make a fact unknown again."""
        return self._move_on(lambda: self._match.correct(name, None, forget=True))

    def undo(self) -> None:
        """Take back the last answer, correction, event or start of a turn."""
        self._undone = undo.undo(self._match)

    def undo_turn(self) -> None:
        """Go back to just before the bot's latest turn."""
        self._undone = undo.undo_turn(self._match)

    def redo(self) -> list[str]:
        """Reverse the last `undo` or `undo_turn`, if nothing has been done since."""
        return self._move_on(self._match.redo)

    def why(self) -> list[str]:
        """The latest turn or event, explained in indented lines."""
        return report.explain(self._match.latest().trace or ())

    def save(self) -> str:
        """The whole game as JSON text, for `Bot.resume` or `paperfoe play --save`."""
        return self._match.save()

    @property
    def question(self) -> Question | None:
        """What the bot is waiting for."""
        prompt, default = self._match.played.prompt, self._match.default()
        if prompt is None:
            return None
        control = control_for_prompt(prompt, self._match.position)
        asked = prompt.kind, prompt.request.key, prompt.text
        return Question(*asked, control["legal"], control["options"], default and plain(default[0]))

    @property
    def about(self) -> str:
        """The designer's line of help for `question`, which may be empty."""
        question = views.question(self._match)
        return question["about"] if question else ""

    @property
    def options(self) -> dict[str, Any]:
        """The value of each of the pack's options."""
        program = self._match.program
        values = values_of(program, self._match.position, options_of(program))
        return {option.key: plain(value) for option, value in values.items()}

    @property
    def refused(self) -> list[str]:
        """A sentence for each event that a guard refused in the last action."""
        return [refusal.note if refusal.waited else refusal.words for refusal in self._match.refusals]

    @property
    def waiting(self) -> list[str]:
        """The events that will happen when this turn ends."""
        return self._match.waiting

    @property
    def undone(self) -> list[str]:
        """All that the last action took back, in sentences, if it was `undo` or `undo_turn`."""
        return self._undone

    @property
    def can_redo(self) -> bool:
        return self._match.can_redo

    @property
    def said(self) -> list[str]:
        """All that the bot has said in the latest turn or event."""
        return self._match.last_turn().orders

    @property
    def orders(self) -> list[Order]:
        """`said`, each with its plain reasons and the name of the piece that it is for."""
        return [Order(**order.to_json()) for order in self._match.latest().orders]

    @property
    def facts(self) -> dict[str, Any]:
        """What is known, as a facts file would give it."""
        return self._match.position.state.as_facts(self._match.program)

    @property
    def trace(self) -> list[dict[str, Any]]:
        """`why` as data, like the `trace` of `run --json`."""
        return report.as_json(self._match.latest().trace or ())

    @property
    def log(self) -> list[str]:
        return [line.text for line in self._match.log()]

    @property
    def events(self) -> dict[str, str]:
        """Each event's name and title, but for those that are hidden."""
        events = events_of(self._match.program).items()
        return {name: block.title for name, block in events if not block.label.hidden}

    @property
    def turns(self) -> int:
        """How many turns the bot has begun."""
        return self._match.played.turn.number

    @property
    def finished(self) -> str | None:
        """The words that ended the game."""
        return self._match.finished

    @property
    def seed(self) -> int:
        return self._match.seed

    @property
    def misfits(self) -> list[str]:
        """Whatever the save held that no longer fits the pack."""
        return [misfit.message for misfit in self._match.misfits]

    def _move_on(self, action: Callable[[], object]) -> list[str]:
        before, self._match.refusals = self._match.log(), []
        try:
            action()
        except Refused as error:
            self._match.refusals.append(error.refusal)
            return [error.refusal.words]
        self._undone = []
        if self._match.played.problems:
            raise Error(self._match.played.problems)
        return [str(line.text) for line in changes(before, self._match.log())[1] if line.kind == "order"]

    def __repr__(self) -> str:
        return f"<Game of {self._match.program.packs[0].name}, turn {self.turns}>"
