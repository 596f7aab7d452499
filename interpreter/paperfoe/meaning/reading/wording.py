"""A value as it appears in text."""

import math

from paperfoe.meaning.values import Card, Member, Piece, Point, Record, Value
from paperfoe.problems.english import listed


def show(value: Value) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        return _two_decimals(value)
    if isinstance(value, Member):
        return value.name.replace("_", " ")
    if isinstance(value, Piece | Card):
        return value.name
    if isinstance(value, Point):
        return f"({show(value.x)}, {show(value.y)})"
    if isinstance(value, Record):
        return _record(value)
    return listed([show(item) for item in value]) if value else "none"


def _two_decimals(number: float) -> str:
    """Halves go away from zero, as in the language's `round`."""
    if not math.isfinite(number):
        return str(number)
    whole, hundredths = divmod(math.floor(round(abs(number) * 100, 7) + 0.5), 100)
    digits = f"{whole}.{hundredths:02}".rstrip("0").removesuffix(".")
    return f"-{digits}" if number < 0 and digits != "0" else digits


def _record(record: Record) -> str:
    fields = record.type.fields
    if "name" in fields:
        return show(record[fields["name"].index])
    parts = (f"{field.name.replace('_', ' ')} {show(record[field.index])}" for field in fields.values())
    return f"({', '.join(parts)})"
