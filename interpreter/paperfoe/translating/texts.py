"""The texts of the rules that can reach a player. One that is only compared or looked up cannot."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from paperfoe.meaning import bodies, code
from paperfoe.meaning.code import Code
from paperfoe.meaning.entries import Template, template_of
from paperfoe.meaning.labels import words_for
from paperfoe.meaning.program import Fact, Program
from paperfoe.meaning.types import (
    PICTURE,
    TEXT,
    YES_NO,
    CardType,
    ChoiceType,
    Field,
    ListType,
    NumberType,
    PieceType,
    Type,
    without_maybe,
)
from paperfoe.meaning.values import Picture, Record, Value
from paperfoe.meaning.worded import making_of
from paperfoe.problems import Place
from paperfoe.problems.node import children
from paperfoe.translating.originals import Originals, Section

SAID = {"say": "An order", "wait": "An order, after which the bot waits", "finish": "The end of the game"}
QUESTION = "A question"
REASON = "A reason, which may follow “because” or stand alone"
WORDS = "Words that the rules use"
MOST_SAMPLES = 3


class Texts:
    """What a hidden fact or field holds is set aside, until something that is shown reads it."""

    def __init__(self, found: Originals, program: Program) -> None:
        self._found, self._program = found, program
        self._read: set[Fact | Field] = set()
        self._set_aside: defaultdict[Fact | Field, list[Code]] = defaultdict(list)

    def add_rules(self) -> None:
        program = self._program
        for fact in program.all_facts():
            self._add(fact.ask, QUESTION)
            self.add_held(fact, fact.start)
        for kind in program.types:
            for field in () if isinstance(kind, ChoiceType | PieceType) else kind.fields.values():
                self._add(field.ask, QUESTION)
                self.add_held(field, field.default)
            for card in kind.cards if isinstance(kind, CardType) else ():
                for name, value in card.fields.items():
                    self.add_held(card.type.fields[name], value)
        for block in program.all_blocks():
            if block not in program.idle:
                self._add(block.body, "Text in a table" if block.kind == "table" else WORDS)
        if board := program.board:
            for expression in board.expressions():
                self._add(expression, "Words on the board")
            self._add_value(board.picture, WORDS, board.place)

    def add_held(self, holder: Fact | Field, value: Code | None) -> None:
        is_portrait = isinstance(holder, Fact) and holder.owner and without_maybe(holder.type) is PICTURE
        if value and holder.label.hidden and holder not in self._read and not is_portrait:
            self._set_aside[holder].append(value)
        else:
            self._add(value, f"Text for “{words_for(holder)}”")

    def _add(self, root: Code | None, role: str) -> None:
        waiting: list[tuple[Code | None, str]] = [(root, role)]
        while waiting:
            part, role = waiting.pop()
            if part:
                self._add_own(part, role)
                waiting += reversed(list(self._below(part, role)))

    def _add_own(self, part: Code, role: str) -> None:
        match part:
            case code.Constant():
                self._add_value(part.value, role, part.place)
            case code.MakeText() | code.Plural():
                template = template_of(part)
                self._found.add(template.entry, Section.PLAY, role, part.place, *_hints(template))
            case code.ReadFact(fact=holder) | code.ReadField(field=holder):
                self._read.add(holder)
                for value in self._set_aside.pop(holder, ()):
                    self.add_held(holder, value)

    def _below(self, part: Code, role: str) -> Iterator[tuple[Code | None, str]]:
        match part:
            case code.MakeText() | code.Plural():
                template = template_of(part)
                for name, inner in template.places:
                    if isinstance(inner, code.Plural) and name == template.counted:
                        yield inner.count, WORDS
                    else:
                        yield inner, f"Words that go into “{template.entry.id}”"
            case bodies.Say():
                yield part.text, SAID[part.verb]
            case code.Ask():
                yield part.question, "A question, to be answered yes or no"
            case bodies.Rule(refuses=True, outcome=bodies.Steps(steps=(bodies.Say(text=text), *_))):
                yield part.condition, role
                yield text, "Why an event is refused"
            case bodies.Rule() | bodies.Row() | bodies.Narrow():
                yield from ((each, REASON if each is part.because else role) for each in children(part, Code))
            case bodies.SetFact():
                yield from ((each, role) for each in (*part.slots, *part.target.arguments))
                self.add_held(part.target.fact, part.value)
            case code.MakePiece(name=code.Constant(value=str(name)), type=PieceType() as kind):
                piece = f"The name of a piece ({words_for(kind)})"
                self._found.add_text(name, Section.THINGS, piece, part.place)
                for fact, value in part.values:
                    self.add_held(fact, value)
            case code.Compare() | code.Contains() | code.FindNamed():
                for each in children(part, Code):
                    yield from ((inner, role) for inner in _not_just_compared(each))
            case _:
                yield from ((each, role) for each in children(part, Code))

    def _add_value(self, value: Value, role: str, place: Place) -> None:
        if isinstance(value, str) and not making_of(value):
            self._found.add_text(value, Section.PLAY, role, place)
        elif isinstance(value, Picture):
            self._found.add_text(value.words, Section.PLAY, "The words for a picture", place)
        elif isinstance(value, Record):
            for field in value.type.fields.values():
                self.add_held(field, code.Constant(place, field.type, value[field.index]))
        elif type(value) is tuple:
            for item in value:
                self._add_value(item, role, place)


def _not_just_compared(operand: Code) -> Iterator[Code]:
    """What is left of it without the texts, facts and fields that are merely held against another."""
    if isinstance(operand, code.MakeList | code.Present | code.Fit):
        for each in children(operand, Code):
            yield from _not_just_compared(each)
    elif isinstance(operand, code.ReadFact | code.ReadField):
        yield from children(operand, Code)
    elif not isinstance(operand, code.Constant):
        yield operand


def _hints(template: Template) -> Iterator[str]:
    meanings = {name: _what(part, name == template.counted) for name, part in template.places}
    if meanings:
        yield "; ".join(f"{{{name}}} is {what}" for name, what in meanings.items()) + "."


def _what(part: code.Expression, is_counted: bool) -> str:
    if is_counted:
        return "the number that picks the plural form"
    return "a number with its noun" if isinstance(part, code.Plural) else _described(part.type)


def _described(type_: Type) -> str:
    match type_ := without_maybe(type_):
        case NumberType():
            return "a number"
        case ListType():
            return f"a list, each {_described(type_.item)}"
        case ChoiceType():
            samples = [words_for(member) for member in type_.members[:MOST_SAMPLES]]
            return f"one of {', '.join(samples)}{', …' if len(type_.members) > MOST_SAMPLES else ''}"
        case PieceType():
            return f"the name of a piece ({words_for(type_)})"
        case CardType():
            return "the name of a card"
    return "yes or no" if type_ is YES_NO else "some text" if type_ is TEXT else f"a {type_}"
