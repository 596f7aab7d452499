"""Several values in one line, as `FS 21`: each field's value, in the order in which they are declared."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from paperfoe.files.cells import Cell, Data, Entries
from paperfoe.meaning.program import Fact, FactKey
from paperfoe.meaning.reading.numerals import has_decimal_comma
from paperfoe.meaning.types import (
    POINT,
    TEXT,
    Field,
    ListType,
    MaybeType,
    PieceType,
    RecordType,
    Type,
    is_pictures,
    without_maybe,
)
from paperfoe.meaning.values import Value
from paperfoe.problems import Error

if TYPE_CHECKING:
    from paperfoe.meaning.reading.typed import Reading

WORD = re.compile(r'"[^"]*"|\[[^\]]*\]|\([^)]*\)|\{[^}]*\}|[^\s,;]+')
WORD_WITH_COMMA = re.compile(rf"[-+]?\d+,\d+(?![^\s;,]|,\d)|{WORD.pattern}")
RUN_TOGETHER = re.compile(r"[^\W\d]+|[-+]?[\d.]+|[^\s,;]")
"""`FS21` and `P1+2`."""
MOST_WORDS = 30
MOST_IN_A_NAME = 5

# Of all the ways to divide a line, the least far-fetched wins.
LEFT_OUT, FURTHER_WORD, ANY_WORDS, MISSING, WRONG = 1, 2, 2, 1_000, 100_000


class Division(NamedTuple):
    strain: int
    words: tuple[tuple[Field | Fact, str], ...] = ()

    @property
    def is_wrong(self) -> bool:
        return self.strain >= WRONG


def told_fields(record: RecordType) -> list[Field]:
    return [field for field in record.fields.values() if not is_pictures(field.type)]


def may_be_left_out(field: Field | Fact) -> bool:
    """A piece's field is then asked for when the rules need it."""
    return isinstance(field, Field) and (field.default is not None or isinstance(field.type, MaybeType))


def fields_of_new_piece(key: FactKey, known: Mapping[Fact, Mapping[tuple[Value, ...], Value]]) -> list[Fact]:
    """The field that is wanted, then the others that only the player can know, if none has been told yet."""
    wanted, of = key
    fields = wanted.owner.fields.values() if wanted.owner else ()
    lasting = (each for each in fields if not (each.each_turn or each.start or each.parameters[1:]))
    told = [each for each in lasting if not (each.label.hidden or each.both_ways or is_pictures(each.type))]
    if wanted not in told or any(of in known.get(each, {}) for each in told):
        return []
    # A place is shown on the board, or asked for by itself.
    others = [each for each in told if each is not wanted and without_maybe(each.type) is not POINT]
    return [wanted, *others] if others else []


def further_fields(reading: Reading, cell: Cell, fields: Sequence[Fact]) -> Division | None:
    """Of a new piece, if the words are no answer to the first field alone, but do answer several."""
    if not fields or _strain(reading, cell, fields[0].type, reading.answering) < WRONG:
        return None
    division = divided(reading, cell, fields)
    return division if division and not division.is_wrong else None


def in_order(reading: Reading, cell: Cell, record: RecordType) -> Data:
    """The record's entries. The cell comes back as it is if it has too many words, or none."""
    fields = told_fields(record)
    division = divided(reading, cell, fields)
    if division is None:
        return cell
    nothing = {field.name: "none" for field in fields if field.default is None and may_be_left_out(field)}
    given = nothing | {field.name: words for field, words in division.words}
    if reading.catalogue.is_told:  # A field's declared name may be the translation of another's.
        keys = reading.catalogue.fields(record).offered(record.fields[name].key for name in given)
        given = dict(zip(keys, given.values(), strict=True))
    entries = ((Cell(name, cell.place), _part(cell, words)) for name, words in given.items())
    return Entries(tuple(entries), cell.place)


def divided(reading: Reading, cell: Cell, fields: Sequence[Field | Fact]) -> Division | None:
    """Which words are whose. Fields at the end may get none, and words that fit nowhere still get a field."""
    named = re.fullmatch(r"\w*\(([^()]*)\)", cell.text.strip()) if fields[1:] else None
    text = named[1] if named else cell.text

    @cache
    def strain(by_start: bool, words: str, type_: Type) -> int:
        return _strain(reading, _part(cell, words), type_, by_start)

    if reading.catalogue.is_told and has_decimal_comma():
        whole = _best(text, WORD_WITH_COMMA, fields, partial(strain, reading.answering))
        if whole and whole.strain < MISSING:
            return whole
    plain = _best(text, WORD, fields, partial(strain, reading.answering))
    if plain and plain.is_wrong and " " not in text:
        # Names must then be whole, or `P3` would be `P1` and 3.
        closer = _best(text, RUN_TOGETHER, fields, partial(strain, False))
        return closer if closer and not closer.is_wrong else plain
    return plain


def _best(
    text: str, word: re.Pattern[str], fields: Sequence[Field | Fact], strain: Callable[[str, Type], int]
) -> Division | None:
    spans = [found.span() for found in word.finditer(text)]

    @cache
    def from_(start: int, at: int) -> Division | None:
        if start == len(spans):
            return Division(sum(LEFT_OUT if may_be_left_out(each) else MISSING for each in fields[at:]))
        if at == len(fields):
            return None
        field, ways = fields[at], []
        held = without_maybe(field.type)
        is_long = held is TEXT or isinstance(held, ListType | RecordType)
        for end in range(start + 1, min(len(spans), start + (MOST_WORDS if is_long else MOST_IN_A_NAME)) + 1):
            if rest := from_(end, at + 1):
                words, further = text[spans[start][0] : spans[end - 1][1]], end - start - 1
                own = strain(words, field.type)
                own += further * (own if own >= WRONG else 0 if held is POINT else FURTHER_WORD)
                ways.append(Division(own + rest.strain, ((field, words), *rest.words)))
        if may_be_left_out(field) and (rest := from_(start, at + 1)):
            ways.append(rest._replace(strain=rest.strain + LEFT_OUT))
        return min(ways, key=lambda way: way.strain, default=None)

    return from_(0, 0) if 0 < len(spans) <= MOST_WORDS else None


def _strain(reading: Reading, cell: Cell, type_: Type, by_start: bool) -> int:
    """Pieces are only looked up, since to read a new name would put it on the table."""
    held = without_maybe(type_)
    trial = type(reading)(reading.roster, reading.catalogue, answering=by_start)
    try:
        if isinstance(held, PieceType) and reading.roster.find(cell, held):
            return 0
        if held is TEXT or _holds_pieces(held, ()):
            return ANY_WORDS
        trial.value(cell, type_, "This")
    except Error as error:
        if any(found.code == "limit" for found in error.problems):
            raise
        return WRONG
    return WRONG if trial.problems else 0


def _holds_pieces(type_: Type, outer: tuple[Type, ...]) -> bool:
    if isinstance(type_, MaybeType | ListType):
        return _holds_pieces(type_.item, outer)
    if isinstance(type_, RecordType):
        return type_ in outer or any(_holds_pieces(f.type, (*outer, type_)) for f in type_.fields.values())
    return isinstance(type_, PieceType)


def _part(cell: Cell, words: str) -> Cell:
    is_quoted = len(words) > 1 and words[0] == words[-1] == '"' and words.count('"') == 2
    return cell._replace(text=words[1:-1] if is_quoted else words, quoted=is_quoted)
