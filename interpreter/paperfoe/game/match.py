"""All that a player can tell a game: answers, events and corrections, each as entries of its journal."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from paperfoe.engine.umpires.requests import Question
from paperfoe.game.bot import check_text
from paperfoe.game.conversation.defaults import default_answer
from paperfoe.game.conversation.form_parts import Values, read_form, read_part, values_in_line
from paperfoe.game.conversation.forms import reading_field
from paperfoe.game.conversation.replies import read_reply, read_value, told_besides, typed
from paperfoe.game.corrections.amendments import amended, can_start_again, carried_over
from paperfoe.game.corrections.renaming import checked_name, respelt
from paperfoe.game.corrections.targets import NAME, asked_for, correction_words, entry_for, find_target
from paperfoe.game.guards import Refused, as_begun, words_against
from paperfoe.game.journal import JournalEntry, Turn, event_words, only_in
from paperfoe.game.labels import title_of
from paperfoe.game.options import START, find_option, is_screen, with_choices
from paperfoe.game.replay import block_named, events_of
from paperfoe.game.revising import Revisable
from paperfoe.game.saves.encoding import Misfit, stored
from paperfoe.language import spoken
from paperfoe.meaning.code import Variable
from paperfoe.meaning.phrases import phrase, remembered
from paperfoe.meaning.program import Block, Fact
from paperfoe.meaning.reading.matching import refuse_name, spellings_of
from paperfoe.meaning.reading.reader import Reader
from paperfoe.meaning.reading.translated import translated
from paperfoe.meaning.telling import told, told_name
from paperfoe.meaning.values import Value
from paperfoe.problems import fail


class Match(Revisable):
    def default(self) -> tuple[Value] | None:
        if self.played.prompt is None:
            return None
        return default_answer(self.played, self._turns, self._start(), self._oldest_position)

    def answer(self, given: Any) -> None:
        """Words as they were typed, or a plain value. No words at all take the default."""
        prompt = self.played.prompt or fail("game.no_question", None)
        reader = self._reader(prompt.may_name_pieces)
        if isinstance(given, str) and not given.strip() and prompt.kind != "wait":
            default = self.default() or fail("game.no_default", None)
            self._add([JournalEntry(prompt.entry_kind, prompt.request.key, stored(default[0]))])
        elif values := self._more_than_was_asked(given):
            self._add(read_form(reader, self.position, prompt, values))
        else:
            self._add(read_reply(reader, self.position, prompt, given))
        self._raise_refusal()

    def _more_than_was_asked(self, given: Any) -> dict[str, str] | None:
        """Several fields of a new piece in one line."""
        prompt = self.played.prompt
        if prompt is None or prompt.record or not isinstance(given, str):
            return None
        return values_in_line(self.program, self.position, prompt, given)

    def fill_in(self, values: Values) -> None:
        """Answer a question that is a form."""
        prompt = self.played.prompt or fail("game.no_question", None)
        self._add(read_form(self._reader(), self.position, prompt, values))
        self._raise_refusal()

    @property
    def can_cancel(self) -> bool:
        """Whether the player has just told an event, which is still asking or could not go on."""
        turn = self.played.turn
        is_told = turn.kind == "event" and not self.played.is_over
        return is_told and not as_begun(self._turns[:-1], turn)[1].follows

    def cancel(self) -> None:
        """Go on as if that event had never been told."""
        if not self.can_cancel:
            fail("forms.nothing_to_cancel", None)
        self._take_back(self._turns[:-1], self.played, None)
        self._undone = None

    def choose(self, values: Mapping[str, Any]) -> None:
        """Change options on the set-up screen. Each value is words as they were typed, or a plain value."""
        if not self.is_choosing:
            fail("game.not_choosing", None)
        choices = {}
        for name, given in values.items():
            option = find_option(self.program, name)
            with reading_field(option.key):
                choices[option.key] = stored(read_value(self._reader(), self.position, given, option.type))
        if choices:
            self._play([], with_choices(self.played.turn, choices), self._start())

    def start(self) -> None:
        """Leave the set-up screen. It is one step as far as the first question, so one undo comes back."""
        if not self.is_choosing:
            fail("game.not_choosing", None)
        self._choices = self.choices
        self._add([START])
        if self.has_nothing_to_show:
            first = self._turn_for(JournalEntry("next", "turn"), 0, self.position)
            self._play(self._turns, replace(first, follows=True), self.position)

    @property
    def has_nothing_to_show(self) -> bool:
        """Whether the setup has just ended without a word, so that the first turn need not wait."""
        turn = self.played.turn
        is_silent = turn.kind == "setup" and all(line.kind == "heading" for line in turn.lines)
        return is_silent and self.played.is_over and block_named(self.program, "turn") is not None

    def take_turn(self) -> None:
        if self.is_choosing:
            self.start()
            return
        if self.played.prompt:
            fail("game.still_asking", None, text=told(self.played.prompt.text))
        if block_named(self.program, "turn") is None:
            fail("game.no_turn", None, pack=self.program.packs[0].name)
        self._refuse_if_finished()
        self._begin(JournalEntry("next", "turn" if self.is_set_up else "setup"))

    @property
    def is_set_up(self) -> bool:
        """Whether the setup has run to its end."""
        ended = self.turns[: None if self.played.is_over else -1]
        is_whole = self._turns[0].kind == "setup" or is_screen(self._turns[0])
        return not is_whole or any(turn.kind != "correction" for turn in ended)

    def find_event(self, name: str) -> Block:
        check_text(name, "An event's name")
        events, cell = events_of(self.program).values(), typed(name)
        offered = spellings_of(event for event in events if not event.label.hidden)
        names: Iterable[str] = offered.names
        if spoken():
            offered = translated(offered)
            names = offered.shown.values()
        found = spellings_of(events).find(cell) or offered.find(cell, by_start=True)
        return found or refuse_name("game.no_event", cell, names)

    def event(self, name: str, arguments: Sequence[Any] = (), form: Values | None = None) -> bool:
        """With no `form`, arguments left out are asked for. False means that it waits for the turn to end."""
        block, reader = self.find_event(name), self._reader()
        self._refuse_if_finished()
        if len(arguments) > len(block.parameters):
            name = told_name(block, block.name)
            fail("game.too_many", None, name=name, wanted=len(block.parameters), given=len(arguments))
        values = [
            read_value(reader, self.position, *pair)
            for pair in zip(arguments, (p.type for p in block.parameters), strict=False)
        ]
        if form is not None:
            values += (
                read_part(reader, self.position, each, form) for each in block.parameters[len(values) :]
            )
        entry = JournalEntry("next", block.key, of=tuple(stored(tuple(values))))
        if self.played.prompt is None:
            if not self.is_set_up:
                fail("game.not_set_up", None)
            self._begin(entry, told_besides(reader))
        elif self._has_only_listened():
            self._start_again_after([entry], told_besides(reader))
        else:
            self._add([*told_besides(reader), entry])
            return False
        self._raise_refusal()
        return True

    @property
    def would_an_event_wait(self) -> bool:
        return self.played.prompt is not None and not self._has_only_listened()

    def foreseen_refusal(self, event: Block, chosen: Mapping[Variable, Value]) -> str | None:
        """The words that would refuse the event if it were told now, where that is already certain."""
        waits = self.would_an_event_wait
        if waits and (self._queued() or self.played.turn.kind != "turn"):
            return None  # What comes before it may change anything.
        return words_against(self.program, self.position, event, chosen, waits)

    @property
    def waiting(self) -> list[str]:
        """The events that will happen when the open turn ends, in words."""
        events = events_of(self.program)
        queued = ((events.get(entry.key), entry) for entry in self._queued())
        return [self._words_of(block, entry.of) for block, entry in queued if block]

    def _words_of(self, event: Block, arguments: Sequence[Any]) -> str:
        restorer, answers = self.position.restorer([]), []
        with suppress(Misfit):
            for data, parameter in zip(arguments, event.parameters, strict=False):
                answers.append(remembered(restorer.value(data, parameter.type)))
        return event_words(title_of(event), arguments, answers)

    def _queued(self) -> list[JournalEntry]:
        return [] if self.played.is_over else [entry for entry in self.played.queue if entry.key != "turn"]

    @property
    def can_put_first(self) -> bool:
        return bool(self._queued()) and can_start_again(self.program, self.played)

    def put_first(self) -> None:
        """Let the waiting events happen before the open turn, which keeps the answers that still apply."""
        if not self.can_put_first:
            fail("game.cannot_be_first" if self._queued() else "game.nothing_waiting", None)
        self._start_again_after(self._queued())
        self._raise_refusal()

    def _start_again_after(self, events: list[JournalEntry], besides: Sequence[JournalEntry] = ()) -> None:
        corrections, spare = carried_over(self.program, self._identified())
        self._begin(events[0], [*corrections, *besides, *events[1:], JournalEntry("next", "turn")], spare)

    def correct(self, name: str, given: Any, *, forget: bool = False) -> list[str]:
        """Gives what has been put right, in words."""
        check_text(name, "A fact's name")
        if self.is_choosing:
            fail("game.not_set_up", None)
        prompt = self.played.prompt and self._identified().prompt
        target, reader = find_target(self.program, self.position, name), self._reader()
        entries = [] if forget else respelt(self.program, self.position, target, given)
        if entries:
            return self._correct_from_now(entries)
        value = None if forget else read_value(reader, self.position, given, target[0].type)
        if target[0] is NAME:
            value = checked_name(self.position, target[1][0], value)
        entry, besides = entry_for(target, value, forget), told_besides(reader)
        words = correction_words(target, value, forget)
        if prompt is None:
            self._begin(None, [*besides, entry])
            if isinstance(target[0], Fact) and target[0].each_turn and not forget:
                words += " " + phrase(
                    "That is for the next turn or event. To change the last, undo its answers."
                )
        elif not forget and isinstance(prompt.request, Question) and asked_for(prompt.request) == target:
            self._add([*besides, JournalEntry(prompt.entry_kind, prompt.request.key, entry.value)])
        elif besides or not (turn := amended(self.program, self.played, target, entry)):
            self._add([*besides, entry])
        elif self._would_displace_a_correction(turn):
            self._add([entry])
            words += " " + phrase(
                "That holds only from now on, so that your earlier correction keeps its place."
            )
        else:
            self._play(self._turns, turn, self._start(), identify=True)
        return [words]

    def _would_displace_a_correction(self, turn: Turn) -> bool:
        overruled = self.played.overruled
        return bool(overruled) and self._replay(turn, self._start(), identify=True).overruled != overruled

    def _correct_from_now(self, entries: list[JournalEntry]) -> list[str]:
        before = self.log()
        if self.played.prompt:
            self._add(entries)
        else:
            self._begin(None, entries)
        return [line.text for line in only_in(self.log(), before) if line.kind == "correction"]

    def set_own(self, own_dice: bool, own_cards: bool) -> None:
        has_changed = (own_dice, own_cards) != (self.own_dice, self.own_cards)
        self.own_dice, self.own_cards = own_dice, own_cards
        if self.played.prompt and has_changed:
            self._play(self._turns[:-1], self.played.turn, self._start())

    def _reader(self, with_pieces: bool = True) -> Reader:
        reader = Reader(self.program, self.position.state.all_pieces() if with_pieces else ())
        self.named = reader.supplied.pieces
        return reader

    def _has_only_listened(self) -> bool:
        """Whether the open turn can start again after an event, with nothing lost."""
        turn = self.played.turn
        return (
            turn.kind == "turn"
            and not turn.first
            and not turn.orders
            and all(entry.kind in ("fact", "answer") or entry.dice is not None for entry in turn.journal)
            and {*self.position.state.all_pieces()} == {*self._start().state.all_pieces()}
        )

    def _raise_refusal(self) -> None:
        """If the event that the player was telling has been refused. It is then gone, with its answers."""
        if refusal := next((each for each in self.refusals if not each.waited), None):
            self.refusals.remove(refusal)
            raise Refused(refusal)

    def _refuse_if_finished(self) -> None:
        if self.finished is not None:
            fail("game.finished", None, words=told(self.finished))
