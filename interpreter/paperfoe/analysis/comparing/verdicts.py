"""For each deciding block: the same in both versions, different, or undecided."""

from __future__ import annotations

from typing import Literal, NamedTuple

from paperfoe.analysis.comparing.changes import Changes
from paperfoe.analysis.comparing.evidence import Evidence
from paperfoe.analysis.comparing.outlines import Name, named_types
from paperfoe.analysis.comparing.pairs import Pair
from paperfoe.analysis.comparing.searching import Search
from paperfoe.analysis.effort import Effort, Watcher, interruptibly, unwatched
from paperfoe.files.limits import limits
from paperfoe.meaning.program import Block
from paperfoe.meaning.shapes import shape_of

Method = Literal["unchanged", "every case", "same odds", "proof", "parts"]
"""How a block is known to be the same. By its "parts", it is unchanged but for blocks that are the same."""

SHRINKING_PART = 3
"""One part in so many of `proof_effort` may go to making a case plainer."""
EDITED_WEIGHT = 4
"""A block whose own lines have changed gets so many times the effort of one that only reaches a change."""


class Verdict(NamedTuple):
    name: Name
    verdict: Literal["same", "differs", "undecided"]
    method: Method | None = None
    evidence: Evidence | None = None
    cases: int = 0
    """How many both versions played."""
    caveat: str = ""
    """If it is undecided though every case that both can be given was played: why that is no proof."""
    behind: tuple[Name, ...] = ()
    """If its own lines are unchanged, the changes that it reaches."""


def verdicts_of(changes: Changes, watch: Watcher = unwatched) -> list[Verdict]:
    """In written order. Edited blocks are settled first, and each after the edited ones that it uses."""
    names = [name for name in changes.new | changes.old if name.kind == "block"]
    shares = _shares(changes, names)
    interchangeable: set[Name] = set()
    found: dict[Name, Verdict] = {}
    for name in sorted(shares, key=lambda name: (name not in changes.changed, len(changes.reach([name])))):
        watch(f"Comparing {name.words}", len(found), len(shares))
        found[name] = _verdict(changes, name, interchangeable, shares[name])
        if found[name].verdict == "same" and _is_interchangeable(changes, name):
            interchangeable.add(name)
    return [found.get(name) or Verdict(name, "same", "unchanged") for name in names]


def _shares(changes: Changes, names: list[Name]) -> dict[Name, int]:
    """The effort for each block that reaches a change. Together they get as much as one `check`."""
    weights = {
        name: EDITED_WEIGHT if name in changes.changed else 1 for name in names if changes.behind(name)
    }
    whole = sum(weight for name, weight in weights.items() if name in changes.old and name in changes.new)
    each = min(Effort.of_a_check().left // max(whole, 1), limits().proof_effort // EDITED_WEIGHT)
    return {name: each * weight for name, weight in weights.items()}


def _verdict(changes: Changes, name: Name, interchangeable: set[Name], share: int) -> Verdict:
    behind = changes.behind(name, without=interchangeable)
    if not behind:
        return Verdict(name, "same", "parts")
    pair = Pair.of(changes, name)
    if pair is None:
        return Verdict(name, "undecided")
    return _settled(pair, share)._replace(behind=() if name in behind else tuple(behind))


def _settled(pair: Pair, share: int) -> Verdict:
    """The methods, cheapest first."""
    search = Search(pair, Effort(limits().proof_effort // SHRINKING_PART))
    search.play_every_case(Effort(share))
    if search.is_complete and not pair.caveat:
        return Verdict(pair.name, "same", "same odds" if search.by_odds else "every case", cases=search.cases)
    if not search.evidence and not search.is_complete:
        interruptibly(effort := Effort(share), lambda: search.ask_the_solver(effort))
    if search.is_proved:
        return Verdict(pair.name, "same", "proof")
    if not search.evidence and not search.is_complete:
        search.play_seeded_cases(Effort(share))
    if search.evidence:
        return Verdict(pair.name, "differs", evidence=search.evidence, cases=search.cases)
    return Verdict(pair.name, "undecided", cases=search.cases, caveat=pair.caveat * search.is_complete)


def _is_interchangeable(changes: Changes, name: Name) -> bool:
    """Whether a block with the same results in both versions also leaves its callers the same.

    It may not if it uses up other dice, or if its results agree only to nine decimal places.
    """
    blocks = [side[name].thing for side in (changes.old, changes.new) if name in side]
    types = [each.gives for each in blocks if isinstance(each, Block) and each.gives and not each.rolls]
    if len(types) != len(blocks) or shape_of(*types).inexact:
        return False
    if len({tuple(each.key for each in named_types(type_)) for type_ in types}) > 1:
        return False  # Records of two types may hold the same, and yet have their own blocks.
    # A caller may compare the members that it gives, or show their labels, so their choice must be alike too.
    return all(each.kind == "block" for each in changes.behind(name))
