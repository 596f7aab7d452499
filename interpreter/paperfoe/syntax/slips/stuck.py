"""What is known about a line that could not be read."""

from collections.abc import Callable
from dataclasses import dataclass

from paperfoe.files.text import shortened
from paperfoe.problems import Problem, problem
from paperfoe.syntax.grammar import Start
from paperfoe.syntax.lexer import VALUE_ENDS, Token
from paperfoe.syntax.outline import BRACKETS

END = "$END"
"""What Lark calls the end of the line."""


@dataclass
class Stuck:
    tokens: list[Token]
    at: int
    """The token that did not fit, or their number if they ran out."""
    expected: frozenset[str]
    start: Start
    reads_with: Callable[[int, str], bool]
    """Would the line make sense if that token were of that kind?"""

    def near(self, offset: int) -> Token:
        """The token that far from the one that did not fit. Beyond either end of the line it is blank."""
        at = self.at + offset
        return self.tokens[at] if 0 <= at < len(self.tokens) else Token(END, "", self.tokens[-1].place)

    @property
    def here(self) -> Token:
        return self.near(0)

    @property
    def before(self) -> Token:
        return self.near(-1)

    @property
    def ran_out(self) -> bool:
        return self.at == len(self.tokens)

    @property
    def after_value(self) -> bool:
        return self.before.kind in VALUE_ENDS

    @property
    def in_declaration(self) -> bool:
        return self.start in ("declaration", "bundle_line", "card_line")

    @property
    def opening(self) -> str:
        """The keyword that starts the declaration, or the step, in which the reading stopped."""
        tokens = self.tokens[: max(self.at, 1)]
        first = int(tokens[0].kind in ("extend", "replace"))
        if tokens[0].kind in ("if", "otherwise", "always") and not self.in_declaration:
            kinds = [token.kind for token in tokens]
            first = kinds.index("then") + 1 if "then" in kinds else int(kinds[0] != "if")
        openers = [*tokens[first : first + 1], tokens[0]]
        return next((token.kind for token in openers if token.kind.islower()), "")

    def open_brackets(self, end: int) -> list[Token]:
        """The brackets that are still open before that token."""
        found: list[Token] = []
        for token in self.tokens[:end]:
            if BRACKETS.get(token.kind) == 1:
                found.append(token)
            elif token.kind in BRACKETS:
                del found[-1:]
        return found

    def is_to_come(self, kind: str) -> bool:
        return any(token.kind == kind for token in self.tokens[self.at :])

    def count(self, kind: str) -> int:
        """How many of these were read."""
        return sum(token.kind == kind for token in self.tokens[: self.at])


def slip(name: str, token: Token, last: Token | None = None, /, **values: object) -> Problem:
    """The problem at one token or a run of them, which its wording may show as `{word}`."""
    place = token.place.through(last.place) if last else token.place
    return problem(f"syntax.{name}", place, word=shortened(place.words if last else token.text), **values)
