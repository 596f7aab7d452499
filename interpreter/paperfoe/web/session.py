"""What a page talks to, on a server or in a browser's worker: a conversation, its save, and new games.

Its requests and replies are in `messages.py`.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol, TypeAlias, cast

from paperfoe.game.board.view import board_view
from paperfoe.game.conversation import views
from paperfoe.game.conversation.actions import Conversation, begun
from paperfoe.game.conversation.messages import ProblemView, ReasonView
from paperfoe.game.match import Match
from paperfoe.game.options import options_of
from paperfoe.game.saves.format import read_save, write_save
from paperfoe.game.suggestion import DEMO, offering
from paperfoe.game.why.reasons import Reason
from paperfoe.language import Language, speaking, spoken, tr, tr_list
from paperfoe.loading.inputs import Inputs
from paperfoe.meaning.languages import language_of
from paperfoe.meaning.program import Program, Supplied
from paperfoe.meaning.telling import told
from paperfoe.problems import Error, Problem, fail, problem
from paperfoe.web.earlier import is_untouched, result_of
from paperfoe.web.languages import best_code, code_of, codes_on_offer, language_view, names_of
from paperfoe.web.markup import tree_of
from paperfoe.web.messages import Reply, State
from paperfoe.web.starting import Scenarios, offered_again, scenarios_on_offer, settled, supplied_with

MOST_PROBLEMS = 20

AidWriter: TypeAlias = Callable[[Program, Supplied], str]
"""Gives the aid as HTML. Printing, which knows how, is no part of the page."""
Note: TypeAlias = Problem | str
"""It is put into words when it is shown, since each screen may have another language."""


class Keeper(Protocol):
    """Where the save lives. `SaveFile` is one, and says what each of these does."""

    @property
    def notes(self) -> list[str] | list[Problem]: ...

    def changed(self) -> bool: ...

    def open(self, program: Program) -> Match: ...

    def keep(self, game: Match) -> None: ...

    def set_aside(self) -> None: ...


def new_game(program: Program, inputs: Inputs, *, suggesting: bool = True) -> Match:
    supplied = inputs.supplied(program)
    offered = offering(program, supplied, {}, inputs.scenario) if suggesting else {}
    return begun(Match.new(program, supplied, inputs.seed, offering=offered), inputs.scenario)


class Session:
    """`inputs` are what a new game starts from, though the player may pick another scenario.

    `language` is the code for a request that asks for none that is on offer.
    """

    def __init__(
        self,
        game: Match,
        keeper: Keeper,
        inputs: Inputs,
        aid: AidWriter | None = None,
        language: str | None = None,
    ) -> None:
        self.game, self._keeper, self._inputs, self._aid = game, keeper, inputs, aid
        self.language = language
        self._edition: tuple[object, str] = None, ""
        self._offered: tuple[Program, Scenarios] | None = None
        self._before_watching: Match | None = None
        self._played = game.save(with_redo=True)
        """The game as the player left it. Edits are tried on this, so taking one back loses nothing."""
        self._pack_problems: list[ProblemView] = []
        self._news = self._drained()
        """What happened without the player's doing. It stands until their next action."""
        self._at = self._stamp = _fresh_stamp()

    def receive(self, message: Mapping[str, object]) -> Reply:
        """It should be a `Body` in an `Envelope`, and anything else is refused in words."""
        self._catch_up()
        language, damage = self._language_for(message.get("languages"))
        with speaking(language):
            try:
                reply = self._carry_out(message)
            except Error as error:
                reply = refusal(error)
            reply["notes"] += _worded(self._drained())
            if isinstance(id_ := message.get("id"), int | str):
                reply["id"] = id_
            stamp = f"{self._stamp} {code_of(language)}{' damaged' * bool(damage)}"
            if message.get("stamp") != stamp:
                state = reply["state"] = self._state()
                state["stamp"], state["news"] = stamp, state["news"] + _worded(damage)
        return reply

    def use(self, program: Program) -> None:
        """Go on with the same game under edited rules. Raises `Error` if it is not a game of theirs."""
        game = Match.opened(program, self._played, "The game in progress")
        self._pack_problems = []
        self._move_to(game, [problem("web.reloaded", None)])

    def report(self, problems: Iterable[Problem]) -> None:
        """Show these, in place of the pack's earlier problems."""
        if (shown := _shown(problems)) != self._pack_problems:
            self._pack_problems = shown
            self._restamp()

    def _restamp(self) -> None:
        """Every page is sent the state again, though the game has not moved."""
        self._stamp = _fresh_stamp()

    def _language_for(self, wanted: object) -> tuple[Language | None, Sequence[Problem]]:
        """An add-on's translation serves a game that began without it too. A damaged one stops no game."""
        program = self._program_for(None)
        try:
            code = best_code(wanted, codes_on_offer(program, self.language), self.language)
            return language_of(program, code), ()
        except Error as error:
            return None, error.problems

    def _carry_out(self, message: Mapping[str, object]) -> Reply:
        match message:
            case {"do": "look"}:
                return done()
            case {"do": "export"}:
                return done() | {"save": self._played}
            case {"do": "about"}:
                from paperfoe.web.about import words_of_packs

                return done() | {"about": words_of_packs(self.game.program)}
            case {"do": "aid"}:
                html = self._aid(self.game.program, settled(self.game, self._inputs)) if self._aid else ""
                return done() | {"aid": tree_of(html)}
            case {"do": "result", "save": str(text)}:
                return done() | {"result": result_of(read_save(text, tr("That file")))}
            case {"at": at} if at != self._at:
                fail("web.moved_on", None)
            case {"do": "why"}:
                explained = [order for played in self.game.in_one_go() for order in views.orders(played)]
                return done() | {"why": [self._reason_views(reasons) for _, reasons in explained]}
            case {"do": "import", "save": str(text)}:
                return self._import(text, renamed=message.get("renamed") is True)
            case {"do": "new", "watch": True}:
                return self._watch(str(message.get("scenario") or DEMO), _seed_in(message))
            case {"do": "new"}:
                return self._start_anew(message)
        return cast(Reply, Conversation(self.game, self._keep).act(message))

    def _reason_views(self, reasons: list[Reason]) -> list[ReasonView]:
        return views.reason_views(reasons)

    def _program_for(self, addons: Sequence[str] | None) -> Program:
        """The rules for a save that names these add-ons, or for a new game."""
        return self.game.program

    def _import(self, text: str, renamed: bool) -> Reply:
        label = tr("That file")
        save, pack = read_save(text, label), self.game.program.packs[0].name
        program = self._program_for(save.addons)
        if save.pack != pack and renamed:
            text = write_save(save._replace(pack=pack))
        try:
            game = Match.opened(program, text, label)
        except Error as error:
            if save.pack == pack or renamed:
                raise
            return refusal(error) | {"other_pack": save.pack}
        return self._replace(game)

    def _start_anew(self, message: Mapping[str, object]) -> Reply:
        scenario, seed = str(message.get("scenario") or "") or None, _seed_in(message)
        program = self._program_for(None)
        supplied, left_out = supplied_with(program, self._inputs, scenario)
        last = self._own_game
        kept = last if self._is_watching else None
        own = (
            bool(message.get("own_dice", kept and kept.own_dice)),
            bool(message.get("own_cards", kept and kept.own_cards)),
        )
        offered = offering(program, supplied, offered_again(last, scenario) if last else {}, scenario)
        game = Match.new(program, supplied, seed, *own, offered)
        reply = self._replace(begun(game, scenario))
        if left_out:
            names = tr_list([f"`{name}`" for name in left_out])
            reply["notes"].append(problem("web.left_out", None, names=names).message)
        return reply

    def _watch(self, scenario: str, seed: int | None) -> Reply:
        """Without the designer's facts, which may be there to hand the other side to the player."""
        game = new_game(self._program_for(None), Inputs(scenario, seed=seed), suggesting=False)
        if game.is_choosing:
            game.start()
        game.scenario, self._before_watching = scenario, self._own_game
        return self._replace(game)

    @property
    def _scenarios(self) -> Scenarios:
        program = self.game.program
        if self._offered is None or self._offered[0] is not program:
            self._offered = program, scenarios_on_offer(program, self._inputs)
        return self._offered[1]

    @property
    def _is_watching(self) -> bool:
        return self.game.scenario in self._scenarios.to_watch

    @property
    def _own_game(self) -> Match | None:
        """The last whose choices were the player's."""
        return self._before_watching if self._is_watching else self.game

    def _replace(self, game: Match) -> Reply:
        if not is_untouched(self.game) and game.save(with_redo=True) != self._played:
            try:
                self._keeper.set_aside()
            except OSError as error:
                fail("web.not_saved", None, reason=error.strerror)
        self._keep(game)
        return done() | {"notes": [misfit.message for misfit in game.misfits]}

    def _keep(self, game: Match) -> None:
        """A full disk is no reason to stop a game: the next action tries again."""
        game.language = language.code if (language := spoken()) else None  # For a terminal that plays on.
        self.game, self._played, self._news = game, game.save(with_redo=True), []
        self._at = self._stamp = _fresh_stamp()
        try:
            self._keeper.keep(game)
        except OSError as error:
            self._news = [problem("web.not_saved", None, reason=error.strerror)]
        except Error as error:
            self._news = [*error.problems]

    def _catch_up(self) -> None:
        """A terminal or another tab may have played on. What will not open is backed up by `keep`."""
        try:
            if self._keeper.changed():
                game = self._keeper.open(self.game.program)
                self._played = game.save(with_redo=True)
                self._move_to(game, [])
        except (Error, OSError):
            return

    def _move_to(self, game: Match, news: list[Note]) -> None:
        self.game, self._news = game, [*news, *game.misfits]
        self._at = self._stamp = _fresh_stamp()

    def _drained(self) -> list[Note]:
        notes: list[Note] = [*self._keeper.notes]
        self._keeper.notes.clear()
        return notes

    def _state(self) -> State:
        program, inputs = self.game.program, self._inputs
        has_options = bool(options_of(program))
        is_watching = self._is_watching
        latest = self._program_for(None)
        rules = program.packs, latest.packs, None if self.game.is_choosing else self.game.choices
        if self._edition[0] != rules:
            self._edition = rules, _fresh_stamp()
        return {
            **views.showing(self.game, with_why=False),
            "at": self._at,
            "stamp": self._stamp,
            "pack": program.packs[0].name,
            "news": _worded(self._news),
            "problems": _shown(self.game.played.problems),
            "pack_problems": self._pack_problems,
            "scenarios": self._scenarios.to_play,
            "to_watch": [name for name in self._scenarios.to_watch if name != DEMO],
            "scenario": self.game.scenario if has_options and not is_watching else inputs.scenario,
            "has_options": has_options,
            "board": board_view(self.game),
            "seed": str(self.game.seed),
            "edition": f"{self._edition[1]} {code_of(spoken())}",
            "is_untouched": is_untouched(self.game),
            "can_watch": any(DEMO in names for names in self._scenarios),
            "is_watching": is_watching,
            "language": language_view(spoken()),
            "languages": names_of(codes_on_offer(latest, self.language)),
            "scenario_labels": _scenario_labels(self._scenarios),
        }


def _worded(notes: Iterable[Note]) -> list[str]:
    return list(dict.fromkeys(told(note) if isinstance(note, str) else note.message for note in notes))


def _scenario_labels(scenarios: Scenarios) -> dict[str, str]:
    return {name: told(name).replace("_", " ") for names in scenarios for name in names}


def _seed_in(message: Mapping[str, object]) -> int | None:
    seed = str(message.get("seed", "")).strip()
    if not re.fullmatch(r"(-?\d{1,100})?", seed):
        fail("web.bad_seed", None)
    return int(seed) if seed else None


def _fresh_stamp() -> str:
    """Not a count, which would start again when the server does."""
    return os.urandom(8).hex()


def done() -> Reply:
    return {"ok": True, "notes": [], "lines": [], "problems": []}


def refusal(error: Error) -> Reply:
    return done() | {"ok": False, "problems": _shown(error.problems)}


def _shown(problems: Iterable[Problem]) -> list[ProblemView]:
    errors_first = sorted(problems, key=lambda found: found.severity != "error")
    return [_marked(found) for found in errors_first[:MOST_PROBLEMS]]


def _marked(found: Problem) -> ProblemView:
    view, place = views.problem_view(found), found.place
    if place is None or place.line > len(place.source.lines):
        return view
    line, start = place.source.lines[place.line - 1], place.column - 1
    end = place.end_column - 1 if place.end_line == place.line else len(line)
    return view | {"marked": [line[:start].lstrip()[-200:], line[start:end][:200], line[end:][:200]]}
