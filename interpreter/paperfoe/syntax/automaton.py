"""Lark's LALR tables for grammar.lark, and the loop that follows them.

Lark's own loop calls a function for each of the ten levels of precedence that a bare name climbs.
This one passes those by, which halves the time that a pack takes to parse.
"""

import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from lark import Lark
from lark.grammar import Rule

from paperfoe.syntax.builder import Builder
from paperfoe.syntax.tokens import Token

Start: TypeAlias = Literal[
    "declaration", "bundle_line", "card_line", "members", "line", "step", "value", "type", "test"
]
END = "$END"


class Reduction(NamedTuple):
    size: int
    rule: str
    build: Callable[[list[Any]], Any] | None
    """None if the rule only hands on its one part."""


class State:
    """What to do with each kind of token, and where to go after each rule."""

    def __init__(self) -> None:
        self.actions: dict[str, State | Reduction] = {}
        self.after: dict[str, State] = {}


class Automaton:
    """One reading of one line."""

    def __init__(self, start: Start) -> None:
        first, self._last = _ends()[start]
        self._states = [first]
        self.values: list[Any] = []

    @property
    def fitting(self) -> dict[str, State | Reduction]:
        """The kinds of token that may come next. LALR lets in a few that then turn out not to fit."""
        return self._states[-1].actions

    def feed(self, token: Token) -> bool:
        """False if the token does not fit. After `END`, the line's node is the last of `values`."""
        states, values, kind = self._states, self.values, token.kind
        while action := states[-1].actions.get(kind):
            if isinstance(action, State):
                states.append(action)
                values.append(token)
                return True
            size, rule, build = action
            if build:
                kept = len(values) - size
                values[kept:] = [build(values[kept:])]
                del states[kept + 1 :]
                states.append(states[-1].after[rule])
            else:
                states[-1] = states[-2].after[rule]
            if states[-1] is self._last and kind == END:
                return True
        return False


@cache
def _ends() -> dict[str, tuple[State, State]]:
    """The first and last state for each start."""
    lark = Lark(
        Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"),
        start=list(get_args(Start)),
        parser="lalr",
        lexer="basic",
        keep_all_tokens=True,
        transformer=Builder(),
        cache=_cache_file(),
    )
    setup: Any = lark.parse_interactive("", "line").parser_state.parse_conf
    kinds = {terminal.name: terminal.pattern.value for terminal in lark.terminals}
    states = {number: State() for number in setup.states}
    reductions: dict[int, Reduction] = {}
    for number, row in setup.states.items():
        for symbol, (_, target) in row.items():
            if not symbol.isupper():
                states[number].after[str(symbol)] = states[target]
            elif not isinstance(target, Rule):
                states[number].actions[kinds.get(symbol, symbol)] = states[target]
            else:
                if id(target) not in reductions:
                    reductions[id(target)] = _reduction(target, setup.callbacks[target])
                states[number].actions[kinds.get(symbol, symbol)] = reductions[id(target)]
    table = setup.parse_table
    return {
        start: (states[first], states[table.end_states[start]]) for start, first in table.start_states.items()
    }


def _reduction(rule: Rule, build: Callable[[list[Any]], Any]) -> Reduction:
    hands_on = len(rule.expansion) == 1 and rule.options.expand1 and not rule.alias
    return Reduction(len(rule.expansion), str(rule.origin.name), None if hands_on else build)


def _cache_file() -> str | bool:
    """Lark's own choice is the shared temporary folder, from which it is not safe to unpickle."""
    try:
        from platformdirs import user_cache_path

        folder = user_cache_path("paperfoe", appauthor=False)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (ImportError, OSError, RuntimeError):
        return False
    return str(folder / f"grammar-{sys.implementation.cache_tag}.pickle")
