"""A game as plain JSON, for whatever shows it to a player."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import Any

from paperfoe.engine.labels import pile_label
from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import Umpire
from paperfoe.game.conversation.last_seen import last_told
from paperfoe.game.conversation.prompts import control_for_prompt, control_for_type, words_of
from paperfoe.game.corrections.targets import NAME, Target, named_targets, pieces_in_order, value_of
from paperfoe.game.journal import Line
from paperfoe.game.match import Match
from paperfoe.game.replay import Played, events_of
from paperfoe.game.why import report
from paperfoe.game.why.reasons import Reason
from paperfoe.meaning.code import Constant
from paperfoe.meaning.program import Fact, Program
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.types import POINT, without_maybe
from paperfoe.meaning.values import Card, Piece, Point, Value
from paperfoe.problems import Error

View = dict[str, Any]

CHANGED = Reason("note", "The rules have changed since, so they can no longer explain this.")


def title(match: Match) -> str:
    host, *addons = (pack.title for pack in match.program.packs)
    return f"{host}, with {' and '.join(addons)}" if addons else host


def status(match: Match) -> str:
    if match.played.prompt:
        return "asking"
    if match.played.problems:
        return "failed"
    return "ready" if match.finished is None else "finished"


def question(match: Match) -> View | None:
    prompt, default = match.played.prompt, match.default()
    if prompt is None:
        return None
    asked = {"kind": prompt.kind, "key": prompt.request.key, "text": prompt.text}
    return asked | control_for_prompt(prompt, match.position) | {"default": default and words_of(default[0])}


def why_asked(match: Match) -> list[Reason]:
    """What the rules were doing when they stopped, at a question or at a mistake."""
    played = match.played
    if played.is_over or played.trace is None:
        return []
    found = report.why_asked(played.trace)
    if played.prompt:
        found.append(Reason("question", "So the rules need this from you.", played.prompt.request.place))
    return found


def orders(played: Played) -> list[tuple[str, list[Reason]]]:
    """Each thing said, with what it rests on."""
    said = played.turn.orders
    reasons = report.why_said(played.trace, len(said)) if played.trace else [[CHANGED]] * len(said)
    return list(zip(said, reasons, strict=True))


def lines(plays: list[Played], with_why: bool) -> list[View]:
    """Headings are only needed to tell several turns and events apart."""
    found = [view for played in plays for view in _lines(played, with_why)]
    return [view for view in found if view["kind"] != "heading" or len(plays) > 1]


def _lines(played: Played, with_why: bool) -> list[View]:
    explained = iter(orders(played) if with_why else ())
    found = []
    for at, line in enumerate(played.turn.lines):
        view: View = line._asdict()
        if line.kind == "order" and with_why:
            view["why"] = [reason.to_json() for reason in next(explained)[1]]
        elif line.kind == "cards":
            view["cards"] = [_card(card, played) for card in played.drawn.get(at, ())]
        found.append(view)
    return found


def _card(card: Card, played: Played) -> View:
    """The fields that are printed on it, or that the player has read out. The others depend on the game."""
    fields = {}
    for field in card.type.fields.values():
        written = card.fields.get(field.name, field.default)
        if (card, field) in played.position.state.stray_fields:
            fields[field.name] = show(played.position.state.stray_fields[card, field])
        elif isinstance(written, Constant):
            fields[field.name] = show(written.value)
    return {"name": card.name, "fields": fields}


def facts(match: Match) -> list[View]:
    named = named_targets(match.program, match.position)
    return [fact(match, name, target) for name, target in named.items()]


def fact(match: Match, name: str, target: Target) -> View:
    (part, of), known = target, value_of(target, match.position)
    return {
        "name": name,
        "kind": "fact" if isinstance(part, Fact) else "name" if part is NAME else "card",
        "piece": None if isinstance(part, Fact) and not part.owner else of[0].name,
        "value": known and words_of(known[0]),
        "each_turn": isinstance(part, Fact) and part.each_turn,
        "from_pack": bool(of and known and _from_pack(match.program).get(target, ...) == known[0]),
    } | control_for_type(part.type, match.position)


@lru_cache(maxsize=4)
def _from_pack(program: Program) -> dict[Any, Value]:
    """What the pack says of its own pieces, in their table or by starting values."""
    run = Run(program, Umpire())
    with suppress(Error):
        run.start_turn()
    return run.state.values()


def piles(match: Match) -> list[View]:
    """Only how many cards each holds: the next card is not decided until it is drawn."""
    found = match.position.state.piles.items()
    return [
        {"name": pile_label(key), "cards": len(pile), "discards": len(pile.discards)} for key, pile in found
    ]


def pieces(match: Match) -> list[View]:
    """A piece whose own place is not known just now is `last_seen` where it stood before."""
    state, earlier = match.position.state, _last_seen(match)
    found = []
    for piece in pieces_in_order(match.program, match.position):
        values = {name: state.facts.get(field, {}).get((piece,)) for name, field in piece.type.fields.items()}
        values |= earlier.get(piece, {})
        points = {name: list(value) for name, value in values.items() if isinstance(value, Point)}
        found.append(
            {"type": piece.type.name, "name": piece.name, "points": points, "last_seen": piece in earlier}
        )
    return found


def _last_seen(match: Match) -> dict[Piece, dict[str, Point]]:
    state = match.position.state
    found: dict[Piece, dict[str, Point]] = {}
    for type_, of_type in state.pieces.items():
        places = (f for f in type_.fields.values() if without_maybe(f.type) is POINT and not f.parameters[1:])
        if field := next(places, None):
            lost = [piece for piece in of_type.values() if (piece,) not in state.facts.get(field, {})]
            told = last_told(field, lost, match.turns).items()
            found |= {piece: {field.name: at} for piece, at in told if isinstance(at, Point)}
    return found


def events(match: Match) -> list[View]:
    return [
        {"name": name, "title": block.title or block.name, "parameters": [p.name for p in block.parameters]}
        for name, block in events_of(match.program).items()
    ]


def log(written: list[Line]) -> list[View]:
    turns: list[View] = []
    for line in written:
        if line.kind == "heading" or not turns:
            turns.append({"heading": line.text if line.kind == "heading" else "", "lines": []})
        if line.kind != "heading":
            turns[-1]["lines"].append(line._asdict())
    return turns
