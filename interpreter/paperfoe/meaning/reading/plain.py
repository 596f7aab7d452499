"""Values to plain Python or JSON, and plain Python to the data that the reader reads."""

import json
from collections.abc import Iterable, Mapping
from enum import Enum
from numbers import Number
from typing import Any

from paperfoe.files.building import Builder
from paperfoe.files.cells import Cell, Data
from paperfoe.meaning.program import FactKey, Program
from paperfoe.meaning.reading.matching import card_key
from paperfoe.meaning.types import PieceType
from paperfoe.meaning.values import Card, Member, Picture, Piece, Record, Value
from paperfoe.problems import Place, Source, fail

GONE = "remove"
"""The key of the pieces that have left the table. As a reserved word, it is never a fact's."""


def plain(value: Value, *, exact: bool = False) -> Any:
    """With `exact`, an add-on's names are written `pack:name`, so that they always read back."""
    if isinstance(value, str):
        return str(value)  # Only its plain words.
    if isinstance(value, Piece):
        return str(value.name)
    if isinstance(value, Member):
        return value.key if exact else value.name
    if isinstance(value, Card):
        return card_key(value) if exact else value.name
    if isinstance(value, Record):
        return {field.name: plain(value[field.index], exact=exact) for field in value.type.fields.values()}
    if isinstance(value, Picture):
        return {"pack": value.pack, "path": value.path, "words": value.words}
    if isinstance(value, tuple):
        return [plain(item, exact=exact) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def facts_file(
    program: Program, pieces: Iterable[Piece], values: Mapping[FactKey, Value], gone: Iterable[Piece] = ()
) -> dict[str, Any]:
    """The facts in declared order, each piece in full under its type's name, then those that are `gone`."""
    written: dict[Piece, dict[str, Any]] = {piece: {"name": plain(piece)} for piece in pieces}
    order = {fact: index for index, fact in enumerate(program.all_facts())}
    file: dict[str, Any] = {}
    for (fact, arguments), value in sorted(values.items(), key=lambda item: order[item[0][0]]):
        if fact.owner is None:
            _nest(file, [fact.key, *map(_key, arguments)], value)
        elif arguments[0] in written:
            _nest(written[arguments[0]], [fact.name, *map(_key, arguments[1:])], value)
    for type_ in program.types:
        if isinstance(type_, PieceType) and (own := [written[p] for p in written if p.type is type_]):
            file[type_.key] = own
    for piece in gone:
        file.setdefault(GONE, {}).setdefault(piece.type.key, []).append(piece.name)
    return file


def _nest(mapping: dict[str, Any], keys: list[str], value: Value) -> None:
    for key in keys[:-1]:
        mapping = mapping.setdefault(key, {})
    mapping[keys[-1]] = plain(value, exact=True)


def _key(argument: Value) -> str:
    """JSON's keys are text, so any other argument is written out as JSON."""
    written = plain(argument, exact=True)
    return written if isinstance(written, str) else json.dumps(written, ensure_ascii=False)


def data_of(python_value: object, label: str) -> Data:
    """What a program hands us, as if it came from a JSON file called `label`."""
    builder = Builder()
    _build(builder, python_value, Place.of_line(Source(label, "")))
    return builder.documents[0]


def _build(builder: Builder, value: object, place: Place) -> None:
    """The builder's limit on nesting ends the recursion, even for a list that holds itself."""
    if isinstance(value, Mapping):
        builder.open(True, place)
        for key, item in value.items():
            _build(builder, json.dumps(key, default=str) if isinstance(key, tuple) else key, place)
            _build(builder, item, place)
        builder.close()
    elif isinstance(value, list | tuple | range):
        builder.open(False, place)
        for item in value:
            _build(builder, item, place)
        builder.close()
    else:
        builder.cell(_cell(value, place))


def _cell(value: object, place: Place) -> Cell:
    if isinstance(value, Enum):
        return Cell(value.name, place, quoted=True)
    if isinstance(value, str):
        return Cell(value, place, quoted=True)
    if value is None or isinstance(value, bool):
        return Cell({None: "null", True: "yes", False: "no"}[value], place)
    if not isinstance(value, Number):
        fail("reading.python_type", place, kind=type(value).__name__)
    # Python refuses to write out a huge whole number.
    return Cell("1e999" if isinstance(value, int) and value.bit_length() > 1000 else str(value), place)
