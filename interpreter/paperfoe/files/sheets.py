"""CSV to rows of cells, as any spreadsheet in any country saves it.

The standard library's reader does not tell in which column a cell began, and messages point at the cell.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from paperfoe.files.allowance import CHARACTERS_PER_VALUE, allowance
from paperfoe.files.cells import Cell, Row
from paperfoe.files.text import shortened
from paperfoe.problems import Place, Source, fail

SEPARATORS = "\t;,"
ROWS_TO_JUDGE_BY = 200
EXCEL_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t]*(?:\n|$)', re.IGNORECASE)
KEPT_AS_TEXT = re.compile(r"""="([^"]*)"|'([-+=<>\d][^']*)""")
"""The two ways to stop a spreadsheet from making a date of `1-3`."""
QUOTED_CELL = re.compile(r'(?<![^\n\t;,]) *+"(?>[^"]++|"")*+" *+(?![^\n\t;,])')
FENCE = re.compile(r"```\w*")
"""What stands round a table that was copied from a chat or a forum."""
STARTS_A_NUMBER = re.compile(r"[-+<>=≤≥ ]*\d")
DECIMAL = re.compile(r"-?\d+([,.])\d\d?")

Line = list[Cell]


def read_lines(source: Source) -> list[Line]:
    """Every line, the empty ones too, for a file that may hold several tables."""
    return _separated(source)[0]


def read_rows(source: Source, is_heading: Callable[[str], bool] | None = None) -> tuple[Row, ...]:
    """The header, then the rows, all of one width. Titles, empty rows and empty columns are left out."""
    lines, separator = _separated(source)
    lines = [line for line in lines[header_index(lines, is_heading) :] if _filled(line)]
    if not lines:
        fail("files.empty_sheet", Place.of_line(source))
    _check_widths(lines, separator)
    return squared(lines)


def squared(lines: list[Line]) -> tuple[Row, ...]:
    """The first line is the header, and no filled cell stands beyond it."""
    columns = sorted({index for line in lines for index, cell in enumerate(line) if cell.text})
    padding = len(columns) * len(lines) - sum(map(len, lines))
    allowance().spend(max(padding, 0), lines[0][0].place)
    headings = [lines[0][index].text for index in columns]
    divider = headings.index("||") if "||" in headings else None
    return tuple(_row(line, columns, divider) for line in lines)


def separator_of(text: str) -> str:
    if stated := EXCEL_SEPARATOR.match(text):
        return stated[1]
    start = QUOTED_CELL.sub("x", text[:100_000]).split("\n")
    sample = [line for line in start if line.strip()][:ROWS_TO_JUDGE_BY]
    return max(SEPARATORS, key=lambda candidate: _fitness(sample, candidate))


def field_pattern(separator: str) -> re.Pattern[str]:
    """All between two separators. Its first group is what stands in quotes, and its second what does not."""
    mark = re.escape(separator)
    gap = f"[^\\S\\n{mark}]*+"
    return re.compile(f'{gap}(?:"((?>[^"]++|"")*+)"{gap}(?=[{mark}\\n]|\\Z)|([^{mark}\\n]*+))')


def _separated(source: Source) -> tuple[list[Line], str]:
    allowance().spend(len(source.text) // CHARACTERS_PER_VALUE, Place(source, 1, 1, 1, 2))
    separator = separator_of(source.text)
    lines = list(_lines(source, separator))[1 if EXCEL_SEPARATOR.match(source.text) else 0 :]
    if lines and FENCE.fullmatch(lines[0][0].text):
        lines = [line for line in lines if not FENCE.fullmatch(line[0].text)]
    return with_marks(lines, separator), separator


def with_marks(lines: list[Line], separator: str) -> list[Line]:
    """What a file's decimals show of its commas and points holds for each of its cells."""
    marks = {found[1] for line in lines for cell in line if (found := DECIMAL.fullmatch(cell.text))}
    decimal_comma = separator == ";" or (separator == "\t" and "," in marks)
    thousands = "," if marks == {"."} else "." if marks == {","} and decimal_comma else ""
    if marks == ({"."} if decimal_comma else {","}):
        # The mark is not this file's usual one. `1,2` may be a list, and `3.5` a rule's number,
        # so it speaks only for its own column.
        thousands = "," if decimal_comma else "."
        columns = {at for line in lines for at, cell in enumerate(line) if DECIMAL.fullmatch(cell.text)}
        return [
            [
                cell._replace(decimal_comma=decimal_comma, thousands=thousands * (at in columns))
                for at, cell in enumerate(line)
            ]
            for line in lines
        ]
    if not (decimal_comma or thousands):
        return lines
    return [
        [cell._replace(decimal_comma=decimal_comma, thousands=thousands) for cell in line] for line in lines
    ]


def _lines(source: Source, separator: str) -> Iterator[Line]:
    field, text, spend = field_pattern(separator), source.text, allowance().spend
    position = line_start = 0
    number = 1
    line: Line = []
    while found := field.match(text, position):
        group = 2 if found[1] is None else 1
        raw = found[group]
        column = found.start(group) - line_start + 1
        first = number
        if "\n" in raw:
            number += raw.count("\n")
            line_start = text.rindex("\n", 0, found.end()) + 1
        end = found.start(group) + len(raw if group == 1 else raw.rstrip())
        place = Place(source, first, column, number, end - line_start + 1)
        if group == 1:
            raw = raw.replace('""', '"')
        elif raw.startswith('"') and raw.count('"') == 1:
            fail("files.unclosed_quote", place)
        line.append(Cell(_unguarded(raw.strip().replace("\xa0", " ")), place))
        position = found.end() + 1
        spend(1, place)
        if text[found.end() : position] != separator:
            yield line
            if position >= len(text):
                return
            line, number, line_start = [], number + 1, position


def _unguarded(text: str) -> str:
    if text[:1] in "='" and (found := KEPT_AS_TEXT.fullmatch(text)):
        return found[1] or found[2] or ""
    return text


def _filled(line: Line) -> int:
    return sum(1 for cell in line if cell.text)


def _fitness(lines: list[str], separator: str) -> tuple[int, bool]:
    """How well this separator explains these lines: rows that it splits, and splits alike."""
    split = (line.strip() if separator == "\t" else line for line in lines)
    counts = [line.count(separator) for line, tidy in zip(lines, split, strict=True) if separator in tidy]
    if separator != "," and len(counts) < min(2, len(lines)):
        return (0, False)
    return (len(counts) + max(Counter(counts).values(), default=0), separator == "," and not counts)


def header_index(lines: list[Line], is_heading: Callable[[str], bool] | None = None) -> int:
    """A title is a row of one cell, or rows that an empty row sets apart from the table.

    A caller that knows what headings to expect settles it: the header is the early row with most of them.
    """
    if is_heading:
        known = [sum(is_heading(cell.text) for cell in line[:100]) for line in lines[:ROWS_TO_JUDGE_BY]]
        if any(known):
            return known.index(max(known))
    widths = [_filled(line) for line in lines[:ROWS_TO_JUDGE_BY]]
    if max(widths, default=0) <= 1:
        filled = [index for index, width in enumerate(widths) if width]
        set_apart = len(filled) > 2 and filled[1] > filled[0] + 1 and filled[2] == filled[1] + 1
        return filled[1] if set_apart and " " in "".join(cell.text for cell in lines[filled[0]]) else 0
    first = next(index for index, width in enumerate(widths) if width > 1)
    for index in range(first + 1, min(first + 8, len(widths))):
        is_wider = widths[index] > max(widths[:index])
        if (
            widths[index - 1] == 0
            and widths[index] > 1
            and (is_wider or _is_only_header(lines, first, index))
        ):
            return index
    return first


def _is_only_header(lines: list[Line], first: int, index: int) -> bool:
    """Whether this row is words above a column of numbers, with no such column above it."""
    if any(STARTS_A_NUMBER.match(cell.text) for cell in lines[index]):
        return False
    below = [line for line in lines[index + 1 : index + ROWS_TO_JUDGE_BY] if _filled(line)]
    above = [line for line in lines[first + 1 : index] if _filled(line)]
    for column, heading in enumerate(lines[index][:100]):
        numbers = [column < len(line) and STARTS_A_NUMBER.match(line[column].text) for line in below]
        if heading.text.lower() not in ("", "-", "any", "none") and len(below) > 1 and all(numbers):
            return not any(column < len(line) and STARTS_A_NUMBER.match(line[column].text) for line in above)
    return False


def _check_widths(lines: list[Line], separator: str) -> None:
    width = max(index for index, cell in enumerate(lines[0]) if cell.text) + 1
    for line in lines:
        for cell in line[width:]:
            if cell.text:
                name = {",": "a comma", ";": "a semicolon", "\t": "a tab"}.get(separator, f"`{separator}`")
                header = lines[0][0].place.line
                fail("files.cell_beyond", cell.place, text=shortened(cell.text), separator=name, line=header)


def _row(line: Line, columns: list[int], divider: int | None) -> Row:
    last = line[-1].place
    blank = Cell("", Place(last.source, last.end_line, last.end_column, last.end_line, last.end_column))
    cells = [line[index] if index < len(line) else blank for index in columns]
    if divider is not None and (bar := cells.pop(divider)).text not in ("", "||"):
        fail("files.under_divider", bar.place)
    return Row(tuple(cells), line[0].place.through(last), divider)
