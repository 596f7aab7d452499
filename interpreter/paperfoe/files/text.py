"""Bytes to text, however the file was saved. Rules, facts, cards and tables all come through here."""

import os
import re
import unicodedata
from pathlib import Path

import chardet

from paperfoe.files.code_pages import SCRIPTS, warn_of_guess
from paperfoe.files.limits import limits
from paperfoe.problems import PathError, Source, closest, fail, problem

DASHES = "‐‑‒–—―−﹣－﹘⁃⸺⸻"

ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *SCRIPTS,
)
NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet, a Word document or a zip",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
BINARY = "a picture, a program, a damaged file or the like"
WIDE = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def encoding_of(data: bytes, among: tuple[str, ...] = ENCODINGS) -> str | None:
    """None if the bytes are not text."""
    # In capitals, a list that starts with "BMP-2" would pass for a picture. DOS ends a text with 1A.
    sample = (data[:2].lower() + data[2:]).replace(b"\x1a", b" ")
    found = chardet.detect(
        sample,
        include_encodings=among,
        no_match_encoding="utf-8",
        max_bytes=len(data) + 1,
        compat_names=False,
    )
    return found["encoding"]


def characters(data: bytes, name: str) -> str:
    """Every character as it was saved, but for a byte order mark. Raises `Error` if it is not text."""
    return _decoded(data, name)[0]


def _decoded(data: bytes, name: str) -> tuple[str, str]:
    for start, kind in NOT_TEXT.items():
        if data.startswith(start):
            fail("files.not_text", None, file=name, kind=kind)
    encoding = encoding_of(data)
    if encoding is None:
        fail("files.not_text", None, file=name, kind=BINARY)
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        fail("files.not_text", None, file=name, kind="a damaged file")


def decode(data: bytes, name: str) -> Source:
    check_size(len(data), name)
    text, encoding = _decoded(data, name)
    source = source_of(text, name)
    warn_of_guess(source, encoding)
    return source


def source_of(text: str, name: str) -> Source:
    """The text, with `\\n` line ends and each accented letter spelt one way."""
    text = text.rstrip("\x1a\x00")
    if "\x00" in text:
        fail("files.not_text", None, file=name, kind=BINARY)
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


def _piles_accents(text: str) -> bool:
    accents = "".join(letter for letter in set(text) if unicodedata.combining(letter))
    return bool(accents and re.search(f"[{accents}]{{32}}", text))
