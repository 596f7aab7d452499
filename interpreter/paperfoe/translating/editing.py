"""Changing some translations in a `.po` file. Every other line stays as it was written."""

from collections.abc import Iterator, Mapping, Sequence

from babel.messages import Catalog
from babel.messages.pofile import escape

from paperfoe.language.entries import Key
from paperfoe.problems import fail
from paperfoe.translating.po_text import Span, spans_in


def with_translations(text: str, catalogue: Catalog, changes: Mapping[Key, Sequence[str]]) -> str:
    """`catalogue` is what the text says. Each entry that is changed is no longer fuzzy."""
    lines = text.split("\n")
    spans = {span.line: span for span in spans_in(lines)}
    found: list[tuple[Span, list[str]]] = []
    for (context, words), strings in changes.items():
        message = catalogue.get(words, context)
        if message is None or message.lineno not in spans:
            fail("translating.entry_gone", None)
        keywords = [f"msgstr[{at}]" if message.pluralizable else "msgstr" for at in range(len(strings))]
        answers = [f"{keyword} {escape(string)}" for keyword, string in zip(keywords, strings, strict=True)]
        found.append((spans[message.lineno], answers))
    for span, answers in sorted(found, reverse=True):
        lines[span.first - 1 : span.last] = [*_finished(lines[span.first - 1 : span.answer - 1]), *answers]
    return "\n".join(lines)


def _finished(lines: Sequence[str]) -> Iterator[str]:
    """Without the flag `fuzzy`, and the previous words that go with it."""
    for line in lines:
        if line.lstrip().startswith("#,"):
            if flags := [flag for flag in map(str.strip, line.split(",")[1:]) if flag != "fuzzy"]:
                yield ", ".join(["#", *flags])
        elif not line.lstrip().startswith("#|"):
            yield line
