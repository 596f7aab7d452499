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
from paperfoe.meaning.telling import told_name
from paperfoe.problems import Error, fail

MOST_WORDS = 8
"""A longer line has too many ways to be divided, and needs its commas."""


def arguments_in(rest: str, event: Block, program: Program, position: Position) -> list[str]:
    """`A, B`, `(A, B)` or `A B`. The last argument may hold commas, as a point or a list does.

    With no commas, the name of something that is already there may hold spaces, as in `Green Hill 2`.
    """
    wanted = len(event.parameters)
    if re.fullmatch(r"\((?:[^()]|\([^()]*\))*\)", rest):
        rest = rest[1:-1]
    if wanted <= 1:
        return [rest] if rest else []
    divider = "," if "," in rest else " "
    parts = [part.strip() for part in re.findall(rf'(?:"[^"]*"|\[[^\]]*\]|\([^)]*\)|[^{divider}])+', rest)]
    plain = parts if len(parts) <= wanted else [*parts[: wanted - 1], divider.join(parts[wanted - 1 :])]
    if divider == "," or len(parts) > MOST_WORDS or _meaning(plain, event, program, position):
        return plain
    readings = {_meaning(each, event, program, position): each for each in _divisions(parts, wanted)}
    readings.pop(None, None)
    fullest = max(map(len, readings.values()), default=0)
    best, *others = [each for each in readings.values() if len(each) == fullest] or [plain]
    if others:
        name = told_name(event, event.name)
        fail("game.which_division", None, words=shortened(rest), event=name, example=", ".join(best))
    return best


def _divisions(words: list[str], most: int) -> Iterator[list[str]]:
    for cuts in range(most):
        for places in combinations(range(1, len(words)), cuts):
            yield [" ".join(words[start:end]) for start, end in pairwise([0, *places, len(words)])]


def _meaning(division: list[str], event: Block, program: Program, position: Position) -> str | None:
    """`None` if it is illegal, or would make a new piece: any words at all could be a new name."""
    reader = Reader(program, position.state.all_pieces())
    try:
        pairs = zip(division, event.parameters, strict=False)
        values = tuple(read_value(reader, position, words, parameter.type) for words, parameter in pairs)
    except Error:
        return None
    return None if reader.supplied.pieces else repr(stored(values))
