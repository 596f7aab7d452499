"""Which language a page is told in, and the page's own words in it."""

from collections.abc import Iterable

from paperfoe.language import Language
from paperfoe.language.codes import ENGLISH, nearest_code, own_name
from paperfoe.language.own_words import words_as_data
from paperfoe.meaning.languages import language_codes, language_of
from paperfoe.meaning.program import Program
from paperfoe.web.messages import LanguageView

MOST_WANTED = 50


def starting_code(program: Program, flag: str | None) -> str | None:
    """What `--language` comes to. Raises `Error`."""
    return code_of(language_of(program, flag)) if flag else None


def code_of(language: Language | None) -> str:
    return language.code if language else ENGLISH


def codes_on_offer(program: Program, start: str | None) -> list[str]:
    """`start` may be one that only paperfoe's own words are in."""
    return list(dict.fromkeys([*language_codes(program), start or ENGLISH]))


def names_of(codes: Iterable[str]) -> dict[str, str]:
    return {code: own_name(code) for code in codes}


def best_code(wanted: object, offered: list[str], start: str | None) -> str:
    """`wanted` is as it came in a request."""
    codes = (
        [code for code in wanted[:MOST_WANTED] if isinstance(code, str)] if isinstance(wanted, list) else []
    )
    return next(filter(None, (nearest_code(code, offered) for code in codes)), start or ENGLISH)


def language_view(language: Language | None) -> LanguageView:
    return {
        "code": code_of(language),
        "direction": "rtl" if language and language.locale.text_direction == "rtl" else "ltr",
        "words": words_as_data(language, "page"),
    }
