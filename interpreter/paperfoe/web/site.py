"""The page as a folder of static files, which plays a pack under Pyodide with no server of ours."""

import json
from contextlib import suppress
from pathlib import Path

from paperfoe.files.stores import is_inside
from paperfoe.files.writing import write_whole
from paperfoe.game.conversation import views
from paperfoe.game.replay import block_named
from paperfoe.language import speaking
from paperfoe.loading.inputs import Inputs
from paperfoe.meaning.languages import language_codes, language_of
from paperfoe.meaning.program import Program
from paperfoe.meaning.telling import told
from paperfoe.problems import fail
from paperfoe.web.about import description_of
from paperfoe.web.bundle import babel_zip, engine_zip
from paperfoe.web.editions import (
    PYODIDE_VERSION,
    RUNTIME_FILES,
    app_manifest,
    as_edition,
    edition_of,
    pyodide_files,
)
from paperfoe.web.languages import starting_code
from paperfoe.web.messages import SiteSettings
from paperfoe.web.page import page_files, policy
from paperfoe.web.session import new_game

PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
LISTING = "paperfoe-site.json"
"""What was written, so that writing again replaces that and nothing else."""


def site_files(
    program: Program, inputs: Inputs, runtime: Path | None, language: str | None = None
) -> dict[str, bytes]:
    return site_with(program, inputs, pyodide_files(runtime) if runtime else {}, language)


def site_with(
    program: Program, inputs: Inputs, runtime: dict[str, bytes], language: str | None = None
) -> dict[str, bytes]:
    """With no `runtime` files, it takes Pyodide from its CDN."""
    host = program.packs[0]
    if block_named(program, "turn") is None:
        fail("game.no_turn", None, pack=host.name)
    # Wrong inputs are found here, and not by the first visitor.
    game, start = new_game(program, inputs), starting_code(program, language)
    for code in language_codes(program):
        language_of(program, code)
    with speaking(language_of(program, start)):
        manifest = app_manifest(views.title(game), told(description_of(host)))
    spare = babel_zip()
    addresses = [*runtime] or [PYODIDE_CDN + name for name in RUNTIME_FILES]
    sources = "'self'" if runtime else f"'self' {PYODIDE_CDN}"
    security = policy({"script-src": f"{sources} 'wasm-unsafe-eval'", "connect-src": sources})
    files = page_files("site", game, start, security) | {
        "engine.zip": engine_zip(program, inputs, start, {"babel": next(iter(spare))}),
        "manifest.json": manifest,
    }
    settings: SiteSettings = {
        "pack": host.name,
        "title": views.title(game),
        "edition": edition_of(files, addresses),
        "waits": False,
        "runtime": [*addresses[: len(RUNTIME_FILES)], *spare],
    }
    return as_edition(files, runtime | spare, settings)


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
