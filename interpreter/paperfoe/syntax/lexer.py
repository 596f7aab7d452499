"""Cuts one line, or one cell, into words, numbers, signs and quoted text.

A word is cut the same way wherever it stands. What cannot be read becomes a `BAD` token, so that the lines
around it keep their shape.
"""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from paperfoe.files.allowance import allowance
from paperfoe.files.text import DASHES
from paperfoe.problems import Error, Place, Problem, fail, problem
from paperfoe.syntax.words import ALWAYS_KEYWORD, DICE, KEYWORDS, is_word

Locate: TypeAlias = Callable[[int, int], Place]
"""Gives the place of the stretch between two offsets of the scanned text."""

SPACES = "\\s\u200b\u2060\ufeff"
QUOTES = '"“”„'
SIGNS = {
    **{sign: sign for sign in ("<=", ">=", "!=", *"=<>+-*/^()[],:.")},
    **dict.fromkeys(DASHES, "-"),
    "<>": "!=",
    "≠": "!=",
    "≤": "<=",
    "≥": ">=",
    "×": "*",
    "÷": "/",
}
# Wider than a name, since `\w` leaves out the vowel marks of many scripts.
LETTER = f"[^{SPACES}\\x00-/:-@[-^`{{-\\x7f{DASHES}{QUOTES}≠≤≥×÷]"
TOKEN = re.compile(
    f"[{SPACES}]*+(?:"
    rf"(?P<number>(?:[0-9]+(?:\.[0-9]+)?|(?<![\w.)\]])\.[0-9]+))(?![0-9]|{LETTER}|\.[0-9])"
    rf"|(?P<word>(?>[0-9]+\.(?=[0-9]))*+{LETTER}+)"
    rf"|(?P<quote>[{QUOTES}])"
    r"|(?P<sign>[<>!=]=|<>|=[<>]|[-=]>|&&|\|\||\*\*|//|[-+:]=|\.\.+|.))",
    re.DOTALL,
)
TEXT_MARK = re.compile(rf"\\[\\{QUOTES}]|{{{{|}}}}|[{{{QUOTES}]")
WORDS_MARK = re.compile("{{|}}|{")
PLURAL_FORMS = re.compile(f"([^{{}}{QUOTES}]*+)}}")
CLOSERS = {'"': '"', "“": '”"', "”": '”"', "„": '“”"'}
SOFT = {spelling: word for word in KEYWORDS for spelling in (word, word.upper())}
OPENING = {word.capitalize(): word for word in KEYWORDS - {"yes", "no", "none"}}
DEEPEST_TEXT = 8
VALUE_ENDS = frozenset(["NAME", "NUMERAL", "DICE", "QUOTED", ")", "]", "yes", "no", "none"])


class Token:
    """`kind` is a keyword, a sign in its plain spelling, or NAME, NUMERAL, DICE, QUOTED, COMMENT or BAD."""

    __slots__ = ("keyword", "kind", "parts", "place", "problem", "spaced", "text")

    def __init__(self, kind: str, text: str, place: Place, spaced: bool = True) -> None:
        self.kind = kind
        self.text = text
        self.place = place
        self.spaced = spaced
        self.keyword: str | None = None
        """The keyword that this name may turn out to be. Parsing settles `kind`."""
        self.parts: tuple[str | Braces, ...] = ()
        self.problem: Problem | None = None

    @property
    def word(self) -> str:
        return self.keyword or self.kind


class Braces(NamedTuple):
    """What stands between `{` and `}` in text. In `{n: troop/troops}`, the two words are its `forms`."""

    tokens: list[Token]
    place: Place
    forms: tuple[str, str] | None = None


class Lexer:
    """Counts each word after the first, which its line or cell pays for. Raises `Error` at too many."""

    def __init__(self, text: str, locate: Locate) -> None:
        self.text = text
        self.locate = locate
        self.at = 0
        self.depth = 0
        self.allowance = allowance()
        self.last_brace = text.rfind("}")
        self.never_closed: set[str] = set()
        """Quotes whose closers are not on this line. Looking again would take quadratic time."""

    def tokens(self, starts_line: bool) -> list[Token]:
        found = []
        while token := self._next():
            found.append(token)
        if starts_line and found and found[0].kind == "NAME":
            found[0].keyword = found[0].keyword or OPENING.get(found[0].text)
        return found

    def words(self) -> Token:
        """All of the text as if it stood in quotes. Raises `Error`."""
        parts = self._parts(WORDS_MARK, closers="")
        token = Token("QUOTED", self.text, self.locate(0, len(self.text)))
        token.parts = parts or ()
        return token

    def _next(self) -> Token | None:
        match = TOKEN.match(self.text, self.at)
        if not match:
            return None
        group = match.lastgroup or ""
        start, end = match.span(group)
        spaced, text, self.at = start > self.at or start == 0, match[group], end
        place = self.locate(start, end)
        self.allowance.spend(int(match.start() > 0), place)
        # With no `}` to come, a quote inside braces can only end the text around them.
        if group == "quote" and not (self.depth and self.last_brace < end):
            return self._quoted(start, spaced)
        if text == "#" and not self.depth:
            self.at = len(self.text)
            return Token("COMMENT", self.text[start:], self.locate(start, self.at), spaced)
        kind = "NUMERAL" if group == "number" else SIGNS.get(text) or ALWAYS_KEYWORD.get(text, "BAD")
        token = Token(kind, text, place, spaced)
        if group == "word" and kind == "BAD":
            _classify(token)
        return token

    def _quoted(self, start: int, spaced: bool) -> Token:
        parts, trouble = None, None
        try:
            if self.depth or self.text[start] not in self.never_closed:
                parts = self._parts(TEXT_MARK, CLOSERS[self.text[start]])
            if parts is None and not self.depth:
                # A word processor may have curled only the closing quote.
                self.never_closed.add(self.text[start])
                self.at = start + 1
                parts = self._parts(TEXT_MARK, QUOTES)
        except Error as error:
            if self.depth or not error.problems[0].kind.startswith("syntax."):
                raise
            trouble, self.at = error.problems[0], len(self.text)
        kind = "BAD" if parts is None else "QUOTED"
        token = Token(kind, self.text[start : self.at], self.locate(start, self.at), spaced)
        token.parts = parts or ()
        if parts is None:
            token.problem = trouble or problem("syntax.open_quote", token.place)
        return token

    def _parts(self, marks: re.Pattern[str], closers: str) -> tuple[str | Braces, ...] | None:
        """Reads up to one of `closers`, or to the end if none are given. None if the text is left open."""
        parts: list[str | Braces] = []
        plain: list[str] = []
        while match := marks.search(self.text, self.at):
            plain.append(self.text[self.at : match.start()])
            mark, self.at = match[0], match.end()
            if mark == "{":
                parts += ["".join(plain), self._braces()]
                plain = []
            elif mark in closers:
                break
            else:
                plain.append(mark[-1])
        else:
            plain.append(self.text[self.at :])
            self.at = len(self.text)
            if closers:
                return None
        return tuple(part for part in [*parts, "".join(plain)] if part != "")

    def _braces(self) -> Braces:
        start, inside, brackets = self.at - 1, list[Token](), 0
        if self.depth >= DEEPEST_TEXT:
            fail("syntax.too_deep", self.locate(start, self.at), limit=DEEPEST_TEXT)
        self.depth += 1
        try:
            while (token := self._next()) and token.text != "}":
                if token.kind == ":" and not brackets and (rest := PLURAL_FORMS.match(self.text, self.at)):
                    return self._plural(inside, start, rest)
                brackets += (token.kind in ("(", "[")) - (token.kind in (")", "]"))
                inside.append(token)
        finally:
            self.depth -= 1
        if token is None:
            fail("syntax.open_brace", self.locate(start, start + 1))
        return Braces(inside, self.locate(start, self.at))

    def _plural(self, count: list[Token], start: int, rest: re.Match[str]) -> Braces:
        self.at = rest.end()
        place, forms = self.locate(start, self.at), [form.strip() for form in rest[1].split("/")]
        if len(forms) != 2 or not all(forms):
            fail("syntax.plural_forms", place)
        return Braces(count, place, (forms[0], forms[1]))


def _classify(token: Token) -> None:
    if DICE.fullmatch(token.text):
        token.kind = "DICE"
    elif is_word(token.text):
        token.kind = "NAME"
        token.keyword = SOFT.get(token.text)


def composed(name: str) -> str:
    return name if name.isascii() else unicodedata.normalize("NFC", name)
