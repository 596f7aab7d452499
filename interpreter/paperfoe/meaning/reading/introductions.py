"""Finds the pieces that some data brings in before it is read, so that a name may come before its piece."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from paperfoe.files.cells import Cell, Data, Entries, Items
from paperfoe.files.data import is_blank
from paperfoe.meaning.reading.matching import Catalogue, loosely
from paperfoe.meaning.reading.roster import Roster
from paperfoe.meaning.reading.shapes import opened
from paperfoe.meaning.types import ListType, PieceType, RecordType, Type, without_maybe
from paperfoe.meaning.values import Piece
from paperfoe.problems import Error


class Introduction(NamedTuple):
    """A piece written in full, or a name alone in a list that may bring new pieces."""

    data: Entries | Cell
    type: PieceType


def name_in(entries: Entries) -> Data | None:
    return next((value for key, value in entries.entries if loosely(key.text) == "name"), None)


def with_name(name: Cell, fields: Data) -> Entries:
    """`Ash: {size: 3}` as `{name: Ash, size: 3}`."""
    entries = fields.entries if isinstance(fields, Entries) else ()
    return Entries(((Cell("name", name.place), name._replace(quoted=True)), *entries), name.place)


def written_in_full(data: Data, type_: Type, catalogue: Catalogue, depth: int = 0) -> Iterator[Introduction]:
    """`depth` is how many parameters' mappings stand round the value."""
    type_ = without_maybe(type_)
    if isinstance(data, Cell):
        return
    if depth:
        for _, value in data.entries if isinstance(data, Entries) else ():
            yield from written_in_full(value, type_, catalogue, depth - 1)
    elif isinstance(type_, ListType):
        for item in data.items if isinstance(data, Items) else (data,):
            yield from written_in_full(item, type_.item, catalogue)
    elif isinstance(data, Entries) and isinstance(type_, PieceType | RecordType):
        if isinstance(type_, PieceType):
            yield Introduction(data, type_)
        for key, value in data.entries:
            if not isinstance(value, Cell):
                with suppress(Error):  # Reading will say what is wrong.
                    if field := catalogue.fields(type_).find(key):
                        parameters = len(getattr(field, "parameters", ())[1:])
                        yield from written_in_full(value, field.type, catalogue, parameters)


def listed(data: Data, type_: PieceType, catalogue: Catalogue) -> Iterator[Introduction]:
    """Every piece of a list, whether it is written in full or only named."""
    if isinstance(data, Cell):
        with suppress(Error):
            data = opened(data, ListType(type_)) if not is_blank(data) else data
    for item in data.items if isinstance(data, Items) else (data,):
        if isinstance(item, Cell) and item.text.strip() and not is_blank(item):
            yield Introduction(item, type_)
        yield from written_in_full(item, type_, catalogue)


def introduce(found: list[Introduction], roster: Roster) -> dict[int, Piece]:
    """Bring the pieces in, in written order. The result has the piece of each mapping, by its `id`."""
    names = [name_in(data) if isinstance(data, Entries) else data for data, _ in found]
    texts = [name.text if isinstance(name, Cell) and not is_blank(name) else "" for name in names]
    in_full = {
        (type_, loosely(text))
        for (data, type_), text in zip(found, texts, strict=True)
        if isinstance(data, Entries)
    }
    # `ash` is the `Ash` that is already on the table, unless this data names that one too.
    spelt = set(texts)
    for index, (data, type_) in enumerate(found):
        with suppress(Error):
            if (known := roster.find(Cell(texts[index], data.place), type_)) and known.name not in spelt:
                texts[index] = known.name
    pieces: dict[int, Piece] = {}
    for (data, type_), text in zip(found, texts, strict=True):
        if isinstance(data, Cell):
            if (type_, loosely(text)) not in in_full:
                roster.introduce(text, type_, data.place, unless_known=True)
        elif id(data) not in pieces:
            pieces[id(data)] = roster.introduce(text, type_, data.place)
    return pieces
