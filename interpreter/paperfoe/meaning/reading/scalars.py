"""Numbers and yes or no, as people and spreadsheets write them."""

import re
from typing import NoReturn

from paperfoe.files.cells import Cell, Data, Items
from paperfoe.files.dates import date_trouble
from paperfoe.files.limits import exceeded, limits
from paperfoe.files.text import narrowed, plain_dashes, shortened
from paperfoe.language import marked, spoken, tr, tr_in, tr_number
from paperfoe.meaning.reading.wording import brief
from paperfoe.meaning.telling import told, told_name
from paperfoe.meaning.types import (
    PICTURE,
    POINT,
    TEXT,
    YES_NO,
    CardType,
    ChoiceType,
    ListType,
    NumberType,
    PieceType,
    RecordType,
    Type,
    without_maybe,
)
from paperfoe.problems import Error, fail

# A spreadsheet saves a tick box in its own language.
YES = ("yes", "y", "true", "1", "wahr", "vrai", "verdadero", "vero", "waar")
NO = ("no", "n", "false", "0", "falsch", "faux", "falso", "onwaar")
TRUTHS = dict.fromkeys(YES, True) | dict.fromkeys(NO, False)

NUMBER = re.compile(r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?")
WITH_COMMA = re.compile(r"[-+]?\d++,\d++(?:[eE][-+]?\d++)?")
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,.'’\s])\d{3}(?>\1\d{3})*+(?:(?!\1)[.,]\d++)?")
"""`1 200`, `1,200.5` and `1.200.000`, where the marks can only be between thousands."""
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([,.])\d{3}")


EACH_ITEM, EACH_ITEM_OF = marked("Each item"), "Each item of "
SUBJECTS = (marked("This"), EACH_ITEM, marked("Each part of a point"))


def read_yes_no(cell: Cell, what: str, *, by_start: bool = False, is_told: bool = False) -> bool:
    word = cell.text.strip().casefold()
    truth = truth_in(word) if is_told else TRUTHS.get(word)
    if truth is None and not (by_start and word == "ye"):
        refuse(cell, YES_NO, what)
    return truth is not False


def truth_in(word: str) -> bool | None:
    """A yes or no in the spoken language or the original. `None` for neither, or if it could be both."""
    word = word.strip().casefold()
    if spoken() is None or word in ("yes", "no"):
        return TRUTHS.get(word)
    # Translators: all that a player may type for it, with commas between. Its first letters will do too.
    yes = (told(True), *tr_in("typed", "yes, true").split(","))
    no = (told(False), *tr_in("typed", "no, false").split(","))
    words = {each.strip().casefold(): truth for truth, some in ((True, yes), (False, no)) for each in some}
    if word in words:
        return words[word]
    meant = {truth for truth in (True, False) if word and told(truth).casefold().startswith(word)}
    meant |= {TRUTHS[word]} if word in TRUTHS else set()
    return meant.pop() if len(meant) == 1 else None


def none_words() -> tuple[str, ...]:
    """What a player may type for `none` in the spoken language, besides the original's words."""
    # Translators: all that a player may type for it, with commas between.
    words = (told(None), *tr_in("typed", "none, nothing").split(",")) if spoken() else ()
    return tuple(each.strip().casefold() for each in words)


def read_number(cell: Cell, type_: NumberType, what: str) -> int | float:
    number = _number(cell, type_, what)
    if abs(number) > limits().number_size:
        exceeded("number_size", cell.place, "This number is too large")
    if isinstance(number, float) and type_.whole:
        if not round(number, 9).is_integer():
            refuse(cell, type_, what)
        number = round(number)
    if type_.low is not None and type_.high is not None and not type_.low <= round(number, 9) <= type_.high:
        if type_.high < 1000 and (date := date_trouble(cell, under_dice=True)):
            raise Error([date])
        refuse(cell, type_, what)
    return number


def _number(cell: Cell, type_: NumberType, what: str) -> int | float:
    text = cell.text
    if text.isdecimal() and len(text) < 100:
        return int(text)
    text = re.sub(r"^([-+])\s", r"\1", plain_dashes(narrowed(text)).strip())
    grouped = THOUSANDS.fullmatch(text)
    if grouped and cell.thousands:
        text = text.replace(cell.thousands, "")
    # In a file with decimal commas it is the point that may mark thousands.
    elif grouped and grouped[1] == ("." if cell.decimal_comma else ","):
        whole, fraction = text.replace(grouped[1], ""), text.replace(",", ".").rstrip("0").rstrip(".")
        fraction = fraction.replace(".", ",") if cell.decimal_comma else fraction
        fail("reading.thousands", cell.place, text=text, whole=whole, fraction=fraction)
    if not grouped and (grouped := GROUPED.fullmatch(text)):
        text = text.replace(grouped[1], "")
    if WITH_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    if not NUMBER.fullmatch(text):
        if date := date_trouble(cell, under_dice=False):
            raise Error([date])
        refuse(cell, type_, what)
    return int(text) if text.lstrip("+-").isdecimal() and len(text) < 100 else float(text)


def refuse(data: Data, type_: Type, what: str) -> NoReturn:
    """Raise the problem that this is not a value of the type. `what` is "`score`", or "This"."""
    if isinstance(data, Cell):
        found = f"`{shortened(data.text)}`" if data.text.strip() else tr_in("an answer is", "empty")
    else:
        found = tr("a list") if isinstance(data, Items) else tr("a group of `name: value` entries")
    fail("reading.wrong_value", data.place, what=subject(what), wanted=wanted(type_), found=found)


def subject(what: str) -> str:
    """What a message says of the value that it is about."""
    if what.startswith(EACH_ITEM_OF):
        return tr("Each item of {list}", list=what.removeprefix(EACH_ITEM_OF))
    return tr(what) if what in SUBJECTS else what


def wanted(type_: Type) -> str:
    """What to write for this type, to follow "should be"."""
    type_ = without_maybe(type_)
    if isinstance(type_, NumberType):
        return _wanted_number(type_)
    if isinstance(type_, ListType):
        return tr("a list") if spoken() else f"a {type_}"
    if isinstance(type_, RecordType):
        fields = ", ".join(f"{told_name(field, name)}: …" for name, field in type_.fields.items())
        return tr("written like `{{{fields}}}`", fields=fields)
    if isinstance(type_, ChoiceType | PieceType | CardType):
        return tr("the name of one {type}", type=told_name(type_, str(type_)))
    if type_ is PICTURE:
        return "the path of a picture, such as `img/fox.png`"
    if type_ is POINT:
        return tr("a point, such as `[12, 30]`")
    return tr("yes or no") if type_ is YES_NO else tr("text") if type_ is TEXT else str(type_)


def _wanted_number(type_: NumberType) -> str:
    if type_.low is None:
        return tr("a whole number") if type_.whole else tr("a number")
    low, high = tr_number(brief(type_.low)), tr_number(brief(type_.high))
    if type_.whole:
        return tr("a whole number from {low} to {high}", low=low, high=high)
    return tr("a number from {low} to {high}", low=low, high=high)
