"""Writes a file so that a crash or a full disk leaves the old one as it was."""

import os
import stat
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """Missing folders are made. An existing file keeps its permissions, and a link stays a link."""
    from paperfoe.files.aside import aside_in, move  # Its locks are slow to import.

    if path.exists() and not path.is_file():
        path.write_bytes(data)  # A device or a pipe cannot be swapped.
        return
    target = Path(os.path.realpath(path))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with aside_in(target.parent) as aside:
            with aside.open("xb") as file:
                with suppress(OSError):
                    aside.chmod(stat.S_IMODE(target.stat().st_mode))
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            move(aside, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
