"""What a check found, and what it did not look at."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from paperfoe.problems import Problem, problem

if TYPE_CHECKING:
    from paperfoe.analysis.claims.verdict import Verdict
    from paperfoe.meaning.program import Block
    from paperfoe.translating.wanted import Progress

CheckPart: TypeAlias = Literal["schemas", "lints", "proofs"]
PARTS: tuple[CheckPart, ...] = ("schemas", "lints", "proofs")
WITHOUT_LIBRARY = {"schemas": "checking.schemas_skipped", "proofs": "checking.proofs_skipped"}


class Skipped(NamedTuple):
    """A part that was asked for, and was left out in whole or in part."""

    part: CheckPart
    library: str | None = None
    """The one that cannot be imported. With none, the reason is that the rules have errors."""

    @property
    def reason(self) -> Literal["errors", "missing-library"]:
        return "missing-library" if self.library else "errors"

    @property
    def note(self) -> Problem | None:
        """Errors speak for themselves. A missing library gets a note, so that no front shows a clean pack."""
        return problem(WITHOUT_LIBRARY[self.part], None, library=self.library) if self.library else None


class Report(NamedTuple):
    problems: list[Problem]
    """In the order of their files and lines."""
    skipped: list[Skipped]
    claims: tuple[Verdict, ...] = ()
    sound: Mapping[Block, bool] = {}
    """The blocks that the proofs looked at. One whose fault a comment has silenced is still not sound."""
    translations: tuple[Progress, ...] = ()

    @classmethod
    def of(
        cls, problems: Iterable[Problem], skipped: Iterable[Skipped] = (), claims: Iterable[Verdict] = ()
    ) -> Report:
        skipped = list(dict.fromkeys(skipped))
        return cls(
            in_order([*problems, *(each.note for each in skipped if each.note)]), skipped, tuple(claims)
        )

    @classmethod
    def stopped_by(cls, errors: Iterable[Problem]) -> Report:
        """For a pack that could not be checked at all."""
        return cls.of(errors, map(Skipped, PARTS))


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    """By file and line, each once."""
    keyed = {}
    for found in problems:
        place = found.place
        where = (place.file, place.line, place.column) if place else ("", 0, 0)
        # A host that was read twice is one file. Files of two packs in memory may share only a name.
        keyed[where, found.message, place and place.source.text] = found
    return [keyed[key] for key in sorted(keyed, key=lambda key: key[0])]
