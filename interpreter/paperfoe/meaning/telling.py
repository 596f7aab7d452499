"""Any value, text or name in the language that is being spoken. What has no translation stays as it is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from paperfoe.language import Entry, Language, spoken
from paperfoe.language.entries import laid_out, room_for, split
from paperfoe.language.speech import template_for
from paperfoe.meaning.code import Variable
from paperfoe.meaning.entries import ALSO, name_entry, text_entry
from paperfoe.meaning.labels import words_for
from paperfoe.meaning.phrases import remembered
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.types import Declared
from paperfoe.meaning.values import Card, Picture, Piece, Value
from paperfoe.meaning.worded import Labelled, Part, concatenated, making_of, parts_of, verbatim, worded


def told(value: Value) -> str:
    """In the original this is `show`. Text keeps its pictures, and telling it again changes nothing."""
    language = spoken()
    return verbatim(_told(remembered(value), language)) if language else show(value)


def told_name(thing: Declared | Variable | Piece, original: str | None = None) -> str:
    """Without a translation it is `original`, or else its label, or else its name with spaces."""
    if isinstance(thing, Piece | Card):
        return told(thing)
    language = spoken()
    if names := _names(name_entry(thing), language) if language else ():
        return verbatim(names[0])
    return words_for(thing) if original is None else original


def told_spellings(thing: Declared | Variable | Piece) -> tuple[str, ...]:
    """What a player may type for it in this language, besides all that they may type in the original."""
    language = spoken()
    if language is None:
        return ()
    return _names(name_entry(thing), language) or ((told(thing),) if isinstance(thing, Piece) else ())


def _names(entry: Entry, language: Language) -> tuple[str, ...]:
    """The translation, then its `also` words."""
    name, _, also = _words(entry, language).partition(ALSO)
    return tuple(filter(None, map(str.strip, [name, *also.split(",")]))) if name.strip() else ()


def _words(entry: Entry, language: Language) -> str:
    """The translation of an entry that has no places, or nothing."""
    return split(language.find(entry) or "")[0]


def _told(text: str, language: Language) -> str:
    """The result remembers nothing but its pictures."""
    making = making_of(text)
    if making is None:
        has_picture = any(isinstance(part, Picture) for part in parts_of(text))
        return ("" if has_picture else _words(text_entry(text), language)) or _as_it_is(text, language)
    values = [_told(value, language) for value in making.values]
    match making.how:
        case "filled":
            assert making.entry
            template = template_for(making.entry, making.values[0] if making.entry.plural else "1")
            parts = _placed(template, making.places, values)
        case "name":
            assert making.entry
            parts = [*_names(making.entry, language), *values][:1] or None
        case "joined":
            parts = values
        case "listed":
            places = [str(index) for index in range(len(values))]
            parts = _placed(language.list_template(len(values)), places, values)
        case "capital":
            first, *rest = parts_of(values[0]) or ("",)
            parts = [worded(first[:1].upper() + first[1:] if isinstance(first, str) else first, *rest)]
        case "number":
            parts = [language.number(str(text))]
        case "typed":
            parts = None
        case _:
            assert_never(making.how)
    # A translation may repeat a place, so texts inside texts could grow without end.
    if parts is None or sum(map(len, parts)) > room_for(text):
        return _as_it_is(text, None)
    return concatenated(parts)


def _placed(template: str, places: Sequence[str], values: Sequence[str]) -> list[str] | None:
    """`None` if a place has no value: the catalogue or the save is of another version of the text."""
    try:
        return laid_out(template, dict(zip(places, values, strict=True)))
    except KeyError:
        return None


def _as_it_is(text: str, language: Language | None) -> str:
    return worded(*(_part(part, language) for part in parts_of(text)))


def _part(part: Part, language: Language | None) -> Part:
    if isinstance(part, Picture) and language:
        return replace(part, words=_words(text_entry(part.words), language) or part.words)
    return part.words if isinstance(part, Labelled) else part
