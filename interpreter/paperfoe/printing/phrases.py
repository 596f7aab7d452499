"""Expressions in plain words."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from paperfoe.analysis.parts import bare, rolls
from paperfoe.language import spoken, tr_in
from paperfoe.language.entries import split
from paperfoe.meaning import code
from paperfoe.meaning.code import Constant, Expression, Variable
from paperfoe.meaning.entries import template_of
from paperfoe.meaning.hiding import is_hidden
from paperfoe.meaning.program import Block, Deck, Fact
from paperfoe.meaning.telling import told
from paperfoe.meaning.types import TEXT, YES_NO, CardType, Declared, ListType
from paperfoe.printing.conditions import clause, condition
from paperfoe.printing.gatherings import gathering
from paperfoe.printing.options import Settled
from paperfoe.printing.sentences import ANY_COUNT, entry_words, listed, quoted, tr_words, tr_words_in
from paperfoe.printing.sheet import Span, Words, joined, strong, with_icons, words
from paperfoe.printing.stock_phrases import function_entry
from paperfoe.printing.vocabulary import (
    SIGNS,
    applied_to,
    dice_words,
    digits_of,
    ends_with_argument,
    has_clauses,
    has_opening,
    is_itself,
    is_name,
    is_short,
    name_of,
    shown,
)

DEEPEST_SPELLING_OUT = 3


def spelt_out(block: Block) -> Expression | None:
    """The value of a `define` so slight that it is printed wherever it is used."""
    body = _plural(block.body)
    if isinstance(body, code.MakeText) or (isinstance(body, Constant) and type(body.value) is not tuple):
        return None if isinstance(block.owner, CardType) else body
    return None


def _is_a_figure(value: Expression) -> bool:
    """Whether it is worked out from numbers and dice alone."""
    if isinstance(value := bare(value), code.Arithmetic):
        return _is_a_figure(value.left) and _is_a_figure(value.right)
    return isinstance(value, code.Dice) or (isinstance(value, Constant) and type(value.value) is not tuple)


def _plural(body: object) -> object:
    """Of "1 inch" and "{n} inches", a reader needs only the second."""
    match body:
        case code.Conditional(
            condition=code.Compare(operator="=", right=Constant(value=1)), value=Constant(value=str(one))
        ) if one.startswith("1 "):
            return body.other
    return body


@dataclass(frozen=True)
class Phrases:
    """`numbers` are the entries' numbers, and `standing_for` the arguments of a block that is spelt out.

    The `written` facts are filled in on the record sheet, so nobody is asked for them.
    An aid has no numbers, but the blocks that are `drawn` on it.
    """

    numbers: Mapping[Block, int]
    standing_for: Mapping[Variable, Words] = field(default_factory=dict)
    written: Collection[Fact] = ()
    depth: int = 0
    nicknames: Mapping[Variable, str] = field(default_factory=dict)
    drawn: Collection[Block] | None = None
    settled: Settled | None = None
    hidden_names: dict[Declared, code.Code] = field(default_factory=dict)
    """What is hidden and unlabelled, but had to be named, with a part that names it."""

    @property
    def on_aid(self) -> bool:
        return self.drawn is not None

    def name(self, variable: Variable) -> Span:
        return Span(self.nicknames[variable], "name") if variable in self.nicknames else name_of(variable)

    def of(self, value: Expression) -> Words:
        match value:
            case Constant(type=ListType(CardType() as kind)):
                return tr_words("the {kind} cards printed here", kind=name_of(kind))
            case Constant():
                return shown(value.value)
            case code.Local(variable=variable):
                return self.standing_for.get(variable) or words(self.name(variable))
            case code.Present(value=inner) | code.Fit(value=inner):
                return self.of(inner)
            case code.ReadFact(fact=fact, arguments=arguments):
                return self.applied(fact, arguments, value)
            case code.ReadField(owner=owner, field=part):
                return self._part(owner, words(name_of(part)))
            case code.Attribute(owner=owner, name=name):
                return self._part(owner, _attribute(name))
            case code.Call():
                return self._call(value)
            case code.MakeText():
                return quoted(self.speech(value))
            case code.Join() if value.type is TEXT:
                return quoted(self.speech(value))
            case code.Arithmetic():
                return self._arithmetic(value)
            case code.Function() if value.function.gives is not YES_NO or not spoken():
                return self.function(value)
            case (
                code.Compare()
                | code.Between()
                | code.Contains()
                | code.Not()
                | code.Logic()
                | code.Ask()
                | code.Function()
            ):
                said = self.condition(value)
                return tr_words("whether {condition}", condition=said) if spoken() else said
            case code.Conditional(condition=test, value=then, other=other):
                return tr_words(
                    "{value} if {condition}, otherwise {other}",
                    value=self.term(then),
                    condition=self.condition(test),
                    other=self.of(other),
                )
            case code.Dice():
                return words(strong(dice_words(value)))
            case code.Route():
                return self._route(value)
            case code.Plural():
                return quoted(self.speech(value))
        return gathering(self, value)

    def term(self, value: Expression) -> Words:
        """In brackets, unless it is plain where it ends."""
        if isinstance(call := bare(value), code.Call) and (body := self.in_place_of(call)):
            return self.given(call.block, call.arguments).term(body)
        return self.of(value) if is_short(value) else words("(", self.of(value), ")")

    def condition(self, value: Expression, holds: bool = True) -> Words:
        return condition(self, value, holds)

    def question(self, value: Expression) -> Words | None:
        """The words in which the player is asked this, if that is how it becomes known."""
        if isinstance(value, code.Ask):
            return self.speech(value.question)
        if (
            isinstance(value, code.ReadFact)
            and value.fact.ask
            and not value.fact.start
            and value.fact not in self.written
            and value.type is YES_NO
        ):
            return self.given(value.fact, value.arguments).speech(value.fact.ask)
        return None

    def answer(self, value: Expression) -> Words:
        """The value, as the answer to its question if it has one."""
        question = self.question(value)
        return (
            tr_words("your answer to {question}", question=quoted(question)) if question else self.of(value)
        )

    def speech(self, value: Expression) -> Words:
        """Text without its quotes. What is to be filled in stands in square brackets."""
        match value:
            case Constant():
                return with_icons(told(value.value), "said")
            case code.MakeText() | code.Plural() if translated := self._translated(value):
                return translated
            case code.MakeText(parts=parts):
                return words(
                    *(
                        with_icons(part, "said") if isinstance(part, str) else self.speech(part)
                        for part in parts
                    )
                )
            case code.Join(left=left, right=right) if value.type is TEXT:
                return words(self.speech(left), self.speech(right))
            case code.Plural(count=count, one=one, many=many):
                is_one = isinstance(count, Constant) and abs(count.value) == 1
                return words(self.speech(count), Span(f" {one if is_one else many}", "said"))
            case code.Attribute(owner=owner, name="name"):
                return self.speech(owner)
            case code.Call(block=block) if body := self.in_place_of(value):
                return self.given(block, value.arguments).speech(body)
        return words("[", self.of(value), "]")

    def _translated(self, text: code.MakeText | code.Plural) -> Words:
        """Nothing, if it has no translation."""
        if not (language := spoken()):
            return ()
        entry, places, counted = template_of(text)
        values, digits = dict(places), ANY_COUNT
        if counted and isinstance(plural := values[counted], code.Plural):
            values[counted], digits = plural.count, digits_of(plural.count)
        parts = enumerate(split(language.find(entry, digits) or ""))
        return words(*(self.speech(values[part]) if at % 2 else Span(part, "said") for at, part in parts))

    def clauses(self, clauses: Sequence[code.Each], between: str = "") -> Words:
        between = between or tr_in("between two loops", "and each")
        return joined(map(self._each, clauses), f" {between} ", f" {between} ")

    def entry(self, block: Block) -> Words:
        number = self.numbers.get(block)
        return words(name_of(block), Span(str(number), "number") if number else "")

    def _each(self, each: code.Each) -> Words:
        source, said = each.source, words(self.name(each.variable))
        if isinstance(source, code.Span):
            said = tr_words("{name} from {range}", name=said, range=self.of(source))
        elif not isinstance(source, code.AllPieces) or not (
            each.variable in self.nicknames
            or source.piece_type.name.casefold() == each.variable.name.casefold()
        ):
            said = tr_words("{name} among {list}", name=said, list=self.of(source))
        if each.condition:
            return tr_words(
                "{each} where {condition}", each=said, condition=clause(self, each.condition, True)
            )
        return said

    def side(self, value: Expression) -> Words:
        """A side of a comparison, where a sum needs no brackets."""
        is_sum = isinstance(value, code.Arithmetic | code.Function) and value.type is not YES_NO
        return self.of(value) if is_sum and not has_clauses(value) else self.term(value)

    def given(self, thing: Block | Fact, arguments: Sequence[Expression]) -> Phrases:
        """For the words of its body or its question, with these arguments in place of its parameters."""
        is_text = isinstance(thing, Fact) or thing.gives is TEXT
        standing_for = dict(
            zip(thing.parameters, map(self.of if is_text else self.term, arguments), strict=True)
        )
        return replace(self, standing_for=standing_for, depth=self.depth + 1)

    def in_place_of(self, call: code.Call) -> Expression | None:
        """The body to print instead of the name, if any."""
        if self.depth >= DEEPEST_SPELLING_OUT:
            return None
        body = self.unexplained(call.block)
        # A roll that is written twice would be made twice.
        if not isinstance(body, Expression) or any(map(rolls, call.arguments)):
            return spelt_out(call.block)
        return body if is_hidden(call.block) or _is_a_figure(body) else spelt_out(call.block)

    def unexplained(self, block: Block) -> code.Code | None:
        """On an aid, the body of a block that is neither drawn nor labelled, so that its name says little."""
        if self.drawn is None or not self.settled or self.depth >= DEEPEST_SPELLING_OUT:
            return None
        if block in self.drawn or block.label.words or isinstance(block.owner, CardType):
            return None
        body: code.Code = self.settled.body(block)
        return body

    def _call(self, call: code.Call) -> Words:
        if body := self.in_place_of(call):
            return self.given(call.block, call.arguments).of(body)
        return self.applied(call.block, call.arguments, call)

    def applied(self, thing: Block | Fact | Deck, arguments: Sequence[Expression], at: code.Code) -> Words:
        self.note_if_hidden(thing, at)
        name = self.entry(thing) if isinstance(thing, Block) else words(name_of(thing))
        pairs = list(zip(thing.parameters, arguments, strict=True))
        if not isinstance(thing, Deck) and thing.owner:
            name = self._part(pairs.pop(0)[1], name)
        if not pairs:
            return name
        if all(is_name(value) for _, value in pairs) or (len(pairs) == 1 and is_short(pairs[0][1])):
            return applied_to(thing, name, listed(self.of(value) for _, value in pairs))
        labelled = (self.argument(parameter, value) for parameter, value in pairs)
        return words(name, " (", joined(labelled, "; ", "; "), ")")

    def note_if_hidden(self, thing: Declared, at: code.Code) -> None:
        if is_hidden(thing) and not thing.label.words and thing not in (self.drawn or ()):
            self.hidden_names.setdefault(thing, at)

    def argument(self, parameter: Declared | Variable, value: Expression) -> Words:
        phrase = self.of(value)
        name = self.name(parameter) if isinstance(parameter, Variable) else name_of(parameter)
        return phrase if phrase == (name,) else words(f"{name.text}: ", phrase)

    def _part(self, owner: Expression, part: Words) -> Words:
        phrase = self.term(owner)
        if has_opening(part[0].text):
            return words(part, " here") if is_itself(phrase) else words(part, " for ", phrase)
        if is_itself(phrase):
            return tr_words("its {part}", part=part)
        if is_name(owner):
            return tr_words("{owner}’s {part}", owner=phrase, part=part)
        return tr_words("the {part} of {owner}", part=part, owner=phrase)

    def _arithmetic(self, value: code.Arithmetic) -> Words:
        sign, rank = SIGNS[value.operator]

        def operand(part: Expression, least: int) -> Words:
            return (
                self.of(part)
                if isinstance(part, code.Arithmetic) and SIGNS[part.operator][1] >= least
                else self.term(part)
            )

        if rank == 1 and isinstance(value.left, Constant) and value.left.value == 0:
            return words(sign, operand(value.right, 3))
        if ends_with_argument(value.left):
            left = words("(", self.of(value.left), ")")
        else:
            left = operand(value.left, rank if rank < 3 else 4)
        right = operand(value.right, rank + 1)
        if value.operator == "^":
            return tr_words("{number} to the power {power}", number=left, power=right)
        return words(left, f" {sign} ", right)

    def function(self, value: code.Function) -> Words:
        match value.name, value.arguments[0]:
            case "any" | "all", code.Comprehension():
                return self.condition(value)
            case "count", code.Pile() as pile:
                return tr_words("the number of cards left in {deck}", deck=self.of(pile))
            case "count", code.AllPieces(piece_type=kind):
                return tr_words("the number of {kind} pieces", kind=name_of(kind))
            case "count", code.Comprehension(clauses=(only,), item=code.Local(variable=item)) if (
                item is only.variable
            ):
                return tr_words("the number of each {each}", each=self._each(only))
        function, last = value.function, value.arguments[-1]
        ends_with_list = function.printed.endswith("of {}") and isinstance(last.type, ListType)
        phrases = map(self.of if ends_with_list else self.term, value.arguments)
        return entry_words(
            function_entry(function), dict(zip(function.takes, phrases, strict=True)), digits_of(last)
        )

    def _route(self, value: code.Route) -> Words:
        given = {"start": value.start, "goal": value.goal, "links": value.links, "cost": value.cost}
        phrases = {name: self.term(each) for name, each in given.items() if each}
        ends = {"here": words(self.name(value.here)), "there": words(self.name(value.there))}
        return entry_words(function_entry(value.function), phrases | ends)


def _attribute(name: str) -> Words:
    if name == "name":
        return tr_words_in("of a piece or a card", "name")
    return tr_words("distance across") if name == "x" else tr_words("distance up")
