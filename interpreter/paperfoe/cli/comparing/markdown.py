"""A comparison for a pull request. All that the pack wrote stands in code, where nothing is markup."""

from collections.abc import Iterable, Iterator

from paperfoe.analysis.comparing.comparison import Comparison
from paperfoe.analysis.comparing.wording import Item, Theirs, Words, headline, sections
from paperfoe.problems.render import more_ticks_than_in


def lines_of(found: Comparison, command: str) -> Iterator[str]:
    yield f"**{_inline(headline(found))}**"
    for section in sections(found, command):
        yield from ("", f"### {section.title}", "")
        for item in section.items:
            yield f"- {_inline(item.words)}"
            yield from (f"  {line}".rstrip() for line in _under(item))
    yield ""


def _under(item: Item) -> Iterator[str]:
    if item.old is not None:
        given = [(" ", f"{'and ' if at else 'when'}  {clause}") for at, clause in enumerate(item.given)]
        marked = [*given, ("-", f"old:  {item.old}"), ("+", f"new:  {item.new}")]
        yield from _fenced("diff", (f"{mark} {line}" for mark, text in marked for line in text.splitlines()))
    for words in item.after:
        yield from ("", _inline(words))
    if item.command:
        yield from _fenced("sh", item.command.splitlines())


def _inline(words: Words) -> str:
    return "".join(_code(part) if isinstance(part, Theirs) else part for part in words)


def _code(text: str) -> str:
    text = " ".join(text.split())
    ticks = more_ticks_than_in(text, 1)
    space = " " * (len(ticks) > 1)
    return f"{ticks}{space}{text}{space}{ticks}"


def _fenced(language: str, lines: Iterable[str]) -> list[str]:
    inside = list(lines)
    fence = more_ticks_than_in("\n".join(inside), 3)
    return ["", fence + language, *inside, fence]
