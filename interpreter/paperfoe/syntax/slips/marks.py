"""Slips with quotes, and with characters that the language does not use."""

import re
import unicodedata

from paperfoe.files.text import shortened
from paperfoe.problems import Problem, problem
from paperfoe.syntax.lexer import QUOTES, Token
from paperfoe.syntax.slips.stuck import Stuck, slip
from paperfoe.syntax.words import is_word

APOSTROPHES = "'‘’`´"
OTHER_SIGNS = {
    "==": "=",
    "=>": ">=",
    "=<": "<=",
    "&&": "AND",
    "||": "OR",
    "|": "OR",
    "!": "NOT",
    "**": "^",
    "..": "to",
    "...": "to",
    "…": "to",
    ":=": "=",
    ";": ",",
    "{": "[",
    "}": "]",
}
OWN_WORDING = {
    "&": "ampersand",
    "+=": "change_sign",
    "-=": "change_sign",
    "$": "dollar",
    "?": "question_mark",
}
ARROWS = ("->", "=>", "→", "⇒")
UNITS = re.compile(r"([0-9.]+)(in|inch|inches|cm|mm|m|ft|pts?|°|″|′|’)")
ENDS_IN_A_LENGTH = re.compile(r"[0-9}½¼¾].$")


def inch_mark(stuck: Stuck) -> Problem | None:
    """`"Move 6" north"`, `6" away`, or any other quote that ends a text too soon."""
    tokens = stuck.tokens
    quoted = [at for at, token in enumerate(tokens) if token.text[0] in QUOTES]
    # Whatever follows a text that ended too soon is read as words, and its real end then opens another.
    stray = next((at for at in quoted if at >= stuck.at and _looks_like_an_end(tokens[at])), None)
    if stray is None:
        return None
    earlier = [tokens[at] for at in quoted if at < stuck.at]
    if earlier and ENDS_IN_A_LENGTH.search(earlier[-1].text):
        return _at_last_letter("inch_mark", earlier[-1])
    if stray == stuck.at and stuck.before.kind == "NUMERAL" and not stuck.here.spaced:
        place = stuck.here.place
        return problem("syntax.unit", place._replace(end_column=place.column + 1), number=stuck.before.text)
    if stuck.before.kind == "QUOTED" and not stuck.here.spaced:
        return _at_last_letter("inner_quote", stuck.before)
    return None


def _looks_like_an_end(token: Token) -> bool:
    return token.kind == "BAD" or not token.spaced


def _at_last_letter(name: str, token: Token) -> Problem:
    return problem(f"syntax.{name}", token.place._replace(column=token.place.end_column - 1))


def single_quotes(stuck: Stuck) -> Problem | None:
    here = stuck.here
    if here.kind == "BAD" and here.text[0] in APOSTROPHES and (here.spaced or not stuck.after_value):
        return slip("single_quotes", here)
    return None


def list_mark(stuck: Stuck) -> Problem | None:
    """A bullet or a number before a rule that was pasted from a document."""
    first, second = stuck.near(-stuck.at), stuck.near(1 - stuck.at)
    if stuck.at > 1 or stuck.start not in ("line", "declaration", "bundle_line", "members"):
        return slip("list_mark", first, second) if stuck.at == 2 and _is_numbering(first, second) else None
    if _is_numbering(first, second):
        return slip("list_mark", first, second)
    return slip("list_mark", first) if first.text in ("-", "*", "•", "·", "◦") and second.spaced else None


def _is_numbering(first: Token, second: Token) -> bool:
    return first.kind == "NUMERAL" and second.kind in (".", ")")


def unreadable(stuck: Stuck) -> Problem | None:
    here, before = stuck.here, stuck.before
    if here.kind == "." or (before.kind == "." and stuck.ran_out):
        return slip("full_stop", stuck.tokens[-1]) if stuck.at >= len(stuck.tokens) - 1 else None
    if here.text == "//" or (here.text + stuck.near(1).text in ("/*", "--") and stuck.at == 0):
        return slip("comment_mark", here)
    if here.kind != "BAD":
        return None
    if here.problem:
        return here.problem
    if here.text == "%":
        return (
            slip("percent", before, here, number=before.text)
            if before.kind == "NUMERAL"
            else slip("modulo", here)
        )
    if here.text == "'" and before.kind == "NUMERAL":
        return slip("unit", here, number=before.text)
    if here.text in ARROWS and stuck.count("if") > stuck.count("then") and not stuck.is_to_come("then"):
        return slip("other_spelling", here, spelling="THEN")
    if here.text == ";" and stuck.near(1).text == "":
        return slip("full_stop", here)
    if here.text == "{" and stuck.near(2).text == "}":
        return slip("braces_outside_text", here)
    if here.text in OTHER_SIGNS:
        return slip("other_spelling", here, spelling=OTHER_SIGNS[here.text])
    return slip(OWN_WORDING[here.text], here) if here.text in OWN_WORDING else bad_word(here)


def bad_word(token: Token) -> Problem:
    text = token.text
    if match := UNITS.fullmatch(text):
        return slip("unit", token, number=shortened(match[1]))
    if re.fullmatch(r"[0-9.]+([eE][0-9]*)?", text) and text[0] != ".":
        return slip("odd_number", token)
    if match := re.fullmatch(r"([0-9]+)x([0-9]+)", text):
        return slip("other_spelling", token, spelling=shortened(f"{match[1]} * {match[2]}"))
    if (match := re.fullmatch(r"([0-9]+)([^0-9].*)", text)) and is_word(match[2]):
        return slip("digit_first", token, name=shortened(match[2] + match[1]))
    letter = next((letter for letter in text if not is_word("a" + letter)), text[0])
    if not letter.isprintable():
        return slip("invisible", token, number=f"U+{ord(letter):04X}")
    return slip("odd_number" if unicodedata.numeric(letter, None) else "odd_letter", token, letter=letter)
