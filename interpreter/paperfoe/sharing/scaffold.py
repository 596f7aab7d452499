"""`new`: writes a small working bot, or an add-on with its first card."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from paperfoe.files.aside import NAME as ASIDE
from paperfoe.files.finding import built_in, open_pack, shipped
from paperfoe.files.manifest import MANIFEST, name_like
from paperfoe.files.pack import Pack, is_rule_file
from paperfoe.files.writing import write_whole
from paperfoe.problems import PathError, fail, problem
from paperfoe.sharing.first_files import README, addon_files, manifest_text, starter, translation_files

HERE = Path(__file__).parent
SCHEMAS = ".schemas"
"""Editors need a path or a URL, so each pack gets a hidden copy, which `pack` leaves out."""
SCHEMA_LINE = f"# yaml-language-server: $schema={SCHEMAS}/pack.schema.json\n"


def start_pack(folder: Path, extends: str | None = None) -> list[str]:
    """Write a new pack, named after its folder. The result is the files that are worth opening."""
    name, title = _named_after(folder)
    return _start(folder, _bot(name, title) if extends is None else _addon(name, title, extends))


def start_translation(folder: Path, host: Pack, code: str) -> list[str]:
    """The same for an add-on that holds nothing but its host's words, to be translated."""
    name, _ = _named_after(folder)
    return _start(folder, translation_files(name, host, code))


def _named_after(folder: Path) -> tuple[str, str]:
    """A name and a title."""
    written = folder.resolve().name
    name = name_like(written)
    if name is None:
        raise PathError([problem("files.pack_name", None, name=written)])
    if name in built_in():
        fail("sharing.built_in_name", None, name=name)
    title = " ".join(re.findall(r"[^\W_]+", written))
    return name, title[0].upper() + title[1:]


def _start(folder: Path, files: dict[str, str]) -> list[str]:
    files[MANIFEST] = SCHEMA_LINE + files[MANIFEST]
    copied = {
        f"{SCHEMAS}/{kind}.schema.json": shipped("schemas") / f"{kind}.schema.json"
        for kind in ("pack", "cards")
    }
    copied[".github/workflows/paperfoe.yml"] = HERE / "workflow.yml"
    copied[".gitattributes"] = HERE / "starter" / "gitattributes.txt"
    contents = {path: text.encode() for path, text in files.items()}
    contents |= {path: file.read_bytes() for path, file in copied.items()}
    if folder.is_file() or (folder / MANIFEST).exists() or _holds_more_than(folder, contents):
        fail("sharing.in_the_way", None, path=str(folder))
    _write(folder, contents)
    return list(files)


def _holds_more_than(folder: Path, contents: Mapping[str, bytes]) -> bool:
    """A `new` that was killed leaves some of these very files, and those are in nobody's way."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != ".git"]
        for name in {*folders, *names} - {".git"}:
            path = Path(parent, name)
            inside = path.relative_to(folder).as_posix()
            if name in folders:
                is_ours = any(other.startswith(f"{inside}/") for other in contents)
            else:
                is_ours = inside in contents and path.is_file() and path.read_bytes() == contents[inside]
            if path.is_symlink() or not (is_ours or ASIDE.fullmatch(name)):
                return True
    return False


def _write(folder: Path, contents: Mapping[str, bytes]) -> None:
    """The manifest comes last, since it is what makes the folder a pack. A failure leaves nothing."""
    paths = sorted(contents, key=lambda path: path == MANIFEST)
    folders = {folder / parent for path in paths for parent in Path(path).parents}
    made = sorted((one for one in folders if one != folder or not one.exists()), reverse=True)
    try:
        for path in paths:
            write_whole(folder / path, contents[path])
    except BaseException:
        for undo in (*((folder / path).unlink for path in paths), *(one.rmdir for one in made)):
            with suppress(OSError):
                undo()
        raise


def _bot(name: str, title: str) -> dict[str, str]:
    return {
        "bot.rules": starter("bot.rules"),
        "examples.rules": starter("examples.rules"),
        "scenarios/demo.yaml": starter("demo.yaml"),
        MANIFEST: manifest_text(name, title, "A solo opponent."),
        README: starter("bot.md", name=name, title=title),
    }


def _addon(name: str, title: str, extends: str) -> dict[str, str]:
    host = open_pack(extends)
    if host.manifest is None:
        fail("sharing.lone_file", None, path=extends)
    files = addon_files(name, title, host)
    readme = starter(
        "addon.md", name=name, title=title, host=host.name, file=next(filter(is_rule_file, files))
    )
    files[README] = files.pop(README, readme)
    return files
