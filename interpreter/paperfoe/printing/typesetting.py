"""What Typst would not say by itself: that a sheet is too large to set, or that no font has its letters."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from paperfoe.files.limits import limits
from paperfoe.files.text import shortened
from paperfoe.printing.sheet import Face, Line, Passage, Sheet, SheetEntry, Span, Words, cells_of, text_of
from paperfoe.problems import Place, Problem, fail, problem
from paperfoe.problems.english import at_most, listed
from paperfoe.problems.render import harmless

# In cells, by the memory that Typst needs for them.
SIZE_OF_ENTRY = 6
SIZE_OF_CARD = 10
SPANS_PER_CELL = 5
LETTERS_PER_CELL = 150

SPECIMEN = (
    b'#set text(font: "Libertinus Serif")\n#for letter in json(bytes(sys.inputs.letters)) { par(letter) }'
)
NOT_SHOWN = re.compile(r'the text `?"(?:\\u\{(\w+)\}|(.))"`? could not be displayed')
UNSEEN = ("Cf", "Zs", "Zl", "Zp")
MOST_LETTERS, MOST_PARTS = 20, 5


class Part(NamedTuple):
    """An entry, a card or a heading, with the words of each of its cells and lines."""

    name: str
    place: Place | None
    cells: list[Words]
    frame: int = 0
    copies: int = 1

    @property
    def size(self) -> float:
        spans = [span for cell in self.cells for span in cell]
        words = len(spans) / SPANS_PER_CELL + sum(len(span.text) for span in spans) / LETTERS_PER_CELL
        return self.copies * (self.frame + len(self.cells) + words)

    @property
    def letters(self) -> dict[str, None]:
        return dict.fromkeys(harmless("".join(map(text_of, self.cells))))


def allow_size(sheet: Sheet) -> None:
    parts = list(_parts(sheet))
    # Each different letter has a line in the search for fonts.
    size = round(sum(part.size for part in parts)) + len(_letters(parts))
    if size > limits().pdf_size:
        largest = max(parts, key=lambda part: part.size)
        fail("printing.too_large", largest.place, size=size, name="pdf_size", limit=limits().pdf_size)


def font_warnings(sheet: Sheet) -> list[Problem]:
    parts = list(_parts(sheet))
    if not (lacking := _without_font(_letters(parts))):
        return []
    among = set(lacking)
    spoilt = [part for part in parts if not among.isdisjoint(part.letters)]
    letters = [f"`{letter}` (U+{ord(letter):04X})" for letter in lacking[:1]] + [
        f"`{x}`" for x in lacking[1:]
    ]
    return [
        problem(
            "printing.no_font",
            next((part.place for part in spoilt if part.place), None),
            letters=listed(at_most(MOST_LETTERS, letters), "or"),
            parts=listed(at_most(MOST_PARTS, [part.name for part in spoilt])),
        )
    ]


def _letters(parts: list[Part]) -> list[str]:
    """Those that may lack a font, in the order of first use. Spaces and joiners need none."""
    used = {letter: None for part in parts for letter in part.letters}
    return [letter for letter in used if not letter.isascii() and unicodedata.category(letter) not in UNSEEN]


def _without_font(letters: list[str]) -> list[str]:
    """Typst sets an empty box with no warning, but refuses one in a PDF/A and then names each letter."""
    import typst

    try:
        typst.compile(
            SPECIMEN, sys_inputs={"letters": json.dumps(letters)}, format="pdf", pdf_standards=["a-2b"]
        )
    except typst.TypstError as error:
        named = {plain or chr(int(number, 16)) for number, plain in NOT_SHOWN.findall(error.diagnostic)}
        return [letter for letter in letters if letter in named]
    return []


def _parts(sheet: Sheet) -> Iterator[Part]:
    yield Part("the title and credits", None, _plain(sheet.title, sheet.description, sheet.credit))
    yield Part(
        "arrows and reasons", None, _plain("".join([*sheet.tongue.words.values(), *sheet.tongue.because]))
    )
    yield Part("the aid", None, list(_of_passages(sheet.aid)))
    for chapter in sheet.chapters:
        yield Part(f"the heading “{shortened(chapter.title)}”", None, _plain(chapter.title, chapter.note))
        for entry in chapter.entries:
            name = shortened(text_of(entry.title) or chapter.title)
            yield Part(f"the entry “{name}”", entry.place, _of_entry(entry), SIZE_OF_ENTRY)
    for card in sheet.cards:
        yield Part(
            f"the card “{shortened(card.name)}”", card.place, _of_card(card), SIZE_OF_CARD, card.copies
        )


def _of_passages(passages: list[Passage]) -> Iterator[Words]:
    for passage in passages:
        yield from _of_entry(passage.entry) if passage.entry else [passage.text]
        for item in passage.items:
            yield from _of_passages(item)


def _of_entry(entry: SheetEntry) -> list[Words]:
    opening = (*entry.title, *entry.lead, Span(entry.note))
    return [opening, *_of_lines([*entry.lines, *entry.chart]), *cells_of(entry.grid)]


def _of_lines(lines: list[Line]) -> Iterator[Words]:
    for line in lines:
        yield line.text + line.reason
        yield from filter(None, [line.answer])
        yield from cells_of(line.grid)
        yield from _of_lines(line.inside)


def _of_card(card: Face) -> list[Words]:
    marks = [(Span(name), *value) for name, value in card.marks]
    own = [cell for entry in card.entries for cell in _of_entry(entry)]
    return [
        (Span(card.name), Span(card.deck)),
        *card.texts,
        *marks,
        *own,
        *(_of_card(card.back) if card.back else ()),
    ]


def _plain(*texts: str) -> list[Words]:
    return [(Span(text),) for text in texts]
