"""Fits rules that were written on their own, such as a recipe, into a pack that has names of its own."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from paperfoe.editor.formatting import formatted
from paperfoe.editor.occurrences import Meaning, occurrences_in, spells
from paperfoe.editor.sections import sections_of
from paperfoe.editor.snapshot import Edit, FileId, Snapshot
from paperfoe.engine.examples import run_example
from paperfoe.files.allowance import one_job
from paperfoe.files.pack import Pack
from paperfoe.meaning.program import Program
from paperfoe.meaning.types import ChoiceType
from paperfoe.problems import Problem
from paperfoe.syntax import tree

ALONE = FileId("alone", "alone.rules")


class Fitted(NamedTuple):
    rules: str
    """As they are to be added."""
    renamed: dict[str, str]
    """The new name of each that was taken."""
    problems: list[Problem] | None
    """The errors that they would bring. None if the pack's own errors keep that from being known."""
    left_out: list[str]
    """The titles of their examples that would fail. Under another name, `do turn` no longer ends a turn."""


@one_job()
def fitted(snapshot: Snapshot, file: FileId, rules: str, turn: str) -> Fitted:
    """For the end of that file. `turn` is what to call their turn, if the pack has one already."""
    alone = Snapshot([Pack.from_contents(ALONE.pack, {ALONE.path: rules.encode()})])
    before, things = snapshot.program, _declared(alone.program)
    # Choices may share members, and players read them, so those change only if they must.
    for changeable in (things, [*things, *_members(alone.program)]):
        rules, renamed = _with_free_names(alone, before, changeable, turn)
        if before.problems:
            return Fitted(rules, renamed, None, [])
        after = snapshot.with_texts({file: f"{snapshot.source(file).text}\n\n{rules}"}).program
        if not after.problems:
            had = {example.name for example in before.examples}
            own = (example for example in after.examples if example.name not in had)
            failing = [example.name for example in own if run_example(after, example).problems]
            return Fitted(_without(rules, failing), renamed, [], failing)
    return Fitted(rules, renamed, after.problems, [])


def _with_free_names(
    alone: Snapshot, program: Program, things: list[Meaning], turn: str
) -> tuple[str, dict[str, str]]:
    taken, own = _names_in(program), _names_in(alone.program)
    clashing = [thing for thing in things if thing.name in taken]
    renamed = {each.name: _free(turn if each.name == "turn" else each.name, taken | own) for each in clashing}
    edits = [
        Edit(place, renamed[thing.name])
        for place, thing in occurrences_in(alone.program).items()
        if thing in clashing and spells(place, thing)
    ]
    edited = alone.with_edits([*edits, *_new_titles(alone.program, program)]).packs[ALONE.pack]
    return (formatted(edited, ALONE.path) or edited.read(ALONE.path)).decode(), renamed


def _without(rules: str, titles: list[str]) -> str:
    heads = {f'example "{title}"' for title in titles}
    return "\n".join(each.text for each in sections_of(rules) if each.head not in heads)


def _members(program: Program) -> list[Meaning]:
    return [each for type_ in program.types if isinstance(type_, ChoiceType) for each in type_.members]


def _declared(program: Program) -> list[Meaning]:
    return [*program.types, *program.facts, *program.blocks, *program.decks]


def _names_in(program: Program) -> set[str]:
    """With a host's and a used pack's, which a new name would hide without a word."""
    broken = (name for names in program.names.values() for name in names.broken)
    return {*(thing.name for thing in (*_declared(program), *_members(program))), *broken}


def _free(name: str, taken: set[str]) -> str:
    numbered = (f"{name}_{number}" if number > 1 else name for number in count(1))
    return next(each for each in numbered if each not in taken)


def _new_titles(alone: Program, program: Program) -> Iterator[Edit]:
    taken = {block.name for block in (*program.examples, *program.claims)}
    for node in alone.files[0].declarations:
        if isinstance(node, tree.Example) and (title := node.title.place.words[1:-1]) in taken:
            free = next(each for number in count(2) if (each := f"{title} ({number})") not in taken)
            yield Edit(node.title.place, f'"{free}"')
