"""A turn that could not go on, told to a player. The `Problem` itself is for the designer."""

from __future__ import annotations

import re
from collections.abc import Mapping

from paperfoe.engine import trace
from paperfoe.game.conversation.controls import from_to
from paperfoe.game.conversation.messages import Mishap
from paperfoe.game.conversation.purposes import aim_of, in_words
from paperfoe.game.replay import Played
from paperfoe.language import spoken, tr, tr_number
from paperfoe.meaning.program import FactKey
from paperfoe.meaning.telling import told
from paperfoe.meaning.values import Piece
from paperfoe.problems import Problem, problem

NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
RANGE = re.compile(rf"({NUMBER.pattern}) to ({NUMBER.pattern})")
BY_KIND = {
    "engine.removed_piece": "mishaps.removed_piece",
    "engine.no_such_piece": "mishaps.no_such_piece",
    "engine.piece_twice": "mishaps.piece_twice",
    "game.too_few_cards": "mishaps.no_cards",
    "game.lost_event": "mishaps.lost_event",
}
BY_CODE = {"gap": "mishaps.gap", "limit": "mishaps.endless", "no-cards": "mishaps.no_cards"}


def mishap_of(played: Played) -> Mishap | None:
    if not played.problems:
        return None
    cause = _cause(played, played.problems[0])
    advice = problem("mishaps.in_event" if played.turn.kind == "event" else "mishaps.in_turn", None)
    return {"words": cause.message, "advice": advice.message}


def _cause(played: Played, found: Problem) -> Problem:
    whole = played.trace
    aim = told(aim_of(whole)) if whole else ""
    if found.kind == "engine.out_of_range":
        fact = _fact_named(played, str(found.values["what"]).strip("`"))
        what = (
            told(in_words(fact)) if fact and not fact[0].label.hidden else tr("a number that the bot keeps")
        )
        return problem("mishaps.out_of_range", None, **{**_told_values(played, found), "what": what})
    kind = BY_KIND.get(found.kind) or BY_CODE.get(found.code, "mishaps.stuck")
    return problem(kind, None, **{**_told_values(played, found), "aim": aim or tr("what to do")})


def _told_values(played: Played, found: Problem) -> Mapping[str, object]:
    """The problem has the designer's words for its pieces and numbers."""
    if not spoken():
        return found.values
    values = {name: str(value) for name, value in found.values.items()}
    for name in values.keys() & {"piece", "name"}:
        pieces = (Piece(type_, values[name]) for type_ in played.began.state.pieces)
        values[name] = next((told(piece) for piece in pieces if told(piece) != piece.name), values[name])
    if NUMBER.fullmatch(values.get("value", "")):
        values["value"] = tr_number(values["value"])
    if ends := RANGE.fullmatch(values.get("wanted", "")):
        values["wanted"] = from_to(*map(float, ends.groups()))
    return values


def _fact_named(played: Played, name: str) -> FactKey | None:
    """With its piece, if the step that failed had read it, as `add` and `remove` do."""
    step = played.trace.open if played.trace else None
    read = (part.fact for part in (step.inside if step else ()) if isinstance(part, trace.Read) and part.fact)
    known: list[FactKey] = [*read, *((fact, ()) for fact in played.began.state.facts)]
    return next((key for key in known if name in (key[0].name, key[0].key)), None)
