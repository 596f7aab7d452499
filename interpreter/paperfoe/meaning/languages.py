"""The languages in which a program can be played: those of its packs' `words/CODE.po`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from paperfoe.language import Language, tr_list
from paperfoe.language.codes import ENGLISH, lineage, nearest_code, own_name
from paperfoe.language.entries import Forms, Key
from paperfoe.language.own_words import own_languages, own_translations
from paperfoe.language.po_files import Damaged, read_catalogue, translations_in
from paperfoe.problems import Error, Place, fail

if TYPE_CHECKING:
    from babel.messages import Catalog

    from paperfoe.files.pack import Pack
    from paperfoe.meaning.program import Program

OUR_MARKS = re.compile(r"paperfoe|^#: .*\.rules:\d", re.MULTILINE)


def translation_files(program: Program) -> Iterator[tuple[Pack, str, str]]:
    """Each one's pack, path and code. Later ones win: used packs, then the host, then its add-ons."""
    for pack in (*program.used, *program.packs):
        yield from ((pack, path, code) for path, code in pack.translation_files.items())


def is_for_paperfoe(pack: Pack, path: str) -> bool:
    """Whether it shows that it is. A pack may also hold some other program's `words`."""
    try:
        return bool(OUR_MARKS.search(pack.source(path).text))
    except Error:
        return False


@lru_cache(maxsize=16)
def language_codes(program: Program) -> tuple[str, ...]:
    """Those that players are offered, with the original first."""
    codes = (code for pack, path, code in translation_files(program) if _is_offered(pack, path))
    return tuple(dict.fromkeys([ENGLISH, *sorted(codes)]))


def _is_offered(pack: Pack, path: str) -> bool:
    """One of ours is, even if it is damaged, so that whoever picks it hears why it does not work."""
    try:
        return is_for_paperfoe(pack, path) or read_translation(pack, path) is not None
    except Error:
        return False


def languages_of(program: Program) -> dict[str, str]:
    """Each code, with what the language calls itself. The original is first."""
    return {code: own_name(code) for code in language_codes(program)}


def language_of(program: Program, wanted: str | None) -> Language | None:
    """The nearest to a code such as `de-AT`; `None` for the original. Raises `Error`.

    A language that only paperfoe's own words are in will do, and leaves the pack's as they are.
    """
    if not wanted:
        return None
    own = (code for _, _, code in translation_files(program))
    offered = list(dict.fromkeys([ENGLISH, *sorted(own), *own_languages()]))
    code = nearest_code(wanted, offered)
    if code is None:
        known = tr_list([f"`{each}` ({own_name(each)})" for each in offered], "or")
        fail("languages.unknown", None, pack=program.packs[0].name, code=wanted, known=known)
    return _language(program, code)


def read_translation(pack: Pack, path: str) -> Catalog:
    """Raises `Error`."""
    source = pack.source(path)
    try:
        return read_catalogue(source.text, pack.translation_files[path])
    except Damaged as damage:
        fail("languages.damaged", Place.of_line(source, damage.line))


@lru_cache(maxsize=16)
def _language(program: Program, code: str) -> Language | None:
    files = list(translation_files(program))
    translations: dict[Key, Forms] = {}
    for each in lineage(code):
        for pack, path, _ in (file for file in files if file[2] == each):
            if each == code and (code != ENGLISH or is_for_paperfoe(pack, path)):
                translations |= translations_in(read_translation(pack, path), each)
                continue
            with suppress(Error):  # `check` reports it, and it is not the language that was asked for.
                translations |= translations_in(read_translation(pack, path), each)
    if code == ENGLISH and not translations:
        return None
    return Language(code, translations | own_translations(code))
