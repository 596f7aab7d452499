"""`engine.zip`: the Python that plays a game, the libraries that it needs, and the packs."""

import json
import zipfile
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path, PurePath

from paperfoe.files.limits import limits
from paperfoe.files.pack import Pack, is_rule_file
from paperfoe.files.text import read_bytes
from paperfoe.files.workbooks import is_workbook
from paperfoe.loading.inputs import Inputs
from paperfoe.meaning.program import Program
from paperfoe.sharing.zipping import zip_of
from paperfoe.syntax import grammar
from paperfoe.web.about import contents_for_players, seek_pictures
from paperfoe.web.cldr import babel_files, solid_zip
from paperfoe.web.editions import named_after_content
from paperfoe.web.spare import SPARE_LISTING

OWN_PARTS = (
    *("__init__.py", "version.py", "site_main.py", "problems", "files", "syntax", "meaning"),
    *("functions", "checker", "engine", "game", "loading", "analysis", "printing", "language"),
    *("web/__init__.py", "web/messages.py", "web/session.py", "web/starting.py"),
    *("web/about.py", "web/markup.py", "web/earlier.py", "web/addons.py", "web/in_browser.py"),
    *("web/bytecode.py", "web/languages.py", "web/spare.py"),
)
LIBRARIES = {
    "chardet": "chardet",
    "lark": "lark",
    "packaging": "packaging",
    "yaml": "pyyaml",
    "jinja2": "jinja2",
    "markupsafe": "markupsafe",
    "markdown_it": "markdown-it-py",
    "mdurl": "mdurl",
}
"""Each module and its distribution."""
FOR_WORKBOOKS = {"openpyxl": "openpyxl", "et_xmlfile": "et_xmlfile", "xlfmt": "xlfmt"}
SUFFIXES = (".py", ".lark", ".toml", ".bin", ".html", ".po")


def engine_zip(
    program: Program, inputs: Inputs, language: str | None = None, spare: Mapping[str, str] | None = None
) -> bytes:
    """`spare` has the address of each module that is fetched when it is first imported."""
    files: dict[str, bytes] = {}
    seek_pictures(program)
    for pack in program.packs:
        files |= {f"packs/{pack.name}/{path}": data for path, data in _contents(pack).items()}
    files |= _python(LIBRARIES | (FOR_WORKBOOKS if any(map(is_workbook, files)) else {}))
    facts = f"facts{inputs.facts_file.suffix}" if inputs.facts_file else None
    if facts and inputs.facts_file:
        files[facts] = read_bytes(inputs.facts_file)
    settings = {
        "packs": [pack.name for pack in program.packs],
        "scenario": inputs.scenario,
        "facts": facts,
        "set": inputs.settings,
        "seed": inputs.seed,
        "language": language,
        "limits": limits()._asdict(),
    }
    files["settings.json"] = json.dumps(settings).encode()
    files[SPARE_LISTING] = json.dumps(spare or {}).encode()
    return zip_of(files, zipfile.ZIP_DEFLATED)


@cache
def babel_zip() -> dict[str, bytes]:
    """By its address. A game that has no translation never opens it."""
    return named_after_content("babel", {"python.zip": solid_zip(babel_files() | dict(_licences("babel")))})


def _contents(pack: Pack) -> dict[str, bytes]:
    """A lone file may be called anything, but among other files only its ending marks it as rules."""
    unmarked = [path for path in pack.rule_files if not is_rule_file(path)]
    files = contents_for_players(pack)
    return {f"{path}.rules" if path in unmarked else path: data for path, data in files.items()}


def _python(libraries: dict[str, str]) -> Iterator[tuple[str, bytes]]:
    yield f"python/paperfoe/syntax/{grammar.READY_MADE.name}", grammar.saved_parser()
    for part in OWN_PARTS:
        yield from _sources("paperfoe", part)
    for module, name in libraries.items():
        yield from _sources(module, "")
        yield from _licences(name)


def _licences(name: str) -> Iterator[tuple[str, bytes]]:
    for file in distribution(name).files or ():
        if is_licence(file):
            yield f"licenses/{name}{file.suffix.removesuffix('.txt')}.txt", file.read_binary()


def is_licence(file: PurePath) -> bool:
    return file.name.startswith(("LICENSE", "LICENCE")) and file.suffix != ".py"


def _sources(module: str, part: str) -> Iterator[tuple[str, bytes]]:
    spec = find_spec(module)
    assert spec and spec.origin
    package = Path(spec.origin).parent
    for path in (package / part, *(package / part).rglob("*")):
        if path.suffix in SUFFIXES:
            yield f"python/{module}/{path.relative_to(package).as_posix()}", path.read_bytes()
