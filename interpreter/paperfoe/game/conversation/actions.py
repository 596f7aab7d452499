"""A player's side of a game, free of input and output: actions go in and views come out, all as plain JSON.

The terminal, the web server and the page in a browser each drive one of these.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping

from paperfoe.engine.umpires.requests import Question
from paperfoe.game.conversation import views
from paperfoe.game.conversation.controls import usual_of
from paperfoe.game.conversation.event_forms import event_fields
from paperfoe.game.conversation.forms import FieldError, help_for
from paperfoe.game.conversation.messages import FormField, GameView, Response, Usual
from paperfoe.game.conversation.prompts import Prompt, control_for_prompt
from paperfoe.game.conversation.undo import redo, undo, undo_turn
from paperfoe.game.journal import Turn, changes
from paperfoe.game.match import Match
from paperfoe.game.replay import Played
from paperfoe.game.revising import Spot
from paperfoe.game.saves.encoding import Misfit
from paperfoe.game.saves.snapshots import Position
from paperfoe.game.why.reasons import clipped, told_list
from paperfoe.language import spoken, tr
from paperfoe.meaning.labels import label_or_name
from paperfoe.meaning.telling import told, told_name
from paperfoe.problems import Error, fail, problem

MOST_WITHDRAWN = 5


class Conversation:
    """`keep` is called after every change, to save the game."""

    def __init__(self, game: Match, keep: Callable[[Match], None] | None = None) -> None:
        self.game = game
        self._keep = keep

    def begin(self) -> None:
        """Open a new game. If its setup had nothing to say, there is nothing to wait for either."""
        game = self.game
        if game.has_nothing_to_show:
            game.take_turn()
        if self._keep:
            self._keep(game)

    def act(self, action: Mapping[str, object]) -> Response:
        """Do what the player asks. It should be an `Action`, and anything else is refused in words."""
        game = self.game
        before, misfits, played = game.log(), len(game.misfits), game.played
        game.named, game.refusals = [], []
        try:
            if action.get("do") == "form":
                return {"ok": True, "notes": [], "lines": [], "problems": [], "form": self._form(action)}
            notes = self._carry_out(action)
        except Error as error:
            if self._keep and game.played is not played:
                self._keep(game)
            return _refusal(error) | {"notes": [refusal.note for refusal in game.refusals]}
        if self._keep:
            self._keep(game)
        if action["do"] in ("answer", "fill_in", "event", "set"):
            notes += self._newcomers(played.position)
        notes += [refusal.note for refusal in game.refusals]
        withdrawn, new = changes(before, game.log())
        orders = [line.text for line in withdrawn if line.kind == "order" and line not in new]
        notes += [
            tr("No longer stands: {order}", order=clipped(told(one))) for one in orders[:MOST_WITHDRAWN]
        ]
        if orders[MOST_WITHDRAWN:]:
            notes.append(
                tr("Nor does anything after that ({number} more).", number=len(orders) - MOST_WITHDRAWN)
            )
        notes += [misfit.message for misfit in game.misfits[misfits:]]
        return {"ok": True, "notes": notes, "lines": [*map(views.line_view, new)], "problems": []}

    def view(self, with_why: bool = True) -> GameView:
        return {**views.showing(self.game, with_why), "seed": self.game.seed}

    def _carry_out(self, action: Mapping[str, object]) -> list[str]:
        game = self.game
        match action:
            case {"do": "answer", "words": words}:
                game.answer(words)
            case {"do": "fill_in", "values": dict(filled)}:
                game.fill_in(filled)
            case {"do": "change", "spot": [int(turn), int(line)], "words": words}:
                return _revision_words(game.revise(Spot(turn, line), words))
            case {"do": "cancel"}:
                game.cancel()
            case {"do": "choose" | "start"} if isinstance(values := action.get("values", {}), dict):
                game.choose(values)
                if action["do"] == "start":
                    game.start()
            case {"do": "turn"}:
                game.take_turn()
            case {"do": "event", "name": str(name)} if isinstance(words := action.get("words", []), list):
                form = action.get("values")
                game.event(name, words, form if isinstance(form, dict) else None)
            case {"do": "first"}:
                game.put_first()
            case {"do": "set", "name": str(name), "words": words}:
                notes = game.correct(name, words)
                return [] if action.get("quiet") else [*map(told, notes)]
            case {"do": "forget", "name": str(name)}:
                return [*map(told, game.correct(name, None, forget=True))]
            case {"do": "undo"}:
                return undo(game)
            case {"do": "undo_turn"}:
                return undo_turn(game)
            case {"do": "redo"}:
                return redo(game)
            case {"do": "options"}:
                own = (bool(action.get(name, getattr(game, name))) for name in ("own_dice", "own_cards"))
                game.set_own(*own)
            case _:
                fail("game.no_action", None)
        return []

    def _form(self, action: Mapping[str, object]) -> list[FormField]:
        game = self.game
        match action:
            case {"event": str(name)} if isinstance(values := action.get("values", {}), dict):
                return event_fields(game, game.find_event(name), values)
            case {"spot": [int(turn), int(line)]}:
                return [_answer_field(*game.as_it_was_asked(Spot(turn, line)), line)]
        fail("game.no_action", None)

    def _newcomers(self, before: Position) -> list[str]:
        """A slip of the finger makes a new piece or card, so the player is told of each."""
        game, notes = self.game, []
        if pieces := [piece for piece in game.named if before.state.pieces[piece.type]]:
            kind = told_name(pieces[0].type, label_or_name(pieces[0].type))
            names = told_list([piece.name for piece in pieces])
            notes.append(tr("New {kind}: {names}. If that was a slip, undo.", kind=kind, names=names))
        # Real cards that are told by their numbers are no slip.
        if cards := [
            told(card)
            for key, card in game.position.strays.items()
            if key not in before.strays and not key[1].isdecimal()
        ]:
            notes.append(
                tr(
                    "Not in the pack: {cards}. You will be asked only what the rules need.",
                    cards=told_list(cards),
                )
            )
        return notes


def _answer_field(asked: Played, whole: Played, line: int) -> FormField:
    assert asked.prompt
    return {
        "name": asked.prompt.kind,
        "text": told(asked.prompt.text),
        "can_wait": False,
        "usual": _as_answered(asked.prompt, whole, line),
        **help_for("", None),
        **control_for_prompt(asked.prompt, asked.position),
    }


def _as_answered(prompt: Prompt, whole: Played, line: int) -> Usual | None:
    if line in whole.drawn:
        return usual_of(whole.drawn[line], None, whole.position)
    _, words = whole.exchanges.get(line, ("", ""))
    if not (spoken() and isinstance(prompt.request, Question)):
        return Usual(words=str(words), is_none=words == "none") if words else None
    at, is_argument = whole.given[line]
    data = whole.turn.arguments[at] if is_argument else whole.turn.journal[at].value
    try:
        value = whole.position.restorer([]).value(data, prompt.request.type)
    except Misfit:
        return None
    return usual_of(value, prompt.request.type, whole.position)


def _revision_words(dropped: list[Turn]) -> list[str]:
    later = [line.text for turn in dropped for line in turn.lines if line.kind in ("heading", "correction")]
    return (
        [problem("forms.stopped_short", None, later=told_list([*map(told, later)])).message] if later else []
    )


def begun(game: Match, scenario: str | None) -> Match:
    """A new game, brought as far as the first thing that a player has to read."""
    game.scenario = scenario if game.is_choosing else None
    Conversation(game).begin()
    return game


def _refusal(error: Error) -> Response:
    response = Response(ok=False, notes=[], lines=[], problems=[*map(views.problem_view, error.problems)])
    return response | {"field": error.field} if isinstance(error, FieldError) else response
