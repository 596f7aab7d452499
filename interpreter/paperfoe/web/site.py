"""The page as a folder of static files, which plays a pack under Pyodide with no server of ours."""

import json
from contextlib import suppress
from pathlib import Path

from paperfoe.files.stores import is_inside
from paperfoe.files.writing import write_whole
from paperfoe.game.conversation import views
from paperfoe.game.replay import block_named
from paperfoe.loading.inputs import Inputs
from paperfoe.meaning.program import Program
from paperfoe.problems import fail
from paperfoe.sharing.zipping import checksum
from paperfoe.web.about import description_of
from paperfoe.web.bundle import engine_zip
from paperfoe.web.libraries.lock import locked
from paperfoe.web.messages import SiteSettings
from paperfoe.web.page import page_files, policy
from paperfoe.web.session import new_game

PYODIDE_VERSION = locked()["pyodide"]["version"]
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
RUNTIME_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
RUNTIME_NOTICE = b"Pyodide is under the Mozilla Public License 2.0. Its source: github.com/pyodide/pyodide\n"
LISTING = "paperfoe-site.json"
"""What was written, so that writing again replaces that and nothing else."""
PAPER = "#f6f2e9"
EDITION_MARK = b'  <div hidden data-edition="%s"></div>\n'
"""Hosts add scripts to index.html, so it is known by this, at its end, and not by a hash."""
TEXT_SUFFIXES = (".js", ".css", ".json", ".svg", ".txt")


def site_files(program: Program, inputs: Inputs, runtime: Path | None) -> dict[str, bytes]:
    host = program.packs[0]
    if block_named(program, "turn") is None:
        fail("game.no_turn", None, pack=host.name)
    # Wrong inputs are found here, and not by the first visitor.
    title = views.title(new_game(program, inputs))
    runtime_files = _runtime(runtime) if runtime else {}
    addresses = [*runtime_files] or [PYODIDE_CDN + name for name in RUNTIME_FILES]
    sources = "'self'" if runtime else f"'self' {PYODIDE_CDN}"
    security = policy({"script-src": f"{sources} 'wasm-unsafe-eval'", "connect-src": sources})
    files = page_files("site", title, security) | {
        "engine.zip": engine_zip(program, inputs),
        "manifest.json": _manifest(title, description_of(host)),
    }
    edition = checksum(b"".join([*files.values(), addresses[0].encode()]))[:16]
    settings: SiteSettings = {
        "pack": host.name,
        "title": title,
        "edition": edition,
        "runtime": addresses[: len(RUNTIME_FILES)],
    }
    files["settings.js"] = b"export " + _declared("SETTINGS", settings)
    files["index.html"] = files["index.html"].replace(
        b"</body>", EDITION_MARK % edition.encode() + b"</body>"
    )
    offline = files.pop("offline.js")
    hashes = {
        name: _hash(name, data) for name, data in (files | runtime_files).items() if name != "index.html"
    }
    # Not every browser takes a module as a service worker. It is also how they notice a new edition.
    files["offline.js"] = _declared("SETTINGS", settings) + _declared("HASHES", hashes) + offline
    return files | runtime_files


def _declared(name: str, value: object) -> bytes:
    return f"const {name} = {json.dumps(value, indent=2)};\n".encode()


def _hash(name: str, data: bytes) -> str:
    """As offline.js works it out. Git and FTP may change the line ends of text on its way to the host."""
    return checksum(data.replace(b"\r", b"") if name.endswith(TEXT_SUFFIXES) else data)


def write_site(folder: Path, files: dict[str, bytes]) -> None:
    """Whatever else is in the folder stays as it is."""
    earlier = _listed(folder)
    for name in files:
        if name not in earlier and (folder / name).exists():
            fail("web.in_the_way", None, path=str(folder / name))
    # Listed before they are written, so that a run that is cut short can be repeated.
    _list(folder, {*earlier, *files})
    for name, data in files.items():
        write_whole(folder / name, data)
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):
            (folder / name).parent.rmdir()
    _list(folder, {*files})


def _listed(folder: Path) -> set[str]:
    if not (folder / LISTING).exists():
        return set()
    try:
        names = {*json.loads((folder / LISTING).read_bytes())["files"]}
        return {name for name in names if is_inside(name) and _is_under(folder / name, folder)}
    except (ValueError, TypeError, KeyError):
        fail("web.in_the_way", None, path=str(folder / LISTING))


def _is_under(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())


def _list(folder: Path, names: set[str]) -> None:
    write_whole(folder / LISTING, json.dumps({"files": sorted(names)}, indent=2).encode())


def _runtime(folder: Path) -> dict[str, bytes]:
    """In a folder named after their content, so a browser may keep them for ever."""
    if missing := [name for name in RUNTIME_FILES if not (folder / name).is_file()]:
        fail("web.no_runtime", None, folder=str(folder), missing=missing[0], version=PYODIDE_VERSION)
    # Many hosts do not know that `.mjs` is JavaScript, and a browser then refuses to run it.
    files = {name.replace(".mjs", ".js"): (folder / name).read_bytes() for name in RUNTIME_FILES}
    under = f"pyodide-{checksum(b''.join(files.values()))[:8]}"
    return {f"{under}/{name}": data for name, data in (files | {"NOTICE.txt": RUNTIME_NOTICE}).items()}


def _manifest(title: str, description: str) -> bytes:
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
