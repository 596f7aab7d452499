"""What there is to translate: entries, each with what it is and where it is used."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum, auto

from paperfoe.language.entries import Entry, Key, split
from paperfoe.meaning.entries import text_entry
from paperfoe.problems import Place


class Section(IntEnum):
    """The order of a catalogue. Names come early, since the sentences use them."""

    PACK = auto()
    THINGS = auto()
    LABELS = auto()
    PLAY = auto()
    RULES = auto()
    LISTING = auto()
    """What only the full rules show, on paper or under a reason."""
    OWN = auto()


@dataclass
class Original:
    entry: Entry
    section: Section
    role: str
    """What it is, such as "An order"."""
    places: list[Place] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)

    @property
    def notes(self) -> list[str]:
        """For the translator."""
        return [f"{self.role}.", *self.hints]


class Originals:
    """Collects each entry once, in the earliest section that has it."""

    def __init__(self) -> None:
        self._found: dict[Key, Original] = {}

    def add(self, entry: Entry, section: Section, role: str, place: Place, *hints: str) -> None:
        if not _has_words(entry):
            return
        known = self._found.get(entry.key)
        if known is None or section < known.section:
            earlier = self._found.pop(entry.key, None)
            known = self._found[entry.key] = Original(entry, section, role, hints=list(hints))
            if earlier:
                known.entry, known.places = earlier.entry, earlier.places
            known.places.insert(0, place)
        else:
            known.places.append(place)
        if entry.plural and not known.entry.plural:  # gettext has one entry for both.
            known.entry, known.hints = entry, list(hints)

    def add_text(self, text: str, section: Section, role: str, place: Place, *hints: str) -> None:
        self.add(text_entry(text), section, role, place, *hints)

    def in_order(self) -> list[Original]:
        return sorted(self._found.values(), key=lambda original: original.section)


def _has_words(entry: Entry) -> bool:
    """`{region} ({troops})` and `12` need no translator. `({x}, {y})` does, where numbers have commas."""
    words = split(entry.id)[::2]
    return any(map(str.isalpha, "".join(words))) or any(each.strip() == "," for each in words[1:-1])
