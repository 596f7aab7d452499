"""One language: its translations, and how it counts and lists."""

from collections.abc import Mapping
from typing import Literal

from paperfoe.language.codes import locale_of, own_name
from paperfoe.language.entries import Entry, Forms, Key

GROUPED_FROM = 10_000
"""As with CLDR's `min2`, so that a year or a throw of four dice stays in one piece."""


class Language:
    def __init__(self, code: str, translations: Mapping[Key, Forms]) -> None:
        self.code = code
        """As browsers spell it, such as `pt-BR`."""
        self.translations = translations
        self.locale = locale_of(code)

    @property
    def name(self) -> str:
        return own_name(self.code)

    def find(self, entry: Entry, count: str = "1") -> str | None:
        """The translation, with its places still open. `count` is the digits that choose a plural form."""
        forms = self.translations.get(entry.key)
        if forms is None or len(forms) == 1:
            return forms["other"] if forms else None
        from decimal import Decimal

        return forms.get(self.locale.plural_form(Decimal(count)), forms["other"])

    def number(self, digits: str) -> str:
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
