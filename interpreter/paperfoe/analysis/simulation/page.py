"""The report as one HTML page that needs no other file and runs no script."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from paperfoe.analysis.outcomes import percent
from paperfoe.analysis.simulation.sections import Section, Summary
from paperfoe.problems.render import harmless


def report_page(
    title: str, subtitle: str, names: Sequence[str], parts: Iterable[Section], summaries: Sequence[Summary]
) -> str:
    """`names` says what each summary is of."""
    import jinja2

    source = (Path(__file__).parent / "page.html").read_text(encoding="utf-8")
    template = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    ).from_string(source)
    failures = [
        (name, found) for name, summary in zip(names, summaries, strict=True) for found in summary["problems"]
    ]
    return harmless(
        template.render(
            title=title, subtitle=subtitle, names=names, sections=parts, failures=failures, percent=percent
        )
    )
