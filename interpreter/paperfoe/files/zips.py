"""Reads a pack from a zip, which may be a stranger's."""

import io
import re
import stat
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from paperfoe.files.manifest import MANIFEST
from paperfoe.files.stores import Memory, carried_folder, check_pack_size, is_inside, is_litter, one_spelling
from paperfoe.files.text import encoding_of, shortened
from paperfoe.problems import fail

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo


def unzip(path: Path) -> Memory:
    """The pack in a zip, without the folders that wrap it. Nothing is written to disk."""
    try:
        check_pack_size(str(path), 0, path.stat().st_size)
        data = path.read_bytes()
    except OSError:
        fail("files.bad_zip", None, file=str(path))
    return Memory(files_in_zip(data, str(path), unwrapped))


def files_in_zip(
    data: bytes, zip_name: str, pick: Callable[[Iterable[str], str], dict[str, str]] | None = None
) -> dict[str, bytes]:
    """All but the hidden ones, unless `pick` says which to take and what to call them."""
    import zipfile
    import zlib

    # A low guess, leaving room for folders and litter. Even opening a zip of a million files is slow.
    check_pack_size(zip_name, data.count(b"PK\x01\x02") // 4, len(data))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = _safe_entries(archive, zip_name)
            check_pack_size(zip_name, len(entries), sum(entry.file_size for entry in entries.values()))
            wanted = pick(entries, zip_name) if pick else {name: name for name in entries}
            return {name: _extract(archive, entries[full]) for name, full in wanted.items()}
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError, RuntimeError, OverflowError):
        fail("files.bad_zip", None, file=zip_name)


def _safe_entries(archive: "ZipFile", zip_name: str) -> "dict[str, ZipInfo]":
    import zipfile

    entries: dict[str, ZipInfo] = {}
    for entry in archive.infolist():
        name = re.sub(r"^(\./)+", "", _entry_name(entry).replace("\\", "/"))
        if name and not is_inside(name.removesuffix("/")):
            fail("files.zip_outside", None, file=zip_name, entry=shortened(name))
        if not name or name.endswith("/") or any(map(is_litter, name.split("/"))):
            continue
        if stat.S_ISLNK(entry.external_attr >> 16):
            fail("files.zip_link", None, file=zip_name, entry=shortened(name))
        # Other methods cannot be stopped part of the way through a bomb.
        if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            fail("files.zip_method", None, file=zip_name)
        if name in entries:
            fail("files.zip_twice", None, file=zip_name, entry=shortened(name))
        entries[name] = entry
    return entries


def _entry_name(entry: "ZipInfo") -> str:
    """Many programs write names in UTF-8 without saying so."""
    name = entry.filename
    if not (entry.flag_bits & 0x800 or name.isascii()):
        stored = name.encode("cp437")
        name = stored.decode(encoding_of(stored, among=("utf-8", "cp437")) or "cp437")
    return one_spelling(name)


def _extract(archive: "ZipFile", entry: "ZipInfo") -> bytes:
    with archive.open(entry) as file:
        # Asking for the stated size keeps an entry that lies about it from filling memory.
        return file.read(entry.file_size + 1)


def unwrapped(names: Iterable[str], zip_name: str) -> dict[str, str]:
    """Each path in the pack, with its name in the zip. Of packs inside it, only those it carries stay."""
    folders = [name.removesuffix(MANIFEST) for name in names if name.rpartition("/")[2] == MANIFEST]
    if not folders:
        fail("files.no_manifest", None, path=zip_name)
    root = min(folders, key=len)
    if not all(folder.startswith(root) for folder in folders):
        fail("files.several_packs", None, path=zip_name)
    inner = tuple(folder for folder in folders if folder != root + carried_folder(folder[len(root) :]))
    return {name[len(root) :]: name for name in names if name.startswith(root) and not name.startswith(inner)}
