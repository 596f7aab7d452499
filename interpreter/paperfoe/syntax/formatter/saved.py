"""Formats a file as it was saved, keeping its encoding and its line endings."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from paperfoe.files.limits import limits
from paperfoe.files.text import decode, encoding_of
from paperfoe.problems import Error, Source, fail, problem
from paperfoe.syntax.formatter import format_text

LINE_END = re.compile("\r\r?\n|\r|\n")
BIG_ENDIAN = {"utf-16": codecs.BOM_UTF16_BE, "utf-32": codecs.BOM_UTF32_BE}


def format_saved(data: bytes, name: str) -> bytes:
    """Raises `Error` rather than lose anything."""
    source = decode(data, name)
    text = format_text(source)
    if text == source.text:
        return data
    encoding = encoding_of(data)
    assert encoding
    written = data.decode(encoding)
    exact = Source(name, LINE_END.sub("\n", written))
    ending = Counter(LINE_END.findall(written) or ["\n"]).most_common(1)[0][0]
    for draft in _drafts(exact, source, text):
        saved = _encoded(draft.replace("\n", ending), encoding, like=data)
        if len(saved) > limits().file_size:
            fail("syntax.layout_too_large", None, file=name)
        with suppress(Error):
            if decode(saved, name).text == text:
                return saved
    raise Error([problem("syntax.damaged_letters", None, file=name)])


def _encoded(text: str, encoding: str, like: bytes) -> bytes:
    """Left to itself, Python writes the marked encodings in this machine's byte order."""
    if (mark := BIG_ENDIAN.get(encoding)) and like.startswith(mark):
        return mark + text.encode(f"{encoding}-be", "replace")
    return text.encode(encoding, "replace")


def _drafts(exact: Source, source: Source, text: str) -> Iterator[str]:
    """Reading drops invisible spaces and respells accents, but in comments and text they should stay."""
    if exact.text != source.text:
        with suppress(Error):
            yield format_text(exact)
    yield text
