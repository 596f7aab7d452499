"""A list, a point or a record that is written in one cell or one answer."""

import re

from paperfoe.files.allowance import allowance
from paperfoe.files.cells import Cell, Data, Entries, Items
from paperfoe.files.data import read_data
from paperfoe.files.text import shortened
from paperfoe.meaning.types import POINT, ListType, NumberType, RecordType, Type, without_maybe
from paperfoe.problems import Error, Source, fail

IN_QUOTES = re.compile('"([^"]*)"|[“„]([^“”]*)[”“]')
EMPTY_LISTS = ("", "-", "none", "nothing")


def is_compound(type_: Type) -> bool:
    return type_ is POINT or isinstance(type_, ListType | RecordType)


def unquoted(cell: Cell) -> Cell:
    """In typed words, quotes mark text that is to be taken as it stands."""
    found = IN_QUOTES.fullmatch(cell.text)
    return Cell(found[1] or found[2] or "", cell.place, quoted=True) if found else cell


def opened(cell: Cell, type_: Type) -> Data:
    """The parts of the cell. It comes back as it is if it has not the shape of the type."""
    text = cell.text.strip()
    if type_ is POINT and not text.startswith("{"):
        inside = re.fullmatch(r"(?:point ?)?[(\[](.*)[)\]]", text)
        parts = _split(cell, inside[1] if inside else text, by_spaces=True)
        return parts if len(parts.items) == 2 else cell
    if isinstance(type_, ListType):
        return _list(cell, text, without_maybe(type_.item))
    if named := re.fullmatch(r"\w*\((.*)\)", text):
        text = named[1]
    return _bracketed(cell, text if text.startswith("{") else f"{{{text}}}") if ":" in text else cell


def _list(cell: Cell, text: str, item: Type) -> Data:
    if cell.quoted and not text.startswith("["):
        return Items((cell,) if text else (), cell.place)
    if text.casefold() in EMPTY_LISTS:
        return Items((), cell.place)
    inside = text[1:-1] if text.startswith("[") and text.endswith("]") else text
    if item is POINT:
        text = re.sub(r"(?:point ?)?\(", "[", text).replace(")", "]")
        return _bracketed(cell, text if re.match(r"\[\s*[\[\]{]", text) else f"[{text}]")
    if is_compound(item) or re.search(r"""[\[{]|(?:^|,)\s*["'“]""", inside):
        return _bracketed(cell, text if text.startswith("[") else f"[{text}]")
    return _split(cell, inside, by_spaces=isinstance(item, NumberType))


def _split(cell: Cell, text: str, by_spaces: bool) -> Items:
    """Where there are semicolons, or numbers have decimal commas and spaces, a bare comma does not divide."""
    if ";" in text:
        divider = ";"
    elif by_spaces:
        divider = r",?\s" if cell.decimal_comma and " " in text.strip() else r"[,\s]"
    else:
        divider = "[,\n]"
    parts = [part for part in map(str.strip, re.split(divider, text)) if part]
    allowance().spend(len(parts), cell.place)
    return Items(tuple(Cell(part, cell.place, False, cell.decimal_comma) for part in parts), cell.place)


def _bracketed(cell: Cell, text: str) -> Data:
    try:
        return _placed(read_data(Source("", text)), cell)
    except Error as error:
        found = error.problems[0]
        if found.kind == "files.bad_yaml":
            fail("reading.brackets", cell.place, text=shortened(cell.text))
        raise Error([found._replace(place=cell.place)]) from None


def _placed(data: Data, cell: Cell) -> Data:
    """Messages point at the whole cell."""
    if isinstance(data, Cell):
        return data._replace(place=cell.place)
    if isinstance(data, Items):
        return Items(tuple(_placed(item, cell) for item in data.items), cell.place)
    entries = ((key._replace(place=cell.place), _placed(value, cell)) for key, value in data.entries)
    return Entries(tuple(entries), cell.place)
