"""Formats a file as it was saved, keeping its encoding and its line endings."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from paperfoe.files.limits import limits
from paperfoe.files.text import decode
from paperfoe.problems import Error, Source, fail, problem
from paperfoe.syntax.formatter import format_text

LINE_END = re.compile("\r\r?\n|\r|\n")
MARK = "\ufeff"
ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252")


def format_saved(data: bytes, name: str) -> bytes:
    """Raises `Error` rather than lose anything."""
    source = decode(data, name)
    text = format_text(source)
    if text == source.text:
        return data
    encoding, written = _as_written(data, source)
    exact = Source(name, LINE_END.sub("\n", written.removeprefix(MARK)))
    ending = Counter(LINE_END.findall(written) or ["\n"]).most_common(1)[0][0]
    for draft in _drafts(exact, source, text):
        saved = (MARK * written.startswith(MARK) + draft.replace("\n", ending)).encode(encoding, "replace")
        if len(saved) > limits().file_size:
            fail("syntax.layout_too_large", None, file=name)
        with suppress(Error):
            if decode(saved, name).text == text:
                return saved
    raise Error([problem("syntax.damaged_letters", None, file=name)])


def _as_written(data: bytes, source: Source) -> tuple[str, str]:
    """The encoding in which these bytes are that text, and every character that they hold."""
    for encoding in ENCODINGS:
        with suppress(UnicodeError, Error):
            written = data.decode(encoding)
            if decode(written.encode(), source.name).text == source.text:
                return encoding, written
    if source.text.count("\ufffd") > data.count("\ufffd".encode()):
        fail("syntax.damaged_letters", None, file=source.name)
    # The file mixes two encodings, so it has none to keep.
    return "utf-8", source.text.replace("\n", "\r\n" if b"\r\n" in data else "\n")


def _drafts(exact: Source, source: Source, text: str) -> Iterator[str]:
    """Reading drops invisible spaces and respells accents, but in comments and text they should stay."""
    if exact.text != source.text:
        with suppress(Error):
            yield format_text(exact)
    yield text
