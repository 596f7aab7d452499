"""What `paperfoe check` would say about the packs being edited."""

from collections.abc import Collection

from paperfoe.analysis.checking import check
from paperfoe.analysis.checking.report import PARTS, CheckPart, Report
from paperfoe.editor.snapshot import Snapshot
from paperfoe.problems import Error, Problem


def diagnostics(snapshot: Snapshot, parts: Collection[CheckPart] = PARTS, *, hasty: bool = True) -> Report:
    """With no `parts` it is quick, and has only the errors of spelling, names and types."""
    try:
        report = check(snapshot.program, parts, hasty=hasty)
    except Error as error:
        report = Report.stopped_by(error.problems)
    return report._replace(problems=[_in_own_source(snapshot, found) for found in report.problems])


def syntax_errors(snapshot: Snapshot) -> list[Problem]:
    """For when part of the pack is missing, and unknown names would only be echoes."""
    return [found for file in snapshot.program.files for found in file.problems]


def _in_own_source(snapshot: Snapshot, found: Problem) -> Problem:
    return found._replace(place=found.place and snapshot.place_from(snapshot, found.place))
