"""The report as one HTML page that needs no other file and runs no script."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from paperfoe.analysis.outcomes import percent
from paperfoe.analysis.simulation.sections import Section, Summary
from paperfoe.files.templates import filled_in
from paperfoe.problems.render import harmless

TEMPLATE = Path(__file__).with_name("page.html")


def report_page(
    title: str, subtitle: str, names: Sequence[str], parts: Iterable[Section], summaries: Sequence[Summary]
) -> str:
    """`names` says what each summary is of."""
    failures = [
        (name, found) for name, summary in zip(names, summaries, strict=True) for found in summary["problems"]
    ]
    return harmless(
        filled_in(
            TEMPLATE,
            title=title,
            subtitle=subtitle,
            names=names,
            sections=parts,
            failures=failures,
            percent=percent,
        )
    )
