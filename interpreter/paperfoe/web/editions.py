"""What makes a page's files one edition of a web app that runs Pyodide and works offline."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from paperfoe.problems import fail
from paperfoe.sharing.zipping import checksum
from paperfoe.web.libraries.lock import locked
from paperfoe.web.messages import EditionSettings

PYODIDE_VERSION = locked()["pyodide"]["version"]
RUNTIME_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
RUNTIME_NOTICE = b"Pyodide is under the Mozilla Public License 2.0. Its source: github.com/pyodide/pyodide\n"
PAPER = "#f6f2e9"
EDITION_MARK = b'  <div hidden data-edition="%s"></div>\n'
"""Hosts add scripts to index.html, so it is known by this, at its end, and not by a hash."""
TEXT_SUFFIXES = (".js", ".css", ".json", ".svg", ".txt")


def edition_of(files: dict[str, bytes], runtime: list[str]) -> str:
    return checksum(b"".join([*files.values(), *map(str.encode, runtime)]))[:16]


def as_edition(
    files: dict[str, bytes], lasting: dict[str, bytes], settings: EditionSettings
) -> dict[str, bytes]:
    """`files` have index.html and offline.js among them. `lasting` are named after their content."""
    mark = EDITION_MARK % settings["edition"].encode()
    files = files | {
        "settings.js": b"export " + _declared("SETTINGS", settings),
        "index.html": files["index.html"].replace(b"</body>", mark + b"</body>"),
    }
    offline = files.pop("offline.js")
    hashes = {name: _hash(name, data) for name, data in (files | lasting).items() if name != "index.html"}
    # Not every browser takes a module as a service worker. It is also how they notice a new edition.
    files["offline.js"] = _declared("SETTINGS", settings) + _declared("HASHES", hashes) + offline
    return files | lasting


def pyodide_files(folder: Path) -> dict[str, bytes]:
    if missing := [name for name in RUNTIME_FILES if not (folder / name).is_file()]:
        fail("web.no_runtime", None, folder=str(folder), missing=missing[0], version=PYODIDE_VERSION)
    return as_pyodide((folder / name).read_bytes() for name in RUNTIME_FILES)


def as_pyodide(contents: Iterable[bytes]) -> dict[str, bytes]:
    """They come in the order of `RUNTIME_FILES`."""
    # Many hosts do not know that `.mjs` is JavaScript, and a browser then refuses to run it.
    files = {name.replace(".mjs", ".js"): data for name, data in zip(RUNTIME_FILES, contents, strict=True)}
    return named_after_content("pyodide", files | {"NOTICE.txt": RUNTIME_NOTICE})


def named_after_content(name: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """In a folder of their own, so a browser may keep them for ever."""
    under = f"{name}-{checksum(b''.join(files.values()))[:8]}"
    return {f"{under}/{path}": data for path, data in files.items()}


def app_manifest(title: str, description: str) -> bytes:
    sizes = (192, 512)
    manifest = {
        "name": title,
        "description": description,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [{"src": f"icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png"} for n in sizes],
    }
    return json.dumps(manifest, indent=2).encode()


def _declared(name: str, value: object) -> bytes:
    return f"const {name} = {json.dumps(value, indent=2)};\n".encode()


def _hash(name: str, data: bytes) -> str:
    """As offline.js works it out. Git and FTP may change the line ends of text on its way to the host."""
    return checksum(data.replace(b"\r", b"") if name.endswith(TEXT_SUFFIXES) else data)
