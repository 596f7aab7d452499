"""Lists, records, pieces and cards in plain words."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias, assert_never

from paperfoe.analysis.parts import bare
from paperfoe.meaning import code
from paperfoe.meaning.code import Constant, Expression
from paperfoe.meaning.types import Type
from paperfoe.printing.sentences import listed, tr_words
from paperfoe.printing.sheet import Words, joined, words
from paperfoe.printing.vocabulary import name_of, named_piece, shown, type_words

if TYPE_CHECKING:
    from paperfoe.printing.phrases import Phrases

Gathering: TypeAlias = (
    code.MakeList | code.Comprehension | code.AllPieces | code.Span | code.Join | code.Index | code.Slice
    | code.Pile | code.FindNamed | code.Draw | code.MakeRecord | code.MakePiece
)  # fmt: skip


def gathering(say: Phrases, value: Gathering) -> Words:
    match value:
        case code.MakeList(items=items):
            return listed(map(say.term, items)) if items else shown(())
        case code.Comprehension(clauses=(only,), item=code.Local(variable=variable)) if (
            variable is only.variable
        ):
            return tr_words("each {each}", each=say.clauses((only,)))
        case code.Comprehension(clauses=clauses, item=item):
            return tr_words("{value}, for each {each}", value=say.side(item), each=say.clauses(clauses))
        case code.AllPieces(piece_type=kind):
            return tr_words("all {kind} pieces", kind=name_of(kind))
        case code.Span(low=low, high=high):
            return tr_words("{low} to {high}", low=say.term(low), high=say.term(high))
        case code.Join(left=left, right=right):
            first = say.of(left) if isinstance(left, code.Join) else say.term(left)
            return tr_words("{list} then {more}", list=first, more=say.term(right))
        case code.Index(items=items, position=position):
            return tr_words("item {number} of {list}", number=say.term(position), list=say.term(items))
        case code.Slice(items=items, first=start, last=last):
            return tr_words(
                "items {first} to {last} of {list}",
                first=say.term(start),
                last=say.term(last),
                list=say.term(items),
            )
        case code.Pile(deck=deck, arguments=arguments):
            return tr_words("the deck {name}", name=say.applied(deck, arguments, value))
        case code.FindNamed(name=name):
            return tr_words(
                "the {kind} {name}", kind=type_words(value.type), name=_name(say, value.type, name)
            )
        case code.Draw():
            return _drawn(say, value)
        case code.MakeRecord(values=values):
            parts = (say.argument(part, each) for part, each in values)
            return words(f"{type_words(value.type)} (", joined(parts, "; ", "; "), ")")
        case code.MakePiece():
            return _new_piece(say, value)
    assert_never(value)


def _name(say: Phrases, kind: Type, name: Expression) -> Words:
    if isinstance(fixed := bare(name), Constant) and isinstance(fixed.value, str):
        return shown(named_piece(kind, fixed.value))
    return say.term(name)


def _drawn(say: Phrases, draw: code.Draw) -> Words:
    deck = say.of(draw.pile)
    if draw.bottom:
        deck = tr_words("the bottom of {deck}", deck=deck)
    if not draw.count:
        return tr_words("a card **drawn** from {deck}", deck=deck)
    if isinstance(draw.count, Constant | code.Dice):
        return tr_words("{count} cards **drawn** from {deck}", count=say.term(draw.count), deck=deck)
    return tr_words("cards **drawn** from {deck}, as many as {count}", deck=deck, count=say.term(draw.count))


def _new_piece(say: Phrases, maker: code.MakePiece) -> Words:
    given = joined((say.argument(part, each) for part, each in maker.values), "; ", "; ")
    kind = type_words(maker.type)
    if maker.name:
        said = tr_words("a new {kind} called {name}", kind=kind, name=_name(say, maker.type, maker.name))
    else:
        said = tr_words("a new {kind}", kind=kind)
    return words(said, " (", given, ")") if given else said
