"""What is wrong with a `.po` file as such. Babel passes over some of it, and would lose words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from paperfoe.files.pack import Pack
from paperfoe.language.po_files import entry_of_message, read_catalogue
from paperfoe.meaning.languages import read_translation
from paperfoe.problems import Error, Place, Problem, Source, problem
from paperfoe.translating.po_text import STRING, Header, is_header, spans_in

if TYPE_CHECKING:
    from babel.messages import Catalog

KEYWORD = re.compile(r"\s*(?:msgctxt|msgid_plural|msgid|msgstr(?:\[\d+\])?)\s+|\s*(?=\")")
MOST_REPORTED = 20


def read_whole(pack: Pack, path: str) -> Catalog:
    """For rewriting it. Raises `Error` if anything that it says would be lost or misread."""
    catalogue, found = read_with_damage(pack, path)
    if catalogue is None or any(each.kind != "translating.too_few_forms" for each in found):
        raise Error(found)
    return catalogue


def read_with_damage(pack: Pack, path: str) -> tuple[Catalog | None, list[Problem]]:
    try:
        source = pack.source(path)
    except Error as error:
        return None, list(error.problems)
    found = [*_stray_quotes(source), *_wrong_forms(source)][:MOST_REPORTED]
    try:
        catalogue = read_translation(pack, path)
    except Error as error:
        explained = [each for each in found if each.kind != "translating.too_few_forms"]
        return None, explained or list(error.problems)
    return catalogue, found or list(_duplicates(source, catalogue, pack.translation_files[path]))


def _stray_quotes(source: Source) -> Iterator[Problem]:
    for number, line in enumerate(source.lines, 1):
        if (keyword := KEYWORD.match(line)) and not STRING.fullmatch(line[keyword.end() :].strip()):
            yield problem("translating.stray_quote", Place.of_line(source, number))


def _wrong_forms(source: Source) -> Iterator[Problem]:
    header = Header.read(source.lines)
    for span in spans_in(source.lines):
        is_plural = any(line.lstrip().startswith("msgid_plural") for line in span.of(source.lines))
        wanted = (header and header.forms) if is_plural else 1
        if wanted and span.forms != wanted:
            kind = "translating.too_few_forms" if span.forms < wanted else "translating.too_many_forms"
            yield problem(kind, Place.of_line(source, span.answer), given=span.forms, wanted=wanted)


def _duplicates(source: Source, catalogue: Catalog, code: str) -> Iterator[Problem]:
    """Babel keeps only the first of each."""
    lines, kept = source.lines, {message.lineno for message in catalogue}
    header = Header.read(lines)
    lost = [span for span in spans_in(lines) if span.line not in kept and not is_header(span, lines)]
    for span in lost[:MOST_REPORTED]:
        *_, message = read_catalogue((header.text if header else "") + "\n".join(span.of(lines)), code)
        entry = entry_of_message(message)
        if first := catalogue.get(entry.id, entry.context):
            yield problem("translating.twice", Place.of_line(source, span.line), line=first.lineno)
