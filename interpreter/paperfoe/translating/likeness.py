"""Which old text a new one was made from. Babel holds each against all, which takes minutes for thousands."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise

LEAST_ALIKE = 0.6
MOST_COMPARED = 3
COMMON = 40
"""A word or start of a word that more texts have than this does not help to find one."""
LONGEST = 200
"""Longer texts are compared word by word."""


class Likeness:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self._having: defaultdict[str, list[int]] = defaultdict(list)
        for at, text in enumerate(texts):
            for clue in _clues(text):
                self._having[clue].append(at)

    def nearest(self, text: str) -> int | None:
        """The position of the text that is most like this one, if any is much like it."""
        found = (self._having.get(clue, ()) for clue in _clues(text))
        shared = Counter(at for having in found if len(having) <= COMMON for at in having)
        scores = {at: _ratio(self._texts[at], text) for at, _ in shared.most_common(MOST_COMPARED)}
        best = max(scores, key=scores.__getitem__, default=None)
        return best if best is not None and scores[best] >= LEAST_ALIKE else None


def _clues(text: str) -> list[str]:
    words = re.findall(r"\w+", text.casefold())
    pairs = map(" ".join, pairwise(words))
    return list(dict.fromkeys([text, *words, *(word[:3] for word in words), *pairs]))


def _ratio(one: str, other: str) -> float:
    if max(len(one), len(other)) > LONGEST:
        return SequenceMatcher(None, one.split(), other.split()).ratio()
    return SequenceMatcher(None, one.casefold(), other.casefold(), autojunk=False).ratio()
