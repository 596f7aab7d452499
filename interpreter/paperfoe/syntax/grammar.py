"""Runs grammar.lark over one line's tokens, and decides on the way which words are keywords."""

import sys
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias, cast, get_args

from lark import Lark, UnexpectedToken

from paperfoe.problems import Error
from paperfoe.syntax.builder import Builder
from paperfoe.syntax.tokens import Token

Start: TypeAlias = Literal[
    "declaration", "bundle_line", "card_line", "members", "line", "step", "value", "type", "test"
]
OWN_KINDS = {kind: kind for kind in ("NAME", "NUMERAL", "DICE", "QUOTED", "BAD", "COMMENT", "$END")}
MOST_READINGS = 12


class Grammar(NamedTuple):
    lark: Lark
    terminals: dict[str, str]
    """Lark's name for each kind of token."""


class Stuck(NamedTuple):
    """How far a reading got. `at` is the number of tokens if they ran out."""

    at: int
    kinds: list[str]
    expected: frozenset[str]
    doubts: list[int]
    """The words before that which were taken as keywords, but could have been names."""


@cache
def grammar() -> Grammar:
    lark = Lark(
        Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"),
        start=list(get_args(Start)),
        parser="lalr",
        lexer="basic",
        keep_all_tokens=True,
        transformer=Builder(),
        cache=_cache_file(),
    )
    return Grammar(lark, {terminal.pattern.value: terminal.name for terminal in lark.terminals} | OWN_KINDS)


def _cache_file() -> str | bool:
    """Lark's own choice is the shared temporary folder, from which it is not safe to unpickle."""
    try:
        from platformdirs import user_cache_path

        folder = user_cache_path("paperfoe", appauthor=False)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (ImportError, OSError, RuntimeError):
        return False
    return str(folder / f"grammar-{sys.implementation.cache_tag}.pickle")


def parse_tokens(tokens: list[Token], start: Start) -> Any:
    """The node for these tokens, of which there is at least one. Raises `Error`.

    A word such as `steps` is a keyword where one fits. If the line then makes no sense, as in the field
    `steps: 0 to 4`, it is read again with that word as a name.
    """
    from paperfoe.syntax.slips import refuse_lookalikes

    if start != "test":
        refuse_lookalikes(tokens)
    names: set[int] = set()
    failures: list[Stuck] = []
    while len(failures) < MOST_READINGS:
        found = _read(tokens, start, names)
        if not isinstance(found, Stuck):
            return found
        failures.append(found)
        if not found.doubts:
            break
        names.add(found.doubts[-1])
    from paperfoe.syntax.slips import explain

    furthest = max(failures, key=lambda stuck: stuck.at)
    for token, kind in zip(tokens, furthest.kinds, strict=True):
        token.kind = kind
    raise Error([explain(tokens, furthest.at, furthest.expected, start)])


def _read(tokens: list[Token], start: Start, names: set[int]) -> Any:
    lark, terminals = grammar()
    parser = lark.parse_interactive("", start)
    doubts = []
    for at, token in enumerate([*tokens, Token("$END", "", tokens[-1].place)]):
        fitting = parser.choices()
        if token.keyword:
            is_keyword = at not in names and terminals[token.keyword] in fitting
            token.kind = token.keyword if is_keyword else "NAME"
            if is_keyword and "NAME" in fitting:
                doubts.append(at)
        token.type = terminals[token.kind]
        try:
            found = parser.feed_token(cast(Any, token))
        except UnexpectedToken:
            expected = frozenset(kind for kind, name in terminals.items() if name in parser.choices())
            return Stuck(at, [token.kind for token in tokens], expected, doubts)
    return found
