"""One language: its translations, and how it counts and lists."""

import re
from collections.abc import Mapping
from typing import Literal

from paperfoe.language.codes import locale_of, own_name, plural_rule
from paperfoe.language.entries import Entry, Forms, Key

DIGITS = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,9})?")
GROUPED_FROM = 10_000
"""As with CLDR's `min2`, so that a year or a throw of four dice stays in one piece."""


class Language:
    def __init__(self, code: str, translations: Mapping[Key, Forms]) -> None:
        self.code = code
        """As browsers spell it, such as `pt-BR`."""
        self.translations = translations
        self.locale = locale_of(code)
        self._category_of = plural_rule(code)

    @property
    def name(self) -> str:
        return own_name(self.code)

    def find(self, entry: Entry, count: str = "1") -> str | None:
        """The translation, with its places still open. `count` is the digits that choose a plural form."""
        forms = self.translations.get(entry.key)
        if forms is None or len(forms) == 1:
            return forms["other"] if forms else None
        from decimal import Decimal

        if not DIGITS.fullmatch(count):  # As when a BECAUSE could not work it out.
            return forms["other"]
        return forms.get(self._category_of(Decimal(count)), forms["other"])

    def number(self, digits: str) -> str:
        """Anything but plain digits, such as `1e-05`, stays as it is."""
        if not DIGITS.fullmatch(digits):
            return str(digits)
        from decimal import Decimal

        from babel.numbers import format_decimal

        number = Decimal(digits)
        grouped = abs(number) >= GROUPED_FROM
        return format_decimal(number, locale=self.locale, decimal_quantization=False, group_separator=grouped)

    def list_template(self, length: int, joiner: Literal["and", "or"] = "and") -> str:
        """`{0}, {1} und {2}`."""
        from babel.lists import format_list

        places = [f"{{{index}}}" for index in range(length)]
        return format_list(places, "or" if joiner == "or" else "standard", self.locale)

    def __repr__(self) -> str:
        return f"<Language {self.code}>"
