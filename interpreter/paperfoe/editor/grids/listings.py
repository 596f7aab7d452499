"""Cards or pieces that are listed in a YAML or JSON file."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

import yaml

from paperfoe.editor.grids.arranging import arranged
from paperfoe.editor.grids.model import Draft, Grid, Record, Setting, Splice, Text, spliced
from paperfoe.files.data import read_data
from paperfoe.meaning.reading.matching import loosely
from paperfoe.problems import Error, fail

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
PLAIN = re.compile(r"(?:\w|[-+]\d)(?:[\w .()/+'!?;=-]*[\w.)!?+])?")
NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")
NULLS = ("null", "Null", "NULL")


class Item(NamedTuple):
    """In a list, it is a mapping or a bare name. Otherwise its `name` is the key above its `body`."""

    name: Any
    body: Any

    @property
    def pairs(self) -> list[tuple[Any, Any]]:
        return self.body.value if isinstance(self.body, yaml.MappingNode) else []

    def values(self) -> dict[str, Any]:
        """By their loose names."""
        named = {"name": self.name} if self.name else {}
        return named | {loosely(key.value): value for key, value in self.pairs}


def keys_in(source: Text, under: str) -> list[str]:
    """As each is first spelt."""
    keys = {loosely(key.value): key.value for item in _items(source, under)[1][::-1] for key, _ in item.pairs}
    return [*keys.values()]


def read(source: Text, setting: Setting) -> Grid:
    whole, items = _items(source, setting["under"])
    keys = [*map(loosely, setting["headings"])]
    cells, records = [setting["headings"]], list[Record | None]([None])
    for item in items:
        values = [*map(item.values().get, keys)]
        cells.append([_shown(value) if value else "" for value in values])
        start, end = _start(source, item.name or item.body), _end(source, item.body or item.name)
        lead = start
        if not whole.flow_style:
            line = source.line_of(source.text.rindex("-", 0, start) if _is_list(whole) else start)
            lead, start, end = source.lead_of(line), source.offset(line), source.end_of(source.line_of(end))
        floor = records[-1].end + 1 if records[-1] else 0
        records.append(
            Record(max(lead, floor), start, end, [value and _start(source, value) for value in values])
        )
    return Grid(source, setting, cells, records)


def write(grid: Grid, draft: Draft) -> str:
    whole, items = _items(grid.source, grid.setting["under"])
    margin = " " * (grid.source.column_of(grid.written[0].start) - 1) if whole.flow_style else ""
    rows = [
        _new(grid, whole, items[0], cells)
        if origin is None
        else _edited(grid, origin, whole, items[origin - 1], cells)
        for origin, cells in zip(draft["rows"][1:], draft["cells"][1:], strict=True)
    ]
    return arranged(grid, draft["rows"][1:], rows, f",\n{margin}" if whole.flow_style else "\n")


def _items(source: Text, under: str) -> tuple[Any, list[Item]]:
    read_data(source)
    try:
        events = yaml.parse(source.text, LOADER)
        if any(isinstance(event, yaml.AliasEvent) for event in events):
            fail("grids.aliases", None, file=source.name)
        whole = yaml.compose(source.text, LOADER)
    except yaml.YAMLError:
        fail("grids.odd_listing", None, file=source.name)
    if under and isinstance(whole, yaml.MappingNode):
        whole = next((value for key, value in whole.value if loosely(key.value) == loosely(under)), None)
    if not isinstance(whole, yaml.CollectionNode) or not whole.value:
        fail("grids.empty", None, file=source.name)
    if _is_list(whole):
        items = [
            Item(one, None) if isinstance(one, yaml.ScalarNode) else Item(None, one) for one in whole.value
        ]
    else:
        items = [Item(*pair) for pair in whole.value]
    if any(_is_list(item.body) or (item.body and item.body.value and not item.pairs) for item in items):
        fail("grids.odd_listing", None, file=source.name)
    return whole, items


def _is_list(node: Any) -> bool:
    return isinstance(node, yaml.SequenceNode)


def _start(source: Text, node: Any) -> int:
    return source.offset(node.start_mark.line + 1, node.start_mark.column + 1)


def _end(source: Text, node: Any) -> int:
    """YAML's own mark may lie past the comments and blank lines that follow."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        return _end(source, node.value[-1] if _is_list(node) else node.value[-1][1])
    start = _start(source, node)
    end = source.offset(min(node.end_mark.line, len(source.lines)) + 1, node.end_mark.column + 1)
    return start + len(source.text[start:end].rstrip())


def _shown(node: Any, is_inside: bool = False) -> str:
    if isinstance(node, yaml.ScalarNode):
        return _scalar(node.value) if is_inside else str(node.value).strip()
    if _is_list(node):
        return f"[{', '.join(_shown(item, True) for item in node.value)}]"
    return "{" + ", ".join(f"{_shown(key, True)}: {_shown(value, True)}" for key, value in node.value) + "}"


def _scalar(text: str) -> str:
    return text if PLAIN.fullmatch(text) and text not in NULLS else json.dumps(text, ensure_ascii=False)


def _as_json(node: Any) -> str:
    if isinstance(node, yaml.ScalarNode):
        return str(node.value) if NUMBER.fullmatch(node.value) else json.dumps(node.value, ensure_ascii=False)
    if _is_list(node):
        return f"[{', '.join(map(_as_json, node.value))}]"
    return "{" + ", ".join(f"{json.dumps(key.value)}: {_as_json(value)}" for key, value in node.value) + "}"


def _is_json(grid: Grid) -> bool:
    return grid.source.name.lower().endswith(".json")


def _value(grid: Grid, heading: str, cell: str) -> str:
    node: Any = yaml.ScalarNode("", cell)
    if heading not in grid.setting["texts"]:
        # In quotes, `Moor, Wood` would be one name.
        listed = f"[{cell}]" if heading in grid.setting["lists"] and cell[:1] != "[" else cell
        with suppress(yaml.YAMLError, Error):
            if listed[:1] in ("[", "{") and "*" not in listed and read_data(Text("", listed)):
                node = yaml.compose(listed, LOADER)
    return _as_json(node) if _is_json(grid) else _shown(node, True)


def _pair(grid: Grid, heading: str, cell: str) -> str:
    key = json.dumps(heading, ensure_ascii=False) if _is_json(grid) else _scalar(heading)
    return f"{key}: {_value(grid, heading, cell)}"


def _in_one_line(grid: Grid, whole: Any, cells: list[str]) -> str:
    (_, name), *fields = named = [*zip(grid.cells[0], cells, strict=True)]
    if _is_list(whole):
        return "{" + ", ".join(_pair(grid, heading, cell) for heading, cell in named if cell) + "}"
    key = json.dumps(name, ensure_ascii=False) if _is_json(grid) else _scalar(name)
    return key + ": {" + ", ".join(_pair(grid, heading, cell) for heading, cell in fields if cell) + "}"


def _new(grid: Grid, whole: Any, model: Item, cells: list[str]) -> str:
    """It is laid out as the first one is."""
    if whole.flow_style:
        return _in_one_line(grid, whole, cells)
    opening: str = " " * whole.start_mark.column + "- " * _is_list(whole)
    pairs = [_pair(grid, heading, cell) for heading, cell in zip(grid.cells[0], cells, strict=True) if cell]
    if _is_list(whole) and pairs and model.pairs and not model.body.flow_style:
        return opening + f"\n{' ' * len(opening)}".join(pairs)
    return opening + _in_one_line(grid, whole, cells)


def _edited(grid: Grid, row: int, whole: Any, item: Item, cells: list[str]) -> str:
    source, record, values = grid.source, grid.records[row], item.values()
    assert record
    changed = {
        name: cell
        for name, was, cell in zip(grid.cells[0], grid.cells[row], cells, strict=True)
        if cell != was
    }
    keys = {loosely(key.value): key for key, _ in item.pairs}
    emptied = {loosely(name) for name, cell in changed.items() if not cell} & keys.keys()
    is_block = item.pairs and not item.body.flow_style
    splices: list[Splice] = []
    if changed and len(emptied) == len(keys):
        start, end = _start(source, item.name or item.body), _end(source, item.body or item.name)
        return spliced(
            source.text, [(start, end, _in_one_line(grid, whole, cells))], record.start, record.end
        )
    for name, cell in changed.items():
        key, value = keys.get(loosely(name)), values.get(loosely(name))
        if value is None:
            end = _end(source, item.pairs[-1][1])
            end = source.end_of(source.line_of(end)) if is_block else end
            joiner = "\n" + " " * item.pairs[0][0].start_mark.column if is_block else ", "
            splices.append((end, end, joiner + _pair(grid, name, cell)))
        elif key is None:
            written = json.dumps(cell, ensure_ascii=False) if _is_json(grid) else _scalar(cell)
            splices.append((_start(source, value), _end(source, value), written))
        elif cell:
            splices.append((_end(source, key), _end(source, value), f": {_value(grid, name, cell)}"))
        elif is_block:
            splices.append(_without(source, key, value))
    if not is_block:
        splices += _without_in_braces(source, item, emptied)
    return spliced(source.text, splices, record.start, record.end)


def _without_in_braces(source: Text, item: Item, emptied: set[str]) -> Iterator[Splice]:
    """Each goes with the comma before it, and those at the start with the one after."""
    first = next((at for at, (key, _) in enumerate(item.pairs) if loosely(key.value) not in emptied), 0)
    if first:
        yield _start(source, item.pairs[0][0]), _start(source, item.pairs[first][0]), ""
    for (_, before), (key, value) in pairwise(item.pairs[first:]):
        if loosely(key.value) in emptied:
            yield _end(source, before), _end(source, value), ""


def _without(source: Text, key: Any, value: Any) -> Splice:
    """Its line goes too, unless a comment or the item's dash stands there."""
    start, end = _start(source, key), _end(source, value)
    first, last = source.offset(source.line_of(start)), source.end_of(source.line_of(end))
    is_alone = not (source.text[first:start] + source.text[end:last]).strip()
    return (first - 1, last, "") if is_alone else (start, end, "")
