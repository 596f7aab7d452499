"""Where the studio may write. The page checks names too, in `names.js`, but is not trusted to."""

import os
import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

from paperfoe.files.manifest import MANIFEST
from paperfoe.files.pack import DATA_SUFFIXES, PICTURE_SUFFIXES
from paperfoe.files.stores import carried_folder, check_pack_size, is_inside, is_litter, one_spelling
from paperfoe.files.text import check_size
from paperfoe.problems import fail
from paperfoe.sharing.zipping import NOT_ON_WINDOWS

SUFFIXES = (".rules", ".po", ".md", ".pdf", ".gif", ".ods", *DATA_SUFFIXES, *PICTURE_SUFFIXES)
BARE_NAMES = ("readme", "license", "licence", "copying", "notice", "authors", "changelog")
"""Only these kinds are made, so a stranger's zip cannot plant a program, a shortcut or a repository."""
LONGEST_PATH = 150
ALIASES = re.compile(r"~\d|(?:^|/)(?:con(?:in|out)\$|(?:com|lpt)[¹²³]|(?:con|prn|aux|nul) +)(?:[./]|$)")
"""More that Windows takes for something else: `GIT~1` is its short name for `.git`."""


def check_name(path: str) -> None:
    """Of a new file or folder."""
    is_unseen = any(unicodedata.category(letter) in ("Cc", "Cf") for letter in path)
    is_special = NOT_ON_WINDOWS.search(path.lower()) or ALIASES.search(path.lower())
    is_hidden = any(map(is_litter, path.split("/")))
    is_odd = len(path) > LONGEST_PATH or path != one_spelling(path)
    if not is_inside(path) or is_unseen or is_special or is_hidden or is_odd:
        fail("keeping.bad_name", None, path=path)


def check_new_file(path: str, others: Iterable[str]) -> None:
    check_name(path)
    name = path.rpartition("/")[2].lower()
    if not name.endswith(SUFFIXES) and name not in BARE_NAMES:
        fail("keeping.bad_kind", None, path=path)
    if name == MANIFEST and path not in (MANIFEST, carried_folder(path) + MANIFEST):
        fail("keeping.inner_pack", None, path=path)
    for other in others:
        if other != path and _clash(path, other):
            fail("keeping.same_name", None, path=path, other=other)


def _clash(one: str, other: str) -> bool:
    """Whether they part ways only by capitals, or one is a file where the other needs a folder."""
    for mine, theirs in zip(one.split("/"), other.split("/"), strict=False):
        if mine != theirs:
            return mine.lower() == theirs.lower()
    return True


def check_sizes(bot: str, files: Mapping[str, bytes]) -> None:
    check_pack_size(bot, len(files), sum(map(len, files.values())))
    for path, data in files.items():
        check_size(len(data), path)


def is_direct(path: Path) -> bool:
    """Whether no link or junction lies on the way. The shelf's own folder has been resolved."""
    return Path(os.path.realpath(path)) == path


def direct(path: Path) -> Path:
    if not is_direct(path):
        fail("keeping.link", None, path=path.name)
    return path
