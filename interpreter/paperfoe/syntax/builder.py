"""Makes the tree's nodes as they are recognised: one method for each rule or alias in grammar.lark.

A line that ends in a colon comes out with an empty body, which blocks.py fills.
"""

from typing import Any, NamedTuple, cast

from paperfoe.problems import Place, fail
from paperfoe.problems.node import node
from paperfoe.syntax import tree
from paperfoe.syntax.expressions import ExpressionBuilder, name_of, only, span, text_of, words_of
from paperfoe.syntax.tokens import Token


@node
class Repeat(tree.Node):
    """`REPEAT:`, until its `UNTIL` is found."""


@node
class Until(tree.Node):
    value: tree.Expression


@node
class Head(tree.Block):
    """A block's first line while it may still turn out to follow `extend`."""

    last: Place | None = None


class Phrase(NamedTuple):
    """Keywords that make no node of their own, and the value that goes with them."""

    place: Place
    words: Any
    value: Any = None


class Builder(ExpressionBuilder):
    # Declarations

    def choice(self, parts: list[Any]) -> tree.Choice:
        return tree.Choice(span(parts), name_of(parts[1]), parts[3] or ())

    def members(self, parts: list[Token]) -> tuple[tree.Name, ...]:
        return tuple(name_of(token) for token in parts[::2])

    def fact(self, parts: list[Any]) -> tree.Fact:
        fact: tree.Fact = parts[1]
        fact.place = span(parts)
        return fact

    def field(self, parts: list[Any]) -> tree.Fact:
        name, parameters, _, type_, _, start, *rest = parts
        options = _each_once(only(Phrase, rest))
        ask = options["ask"].value if "ask" in options else None
        flags = "each turn" in options, "clamped" in options
        return tree.Fact(span(parts), name_of(name), _listed(parameters), type_, start, *flags, ask)

    def field_option(self, parts: list[Token]) -> Phrase:
        if parts[0].kind == "ask":
            return Phrase(span(parts), "ask", text_of(parts[1]))
        return Phrase(span(parts), words_of(parts))

    def define(self, parts: list[Any]) -> Head:
        block = _head(parts, gives=parts[4], modes=[])
        block.body = (tree.Result(parts[-1].place, parts[-1]),)
        return block

    def block(self, parts: list[Any]) -> Head:
        return _head(parts, gives=parts[4], modes=parts[5])

    def table_from(self, parts: list[Any]) -> Head:
        *before, modes, keyword, file, later_modes = parts
        block = _head([*before, keyword, file, *later_modes], gives=parts[4], modes=modes + later_modes)
        block.file = text_of(file)
        return block

    def event(self, parts: list[Any]) -> Head:
        block = _head(parts, gives=None, modes=parts[4])
        block.title = parts[3] and text_of(parts[3])
        return block

    def modes(self, parts: list[Any]) -> list[Phrase]:
        return only(Phrase, parts)

    def mode(self, parts: list[Token]) -> Phrase:
        return Phrase(span(parts), words_of(parts))

    def parameters(self, parts: list[Any]) -> Phrase:
        found: list[tree.Parameter] = []
        for part in parts:
            if isinstance(part, tree.Parameter):
                found.append(part)
            elif isinstance(part, tree.Ask):
                if found[-1].ask:
                    fail("syntax.said_twice", part.place, words="ask")
                found[-1].ask = part.question
        return Phrase(span(parts), "", tuple(found))

    def parameter(self, parts: list[Any]) -> tree.Parameter:
        return tree.Parameter(span(parts), name_of(parts[0]), parts[2])

    def bundle(self, parts: list[Any]) -> tree.Bundle:
        return tree.Bundle(span(parts), parts[0].kind, name_of(parts[1]), (), ())

    def deck(self, parts: list[Any]) -> tree.Deck:
        return tree.Deck(span(parts), name_of(parts[1]), _listed(parts[2]), name_of(parts[4]), (), ())

    def card(self, parts: list[Any]) -> tree.Card:
        _, name, _, deck, _, count, _, _ = parts
        copies = cast(tree.Plain, self.literal([count])).value if count else 1
        if not isinstance(copies, int):
            fail("syntax.part_copies", count.place)
        return tree.Card(span(parts), text_of(name), name_of(deck), copies, (), ())

    def card_value(self, parts: list[Any]) -> tree.Let:
        return tree.Let(span(parts), name_of(parts[0]), parts[2])

    def bulk(self, parts: list[Any]) -> tree.Bulk:
        file = text_of(parts[-1]) if parts[-1].kind == "QUOTED" else None
        return tree.Bulk(span(parts), parts[0].kind, name_of(parts[2]), (), file)

    def example(self, parts: list[Any]) -> tree.Example:
        return tree.Example(span(parts), text_of(parts[1]), ())

    def amendment(self, parts: list[Any]) -> tree.Amendment:
        return tree.Amendment(span(parts), parts[0].kind, parts[1], last=False)

    # Types

    def built_in_type(self, parts: list[Token]) -> tree.Name:
        return tree.Name(span(parts), words_of(parts).replace(" / ", "/"))

    def range_type(self, parts: list[Any]) -> tree.RangeType:
        return tree.RangeType(span(parts), parts[0].value, parts[2].value)

    def wrapped_type(self, parts: list[Any]) -> tree.WrappedType:
        return tree.WrappedType(span(parts), parts[0].kind, parts[-1])

    # Lines

    def opening(self, parts: list[Token]) -> Phrase:
        return Phrase(span(parts), words_of(parts))

    def test_opening(self, parts: list[Any]) -> Phrase:
        return Phrase(span(parts), words_of(parts[:-1]), parts[-1])

    def because(self, parts: list[Token]) -> tree.Text:
        return text_of(parts[1])

    def rule_block(self, parts: list[Any]) -> tree.Rule:
        return tree.Rule(span(parts), parts[0].words, parts[0].value, (), True, parts[1])

    def rule_line(self, parts: list[Any]) -> tree.Rule:
        return tree.Rule(span(parts), parts[0].words, parts[0].value, (parts[-2],), False, parts[-1])

    def narrow_because(self, parts: list[Any]) -> tree.Narrow:
        narrow: tree.Narrow = parts[0]
        narrow.place, narrow.because = span(parts), parts[1]
        return narrow

    def for_each(self, parts: list[Any]) -> tree.ForEach:
        return tree.ForEach(span(parts), parts[0], ())

    def loop(self, parts: list[Any]) -> tree.Loop:
        return tree.Loop(span(parts), "while" if parts[0].kind == "while" else "times", parts[1], ())

    def repeat(self, parts: list[Token]) -> Repeat:
        return Repeat(span(parts))

    def until(self, parts: list[Any]) -> Until:
        return Until(span(parts), parts[1])

    def candidates(self, parts: list[Any]) -> tree.From:
        return tree.From(span(parts), name_of(parts[1]), parts[3])

    def tie(self, parts: list[Token]) -> tree.Tie:
        return tree.Tie(span(parts), words_of(parts[3:]))

    def given_values(self, parts: list[Any]) -> tree.GivenValues:
        return tree.GivenValues(span(parts), tuple(parts[1::2]))

    def given_value(self, parts: list[Any]) -> tree.Change:
        return tree.Change(span(parts), "set", parts[2], parts[0])

    def given(self, parts: list[Any]) -> tree.Given:
        return tree.Given(span(parts), parts[1].kind, tuple(parts[2::2]))

    def result(self, parts: list[Any]) -> tree.Result:
        return tree.Result(span(parts), parts[0])

    def let(self, parts: list[Any]) -> tree.Let:
        return tree.Let(span(parts), name_of(parts[1]), parts[3])

    def simple(self, parts: list[Any]) -> tree.Simple:
        return tree.Simple(span(parts), words_of(parts[:-1]), parts[-1])

    def set(self, parts: list[Any]) -> tree.Change:
        return tree.Change(span(parts), "set", parts[3], parts[1])

    def change(self, parts: list[Any]) -> tree.Change:
        verb = {"on": "put on top", "under": "put under"}.get(parts[2].kind) or parts[0].kind
        return tree.Change(span(parts), cast(Any, verb), parts[1], parts[-1])

    def stop(self, parts: list[Any]) -> tree.Stop:
        return tree.Stop(span(parts), repeating=parts[1] is not None)

    def only_if(self, parts: list[Any]) -> tree.Narrow:
        return tree.Narrow(span(parts), "only", parts[2], None, None)

    def prefer(self, parts: list[Any]) -> tree.Narrow:
        return tree.Narrow(span(parts), "prefer", parts[1], None, None)

    def prefer_best(self, parts: list[Any]) -> tree.Narrow:
        return tree.Narrow(span(parts), parts[1].kind, parts[2], parts[4], None)


def _head(parts: list[Any], gives: tree.Type | None, modes: list[Phrase]) -> Head:
    chosen = _each_once(modes)
    last = chosen.pop("last", None)
    if len(chosen) > 1:
        fail("syntax.two_modes", modes[-1].place)
    mode = next(iter(chosen), None)
    block = Head(span(parts), parts[0].kind, name_of(parts[1]), _listed(parts[2]), gives, mode)
    block.last = last.place if last else None
    return block


def _listed(parameters: Phrase | None) -> tuple[tree.Parameter, ...]:
    return cast(tuple[tree.Parameter, ...], parameters.value) if parameters else ()


def _each_once(phrases: list[Phrase]) -> dict[Any, Phrase]:
    found: dict[str, Phrase] = {}
    for phrase in phrases:
        if found.setdefault(phrase.words, phrase) is not phrase:
            fail("syntax.said_twice", phrase.place, words=phrase.words)
    return found
