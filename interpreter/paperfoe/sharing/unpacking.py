"""Finds the packs in any zip that a designer may be sent, even packs with mistakes in them."""

import posixpath
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from paperfoe.files.manifest import FORMAT, MANIFEST, name_like, read_manifest
from paperfoe.files.pack import is_rule_file
from paperfoe.files.text import decode
from paperfoe.files.zips import files_in_zip
from paperfoe.problems import Error, fail

ENGINE = "engine.zip"
"""Where a player's site has its packs."""


class Found(NamedTuple):
    name: str
    title: str
    needs: list[str]
    """The names of its host, and of the packs that it uses."""
    files: dict[str, bytes]


def packs_in_zip(data: bytes, zip_name: str) -> list[Found]:
    """A pack that lies inside another stays there. Rule files with no manifest are given one."""
    files = files_in_zip(data, zip_name)
    engines = [path for path in files if PurePosixPath(path).name == ENGINE]
    if engines and not _roots(files):
        files = files_in_zip(files[engines[0]], zip_name)
    stem = PurePosixPath(zip_name).stem
    if roots := _roots(files):
        return [described(_under(root, files), PurePosixPath(root).name or stem) for root in roots]
    if not any(map(is_rule_file, files)):
        fail("sharing.no_bot_in_zip", None, file=zip_name)
    name = name_like(stem) or "bot"
    manifest = f"format: {FORMAT}\nname: {name}\nversion: 1.0.0\n"
    return [Found(name, name, [], _without_wrapping(files) | {MANIFEST: manifest.encode()})]


def described(files: dict[str, bytes], folder: str) -> Found:
    """It goes by its folder's name if its manifest has a mistake."""
    try:
        manifest = read_manifest(decode(files[MANIFEST], MANIFEST))
    except Error:
        name = name_like(folder) or "bot"
        return Found(name, name, [], files)
    needs = [wanted.name for wanted in (manifest.extends, *manifest.uses) if wanted]
    return Found(manifest.name, manifest.title, needs, files)


def _roots(files: Mapping[str, bytes]) -> list[str]:
    roots: list[str] = []
    for folder in sorted(
        path.removesuffix(MANIFEST) for path in files if f"/{path}".endswith(f"/{MANIFEST}")
    ):
        if not (roots and folder.startswith(roots[-1])):
            roots.append(folder)
    return roots


def _under(root: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {path.removeprefix(root): data for path, data in files.items() if path.startswith(root)}


def _without_wrapping(files: Mapping[str, bytes]) -> dict[str, bytes]:
    folder = posixpath.commonpath(list(map(posixpath.dirname, files)))
    return _under(folder and f"{folder}/", files)
