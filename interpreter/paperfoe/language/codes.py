"""Codes for languages, such as `de` and `pt-BR`, and what CLDR knows by them."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale
    from babel.plural import PluralRule

ENGLISH = "en"
CODE = re.compile(r"[a-z]{2,3}([-_][a-z0-9]{2,8}){0,3}", re.IGNORECASE | re.ASCII)


def tidy_code(written: str) -> str | None:
    """`pt_br` as browsers spell it, `pt-BR`. `None` if it is no code."""
    if not CODE.fullmatch(written):
        return None
    first, *rest = re.split("[-_]", written)
    return "-".join([first.lower(), *(part.title() if len(part) == 4 else part.upper() for part in rest)])


def lineage(code: str) -> list[str]:
    """`de`, then `de-AT`."""
    parts = code.split("-")
    return ["-".join(parts[:count]) for count in range(1, len(parts) + 1)]


def nearest_code(wanted: str, offered: Collection[str]) -> str | None:
    """That very one, or a more general one, or else the same language as it is spoken elsewhere."""
    line = lineage(tidy_code(wanted) or "")
    elsewhere = (code for code in offered if lineage(code)[0] == line[0])
    return next((code for code in (*reversed(line), *elsewhere) if code in offered), None)


@lru_cache(maxsize=64)
def known_locale(code: str) -> Locale | None:
    from babel import Locale, UnknownLocaleError

    for each in reversed(lineage(code)):
        try:
            return Locale.parse(each, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
    return None


def locale_of(code: str) -> Locale:
    """A language that CLDR lacks counts and lists as English does."""
    from babel import Locale

    return known_locale(code) or Locale(ENGLISH)


def plural_rule(code: str) -> PluralRule:
    """Where CLDR has one category, as for Japanese or for want of data, a catalogue may still have two."""
    rule = locale_of(code).plural_form
    return rule if rule.tags else locale_of(ENGLISH).plural_form


def own_name(code: str) -> str:
    """`Deutsch`."""
    if code == ENGLISH:
        return "English"
    locale = known_locale(code)
    name = locale and locale.get_display_name()
    return name[:1].upper() + name[1:] if name else code
