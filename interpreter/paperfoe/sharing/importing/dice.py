"""The many ways in which people write a roll, and the totals that a row is for."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from paperfoe.files.text import plain_dashes
from paperfoe.sharing.importing.words import without_footnote_marks

DIE = r"(?:[1-9]\d{0,2})?d0?[1-9]\d{0,5}"
TERM = rf"\(?(?:{DIE}|\d{{1,6}})\)?"
DICE_IN_WORDS = re.compile(rf"(?<![\w.]){DIE}(?: ?[-+*] ?(?:{DIE}|\d{{1,6}})){{0,20}}(?!\w)")
ARITHMETIC = re.compile(rf"{TERM}(?: ?[-+*] ?{TERM}){{0,20}}")
KEEP_ONE = re.compile(r"([1-9]\d{0,2})d([1-9]\d{0,5})k([hl]?)1?")
ROLL_WORDS = re.compile(
    r"\b(?:rolls?|rolled|die|dice|throw|wurf|würfel|dés?|jet|tirada|dados?|tiro|worp)\b|^d$|^%$|🎲",
    re.IGNORECASE,
)
COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)

NUMBER = r"[-+]?\d{1,9}"
BETWEEN = re.compile(rf"({NUMBER})(?: ?(?:-{{1,2}}?|to|through|thru|bis|tot|[aà]|\.\.\.?|…|~) ?({NUMBER}))?")
AT_LEAST = re.compile(
    rf"({NUMBER}) ?(?:\+|(?:or|and|&) (?:more|higher|greater|above|over|up|better))|>= ?({NUMBER})"
)
AT_MOST = re.compile(
    rf"({NUMBER}) ?(?:-|(?:or|and|&) (?:less|lower|fewer|below|under))|(?:<=|up to) ?({NUMBER})"
)
BEYOND = re.compile(rf"(?:(<|under|below|less than)|>|over|above|more than) ?({NUMBER})")


class Span(NamedTuple):
    """An end that is `None` is open."""

    low: int | None
    high: int | None

    @property
    def runs_backwards(self) -> bool:
        return self.low is not None and self.high is not None and self.low > self.high

    def __str__(self) -> str:
        if self.low is None or self.high is None:
            return f"<= {self.high}" if self.low is None else f"{self.low}+"
        if self.low == self.high:
            return str(self.low)
        return f"{self.low} to {self.high}" if min(self.low, self.high) < 0 else f"{self.low}-{self.high}"


def whole_number(text: str) -> int | None:
    return int(text.partition(".")[0]) if re.fullmatch(rf"{NUMBER}(?:\.0*)?", text) else None


def read_spans(cell: str) -> list[Span]:
    """The totals that a cell names; none if it is something else."""
    text = without_footnote_marks(plain_dashes(cell[:200])).lower().replace("≤", "<=").replace("≥", ">=")
    text = text.replace("%", "").rstrip(".): ").lstrip("(")
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", text)
    text = re.sub(r"(?<=\d)--(?=\d)", "-", text) if not text.startswith("-") else text
    spans = [_span(part.strip()) for part in re.split(r"(?:[,;&]|\bor\b|\band\b)(?= ?[-+]?\d)", text)]
    return [span for span in spans if span] if all(spans) else []


def _span(text: str) -> Span | None:
    if found := BETWEEN.fullmatch(text.removesuffix(".0")):
        return Span(int(found[1]), int(found[2] or found[1]))
    if found := AT_LEAST.fullmatch(text):
        return Span(int(found[1] or found[2]), None)
    if found := AT_MOST.fullmatch(text):
        return Span(None, int(found[1] or found[2]))
    if found := BEYOND.fullmatch(text):
        return Span(None, int(found[2]) - 1) if found[1] else Span(int(found[2]) + 1, None)
    return None


def ends_of(spans: Sequence[Span]) -> list[int]:
    return [end for span in spans for end in span if end is not None]


def names_a_roll(header: str) -> bool:
    return bool(dice_in(header) or ROLL_WORDS.search(header))


def is_only_a_roll(header: str) -> bool:
    rest = ROLL_WORDS.sub("", DICE_IN_WORDS.sub("", _plain(header[:200])))
    return not any(map(str.isalpha, rest))


def dice_in(words: str) -> str | None:
    """The dice that a header or title names, such as `Roll (2D6 + 1)`, as the language spells them."""
    found = DICE_IN_WORDS.search(_plain(words[:200]))
    return _spelt(found[0]) if found else None


def has_modifier(header: str) -> bool:
    """Whether it adds something that is not a number, as in `2d6 + Morale`."""
    return bool(re.search(r"\d ?\+ ?(?!d\d)(?:[^\W\d]|@)", _plain(header[:200])))


def formula_as_dice(formula: str) -> str | None:
    """A program's formula, if the language can roll it."""
    text = _plain(re.sub(r"\[[^][]*\]|#.*|^/r(?:oll)? ", "", formula[:200])).strip()
    if found := KEEP_ONE.fullmatch(text):
        return f"{'min' if found[3] == 'l' else 'max'}(roll dice({found[1]}, {found[2]}))"
    if (
        ARITHMETIC.fullmatch(text)
        and text.isascii()
        and not re.search("[()]", re.sub(r"\([^()]*\)", "", text))
    ):
        return _spelt(text)
    return None


def exact_dice(spans: Sequence[Span]) -> str | None:
    """The dice whose totals run from just the table's first number to its last."""
    if any(None in span for span in spans):
        return None
    ends = [100 if end == 0 and (span.low or 0) > 0 else end for span in spans for end in ends_of([span])]
    low, high = min(ends), max(ends)
    if (low, high) == (11, 66) and fits_d66(spans):
        return "d66"
    if low == 1 < high and all(span.low == span.high for span in spans):
        return f"d{high}"
    if 1 <= low <= 4 and high % low == 0 and high // low in COMMON_DICE:
        return _spelt(f"{low}d{high // low}")
    return None


def likely_dice(spans: Sequence[Span]) -> str | None:
    """The dice that the numbers under "Roll" suggest. A hole at either end is left for `check` to find."""
    if exact := exact_dice(spans):
        return exact
    ends, is_open = ends_of(spans), any(None in span for span in spans)
    low, high = min(ends), max(ends)
    if is_open and low > 1 and 6 < high <= 12:
        return "2d6"
    if low >= 0 and (high in COMMON_DICE or low <= 1 or is_open):
        return next((f"d{sides}" for sides in COMMON_DICE if sides >= high), None)
    return None


def is_scattered(spans: Sequence[Span]) -> bool:
    """Whether these are a few particular numbers, such as 100, 500 and 1000, and not a scale with holes."""
    ends = ends_of(spans)
    return (
        bool(spans)
        and all(span.low == span.high for span in spans)
        and max(ends) - min(ends) > 3 * len(spans)
    )


def fits_d66(spans: Sequence[Span]) -> bool:
    return all(re.fullmatch("[1-6]{2}", str(end)) for end in ends_of(spans))


def with_top_face(rows: list[list[Span]], dice: str) -> list[list[Span]]:
    """A d10 shows 0 for 10 and a d100 shows 00 for 100, so `97-00` ends at 100 and `00-09` includes it."""
    is_plain = dice in ("d10", "d100", "d1000")
    top = int(dice[1:]) if is_plain else 100
    zero_is_top = is_plain and all(end < top for spans in rows for end in ends_of(spans))

    def moved(span: Span) -> list[Span]:
        if span.high == 0 and span.low and (0 if is_plain else 20) < span.low <= top:
            return [Span(span.low, top)]
        if not zero_is_top or span.low != 0:
            return [span]
        return [Span(top, top)] if span.high == 0 else [Span(1, span.high), Span(top, top)]

    return [[part for span in spans for part in moved(span)] for spans in rows]


def counting_up(rows: list[list[Span]]) -> list[list[Span]]:
    """`-1 to -3` is no slip, and nor is `6-5` in a table whose every range counts down."""
    ranges = [span for spans in rows for span in spans if None not in span and span.low != span.high]
    counts_down = len(ranges) > 1 and all(span.runs_backwards for span in ranges)

    def turned(span: Span) -> Span:
        is_meant = span.runs_backwards and (counts_down or (span.high or 0) < 0)
        return Span(span.high, span.low) if is_meant else span

    return [[turned(span) for span in spans] for spans in rows]


def _plain(text: str) -> str:
    text = plain_dashes(unicodedata.normalize("NFKC", without_footnote_marks(text))).lower().replace("×", "*")
    text = re.sub(r"(?<![^\W\d])[wk](?=\d)", "d", text)  # German and Polish dice
    text = re.sub(r"(?<![^\W\d])d ?(?:%|00\b)|\bpercentile\b", "d100", text)
    return re.sub(r"(?<![^\W\d])d (?=\d)", "d", text)


def _spelt(formula: str) -> str:
    return re.sub(r" ?([-+*]) ?", r" \1 ", re.sub(r"\b1d", "d", formula))
