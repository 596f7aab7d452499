"""The library's `Game`: plain Python values in and out. docs/library.md describes it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from paperfoe.game.bot import check_text
from paperfoe.game.conversation import undo, views
from paperfoe.game.conversation.forms import option_fields
from paperfoe.game.conversation.prompts import control_for_prompt
from paperfoe.game.guards import Refused
from paperfoe.game.journal import changes
from paperfoe.game.labels import title_of
from paperfoe.game.match import Match
from paperfoe.game.options import options_of, values_of
from paperfoe.game.replay import events_of
from paperfoe.game.spoken import spoken_in
from paperfoe.game.why import report
from paperfoe.language import Language
from paperfoe.meaning.languages import language_of
from paperfoe.meaning.program import Program
from paperfoe.meaning.reading.plain import plain
from paperfoe.meaning.telling import told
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


def language_called(program: Program, code: str | None) -> Language | None:
    if code is not None:
        check_text(code, "A language's code")
    return language_of(program, code)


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
            str(each["text"]),
            str(each["about"]),
            str(each["legal"]),
            [*map(str, each["options"])],
            starts.get(each["name"]),
        )
        for each in option_fields(program, position)
    ]


class Game:
    """Made by `Bot.new_game` or `Bot.resume`. One thread at a time may use it.

    What moves the game on returns what the bot then said, up to its next question.
    """

    def __init__(self, match: Match, language: Language | None = None) -> None:
        self._match = match
        self._undone: list[str] = []
        self._speak(language)

    @property
    def language(self) -> str | None:
        """The code of the one that it speaks, which may be changed at any time. `None` is the original."""
        return self._match.language

    @language.setter
    def language(self, code: str | None) -> None:
        self._speak(language_called(self._match.program, code))

    def _speak(self, language: Language | None) -> None:
        self._language, self._match.language = language, language.code if language else None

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
        with spoken_in(self._language):
            self._undone = undo.undo(self._match)

    def undo_turn(self) -> None:
        """Go back to just before the bot's latest turn."""
        with spoken_in(self._language):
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
        with spoken_in(self._language):
            control = control_for_prompt(prompt, self._match.position)
            words = str(told(prompt.text)), str(control["legal"]), [*map(str, control["options"])]
        return Question(prompt.kind, prompt.request.key, *words, default and plain(default[0]))

    @property
    def about(self) -> str:
        """The designer's line of help for `question`, which may be empty."""
        with spoken_in(self._language):
            question = views.question(self._match)
        return str(question["about"]) if question else ""

    @property
    def options(self) -> dict[str, Any]:
        """The value of each of the pack's options."""
        program = self._match.program
        values = values_of(program, self._match.position, options_of(program))
        return {option.key: plain(value) for option, value in values.items()}

    @property
    def refused(self) -> list[str]:
        """A sentence for each event that a guard refused in the last action."""
        with spoken_in(self._language):
            return [str(each.note if each.waited else told(each.words)) for each in self._match.refusals]

    @property
    def waiting(self) -> list[str]:
        """The events that will happen when this turn ends."""
        return self._told(self._match.waiting)

    @property
    def undone(self) -> list[str]:
        """All that the last action took back, in sentences, if it was `undo` or `undo_turn`."""
        return [*map(str, self._undone)]

    @property
    def can_redo(self) -> bool:
        return self._match.can_redo

    @property
    def said(self) -> list[str]:
        """All that the bot has said in the latest turn or event."""
        return self._told(self._match.last_turn().orders)

    @property
    def orders(self) -> list[Order]:
        """`said`, each with its plain reasons and the name of the piece that it is for."""
        with spoken_in(self._language):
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
        return self._told(line.text for line in self._match.log())

    @property
    def events(self) -> dict[str, str]:
        """Each event's name and title, but for those that are hidden."""
        events = events_of(self._match.program).items()
        shown = {name: block for name, block in events if not block.label.hidden}
        return dict(zip(shown, self._told(map(title_of, shown.values())), strict=True))

    @property
    def turns(self) -> int:
        """How many turns the bot has begun."""
        return self._match.played.turn.number

    @property
    def finished(self) -> str | None:
        """The words that ended the game."""
        words = self._match.finished
        return None if words is None else self._told([words])[0]

    @property
    def seed(self) -> int:
        return self._match.seed

    @property
    def misfits(self) -> list[str]:
        """Whatever the save held that no longer fits the pack."""
        with spoken_in(self._language):
            return [misfit.message for misfit in self._match.misfits]

    def _told(self, texts: Iterable[str]) -> list[str]:
        with spoken_in(self._language):
            return [str(told(text)) for text in texts]

    def _move_on(self, action: Callable[[], object]) -> list[str]:
        before, self._match.refusals = self._match.log(), []
        with spoken_in(self._language):
            try:
                action()
            except Refused as error:
                self._match.refusals.append(error.refusal)
                return self._told([error.refusal.words])
            self._undone = []
            if self._match.played.problems:
                raise Error(self._match.played.problems)
        return self._told(line.text for line in changes(before, self._match.log())[1] if line.kind == "order")

    def __repr__(self) -> str:
        return f"<Game of {self._match.program.packs[0].name}, turn {self.turns}>"
