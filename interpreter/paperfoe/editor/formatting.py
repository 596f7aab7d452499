"""A rule file in the one layout."""

from paperfoe.files.pack import Pack
from paperfoe.problems import Error
from paperfoe.syntax.formatter.saved import format_saved


def formatted(pack: Pack, path: str) -> bytes | None:
    """In the file's own encoding and line endings. None if it is tidy, or has a mistake to mend first."""
    saved = pack.read(path)
    try:
        tidy = format_saved(saved, pack.shown(path))
    except Error:
        return None
    return None if tidy == saved else tidy
