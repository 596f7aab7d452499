"""What the editor says about a name: its declaration, its question and its author's comment."""

import re

from paperfoe.editor.mentions import Meaning
from paperfoe.meaning.code import Variable
from paperfoe.meaning.program import Block, Deck, Fact, Program
from paperfoe.meaning.types import ANYTHING, CardType, ChoiceType, Field, PieceType, RecordType
from paperfoe.meaning.values import Member
from paperfoe.problems.render import harmless
from paperfoe.syntax.comments import comment_on

MARKUP = re.compile(r"[\\`*_\[\]<>#&~|]|\$(?=\()|:(?=//)")
KINDS = {ChoiceType: "choice", PieceType: "piece", RecordType: "record", CardType: "card"}
MOST_PARTS = 20


def signature(meaning: Meaning) -> str:
    """Its declaration on one line, with the type that was worked out if none was written."""
    match meaning:
        case Fact():
            options = ", each turn" * meaning.each_turn + ", clamped" * meaning.clamped
            start = f" = {meaning.start.place.words}" if meaning.start else ""
            return f"{'' if meaning.owner else 'fact '}{_call(meaning)}: {meaning.type}{start}{options}"
        case Block():
            gives = "" if meaning.gives in (None, ANYTHING) else f" gives {meaning.gives}"
            return f"{meaning.kind} {_call(meaning)}{gives}"
        case Deck():
            return f"deck {_call(meaning)} of {meaning.card_type}"
        case Member():
            return f"{meaning.type}.{meaning.name}"
        case Variable() | Field() if meaning.type is not ANYTHING:
            return f"{meaning.name}: {meaning.type}"
        case ChoiceType() | PieceType() | RecordType() | CardType():
            parts = list(map(str, meaning.members if isinstance(meaning, ChoiceType) else meaning.fields))
            listed = ", ".join(parts[:MOST_PARTS] + ["..."] * (len(parts) > MOST_PARTS))
            return f"{KINDS[type(meaning)]} {meaning.name}{': ' * bool(parts)}{listed}"
    return meaning.name


def description(meaning: Meaning, program: Program) -> str:
    """In Markdown. The author's words stay plain text."""
    lines = [signature(meaning)]
    if isinstance(meaning, Fact | Field) and meaning.ask:
        lines.append(f"ask {meaning.ask.place.words}")
    is_parameter = (
        isinstance(meaning, Variable) and not meaning.place.source.lines[meaning.place.line - 1][:1].isspace()
    )
    comment = "" if is_parameter else MARKUP.sub(r"\\\g<0>", comment_on(meaning.place, program.files))
    return harmless(f"{fenced(*lines)}\n\n{comment}".strip())


def fenced(*lines: str) -> str:
    code = "\n".join(lines)
    fence = "`" * (1 + max([2, *map(len, re.findall("`+", code))]))
    return f"{fence}paperfoe\n{code}\n{fence}"


def _call(thing: Fact | Block | Deck) -> str:
    owner = None if isinstance(thing, Deck) else thing.owner
    listed = ", ".join(f"{each.name}: {each.type}" for each in thing.parameters[bool(owner) :])
    return (f"{owner}." if owner else "") + thing.name + (f"({listed})" if listed else "")
