"""Tables among Markdown's prose, written with bars or in HTML.

Rows are cut here and not by the Markdown library, which passes over a table whose ruled line is miscounted
and drops the words after a stray bar.
"""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from paperfoe.files.allowance import work
from paperfoe.files.cells import Cell
from paperfoe.files.text import shortened
from paperfoe.problems import Place, Source
from paperfoe.sharing.importing.dice import names_a_roll
from paperfoe.sharing.importing.sheet import Findings, Sheet
from paperfoe.sharing.importing.words import from_html, from_markdown, markdown_parser
from paperfoe.syntax.rows import BAR

if TYPE_CHECKING:
    from markdown_it.token import Token

RULED = re.compile(r"(?=.*[-–—=])[-–—=:|+\s]+")
CAPTION = re.compile(r"(\*\*|__).{1,100}\1:?|[*_]*Table\b[\s\d.]*[-–—:.].{1,100}")
TABLE_WORD = re.compile(r"^Table\b[\s\d.–-]*?\s*[-–—:.]\s+", re.IGNORECASE)
BAR_IN_LINK = re.compile(r"(\[\[[^][|\\]*+)\|(?=[^][|]*+\]\])")
FOOTNOTE_MARK = re.compile(r"\[\^([^][\s]++)\]")
FOOTNOTE = re.compile(rf"^ {{0,3}}{FOOTNOTE_MARK.pattern}: *+(.+)", re.MULTILINE)
HTML_PART = re.compile(r"<(/?table|tr|t[dh]|caption)\b[^<>]*+>", re.IGNORECASE)
STEPS_PER_LINE = 150
STEPS_PER_TOKEN = 250
STEPS_PER_WORDS = 100


class Line(NamedTuple):
    text: str
    place: Place
    heading: int = 0
    """Its level, if it is one."""
    opens_paragraph: bool = False


class _Tokens(list["Token"]):
    """Counted as the library makes them: a few letters can open many lists and quotes."""

    def append(self, token: "Token") -> None:
        work().spend(STEPS_PER_TOKEN)
        super().append(token)


def read_tables(source: Source, found: Findings) -> None:
    Page(source, found).read()


class Page:
    def __init__(self, source: Source, found: Findings) -> None:
        self.found = found
        self.settings: dict[str, Any] = {}
        self.lines = list(_lines(source, self.settings))
        self.headings: dict[int, str] = {}
        self.caption = ""
        self.footnotes = dict(FOOTNOTE.findall(source.text))

    def read(self) -> None:
        at = 0
        while at < len(self.lines):
            line = self.lines[at]
            work().place = line.place
            if line.heading:
                self.headings = {level: text for level, text in self.headings.items() if level < line.heading}
                self.headings[line.heading], self.caption = self._words(line.text), ""
            elif "<table" in line.text.lower() and not line.text.startswith("|"):
                at = self._html_tables(at)
            elif self._starts_table(at):
                at = self._bar_table(at)
            else:
                self.caption = self._words(line.text) if CAPTION.fullmatch(line.text) else ""
            at += 1

    def _starts_table(self, at: int) -> bool:
        pair = [line.text for line in self.lines[at : at + 2] if not line.heading]
        return len(pair) == 2 and (self._is_header(at) or all(text.startswith("|") for text in pair))

    def _is_header(self, at: int) -> bool:
        below = self.lines[at + 1].text if at + 1 < len(self.lines) else ""
        return "|" in self.lines[at].text and "|" in below and _is_ruled(below)

    def _bar_table(self, start: int) -> int:
        """Returns where its last line is."""
        end = start + 1
        while end < len(self.lines) and self._continues_table(end):
            end += 1
        rows = [self._cells(line) for line in self.lines[start:end] if not _is_ruled(line.text)]
        self._add(rows, self.caption, self.lines[start:end])
        return end - 1

    def _continues_table(self, at: int) -> bool:
        line = self.lines[at]
        if line.heading or "|" not in line.text:
            return False
        if _is_ruled(line.text) or not line.opens_paragraph:
            return True
        return line.text.startswith("|") and not self._is_header(at)

    def _cells(self, line: Line) -> list[Cell]:
        texts = BAR.split(BAR_IN_LINK.sub(r"\1\\|", line.text).removeprefix("|"))
        if not texts[-1]:
            texts.pop()
        return [Cell(self._words(text.replace("\\|", "|")), line.place) for text in texts]

    def _html_tables(self, start: int) -> int:
        """Returns where the last of their lines is."""
        ends = (at for at in range(start, len(self.lines)) if "</table" in self.lines[at].text.lower())
        end, place = next(ends, len(self.lines) - 1), self.lines[start].place
        _, *parts = HTML_PART.split("\n".join(line.text for line in self.lines[start : end + 1]) + "</table>")
        rows: list[list[Cell]] = []
        for tag, text in zip(map(str.lower, parts[0::2]), parts[1::2], strict=True):
            if tag == "caption":
                self.caption = from_html(text)
            elif tag == "tr":
                rows.append([])
            elif tag in ("td", "th"):
                rows = rows or [[]]
                rows[-1].append(Cell(self._words(text), place))
            elif tag == "/table":
                self._add(rows, self.caption)
                rows = []
        return end

    def _add(self, rows: list[list[Cell]], caption: str, lines: Sequence[Line] = ()) -> None:
        self.caption = ""
        rows = [row for row in rows if any(cell.text for cell in row)]
        if len(rows) > 2 and _is_title(*rows[:2]):
            caption = rows.pop(0)[0].text
        if not rows:
            return
        titles = [
            TABLE_WORD.sub("", text).rstrip(":") for text in (caption, *reversed(self.headings.values()))
        ]
        title, *within = [*filter(None, titles), self.found.file_title]
        body = [_fitted(row, len(rows[0])) for row in rows[1:]]
        self.found.sheets.append(Sheet(title, within, rows[0], body, [*self._footnotes(title, lines)]))

    def _footnotes(self, title: str, lines: Sequence[Line]) -> Iterator[str]:
        """Each is given once, for the first row that has its mark."""
        for line in lines:
            marks = FOOTNOTE_MARK.findall(line.text)
            row = shortened(self._cells(line)[0].text) if marks else ""
            for mark in marks:
                if words := self._words(self.footnotes.pop(mark, "")):
                    self.found.note("footnote", line.place, table=shortened(title), words=shortened(words))
                    yield f"Footnote to {row}: {words}"

    def _words(self, text: str) -> str:
        work().spend(STEPS_PER_WORDS)
        return from_markdown(FOOTNOTE_MARK.sub("", text).strip(), self.settings.get("references"))


def _is_ruled(text: str) -> bool:
    """One dash in each cell may be a row of blanks, but nothing is lost by passing over that."""
    return RULED.fullmatch(text) is not None


def _is_title(row: list[Cell], below: list[Cell]) -> bool:
    alone = bool(row[0].text) and not any(cell.text for cell in row[1:]) and len(below) > 1
    return alone and not names_a_roll(row[0].text) and (len(row) == 1 or names_a_roll(below[0].text))


def _fitted(row: list[Cell], width: int) -> list[Cell]:
    """A bar beyond the last column is part of its text."""
    if len(row) <= width or width < 2:
        return row
    rest = " | ".join(cell.text for cell in row[width - 1 :] if cell.text)
    return [*row[: width - 1], Cell(rest, row[0].place)]


def _lines(source: Source, settings: dict[str, Any]) -> Iterator[Line]:
    """The lines of headings, paragraphs and HTML, without the marks of quotes and lists. Code is not read."""
    parser, level = markdown_parser(), 0
    tokens = _Tokens()
    work().spend(STEPS_PER_LINE * source.text.count("\n"))
    text = re.sub(
        r"\A---\n(?:\w[^|\n]*\n|[ \t-][^|\n]*\n)*?---\n", lambda top: "\n" * top[0].count("\n"), source.text
    )
    parser.block.parse(text, parser, settings, tokens)
    for token in tokens:
        is_prose = token.type in ("inline", "code_block") or (
            token.type == "html_block" and not token.content.lstrip().startswith("<!--")
        )
        if is_prose and token.map:
            lines = token.content.rstrip().split("\n")
            for offset, line in enumerate(lines):
                # A row of dashes under a table would make a heading of all of it.
                heading = level if len(lines) == 1 else 0
                yield Line(
                    line.strip(), Place.of_line(source, token.map[0] + offset + 1), heading, not offset
                )
        level = int(token.tag[1]) if token.type == "heading_open" else 0
