"""paperfoe's own sentences as `Words`, in the language that is being spoken. `**These**` words are bold.

A condition always follows a word such as "if" or "whether", so a language that orders such a clause in its
own way needs only that one order. A step is a sentence by itself.
"""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from paperfoe.language import Entry, marked, spoken
from paperfoe.language.entries import own_entry, split
from paperfoe.language.speech import template_for
from paperfoe.printing.sheet import Span, Words, joined, styled, words

Filling: TypeAlias = str | Span | Words
BOLD = "**"
QUOTES = marked("“{text}”")
ANY_COUNT = "2.5"
"""Stands for a number that is not known yet: a fraction takes a language's most general plural."""


def tr_words(template: str, /, **values: Filling) -> Words:
    return entry_words(Entry(template), values)


def tr_words_in(meaning: str, template: str, /, **values: Filling) -> Words:
    return entry_words(Entry(template, None, meaning), values)


def tr_words_count(one: str, many: str, digits: str, /, **values: Filling) -> Words:
    """`digits` only choose the form. What is printed for the count is among the `values`."""
    return entry_words(Entry(one, many), values, digits)


def entry_words(entry: Entry, values: Mapping[str, Filling], digits: str = "1") -> Words:
    """The entry is as paperfoe's own catalogues have it."""
    parts: list[Filling] = []
    is_bold = False
    for index, part in enumerate(split(template_for(own_entry(*entry), digits))):
        if index % 2:
            parts.append(styled(words(values[part]), "strong") if is_bold else values[part])
            continue
        for number, text in enumerate(part.split(BOLD)):
            is_bold ^= number > 0
            if text:
                parts.append(Span(text, "strong" if is_bold else "plain"))
    return words(*parts)


def listed(items: Iterable[Words], joiner: Literal["and", "or"] = "and") -> Words:
    """`A, B and C`."""
    language = spoken()
    if language is None:
        return joined(items, f" {joiner} ")
    found = list(items)
    parts = enumerate(split(language.list_template(len(found), joiner)))
    return words(*(found[int(part)] if index % 2 else part for index, part in parts))


def quoted(speech: Words) -> Words:
    opening, *_, closing = split(template_for(own_entry(QUOTES)))
    return words(Span(opening, "said"), speech, Span(closing, "said"))
