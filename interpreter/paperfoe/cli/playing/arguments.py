"""Where one argument of a typed event ends and the next begins."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise

from paperfoe.files.text import shortened
from paperfoe.game.conversation.replies import read_value
from paperfoe.game.saves.encoding import stored
from paperfoe.game.saves.snapshots import Position
from paperfoe.meaning.program import Block, Program
from paperfoe.meaning.reading.reader import Reader
from paperfoe.problems import Error, fail

MOST_WORDS = 8
"""A longer line has too many ways to be divided, and needs its commas."""


def arguments_in(rest: str, event: Block, program: Program, position: Position) -> list[str]:
    """`A, B`, `(A, B)` or `A B`. The last argument may hold commas, as a point or a list does.

    With no commas a name may hold spaces, as in `Green Hill 2`, if only one reading makes sense.
    """
    wanted = len(event.parameters)
    if re.fullmatch(r"\((?:[^()]|\([^()]*\))*\)", rest):
        rest = rest[1:-1]
    if wanted <= 1:
        return [rest] if rest else []
    divider = "," if "," in rest else " "
    parts = [part.strip() for part in re.findall(rf'(?:"[^"]*"|\[[^\]]*\]|\([^)]*\)|[^{divider}])+', rest)]
    plain = parts if len(parts) <= wanted else [*parts[: wanted - 1], divider.join(parts[wanted - 1 :])]
    if divider == "," or len(parts) > MOST_WORDS:
        return plain
    if (reading := _reading(plain, event, program, position)) and reading[0] == 0:
        return plain
    # Best is to make no new piece; then to leave the least to be asked for; then to make the fewest.
    ranked: dict[tuple[bool, int, int], dict[str, list[str]]] = {}
    for division in _divisions(parts, wanted):
        if reading := _reading(division, event, program, position):
            new, meaning = reading
            ranked.setdefault((new > 0, -len(division), new), {})[meaning] = division
    best, *others = ranked[min(ranked)].values() if ranked else [plain]
    if others:
        fail("game.which_division", None, words=shortened(rest), event=event.name, example=", ".join(best))
    return best


def _divisions(words: list[str], most: int) -> Iterator[list[str]]:
    for cuts in range(most):
        for places in combinations(range(1, len(words)), cuts):
            yield [" ".join(words[start:end]) for start, end in pairwise([0, *places, len(words)])]


def _reading(
    division: list[str], event: Block, program: Program, position: Position
) -> tuple[int, str] | None:
    """How many new pieces it would make, and what it means. `None` if it is no legal reading."""
    reader = Reader(program, position.state.all_pieces())
    try:
        pairs = zip(division, event.parameters, strict=False)
        values = tuple(read_value(reader, position, words, parameter.type) for words, parameter in pairs)
    except Error:
        return None
    return len(reader.supplied.pieces), repr(stored(values))
