"""What one pack's file for one language should hold, and how much of that is done."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from paperfoe.files.pack import Pack
from paperfoe.language.codes import ENGLISH, lineage, own_name
from paperfoe.language.entries import Entry, Key
from paperfoe.language.own_words import own_notes, own_translations
from paperfoe.language.po_files import entry_of_message, is_usable, strings_of, translations_in
from paperfoe.meaning.languages import read_translation, translation_files
from paperfoe.meaning.program import Program
from paperfoe.problems import Error
from paperfoe.translating.extraction import originals_of
from paperfoe.translating.originals import Original, Section

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

State = Literal["translated", "changed", "missing"]
OWN_AREAS = {
    "engine": "in a game",
    "game": "in a game",
    "page": "on the page",
    "terminal": "in the terminal",
    "paper": "on paper",
}
"""The catalogues of paperfoe's own words, with those that more players meet first."""


def wanted_in(program: Program, pack: Pack, code: str, catalogue: Catalog) -> list[Original]:
    """Another pack's words are left to that pack's translation, unless this one has no rules of its own."""
    originals = list(originals_of(program))
    if lineage(code)[0] != ENGLISH and not own_translations(code):
        originals += _own_words()
    elsewhere = _translated_before(program, pack, code) if pack.rule_files else set()
    later = program.packs[program.packs.index(pack) + 1 :]

    def is_wanted(original: Original) -> bool:
        packs = [program.pack_at(place) for place in original.places]
        if packs and all(each in later for each in packs):
            return False
        entry = original.entry
        return pack in packs or entry.key not in elsewhere or bool(catalogue.get(entry.id, entry.context))

    return list(filter(is_wanted, originals))


@cache
def _own_words() -> list[Original]:
    found: dict[Key, Original] = {}
    for area, where in OWN_AREAS.items():
        role = f"paperfoe says this {where}"
        for entry, notes in own_notes(area).items():
            found.setdefault(entry.key, Original(entry, Section.OWN, role, hints=notes))
    return list(found.values())


def _translated_before(program: Program, pack: Pack, code: str) -> set[Key]:
    found: set[Key] = set()
    for other, path, each in translation_files(program):
        if other is pack:
            break
        if each in lineage(code):
            with suppress(Error):  # It is for that pack's own check.
                found.update(translations_in(read_translation(other, path), each))
    return found


def state_of(entry: Entry, message: Message | None) -> State:
    """One that misplaces a value is as good as missing, since players get the original."""
    if message is None or not any(map(str.strip, strings_of(message))):
        return "missing"
    if message.fuzzy or entry_of_message(message) != entry:
        return "changed"
    return "translated" if is_usable(message) else "missing"


class Tally(NamedTuple):
    entries: int
    translated: int
    changed: int

    @classmethod
    def of(cls, originals: Iterable[Original], catalogue: Catalog) -> Tally:
        entries = (original.entry for original in originals)
        states = Counter(state_of(entry, catalogue.get(entry.id, entry.context)) for entry in entries)
        return cls(states.total(), states["translated"], states["changed"])

    @property
    def left(self) -> int:
        return self.entries - self.translated

    def __str__(self) -> str:
        changed = f", {self.changed:,} to look at again" if self.changed else ""
        return f"{self.translated:,} of {self.entries:,} translated{changed}"


class Progress(NamedTuple):
    """`own` counts paperfoe's own words, which a file holds only if paperfoe lacks them."""

    file: str
    code: str
    words: Tally
    own: Tally

    @classmethod
    def of(cls, program: Program, pack: Pack, path: str, catalogue: Catalog) -> Progress:
        code = pack.translation_files[path]
        wanted = wanted_in(program, pack, code, catalogue)
        words = Tally.of((each for each in wanted if each.section is not Section.OWN), catalogue)
        own = Tally.of((each for each in wanted if each.section is Section.OWN), catalogue)
        return cls(pack.shown(path), code, words, own)

    def to_json(self) -> dict[str, object]:
        own = {"paperfoe": self.own._asdict()} if self.own.entries else {}
        return {"file": self.file, "language": self.code, **self.words._asdict(), **own}

    def __str__(self) -> str:
        own = f" Of paperfoe’s own words: {self.own}." if self.own.entries else ""
        return f"{own_name(self.code)} ({self.file}): {self.words}.{own}"
