"""Which libraries the browser gets, to the byte. `.ci/renew_libraries.py` writes `lock.json`."""

import base64
import hashlib
import json
from functools import cache
from pathlib import Path
from typing import TypedDict

LOCK = Path(__file__).with_name("lock.json")


class Library(TypedDict):
    name: str
    version: str
    url: str
    size: int
    integrity: str
    """As npm writes it: the hash's name, a dash, and the hash in base 64."""
    files: dict[str, str]
    """Our name for each file that is taken out of a tarball, and its path there. A wheel stays whole."""


class Lock(TypedDict):
    editor: list[Library]
    pyodide: Library
    solver: Library
    rpds: Library


@cache
def locked() -> Lock:
    lock: Lock = json.loads(LOCK.read_bytes())
    return lock


def integrity(data: bytes) -> str:
    return "sha512-" + base64.b64encode(hashlib.sha512(data).digest()).decode()


def script_name(package: str) -> str:
    """`@codemirror/view` is kept as `codemirror-view.js`."""
    return package.removeprefix("@").replace("/", "-") + ".js"
