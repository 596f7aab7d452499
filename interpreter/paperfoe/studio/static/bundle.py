"""All the Python that a lane has in the browser. Whatever a topic comes to need is added here."""

import json
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from paperfoe.files.finding import shipped
from paperfoe.sharing.zipping import zip_of
from paperfoe.syntax import grammar
from paperfoe.web.bundle import FOR_WORKBOOKS, LIBRARIES, is_licence
from paperfoe.web.cldr import babel_files, solid_zip
from paperfoe.web.editions import named_after_content
from paperfoe.web.libraries import Progress, rpds_wheel, solver_wheel
from paperfoe.web.spare import SPARE_LISTING

NOT_IN_A_LANE = ("cli/", "editor/server/", "studio/files/", "studio/local/", "shipped/")
SHIPPED = ("rules", "schemas", "docs")
SPARE: tuple[dict[str, str], ...] = (
    FOR_WORKBOOKS,
    {"jinja2": "jinja2", "markupsafe": "markupsafe"},
    {"rich": "rich"},
    {"segno": "segno"},
    {
        "jsonschema": "jsonschema",
        "jsonschema_specifications": "jsonschema-specifications",
        "referencing": "referencing",
        "attrs": "attrs",
        "attr": "attrs",
    },
)
"""Libraries that a lane unpacks only if it imports one of them, as modules and their distributions."""
WHEELS = {"z3": solver_wheel, "rpds": rpds_wheel}
"""These are spare too. They are not plain Python, so the installed ones will not do."""
UNUSED_FOLDERS = {"__pycache__", "tests", "benchmarks", "include", "sboms"}
UNUSED_SUFFIXES = (".pyi", ".ts", ".c", ".pyx")
NATIVE_SUFFIXES = (".so", ".pyd", ".dylib", ".dll")
SOLVER_NOTICE = b"z3 is under the MIT License, by Microsoft. Its source: github.com/Z3Prover/z3\n"


def engine_zip(spare: Mapping[str, str]) -> bytes:
    """What every lane starts with. `spare` has the address of each spare module's zip."""
    own = dict(_module("paperfoe", NOT_IN_A_LANE))
    own[f"paperfoe/syntax/{grammar.READY_MADE.name}"] = grammar.saved_parser()
    for folder in SHIPPED:
        own |= _files_in(shipped(folder), f"paperfoe/shipped/{folder}")
    own["paperfoe/shipped/README.md"] = shipped("README.md").read_bytes()
    libraries = {
        module: name for module, name in LIBRARIES.items() if not any(module in each for each in SPARE)
    }
    files = {f"python/{path}": data for path, data in (own | _installed(libraries)).items()}
    return zip_of(files | {SPARE_LISTING: json.dumps(spare).encode()}, ZIP_DEFLATED)


def spare_zips(progress: Progress | None) -> Iterator[tuple[list[str], str, bytes]]:
    """Each one's modules, address and bytes."""
    groups = [([*libraries], _installed(libraries)) for libraries in SPARE]
    groups += [([module], _in_wheel(fetch(progress))) for module, fetch in WHEELS.items()]
    for modules, files in groups:
        notice = {"z3/NOTICE.txt": SOLVER_NOTICE} if "z3" in modules else {}
        zipped = {"python.zip": zip_of(files | notice, ZIP_DEFLATED)}
        [(address, data)] = named_after_content(modules[0], zipped).items()
        yield modules, address, data
    zipped = {"python.zip": solid_zip(babel_files() | _records("babel"))}
    [(address, data)] = named_after_content("babel", zipped).items()
    yield ["babel"], address, data


def _installed(libraries: Mapping[str, str]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for module, name in libraries.items():
        files |= dict(_module(module, ())) | _records(name)
    return files


def _records(name: str) -> dict[str, bytes]:
    """Its licences, and the record by which a site that is built in the browser finds those."""
    files = distribution(name).files or ()
    wanted = (file for file in files if is_licence(file) or file.name in ("METADATA", "RECORD"))
    return {file.as_posix(): file.read_binary() for file in wanted}


def _module(name: str, left_out: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
    spec = find_spec(name)
    assert spec and spec.origin
    return _files_in(Path(spec.origin).parent, name, left_out)


def _files_in(folder: Path, under: str, left_out: tuple[str, ...] = ()) -> Iterator[tuple[str, bytes]]:
    for file in folder.rglob("*"):
        path = file.relative_to(folder).as_posix()
        if _is_used(path) and not (
            path.startswith(left_out) or path.endswith(NATIVE_SUFFIXES) or file.is_dir()
        ):
            yield f"{under}/{path}", file.read_bytes()


def _in_wheel(wheel: Path) -> dict[str, bytes]:
    """z3's has its binary twice, the second time with a version after `.so`."""
    with ZipFile(wheel) as opened:
        return {
            path: opened.read(path) for path in opened.namelist() if _is_used(path) and ".so." not in path
        }


def _is_used(path: str) -> bool:
    return UNUSED_FOLDERS.isdisjoint(path.split("/")[:-1]) and not path.endswith(UNUSED_SUFFIXES)
