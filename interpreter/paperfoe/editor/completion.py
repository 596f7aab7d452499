"""The names, members, fields and keywords that could stand at the cursor."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Literal, NamedTuple, TypeAlias

from paperfoe.checker.values import lookup
from paperfoe.editor.cursor import Cursor, declared_parts
from paperfoe.editor.hover import signature
from paperfoe.editor.occurrences import Meaning
from paperfoe.editor.recovery import BLANK, unclosed
from paperfoe.editor.snapshot import Snapshot
from paperfoe.functions import FUNCTIONS
from paperfoe.meaning.code import Variable
from paperfoe.meaning.program import Block, Deck, Fact
from paperfoe.meaning.types import ChoiceType, Field, PieceType, RecordType
from paperfoe.meaning.values import Member
from paperfoe.problems import Place
from paperfoe.syntax.words import DECLARING, FORMS, KEYWORDS, usual_spelling

CompletionKind: TypeAlias = Literal[
    "variable", "fact", "field", "block", "function", "member", "choice", "deck", "type", "keyword"
]
KINDS: dict[type, CompletionKind] = {
    Variable: "variable",
    Fact: "fact",
    Field: "field",
    Block: "block",
    Member: "member",
    ChoiceType: "choice",
    Deck: "deck",
}
BARS = re.compile(r"(?<!\\)\|+")
COMPARED = re.compile(r"\s*(?:\s(?:is not|is|to|not in|in)\s|[!<>]?=|[<>])\s*(?:\[[^\]]*)?$", re.IGNORECASE)


class Completion(NamedTuple):
    label: str
    kind: CompletionKind
    detail: str | None = None
    """How it is declared or used, on one line."""
    help: str | None = None


def completions(snapshot: Snapshot, at: Place) -> list[Completion]:
    """The likeliest come first."""
    cursor = Cursor(snapshot, at)
    if cursor.in_prose:
        return []
    found: dict[str, Completion] = {}
    for item in _candidates(cursor):
        if item.label != BLANK:
            found.setdefault(item.label, item)
    return list(found.values())


def _candidates(cursor: Cursor) -> Iterator[Completion]:
    before = cursor.before
    if before.endswith("."):
        yield from _items(cursor.parts_after(before[:-1]).values())
        if owner := cursor.type_of(before[:-1]):
            yield from (Completion(name, "field") for name in lookup.parts_of(owner))
    elif not before:
        yield from _keywords(DECLARING)
    else:
        yield from _items(_expected(cursor))
        yield from _items(cursor.nearby.values())
        yield from _items(cursor.names.visible())
        yield from (
            Completion(name, "function", function.usage, function.help)
            for name, function in FUNCTIONS.items()
        )
        yield from _keywords(KEYWORDS - {"a", "tie"})


def _expected(cursor: Cursor) -> Iterable[Meaning]:
    """The members of the choice being compared, set or tested, or the fields of the thing being made."""
    before = cursor.before
    if match := COMPARED.search(before[-200:]):
        type_ = cursor.type_of(before[: -len(match[0])])
        if isinstance(type_, ChoiceType):
            return type_.members
    if isinstance(type_ := cursor.type_of(_heading_over(cursor)), ChoiceType):
        return type_.members
    if (opened := unclosed(before)) and before.rstrip().endswith(("(", ",")):
        made = cursor.meaning_of(before[: opened[-1]])
        if isinstance(made, PieceType | RecordType):
            return [part for part in declared_parts(made).values() if not isinstance(part, Block)]
    return ()


def _heading_over(cursor: Cursor) -> str:
    """Empty unless the cursor is in a table's row."""
    above = reversed(cursor.at.source.lines[: cursor.line - 1])
    rows = list(takewhile(lambda line: line.lstrip().startswith("|"), above))
    if not (rows and cursor.before.lstrip().startswith("|")):
        return ""
    headings, column = BARS.split(rows[-1]), len(BARS.findall(cursor.before))
    return headings[column].partition("\\")[0].strip() if column < len(headings) else ""


def _items(meanings: Iterable[Meaning]) -> Iterator[Completion]:
    for meaning in meanings:
        yield Completion(meaning.name, KINDS.get(type(meaning), "type"), signature(meaning))


def _keywords(words: Iterable[str]) -> Iterator[Completion]:
    for word in sorted(words):
        yield Completion(usual_spelling(word), "keyword", FORMS.get(word))
