"""The results of one block, or of one column of a table, which must agree on a type."""

from paperfoe.checker.scope import Scope
from paperfoe.checker.values import expressions
from paperfoe.checker.values.coercion import common, described, fit, item_of, widened
from paperfoe.meaning.code import Expression
from paperfoe.meaning.types import ANYTHING, NUMBER, WHOLE, ListType, NumberType, Type
from paperfoe.syntax import tree


class Results:
    """With a `stated` type each result must fit it; otherwise the type grows to hold them all."""

    def __init__(self, name: str, stated: Type | None, mode: str | None = None) -> None:
        self.name, self.what = name, f"`{name}`"
        self.mode = mode
        self.stated = stated
        if stated and mode == "list all":
            self.stated = item_of(stated)
        elif isinstance(stated, NumberType) and mode == "sum all":
            self.stated = widened(stated)
        self.hint = self.stated
        self.each: Type = ANYTHING
        """What the results so far have in common."""

    def check(self, node: tree.Expression, scope: Scope) -> Expression:
        return self.add(expressions.value(node, scope, self.hint or self.each), scope)

    def add(self, value: Expression, scope: Scope) -> Expression:
        if self.mode == "sum all":
            value = fit(value, NUMBER, scope, "`sum all`")
        if self.stated:
            return fit(value, self.stated, scope, self.what)
        together = common(self.each, value.type)
        if together is None:
            return scope.report(
                "meaning.mixed_results",
                value.place,
                what=self.what,
                words=value.place.words,
                have=described(value.type),
                others=described(self.each),
            )
        self.each = together
        return value

    @property
    def type(self) -> Type:
        each = self.stated or widened(self.each)
        if self.mode == "list all":
            return ListType(each)
        return WHOLE if self.mode == "sum all" and each is ANYTHING else each
