"""The player's session as a designer has it: it follows edits, and tells where each thing comes from."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Literal

from paperfoe.editor.snapshot import Snapshot
from paperfoe.engine.umpires.requests import Question
from paperfoe.game.conversation import views
from paperfoe.game.conversation.messages import ReasonView
from paperfoe.game.conversation.prompts import Prompt
from paperfoe.game.journal import Line, shared_start
from paperfoe.game.match import Match
from paperfoe.game.saves.format import read_save
from paperfoe.game.why.grounds import Grounds
from paperfoe.game.why.plain import placed_reasons
from paperfoe.game.why.reasons import Reason
from paperfoe.language import speaking
from paperfoe.loading.inputs import Inputs
from paperfoe.meaning.program import Program, Supplied
from paperfoe.problems import Error, Place
from paperfoe.studio.topics.trying.messages import Lights
from paperfoe.studio.topics.trying.tracing import Tracer
from paperfoe.web.earlier import is_untouched
from paperfoe.web.messages import NewGame, Reply, State
from paperfoe.web.session import Session, new_game

GOING_BACK = ("undo", "undo_turn", "redo", "import")
"""These may bring up a turn that was played under other rules."""


class PagesSave:
    """The page keeps the save, so this only gathers those that make way for another game."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self.aside: list[str] = []
        self.text = ""

    def changed(self) -> bool:
        return False

    def open(self, program: Program) -> Match:
        return Match.opened(program, self.text)

    def keep(self, game: Match) -> None:
        self.text = game.save(with_redo=True)

    def set_aside(self) -> None:
        self.aside.append(self.text)


class DesignersSession(Session):
    def __init__(self, snapshot: Snapshot, save: str | None, start: NewGame) -> None:
        """`start` is the request that began the saved game."""
        self.keeper, self.start, self._tracer = PagesSave(), start, Tracer(snapshot)
        self.effect: Literal["changed", "same"] | None = None
        self._lights: tuple[str, Lights] | None = None
        self._changed: list[Line] = []
        game = new_game(snapshot.program, Inputs())
        self.keeper.keep(game)
        super().__init__(game, self.keeper, Inputs(), _aid)
        if save is not None:
            try:
                self._play_afresh(save)
            except Error as error:
                self.keeper.aside.append(save)
                self._news = [*error.problems]

    def follow(self, snapshot: Snapshot) -> None:
        """Every edit is tried on the game as the designer left it, so taking one back loses nothing."""
        if snapshot.program is self._tracer.program:
            return
        self._tracer, before, asked = Tracer(snapshot), self._on_show(), self._stopped_at()
        self._play_afresh(self._played)
        after = self._on_show()
        self.effect = "same" if (before, asked) == (after, self._stopped_at()) else "changed"
        self._changed = after[shared_start(before, after) :]

    def go_on_from(self, at: str) -> None:
        """The page still shows this very game, though its Python has started again."""
        self._at = at

    def receive(self, message: Mapping[str, object]) -> Reply:
        """What an edit has changed comes as new lines, which the page then keeps in sight."""
        if message.get("do") == "new":  # It is meant even if an edit has just played the old game afresh.
            message = {**message, "at": self._at}
        reply = super().receive(message)
        if "state" in reply:
            with speaking(self._language_for(message.get("languages"))[0]):
                reply["lines"], self._changed = reply["lines"] or [*map(views.line_view, self._changed)], []
        return reply

    @property
    def lights(self) -> Lights:
        if self._lights is None or self._lights[0] != self._stamp:
            played, traces = self.game.played, [each.trace for each in self.game.in_one_go() if each.trace]
            asking = [_worded_at(played.prompt), played.prompt.request.place] if played.prompt else []
            self._lights = self._stamp, self._tracer.lights(traces, asking, played.problems)
        return self._lights[1]

    def _play_afresh(self, text: str) -> None:
        from paperfoe.analysis.replaying.afresh import played_afresh

        program = self._tracer.program
        names = [pack.name for pack in program.packs]
        save = read_save(text, "The game in progress")._replace(pack=names[0], addons=names[1:])
        game, caveats = played_afresh(program, save)
        self._played = self.keeper.text = text
        self._move_to(game, [])
        self._news = [*caveats]
        if is_untouched(save):  # Begun again, it has any new pieces and options.
            own = {"own_dice": save.own_dice, "own_cards": save.own_cards}
            with suppress(Error):
                super()._carry_out({**self.start, **own, "seed": str(save.seed)})
            self.keeper.aside.clear()

    def _on_show(self) -> list[Line]:
        return [line for played in self.game.in_one_go() for line in played.turn.lines]

    def _stopped_at(self) -> object:
        played = self.game.played
        return played.prompt and played.prompt.text, [found.kind for found in played.problems]

    def _carry_out(self, message: Mapping[str, object]) -> Reply:
        reply, what = super()._carry_out(message), message.get("do")
        if reply["ok"] and what in ("new", "import"):
            scenario = message.get("scenario") or self.game.scenario or ""
            self.start = NewGame(do="new", scenario=str(scenario), watch=message.get("watch") is True)
        has_gone_back = reply["ok"] and what in GOING_BACK and not self.game.is_choosing
        if has_gone_back and not all(played.trace for played in self.game.in_one_go()):
            self._play_afresh(self._played)
        return reply

    def _keep(self, game: Match) -> None:
        super()._keep(game)
        self.effect = None

    def _reason_views(self, reasons: list[Reason]) -> list[ReasonView]:
        return self._tracer.steps(reasons)

    def _state(self) -> State:
        state, tracer, played = super()._state(), self._tracer, self.game.played
        orders = ((order, each.trace) for each in self.game.in_one_go() for order in each.orders)
        lines = state["lines"]
        state["lines"] = [
            tracer.order(line, *next(orders)) if line["kind"] == "order" else line for line in lines
        ]
        for view, found in zip(state["problems"], played.problems, strict=False):
            view["origin"] = tracer.origin(found.place)
        if (question := state["question"]) and played.prompt:
            whole = played.trace
            places = placed_reasons(whole.open, Grounds(whole)) if whole and whole.open else {}
            question["origin"] = tracer.origin(_worded_at(played.prompt))
            question["reason_origins"] = [tracer.origin(places[reason]) for reason in question["reasons"]]
            question["why"] = tracer.steps(views.why_asked(self.game))
        return state


def _worded_at(prompt: Prompt) -> Place:
    request = prompt.request
    return request.fact[0].place if isinstance(request, Question) and request.fact else request.place


def _aid(program: Program, supplied: Supplied) -> str:
    from paperfoe.printing.pages import aid_html

    return aid_html(program, supplied)
