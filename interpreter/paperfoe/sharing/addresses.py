"""What the SOURCE of `install` means. Only the forms here ever reach git."""

import os
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from paperfoe.files.stores import is_inside
from paperfoe.files.text import shortened
from paperfoe.problems import PathError, problem

SCHEMES = ("https", "http", "ssh", "git", "file")
USER = r"(?:\w[\w.%+~:-]*@)"
HOST = r"(?:\w[\w.-]*|\[[0-9A-Fa-f:]+\])"
PATH = r"[^\x00-\x1f\x7f@#]*"
ADDRESS = re.compile(
    rf"(?:git\+)?(?P<url>(?:https?|ssh|git)://{USER}?{HOST}(?::\d+)?/{PATH}|file://(?:localhost)?/{PATH}"
    rf"|\w[\w.-]*@{HOST}:(?![-:]){PATH})"
    r"(?:@(?P<tag>[^#]+))?(?:#subdirectory=(?P<folder>.+))?"
)
TAG = re.compile(r"\w[\w./+-]*")


class Address(NamedTuple):
    """A git repository, a tag, branch or commit in it, and a folder in that. Either may be ""."""

    url: str
    tag: str
    folder: str

    @property
    def shown(self) -> str:
        """Without any password or token, which must not be kept or printed."""
        return without_secrets(self.url)


def without_secrets(text: str) -> str:
    return re.sub(r"(https?://)[^/\s]*@", r"\1", text)


def git_address(source: str, tag: str, folder: str) -> Address | None:
    """`None` for a zip or an ordinary folder. `URL@TAG#subdirectory=FOLDER` is read as pip reads it."""
    if os.path.exists(source):
        is_bare = os.path.isfile(Path(source, "HEAD")) and os.path.isdir(Path(source, "objects"))
        if not (tag or is_bare):
            return None
        url = Path(source).resolve().as_uri()
    elif found := ADDRESS.fullmatch(source):
        url, tag, folder = found["url"], tag or found["tag"] or "", folder or unquote(found["folder"] or "")
        if url.lower().endswith(".zip"):
            raise _wrong("sharing.zip_address", source)
    elif re.search(r"://|::|^[\w.-]+@.+:", source):
        raise _wrong("sharing.address", source)
    else:
        return None
    if tag and not TAG.fullmatch(tag):
        raise _wrong("sharing.tag", tag)
    return Address(url, tag, sub_folder(folder))


def sub_folder(written: str) -> str:
    folder = re.sub(r"^(?:\.(?:/|$))+", "", written.replace("\\", "/")).rstrip("/")
    if folder and not is_inside(folder):
        raise _wrong("sharing.sub_folder", written)
    return folder


def _wrong(kind: str, text: str) -> PathError:
    return PathError([problem(kind, None, text=shortened(without_secrets(text), 200))])
