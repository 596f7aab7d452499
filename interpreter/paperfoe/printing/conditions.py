"""A condition in plain words, as it reads after "if"."""

from __future__ import annotations

from typing import TYPE_CHECKING

from paperfoe.analysis.parts import bare
from paperfoe.language import tr_in
from paperfoe.meaning import code
from paperfoe.meaning.code import Constant, Expression
from paperfoe.meaning.types import YES_NO, ChoiceType, without_maybe
from paperfoe.printing.sentences import entry_words, listed, quoted, tr_words_in
from paperfoe.printing.sheet import Words, joined, words
from paperfoe.printing.statements import presence, stated
from paperfoe.printing.stock_phrases import OF_MEMBERS, OF_NUMBERS, comparison_entry
from paperfoe.printing.vocabulary import OPPOSITES, named_piece, shown

if TYPE_CHECKING:
    from paperfoe.printing.phrases import Phrases


def condition(say: Phrases, value: Expression, holds: bool) -> Words:
    match value:
        case code.Present(value=inner):
            return condition(say, inner, holds)
        case code.Not(operand=operand):
            return condition(say, operand, not holds)
        case code.Logic(operator=operator, operands=operands):
            is_and = (operator == "and") == holds
            word = tr_in("between conditions", "and") if is_and else tr_in("between conditions", "or")
            return joined((clause(say, operand, holds) for operand in operands), f" {word} ", f" {word} ")
        case code.Compare():
            return _comparison(say, value, holds)
        case code.Between():
            return _between(say, value, holds)
        case code.Contains():
            return _among(say, value, holds)
        case code.Function(name="any" | "all", arguments=(code.Comprehension() as each,)):
            return _quantified(say, each, (value.name == "any") == holds, holds)
        case code.Function() if value.function.gives is YES_NO:
            said = say.function(value)
            return (
                said if holds else tr_words_in("after “if”", "it is not so that {condition}", condition=said)
            )
        case Constant():
            return (
                tr_words_in("after “if”", "always")
                if value.value == holds
                else tr_words_in("after “if”", "never")
            )
        case code.Call() if body := say.in_place_of(value):
            return clause(say.given(value.block, value.arguments), body, holds)
    return _yes_or_no(say, value, holds)


def clause(say: Phrases, value: Expression, holds: bool) -> Words:
    """In brackets, unless it is plain where it ends."""
    inner = value.operand if isinstance(value, code.Not) else value
    is_open = isinstance(inner, code.Logic) or (
        isinstance(inner, code.Function) and inner.name in ("any", "all")
    )
    said = condition(say, value, holds)
    return words("(", said, ")") if is_open else said


def _yes_or_no(say: Phrases, value: Expression, holds: bool) -> Words:
    if question := say.question(value):
        if holds:
            return tr_words_in("after “if”", "you answer yes to {question}", question=quoted(question))
        return tr_words_in("after “if”", "you answer no to {question}", question=quoted(question))
    if said := stated(say, value, holds):
        return said
    if holds:
        return tr_words_in("after “if”", "{value} is yes", value=say.term(value))
    return tr_words_in("after “if”", "{value} is no", value=say.term(value))


def _comparison(say: Phrases, value: code.Compare, holds: bool) -> Words:
    operator = value.operator if holds else OPPOSITES[value.operator]
    left, right = value.left, value.right
    if isinstance(right, code.MakeList) and not right.items:
        if operator == "=":
            return tr_words_in("after “if”", "{list} is empty", list=say.side(left))
        return tr_words_in("after “if”", "{list} is not empty", list=say.side(left))
    if isinstance(right, Constant) and right.value is None:
        if said := presence(say, left, operator == "!="):
            return said
        if operator == "=":
            return tr_words_in("after “if”", "{value} is none", value=say.side(left))
        return tr_words_in("after “if”", "{value} is not none", value=say.side(left))
    verbs = OF_MEMBERS if isinstance(without_maybe(left.type), ChoiceType) else OF_NUMBERS
    sides = {"left": say.side(left), "right": _name_for(left, right) or say.side(right)}
    return entry_words(comparison_entry(verbs[operator]), sides)


def _name_for(subject: Expression, value: Expression) -> Words:
    """A text that is held against the name of a piece or a card reads as that name does."""
    match bare(subject), bare(value):
        case code.Attribute(name="name", owner=owner), Constant(value=str(name)):
            return shown(named_piece(without_maybe(owner.type), name))
    return ()


def _between(say: Phrases, value: code.Between, holds: bool) -> Words:
    parts = {"value": say.term(value.value), "low": say.term(value.low), "high": say.term(value.high)}
    if holds:
        return tr_words_in("after “if”", "{value} is from {low} to {high}", **parts)
    return tr_words_in("after “if”", "{value} is not from {low} to {high}", **parts)


def _among(say: Phrases, value: code.Contains, holds: bool) -> Words:
    subject = say.term(value.value)
    if isinstance(value.items, code.MakeList) and value.items.items:
        items = (_name_for(value.value, item) or say.term(item) for item in value.items.items)
        sides = {"left": subject, "right": listed(items, "or")}
        return entry_words(comparison_entry(OF_NUMBERS["=" if holds else "!="]), sides)
    if holds:
        return tr_words_in("after “if”", "{value} is among {list}", value=subject, list=say.of(value.items))
    return tr_words_in("after “if”", "{value} is not among {list}", value=subject, list=say.of(value.items))


def _quantified(say: Phrases, items: code.Comprehension, is_some: bool, holds: bool) -> Words:
    between = tr_in("between two loops", "and some") if is_some else tr_in("between two loops", "and every")
    parts = {"each": say.clauses(items.clauses, between), "condition": clause(say, items.item, holds)}
    if is_some:
        return tr_words_in("after “if”", "there is some {each} for which {condition}", **parts)
    return tr_words_in("after “if”", "for every {each}, {condition}", **parts)
