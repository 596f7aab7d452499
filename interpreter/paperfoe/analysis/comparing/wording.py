"""A comparison in a designer's words. Each `Words` keeps what the pack wrote apart from our own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from paperfoe.analysis.comparing.comparison import Comparison
from paperfoe.analysis.comparing.evidence_words import ending_words, given_words, results_words
from paperfoe.analysis.comparing.games import Games, Told
from paperfoe.analysis.comparing.outlines import Name
from paperfoe.analysis.comparing.verdicts import Verdict
from paperfoe.problems import Place
from paperfoe.problems.english import at_most, counted, listed

MOST_NAMES, MOST_CAUSES = 12, 3


class Theirs(str):
    """A name or a text of the pack's."""

    __slots__ = ()


class Where(Theirs):
    """A file and a line, to which a page can lead."""

    place: Place

    @classmethod
    def of(cls, place: Place) -> Where:
        words = cls(place)
        words.place = place
        return words


Words: TypeAlias = Sequence[str]


class Item(NamedTuple):
    """A sentence, and under it any lines that are shown as they are."""

    words: Words
    given: Sequence[str] = ()
    old: str | None = None
    new: str | None = None
    after: Sequence[Words] = ()
    command: str = ""


class Section(NamedTuple):
    title: str
    items: list[Item]


def headline(found: Comparison) -> Words:
    name = Theirs(" + ".join(pack.name for pack in found.changes.programs[1].packs))
    tally = Counter[str](each.verdict for each in found.verdicts if not _is_one_sided(found, each))
    tally_words = [
        f"{number:,} {one if number == 1 else many}"
        for verdict, one, many in (
            ("differs", "differs", "differ"),
            ("undecided", "is undecided", "are undecided"),
            ("same", "is the same", "are the same"),
        )
        if (number := tally[verdict])
    ]
    lead = " acts differently." if found.differs else ": no difference was found."
    blocks = f" Of {counted(tally.total(), 'deciding block')}, {listed(tally_words)}." if tally else ""
    return [name, lead + blocks]


def sections(found: Comparison, command: str = "") -> Iterator[Section]:
    parts = {
        "Differs": _differing(found),
        "Undecided": _undecided(found),
        "Rewritten, but the same": _rewritten(found),
        "Other changes": _other_changes(found),
        "In whole games": _games(found.games, command),
    }
    return (Section(title, items) for title, each in parts.items() if (items := list(each)))


def _is_one_sided(found: Comparison, verdict: Verdict) -> bool:
    is_unplayed = verdict.verdict == "undecided" and not verdict.cases
    return is_unplayed and found.changes.changed.get(verdict.name) in ("added", "removed")


def _names(names: Iterable[str], most: int = MOST_NAMES) -> list[str]:
    """As a list in a sentence."""
    all_ = list(names)
    shown = [each if each not in all_ else Theirs(each) for each in at_most(most, all_)]
    gaps = listed(["|"] * len(shown)).split("|")[1:]
    return [part for pair in zip(shown, gaps, strict=True) for part in pair]


def _placed(found: Comparison, name: Name) -> list[str]:
    return [Theirs(name.words), " (", Where.of(found.changes.outline(name).thing.place), ")"]


def _differing(found: Comparison) -> Iterator[Item]:
    """A block whose own lines are unchanged is only named, under the edited one that it uses."""
    differing = {each.name: each for each in found.verdicts if each.evidence}
    first_through: dict[tuple[Name, ...], Name] = {}
    followers: dict[Name, list[str]] = {}
    for each in sorted(differing.values(), key=lambda each: len(found.changes.reach([each.name]))):
        causes = [cause for cause in each.behind if cause in differing]
        if (
            each.behind and not causes
        ):  # A fact or a card has changed. The simplest block stands for the rest.
            causes = [first_through.setdefault(each.behind, each.name)]
        for cause in causes or [each.name]:
            followers.setdefault(cause, []).extend([each.name.words] * (cause != each.name))
    for name, each in differing.items():
        if name in followers and each.evidence:
            through = [", through ", *_changes_named(each.behind)] if each.behind else []
            rest = followers[name]
            lead = "Through the same change: " if each.behind else "These use it, and so differ too: "
            after = [[lead, *_names(rest), "."]] if rest else []
            yield Item(
                [*_placed(found, name), *through],
                given_words(each.evidence),
                *results_words(each.evidence),
                after,
            )


def _changes_named(names: Sequence[Name]) -> list[str]:
    return ["the change to ", *_names(dict.fromkeys(name.words for name in names), MOST_CAUSES)]


def _undecided(found: Comparison) -> Iterator[Item]:
    groups: dict[tuple[object, str], list[Verdict]] = {}
    for each in found.verdicts:
        if each.verdict == "undecided" and not _is_one_sided(found, each):
            groups.setdefault((bool(each.behind) or each.name, each.caveat), []).append(each)
    for (_, caveat), group in groups.items():
        least = min(each.cases for each in group)
        cases = f"{'at least ' * any(each.cases > least for each in group)}{counted(least, 'case')}"
        if caveat:
            result = [f"alike in every case that both can be given ({cases}), but ", *_with_names(caveat)]
        elif any(each.cases for each in group):
            result = [f"no difference in {cases}{' each' * (len(group) > 1)}"]
        else:
            result = ["no case could be played in both versions"]
        if group[0].behind:
            behind = _changes_named([name for each in group for name in each.behind])
            lead = [*_names(each.name.words for each in group), " (through ", *behind, ")"]
        else:
            lead = _placed(found, group[0].name)
        yield Item([*lead, ": ", *result, "."])


def _with_names(sentence: str) -> list[str]:
    return [Theirs(part) if at % 2 else part for at, part in enumerate(sentence.split("`"))]


def _rewritten(found: Comparison) -> Iterator[Item]:
    for each in found.verdicts:
        if each.verdict == "same" and each.name in found.changes.changed:
            how = {
                "every case": f"alike in every case ({each.cases:,} played)",
                "same odds": "other dice, but the same odds in every case",
            }
            yield Item([*_placed(found, each.name), f": {how.get(each.method or '', 'proved')}."])


_KINDS = {
    "block": "deciding blocks",
    "steps": "steps and events",
    "fact": "facts",
    "start": "the starting values of",
    "type": "types",
    "labels": "the labels of",
    "deck": "decks",
    "card": "cards",
    "card field": "on cards",
}


def _other_changes(found: Comparison) -> Iterator[Item]:
    changed = found.changes.changed
    names = [*(each.name for each in found.verdicts if _is_one_sided(found, each)), *found.other_changes]
    for change, verb in (("edited", "Changed"), ("added", "Added"), ("removed", "Removed")):
        for kind, words in _KINDS.items():
            if those := [name.words for name in names if (name.kind, changed[name]) == (kind, change)]:
                yield Item([f"{verb} {words}{'' if words.endswith(' of') else ':'} ", *_names(those), "."])


def _games(games: Games | None, command: str) -> Iterator[Item]:
    if games is None:
        return
    if (parting := games.first_difference) is None:
        amount = f"{counted(games.played, 'game')}, with {counted(games.turns, 'turn')} in all"
        yield Item([f"Both said the same in {amount}."])
        return
    played = parting.round
    at = played.parting or 0
    scenario = [" of the scenario ", Theirs(parting.scenario)] if parting.scenario else []
    when = f"turn {played.turn}" if played.turn else "the setup"
    event = ["the event ", Theirs(played.event), " after "] if played.event else []
    words = [
        f"They first part at order {at + 1} of ",
        *event,
        f"{when}, in game {parting.seed}",
        *scenario,
        ".",
    ]
    after = [["To see that game:"]] if command else []
    yield Item(words, (), _order(played.old, at), _order(played.new, at), after, command)


def _order(told: Told, at: int) -> str:
    if told.orders[at:]:
        return told.orders[at]
    return ending_words(told)
