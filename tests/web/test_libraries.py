import errno
import io
import json
import os
import re
import tarfile
from pathlib import Path
from zipfile import ZipFile

import pytest

from paperfoe.cli.downloading import download_bars
from paperfoe.problems import Error
from paperfoe.web import libraries
from paperfoe.web.libraries import editor_files, import_map, pyodide_folder, solver_wheel
from paperfoe.web.libraries.lock import integrity, locked
from paperfoe.web.site import RUNTIME_FILES
from support.libraries import fetched
from web.browsing import hosted

NPM_LOCK = Path(__file__).parents[2] / ".ci/javascript/package-lock.json"


def test_the_types_are_checked_against_the_versions_that_users_get():
    packages = json.loads(NPM_LOCK.read_bytes())["packages"]
    ours = {library["name"]: library for library in [*locked()["editor"], locked()["pyodide"]]}
    assert {name for name in packages[""]["devDependencies"] if "codemirror" in name} <= ours.keys()
    for name, library in ours.items():
        theirs = packages[f"node_modules/{name}"]
        assert (library["version"], library["integrity"]) == (theirs["version"], theirs["integrity"])


def test_the_import_map_has_all_that_the_editor_imports():
    files, names = fetched(editor_files), import_map()
    text = b"\n".join(files.values()).decode()
    imported = set(re.findall(r"^(?:import|export) .* from ['\"](.*)['\"]", text, re.MULTILINE))
    assert {"@codemirror/state", "crelt"} <= imported <= names.keys()
    assert {path.removeprefix("./") for path in names.values()} == files.keys() - {"libraries/LICENSES.txt"}
    assert files["libraries/LICENSES.txt"].count(b"Permission is hereby granted") == len(names)


def test_the_solver_is_built_for_the_pinned_pyodide():
    folder, wheel = fetched(pyodide_folder), fetched(solver_wheel)
    assert all((folder / name).is_file() for name in RUNTIME_FILES)
    assert json.loads((folder / "pyodide-lock.json").read_bytes())["info"]["abi_version"] in wheel.name
    with ZipFile(wheel) as opened:
        assert "z3/lib/libz3.so" in opened.namelist()


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """The one tarball of a small registry, which the lock names as Pyodide."""
    (folder := tmp_path / "registry").mkdir()
    with tarfile.open(archive := folder / "p.tgz", "w:gz") as tarball:
        for name in ("package/wanted.js", "package/other.js"):
            tarball.addfile(member(name, len(name)), io.BytesIO(name.encode()))
    monkeypatch.setenv("PAPERFOE_CACHE", str(tmp_path / "cache"))
    with hosted(folder) as address:
        data = archive.read_bytes()
        library = {"name": "p", "version": "1", "url": f"{address.rstrip('/')}/p.tgz", "size": len(data)}
        library |= {"integrity": integrity(data), "files": {"ours.js": "package/wanted.js"}}
        monkeypatch.setattr(libraries, "locked", lambda: {"pyodide": library})
        yield archive


def member(name, size):
    info = tarfile.TarInfo(name)
    info.size = size
    return info


def test_a_library_is_fetched_once_and_only_what_is_needed_is_kept(registry):
    told, size = [], registry.stat().st_size
    folder = pyodide_folder(lambda *step: told.append(step))
    assert {file.name: file.read_bytes() for file in folder.glob("*.js")} == {"ours.js": b"package/wanted.js"}
    assert told == [("Pyodide", 0, size), ("Pyodide", size, size)]
    registry.unlink()
    assert pyodide_folder(pytest.fail) == folder


def test_the_command_line_says_what_it_downloads(registry, capsys):
    with download_bars() as progress:
        pyodide_folder(progress)
    assert capsys.readouterr() == ("", "Downloading Pyodide, 0.0 MB, this once\n")


def test_a_file_that_was_cleared_out_of_the_cache_is_fetched_again(registry):
    (pyodide_folder() / "ours.js").unlink()
    assert (pyodide_folder() / "ours.js").is_file()


@pytest.mark.parametrize("spoil", [lambda data: data[:-9], lambda data: b"<p>Sign in" * 999, bytes.swapcase])
def test_other_bytes_are_not_kept(registry, spoil, tmp_path):
    registry.write_bytes(spoil(registry.read_bytes()))
    with pytest.raises(Error, match="is not the Pyodide that paperfoe asked for"):
        pyodide_folder()
    assert not (tmp_path / "cache/libraries").exists()


def test_a_failed_download_names_the_address_and_the_cause(registry):
    registry.unlink()
    with pytest.raises(Error, match=r"Pyodide could not be downloaded from http.*p\.tgz: File not found"):
        pyodide_folder()


def test_being_offline_says_so(registry, monkeypatch):
    def no_network(*_):
        raise OSError(errno.ENETUNREACH, "Network is unreachable")

    monkeypatch.setattr("socket.create_connection", no_network)
    with pytest.raises(Error, match=r"p\.tgz: Network is unreachable\."):
        pyodide_folder()


def test_a_full_disk_names_the_cache_and_a_later_try_works(registry, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(Error, match=r"could not be kept in `.*cache`: No space left on device"):
            pyodide_folder()
    assert (pyodide_folder() / "ours.js").read_bytes() == b"package/wanted.js"
