"""The name that the author probably meant."""

from collections.abc import Iterable


def closest(word: str, known: Iterable[str]) -> str | None:
    import difflib

    by_spelling = {name.casefold(): name for name in known if name != word}
    found = difflib.get_close_matches(word.casefold()[:100], by_spelling, n=1, cutoff=0.7)
    return by_spelling[found[0]] if found else None
