"""A translation as two columns. The file's text stays the source, and writing never waits for a check."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, TypedDict

from paperfoe.files.pack import Pack
from paperfoe.language.codes import own_name
from paperfoe.language.entries import OWN, Entry
from paperfoe.language.po_files import entry_of_message, strings_of
from paperfoe.problems import Error, fail
from paperfoe.studio.desk import Desk
from paperfoe.studio.messages import Spot
from paperfoe.studio.service import offered

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

    from paperfoe.translating.originals import Original

MOST_SPOTS = 3


class Change(TypedDict):
    """`strings` has the translation, or one for each plural form."""

    context: str | None
    id: str
    strings: list[str]


class WordsRow(TypedDict):
    """One entry, whose `msgid` is on that `line`. If it `is_fuzzy`, it was translated for `previous`."""

    context: str | None
    id: str
    plural: str | None
    strings: list[str]
    line: int
    is_fuzzy: bool
    previous: str | None
    is_own: bool
    is_unused: bool
    notes: list[str]
    comments: list[str]
    spots: list[Spot]


class WordsView(TypedDict):
    """`forms` has sample counts for each plural form. `lacking` counts the texts that it has no entry for."""

    code: str
    name: str
    forms: list[str]
    rows: list[WordsRow]
    lacking: int


class Renewed(TypedDict):
    path: str
    text: str


@offered
def read(desk: Desk, path: str) -> WordsView:
    """While the rules have errors, the notes are those in the file."""
    from paperfoe.translating.plurals import samples_of
    from paperfoe.translating.wanted import wanted_in

    code, catalogue = _opened(desk, path)
    wanted: dict[Entry, Original] | None = None
    with suppress(Error):
        wanted = {each.entry: each for each in wanted_in(desk.program, desk.pack, code, catalogue)}
    messages = [message for message in catalogue if message.id]
    return WordsView(
        code=code,
        name=own_name(code),
        forms=samples_of(catalogue.plural_expr, catalogue.num_plurals),
        rows=[_row(desk, message, wanted) for message in messages],
        lacking=len((wanted or {}).keys() - set(map(entry_of_message, messages))),
    )


@offered
def write(desk: Desk, path: str, changes: list[Change]) -> str:
    """The file's new text."""
    from paperfoe.translating.editing import with_translations

    _, catalogue = _opened(desk, path)
    strings = {(change["context"], change["id"]): change["strings"] for change in changes}
    return with_translations(desk.files[path].decode(), catalogue, strings)


@offered
def renew(desk: Desk, language: str) -> Renewed:
    """What `paperfoe translate` would write."""
    from paperfoe.translating.renewing import code_meant, path_for, renewed

    code = code_meant(language, desk.pack)
    return Renewed(path=path_for(desk.pack, code), text=renewed(desk.program, desk.pack, code))


def _opened(desk: Desk, path: str) -> tuple[str, Catalog]:
    """It needs only the one file, so a mistake in the manifest does not stand in the way."""
    from paperfoe.translating.damage import read_whole

    alone = Pack.from_contents(desk.bot, {path: desk.files[path]} if path in desk.files else {})
    alone.read(path)
    if path not in alone.translation_files:
        fail("translating.misnamed", None, path=path)
    return alone.translation_files[path], read_whole(alone, path)


def _row(desk: Desk, message: Message, wanted: dict[Entry, Original] | None) -> WordsRow:
    from paperfoe.translating.po_text import comments_of, previous_of

    entry = entry_of_message(message)
    original = wanted and wanted.get(entry)
    places = list({str(place): place for place in original.places}.values()) if original else []
    return WordsRow(
        context=entry.context,
        id=entry.id,
        plural=entry.plural,
        strings=strings_of(message),
        line=message.lineno or 1,
        is_fuzzy=message.fuzzy,
        previous=next(iter(previous_of(message)), None),
        is_own=(entry.context or "").partition(":")[0] == OWN,
        is_unused=wanted is not None and not original,
        notes=original.notes if original else message.auto_comments,
        comments=comments_of(message),
        spots=list(filter(None, map(desk.spot, places[:MOST_SPOTS]))),
    )
