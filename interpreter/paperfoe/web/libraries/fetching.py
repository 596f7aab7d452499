"""Brings libraries into the user's cache. Nothing is kept that does not match the lock."""

import io
import tarfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from paperfoe.files.finding import cache_folder
from paperfoe.files.writing import write_whole
from paperfoe.problems import fail
from paperfoe.sharing.zipping import checksum
from paperfoe.web.libraries.lock import Library, integrity, script_name

Progress = Callable[[str, int, int], None]
"""Is told what is being fetched, how many bytes have come, and how many there are."""
SILENT_SECONDS = 60
CHUNK = 65536


def folder_of(library: Library) -> Path:
    """Named after the content, so that two installations do not undo each other's work."""
    name = script_name(library["name"]).removesuffix(".js")
    mark = checksum(library["integrity"].encode())[:8]
    return cache_folder() / "libraries" / f"{name}-{library['version']}-{mark}"


def paths_of(library: Library) -> list[Path]:
    names = library["files"] or [library["url"].rpartition("/")[2]]
    return [folder_of(library) / name for name in names]


def fetch_missing(title: str, libraries: Sequence[Library], progress: Progress | None) -> None:
    missing = [library for library in libraries if not all(path.is_file() for path in paths_of(library))]
    done, total = 0, sum(library["size"] for library in missing)
    tell = progress or (lambda *_: None)
    for library in missing:
        tell(title, done, total)
        archive = bytearray()
        for chunk in _download(title, library):
            archive += chunk
            done += len(chunk)
            tell(title, done, total)
        _keep(title, library, bytes(archive))


def _download(title: str, library: Library) -> Iterator[bytes]:
    """It reads no more than the lock says there is."""
    from http.client import HTTPException
    from urllib.error import URLError
    from urllib.request import urlopen

    left = library["size"]
    try:
        with urlopen(library["url"], timeout=SILENT_SECONDS) as response:
            while left and (chunk := response.read(min(CHUNK, left))):
                left -= len(chunk)
                yield chunk
    except (OSError, HTTPException) as error:
        cause = error.reason if isinstance(error, URLError) else error
        reason = getattr(cause, "strerror", None) or str(cause)
        fail("libraries.unreachable", None, title=title, url=library["url"], reason=reason.rstrip("."))


def _keep(title: str, library: Library, archive: bytes) -> None:
    if integrity(archive) != library["integrity"]:
        fail("libraries.not_as_pinned", None, title=title, url=library["url"])
    contents = _unpacked(archive, library) if library["files"] else [archive]
    try:
        for path, data in zip(paths_of(library), contents, strict=True):
            write_whole(path, data)
    except OSError as error:
        fail("libraries.not_kept", None, title=title, folder=str(cache_folder()), reason=error.strerror)


def _unpacked(archive: bytes, library: Library) -> Iterator[bytes]:
    with tarfile.open(fileobj=io.BytesIO(archive)) as tarball:
        for path in library["files"].values():
            file = tarball.extractfile(path)
            assert file
            yield file.read()
