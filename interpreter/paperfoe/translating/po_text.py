"""A `.po` file as text: where its entries stand, and what Babel would not keep or must not add."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from babel.messages import Catalog, Message
from babel.messages.pofile import normalize, unescape, write_po

STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
PREVIOUS = re.compile(r'\| *(?:msgctxt|msgid|")')
PREVIOUS_ID = re.compile(rf"msgid(?:_plural)? *((?:{STRING.pattern}[| ]*)+)")
GUESSED_FLAGS = {"python-format", "python-brace-format"}
"""Babel sets them on seeing `%` or `{`. Other tools would then refuse a place such as `{count(foes)}`."""
UNWRAPPED = 1_000_000
"""At any usual width, Babel breaks a previous `msgid` inside its quotes."""


class Span(NamedTuple):
    """One entry's lines, counted from 1. `line` has its `msgid`, and `answer` its first `msgstr`."""

    first: int
    line: int
    answer: int
    last: int
    forms: int

    def of(self, lines: Sequence[str]) -> Sequence[str]:
        return lines[self.first - 1 : self.last]


def spans_in(lines: Sequence[str]) -> Iterator[Span]:
    """Of every entry that is not obsolete, with its comments. The header is one too."""
    first = line = answer = last = forms = 0
    for number, text in enumerate(map(str.strip, [*lines, "#"]), 1):
        if answer and text.startswith(("#", "msgctxt", "msgid")):
            yield Span(first, line, answer, last, forms)
            first = line = answer = forms = 0
        if text.startswith("#~"):
            first = 0
        elif text:
            first, last = first or number, number
            if text.startswith("msgstr"):
                answer, forms = answer or number, forms + 1
            elif text.startswith("msgid") and not text.startswith("msgid_plural"):
                line = number


class Header(NamedTuple):
    """Babel would drop the fields of Poedit and Weblate, and put in people who do not exist."""

    comments: Sequence[str]
    fields: Mapping[str, str]

    @classmethod
    def read(cls, lines: Sequence[str]) -> Header | None:
        span = next((span for span in spans_in(lines) if is_header(span, lines)), None)
        if span is None:
            return None
        fields = (line.partition(":") for line in _joined(lines[span.answer - 1 : span.last]).split("\n"))
        comments = [line for line in span.of(lines) if line.startswith("#")]
        return cls(comments, {name.strip(): value.strip() for name, colon, value in fields if colon})

    @property
    def text(self) -> str:
        fields = "".join(f"{name}: {value}\n" for name, value in self.fields.items())
        return "\n".join([*self.comments, 'msgid ""', f"msgstr {normalize(fields, width=0)}", "", ""])

    @property
    def forms(self) -> int | None:
        found = re.search(r"nplurals *= *(\d{1,2})\b", self.fields.get("Plural-Forms", ""))
        return int(found[1]) if found else None


def is_header(span: Span, lines: Sequence[str]) -> bool:
    before = (line for line in lines[span.first - 1 : span.answer - 1] if not line.lstrip().startswith("#"))
    return not _joined(before)


def comments_of(message: Message) -> list[str]:
    """The translator's. Babel reads the lines of a previous `msgid` as comments too."""
    return [comment for comment in message.user_comments if not PREVIOUS.match(comment)]


def previous_of(message: Message) -> list[str]:
    """The `msgid`, and any `msgid_plural`, for which a fuzzy entry was translated."""
    written = " ".join(filter(PREVIOUS.match, message.user_comments))
    return [_joined([strings]) for strings in PREVIOUS_ID.findall(written)]


def text_of(messages: Iterable[Message], forms: int, *, obsolete: bool = False) -> str:
    """These entries, with an empty line after each."""
    catalogue, file = Catalog(), io.BytesIO()
    catalogue.mime_headers = [("Plural-Forms", f"nplurals={forms}")]
    for at, message in enumerate(messages):
        message.flags -= GUESSED_FLAGS
        if obsolete:
            catalogue.obsolete[str(at)] = message
        else:
            catalogue[message.id] = message
    write_po(file, catalogue, width=UNWRAPPED, omit_header=True, include_previous=True)
    return file.getvalue().decode()


def _joined(lines: Iterable[str]) -> str:
    return "".join(unescape(string) for line in lines for string in STRING.findall(line))
