"""The parts of a pack whose firing is counted."""

from collections.abc import Sequence
from functools import lru_cache

from paperfoe.analysis.effects import reached_from
from paperfoe.analysis.examples.coverage import Part, countable_parts
from paperfoe.analysis.parts import parts
from paperfoe.analysis.simulation.playing import Simulator
from paperfoe.analysis.simulation.settings import MOST_SETTINGS
from paperfoe.meaning.bodies import Narrow
from paperfoe.meaning.code import Draw
from paperfoe.meaning.values import Card


@lru_cache(maxsize=MOST_SETTINGS)
def parts_that_fire(table: Simulator) -> Sequence[Part]:
    """Rules, rows, cells, cards, and the lines of a `choose`, which fire when they drop a candidate.

    For samples of one decision, only those that it might reach.
    """
    found = [part for part in countable_parts(table.program) if not isinstance(part.key, Narrow)] + [
        Part(f"{'row' if line.marks else 'line'} of {block}", line.place.words, line.place, (line, "dropped"))
        for block in table.program.all_blocks()
        for line in parts(block.body, Narrow)
    ]
    if table.what is None:
        return found
    reached = reached_from(table.block.body)
    reached |= {part.pile.deck.card_type for part in reached if isinstance(part, Draw)}
    return [part for part in found if _written_as(part.key) in reached]


def _written_as(key: object) -> object:
    if isinstance(key, Card):
        return key.type
    return key[0] if isinstance(key, tuple) else key
