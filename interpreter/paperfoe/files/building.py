"""Puts lists and mappings together as a parser meets their parts, within the limits and without recursion."""

from paperfoe.files.allowance import CHARACTERS_PER_VALUE, allowance
from paperfoe.files.cells import Cell, Data, Entries, Items
from paperfoe.files.limits import limits
from paperfoe.files.text import shortened
from paperfoe.problems import Place, fail


class Unfinished:
    """A list or mapping that is still open. A mapping's parts are its keys and values in turn."""

    def __init__(self, is_mapping: bool, place: Place, anchor: str | None, size: int) -> None:
        self.is_mapping = is_mapping
        self.place = place
        self.anchor = anchor
        self.size_before = size
        self.parts: list[Data] = []
        self.depth = 1


class Builder:
    """An alias counts as all that it stands for, since whoever reads the data will visit all of it."""

    def __init__(self) -> None:
        self.documents: list[Data] = []
        self._open: list[Unfinished] = []
        self._anchors: dict[str, tuple[Data, int, int]] = {}
        self._size = 0
        self._limits = limits()
        self._allowance = allowance()

    def cell(self, cell: Cell, anchor: str | None = None) -> None:
        size = 1 + len(cell.text) // CHARACTERS_PER_VALUE
        self._count(size, 0, cell.place)
        self._add(cell, anchor, size, 0)

    def alias(self, anchor: str, place: Place) -> None:
        if anchor not in self._anchors:
            fail("files.unknown_alias", place, name=shortened(anchor))
        data, size, depth = self._anchors[anchor]
        self._count(size, depth, place)
        self._add(data, None, size, depth)

    def open(self, is_mapping: bool, place: Place, anchor: str | None = None) -> None:
        unfinished = Unfinished(is_mapping, place, anchor, self._size)
        self._count(1, 1, place)
        self._open.append(unfinished)

    def close(self) -> None:
        done = self._open.pop()
        place = done.place
        data = Entries(_paired(done.parts), place) if done.is_mapping else Items(tuple(done.parts), place)
        self._add(data, done.anchor, self._size - done.size_before, done.depth)

    def _count(self, size: int, depth: int, place: Place) -> None:
        self._size += size
        self._allowance.spend(size, place)
        if len(self._open) + depth > self._limits.nesting:
            fail("files.too_deep", place, most=self._limits.nesting)

    def _add(self, data: Data, anchor: str | None, size: int, depth: int) -> None:
        if anchor:
            self._anchors[anchor] = (data, size, depth)
        if self._open:
            self._open[-1].parts.append(data)
            self._open[-1].depth = max(self._open[-1].depth, depth + 1)
        else:
            self.documents.append(data)


def _paired(parts: list[Data]) -> tuple[tuple[Cell, Data], ...]:
    written: dict[str, tuple[Cell, Data]] = {}
    merged: dict[str, tuple[Cell, Data]] = {}
    for key, value in zip(parts[0::2], parts[1::2], strict=True):
        if not isinstance(key, Cell):
            fail("files.key_not_a_name", key.place)
        if key.text == "<<" and not key.quoted:
            for other in value.items if isinstance(value, Items) else (value,):
                if not isinstance(other, Entries):
                    fail("files.bad_merge", key.place)
                for entry in other.entries:
                    merged.setdefault(entry[0].text, entry)
        elif key.text in written:
            line = written[key.text][0].place.line
            fail("files.duplicate_key", key.place, key=shortened(key.text), line=line)
        else:
            written[key.text] = (key, value)
    return tuple((merged | written).values())
