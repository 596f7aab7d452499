"""Numbers as a player types them whose language has a decimal comma: alone, in lists and in points."""

import re

from paperfoe.files.cells import Cell, Data, Items
from paperfoe.language import tr_number
from paperfoe.meaning.reading.shapes import opened
from paperfoe.meaning.reading.translated import and_word
from paperfoe.meaning.types import POINT, ListType, NumberType, Type, without_maybe
from paperfoe.problems import fail

ONE_OR_TWO = re.compile(r"([-+]?\d+),(\d+)")
IN_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")


def has_decimal_comma() -> bool:
    return "," in tr_number("0.5")


def as_typed(cell: Cell, type_: NumberType) -> Cell:
    """`1,125` is a fraction. `1.125` is then in doubt, unless the number must be whole."""
    if not has_decimal_comma():
        return cell
    is_grouped = type_.whole and GROUPED.fullmatch(cell.text)
    return cell._replace(decimal_comma=True, thousands="." if is_grouped else "")


def opened_as_typed(cell: Cell, type_: Type) -> Data:
    """A comma divides unless spaces or semicolons do, so `1,5` is a point and `1,5 2` is another."""
    item = without_maybe(type_.item) if isinstance(type_, ListType) else None
    if item is POINT and not re.sub(rf"{IN_BRACKETS.pattern}|{and_word()}|[\s,;]", "", cell.text):
        points = IN_BRACKETS.findall(cell.text) if cell.text != "[]" else []
        return Items(tuple(cell._replace(text=point) for point in points), cell.place)
    if isinstance(item, NumberType):
        cell = cell._replace(text=re.sub(and_word(), ", ", cell.text, flags=re.IGNORECASE))
    has_fractions = type_ is POINT or (isinstance(item, NumberType) and not item.whole)
    if not (has_fractions and has_decimal_comma()):
        return opened(cell, type_)
    if item and (both := ONE_OR_TWO.fullmatch(cell.text)):
        fail(
            "reading.one_or_two",
            cell.place,
            text=cell.text,
            one=f"{cell.text};",
            two="; ".join(both.groups()),
        )
    return opened(cell._replace(decimal_comma=True), type_)
