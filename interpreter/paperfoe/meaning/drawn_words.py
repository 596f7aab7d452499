"""The words that an SVG picture holds as text, such as the names on a map."""

import html
import re
from collections.abc import Iterator

from paperfoe.files.limits import limits
from paperfoe.language import Entry, Language
from paperfoe.language.entries import escaped, split

TEXT = re.compile(rb"<(?:text|tspan|textPath)(?:\s[^<>]*)?(?<!/)>([^<]+)")
NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def drawn_entries(svg: bytes) -> Iterator[tuple[int, Entry]]:
    """Each with its line."""
    line, at = 1, 0
    for found in TEXT.finditer(svg):
        line, at = line + svg.count(b"\n", at, found.start(1)), found.start(1)
        yield line, _entry_of(found[1])


def with_told_words(svg: bytes, language: Language) -> bytes:
    """Only text is replaced, and only by text. The picture grows no larger than a file may be."""
    room = limits().file_size - len(svg)

    def told(found: re.Match[bytes]) -> bytes:
        nonlocal room
        words = NOT_IN_XML.sub(" ", split(language.find(_entry_of(found[1])) or "")[0])
        written = html.escape(words).encode("ascii", "xmlcharrefreplace")
        room -= len(written)
        return found[0].removesuffix(found[1]) + written if written and room > 0 else found[0]

    return TEXT.sub(told, svg)


def _entry_of(written: bytes) -> Entry:
    return Entry(escaped(" ".join(html.unescape(written.decode(errors="replace")).split())), None, "picture")
