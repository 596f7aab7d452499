"""A result that calls for dice, or for a roll on another table."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from paperfoe.files.cells import Cell
from paperfoe.problems import Place
from paperfoe.sharing.importing.formulas import DICE, read_formula

MARK = "\ufdd0"
"""Unicode keeps it for a program's own use, so no text should hold it."""
INLINE_ROLL = re.compile(r"\[\[((?>[^][]|\[[^][]*+\]){1,200}+)\]\](?:\{([^{}]*+)\})?")
ROLL20_TABLE = re.compile(r"(\d{1,2})t\[(.+)\]")


class Call(NamedTuple):
    """With neither `dice` nor `targets`, it is one that was not understood."""

    words: str
    """What is read in its place if it cannot be rolled."""
    dice: str = ""
    """As the language spells them. With `targets`, how many times to roll there."""
    targets: tuple[str, ...] = ()
    """The table's id, and then any that may stand for it."""
    column: str = ""
    other_dice: str = ""
    """To be rolled in place of that table's own."""
    different: bool = False
    """A result that comes up twice is rolled again."""
    if_any: bool = False
    """The target may be something other than a table, so it is not missed."""
    found: tuple[int, int] | None = None
    """Which table and which of its results, once the link has been followed."""


Part = str | Call


class Calling(Cell):
    """Its `text` has the words of each call, so it serves wherever a plain cell does."""

    parts: tuple[Part, ...] = ()


def parts_of(cell: Cell) -> tuple[Part, ...]:
    return (isinstance(cell, Calling) and cell.parts) or (cell.text,)


def calls_in(cells: Iterable[Cell]) -> list[Call]:
    return [
        part for cell in cells if isinstance(cell, Calling) for part in cell.parts if isinstance(part, Call)
    ]


def cell_of(parts: Sequence[Part], place: Place) -> Cell:
    text = "".join(part if isinstance(part, str) else part.words for part in parts)
    if all(isinstance(part, str) for part in parts):
        return Cell(text, place)
    cell = Calling(text, place)
    cell.parts = tuple(parts)
    return cell


def joined(cells: Sequence[Cell], between: str = "; ") -> Cell:
    parts = [part for cell in cells if cell.text for part in (between, *parts_of(cell))]
    return cell_of(parts[1:], cells[0].place)


def with_calls(
    cell: Cell,
    pattern: re.Pattern[str],
    call: Callable[[re.Match[str]], Call | None],
    plain: Callable[[str], str],
) -> Cell:
    """The cell in `plain` words, but for each match that is a call."""
    calls: list[Call] = []

    def set_aside(found: re.Match[str]) -> str:
        if (made := call(found)) is None:
            return found[0]
        calls.append(made)
        return f"{MARK}{len(calls) - 1}{MARK}"

    text = plain(pattern.sub(set_aside, cell.text.replace(MARK, "")))
    if not calls:
        return cell._replace(text=text)
    pieces = re.split(rf"{MARK}(\d+){MARK}", text)
    return cell_of([calls[int(one)] if at % 2 else one for at, one in enumerate(pieces) if one], cell.place)


def dice_call(formula: str, words: str) -> Call:
    roll = read_formula(formula)
    return Call(words, roll.text if roll else "")


def inline_roll(written: str) -> Call | None:
    """What stands in Roll20's and Foundry's double brackets: `[[2d6]]`, or `[[1t[Loot]]]`."""
    if table := ROLL20_TABLE.fullmatch(written):
        return Call(table[2], table[1], (by_title(table[2]),))
    text = written.strip().lower()
    is_dice = re.match(r"(?:[\d(){}*+ -]|floor|ceil|round|max|min)*d[\d%f]", text) and (
        DICE.search(text) or "d%" in text
    )
    # A wiki's `[[d6 Goblins]]` is the name of a page.
    if not is_dice or re.search(r"[|^]| [^\W\d]{3}", re.sub(r"\[.*?\]|#.*", "", text)):
        return None
    return dice_call(written, written.partition("#")[0].replace("[", " ").replace("]", "").strip())


def by_title(title: str) -> str:
    return "called " + re.sub(r"[\W_]+", "", title).casefold()
