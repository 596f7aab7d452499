"""A pack's words that players meet only on paper, or under Rules on the page."""

from collections.abc import Iterator
from pathlib import PurePath

from paperfoe.language.entries import Entry, escaped
from paperfoe.meaning.aid import aids_of
from paperfoe.meaning.aid_words import aid_entries
from paperfoe.meaning.bodies import Table
from paperfoe.meaning.entries import text_entry
from paperfoe.meaning.program import Program
from paperfoe.meaning.types import PieceType
from paperfoe.problems import Place, Source
from paperfoe.syntax.comments import comment_on, opening_comment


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
    for block in blocks:
        if isinstance(block.body, Table):
            yield from ((block.place, column_entry(heading)) for heading in block.body.headings)


def chapter_title(source: Source) -> str:
    stem = PurePath(source.name).stem.replace("-", " ")
    return (stem.replace("_", " ").strip() or stem).capitalize()


def chapter_entry(source: Source) -> Entry:
    return Entry(escaped(chapter_title(source)), None, "chapter")


def comment_entry(comment: str) -> Entry:
    return text_entry(comment)._replace(context="comment")


def column_entry(heading: str) -> Entry:
    return Entry(escaped(heading.replace("_", " ").strip() or heading), None, "column")
