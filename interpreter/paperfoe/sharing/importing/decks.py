"""A sheet of cards as a deck, with the type of each field worked out."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from paperfoe.files.allowance import work
from paperfoe.files.cells import Cell
from paperfoe.files.data import is_blank
from paperfoe.files.dates import date_trouble
from paperfoe.files.limits import exceeded, limits
from paperfoe.files.pictures import media_type_by_name
from paperfoe.files.text import DASHES, shortened
from paperfoe.meaning.reading.card_sheets import CARD_KEYS, is_total
from paperfoe.meaning.reading.scalars import TRUTHS
from paperfoe.meaning.reading.shapes import IN_QUOTES
from paperfoe.problems import Problem
from paperfoe.problems.english import first_few
from paperfoe.sharing.importing.amounts import amounts_in, is_amount, looks_like_amount
from paperfoe.sharing.importing.card_sheets import column_of
from paperfoe.sharing.importing.header_rows import header_settled, joined_header, padded
from paperfoe.sharing.importing.sheet import Sheet, texts_of
from paperfoe.sharing.importing.spans import whole_number
from paperfoe.sharing.importing.words import from_cell

ESCAPES = {r"\n": " ", r"\q": '"', r"\c": ",", "\\13\\": " ", "%n": " "}
"""CardMaker's, and the line breaks of nanDECK and of many Squib projects."""
ESCAPE = re.compile("|".join(map(re.escape, ESCAPES)))
FILE_NAME = re.compile(r"[^<>\n]+\.[A-Za-z]{3,4}")
DEFINE = re.compile(r"@\[[^][]+\]|\{\{[^{}]+\}\}")
LIKE_COPIES = re.compile(
    r"(?i)#|n|x|num|number|amount|amt|freq\w*|multi\w*|repeat|.*\b(?:count|qty|quantity|copies)\b.*"
)
PICTURE_FOLDERS = ("img", "images", "art", "assets", "pictures")
NOTHING = ("", "-", *DASHES)
STEPS_PER_CELL = 200


class Column(NamedTuple):
    label: str
    type: str
    """Empty for `name` and `copies`."""
    cells: Sequence[str]


class ImportedDeck(NamedTuple):
    title: str
    within: Sequence[str]
    columns: Sequence[Column]
    remarks: Sequence[str]


class Home(NamedTuple):
    """Where the rules will be, and whether a path from there leads to a file."""

    folder: Path
    has: Callable[[str], bool]


def deck_of(sheet: Sheet, home: Home, notes: list[Problem]) -> ImportedDeck | None:
    sheet = joined_header(padded(sheet))
    if column_of("name", sheet.header) is None and column_of("copies", sheet.header) is None:
        sheet = _headed(header_settled(sheet, notes))
    return _Deck(sheet, home, notes).made()


def _headed(sheet: Sheet) -> Sheet:
    """Words under an empty corner are names. With no headings at all, the other columns are numbered."""
    header = list(sheet.header)
    if not any(texts_of(header)):
        header = [cell._replace(text=f"column {number}") for number, cell in enumerate(header, 1)]
    if (
        not sheet.header[0].text
        and sheet.rows
        and all(any(map(str.isalpha, row[0].text)) for row in sheet.rows)
    ):
        header[0] = header[0]._replace(text="name")
    return sheet._replace(header=header)


class _Deck:
    def __init__(self, sheet: Sheet, home: Home, notes: list[Problem]) -> None:
        self.sheet, self.home, self.notes = sheet, home, notes
        self.name, self.copies = (column_of(key, sheet.header) for key in CARD_KEYS)

    def made(self) -> ImportedDeck | None:
        header = self.sheet.header
        work().spend(STEPS_PER_CELL * len(header) * len(self.sheet.rows), header[0].place)
        if len(self.sheet.rows) > limits().table_rows:
            exceeded("table_rows", header[0].place, "This table has too many rows")
        rows = self._cards()
        if not rows:
            self._note("no_rows", header[0])
            return None
        keys, fields = list[Column](), list[Column]()
        for at, (label, *cells) in enumerate(zip(header, *rows, strict=True)):
            if at == self.name:
                keys.insert(0, Column("name", "", [_as_text(cell) for cell in cells]))
            elif at == self.copies and (copies := self._copies(label, cells)):
                keys.append(copies)
            elif label.text and any(texts_of(cells)):
                fields.append(self._field(label, cells))
        if define := next((one for row in rows for cell in row if (one := DEFINE.search(cell.text))), None):
            self._note("card_defines", header[0], words=shortened(define[0]))
        self._tell_of_escapes(rows)
        return ImportedDeck(self.sheet.title, self.sheet.within, keys + fields, self.sheet.remarks)

    def _tell_of_escapes(self, rows: list[Sequence[Cell]]) -> None:
        """`day\\night` may have been meant as it stands."""
        cells = (cell for row in rows for cell in row if not FILE_NAME.fullmatch(cell.text))
        if cell := next((cell for cell in cells if ESCAPE.search(cell.text)), None):
            self._note("card_escapes", cell, words=shortened(cell.text), read=shortened(_as_text(cell)))

    def _cards(self) -> list[Sequence[Cell]]:
        """Not a repeat of the header, a total, or what stands in a column with no heading."""
        labels = texts_of(self.sheet.header)
        rows = [row for row in self.sheet.rows if texts_of(row) != labels]
        for at in (at for at, label in enumerate(labels) if not label):
            if cells := [row[at] for row in rows if row[at].text]:
                self._leave_out("unheaded_column", cells)
        rows = [
            row for row in rows if any(cell.text for cell, label in zip(row, labels, strict=True) if label)
        ]
        if is_total([labels, *map(texts_of, rows)], self.name, self.copies):
            self._leave_out("not_a_card", [cell for cell in rows.pop() if cell.text])
        return rows

    def _copies(self, label: Cell, cells: list[Cell]) -> Column | None:
        counts = [whole_number(cell.text or "1") for cell in cells]
        if odd := next(
            (cell for cell, count in zip(cells, counts, strict=True) if count is None or count < 0), None
        ):
            self._note("not_copies", odd, heading=label.text, words=shortened(odd.text))
            return None
        if (blanks := [cell for cell in cells if not cell.text]) and len(blanks) < len(cells):
            self._note("blank_copies", blanks[0], heading=label.text, count=len(blanks))
        return Column("copies", "", [str(count) for count in counts])

    def _field(self, label: Cell, cells: list[Cell]) -> Column:
        filled = [cell for cell in cells if cell.text not in NOTHING]
        type_, values = self._typed(label, filled) if filled else ("text", [])
        if type_ == "text":
            return Column(label.text, type_, [_as_text(cell) for cell in cells])
        if type_ == "whole number" and self.copies is None and LIKE_COPIES.fullmatch(label.text):
            self._note("maybe_copies", label, heading=label.text)
        given, blank = iter(values), "no" if type_ == "yes/no" else ""
        type_ = f"maybe {type_}" if len(filled) < len(cells) and not blank else type_
        return Column(label.text, type_, [blank if cell.text in NOTHING else next(given) for cell in cells])

    def _typed(self, label: Cell, cells: list[Cell]) -> tuple[str, Sequence[str]]:
        texts = texts_of(amounts_in(cells, self.notes))
        if all(map(is_amount, texts)):
            return "number" if any(float(text) % 1 for text in texts) else "whole number", texts
        if all(text.casefold() in TRUTHS for text in texts):
            return "yes/no", ["yes" if TRUTHS[text.casefold()] else "no" for text in texts]
        others = [cell for cell in cells if not _is_picture(cell.text)]
        if not others:
            return "picture", self._pictures(cells)
        words = [cell for cell in cells if not looks_like_amount(cell)]
        if 2 * len(others) < len(cells):
            self._note("mostly_pictures", others[0], heading=label.text, words=shortened(others[0].text))
        elif words and 2 * len(words) < len(cells):
            self._note("mostly_numbers", words[0], heading=label.text, words=shortened(words[0].text))
        dates = [cell for cell in cells if date_trouble(cell, under_dice=False)]
        if dates and not re.search("(?i)date|creat|modif|updat|releas", label.text):
            self._note("date_in_card", dates[0], heading=label.text, words=dates[0].text)
        return "text", ()

    def _pictures(self, cells: list[Cell]) -> list[str]:
        """Each path as the rules will need it. A card program may have been told their folder."""
        beside = Path(cells[0].place.file).parent
        paths = {text: _picture(text.replace("\\", "/"), beside, self.home) for text in texts_of(cells)}
        if missing := [path for path, exists in paths.values() if not exists]:
            self._note("missing_pictures", cells[0], words=first_few(missing, 4))
        return [paths[cell.text][0] for cell in cells]

    def _leave_out(self, kind: str, cells: Sequence[Cell]) -> None:
        words = "; ".join(texts_of(cells))
        self.sheet.noted(self.notes, kind, cells[0].place, words=shortened(words))
        self.sheet = self.sheet._replace(remarks=[*self.sheet.remarks, f"Left out: {words}"])

    def _note(self, kind: str, cell: Cell, **values: object) -> None:
        self.sheet = self.sheet.noted(self.notes, kind, cell.place, **values)


def _is_picture(text: str) -> bool:
    return bool(FILE_NAME.fullmatch(text) and media_type_by_name(text)) and not re.search(r"://|[,;|]", text)


def _picture(written: str, beside: Path, home: Home) -> tuple[str, bool]:
    """Its path from the folder of the rules, and whether it is there."""
    folder = os.path.abspath(home.folder)
    for place in (home.folder, beside, *(beside / name for name in PICTURE_FOLDERS)):
        file = Path(os.path.abspath(place / written))
        if file.is_relative_to(folder) and home.has(path := file.relative_to(folder).as_posix()):
            return path, True
    is_outside = re.match(r"/|[A-Za-z]:|\.\./", written)
    return written.rpartition("/")[2] if is_outside else written, False


def _as_text(cell: Cell) -> str:
    """In a table of cards, quotes round a whole cell are not a part of it."""
    is_path = FILE_NAME.fullmatch(cell.text)
    text = from_cell(cell.text if is_path else ESCAPE.sub(lambda found: ESCAPES[found[0]], cell.text))
    if IN_QUOTES.fullmatch(text):
        return f'"“{text[1:-1]}”"' if '"' not in text[1:-1] else text
    needs_quotes = text and (is_blank(cell._replace(text=text)) or not text.strip(f":-{DASHES}"))
    return f'"{text}"' if needs_quotes else text
