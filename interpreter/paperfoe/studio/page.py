"""The studio's files. Its two forms differ only in their `main.js`, and in what that imports."""

import base64
import hashlib
import json
from pathlib import Path
from string import Template
from typing import Literal

from paperfoe.syntax import words
from paperfoe.web import page as play
from paperfoe.web.libraries import import_map

FOLDER = Path(__file__).parent / "files"
FORMS = ("local", "static")
Form = Literal["local", "static"]


def security(more: dict[str, str] | None = None) -> str:
    """CodeMirror writes its own styles into the page. The import map is the only script that stands in it."""
    digest = base64.b64encode(hashlib.sha256(_imports().encode()).digest()).decode()
    own = {
        "script-src": f"'self' 'wasm-unsafe-eval' 'sha256-{digest}'",
        "style-src": "'self' 'unsafe-inline'",
        "img-src": "'self' data: blob:",
    }
    return play.policy(own | (more or {}))


def studio_files(form: Form, libraries: dict[str, bytes]) -> dict[str, bytes]:
    """`libraries` are the editor's. The player's page lies under `play/`."""
    others = {FOLDER / other for other in FORMS if other != form}
    own = {
        path.relative_to(FOLDER).as_posix(): path for path in _files_in(FOLDER) if path.parent not in others
    }
    played = {f"play/{path.name}": path for path in _files_in(play.FOLDER / "page") if path.suffix != ".html"}
    files = {name: path.read_bytes() for name, path in (own | played).items()}
    sheets = "\n  ".join(f'<link rel="stylesheet" href="{name}">' for name in own if name.endswith(".css"))
    index = Template(files["index.html"].decode())
    filled = index.substitute(policy=security(), imports=_imports(), sheets=sheets, form=form)
    return files | libraries | {"index.html": filled.encode(), "writing/words.js": _words().encode()}


def _files_in(folder: Path) -> list[Path]:
    """Declarations of types are only for the checker."""
    return [path for path in sorted(folder.rglob("[!.]*.*")) if path.suffix != ".ts"]


def _imports() -> str:
    return json.dumps({"imports": import_map() | {"play/": "./play/"}})


def _words() -> str:
    """The keywords as a module, so that the editor has its colours before Python has started."""
    lists = {name: sorted(getattr(words, name)) for name in ("KEYWORDS", "DECLARING", "LINE_WORDS")}
    named = {**lists, "ALWAYS_KEYWORD": dict(sorted(words.ALWAYS_KEYWORD.items()))}
    return "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in named.items())
