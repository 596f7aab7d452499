"""All that `paperfoe diff` finds, and that as plain data."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from paperfoe.analysis.comparing.changes import Changes
from paperfoe.analysis.comparing.evidence import MISTAKE, Play
from paperfoe.analysis.comparing.games import Games, Parting, Start, Told, can_be_played, play_games
from paperfoe.analysis.comparing.outlines import Name
from paperfoe.analysis.comparing.verdicts import Verdict, verdicts_of
from paperfoe.analysis.effort import STEPS_PER_UNIT, Effort, Watcher, unwatched
from paperfoe.analysis.examples.literals import Literals, Unwritable
from paperfoe.files.limits import limits
from paperfoe.meaning.program import Program
from paperfoe.meaning.reading.plain import facts_file, plain
from paperfoe.meaning.values import Card
from paperfoe.problems import fail

USUAL_GAMES = 40


class Comparison(NamedTuple):
    changes: Changes
    verdicts: list[Verdict]
    games: Games | None
    """`None` if a version has no `turn`."""

    @property
    def differs(self) -> bool:
        """Whether a difference was really seen."""
        in_games = self.games and self.games.first_difference
        return bool(in_games) or any(each.verdict == "differs" for each in self.verdicts)

    @property
    def other_changes(self) -> list[Name]:
        """What has changed besides deciding blocks, without the parts of what was itself added or removed."""
        changed = self.changes.changed
        come_and_gone = {name.words for name, change in changed.items() if change != "edited"}

        def is_a_part(name: Name) -> bool:
            owner, _, part = name.words.rpartition(".")
            thing = self.changes.outline(name).thing
            wholes = [owner, *([f"{thing.type.key}.{part}"] if isinstance(thing, Card) else [])]
            return not come_and_gone.isdisjoint(wholes)

        return [
            name
            for name, change in changed.items()
            if name.kind != "block" and not self._is_nameless(name) and not is_a_part(name)
            if change == "edited" or name.kind not in ("start", "labels")
        ]

    def _is_nameless(self, name: Name) -> bool:
        """The results of a table make a type, which changes with the table."""
        thing = self.changes.outline(name).thing
        return name.kind == "type" and not any(thing in each.types for each in self.changes.programs)

    def to_plain(self) -> dict[str, Any]:
        games, changed = self.games, self.changes.changed
        return {
            "differs": self.differs,
            "blocks": [self._block(each) for each in self.verdicts],
            "changes": [
                {"kind": name.kind, "name": name.words, "change": changed[name]}
                for name in self.other_changes
            ],
            "games": games.played if games else 0,
            "first_difference": _parting(games.first_difference)
            if games and games.first_difference
            else None,
        }

    def _block(self, verdict: Verdict) -> dict[str, Any]:
        old, new = verdict.evidence or (None, None)
        return {
            "name": verdict.name.words,
            "verdict": verdict.verdict,
            "example": _by_name(old) | _by_name(new) if old and new else None,
            "old": old and _play(old),
            "new": new and _play(new),
            "change": self.changes.changed.get(verdict.name),
            "because": [each.words for each in verdict.behind],
            "method": verdict.method,
            "cases": verdict.cases,
        }


def compare(
    old: Program,
    new: Program,
    starts: Sequence[Start],
    seed: int,
    games: int | None,
    turns: int,
    watch: Watcher = unwatched,
) -> Comparison:
    for name, number in {"games": games, "turns": turns}.items():
        if number is not None and (type(number) is not int or number < 1):
            fail("odds.not_a_count", None, name=name, value=number)
    changes = Changes(old, new)
    changes.require_related()
    verdicts = verdicts_of(changes, watch)
    if not can_be_played((old, new)):
        return Comparison(changes, verdicts, None)
    effort = Effort(limits().work // STEPS_PER_UNIT if games else limits().proof_effort)
    seeds = range(seed, seed + (games or USUAL_GAMES))
    return Comparison(changes, verdicts, play_games((old, new), starts, seeds, turns, effort, watch))


def request_for(play: Play) -> str | None:
    """The `WHAT` with which `paperfoe run` plays it, if there are words for it."""
    program = play.side.program
    try:
        return Literals(program, program.packs[-1]).use(play.side.version.called, play.all_arguments)
    except Unwritable:
        return None


def _facts(play: Play) -> dict[str, Any]:
    owners = (arguments[0] for fact, arguments in play.facts if fact.owner)
    pieces = dict.fromkeys([*(each for each in owners if each not in play.pieces), *play.pieces])
    return facts_file(play.side.program, pieces, play.facts)


def _by_name(play: Play) -> dict[str, Any]:
    """In the form of the `example` of a problem."""
    luck: dict[str, list[Any]] = {}
    for name, faces in play.dice:
        luck.setdefault(name, []).extend(map(plain, faces))
    for question, answer in play.answers:
        luck.setdefault(str(question), []).append(plain(answer))
    arguments = {each.name: plain(value) for each, value in play.arguments.items()}
    return (
        _facts(play) | arguments | {name: each[0] if len(each) == 1 else each for name, each in luck.items()}
    )


def _play(play: Play) -> dict[str, Any]:
    given = {
        "what": request_for(play),
        "facts": _facts(play),
        "rolls": plain(tuple(play.rolls)),
        "cards": plain(tuple(play.cards)),
        "answers": [plain(answer) for _, answer in play.answers],
    }
    if play.odds is not None:
        chances = [
            {"error": True} if outcome is MISTAKE else {"value": outcome.value} for outcome in play.odds
        ]
        return given | {
            "odds": [a | {"chance": str(b)} for a, b in zip(chances, play.odds.values(), strict=True)]
        }
    return given | ({"error": play.problem.to_json()} if play.problem else {"value": plain(play.value)})


def _parting(parting: Parting) -> dict[str, Any]:
    played = parting.round
    at = played.parting or 0

    def order(told: Told) -> str | None:
        return next(map(str, told.orders[at:]), None)

    return {
        "seed": parting.seed,
        "scenario": parting.scenario,
        "turn": played.turn,
        "event": played.event,
        "order": at + 1,
        "old": order(played.old),
        "new": order(played.new),
        "old_error": played.old.problem and played.old.problem.to_json(),
        "new_error": played.new.problem and played.new.problem.to_json(),
    }
