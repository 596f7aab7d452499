"""The name that the author probably meant."""

from collections.abc import Iterable
from itertools import pairwise

LONGEST = 40


def closest(word: str, known: Iterable[str]) -> str | None:
    import difflib
    import heapq

    wanted = word.casefold()[:LONGEST]
    by_spelling = {name.casefold()[:LONGEST]: name for name in known if name != word}
    pairs = set(pairwise(wanted))

    def likeness(name: str) -> int:
        return len(pairs.intersection(pairwise(name))) - abs(len(name) - len(wanted))

    # A close comparison is slow, so only the likeliest get one.
    found = difflib.get_close_matches(wanted, heapq.nlargest(30, by_spelling, likeness), n=1, cutoff=0.7)
    return by_spelling[found[0]] if found else None
