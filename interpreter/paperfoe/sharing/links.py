"""Packs as a text that can stand in a link.

Format 1 is `1.` and then each pack, with a dot between them: the zip that `pack` makes, compressed whole by
zlib, and written in base64url. The bot comes first, and then its host if that is not built in.
"""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping, Sequence

from paperfoe.files.limits import limits
from paperfoe.files.pack import TRANSLATION
from paperfoe.files.zips import files_in_zip, unwrapped
from paperfoe.problems import fail
from paperfoe.sharing.zipping import zip_of

FORMAT = "1"
MOST_PACKS = 2
LONGEST = 32_000
"""Of those that are made. A longer one still opens."""
NAME = "The link"
NOTES = re.compile(rb"^#[.:] .*\n", re.MULTILINE)
"""In a translation, what `translate` can write again. A link has no room for it."""
UNTRANSLATED = re.compile(
    rb"(?<=\n\n)(?:#, [a-z-]+-format\n)?"
    rb'(?:msg(?:ctxt|id|id_plural) ".*\n(?:".*\n)*)+(?:msgstr\S* ""\n)+(?:\n|\Z)'
)
"""Likewise an empty entry, unless it has a translator's comment."""


def link_text(packs: Sequence[Mapping[str, bytes]]) -> str:
    return ".".join([FORMAT, *map(_written, packs)])


def read_link(text: str) -> list[dict[str, bytes]]:
    """Each pack's files. A mail may have broken its lines, or put a full stop or a bracket after it."""
    unbroken = re.sub(r"\s", "", text)
    found = re.match(r"([0-9]{1,9})\.([\w-]+(?:\.[\w-]+)*)", unbroken, re.ASCII)
    if not found:
        fail("links.cut_short" if FORMAT.startswith(unbroken.rstrip(".")) else "links.damaged", None)
    if found[1] != FORMAT:
        fail("links.newer_format", None)
    if len(parts := found[2].split(".")) > MOST_PACKS:
        fail("links.damaged", None)
    return [files_in_zip(_read(part), NAME, unwrapped) for part in parts]


def _written(files: Mapping[str, bytes]) -> str:
    """Zeros fill it out, so that it ends in a letter: a chat may take a last `=` or `_` for punctuation."""
    lean = {path: _lean(data) for path, data in files.items() if TRANSLATION.fullmatch(path)}
    data = zlib.compress(zip_of({**files, **lean}), 9)
    return urlsafe_b64encode(data + bytes(3 - len(data) % 3)).decode()


def _lean(translation: bytes) -> bytes:
    return UNTRANSLATED.sub(b"", NOTES.sub(b"", translation))


def _read(text: str) -> bytes:
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(urlsafe_b64decode(text[: len(text) // 4 * 4]), limits().pack_size + 1)
    except zlib.error:
        fail("links.damaged", None)
    if len(data) > limits().pack_size:
        fail("links.too_large", None, most=limits().pack_size)
    if not stream.eof:
        fail("links.cut_short", None)
    return data
