"""The whole game as the page's Log shows it, with the spot of each line that the player may change."""

from __future__ import annotations

import re
from collections.abc import Iterator

from paperfoe.game.conversation.messages import LineView, TurnView
from paperfoe.game.journal import Line, Turn
from paperfoe.game.match import Match
from paperfoe.game.options import is_screen
from paperfoe.game.replay import DREW, LOOKED
from paperfoe.meaning.telling import told

EXCHANGE = re.compile(r"(?P<question>.*[?.!？。！؟]\)?) (?P<answer>.+)", re.DOTALL)
"""A save keeps a question and its answer as one line. The answer follows the last sentence."""


def log_view(match: Match) -> list[TurnView]:
    written, turns = match.log(), list[TurnView]()
    spots: list[list[int] | None] = []
    for number, turn in enumerate(match.turns):
        own = set() if is_screen(turn) else set(_told_lines(match, turn))
        spots += ([number, at] if at in own else None for at in range(len(turn.lines)))
    for line, spot in zip(written, [*[None] * (len(written) - len(spots)), *spots], strict=True):
        if line.kind == "heading" or not turns:
            turns.append({"heading": told(line.text) if line.kind == "heading" else "", "lines": []})
        if line.kind != "heading":
            turns[-1]["lines"].append(_view(line, spot))
    return turns


def _view(line: Line, spot: list[int] | None) -> LineView:
    view = LineView(kind=line.kind, text=told(line.text))
    if line.kind == "answer" and (parts := EXCHANGE.fullmatch(view["text"])):
        view["exchange"] = {"question": parts["question"], "answer": parts["answer"]}
    return view | {"spot": spot} if spot else view


def _told_lines(match: Match, turn: Turn) -> Iterator[int]:
    """Answers, and the rolls and draws that were the player's own."""
    lines = list(enumerate(turn.lines))
    yield from (at for at, line in lines if line.kind == "answer")
    if match.own_dice:
        yield from _own(turn, "roll", [at for at, line in lines if line.kind == "roll"])
    if match.own_cards:
        draws = [at for at, line in lines if line.kind == "cards" and line.text.startswith((DREW, LOOKED))]
        yield from _own(turn, "draw", draws)


def _own(turn: Turn, kind: str, lines: list[int]) -> list[int]:
    are_own = [entry.dice is None for entry in turn.journal if entry.kind == kind]
    if len(are_own) != len(lines):  # Cards that were known already have a line, but no entry.
        return lines if any(are_own) else []
    return [at for at, is_own in zip(lines, are_own, strict=True) if is_own]
