"""A game in the terminal, one question at a time."""

import re
from typing import Any

from paperfoe.cli.exits import Exit
from paperfoe.cli.playing import forms, languages, orders, queries, set_up
from paperfoe.cli.playing.arguments import arguments_in
from paperfoe.cli.playing.board import show_board
from paperfoe.cli.playing.commands import (
    COMMANDS,
    Meaning,
    answer_begun,
    command_words,
    event_words,
    meaning_of,
    spelt_in_full,
    usage_of,
    ways_to_divide,
)
from paperfoe.cli.playing.opening import introduce
from paperfoe.cli.playing.save_file import SaveFile
from paperfoe.cli.playing.screen import at_keyboard, object_to, read_line, show, warn
from paperfoe.cli.playing.vocabulary import means, word_for
from paperfoe.game.conversation import views
from paperfoe.game.conversation.actions import Conversation
from paperfoe.game.conversation.form_parts import needed_besides, values_in_line
from paperfoe.game.conversation.messages import Asking, FormField
from paperfoe.game.corrections.stepping import stepped
from paperfoe.game.corrections.targets import as_declared, find_target, target_words
from paperfoe.game.journal import Line
from paperfoe.game.match import Match
from paperfoe.game.why.reasons import clipped
from paperfoe.language import speaking, spoken, tr, tr_list
from paperfoe.meaning.telling import told
from paperfoe.problems import Error, Problem, closest

TIMES = re.compile(r"(?P<times>[1-9]\d{0,5})? ?(?P<what>[^\W\d]\S*)?")


def _how_far(rest: str) -> tuple[int, bool] | None:
    """From `3`, `turn` or `2 turns`: how many, and whether they are turns."""
    asked = TIMES.fullmatch(rest)
    what = asked and asked["what"]
    if asked is None or (what and not means(what, "turn") and not means(what, "answer")):
        return None
    return int(asked["times"] or 1), means(what or "", "turn")


def _spells_out(line: str, record: str) -> bool:
    """Whether each word of the line stands in the record just as it was typed."""
    return bool(line) and {*re.findall(r"\w+", line.casefold())} <= {*re.findall(r"\w+", record.casefold())}


class Terminal:
    """It starts in the language that is being spoken. `resuming` is `marked`, and says how to come back."""

    def __init__(self, game: Match, file: SaveFile, resuming: str) -> None:
        self.game, self.file, self._resuming = game, file, resuming
        self.talk = Conversation(game, self._keep)
        self._language = spoken()
        self._is_saved = True
        self._recent = 0
        """How many orders the last action brought."""

    def play(self, mention_languages: bool = False) -> Exit:
        show(tr("{title} (seed {seed})", title=views.title(self.game), seed=str(self.game.seed)), "magenta")
        introduce(self.game)
        show(tr("Saved after every answer to {path}", path=str(self.file.path)))
        self._show_how_to_go_on()
        if mention_languages:
            languages.mention_languages(self.game.program)
        self._show_notes([])
        self._show_turn_so_far()
        self._show_what_waits()
        is_interrupted = False
        try:
            while self._take():
                pass
        except (EOFError, KeyboardInterrupt) as ending:
            is_interrupted = isinstance(ending, KeyboardInterrupt)
            show()
        with speaking(self._language):
            self._say_goodbye()
        if is_interrupted:
            return Exit.INTERRUPTED
        return Exit.FAULT if self.game.played.problems or not self._is_saved else Exit.DONE

    def _show_how_to_go_on(self) -> None:
        show(tr("Type `help` at any prompt to see what else you can do."))
        if self.game.own_dice or self.game.own_cards:
            show(tr(queries.ABOUT_AUTO))

    def _take(self) -> bool:
        with speaking(self._language):
            return self._take_option() if self.game.is_choosing else self._take_line()

    def _take_option(self) -> bool:
        """False when the player has had enough."""
        action = set_up.next_action(self.game)
        if action and action["do"] == "language":
            self._change_language(action["words"])
        elif action:
            self._act(action)
        return action is not None

    def _take_line(self) -> bool:
        """False when the player has had enough."""
        game, question = self.game, views.question(self.game)
        events = event_words(game)
        show(self._prompt(question), "cyan")
        if question and question["about"]:
            show(question["about"], opening="  ")
        if question:
            forms.show_fields(question)
        sets = (
            (f"{word_for('set')} {queries.name_of(fact)} " for fact in views.facts(game))
            if at_keyboard()
            else ()
        )
        known = [*map(word_for, COMMANDS), *events]
        line = read_line([*(question["options"] if question else ()), *known, *sets])
        if game.can_cancel and forms.is_cancel(line, question):
            self._act({"do": "cancel"})
            show(tr("Cancelled. Nothing has changed."), "yellow")
            return True
        due = ["redo"] * game.can_redo + ["first"] * game.can_put_first
        meaning = meaning_of(line, question, events, due, spelt_in_full(game))
        if self._fills_a_form(line, events):
            meaning = Meaning("answer", line)
        if meaning.kind == "quit" or (game.finished is not None and meaning.kind == "go"):
            return False
        if game.finished is not None and meaning.kind == "unknown" and not at_keyboard():
            return False
        failure = game.played.problems
        self._obey(meaning, known)
        if meaning.kind != "answer" and (answer := answer_begun(line, question)):
            show(tr("That was a command. To answer {answer}, type more of it.", answer=answer), "yellow")
        # A script that only ever presses Enter would meet the same mistake for ever.
        return at_keyboard() or not (meaning.kind == "go" and failure and game.played.problems)

    def _fills_a_form(self, line: str, events: dict[str, str]) -> bool:
        """Then `s 5 4` is not short for `set 5 4`."""
        game, prompt = self.game, self.game.played.prompt
        if (
            prompt is None
            or line.startswith("/")
            or line.partition(" ")[0].casefold()
            in (*command_words(COMMANDS), *map(str.casefold, events), *events.values())
        ):
            return False
        return not prompt.record and values_in_line(game.program, game.position, prompt, line) is not None

    def _prompt(self, question: Asking | None) -> str:
        if question:
            return forms.asking(
                question["text"], question["legal"], question["default"], self.game.can_cancel
            )
        if self.game.finished is not None:
            return tr("The game is over. (Enter to leave; or why, log, undo)")
        if self.game.played.problems:
            return tr("What now? (Enter for the bot's turn; or undo, set, quit; `why all` for the designer)")
        number = self.game.played.turn.number + 1
        commands = ", ".join(
            map(word_for, [*["events"] * bool(views.events(self.game)), "why", "undo", "help"])
        )
        return tr(
            "Ready for the bot's turn {number}? (Enter; or {commands})", number=number, commands=commands
        )

    def _obey(self, meaning: Meaning, known: list[str]) -> None:
        game, rest = self.game, meaning.rest
        match meaning.kind:
            case "answer":
                self._answer(rest)
            case "go":
                self._act({"do": "turn"})
            case "event":
                self._event(meaning.names[0], rest)
            case "undo":
                self._undo(rest)
            case "redo":
                self._redo(rest)
            case "first":
                self._act({"do": "first"})
            case "set" | "forget" if not rest:
                warn(tr("Type `{command}`. `facts` lists the names.", command=usage_of(meaning.kind)))
            case "set":
                self._set(rest)
            case "forget":
                self._forget(rest)
            case "why":
                orders.show_why(game, rest, self._recent)
            case "facts":
                queries.show_facts(game, rest)
            case "board":
                show_board(game)
            case "log":
                queries.show_log(game, rest)
            case "events":
                queries.show_events(game)
            case "help":
                queries.show_help(game)
            case "language":
                self._change_language(rest)
            case _:
                near = meaning.names or tuple(filter(None, [closest(rest.partition(" ")[0], known)]))
                names = tr_list([f"`{name}`" for name in near], "or")
                hint = tr("Did you mean {commands}?", commands=names) if near else tr("Try `help`.")
                warn(tr("Nothing is being asked, and that is not a command.") + f" {hint}")

    def _change_language(self, words: str) -> None:
        if not words:
            languages.show_languages(self.game.program)
            return
        try:
            self._language = languages.language_called(self.game.program, words)
        except Error as error:
            object_to(found.to_json() for found in error.problems)
            return
        self.game.language = languages.code_of(self._language)
        with speaking(self._language):
            self._keep(self.game)
            introduce(self.game)
            self._show_how_to_go_on()
            self._show_notes([])
            self._show_turn_so_far()
            self._show_what_waits()

    def _act(self, action: dict[str, Any], echo: str | None = None) -> bool:
        """`echo` is what was typed. If it stood for something longer, the player is shown what."""
        prompt, before = self.game.played.prompt, len(self.game.log())
        was_choosing = self.game.is_choosing
        reply = self.talk.act(action)
        object_to(reply["problems"])
        if not reply["ok"]:
            self._show_notes(reply["notes"])
            return False
        log = self.game.log()
        if prompt and echo is not None and log[before:] and log[before].kind == "answer":
            understood = told(log[before].text).removeprefix(told(prompt.text)).strip()
            is_plain = re.split("[ ,]+", understood.casefold()) == re.split("[ ,]+", echo.casefold())
            is_plain = is_plain or (prompt.record is not None and _spells_out(echo, understood))
            if not is_plain and not (echo and understood in (told(True), told(False))):
                show(understood, opening="  = ")
        self._show_notes(reply["notes"])
        done = [line for line in log if line.kind not in ("answer", "correction")]
        # The options have just been shown.
        self._show_outcome(done, len(done) - len(reply["lines"]) + (was_choosing and bool(done)))
        return True

    def _answer(self, line: str) -> None:
        """A record's fields that the line leaves out are asked for one by one."""
        game, prompt = self.game, self.game.played.prompt
        values = (
            values_in_line(game.program, game.position, prompt, line) if prompt and prompt.record else None
        )
        if prompt and prompt.record and values:
            needed = needed_besides(prompt.record, game.position, values)
            self._fill_in({"do": "fill_in"}, values, needed, line)
        else:
            self._act({"do": "answer", "words": line}, echo=line)

    def _fill_in(
        self, action: dict[str, Any], values: dict[str, str], needed: list[FormField], echo: str | None = None
    ) -> bool:
        for field in needed:
            words = forms.asked_for(field)
            if words is None:
                show(tr("Cancelled. Nothing has changed."), "yellow")
                return False
            values[field["name"]] = words
        return self._act(action | {"values": values}, None if needed else echo)

    def _event(self, name: str, rest: str) -> None:
        game = self.game
        try:
            words = arguments_in(rest, game.find_event(name), game.program, game.position)
        except Error as error:
            object_to(found.to_json() for found in error.problems)
            return
        action, waiting = {"do": "event", "name": name, "words": words}, game.waiting
        # A script gives what is left out only when the event happens.
        if game.would_an_event_wait and at_keyboard():
            later = [parameter.name for parameter in game.find_event(name).parameters[len(words) :]]
            fields = self.talk.act({"do": "form", "event": name}).get("form", [])
            self._fill_in(action, {}, [each for each in fields if each["name"].partition(".")[0] in later])
        else:
            self._act(action)
        if game.waiting != waiting:
            self._show_what_waits()

    def _show_what_waits(self) -> None:
        if self.game.waiting:
            events = clipped(tr_list(map(told, self.game.waiting)))
            offer = " " + tr("If that happened before this turn, type `first`.")
            show(
                tr("Waiting until the bot has finished: {events}.", events=events)
                + offer * self.game.can_put_first,
                "yellow",
            )

    def _undo(self, rest: str) -> None:
        asked = _how_far(rest)
        if asked is None:
            warn(tr("Type `undo`, `undo 3`, `undo turn` or `undo 2 turns`."))
            return
        times, are_turns = asked
        done = self._repeat("undo_turn" if are_turns else "undo", times)
        if self.game.can_redo and done > (not are_turns):
            redo = word_for("redo") + f" {done}" * (done > 1)
            show(tr("`{redo}` puts that back.", redo=redo), "yellow")

    def _redo(self, rest: str) -> None:
        asked = _how_far(rest)
        if asked is None:
            warn(tr("Type `redo`, or `redo 3`."))
            return
        self._repeat("redo", asked[0])

    def _repeat(self, action: str, wanted: int) -> int:
        """How often it could be done."""
        return next((done for done in range(wanted) if not self._act({"do": action})), wanted)

    def _forget(self, typed: str) -> None:
        try:
            self._act({"do": "forget", "name": as_declared(self.game.program, self.game.position, typed)})
        except Error as error:
            object_to(found.to_json() for found in error.problems)

    def _set(self, rest: str) -> None:
        problems: tuple[Problem, ...] = ()
        for typed, words in ways_to_divide(rest):
            try:
                name = as_declared(self.game.program, self.game.position, typed)
                key = find_target(self.game.program, self.game.position, name)
            except Error as error:
                problems = error.problems
                continue
            if not words:
                fact = views.fact(self.game, name, key)
                what, legal = told(target_words(key)), fact["legal"]
                show(
                    tr("What should {fact} be? ({answers}; Enter leaves it)", fact=what, answers=legal),
                    "cyan",
                )
                words = read_line(fact["options"])
            line = f"= {words}" if means(rest.removeprefix(typed).lstrip().partition(" ")[0], "to") else rest
            try:
                if words:
                    self._act({"do": "set", "name": name, "words": stepped(self.game, key, words, line)})
            except Error as error:
                object_to(found.to_json() for found in error.problems)
            return
        object_to(found.to_json() for found in problems)

    def _show_turn_so_far(self) -> None:
        log = self.game.log()
        starts = [at for at, line in enumerate(log) if line.kind == "heading"]
        self._show_outcome(log, starts[-1] if starts else 0)

    def _show_outcome(self, log: list[Line], start: int) -> None:
        orders.show_turn(self.game, log, start)
        self._recent = sum(line.kind == "order" for line in log[start:])

    def _show_notes(self, notes: list[str]) -> None:
        for note in [*notes, *map(told, self.file.notes)]:
            show(note, "yellow")
        self.file.notes.clear()

    def _keep(self, game: Match) -> None:
        """A full disk is no reason to stop a game: the next answer tries again."""
        try:
            self.file.keep(game)
            self._is_saved = True
        except OSError as error:
            self._is_saved = False
            path, reason = str(self.file.path), str(error.strerror)
            warn(tr("The game could not be saved to {path}: {reason}.", path=path, reason=reason), "red")

    def _say_goodbye(self) -> None:
        if self.file.changed():
            self._leave_the_other_game_alone()
            return
        if not self._is_saved or not self.file.exists():
            self._keep(self.game)
        if self._is_saved and self.game.finished is None:
            saved = tr("The game is saved in {path}.", path=str(self.file.path))
            show(f"{saved} {tr(self._resuming)}")

    def _leave_the_other_game_alone(self) -> None:
        try:
            self.file.keep_beside(self.game)
            self._is_saved = True
        except OSError as error:
            self._is_saved = False
            path, reason = str(self.file.path), str(error.strerror)
            warn(
                tr(
                    "{path} holds another game, and this one could not be kept: {reason}.",
                    path=path,
                    reason=reason,
                ),
                "red",
            )
        self._show_notes([])
