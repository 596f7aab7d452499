"""Reading gettext's `.po` files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from paperfoe.language.codes import locale_of, plural_rule
from paperfoe.language.entries import Entry, Forms, Key, room_for

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

CLOSED = re.compile(r'[^"]*"(?:[^\\]|\\.)*"')
KEYWORD = re.compile(r'^(msg\w+(?:\[\d+\])?)\s*"')
HEADER = re.compile(r'^msgid[ \t]*""[ \t]*\nmsgstr((?:\s*"(?:[^"\\\n]|\\.)*"[ \t]*$)+)', re.MULTILINE)
PLURAL_FORMS = re.compile(r"Plural-Forms: *(nplurals *= *[1-9]\d?) *(;[^\\]*)", re.IGNORECASE)
SAMPLE_COUNTS = (*range(1, 201), 0, 1_000_000)
MOST_FORMS = 6


class Damaged(Exception):
    """A file that is not gettext's, from this line on. Lines count from 1."""

    def __init__(self, line: int) -> None:
        self.line = line


def read_catalogue(text: str, code: str) -> Catalog:
    """Raises `Damaged`."""
    from babel.messages.pofile import read_po

    reached = 1

    def lines() -> Iterator[str]:
        nonlocal reached
        for reached, line in enumerate(HEADER.sub(_plural_forms_only, text).split("\n"), 1):
            words = line.strip()
            if not (words.startswith("#") or not words or CLOSED.fullmatch(words)):
                raise Damaged(reached)  # Babel would take the last letter for the quote.
            # Babel refuses an obsolete entry's previous words, and a keyword without its one space.
            yield "" if words.startswith("#~|") else KEYWORD.sub(r'\1 "', words)

    try:
        return read_po(lines(), locale=locale_of(code), abort_invalid=True)
    except Exception as error:  # Babel lets through whatever a strange index or reference causes.
        raise Damaged(reached) from error


def _plural_forms_only(header: re.Match[str]) -> str:
    """Babel would refuse the file for a date or a language's name in a field that nothing here needs."""
    found = PLURAL_FORMS.search(re.sub(r'"\s*"', "", header[1]).strip().strip('"'))
    field = f"Plural-Forms: {found[1].replace(' ', '')}{found[2]}\\n" if found else ""
    return f'msgid ""\nmsgstr "{field}"' + "\n" * header[1].count("\n")


def entry_of_message(message: Message) -> Entry:
    if isinstance(message.id, str):
        return Entry(message.id, None, message.context)
    return Entry(message.id[0], message.id[1], message.context)


def strings_of(message: Message) -> list[str]:
    """Its `msgstr`, or each `msgstr[n]`."""
    return list(message.string) if isinstance(message.string, list | tuple) else [message.string or ""]


def is_usable(message: Message) -> bool:
    """Whether it is finished, has room, and places just the values that the original has."""
    entry = entry_of_message(message)
    is_sound = (string.strip() and not any(entry.misplaced(string)) for string in strings_of(message))
    is_long = max(map(len, strings_of(message))) > room_for(entry.id)
    return bool(entry.id) and not message.fuzzy and not is_long and all(is_sound)


def translations_in(catalogue: Catalog, code: str) -> dict[Key, Forms]:
    positions = _form_positions(catalogue, code)
    found: dict[Key, Forms] = {}
    for message in filter(is_usable, catalogue):
        strings = strings_of(message)
        forms = {category: strings[at] for category, at in positions.items() if at < len(strings)}
        found[entry_of_message(message).key] = {"other": strings[-1]} | (forms if len(strings) > 1 else {})
    return found


def _form_positions(catalogue: Catalog, code: str) -> dict[str, int]:
    """CLDR says which category a count is in, and the file's `Plural-Forms` where each category's form is."""
    from gettext import c2py

    category_of = plural_rule(code)
    samples = {category_of(count): count for count in reversed(SAMPLE_COUNTS)}
    try:
        position_of = c2py(catalogue.plural_expr)
        positions = {category: max(0, position_of(count)) for category, count in samples.items()}
    except (ValueError, SyntaxError, ArithmeticError):
        positions = {category: at for at, category in enumerate(sorted(samples, key=_cldr_order))}
    # gettext counts in whole numbers. Some editors keep a spare form for fractions; else `few` is nearest.
    spare = (at for at in range(min(catalogue.num_plurals, MOST_FORMS)) if at not in positions.values())
    if (nearest := next(spare, positions.get("few"))) is not None:
        positions.setdefault(category_of(1.5), nearest)
    return positions


def _cldr_order(category: str) -> int:
    return ("zero", "one", "two", "few", "many", "other").index(category)
