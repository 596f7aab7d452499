"""Other projects' code that runs in the browser. It is pinned in `lock.json`, and fetched on first use."""

from pathlib import Path

from paperfoe.web.libraries.fetching import Progress, fetch_missing, folder_of, paths_of
from paperfoe.web.libraries.lock import Library, locked, script_name

__all__ = ["Progress", "editor_files", "import_map", "pyodide_folder", "rpds_wheel", "solver_wheel"]


def editor_files(progress: Progress | None = None) -> dict[str, bytes]:
    """CodeMirror's modules and their licences, by their paths beside the page."""
    libraries = locked()["editor"]
    fetch_missing("CodeMirror", libraries, progress)
    files, licences = {}, []
    for library in libraries:
        folder, script = folder_of(library), script_name(library["name"])
        files[f"libraries/{script}"] = (folder / script).read_bytes()
        licences += [f"# {library['name']} {library['version']}".encode(), (folder / "LICENSE").read_bytes()]
    return files | {"libraries/LICENSES.txt": b"\n\n".join(licences)}


def import_map() -> dict[str, str]:
    """The `imports` of the page's import map. It fetches nothing."""
    names = [library["name"] for library in locked()["editor"]]
    return {name: f"./libraries/{script_name(name)}" for name in names}


def pyodide_folder(progress: Progress | None = None) -> Path:
    library = locked()["pyodide"]
    fetch_missing("Pyodide", [library], progress)
    return folder_of(library)


def solver_wheel(progress: Progress | None = None) -> Path:
    """z3, built for that Pyodide."""
    return _wheel("z3", locked()["solver"], progress)


def rpds_wheel(progress: Progress | None = None) -> Path:
    """The one part of jsonschema that is not plain Python, built for that Pyodide."""
    return _wheel("rpds", locked()["rpds"], progress)


def _wheel(title: str, library: Library, progress: Progress | None) -> Path:
    fetch_missing(title, [library], progress)
    return paths_of(library)[0]
