"""Converts between an editor's positions and places in a source.

They differ: an editor counts from 0, usually in UTF-16 units, in text that still has its invisible
characters and its accents as they were typed.
"""

import re
import unicodedata
from bisect import bisect_right

from lsprotocol import types as lsp
from pygls.workspace import PositionCodec

from paperfoe.problems import Place

LINE_END = re.compile("\r\n|\r|\n")


class LineIndex:
    """One file's lines as the editor shows them."""

    def __init__(self, text: str, codec: PositionCodec) -> None:
        self.lines = LINE_END.split(text)
        self._codec = codec

    def spot(self, position: lsp.Position) -> tuple[int, int]:
        """The line and column of a `Place`."""
        row = min(position.line, len(self.lines) - 1)
        line = self.lines[row]
        ends = range(len(line) + 1)
        at = bisect_right(ends, position.character, key=lambda end: self._codec.client_num_units(line[:end]))
        return row + 1, _length_as_read(line[: at - 1]) + 1

    def position(self, line: int, column: int) -> lsp.Position:
        row = min(line, len(self.lines)) - 1
        text = self.lines[row]
        if not text.isascii():
            ends = range(len(text) + 1)
            column = bisect_right(ends, column - 1, key=lambda end: _length_as_read(text[:end]))
        return lsp.Position(row, self._codec.client_num_units(text[: column - 1]))

    def range(self, place: Place) -> lsp.Range:
        return lsp.Range(
            self.position(place.line, place.column), self.position(place.end_line, place.end_column)
        )

    @property
    def whole(self) -> lsp.Range:
        end = lsp.Position(len(self.lines) - 1, self._codec.client_num_units(self.lines[-1]))
        return lsp.Range(lsp.Position(0, 0), end)


def _length_as_read(text: str) -> int:
    return len(unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\u200b", "")))
