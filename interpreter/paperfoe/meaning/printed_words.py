"""A pack's words that players meet only on paper, or under Rules on the page."""

from collections.abc import Iterator
from pathlib import PurePath

from paperfoe.language.entries import Entry, escaped
from paperfoe.meaning.aid import aids_of
from paperfoe.meaning.aid_words import aid_entries
from paperfoe.meaning.bodies import Table
from paperfoe.meaning.code import Variable
from paperfoe.meaning.entries import text_entry
from paperfoe.meaning.hiding import hidden_but_named
from paperfoe.meaning.labels import words_for
from paperfoe.meaning.program import Block, Program
from paperfoe.meaning.types import Declared, PieceType
from paperfoe.problems import Place, Source
from paperfoe.syntax.comments import comment_on, opening_comment

OPENINGS = ("his", "her", "its", "your", "their", "he", "she", "it", "you", "they", "the")
"""A label may give these a capital, which it loses within a sentence."""


def printed_entries(program: Program) -> Iterator[tuple[Place, Entry]]:
    """The aids, then the listing's chapters, comments and result columns. An entry may come twice."""
    for aid in aids_of(program):
        yield from aid_entries(aid)
    blocks = [block for block in program.all_blocks() if not block.label.hidden]
    for source in dict.fromkeys(block.place.source for block in blocks):
        yield Place.of_line(source, 1), chapter_entry(source)
        if note := opening_comment(source, program.files):
            yield Place.of_line(source, 1), comment_entry(note)
    kinds = (kind for kind in program.types if isinstance(kind, PieceType))
    for thing in (*blocks, *program.all_facts(), *kinds):
        if not thing.label.hidden and (note := comment_on(thing.place, program.files)):
            yield thing.place, comment_entry(note)
    named: list[Declared | Variable] = [*blocks, *program.all_facts()]
    named += (parameter for block in blocks for parameter in block.parameters)
    yield from ((each.place, noun_entry(each)) for each in named if words_for(each).lower() in OPENINGS)
    for table in (*blocks, *hidden_but_named(program, blocks)):
        if isinstance(table, Block) and isinstance(table.body, Table):
            yield from ((table.place, column_entry(heading)) for heading in table.body.headings)


def chapter_title(source: Source) -> str:
    return spaced(PurePath(source.name).stem.replace("-", " ")).capitalize()


def chapter_entry(source: Source) -> Entry:
    return Entry(escaped(chapter_title(source)), None, "chapter")


def comment_entry(comment: str) -> Entry:
    return text_entry(comment)._replace(context="comment")


def column_entry(heading: str) -> Entry:
    return Entry(escaped(spaced(heading)), None, "column")


def noun_entry(thing: Declared | Variable) -> Entry:
    """For what is labelled with a word such as "He", which is made to open a reason and names nothing."""
    return Entry(escaped(spaced(thing.name)), None, "noun")


def spaced(name: str) -> str:
    return name.replace("_", " ").strip() or name
