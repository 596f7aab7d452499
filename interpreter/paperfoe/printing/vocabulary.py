"""The plain words for comparisons, names and values, and which phrases need brackets."""

from collections.abc import Callable
from dataclasses import replace

from paperfoe.language import Entry, spoken, tr, tr_in, tr_number
from paperfoe.language.entries import filled
from paperfoe.language.speech import template_for
from paperfoe.meaning import code
from paperfoe.meaning.code import Constant, Expression, Variable
from paperfoe.meaning.functions import Trait
from paperfoe.meaning.hiding import labelled
from paperfoe.meaning.labels import words_for
from paperfoe.meaning.printed_words import OPENINGS, column_entry, comment_entry, noun_entry, spaced
from paperfoe.meaning.program import ITSELF, Block, Deck, Fact, Program, written_parameters
from paperfoe.meaning.telling import told, told_name
from paperfoe.meaning.types import (
    NUMBER,
    PICTURE,
    POINT,
    TEXT,
    WHOLE,
    YES_NO,
    CardType,
    ChoiceType,
    Declared,
    Field,
    ListType,
    MaybeType,
    NumberType,
    PieceType,
    Type,
    without_maybe,
)
from paperfoe.meaning.values import Picture, Piece, Value
from paperfoe.printing.sentences import ANY_COUNT, listed, quoted, tr_words, tr_words_in
from paperfoe.printing.sheet import Span, Words, styled, with_icons, words
from paperfoe.problems.node import walk
from paperfoe.syntax.comments import comment_on

OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
SIGNS = {"+": ("+", 1), "-": ("−", 1), "*": ("×", 2), "/": ("÷", 2), "^": ("^", 3)}
"""Each as it is printed, and how tightly it binds."""
ALWAYS_SHORT = (
    code.Local,
    code.ReadFact,
    code.ReadField,
    code.Attribute,
    code.Call,
    code.MakeText,
    code.Dice,
    code.AllPieces,
    code.Pile,
    code.FindNamed,
    code.MakeRecord,
)


class Itself(Span):
    """Names the piece, card or record whose rule is being printed."""


def label_of(thing: Declared | Variable) -> str:
    if isinstance(thing, Variable) and words_for(thing) in ("here", "there"):
        # A route has these, though no pack declares them.
        return told_name(
            thing, tr_in("a stop", "here") if words_for(thing) == "here" else tr_in("a stop", "there")
        )
    if isinstance(thing, Field) and spoken() and not thing.label.words:
        # A table's several results are the fields of a record, which has no words but the columns'.
        return told_name(thing, pack_words(column_entry(thing.name)))
    return told_name(labelled(thing)).strip() or thing.name


def within_sentence(kind: Declared) -> str:
    """A type's name. A translation keeps its capitals."""
    return label_of(kind) if spoken() else label_of(kind).lower()


def pack_words(entry: Entry) -> str:
    """One of the pack's entries that has no places."""
    return filled(template_for(entry), {})


def note_on(thing: Declared, program: Program) -> str:
    return pack_words(comment_entry(comment_on(thing.place, program.files)))


def about(thing: Declared) -> str:
    return told(thing.label.about)


def told_picture(picture: Picture) -> Picture:
    return replace(picture, words=told(picture.words))


def named_piece(kind: Type, name: str) -> str:
    """What the piece or card with this name is called. One that the rules make is translated as a text."""
    if isinstance(kind, CardType):
        return next((told(card) for card in kind.cards if card.name == name), told(name))
    listed_as = told(Piece(kind, name)) if isinstance(kind, PieceType) else name
    return told(name) if listed_as == name else listed_as


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_capital(said: Words) -> Words:
    """Dice keep their small d."""
    if not said or said[0].style == "strong":
        return said
    return said[0]._replace(text=capitalised(said[0].text)), *said[1:]


def as_heading(said: Words) -> Words:
    return styled(with_capital(said), "plain")


def sentence(text: str) -> str:
    """With a full stop, if it has words and no ending of its own."""
    return text if not text or text.endswith((".", "!", "?", "…", "。", "！", "？", "؟", "।")) else f"{text}."


def type_words(type_: Type) -> str:
    if isinstance(type_, Declared):
        return label_of(type_)
    if spoken():
        match type_:
            case ListType(item):
                return tr("list of {kind}", kind=type_words(item))
            case MaybeType(item):
                return tr("maybe {kind}", kind=type_words(item))
            case NumberType(low=int() | float() as low, high=int() | float() as high):
                return tr("{low} to {high}", low=low, high=high)
    plain = {
        YES_NO: tr_in("a kind of value", "yes/no"),
        TEXT: tr_in("a kind of value", "text"),
        POINT: tr_in("a kind of value", "point"),
        PICTURE: tr_in("a kind of value", "picture"),
        WHOLE: tr_in("a kind of value", "whole number"),
        NUMBER: tr_in("a kind of value", "number"),
    }
    return plain.get(type_) or spaced(str(type_))


def noun_for(thing: Declared | Variable) -> str:
    """Its label, unless that is a word such as "He", which is made to open a reason and names nothing."""
    is_opening = words_for(labelled(thing)).strip().lower() in OPENINGS
    return pack_words(noun_entry(thing)) if is_opening else label_of(thing)


def name_of(thing: Declared | Variable) -> Span:
    if thing.name == ITSELF:
        kind = thing.type if spoken() and isinstance(thing, Variable) else None
        return Itself(type_words(kind) if kind else "this", "name")
    label = noun_for(thing)
    return Span(label[0].lower() + label[1:] if has_opening(label) else label, "name")


def is_itself(phrase: Words) -> bool:
    return len(phrase) == 1 and isinstance(phrase[0], Itself)


def has_opening(label: str) -> bool:
    """Whether it starts with a word such as "his". Nothing is known of a translation's words."""
    return not spoken() and label.partition(" ")[0].lower() in OPENINGS


def nicknames(program: Program) -> dict[Variable, str]:
    """A piece called `s` reads as "space" or, if its block has another that might, as "space S"."""
    found = {}
    for block in program.all_blocks():
        used = (
            part.variable for part in walk(block.body, code.Code) if isinstance(part, code.Local | code.Each)
        )
        variables = {*block.parameters, *used}
        short = {
            each: within_sentence(held)
            for each in variables
            if len(each.name) == 1 and each.name.isascii() and not each.label.words
            if isinstance(held := without_maybe(each.type), Declared)
        }
        taken = {label_of(each).lower() for each in variables}
        letters: dict[str, set[str]] = {}
        for each, kind in short.items():
            letters.setdefault(kind, set()).add(each.name)
        for each, kind in short.items():
            is_shared = kind.lower() in taken or len(letters[kind]) > 1
            found[each] = f"{kind} {label_of(each).upper()}" if is_shared else kind
    return found


def applied_to(thing: Fact | Block | Deck, name: Words, arguments: Words) -> Words:
    """As in "speed for unit", but "fire at unit"."""
    last = [] if spoken() else label_of(thing).split()[-1:]
    if last == ["for"] or (last in (["at"], ["on"]) and len(written_parameters(thing)) == 1):
        return words(name, " ", arguments)
    return tr_words("{name} for {things}", name=name, things=arguments)


def parameters_of(thing: Fact | Block | Deck, name: Callable[[Variable], Span] = name_of) -> Words:
    return listed(words(name(parameter)) for parameter in written_parameters(thing))


def with_parameters(block: Block, title: str, name: Callable[[Variable], Span]) -> Words:
    parameters = parameters_of(block, name)
    return applied_to(block, words(title), parameters) if parameters else words(title)


def for_each(fact: Fact, name: str | Span) -> Words:
    """A fact's name, with what it has a value for."""
    things = parameters_of(fact)
    return tr_words("{name} for each {things}", name=name, things=things) if things else words(name)


def dice_words(dice: code.Dice) -> str:
    return tr_in("dice", "{count}d{sides}", count=dice.count if dice.count > 1 else "", sides=dice.sides)


def digits_of(count: Expression) -> str:
    """What chooses the plural form of the words that go with it."""
    is_fixed = isinstance(count, Constant) and type(count.value) in (int, float)
    return f"{count.value:.12g}" if isinstance(count, Constant) and is_fixed else ANY_COUNT


def shown(value: Value) -> Words:
    if isinstance(value, str):
        return quoted(with_icons(told(value), "said")) if value else tr_words_in("an empty text", "nothing")
    if value is None or (type(value) is tuple and not value):
        return tr_words_in("no value, or an empty list", "none")
    if type(value) is tuple:
        return listed(map(shown, value))
    if type(value) in (int, float):
        digits = f"{value:.12g}"  # A rule's own number is printed in full: rounding would change the rule.
        return words((digits if "e" in digits else tr_number(digits)).replace("-", "−"))
    return with_icons(told(value))


def is_name(value: Expression) -> bool:
    """Whether it reads as one name, such as "unit's target"."""
    match value:
        case (
            code.Present(value=inner)
            | code.Fit(value=inner)
            | code.ReadField(owner=inner)
            | code.Attribute(owner=inner)
        ):
            return is_name(inner)
        case code.ReadFact(fact=thing, arguments=arguments) | code.Call(block=thing, arguments=arguments):
            return not arguments or (
                thing.owner is not None and len(arguments) == 1 and is_name(arguments[0])
            )
        case Constant():
            return isinstance(value.type, ChoiceType)
    return isinstance(value, code.Local)


def is_short(value: Expression) -> bool:
    match value:
        case code.Present(value=inner) | code.Fit(value=inner):
            return is_short(inner)
        case Constant():
            return type(value.value) is not tuple or len(value.value) < 2
        case code.MakeList(items=items):
            return len(items) < 2 and all(map(is_short, items))
        case code.Function(arguments=(only,)) if value.has(Trait.SHORT):
            return is_name(only)
        case code.Index(items=items, position=Constant()):
            return is_name(items)
    return isinstance(value, ALWAYS_SHORT)


def ends_with_argument(value: Expression) -> bool:
    """Whether a sign after it might be read as part of its argument, as in "speed for unit + 1"."""
    match value:
        case (
            code.Present(value=inner)
            | code.Fit(value=inner)
            | code.ReadField(owner=inner)
            | code.Attribute(owner=inner)
            | code.Arithmetic(right=inner)
        ):
            return ends_with_argument(inner)
        case code.Call(arguments=arguments) | code.ReadFact(arguments=arguments):
            return not is_name(value) and all(map(is_short, arguments))
    return False


def has_clauses(value: Expression) -> bool:
    return isinstance(value, code.Function) and any(
        isinstance(each, code.Comprehension | code.MakeList) for each in value.arguments
    )
