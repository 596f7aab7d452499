"""Cards that are written out one by one. Each is a row, and keeps any rules of its own."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from paperfoe.editor.grids.arranging import arranged
from paperfoe.editor.grids.model import Draft, Grid, Record, Setting, Splice, Text, spliced
from paperfoe.problems import fail
from paperfoe.syntax.lexer import Token
from paperfoe.syntax.outline import OutlineEntry, margin_of, read_outline

INDENT = " " * 4
ESCAPED = re.compile(r'\\([\\"“”„])')
TO_ESCAPE = re.compile(r'\{\{|(\{[^{}]*\})|([\\"])')
"""What stands in braces is not words, and has quotes of its own."""


class WrittenCard(NamedTuple):
    entry: OutlineEntry

    @property
    def deck(self) -> str:
        return self.entry.tokens[3].text

    @property
    def values(self) -> dict[str, OutlineEntry]:
        lines = (child for child in self.entry.children if len(child.tokens) > 2)
        return {line.tokens[0].text: line for line in lines if line.tokens[1].kind == "="}

    @property
    def head(self) -> list[Token]:
        """Without its colon."""
        return self.entry.tokens[: -1 if self.entry.opens else None]

    def tokens(self, heading: str, column: int) -> list[Token]:
        if column < 2:
            return self.head[5:-1] if column else self.head[1:2]
        return line.tokens[2:] if (line := self.values.get(heading)) else []


def written_cards(source: Text) -> Iterator[WrittenCard]:
    for entry in read_outline(source).entries:
        if [token.word for token in entry.tokens[:3]] == ["card", "QUOTED", "in"] and entry.tokens[3:]:
            yield WrittenCard(entry)


def is_words(tokens: list[Token]) -> bool:
    return [token.kind for token in tokens] == ["QUOTED"]


def read(source: Text, setting: Setting) -> Grid:
    cards = [card for card in written_cards(source) if card.deck == setting["name"]]
    if not cards:
        fail("grids.gone", None)
    headings = setting["headings"]
    cells, records = [headings], list[Record | None]([None])
    floor = 0
    for card in cards:
        values = [card.tokens(heading, column) for column, heading in enumerate(headings)]
        cells.append(
            [_shown(tokens, name in setting["texts"]) for name, tokens in zip(headings, values, strict=True)]
        )
        line, last = card.entry.place.line, card.entry.whole_place.end_line
        while last < len(source.lines) and re.match(r"\s+#", source.lines[last]):
            last += 1
        starts = [source.span(tokens[0].place)[0] if tokens else None for tokens in values]
        lead, has_rules = source.lead_of(line, floor), len(card.entry.children) > len(card.values)
        records.append(Record(lead, source.offset(line), source.end_of(last), starts, has_rules))
        floor = source.end_of(last)
    return Grid(source, setting, cells, records)


def write(grid: Grid, draft: Draft) -> str:
    setting = grid.setting
    cards = [card for card in written_cards(grid.source) if card.deck == setting["name"]]
    rows = []
    for origin, cells in zip(draft["rows"][1:], draft["cells"][1:], strict=True):
        if origin is None:
            blank = Text("", f'card "" in {setting["name"]}')
            rows.append(_edited(read(blank, setting), 1, next(written_cards(blank)), cells))
        else:
            rows.append(_edited(grid, origin, cards[origin - 1], cells))
    return arranged(grid, draft["rows"][1:], rows, "\n\n")


def _shown(tokens: list[Token], as_words: bool) -> str:
    if not tokens:
        return ""
    if as_words and is_words(tokens):
        return ESCAPED.sub(r"\1", tokens[0].text[1:-1])
    return tokens[0].place.through(tokens[-1].place).words


def _quoted(words: str) -> str:
    return '"' + TO_ESCAPE.sub(lambda found: f"\\{found[2]}" if found[2] else found[0], words) + '"'


def _edited(grid: Grid, row: int, card: WrittenCard, cells: list[str]) -> str:
    source, record, values = grid.source, grid.records[row], card.values
    assert record
    children = card.entry.children
    margin = margin_of(source.lines[children[0].place.line - 1]) if children else INDENT
    head_end, left = source.span(card.head[-1].place)[1], len(children)
    splices: list[Splice] = []
    added = ""
    for column, (heading, was, cell) in enumerate(zip(grid.cells[0], grid.cells[row], cells, strict=True)):
        if cell == was:
            continue
        value = _quoted(cell) if heading in grid.setting["texts"] else cell
        if column == 0:
            splices.append((*source.span(card.head[1].place), value))
        elif column == 1:
            copies = f", {cell} {'copy' if cell == '1' else 'copies'}" if cell else ""
            splices.append((source.span(card.head[3].place)[1], head_end, copies))
        elif not (line := values.get(heading)):
            added += f"\n{margin}{heading} = {value}"
        elif cell:
            splices.append((*source.span(line.tokens[2].place.through(line.tokens[-1].place)), value))
        else:
            splices.append(_without(source, line))
            left -= 1
    if bool(left or added) != card.entry.opens:
        splices.append(
            (head_end, source.span(card.entry.tokens[-1].place)[1], "" if card.entry.opens else ":")
        )
    after = source.end_of(max(line.place.end_line for line in (card.entry, *values.values())))
    return spliced(source.text, [*splices, (after, after, added)], record.start, record.end)


def _without(source: Text, line: OutlineEntry) -> Splice:
    """A comment at its end stays."""
    start, end = source.offset(line.place.line), source.end_of(line.place.end_line)
    rest = source.text[source.span(line.tokens[-1].place)[1] : end].strip()
    return (source.span(line.place)[0], end, rest) if rest else (start - 1, end, "")
