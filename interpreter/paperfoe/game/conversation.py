"""A player's side of a game, free of input and output: actions go in and views come out, all as plain JSON.

The terminal, the web server and the page in a browser each drive one of these.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from paperfoe.game import views
from paperfoe.game.journal import Line, changes, shared_start
from paperfoe.game.match import Match
from paperfoe.game.position import Position
from paperfoe.game.reasons import clipped, fact_words, listed, sentence, shown
from paperfoe.game.replay import block_named
from paperfoe.game.views import View
from paperfoe.problems import Error, fail

MOST_WITHDRAWN = 5


class Conversation:
    """`keep` is called after every change, to save the game."""

    def __init__(self, game: Match, keep: Callable[[Match], None] | None = None) -> None:
        self.game = game
        self._keep = keep

    def begin(self) -> None:
        """Open a new game. If its setup had nothing to say, there is nothing to wait for either."""
        game = self.game
        silent = game.played.is_over and all(line.kind == "heading" for line in game.log())
        if silent and game.played.turn.kind == "setup" and block_named(game.program, "turn"):
            game.take_turn()
        if self._keep:
            self._keep(game)

    def act(self, action: Mapping[str, Any]) -> View:
        """Do what the player asks. If it is not `ok`, nothing has changed and `problems` say why.

        `notes` are for the player to read once. `lines` are what the bot has done since.
        """
        game = self.game
        before, misfits, position = game.log(), len(game.misfits), game.position
        game.named = []
        try:
            notes = self._carry_out(action)
        except Error as error:
            return {"ok": False, "notes": [], "lines": [], "problems": [p.to_json() for p in error.problems]}
        if self._keep:
            self._keep(game)
        if action["do"] in ("answer", "event", "set"):
            notes += self._newcomers(position)
        withdrawn, new = changes(before, game.log())
        orders = [line.text for line in withdrawn if line.kind == "order" and line not in new]
        notes += [f"No longer stands: {clipped(order)}" for order in orders[:MOST_WITHDRAWN]]
        if orders[MOST_WITHDRAWN:]:
            notes.append(f"Nor does anything after that ({len(orders) - MOST_WITHDRAWN} more).")
        notes += [misfit.message for misfit in game.misfits[misfits:]]
        return {"ok": True, "notes": notes, "lines": [line._asdict() for line in new], "problems": []}

    def view(self, with_why: bool = True) -> View:
        """Everything that a page shows. Explaining the orders can take longer than playing the turn."""
        game, plays = self.game, self.game.in_one_go()
        question = views.question(game)
        return {
            "title": views.title(game),
            "turn": game.played.turn.number,
            "heading": next((line.text for line in plays[-1].turn.lines if line.kind == "heading"), ""),
            "status": views.status(game),
            "lines": views.lines(plays, with_why),
            "question": question and question | {"why": [part.to_json() for part in views.why_asked(game)]},
            "problems": [found.to_json() for found in game.played.problems],
            "finished": game.finished,
            "events": views.events(game),
            "facts": views.facts(game),
            "piles": views.piles(game),
            "pieces": views.pieces(game),
            "log": views.log(game.log()),
            "misfits": [misfit.message for misfit in game.misfits],
            "can_undo": game.can_undo,
            "own_dice": game.own_dice,
            "own_cards": game.own_cards,
            "seed": game.seed,
        }

    def _carry_out(self, action: Mapping[str, Any]) -> list[str]:
        game = self.game
        match action:
            case {"do": "answer", "words": words}:
                game.answer(words)
            case {"do": "turn"}:
                game.take_turn()
            case {"do": "event", "name": str(name)} if isinstance(words := action.get("words", []), list):
                if not game.event(name, words):
                    return ["That will happen as soon as the bot has finished what it is doing."]
            case {"do": "set", "name": str(name), "words": words}:
                return self._correct(name, words, forget=False)
            case {"do": "forget", "name": str(name)}:
                return self._correct(name, None, forget=True)
            case {"do": "undo"}:
                return self._undo()
            case {"do": "undo_turn"}:
                game.undo_turn()
                return [f"Back to just before turn {game.played.turn.number + 1}."]
            case {"do": "options"}:
                own = (bool(action.get(name, getattr(game, name))) for name in ("own_dice", "own_cards"))
                game.set_own(*own)
            case _:
                fail("game.no_action", None)
        return []

    def _newcomers(self, before: Position) -> list[str]:
        """A slip of the finger makes a new piece or card, so the player is told of each."""
        game, notes = self.game, []
        if pieces := [piece for piece in game.named if before.state.pieces[piece.type]]:
            names = listed([piece.name for piece in pieces])
            notes.append(f"New {pieces[0].type}: {names}. If that was a slip, undo.")
        if cards := [key[1] for key in game.position.strays if key not in before.strays]:
            notes.append(f"Not in the pack: {listed(cards)}. You will be asked only what the rules need.")
        return notes

    def _correct(self, name: str, words: Any, forget: bool) -> list[str]:
        between = self.game.played.prompt is None
        key, value = self.game.correct(name, words, forget=forget)
        note = sentence(f"{fact_words(key)} is {'forgotten' if forget else f'now {shown(value)}'}")
        if between and key[0].each_turn and not forget:
            note += " That is for the next turn or event. To change the last, undo its answers."
        return [note]

    def _undo(self) -> list[str]:
        before = self.game.log()
        self.game.undo()
        after = self.game.log()
        same = shared_start(before, after)
        return [_taken_back(before[same] if same < len(before) else None)]


def _taken_back(line: Line | None) -> str:
    if line is None or line.kind == "order":
        return "Went back one step."
    opening = "Took back the start of" if line.kind == "heading" else "Took back"
    return sentence(f"{opening}: {clipped(line.text, 200)}")
