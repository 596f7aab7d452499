"""Which rules, rows, grid cells and cards the examples never reached."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paperfoe.analysis.parts import is_in, matrix_rows, parts, written_rules
from paperfoe.engine.trace import Counts
from paperfoe.files.pack import Pack
from paperfoe.meaning.bodies import Guard, Table
from paperfoe.meaning.program import Block, Program
from paperfoe.meaning.types import CardType
from paperfoe.problems import Place


class Part(NamedTuple):
    what: str
    """Such as "rule of character"."""
    words: str
    place: Place
    key: object
    """What the engine counts it under."""


class Coverage(NamedTuple):
    total: int
    missed: list[Part]

    @property
    def percent(self) -> float:
        return 100 * (self.total - len(self.missed)) / self.total if self.total else 100

    @property
    def figure(self) -> str:
        """The percentage, rounded down, so that 100 is never said of a pack with something missed."""
        return f"{math.floor(round(self.percent * 10, 6)) / 10:g}"


def coverage_of(program: Program, counts: Counts, packs: Sequence[Pack]) -> Coverage:
    """Only what is written in `packs` counts, so an add-on is measured on its own lines."""
    own = [part for part in countable_parts(program) if is_in(packs, part.place)]
    missed = [part for part in own if not (counts[part.key] or counts[part.key, "used"])]
    return Coverage(len(own), sorted(missed, key=lambda part: (part.place.file, part.place.line)))


def countable_parts(program: Program) -> list[Part]:
    """Every rule, row and grid cell, block by block, and then every card."""
    found = [part for block in program.all_blocks() for part in _parts_of(block)]
    for card_type in (type_ for type_ in program.types if isinstance(type_, CardType)):
        found += (Part(f"card in {card.deck}", card.name, card.place, card) for card in card_type.cards)
    return found


def _parts_of(block: Block) -> Iterator[Part]:
    refusals = {rule for guard in parts(block.body, Guard) for rule in guard.lines}
    for line in matrix_rows(block.body):
        yield Part(f"row of {block}", line.place.words, line.place, line)
    for rule in written_rules(block.body):
        what = "refusal" if rule in refusals else "line" if block.kind in ("steps", "event") else "rule"
        yield Part(f"{what} of {block}", rule.place.words, rule.place, rule)
    if not isinstance(table := block.body, Table):
        return
    for row in table.rows:
        if table.across is None:
            yield Part(f"row of {block}", " ".join(row.place.words.split()), row.place, row)
            continue
        down = row.tests[0].place.words if row.tests[0] else "any"
        for column, (test, cell) in enumerate(zip(table.columns, row.outcomes, strict=True)):
            words = f"row {down}, column {test.place.words if test else 'any'}"
            yield Part(f"cell of {block}", words, cell.place, (row, column))
