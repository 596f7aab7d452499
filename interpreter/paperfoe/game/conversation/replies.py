"""Reads a player's reply to a prompt, typed or given by a program, as entries for the journal."""

from __future__ import annotations

import json
import re
from itertools import count
from typing import Any

from paperfoe.engine.umpires.marks import mark_words, side_showing
from paperfoe.engine.umpires.requests import Chance, Deal, Pause, Pick, Question, Roll
from paperfoe.files.cells import Cell
from paperfoe.files.text import shortened
from paperfoe.functions.numbers import PLACES
from paperfoe.game.conversation.prompts import (
    Prompt,
    control_for_prompt,
    option_spellings,
    original_spellings,
)
from paperfoe.game.conversation.told_values import card_spellings, face_spellings, spellings_of_cards
from paperfoe.game.journal import JournalEntry
from paperfoe.game.saves.encoding import fact_name, stored
from paperfoe.game.saves.snapshots import Position
from paperfoe.language import speaking, spoken, tr_count, tr_in
from paperfoe.meaning.labels import label_or_name
from paperfoe.meaning.reading.matching import Spellings, loosely, member_position
from paperfoe.meaning.reading.plain import data_of
from paperfoe.meaning.reading.reader import Reader
from paperfoe.meaning.reading.scalars import truth_in
from paperfoe.meaning.reading.shapes import is_compound
from paperfoe.meaning.reading.translated import and_word, parted_at_and
from paperfoe.meaning.telling import told, told_name
from paperfoe.meaning.types import TEXT, ListType, NumberType, Type, without_maybe
from paperfoe.meaning.values import Card, Piece, Value
from paperfoe.problems import Place, Source, fail

AUTO = "auto"
"""Leaves one roll or draw to paperfoe."""
GO_ON = ("", "y", "yes", "ok", "go", "done", "next", "continue", "ready")
NAMELESS = "?"
MEASURE = re.compile(r'(?P<number>[-+]?[\d.,]+) ?(?P<unit>[^\W\d]+|["”%])')
SERIAL = re.compile(r"\d+|\b(?:\w|[ivx]+)\b")


def go_on_words() -> tuple[str, ...]:
    """`GO_ON`, and the same in the language that is being spoken."""
    # Translators: all that a player may type to go on, with commas between.
    others = tr_in("typed", "go, done, next, continue, ready")
    words = (told(True), told(True)[:1], *others.split(","))
    return (*GO_ON, *(each.strip().casefold() for each in words)) if spoken() else GO_ON


def read_value(reader: Reader, position: Position, given: Any, type_: Type) -> Value:
    """Text is read as a player's words. Anything else is a plain Python value."""
    value = read_freely(reader, given, type_)
    if isinstance(given, str):
        _refuse_slips(reader.supplied.pieces, position, given)
    return value


def read_freely(reader: Reader, given: Any, type_: Type) -> Value:
    """The same, though a new name be very like an old one."""
    if isinstance(given, str):
        return reader.words(given, type_)
    data = data_of(given, "answer")
    if isinstance(given, list | tuple) and is_compound(without_maybe(type_)):
        with speaking(None):
            return reader.words(json.dumps(given, default=str), type_)  # So that it may name new pieces.
    return reader.value(data, type_)


def _without_unit(given: Any, question: Question) -> Any:
    """`20"` or `600 m`, but only in the unit that the question asks for."""
    measure = MEASURE.fullmatch(given.strip()) if isinstance(given, str) else None
    if measure is None or not isinstance(without_maybe(question.type), NumberType):
        return given
    unit, text = measure["unit"].casefold(), question.text.casefold()
    asked_in = "%" if re.search("%|per ?cent", text) else "".join(re.findall(r"how many (\w+)", text)[:1])
    # Translators: the words that go before the unit in a question, as in "How many inches?"
    asking = re.escape(tr_in("before a unit", "how many").casefold())
    units = asked_in, *re.findall(rf"{asking} (\w+)", told(question.text).casefold())[:1]
    is_asked = any(each.startswith("inch" if unit in '"”' else unit) for each in units)
    return measure["number"] if is_asked else given


def _refuse_slips(new: list[Piece], position: Position, words: str) -> None:
    """A name that is one slip of the finger from a piece on the table is new only in quotes."""
    for piece in new:
        is_bare = piece.name in words and not is_in_quotes(piece.name, words)
        for known in position.state.pieces[piece.type].values() if is_bare else ():
            if is_slip(piece.name, known.name) or is_slip(piece.name, told(known)):
                kind = told_name(piece.type, label_or_name(piece.type))
                fail("reading.near_piece", None, text=shortened(piece.name), type=kind, near=told(known))


def is_in_quotes(name: str, words: str) -> bool:
    return bool(re.search(rf"[\"'“‘„]{re.escape(name)}", words))


def is_slip(written: str, name: str) -> bool:
    """One letter added, dropped, changed or swapped. `Unit 2` and `Unit B` go on a series instead."""
    one, other = written.casefold(), name.casefold()
    if min(len(one), len(other)) < 3 or SERIAL.findall(one) != SERIAL.findall(other):
        return False
    start = next(at for at in count() if at >= len(one) or one[at] != other[at : at + 1])
    one, other = one[start:], other[start:]
    return one[1:] in (other, other[1:]) or one == other[1:] or one[1::-1] + one[2:] == other


def told_besides(reader: Reader) -> list[JournalEntry]:
    """The fields of any piece that was written in full."""
    values = reader.supplied.values.items()
    return [
        JournalEntry("set", fact_name(fact), stored(value), tuple(stored(of))) for (fact, of), value in values
    ]


def read_reply(reader: Reader, position: Position, prompt: Prompt, given: Any) -> list[JournalEntry]:
    """Raises `Error` if it is no legal reply."""
    request = prompt.request
    word = given.strip().casefold() if isinstance(given, str) else given
    is_told = isinstance(given, str) and spoken() is not None
    if isinstance(request, Question) and request.kind != "tie":
        value = stored(read_value(reader, position, _without_unit(given, request), request.type))
    elif isinstance(request, Pause):
        value = None
        if word not in (*go_on_words(), None, True):
            fail("game.only_waiting", None)
    elif word == AUTO and not isinstance(request, Question):
        value = None
    elif isinstance(request, Deal):
        names = reader.value(data_of(_names(given), "answer"), ListType(TEXT))
        value = _cards(request, names, position, is_told)
    else:
        control = control_for_prompt(prompt, position)
        words = " ".join(map(str, given)) if isinstance(given, list | tuple) else str(given).strip()
        if isinstance(request, Roll) and request.kind == "marked":
            value = _marked(request, given, is_told)
        elif isinstance(request, Roll):
            value = _dice(request, _numbers(words), prompt.each_die)
        elif isinstance(request, Chance):
            value = _chance(request, words)
        else:
            value = _option(request, words, control["options"], is_told)
        if value is None:
            fail("game.not_legal", None, words=shortened(words), legal=control["legal"])
    return [*told_besides(reader), JournalEntry(prompt.entry_kind, request.key, value)]


def is_possible(roll: Roll, value: Any, each_die: bool) -> bool:
    """Whether these dice can show these faces or, where that will do, this total."""
    if isinstance(value, list):
        return len(value) == roll.number and all(type(face) is int and face in roll.faces for face in value)
    low, high = roll.faces[0] * roll.number, roll.faces[-1] * roll.number
    return type(value) is int and roll.number > 1 and not each_die and low <= value <= high


def _numbers(words: str) -> list[int]:
    parts = re.sub(rf"[,;+]|\band\b|{and_word()}", " ", words).split()
    return [int(part) for part in parts] if all(part.isdecimal() and len(part) < 18 for part in parts) else []


def _dice(roll: Roll, numbers: list[int], each_die: bool) -> list[int] | int | None:
    if len(numbers) == 1 and (digits := roll.digits_in(numbers[0])):
        return list(digits)
    if roll.is_d66 and len(numbers) == 2 * roll.number and max(numbers) <= 6:
        numbers = [10 * tens + units for tens, units in zip(numbers[::2], numbers[1::2], strict=True)]
    if len(numbers) == 1 and roll.number > 1:
        return numbers[0] if is_possible(roll, numbers[0], each_die) else None
    # Ten-sided dice are marked 0 for their highest face.
    faces = [face or roll.sides for face in numbers] if roll.sides in (10, 100) else numbers
    return faces if is_possible(roll, faces, each_die) else None


def _marked(roll: Roll, given: Any, is_told: bool) -> list[int] | None:
    """The side that is up on each die. Spaces will do for commas, where no face has a space in it."""
    words = str(given).strip()
    ways = [[words], _names(words), re.split(r"[\s,;]+", words)]
    if isinstance(given, list | tuple):
        ways = [list(given)]
    elif is_told:
        ways.insert(2, _names(re.sub(and_word(), ",", words)))
    for shown in (way for way in ways if len(way) == roll.number):
        sides = [_side(roll, str(each).strip('"'), is_told) for each in shown]
        if None not in sides:
            return [side for side in sides if side]
    return None


def _side(roll: Roll, words: str, is_told: bool) -> int | None:
    """By its face in full, or by the first letters of only one face."""
    if is_told and not isinstance(roll.marks[0], int | float):
        faces = face_spellings(roll.marks)
        if meant := faces.meant(words, by_start=words.isalpha()):
            return None if meant[1:] else faces.names[meant[0]] + 1
    begun = {
        mark
        for mark in roll.marks
        if words.isalpha() and loosely(mark_words(mark)).startswith(loosely(words))
    }
    return side_showing(roll.marks, words) or (roll.marks.index(*begun) + 1 if len(begun) == 1 else None)


def _chance(chance: Chance, words: str) -> bool | None:
    if spoken() and not words.isdecimal():
        return truth_in(words)
    if loosely(words) in ("y", "yes", "true", "n", "no", "false"):
        return loosely(words)[0] in "yt"
    faces = _dice(Roll(1, 100, chance.place), _numbers(words), each_die=True)
    return faces[0] <= round(chance.percent, PLACES) if isinstance(faces, list) else None


def _option(request: Question | Pick, words: str, options: list[str], is_told: bool) -> Any:
    """For a roll its number, and for a tie the option itself. The number of a die means that position."""
    numbered = _numbers(words) if words.isdecimal() else []
    at = numbered[0] if numbered and 1 <= numbered[0] <= len(options) else None
    if at is None or (isinstance(request, Question) and words in options):
        named = None if is_told else member_position(request.options, words)
        if named is None:
            by_name = option_spellings(request) if is_told else original_spellings(request)
            named = by_name.find(typed(words), by_start=not numbered)
        at = None if named is None else named + 1
    return at if at is None or isinstance(request, Pick) else stored(request.options[at - 1])


def _names(given: Any) -> Any:
    """Quotes are kept, since they mean that a name is not short for another."""
    if isinstance(given, str):
        return [name.strip() for name in re.findall(r'(?:"[^"]*"|[^,])+', given) if name.strip()]
    return given


def _cards(deal: Deal, names: tuple[str, ...], position: Position, is_told: bool) -> list[str]:
    type_ = deal.source[0].card_type
    strays = [card for card in position.strays.values() if card.type is type_]
    own, known = spellings_of_cards(deal.source[0].cards), spellings_of_cards([*type_.cards, *strays])
    stand_ins = _stand_ins(deal.number, known)
    if is_told:
        known = spellings = card_spellings(type_, position)
        own = spellings.only(own.names)
        if len(names) < deal.number:
            names = tuple(part.text for name in names for part in parted_at_and(typed(name), known))
    if names == (NAMELESS,):
        names *= deal.number
    elif len(names) > 1 and deal.number == 1 and known.find(typed(", ".join(names))):
        names = (", ".join(names),)
    else:
        is_spaced = len(names) == 1 and deal.number == len(names[0].split())
        names = tuple(part for name in names for part in _parted(name, known, is_spaced))
    if len(names) != deal.number or not all(name.strip('" ') for name in names):
        given = sum(bool(name.strip('" ')) for name in names)
        cards = tr_count("{count} card", "{count} cards", given)
        # Translators: as in "That is 3 cards, and 2 are needed."
        wanted = tr_count("{count} is", "{count} are", deal.number)
        if all(name.isdecimal() for name in names):  # Commas are then not the trouble.
            fail("game.wrong_count_of_numbers", None, given=cards, wanted=wanted)
        fail("game.wrong_count", None, given=cards, wanted=wanted)
    found: list[str] = []
    for name, stand_in in zip(names, stand_ins, strict=True):
        if name == NAMELESS:
            found.append(stand_in)
            continue
        # `Fire 1` is not short for `Fire 12`.
        cell, by_start = typed(name.strip('"')), not name.endswith('"') and not name[-1].isdecimal()
        card = own.find(cell) or known.find(cell) or own.find(cell, by_start=by_start)
        card = card or known.find(cell, by_start=by_start)
        found.append(stored(card) if card else cell.text)
    return found


def _parted(name: str, known: Spellings[Card], is_spaced: bool) -> list[str]:
    """Spaces will do for commas between numbers, and where they give just enough names."""
    is_several = (is_spaced and '"' not in name) or re.fullmatch(r"[\d? ]+", name)
    return name.split() if is_several and not known.find(typed(name)) else [name]


def is_stand_in(card: Card) -> bool:
    return card.deck is None and bool(re.fullmatch(r"card \d+( of reveal \d+)?", card.name))


def _stand_ins(number: int, known: Spellings[Card]) -> list[str]:
    """Unused names that say which of the cards in front of the player is meant."""
    places = range(1, number + 1)
    tries = ([f"card {at} of reveal {n}" if number > 1 else f"card {n}" for at in places] for n in count(1))
    return next(names for names in tries if not any(known.find(typed(name)) for name in names))


def typed(words: str) -> Cell:
    return Cell(words, Place.of_line(Source("answer", words)))
