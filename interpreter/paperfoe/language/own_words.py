"""The catalogues of paperfoe's own words: `catalogues/AREA/CODE.po`."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from paperfoe.language.codes import lineage, tidy_code
from paperfoe.language.entries import OWN, Entry, Forms, Key, own_entry
from paperfoe.language.language import Language
from paperfoe.language.po_files import entry_of_message, read_catalogue, translations_in

if TYPE_CHECKING:
    from babel.messages import Catalog

FOLDER = Path(__file__).parent / "catalogues"
COMPLETE = "de"
"""The language whose catalogues have every entry."""


@cache
def own_languages() -> list[str]:
    """Those besides English."""
    return sorted({code for path in FOLDER.glob("*/*.po") if (code := tidy_code(path.stem))})


@cache
def own_translations(code: str) -> dict[Key, Forms]:
    return {
        own_entry(words, meaning=meaning).key: forms
        for each in lineage(code)
        for path in _files("*", each)
        for (meaning, words), forms in translations_in(_read(path), each).items()
    }


def own_entries(area: str = "*") -> list[Entry]:
    """All that paperfoe says to players, or one area of it, as a pack's catalogue would hold it."""
    found = (entry_of_message(each) for path in _files(area, COMPLETE) for each in _read(path) if each.id)
    return list(dict.fromkeys(own_entry(*entry) for entry in found))


def own_notes(area: str) -> dict[Entry, list[str]]:
    """The same, each with what the source tells its translators."""
    messages = (each for path in _files(area, COMPLETE) for each in _read(path) if each.id)
    return {own_entry(*entry_of_message(each)): each.auto_comments for each in messages}


def words_as_data(language: Language | None, area: str) -> dict[str, dict[str, str]]:
    """Each entry's forms by plural category. As in gettext, a meaning and U+0004 may go before its words."""
    data = {}
    for entry in own_entries(area) if language else ():
        if language and (forms := language.translations.get(entry.key)):
            meaning = (entry.context or "").removeprefix(OWN).removeprefix(": ")
            data[f"{meaning}\x04{entry.id}" if meaning else entry.id] = dict(forms)
    return data


def _files(area: str, code: str) -> list[Path]:
    return sorted(FOLDER.glob(f"{area}/{code.replace('-', '_')}.po"))


@cache
def _read(path: Path) -> Catalog:
    return read_catalogue(path.read_text(encoding="utf-8"), path.stem.replace("_", "-"))
