"""Makes the nodes of expressions and test cells: one method for each rule or alias in grammar.lark."""

from collections.abc import Sequence
from typing import Any, TypeVar

from paperfoe.problems import Place, fail
from paperfoe.syntax import tree
from paperfoe.syntax.tokens import Braces, Token, composed
from paperfoe.syntax.words import DICE

T = TypeVar("T")

CONSTANTS = {"yes": True, "no": False, "none": None}
OPERATORS = {"is": "=", "is not": "!="}
MOST_DIGITS = 100


def span(parts: Sequence[Any]) -> Place:
    """From the first part to the last, leaving out optional parts that are missing."""
    first, last = parts[0], parts[-1]
    if first is None or not hasattr(last, "place"):
        ends = (part[-1] if type(part) is tuple else part for part in parts)
        return span([end for end in ends if end is not None])
    place: Place = first.place.through(last.place)
    return place


def only(kind: type[T], parts: Sequence[object]) -> list[T]:
    return [part for part in parts if isinstance(part, kind)]


def words_of(tokens: Sequence[Token]) -> Any:
    return " ".join(token.kind for token in tokens)


def name_of(token: Token) -> tree.Name:
    return tree.Name(token.place, composed(token.text))


def text_of(token: Token) -> tree.Text:
    return tree.Text(
        token.place, tuple(part if isinstance(part, str) else _filled(part) for part in token.parts)
    )


def number_of(digits: str, place: Place) -> int | float:
    if len(digits) > MOST_DIGITS:
        fail("syntax.too_long", place, limit=MOST_DIGITS)
    return float(digits) if "." in digits else int(digits)


def _filled(braces: Braces) -> tree.Expression:
    from paperfoe.syntax.lines import parse_tokens  # Text holds expressions, and they hold text.

    if not braces.tokens:
        fail("syntax.empty_braces", braces.place)
    value: tree.Expression = parse_tokens(braces.tokens, "value")
    return value


def _dice(token: Token) -> tree.Dice:
    count, sides = (int(number_of(digits or "1", token.place)) for digits in DICE.findall(token.text)[0])
    if token.text == "D1":
        fail("syntax.dice_as_name", token.place, word=token.text)
    if sides == 0:
        fail("syntax.no_sides", token.place, word=token.text)
    return tree.Dice(token.place, count, sides)


class ExpressionBuilder:
    def name(self, parts: list[Token]) -> tree.Name:
        return name_of(parts[0])

    def literal(self, parts: list[Token]) -> tree.Expression:
        (token,) = parts
        if token.kind == "NUMERAL":
            return tree.Plain(token.place, number_of(token.text, token.place))
        if token.kind == "QUOTED":
            return text_of(token)
        return _dice(token) if token.kind == "DICE" else tree.Plain(token.place, CONSTANTS[token.kind])

    def signed(self, parts: list[Any]) -> tree.Plain:
        sign, digits = parts
        size = number_of(digits.text, digits.place)
        return tree.Plain(span(parts), -size if sign and sign.kind == "-" else size)

    def conditional(self, parts: list[Any]) -> tree.Conditional:
        return tree.Conditional(span(parts), *parts[1::2])

    def binary(self, parts: list[Any]) -> tree.Binary:
        operator = words_of(parts[1:-1])
        return tree.Binary(span(parts), OPERATORS.get(operator, operator), parts[0], parts[-1])

    def unary(self, parts: list[Any]) -> tree.Unary:
        return tree.Unary(span(parts), parts[0].kind, parts[1])

    def roll(self, parts: list[Any]) -> tree.Roll:
        return tree.Roll(span(parts), parts[1])

    def draw(self, parts: list[Any]) -> tree.Draw:
        return tree.Draw(span(parts), parts[1], parts[3])

    def ask(self, parts: list[Token]) -> tree.Ask:
        return tree.Ask(span(parts), text_of(parts[1]))

    def field_of(self, parts: list[Any]) -> tree.Field:
        return tree.Field(span(parts), parts[0], name_of(parts[2]))

    def index(self, parts: list[Any]) -> tree.Index:
        return tree.Index(span(parts), parts[0], parts[2])

    def call(self, parts: list[Any]) -> tree.Call:
        arguments = only(tree.Argument, parts)
        if isinstance(parts[2], tree.Comprehension):
            arguments = [tree.Argument(parts[2].place, None, parts[2])]
        return tree.Call(span(parts), parts[0], tuple(arguments))

    def argument(self, parts: list[Any]) -> tree.Argument:
        return tree.Argument(span(parts), parts[0] and name_of(parts[0]), parts[2])

    def bracketed(self, parts: list[Any]) -> tree.Expression:
        inner: tree.Expression = parts[1]
        inner.place = span(parts)
        return inner

    def list_of(self, parts: list[Any]) -> tree.List:
        return tree.List(span(parts), tuple(parts[1:-1:2]))

    def comprehension(self, parts: list[Any]) -> tree.Comprehension:
        return tree.Comprehension(span(parts), parts[0], tuple(parts[1:]))

    def filter(self, parts: list[Any]) -> tree.Comprehension:
        return tree.Comprehension(span(parts), None, (self.each(parts),))

    def each(self, parts: list[Any]) -> tree.Each:
        name, _, source, _, condition = parts[-5:]
        return tree.Each(span(parts), name_of(name), source, condition)

    # Test cells

    def test(self, parts: list[Any]) -> tree.Test:
        return tree.Test(span(parts), tuple(parts[1::2]), negated=parts[0] is not None)

    def member_of(self, parts: list[Token]) -> tree.Field:
        return tree.Field(span(parts), name_of(parts[0]), name_of(parts[2]))

    def between(self, parts: list[Any]) -> tree.Span:
        return tree.Span(span(parts), parts[0], parts[2])

    def at_least(self, parts: list[Any]) -> tree.Span:
        return tree.Span(span(parts), parts[0], None)

    def compared(self, parts: list[Any]) -> tree.Span:
        sign, end = parts
        if sign.kind in ("<", "<="):
            return tree.Span(span(parts), None, end, high_included=sign.kind == "<=")
        return tree.Span(span(parts), end, None, low_included=sign.kind == ">=")
