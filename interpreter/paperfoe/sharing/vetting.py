"""What a pack must pass before it is sent or installed."""

from collections.abc import Sequence

from paperfoe.analysis.checking import check_program
from paperfoe.checker.packs import check_packs
from paperfoe.files.pack import Pack
from paperfoe.meaning.program import Program
from paperfoe.problems import Error, Problem, fail

UNFINISHED = (
    *("proofs.undecided", "proofs.too_hard", "proofs.cut_short", "proofs.search_cut_short"),
    *("checking.proofs_skipped", "checking.schemas_skipped"),
)


def vet(packs: Sequence[Pack]) -> tuple[Program, list[Problem]]:
    """The program, its warnings and unfinished checks. The last pack is in question. Raises its errors."""
    program = check_packs(tuple(packs))
    return program, warnings_among(check_program(program), packs[-1])


def warnings_among(problems: Sequence[Problem], pack: Pack) -> list[Problem]:
    """The same, given all that `check` has found."""
    if pack.is_empty:
        fail("sharing.no_rules", None, pack=pack.name)
    if errors := [found for found in problems if found.severity == "error"]:
        raise Error(errors)
    return [found for found in problems if found.severity == "warning" or found.kind in UNFINISHED]
