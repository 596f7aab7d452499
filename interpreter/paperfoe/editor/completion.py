"""The names, members, fields and keywords that could stand at the cursor."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from lsprotocol import types as lsp

from paperfoe.checker.values import lookup
from paperfoe.editor.cursor import Cursor, declared_parts
from paperfoe.editor.describing import signature
from paperfoe.editor.mending import BLANK, unclosed
from paperfoe.editor.mentions import Meaning
from paperfoe.functions import FUNCTIONS
from paperfoe.meaning.code import Variable
from paperfoe.meaning.program import Block, Deck, Fact
from paperfoe.meaning.types import ChoiceType, Field, PieceType, RecordType
from paperfoe.meaning.values import Member
from paperfoe.syntax.words import DECLARING, FORMS, KEYWORDS, usual_spelling

Kind = lsp.CompletionItemKind
KINDS = {
    Variable: Kind.Variable,
    Fact: Kind.Property,
    Field: Kind.Field,
    Block: Kind.Function,
    Member: Kind.EnumMember,
    ChoiceType: Kind.Enum,
    Deck: Kind.Module,
}
BARS = re.compile(r"(?<!\\)\|+")
COMPARED = re.compile(r"\s*(?:\s(?:is not|is|to|not in|in)\s|[!<>]?=|[<>])\s*(?:\[[^\]]*)?$", re.IGNORECASE)


def completions(cursor: Cursor) -> list[lsp.CompletionItem]:
    """The likeliest come first."""
    if cursor.in_prose:
        return []
    found: dict[str, lsp.CompletionItem] = {}
    for item in _candidates(cursor):
        if item.label != BLANK and item.label not in found:
            item.sort_text = f"{len(found):05}"
            found[item.label] = item
    return list(found.values())


def _candidates(cursor: Cursor) -> Iterator[lsp.CompletionItem]:
    before = cursor.before
    if before.endswith("."):
        yield from _items(cursor.parts_after(before[:-1]).values())
        if owner := cursor.type_of(before[:-1]):
            yield from (lsp.CompletionItem(name, kind=Kind.Field) for name in lookup.parts_of(owner))
    elif not before:
        yield from _keywords(DECLARING)
    else:
        yield from _items(_expected(cursor))
        yield from _items(cursor.nearby.values())
        yield from _items(cursor.names.visible())
        yield from (
            lsp.CompletionItem(name, kind=Kind.Function, detail=function.usage, documentation=function.help)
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
    above = reversed(cursor.page.lines[: cursor.line - 1])
    rows = list(takewhile(lambda line: line.lstrip().startswith("|"), above))
    if not (rows and cursor.before.lstrip().startswith("|")):
        return ""
    headings, column = BARS.split(rows[-1]), len(BARS.findall(cursor.before))
    return headings[column].partition("\\")[0].strip() if column < len(headings) else ""


def _items(meanings: Iterable[Meaning]) -> Iterator[lsp.CompletionItem]:
    for meaning in meanings:
        yield lsp.CompletionItem(
            meaning.name, kind=KINDS.get(type(meaning), Kind.Class), detail=signature(meaning)
        )


def _keywords(words: Iterable[str]) -> Iterator[lsp.CompletionItem]:
    for word in sorted(words):
        yield lsp.CompletionItem(usual_spelling(word), kind=Kind.Keyword, detail=FORMS.get(word))
