"""What is translated: words with named places in braces. A place is filled in, and never evaluated."""

import re
from collections.abc import Mapping
from functools import lru_cache, reduce
from operator import add
from typing import NamedTuple, TypeAlias

OWN = "paperfoe"
"""Starts the context of paperfoe's own words, which keeps them apart from a pack's."""
BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")

Key: TypeAlias = tuple[str | None, str]
Forms: TypeAlias = Mapping[str, str]
"""A translation for each of CLDR's plural categories, such as `one` and `few`. It always has `other`."""


class Entry(NamedTuple):
    """One message of a catalogue: gettext's `msgid`, `msgid_plural` and `msgctxt`."""

    id: str
    plural: str | None = None
    context: str | None = None

    @property
    def key(self) -> Key:
        return self.context, self.id

    def misplaced(self, translation: str) -> tuple[set[str], set[str]]:
        """The places that this adds, and those that it loses. It may lack one that "a card" lacks too."""
        one, many, placed = places_in(self.id), places_in(self.plural or self.id), places_in(translation)
        return placed - one - many, (one & many) - placed


def own_entry(words: str, plural: str | None = None, meaning: str | None = None) -> Entry:
    return Entry(words, plural, f"{OWN}: {meaning}" if meaning else OWN)


def escaped(text: str) -> str:
    """Words in which no brace starts a place."""
    return text.replace("{", "{{").replace("}", "}}")


def room_for(original: str) -> int:
    """The letters that its translation may have. The limits count only the original's."""
    return 1000 + 10 * len(original)


def places_in(template: str) -> set[str]:
    return set(split(template)[1::2])


@lru_cache(maxsize=4096)
def split(template: str) -> tuple[str, ...]:
    """Words and the names of places, in turn. It starts and ends with words, which may be empty."""
    parts, words, at = list[str](), list[str](), 0
    for found in BRACES.finditer(template):
        words.append(template[at : found.start()])
        at = found.end()
        if found[1] is None:
            words.append(found[0][0])
        else:
            parts += "".join(words), found[1]
            words = []
    return *parts, "".join(words) + template[at:]


def laid_out(template: str, values: Mapping[str, str]) -> list[str]:
    """Its words and these values, in the order in which they are read."""
    parts = list(split(template))
    parts[1::2] = [values[name] for name in parts[1::2]]
    return parts


def filled(template: str, values: Mapping[str, str]) -> str:
    parts = laid_out(template, values)
    if all(type(part) is str for part in parts):
        return "".join(parts)
    return reduce(add, parts)  # Text that has pictures keeps them through `+`.
