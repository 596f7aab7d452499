"""The entries of a catalogue that a save's recipes use. The save has each once, among its `wordings`.

["name", CONTEXT, ID]
["text", CONTEXT, ID]                         its places are in the order in which the ID first has them
["text", CONTEXT, ID, PLURAL, [PLACE, ...]]   if it has a PLURAL, that follows the first place
"""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from paperfoe.language.entries import Entry, split


@dataclass(frozen=True)
class Wording:
    entry: Entry
    places: tuple[str, ...] | None
    """`None` for a name."""

    @cached_property
    def text(self) -> str:
        words, plural, context = self.entry
        if self.places is None:
            return _tight(["name", context, words])
        is_usual = plural is None and self.places == _places_of(words)
        return _tight(["text", context, words, *([] if is_usual else [plural, self.places])])

    @classmethod
    def from_json(cls, data: Any) -> Wording | None:
        match data:
            case ["name", str() | None as context, str(words)]:
                return cls(Entry(words, None, context), None)
            case ["text", str() | None as context, str(words)]:
                return cls(Entry(words, None, context), _places_of(words))
            case ["text", str() | None as context, str(words), str() | None as plural, [*places]] if places:
                if all(isinstance(place, str) for place in places):
                    return cls(Entry(words, plural, context), tuple(places))
        return None


wording_for = lru_cache(maxsize=1024)(Wording)


class Written(NamedTuple):
    """Some JSON, and the position that it gives to each of its wordings."""

    text: str
    positions: dict[str, int]


class Wordings:
    """Those of one save, in the order of their first use. So the same game always gives the same text."""

    def __init__(self) -> None:
        self._positions: dict[str, int] = {}

    def written(self, data: Any) -> Written:
        used: dict[str, int] = {}

        def position(wording: Wording) -> int:
            used[wording.text] = self._position(wording.text)
            return used[wording.text]

        return Written(_tight(data, position), used)

    def takes(self, written: Written) -> bool:
        """Whether what was written for an earlier save can come next in this one."""
        return written.positions.items() <= self._positions.items() or all(
            self._position(text) == at for text, at in written.positions.items()
        )

    def texts(self) -> list[str]:
        return list(self._positions)

    def _position(self, text: str) -> int:
        return self._positions.setdefault(text, len(self._positions))


def _places_of(words: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(split(words)[1::2]))


def _tight(data: Any, default: Any = None) -> str:
    return json.dumps(data, separators=(",", ":"), default=default)
