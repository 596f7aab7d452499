"""Work is done aside under a hidden name, then moved into place.

Whoever is at work holds a lock beside it. The system lets go of a killed process's locks, which is how
the next one to work in that folder tells a leftover from work that is under way.
"""

import os
import re
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

NAME = re.compile(r"(\.[0-9a-f]{12}\.part)(?:\.lock)?")
PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8)
"""Seconds between tries. On Windows nothing can be moved while a virus scanner or OneDrive has it open."""
UNLOCKED_AGE = 3600
"""Release 1.0.0 takes no lock, so work without one counts as left over only after this many seconds."""


@contextmanager
def aside_in(folder: Path) -> Iterator[Path]:
    """A free name in the folder, for a file or a folder. Whatever has that name at the end is removed."""
    clear_leftovers(folder)
    path = folder / f".{os.urandom(6).hex()}.part"
    try:
        with locked(_lock_of(path)):
            try:
                yield path
            finally:
                discard(path)
    finally:
        discard(_lock_of(path))


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Waits for its turn. On a disk that has no locks, the work goes ahead without."""
    lock = FileLock(path, fallback_to_soft=False)
    with suppress(OSError, NotImplementedError):
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def move(source: Path, target: Path) -> None:
    """In one step, in place of any file that is there."""
    for pause in PAUSES:
        try:
            return os.replace(source, target)
        except PermissionError:
            time.sleep(pause)
    os.replace(source, target)


def clear_leftovers(folder: Path) -> None:
    with suppress(OSError):
        for name in {found[1] for found in map(NAME.fullmatch, os.listdir(folder)) if found}:
            _clear_if_left(folder / name)


def is_old(path: Path) -> bool:
    return time.time() - path.lstat().st_mtime > UNLOCKED_AGE


def discard(path: Path) -> None:
    """Never follows a link. What cannot be removed waits for the next clearing."""
    with suppress(OSError):
        mode = path.lstat().st_mode
        if stat.S_ISDIR(mode):
            shutil.rmtree(path, ignore_errors=True)
            return
        if stat.S_ISREG(mode) and not mode & stat.S_IWUSR:
            path.chmod(mode | stat.S_IWUSR)  # Or Windows would keep it.
        path.unlink()


def _clear_if_left(path: Path) -> None:
    lock = _lock_of(path)
    # `Timeout`, which says that the lock is held, is an `OSError`.
    with suppress(OSError, NotImplementedError):
        if os.path.lexists(lock):
            with FileLock(lock, timeout=0, fallback_to_soft=False):
                discard(path)
                discard(lock)  # Windows refuses, but there the release removes it.
        elif is_old(path):
            discard(path)


def _lock_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.lock")
