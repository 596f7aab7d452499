"""`set Hue.troops +2`: counting up or down from the value that a fact has."""

import re

from paperfoe.engine.onlooker import Onlooker
from paperfoe.game.corrections.targets import Target, target_words, value_of
from paperfoe.game.match import Match
from paperfoe.meaning.code import Constant, ReadFact
from paperfoe.meaning.program import Fact
from paperfoe.meaning.reading.numerals import has_decimal_comma
from paperfoe.meaning.telling import told
from paperfoe.meaning.types import NumberType, without_maybe
from paperfoe.meaning.values import Value
from paperfoe.problems import fail

SIGNED = re.compile(r"[-+]\d{1,15}([.,]\d{1,9})?")
EXACT = re.compile(r"(=|\sto\s)\s*[-+]\S*$", re.IGNORECASE)
PLACES = 9


def stepped(game: Match, target: Target, words: str, line: str) -> str:
    """The words for the new value. A signed number is a step only where it is not meant as the value itself.

    That is for a count on the board, and for a `-1` that the fact could not hold. After `=` or `to` in the
    typed `line` it never is.
    """
    part, held = target[0], without_maybe(target[0].type)
    if EXACT.search(line) or not SIGNED.fullmatch(words) or not isinstance(held, NumberType):
        return words
    mark = "," if has_decimal_comma() else "."
    step = words.replace(mark, ".")
    if "," in step:
        return words
    shown = game.program.board.shown.values() if game.program.board else ()
    is_kept = any(each.fact is part for one in shown for each in one.kept)
    is_count = is_kept if held.low is None else held.low >= 0 and (is_kept or words.startswith("-"))
    if not is_count or (float(step) == 0 and not is_kept):
        return words
    (now,) = value_of(target, game.position) or _starting_value(game, target) or (None,)
    if now is None:
        fail("board.nothing_to_count_from", None, name=told(target_words(target)))
    total = round(now + (float(step) if "." in step else int(step)), PLACES)
    digits = f"{total:.{PLACES}f}".rstrip("0").rstrip(".") if isinstance(total, float) else str(total)
    return digits.replace(".", mark)


def _starting_value(game: Match, target: Target) -> tuple[Value] | None:
    """What the rules would start it at, if nothing need be asked or rolled for that."""
    part, of = target
    if not isinstance(part, Fact):
        return None
    arguments = (
        Constant(part.place, each.type, value) for each, value in zip(part.parameters, of, strict=True)
    )
    return Onlooker(game.program, game.position.state).look(
        ReadFact(part.place, part.type, part, (*arguments,)), {}
    )
