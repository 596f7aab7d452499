"""Verdicts as problems, and as a summary."""

from collections import Counter
from collections.abc import Iterable, Iterator

from paperfoe.analysis.cases.lead import Doubt
from paperfoe.analysis.cases.opening import Opening
from paperfoe.analysis.cases.playing import Case
from paperfoe.analysis.claims.pasting import pasted, telling_facts
from paperfoe.analysis.claims.verdict import Verdict, says_nothing
from paperfoe.analysis.examples.playable import Playable
from paperfoe.analysis.parts import parts
from paperfoe.engine.labels import fact_label
from paperfoe.files.limits import limits
from paperfoe.game.corrections.renaming import pieces_in
from paperfoe.meaning.bodies import Assume
from paperfoe.meaning.program import FactKey
from paperfoe.meaning.reading.plain import facts_file, plain
from paperfoe.meaning.reading.wording import brief
from paperfoe.meaning.types import PieceType
from paperfoe.meaning.values import Value
from paperfoe.problems import Problem, problem
from paperfoe.problems.english import at_most, counted, listed

MOST_NAMED = 12
MOST_EXAMPLES = 10
"""Trying one means checking the whole pack again."""


def problems_of(verdicts: Iterable[Verdict]) -> Iterator[Problem | None]:
    """One for each verdict: `None` if it is proved."""
    refuted = 0
    for verdict in verdicts:
        refuted += verdict.is_refuted
        yield _problem_of(verdict, with_example=refuted <= MOST_EXAMPLES)


def _problem_of(verdict: Verdict, with_example: bool) -> Problem | None:
    claim, title = verdict.claim, verdict.claim.name
    if verdict.against and verdict.opening:
        return _refutation(verdict, verdict.opening, verdict.against, with_example)
    if says_nothing(claim):
        return problem("claims.says_nothing", claim.place, title=title)
    if verdict.lacking:
        needs_it = (each.place for each in claim.parameters if each.type is verdict.lacking)
        kind = "no_cases" if verdict.outcome == "empty" else "some_cases_left_out"
        cure = "give_a_piece" if isinstance(verdict.lacking, PieceType) else "give_a_card"
        values = {"title": title, "type": verdict.lacking, "cases": counted(verdict.cases, "case")}
        way_out = problem(f"claims.{cure}", None, type=verdict.lacking).message
        return problem(f"claims.{kind}", next(needs_it, claim.place), way_out=way_out, **values)
    if verdict.outcome == "empty":
        assumption = None if verdict.passed_assumptions else next(parts(claim.body, Assume), None)
        return problem("claims.never_met" if assumption else "claims.never_expects", claim.place, title=title)
    if verdict.outcome == "tried":
        kind = "claims.tried" if verdict.cases else "claims.none_tried"
        cases, effort = counted(verdict.cases, "case"), limits().proof_effort * 10
        return problem(kind, claim.place, title=title, cases=cases, effort=effort, why=_why(verdict.doubt))
    return None


def summary_of(verdicts: Iterable[Verdict]) -> str:
    """`3 claims proved, 1 only tried`. It is empty if there are none."""
    tally = Counter[str](verdict.outcome for verdict in verdicts)
    others = {"tried": "only tried", "empty": "empty", "fails": "failed", "broken": "broken by an add-on"}
    words = [f"{tally[outcome]:,} {what}" for outcome, what in others.items() if tally[outcome]]
    return ", ".join([f"{counted(tally['proved'], 'claim')} proved", *words]) if tally else ""


def _why(doubt: Doubt | None) -> str:
    if doubt is None:
        return ""
    return " " + problem(f"proofs.{doubt.what}", None, where=doubt.place).message


def _refutation(verdict: Verdict, opening: Opening, case: Case, with_example: bool) -> Problem:
    claim, mistake = verdict.claim, case.problem
    assert mistake
    facts = telling_facts(opening, case)
    is_unmet = mistake.code == "example-failed"
    if is_unmet or not mistake.place:
        what = mistake.message
    else:
        what = problem("claims.mistake", None, where=mistake.place, what=mistake.message).message
    written = pasted(claim, opening, case) if with_example else None
    in_words = _in_words(verdict, case, facts)
    if written:
        way_out = problem("claims.paste", None).message
    else:
        way_out = problem("claims.in_words", None, case=in_words).message
    return problem(
        "claims.broken" if verdict.outcome == "broken" else "claims.fails",
        mistake.place if is_unmet else claim.place,
        title=claim.name,
        what=what,
        way_out=way_out,
        in_words=in_words,
        example=_as_data(opening, case, facts),
        example_text=written and written.in_one_piece(),
        playable=written and Playable(title=claim.name, example=written.text, files=written.files),
    )


def _as_data(opening: Opening, case: Case, facts: dict[FactKey, Value]) -> dict[str, object]:
    pieces = dict.fromkeys(piece for (_, of), value in facts.items() for piece in pieces_in((of, value)))
    arguments = zip(opening.block.parameters, case.arguments, strict=False)
    return facts_file(opening.program, pieces, facts) | {
        parameter.name: plain(value) for parameter, value in arguments
    }


def _in_words(verdict: Verdict, case: Case, facts: dict[FactKey, Value]) -> str:
    names = [*(each.name for each in verdict.claim.parameters), *map(fact_label, facts)]
    values = [*case.arguments, *facts.values()]
    clauses = [f"`{name}` is {brief(value)}" for name, value in zip(names, values, strict=False)]
    clauses += [f"{request.key} gives {brief(reply)}" for request, reply in case.replies]
    return listed(at_most(MOST_NAMED, clauses)) or "nothing is open"
