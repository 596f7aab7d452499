"""`cards in` and `pieces of`: many at once, from a table, a spreadsheet or a YAML file."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import count

from paperfoe.files.allowance import one_allowance
from paperfoe.files.cells import Cell, Data, Entries, Items, Row
from paperfoe.files.data import is_blank, read_data
from paperfoe.files.limits import exceeded, limits
from paperfoe.files.pack import Pack, is_sheet
from paperfoe.files.text import shortened
from paperfoe.meaning.code import Constant
from paperfoe.meaning.labels import words_for
from paperfoe.meaning.program import Deck, Fact, Program
from paperfoe.meaning.reading.card_sheets import (
    CARD_KEYS,
    OTHER_HEADINGS,
    face_of,
    is_total,
    mark_namesakes,
    with_usual_keys,
)
from paperfoe.meaning.reading.columns import Column, nested, read_columns
from paperfoe.meaning.reading.introductions import Introduction, introduce, name_in, with_name
from paperfoe.meaning.reading.links import LinkReading, complete_links
from paperfoe.meaning.reading.matching import Catalogue, loosely
from paperfoe.meaning.reading.roster import Roster
from paperfoe.meaning.reading.shapes import unquoted
from paperfoe.meaning.reading.typed import Reading, Stopped
from paperfoe.meaning.types import TEXT, CardType, Field, ListType, MaybeType, NumberType, PieceType
from paperfoe.meaning.values import Card
from paperfoe.problems import fail
from paperfoe.syntax import tree


def read_bulk(
    program: Program,
    cards: Sequence[tuple[Deck, tree.Bulk, Pack, str]],
    pieces: Sequence[tuple[PieceType, tree.Bulk, Pack, str]],
) -> None:
    """All are named before any field is read, since a field may name any card or piece."""
    reading = LinkReading(Roster(program, (), program.supplied.pieces), Catalogue(), declaring=True)
    with one_allowance(), suppress(Stopped), reading.going_on():
        made: list[tuple[Card, Entries]] = []
        numbers: defaultdict[CardType, Iterator[int]] = defaultdict(lambda: count(1))
        tables: dict[Card, int] = {}
        for table, (deck, bulk, pack, addon) in enumerate(cards):
            listed = _entries(reading, bulk, pack, deck.card_type, CARD_KEYS, deck.name)
            for card, entries in _cards(reading, listed, deck, addon, numbers[deck.card_type]):
                made.append((card, entries))
                tables[card] = table
        _check_names(reading, program.decks, tables)
        written = [
            Introduction(entries, type_)
            for type_, bulk, pack, _ in pieces
            for entries in _entries(reading, bulk, pack, type_, ("name",), type_.name)
        ]
        reading.introduced = introduce(written, reading.roster)
        for data, type_ in written:
            if piece := reading.introduced.get(id(data)):
                program.piece_places[piece] = data.place
            with reading.going_on():
                reading.value(data, type_, "This")
        for card, entries in made:
            _fill(reading, card, entries)
    program.supplied.values.update(reading.values)
    complete_links(program.supplied, reading.introduced.values())
    program.problems += reading.problems


def data_path(bulk: tree.Bulk, pack: Pack) -> str | None:
    """The file after `from`, if there is one."""
    return pack.find(_written_path(bulk.file), bulk.file.place) if bulk.file else None


def _written_path(file: tree.Text) -> str:
    if not all(isinstance(part, str) for part in file.parts):
        fail("reading.computed_path", file.place)
    return "".join(map(str, file.parts))


def _entries(
    reading: Reading,
    bulk: tree.Bulk,
    pack: Pack,
    type_: CardType | PieceType,
    built_in: tuple[str, ...],
    name: str,
) -> list[Entries]:
    """Each card or piece as a mapping, however it was written."""
    with reading.going_on():
        path = data_path(bulk, pack)
        if path is not None and not is_sheet(path):
            return [_with_keys(reading, one, type_) for one in _from_data(read_data(pack.source(path)))]
        headings = {*built_in, *map(loosely, [*type_.fields, *map(words_for, type_.fields.values())])}
        headings.update(OTHER_HEADINGS if isinstance(type_, CardType) else ())

        def is_heading(text: str) -> bool:
            return loosely(text.partition("(")[0]) in headings

        file = bulk.file
        rows = pack.rows(_written_path(file), file.place, name, is_heading) if file else bulk.rows
        if len(rows) > limits().table_rows + 1:
            exceeded("table_rows", bulk.place, "This table has too many rows")
        if rows:
            return list(_from_rows(reading, rows, type_, built_in, in_rules=path is None))
    return []


def _with_keys(reading: Reading, entries: Entries, type_: CardType | PieceType) -> Entries:
    keys = with_usual_keys([key for key, _ in entries.entries], type_, reading.catalogue)
    return entries._replace(entries=tuple(zip(keys, (value for _, value in entries.entries), strict=True)))


def _from_data(data: Data) -> Iterator[Entries]:
    if isinstance(data, Items):
        for item in data.items:
            if isinstance(item, Items) or is_blank(item):
                fail("reading.bulk_shape", item.place)
            yield item if isinstance(item, Entries) else with_name(item, item)
    elif isinstance(data, Entries):
        for name, fields in data.entries:
            if not isinstance(fields, Entries) and not is_blank(fields):
                fail("reading.bulk_shape", fields.place)
            yield with_name(name, fields)
    elif not is_blank(data):
        fail("reading.bulk_shape", data.place)


def _from_rows(
    reading: Reading,
    rows: Sequence[Row],
    type_: CardType | PieceType,
    built_in: tuple[str, ...],
    in_rules: bool,
) -> Iterator[Entries]:
    """A wrong heading is reported once, not for every row."""
    header = rows[0]._replace(cells=with_usual_keys(rows[0].cells, type_, reading.catalogue))
    before = len(reading.problems)
    columns = read_columns(reading, [header, *rows[1:]], type_, built_in)
    if isinstance(type_, CardType) and len(reading.problems) == before:
        seen = {column.field for column in columns.values()}
        for field in type_.fields.values():
            if field not in seen and field.default is None:
                fail("reading.missing_column", header.place, type=type_, field=field.name)
    if len(reading.problems) > before:
        return
    keys = [loosely(cell.text) for cell in header.cells]
    name, copies = (keys.index(key) if key in keys and key in built_in else None for key in CARD_KEYS)
    has_total = not in_rules and is_total([[cell.text for cell in row.cells] for row in rows], name, copies)
    for row in rows[1 : -1 if has_total else None]:
        with reading.going_on():
            if len(row.cells) != len(header.cells):
                fail("reading.row_width", row.place, cells=len(row.cells), headings=len(header.cells))
            entries: list[tuple[Column, Cell]] = []
            for index, column in columns.items():
                cell = unquoted(row.cells[index]) if in_rules else row.cells[index]
                if cell.text or cell.quoted:
                    entries.append((column, cell))
                elif column.field and not column.arguments and _is_filled_by_blank(column.field):
                    entries.append((column, cell._replace(quoted=column.field.type is TEXT)))
            yield nested(entries, row.place)


def _is_filled_by_blank(field: Field | Fact) -> bool:
    """An empty cell is "", `[]` or `none`, where nothing else would give the field a value."""
    if (field.start or field.ask) if isinstance(field, Fact) else field.default:
        return False
    return field.type is TEXT or isinstance(field.type, ListType | MaybeType)


def _cards(
    reading: Reading, listed: list[Entries], deck: Deck, addon: str, numbers: Iterator[int]
) -> list[tuple[Card, Entries]]:
    """A card that is written again, alike in every field, is more copies of it."""
    made: dict[tuple[str, Hashable], tuple[Card, Entries]] = {}
    for entries in listed:
        with reading.going_on():
            card = _card(reading, entries, deck, addon, numbers)
            first, _ = made.setdefault((card.name, face_of(entries)), (card, entries))
            if first is card:
                deck.cards.append(card)
                deck.card_type.cards.append(card)
            else:
                first.copies += card.copies
    mark_namesakes(made.values())
    return list(made.values())


def _card(reading: Reading, entries: Entries, deck: Deck, addon: str, numbers: Iterator[int]) -> Card:
    written = name_in(entries)
    if written is None or is_blank(written):
        name, place = f"{deck.card_type.name} {next(numbers)}", entries.place
    else:
        name, place = reading.value(written, TEXT, "`name`"), written.place
    card = Card(name, place, addon, deck.card_type, deck)
    for key, value in entries.entries:
        if loosely(key.text) == "copies" and not is_blank(value):
            copies = reading.value(value, NumberType(whole=True), "`copies`")
            if copies < 0:
                fail("reading.copies", value.place)
            card.copies = copies
    return card


def _check_names(reading: Reading, decks: list[Deck], made: dict[Card, int]) -> None:
    """Only cards of one table or file may share a name. `made` has the number of each card's."""
    for deck in decks:
        first: dict[tuple[str, str], Card] = {}
        keys: dict[str, Card] = {}
        for card in deck.cards:
            namesake = first.setdefault((card.addon, card.name), card)
            other = keys.setdefault(card.key, card) if made.get(namesake) == made.get(card) else namesake
            if other is not card and card in made:
                with reading.going_on():
                    fail("reading.card_twice", card.place, name=shortened(card.name), first=other.place)


def _fill(reading: Reading, card: Card, entries: Entries) -> None:
    before = len(reading.problems)
    for field, data in reading.fields(entries, card.type, *CARD_KEYS):
        with reading.going_on():
            assert isinstance(field, Field)
            if field.default is None or not (isinstance(data, Cell) and not data.text and not data.quoted):
                value = reading.value(data, field.type, f"`{field.name}`")
                card.fields[field.name] = Constant(data.place, field.type, value)
    for field in card.type.fields.values():
        if field.name not in card.fields and field.default is None and len(reading.problems) == before:
            with reading.going_on():
                fail("reading.missing_field", entries.place, type=card.type, field=field.name)
