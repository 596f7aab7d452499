"""Follows the grammar's tables over a line's tokens, and has the builder make a node as each rule ends."""

from collections.abc import Collection
from typing import Any

from paperfoe.syntax.builder import Builder
from paperfoe.syntax.lalr import Rule, Start, tables
from paperfoe.syntax.tokens import Token

END = "$END"
BUILDER = Builder()


class Automaton:
    """One reading of one line."""

    def __init__(self, start: Start) -> None:
        self._tables = tables()
        first, self._last = self._tables.ends[start]
        self._states = [first]
        self.values: list[Any] = []

    @property
    def fitting(self) -> Collection[str]:
        """The kinds of token that may come next. LALR lets in a few that then turn out not to fit."""
        return self._tables.steps[self._states[-1]]

    def feed(self, token: Token) -> bool:
        """False if the token does not fit. After `END`, the line's node is the last of `values`."""
        steps, after, _, rules = self._tables
        states, values, kind = self._states, self.values, token.kind
        while (step := steps[states[-1]].get(kind)) is not None:
            if step >= 0:
                states.append(step)
                values.append(token)
                return True
            rule = rules[~step]
            if rule.method or rule.name[0] == "_":
                kept = len(values) - rule.size
                values[kept:] = [_built(rule, values[kept:])]
                del states[kept + 1 :]
                states.append(after[states[-1]][rule.name])
            else:
                states[-1] = after[states[-2]][rule.name]
            if states[-1] == self._last and kind == END:
                return True
        return False


def _built(rule: Rule, parts: list[Any]) -> Any:
    for at in rule.gaps:
        parts.insert(at, None)
    for at in reversed(rule.runs):
        if at:
            parts[at : at + 1] = parts[at]
        else:
            # A repetition grows in place, or a long list would take quadratic time.
            parts[0] += parts[1:]
            parts = parts[0]
    return getattr(BUILDER, rule.method)(parts) if rule.method else parts
