"""Tries rewrites on a draft of each file, and keeps those after which its lines check."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from paperfoe.analysis.mending import choosing, declarations, marked, phrases, prose, shapes, tables
from paperfoe.analysis.mending.doubts import doubt_about, doubt_after
from paperfoe.analysis.mending.draft import Draft, Rewrite
from paperfoe.analysis.mending.spot import Proposer, Spot, can_take_apart
from paperfoe.checker.packs import check_packs
from paperfoe.files.pack import Pack
from paperfoe.meaning.program import Program
from paperfoe.problems import Error, Place, Problem, Source, problem
from paperfoe.problems.mend import Understood
from paperfoe.syntax import tree

PROPOSERS: tuple[Proposer, ...] = (
    *tables.PROPOSERS,
    *declarations.PROPOSERS,
    *choosing.PROPOSERS,
    *shapes.PROPOSERS,
    *prose.PROPOSERS,
    *phrases.PROPOSERS,
    *marked.PROPOSERS,
)
MOST_TRIALS = 150
MOST_CHARACTERS = 400_000
"""Each trial checks the whole pack, so a large one gets fewer."""
TRIALS_PER_ERROR = 16
MOST_ERRORS = 50


class Trial(NamedTuple):
    """A draft, and what the checker makes of it. `source` is the draft as that program has it."""

    draft: Draft
    program: Program
    source: Source

    def errors(self) -> Iterator[tuple[Problem, Place]]:
        places = ((found, found.place) for found in self.program.problems)
        return ((found, place) for found, place in places if place and place.source is self.source)

    def origin(self, place: Place) -> int:
        return self.draft.line(place.line).origin

    def spots(self, origins: set[int]) -> Iterator[Spot]:
        """The errors on these lines of the file."""
        for found, place in self.errors():
            if self.origin(place) in origins and can_take_apart(self.draft.line(place.line).text):
                yield Spot(found, place, self.program, self.draft)

    def faulty(self) -> set[int]:
        return {self.origin(place) for _, place in self.errors()}

    def unread(self) -> set[int]:
        """The lines of declarations that did not parse, whose names and types nobody has checked."""
        files = (file for file in self.program.files if file.source is self.source)
        broken = (each.place for file in files for each in file.declarations if isinstance(each, tree.Broken))
        return {line.origin for at in broken for line in self.draft.lines[at.line - 1 : at.end_line]}

    def lines_of(self, mend: int | None) -> set[int]:
        return {line.origin for line in self.draft.lines if line.mend == mend and not line.added}


class Cure(NamedTuple):
    changed: int
    """A line that its mend changed. A later mend may have taken that one over."""
    reason: Problem | None


def with_mends(program: Program) -> list[Problem]:
    """The program's problems, each with its edits or its doubt where one was found."""
    try:
        mender = Search(program)
    except Error:
        return program.problems  # A file cannot be read, so no trial could be checked.
    understood: dict[int, Problem] = {}
    faulty = {found.place.source for found in program.problems[:MOST_ERRORS] if found.place}
    for pack in program.packs:
        for file in program.files:
            if file.source in faulty and (path := pack.path_of(file.source)):
                understood |= mender.in_file(pack, path, Trial(Draft.of(file.source), program, file.source))
    return [understood.get(id(found), found) for found in program.problems]


def _proposers(spot: Spot) -> tuple[Proposer, ...]:
    """Until its quotes pair up, there is no telling a line's code from its words."""
    return marked.PROPOSERS if re.search(r'(?<!\d)["“]', spot.code) else PROPOSERS


def _understood(spots: Iterator[Spot], last: Trial, cures: dict[int, Cure]) -> Iterator[tuple[int, Problem]]:
    """A mend counts only if its lines have no error in the last draft. It goes with its first problem."""
    unsure, shown_at = last.faulty() | last.unread(), dict[int, int]()
    mends = {line.origin: line.mend for line in last.draft.lines if not line.added}
    for spot in spots:
        found, cure = spot.problem, cures.get(spot.number)
        mend = mends[cure.changed] if cure else None
        if cure is None or mend is None or unsure & {spot.number, *last.lines_of(mend)}:
            if doubt := doubt_about(spot):
                yield id(found), Understood.of(found, doubt)
        elif doubt := doubt_after(last.draft, mend):
            yield id(found), Understood.of(found, doubt)
        elif mend in shown_at:
            echo = problem("mending.mended_too", None, words=found.message, line=shown_at[mend])
            yield id(found), Understood.of(found, echo)
        else:
            shown_at[mend] = spot.number
            yield id(found), Understood.of(found, cure.reason, [*last.draft.edits(mend)])


class Search:
    def __init__(self, program: Program) -> None:
        self.program, self.packs = program, program.packs
        files = (data for pack in (*self.packs, *program.used) for data in pack.contents().values())
        size = sum(map(len, files))
        self.trials_left = min(MOST_TRIALS, MOST_CHARACTERS // (size + 1))
        self.mends = count()

    def in_file(self, pack: Pack, path: str, first: Trial) -> dict[int, Problem]:
        """By the `id` of each problem that it has something to say about."""
        self.pack, self.path = pack, path
        lines = sorted(first.faulty())[:MOST_ERRORS]
        trial, cures = first, dict[int, Cure]()
        for line in lines:
            if line in cures:
                continue
            mend, before = next(self.mends), trial.faulty()
            if found := self._mended(trial, {line}, mend):
                trial = self._with_uncovered(found[0], before, mend)
                changed = min(trial.lines_of(mend), default=line)
                cures |= dict.fromkeys(before - trial.faulty(), Cure(changed, None))
                cures[line] = Cure(changed, found[1])
            else:
                trial = self._without(trial, line)
        return dict(_understood(first.spots({*lines}), trial, cures))

    def _mended(self, start: Trial, origins: set[int], mend: int) -> tuple[Trial, Problem | None] | None:
        """The first run of rewrites that clears these lines and all that it touches, and its first reason."""
        seen = {start.draft.text}

        def onward(trial: Trial, reason: Problem | None) -> tuple[Trial, Problem | None] | None:
            mine = origins | trial.lines_of(mend)
            if not mine & trial.faulty():
                return trial, reason
            if not self.trials_left or not (spot := next(trial.spots(mine), None)):
                return None
            for rewrite in (each for propose in _proposers(spot) for each in propose(spot)):
                draft = trial.draft.rewritten(rewrite, mend, spot.top)
                if len(seen) > TRIALS_PER_ERROR or not self.trials_left:
                    break
                if draft.text not in seen:
                    seen.add(draft.text)
                    if found := onward(self._tried(draft), reason or rewrite.reason):
                        return found
            return None

        return onward(start, None)

    def _with_uncovered(self, trial: Trial, known: set[int], mend: int) -> Trial:
        """A line that now reads may bring other errors to light. Those that can be mended join its mend."""
        while line := min(trial.faulty() - known, default=None):
            known = known | {line}
            if found := self._mended(trial, {line}, mend):
                trial = found[0]
        return trial

    def _without(self, trial: Trial, origin: int) -> Trial:
        """A line that stays unreadable would keep the rest of its block from being checked."""
        spot = next(trial.spots({origin}), None)
        if not (spot and spot.action and spot.stands_alone and origin in trial.unread() and self.trials_left):
            return trial
        if trial.draft.line(spot.number).mend is not None:
            return trial
        return self._tried(trial.draft.rewritten(Rewrite({spot.number: ""}), None))

    def _tried(self, draft: Draft) -> Trial:
        self.trials_left -= 1
        edited = self.pack.with_text(self.path, draft.text)
        program = check_packs([edited if pack is self.pack else pack for pack in self.packs], self.program)
        return Trial(draft, program, edited.source(self.path))
