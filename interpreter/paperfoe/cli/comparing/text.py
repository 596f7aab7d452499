"""A comparison for the terminal."""

from collections.abc import Iterator

from paperfoe.analysis.comparing.comparison import Comparison
from paperfoe.analysis.comparing.wording import Item, headline, sections


def lines_of(found: Comparison, command: str) -> Iterator[str]:
    yield "".join(headline(found))
    for section in sections(found, command):
        yield f"\n{section.title}"
        for item in section.items:
            yield f"  {''.join(item.words)}"
            yield from (f"    {line}".replace("\n", "\n          ") for line in _under(item))


def _under(item: Item) -> Iterator[str]:
    for at, clause in enumerate(item.given):
        yield f"{'and ' if at else 'when'}  {clause}"
    if item.old is not None:
        yield from (f"old:  {item.old}", f"new:  {item.new}")
    yield from map("".join, item.after)
    if item.command:
        yield f"  {item.command}"
