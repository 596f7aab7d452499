"""A finding's case, played by the rules as they are now."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING

from paperfoe.editor.snapshot import FileId, Snapshot
from paperfoe.engine.trace import Called, Named
from paperfoe.game.conversation.messages import LineView
from paperfoe.game.orders import Order
from paperfoe.game.why import report
from paperfoe.game.why.grounds import Grounds
from paperfoe.game.why.plain import placed_reasons
from paperfoe.game.why.reasons import HAPPENINGS, abridged, call_words, shown
from paperfoe.problems import Problem, fail
from paperfoe.studio.desk import Desk
from paperfoe.studio.messages import Case
from paperfoe.studio.service import offered
from paperfoe.studio.topics.trying.messages import CasePlayed, Rehearsed
from paperfoe.studio.topics.trying.rules import GoodRules
from paperfoe.studio.topics.trying.tracing import Tracer

if TYPE_CHECKING:
    from paperfoe.analysis.examples.rehearsal import Rehearsal

MOST_STEPS = 600


@offered
def play_case(desk: Desk, case: Case) -> CasePlayed:
    rules = desk.kept(GoodRules)
    rules.follow(desk, {})
    if rules.snapshot is None:
        return {**rules.standing(desk, None), "played": None}
    rehearsal, tracer = rehearsed(rules.snapshot, case)
    trace, place = rehearsal.trace, rehearsal.example.place

    def view(order: Order) -> LineView:
        return tracer.order({"kind": "order", "text": order.text, "reasons": order.reasons}, order, trace)

    steps = report.reasons_of(rehearsal.workings())
    played = Rehearsed(
        text=case["example"]
        or "\n".join(place.source.lines[place.line - 1 : rehearsal.example.body.place.end_line]),
        troubles=[desk.trouble(found) | {"spot": tracer.spot(found.place)} for found in rehearsal.problems],
        orders=[*map(view, rehearsal.orders)],
        result=view(_as_an_order(result, rehearsal)) if (result := rehearsal.result) else None,
        made_up=rehearsal.made_up,
        steps=tracer.steps(abridged(steps, MOST_STEPS, HAPPENINGS)),
    )
    return {**rules.standing(desk, tracer.lights([trace], [], rehearsal.problems)), "played": played}


def rehearsed(snapshot: Snapshot, case: Case) -> tuple[Rehearsal, Tracer]:
    """A case is checked in a file of its own, so that no line of the designer's moves."""
    from paperfoe.analysis.examples.rehearsal import Rehearsal

    program = snapshot.program
    if case["example"] is None:
        namesakes = (each for each in reversed(program.examples) if each.name == case["title"])
        example = next(namesakes, None) or fail("trying.no_such_example", None, title=case["title"])
        return Rehearsal(program, example, improvises=False), Tracer(snapshot)
    own = program.packs[-1]
    path = next(path for number in count(1) if not own.has(path := f"case-{number}.rules"))
    pasted = _pasted(snapshot, path, case["example"], case["files"])
    source = pasted.source(FileId(own.name, path))
    example = next(each for each in pasted.program.examples if each.place.source is source)
    return Rehearsal(pasted.program, example, improvises=True), Tracer(pasted, unseen=path)


def _pasted(snapshot: Snapshot, path: str, example: str, files: dict[str, str]) -> Snapshot:
    from paperfoe.analysis.examples.playable import wordings_of

    own, problems = snapshot.program.packs[-1].name, list[Problem]()
    for wording in wordings_of(example):
        texts = {path: wording, **files}
        pasted = snapshot.with_texts({FileId(own, name): text for name, text in texts.items()})
        if not pasted.program.problems:
            return pasted
        problems += pasted.program.problems
    fail("trying.no_longer_fits", None, reason=problems[0].message)


def _as_an_order(result: Named, rehearsal: Rehearsal) -> Order:
    reasons = placed_reasons(result, Grounds(rehearsal.trace))
    calls = [entry for entry in result.inside if isinstance(entry, Called)]
    what = call_words(calls[-1]) if calls else result.variable.name
    return Order(f"{what} gives {shown(result.value)}.", [*reasons], places=[*reasons.values()])
