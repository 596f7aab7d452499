"""Bytes to text, however the file was saved. Rules, facts, cards and tables all come through here."""

import codecs
import os
import re
import unicodedata
from pathlib import Path

from paperfoe.files.limits import limits
from paperfoe.problems import PathError, Source, closest, fail, problem

DASHES = "‐‑‒–—―−﹣－﹘⁃⸺⸻"

# UTF-32's marks begin like UTF-16's, so they come first.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet, a Word document or a zip",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
# Accented letters and punctuation in UTF-8. These runs make no sense in Windows-1252.
SURELY_UTF8 = re.compile(rb"[\xc2\xc3][\xa0-\xbf]|\xe2[\x80-\x89][\x80-\xbf]")
WIDE = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
WINDOWS = {byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


def decode(data: bytes, name: str) -> Source:
    """The text, with `\\n` line ends and each accented letter spelt one way."""
    check_size(len(data), name)
    for start, kind in NOT_TEXT.items():
        if data.startswith(start):
            fail("files.not_text", None, file=name, kind=kind)
    text = _characters(data, name).rstrip("\x1a\x00")
    if "\x00" in text:
        fail("files.not_text", None, file=name, kind="a picture, a program or the like")
    text = re.sub("\r\r?\n|\r", "\n", text)
    text = text.replace("\ufeff", "").replace("\u200b", "")
    # Putting a long run of accents in order takes quadratic time, and no word has one.
    if not text.isascii() and not _piles_accents(text):
        text = unicodedata.normalize("NFC", text)
    return Source(name, text)


def read_source(path: str | Path) -> Source:
    return decode(read_bytes(Path(path)), str(path))


def read_bytes(path: Path) -> bytes:
    """A file's bytes, but no more of them than shows that it is too large."""
    try:
        with path.open("rb") as file:
            data = file.read(min(limits().file_size + 1, 2**31 - 1))
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise missing(path) from None
    except OSError as error:
        fail("files.unreadable", None, file=str(path), reason=error.strerror)
    check_size(len(data), str(path))
    return data


def missing(path: Path) -> PathError:
    try:
        near = closest(path.name, os.listdir(path.parent))
    except (OSError, ValueError):
        near = None
    suggestion = near and str(path.with_name(near))
    return PathError([problem("files.no_such_path", None, path=str(path), suggestion=suggestion)])


def check_size(size: int, name: str) -> None:
    if size > limits().file_size:
        fail("files.too_large", None, file=name, most=limits().file_size)


def plain_dashes(text: str) -> str:
    return text if text.isascii() else re.sub(f"[{DASHES}]", "-", text)


def narrowed(text: str) -> str:
    """Without the wide letters, digits and signs that an East Asian keyboard types."""
    return text if text.isascii() else text.translate(WIDE)


def shortened(text: str, width: int = 60) -> str:
    """Enough of someone's text to know it by in a message."""
    text = " ".join(text[: width * 4].split())
    return text if len(text) <= width else text[: width - 1] + "…"


def _characters(data: bytes, name: str) -> str:
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            fail("files.not_text", None, file=name, kind="a damaged file")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        if data.startswith(codecs.BOM_UTF8) or SURELY_UTF8.search(data):
            # Pieced together from both encodings: only the stray bytes are Windows-1252.
            strays = {0xDC00 + byte: letter for byte, letter in WINDOWS.items()}
            return data.decode("utf-8", "surrogateescape").translate(strays)
        return data.decode("cp1252", "replace")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    start = data.rstrip(b"\x00")[:2000]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 8 and min(even, odd) * 4 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _piles_accents(text: str) -> bool:
    accents = "".join(letter for letter in set(text) if unicodedata.combining(letter))
    return bool(accents and re.search(f"[{accents}]{{32}}", text))
