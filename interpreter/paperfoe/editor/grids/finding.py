"""Which grid is meant at a line of a file, and what the rest of the pack says of it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from paperfoe.checker.declarations.labels import COLUMNS
from paperfoe.checker.tables.header import read_layout, repeats_header
from paperfoe.editor.grids import bars, blocks, listings, sheets
from paperfoe.editor.grids.model import Grid, Kind, Setting, Text, setting_of
from paperfoe.files.cells import Row
from paperfoe.files.pack import Pack, is_rule_file, is_sheet
from paperfoe.files.sheets import read_rows
from paperfoe.files.text import characters
from paperfoe.files.workbooks import is_workbook
from paperfoe.meaning.program import Deck, Program
from paperfoe.meaning.reading.card_sheets import CARD_KEYS, OTHER_HEADINGS
from paperfoe.meaning.reading.matching import loosely
from paperfoe.meaning.types import PICTURE, POINT, TEXT, CardType, ListType, PieceType, without_maybe
from paperfoe.problems import Error, Place, fail
from paperfoe.syntax import tree
from paperfoe.syntax.rows import read_row

LISTED = ("cards", "pieces")


class Finder:
    """`program` is called only for those grids that need it, since checking takes time."""

    def __init__(self, pack: Pack, program: Callable[[], Program]) -> None:
        self._pack, self._program = pack, program

    def at(self, path: str, line: int) -> Grid:
        """A line that names a file leads to that. In a data file, the line does not matter."""
        if not is_rule_file(path):
            return self._in_data_file(path)
        source = self._text(path)
        above = [each for each in bars.openings(source) if each.entry.place.line <= line]
        for opening in above:
            if line <= max([opening.entry.place.end_line, *opening.lines]):
                return self._under(source, opening)
        for card in blocks.written_cards(source):
            if card.entry.place.line <= line <= card.entry.whole_place.end_line:
                return self._of_blocks(source, card.deck)
        fail("grids.none_here", None)

    def of_pieces(self, type_: PieceType) -> Iterator[Grid]:
        """Each of the pack's own tables and files of them."""
        for source, opening in self._openings():
            if opening.kind == "pieces" and opening.name == type_.name:
                yield self._under(source, opening)

    def in_scenario(self, path: str, type_: PieceType) -> Grid:
        setting = setting_of(path, "pieces", "listing", type_.name)
        return self._in_file({**setting, "under": type_.name})

    def _text(self, path: str) -> Text:
        return text_of(path, self._pack.read(path))

    def _openings(self) -> Iterator[tuple[Text, bars.Opening]]:
        for path in self._pack.rule_files:
            source = self._text(path)
            yield from ((source, opening) for opening in bars.openings(source))

    def _file_of(self, source: Text, opening: bars.Opening) -> str:
        line = opening.entry.place.line
        return self._pack.find(opening.file or "", Place.of_line(self._pack.source(source.name), line))

    def _in_data_file(self, path: str) -> Grid:
        for source, opening in self._openings():
            is_meant = False
            with suppress(Error):
                is_meant = opening.file is not None and self._file_of(source, opening) == path
            if is_meant:
                return self._under(source, opening)
        if not is_sheet(path):
            fail("grids.unused_listing", None, file=path)
        return self._in_file(setting_of(path, "cards", "sheet", ""))

    def _under(self, source: Text, opening: bars.Opening) -> Grid:
        path = source.name if opening.lines else self._file_of(source, opening)
        setting = setting_of(path, opening.kind, "bars", opening.name)
        setting["gives_text"] = opening.gives_text
        if opening.lines:
            if opening.kind == "table" and opening.extends:
                self._borrow_header(setting, read_row(source, opening.lines[0]))
            self._add_fields(setting)
            return bars.read(source, setting, opening.lines)
        setting["form"] = "sheet" if is_sheet(path) or opening.kind not in ("cards", "pieces") else "listing"
        if opening.extends and not is_workbook(path):
            self._borrow_header(setting, read_rows(self._pack.source(path))[0])
        return self._in_file(setting)

    def _in_file(self, setting: Setting) -> Grid:
        if is_workbook(setting["path"]):
            fail("grids.workbook", None, file=setting["path"])
        source = self._text(setting["path"])
        if setting["form"] == "sheet":
            return sheets.read(source, setting)
        fields, written = self._add_fields(setting), listings.keys_in(source, setting["under"])
        own = {OTHER_HEADINGS.get(loosely(key), "") for key in written} - {*map(loosely, fields)}
        usual = [key for key in CARD_KEYS[: 1 + (setting["kind"] == "cards")] if key not in own]
        spelt = {loosely(key): key for key in (*usual, *fields, *written)}
        setting["headings"] = [*spelt.values()]
        for key in ("texts", "lists"):
            setting[key] = [spelt[loosely(name)] for name in setting[key] if loosely(name) in spelt]
        return listings.read(source, setting)

    def _of_blocks(self, source: Text, deck: str) -> Grid:
        setting = setting_of(source.name, "cards", "blocks", deck)
        cards = [card for card in blocks.written_cards(source) if card.deck == deck]
        fields = [
            *dict.fromkeys([*self._add_fields(setting), *(name for card in cards for name in card.values)])
        ]
        worked_out = {
            name
            for card in cards
            for name, line in card.values.items()
            if not blocks.is_words(line.tokens[2:])
        }
        setting["headings"] = [*CARD_KEYS, *fields]
        setting["texts"] = [
            "name",
            *(name for name in fields if name in setting["texts"] and name not in worked_out),
        ]
        return blocks.read(source, setting)

    def _add_fields(self, setting: Setting) -> list[str]:
        """Notes which hold words and which lists, and gives the names of all."""
        if setting["kind"] == "labels":
            setting["texts"] = [*COLUMNS[1:-1]]
        owner = (
            owner_of(self._program(), setting["kind"], setting["name"]) if setting["kind"] in LISTED else None
        )
        if owner is None:
            return []
        types = {name: without_maybe(field.type) for name, field in owner.fields.items()}
        setting["texts"] = ["name", *(name for name, type_ in types.items() if type_ in (TEXT, PICTURE))]
        setting["lists"] = [
            name for name, type_ in types.items() if type_ is POINT or isinstance(type_, ListType)
        ]
        return [*types]

    def _borrow_header(self, setting: Setting, first: Row) -> None:
        """An extension need not repeat its table's header."""
        program = self._program()
        for node in _tables_called(program, setting["name"]):
            with suppress(Error):
                pack, rows = program.pack_at(node.place), node.rows
                if pack and node.file:
                    rows = pack.rows("".join(map(str, node.file.parts)), node.file.place, node.name.text)
                layout = read_layout(rows[0])
                if not (first.cells and repeats_header(first, layout)):
                    setting["headings"] = [cell.text for cell in rows[0].cells]
                    setting["tests"] = len(layout.inputs)
                return


def owner_of(program: Program, kind: Kind, name: str) -> CardType | PieceType | None:
    """The type of a grid's cards or pieces."""
    for names in reversed(program.names.values()):
        found = names.find(name)
        if kind == "cards" and isinstance(found, Deck):
            return found.card_type
        if kind == "pieces" and isinstance(found, PieceType):
            return found
    return None


def text_of(path: str, data: bytes) -> Text:
    """Unlike the pack's own source, it has every character of the file, so that none is lost in writing."""
    return Text(path, re.sub("\r\n?", "\n", characters(data, path)))


def _tables_called(program: Program, name: str) -> list[tree.Block]:
    """A replacement comes before the original."""
    nodes = (
        node.declaration if isinstance(node, tree.Amendment) and node.kind == "replace" else node
        for file in program.files
        for node in file.declarations
    )
    tables = [node for node in nodes if isinstance(node, tree.Block) and node.kind == "table"]
    return [node for node in reversed(tables) if node.name.text == name]
