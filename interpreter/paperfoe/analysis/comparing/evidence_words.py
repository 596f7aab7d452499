"""What both versions of a block were given, and what each made of it, in words."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction

from paperfoe.analysis.comparing.counterparts import are_alike
from paperfoe.analysis.comparing.evidence import Evidence, Play
from paperfoe.analysis.comparing.games import Told
from paperfoe.analysis.outcomes import Outcome, percent
from paperfoe.engine.labels import fact_label
from paperfoe.game.corrections.renaming import pieces_in
from paperfoe.meaning.program import ITSELF
from paperfoe.meaning.reading.matching import card_key
from paperfoe.meaning.reading.wording import brief, cut_short
from paperfoe.meaning.values import Card, Record, Value
from paperfoe.problems import Problem
from paperfoe.problems.english import at_most, counted, listed

MOST_FACTS = 8
"""In a longer case, facts that are as in a new game go unsaid."""
MOST_ODDS = 6
LONGEST_RESULT = 100


def given_words(evidence: Evidence) -> list[str]:
    old, new = map(_clauses, evidence)
    clauses = {
        clause: "" if clause in old and clause in new else " (old only)" if clause in old else " (new only)"
        for clause in new | old
    }
    usual = [clause for clause in clauses if old.get(clause, True) and new.get(clause, True)]
    if len(clauses) <= MOST_FACTS or not usual:
        return [clause + whose for clause, whose in clauses.items()] or ["in a new game"]
    return [*(a + b for a, b in clauses.items() if a not in usual), "the other facts are as in a new game"]


def _clauses(play: Play) -> dict[str, bool]:
    """Each with whether it is so in a new game."""
    owner, usual = play.side.version.block.owner, play.side.usual
    found = {
        f"{f'the {owner}' if each.name == ITSELF else each.name} is {brief(value)}": False
        for each, value in play.arguments.items()
    }
    named = set(pieces_in((*play.arguments.values(), *play.facts.items())))
    found |= {f"{piece.name} is on the table": False for piece in play.pieces if piece not in named}
    for key, value in play.facts.items():
        found[f"{fact_label(key)} is {brief(value)}"] = key in usual and usual[key] == value
    times = Counter[str]()
    for name, faces in play.dice:
        times[name] += 1
        again = f" (roll {times[name]})" if times[name] > 1 else ""
        found[f"{name}{again} shows {', '.join(map(brief, faces))}"] = False
    found |= {f"{card.name} is drawn": False for card in play.cards}
    return found | {f'the answer to "{text}" is {brief(value)}': False for text, value in play.answers}


def results_words(evidence: Evidence) -> tuple[str, str]:
    old, new = evidence
    if old.odds is not None and new.odds is not None:
        return _odds(old.odds, new.odds), _odds(new.odds, old.odds)
    if old.problem or new.problem:
        was, now = (_mistake(each.problem) if each.problem else brief(each.value) for each in evidence)
        return was, now
    return _where_they_part(old.value, new.value)


def _mistake(problem: Problem) -> str:
    return f"(stops with a mistake: {problem.message})"


def ending_words(told: Told) -> str:
    """What follows a version's last order in a turn."""
    if told.problem:
        return _mistake(told.problem)
    return "(the game is over)" if told.has_finished else "(says no more this turn)"


def _odds(ours: dict[Outcome, Fraction], theirs: dict[Outcome, Fraction]) -> str:
    others = {outcome.written: chance for outcome, chance in theirs.items()}
    unlike_first = sorted(ours.items(), key=lambda each: others.get(each[0].written) == each[1])
    shares = [f"{cut_short(outcome.words)} ({percent(chance)})" for outcome, chance in unlike_first]
    return "by the dice, " + listed(at_most(MOST_ODDS, shares), "or")


def _where_they_part(old: Value, new: Value) -> tuple[str, str]:
    """Of long lists and records, only the first item or field that differs."""
    was, now = brief(old), brief(new)
    if was != now and max(len(was), len(now)) <= LONGEST_RESULT:
        return was, now
    if isinstance(old, str) and isinstance(new, str):
        return f'"{old}"', f'"{new}"'
    if isinstance(old, Card) and isinstance(new, Card):
        return card_key(old), card_key(new)
    ours, theirs = _parts(old), _parts(new)
    for name in ours:
        if name in theirs and not are_alike(ours[name], theirs[name]):
            was, now = _where_they_part(ours[name], theirs[name])
            return f"{name}: {was}", f"{name}: {now}"
    if type(old) is type(new) is tuple and old and new:
        return (
            f"{counted(len(old), 'item')}, ending in {brief(old[-1])}",
            f"{counted(len(new), 'item')}, ending in {brief(new[-1])}",
        )
    return was, now


def _parts(value: Value) -> dict[str, Value]:
    if isinstance(value, Record):
        return {name: value[field.index] for name, field in value.type.fields.items()}
    return {f"item {at}": item for at, item in enumerate(value, 1)} if type(value) is tuple else {}
