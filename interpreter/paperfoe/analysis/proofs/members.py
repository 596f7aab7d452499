"""Whether some item of an unknown list passes a test.

Each such question has an item of its own, which passes if any does. Every test is then tried on every such
item of the same list, so that `any(x > 5 ...)` is seen to bring `any(x > 2 ...)` with it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from paperfoe.analysis.proofs.solver import Term
from paperfoe.analysis.proofs.symbols import Symbol
from paperfoe.meaning import code
from paperfoe.meaning.types import YES_NO, ListType

if TYPE_CHECKING:
    from paperfoe.analysis.proofs.model import Model, Scope

Test: TypeAlias = Callable[[Symbol], Term]

MOST_SEARCHES = 8
"""Of one list, since the work grows with their square."""


class Search(NamedTuple):
    test: Test
    found: Term
    item: Symbol
    """It is in the list, unless that is empty."""


class _Made(NamedTuple):
    """A list that a `for each` made from another, at some moment."""

    source: Symbol
    comprehension: code.Comprehension
    scope: Scope
    moment: int


class Members:
    def __init__(self) -> None:
        self.searches: dict[Hashable, tuple[Symbol, list[Search]]] = {}
        """By list."""
        self._made: dict[Hashable, _Made] = {}
        self._uncounted: set[Hashable] = set()

    def note_made(
        self, model: Model, made: Symbol, source: Symbol, comprehension: code.Comprehension, scope: Scope
    ) -> None:
        key = model.symbols.key(made)
        if key not in self._made and comprehension.clauses[0].condition:
            self._uncounted.add(key)
        self._made.setdefault(key, _Made(source, comprehension, dict(scope), model.moment))

    def link_length(self, model: Model, listed: Symbol) -> None:
        """A list made with `where` is empty unless some item passed."""
        if self._uncounted and (key := model.symbols.key(listed)) in self._uncounted:
            self._uncounted.remove(key)
            if (kept := self.some(model, listed, lambda item: model.solver.yes)) is not None:
                model.symbols.link((model.symbols.count(listed).term > 0) == kept)

    def some(self, model: Model, listed: Symbol, test: Test) -> Term | None:
        """That an item passes the test. `None` if this is not followed."""
        symbols, solver = model.symbols, model.solver
        if made := self._made.get(symbols.key(listed)):
            return self.some(model, made.source, lambda item: _passes(model, made, item, test))
        if model.imagining or listed.items is not None or not isinstance(listed.type, ListType):
            return None
        _, searches = self.searches.setdefault(symbols.key(listed), (listed, []))
        if len(searches) == MOST_SEARCHES:
            return None
        new = Search(test, symbols.unknown(YES_NO).term, symbols.unknown(listed.type.item))
        filled = symbols.count(listed).term > 0
        symbols.link(new.found == solver.all([filled, test(new.item)]))
        for old in searches:
            for one, other in ((old, new), (new, old)):
                symbols.link(solver.implies(solver.all([filled, one.test(other.item)]), one.found))
            symbols.link(solver.implies(symbols.count(listed).term == 1, symbols.equal(old.item, new.item)))
        searches.append(new)
        return new.found


def _passes(model: Model, made: _Made, item: Symbol, test: Test) -> Term:
    (each,) = made.comprehension.clauses
    scope = made.scope | {each.variable: item}
    with model.imagined_at(made.moment):
        kept = model.value(each.condition, scope).term if each.condition else model.solver.yes
        return model.solver.all([kept, test(model.value(made.comprehension.item, scope))])
