"""Renames a thing wherever it is meant, and refuses if the pack would then mean something else."""

import os
import re
import stat
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types as lsp

from paperfoe.analysis.checking import data_problems
from paperfoe.analysis.examples import run_examples
from paperfoe.editor.mentions import Meaning, mention_at, mentions_in, spells
from paperfoe.editor.project import Project, path_of, root_of
from paperfoe.engine.examples import run_example
from paperfoe.files.allowance import one_job, work
from paperfoe.files.finding import built_in, host_of, installed
from paperfoe.files.manifest import MANIFEST
from paperfoe.files.pack import DATA_SUFFIXES, Pack, is_rule_file
from paperfoe.files.text import read_bytes
from paperfoe.meaning.bodies import GivenFacts
from paperfoe.meaning.code import Code, Variable
from paperfoe.meaning.program import ITSELF, STARTED_BY_PLAY, Block, Program
from paperfoe.problems import Error, Place, Problem, fail, problem
from paperfoe.problems.english import first_few
from paperfoe.problems.node import walk
from paperfoe.syntax import tree
from paperfoe.syntax.lexer import composed
from paperfoe.syntax.words import is_name

MOST_ROUNDS = 25
MOST_NAMED = 3


class Renaming(NamedTuple):
    edits: dict[str, list[lsp.TextEdit]]
    """By file, in this pack, its host, and any of its add-ons that is open."""
    warnings: list[Problem]


def name_at(project: Project, position: lsp.Position) -> tuple[Place, Meaning]:
    """The name under the cursor. Raises `Error` if it cannot be renamed."""
    mentions, source = mentions_in(project.program), project.source
    spot = project.page.spot(position)
    place = source and mention_at(mentions, source, *spot)
    if not place:
        _refuse_if_unread(project, "")
        fail("editor.nothing_to_rename", None)
    meaning = mentions[place]
    is_action = isinstance(meaning, Block) and meaning.gives is None and not meaning.owner
    if (is_action and meaning.name in STARTED_BY_PLAY) or meaning.name == ITSELF:
        fail("editor.fixed_name", None, name=meaning.name)
    for pack in project.program.packs:
        if pack is not project.own and pack.path_of(meaning.place.source) and not _may_edit(pack):
            fail("editor.hosts_name", None, name=meaning.name, host=pack.name)
    return place, meaning


@one_job()
def rename(project: Project, position: lsp.Position, new: str) -> Renaming:
    """Raises `Error`."""
    if project.troubles:
        fail("editor.pack_unopened", None, trouble=project.troubles[0].message)
    _, meaning = name_at(project, position)
    if not is_name(new := composed(new.strip())):
        fail("editor.not_a_name", None, name=new)
    declared = project.location(meaning.place)
    others = {root_of(uri): uri for uri in project.texts if is_rule_file(uri)}
    others.pop(root_of(project.uri), None)
    edits: dict[str, dict[str, lsp.TextEdit]] = defaultdict(dict)
    spoilt: dict[str, Block] = {}
    for each in [project, *(Project(uri, project.texts, project.codec) for uri in others.values())]:
        for same in _same_in(each, meaning.name, declared):
            places, renamed = _renamed(each, same, new)
            for location in filter(None, map(each.location, places)):
                edits[location.uri][str(location.range)] = lsp.TextEdit(location.range, new)
            spoilt |= {example.name: example for example in _spoilt(each.program, renamed.program)}
    for uri in edits.keys() - project.texts.keys():
        _refuse_if_unsafe_to_edit(uri, meaning.name)
    where = first_few([str(example.place) for example in spoilt.values()], MOST_NAMED)
    warnings = [problem("editor.examples_fail", None, new=new, where=where)] if spoilt else []
    for addon in _closed_addons(project):
        if _uses(addon, _same_in(addon, meaning.name, declared)):
            warnings.append(problem("editor.closed_addon", None, old=meaning.name, addon=addon.own.name))
    return Renaming({uri: list(by_range.values()) for uri, by_range in edits.items()}, warnings)


def _same_in(project: Project, name: str, declared: lsp.Location | None) -> set[Meaning]:
    """Each project reads the host afresh, so its things are known by where they are declared."""
    named = {thing for thing in mentions_in(project.program).values() if thing.name == name}
    return {thing for thing in named if project.location(thing.place) == declared}


def _closed_addons(project: Project) -> Iterator[Project]:
    """Those in the folders beside the host's."""
    host, opened = project.program.packs[0], {root_of(uri) for uri in project.texts if is_rule_file(uri)}
    if not (host.manifest and host.location):
        return
    for manifest in sorted(Path(os.path.abspath(host.location)).parent.glob(f"*/{MANIFEST}")):
        with suppress(Error):
            pack = Pack.open(manifest.parent)
            wanted = host_of(pack)
            if wanted and wanted.name == host.name and pack.rule_files and manifest.parent not in opened:
                path = pack.rule_files[0]
                uri = (manifest.parent / path).as_uri()
                yield Project(uri, {**project.texts, uri: pack.source(path).text}, project.codec)


def _uses(project: Project, meanings: set[Meaning]) -> bool:
    mentions = project.program.mentions
    return any(thing in meanings and project.own.path_of(place.source) for place, thing in mentions)


def _may_edit(pack: Pack) -> bool:
    """Not a zip, nor a pack that is built in or installed."""
    folder = Path(pack.location or "").resolve()
    shelved = {path.resolve() for path in (*built_in().values(), *installed().values())}
    return folder.is_dir() and folder not in shelved


def _refuse_if_unsafe_to_edit(uri: str, name: str) -> None:
    """An editor opens a closed file as UTF-8, and saving it would then lose any other encoding's accents."""
    path = path_of(uri)
    if path is None:
        return
    if not path.stat().st_mode & stat.S_IWUSR:
        fail("editor.read_only", None, name=name, file=path.name)
    try:
        read_bytes(path).decode("utf-8")
    except UnicodeError:
        fail("editor.other_encoding", None, name=name, file=path.name)


def _renamed(project: Project, meaning: Meaning, new: str) -> tuple[list[Place], Project]:
    """The checker knows each use in rules. A use in a scenario or a sheet shows up as a new problem there."""
    old = meaning.name
    _refuse_if_unread(project, old)
    if not isinstance(meaning, Variable):
        _refuse_if_data_is_unread(project.program, old)
    mentions = mentions_in(project.program)
    places = {place for place, thing in mentions.items() if thing is meaning and spells(place, thing)}
    known = Counter(map(_identity, _problems(project)))
    for _ in range(MOST_ROUNDS):
        renamed = project.with_texts(_rewritten(project, places, new))
        fresh = [found for found in _problems(renamed) if _identity(found) not in known]
        more = {place for found in fresh for place in _uses_in_data(project, found, old, places, len(new))}
        if more <= places:
            break
        places |= more
    if fresh:
        where = f"{fresh[0].place}: " if fresh[0].place else ""
        fail("editor.rename_breaks", None, old=old, new=new, trouble=where + fresh[0].message)
    if _bindings(project) != _bindings(renamed):
        fail("editor.rename_hides", None, new=new)
    return sorted(places, key=lambda place: (place.file, place[1:])), renamed


def _spoilt(before: Program, after: Program) -> Iterator[Block]:
    """The examples that would start to fail, as one does that expects a member's name to be said."""
    if before.problems or after.problems:
        return
    for example, outcome in zip(before.examples, run_examples(after), strict=False):
        if outcome.problems and not _run(before, example):
            yield example


def _run(program: Program, example: Block) -> tuple[Problem, ...]:
    result = run_example(program, example)
    work().spend(result.steps, example.place)
    return result.problems


def _refuse_if_unread(project: Project, name: str) -> None:
    """The uses in a declaration that does not parse are not known."""
    for file in project.program.files:
        for node in file.declarations:
            if isinstance(node, tree.Broken) and name in node.place.words:
                fail("editor.mend_first", None, where=str(node.place))


def _refuse_if_data_is_unread(program: Program, name: str) -> None:
    """Scenarios are read only once the rules have no mistake."""
    for pack in program.packs if program.problems else ():
        for path in pack.scenario_files:
            if _loosely(name).search(pack.source(path).text):
                first = program.problems[0]
                fail("editor.data_unread", None, name=name, file=path, where=str(first.place or pack.name))


def _problems(project: Project) -> list[Problem]:
    program = project.program
    return program.problems or [*data_problems(program, program.packs), *_given_midway(program)]


def _given_midway(program: Program) -> Iterator[Problem]:
    """A facts file that stands lower in an example is read only by running it."""
    for example in program.examples:
        if any(isinstance(step, GivenFacts) for step in walk(example.body, Code)):
            problems = _run(program, example)
            yield from (
                found
                for found in problems
                if found.place and found.place.file.lower().endswith(DATA_SUFFIXES)
            )


def _identity(problem: Problem) -> tuple[object, ...]:
    return (problem.kind, str(problem.place))


def _bindings(project: Project) -> Counter[tuple[object, ...]]:
    """Which line uses what, in terms that a renaming leaves alone."""
    return Counter((str(place), type(thing), str(thing.place)) for place, thing in project.program.mentions)


def _rewritten(project: Project, places: Iterable[Place], new: str) -> dict[str, str]:
    lines = {source: list(source.lines) for source in {place.source for place in places}}
    for source, line, column, _, end in sorted(places, key=lambda place: -place.column):
        text = lines[source][line - 1]
        lines[source][line - 1] = text[: column - 1] + new + text[end - 1 :]
    return {uri: "\n".join(text) for source, text in lines.items() if (uri := project.uri_of(source))}


def _uses_in_data(
    project: Project, found: Problem, old: str, done: set[Place], width: int
) -> Iterator[Place]:
    """Where the old name, spelt as loosely as data may spell it, stands inside the problem's place."""
    place = found.place
    if place is None or place.line != place.end_line:
        return
    sources = (
        pack.source(path)
        for pack in project.program.packs
        for path in pack.paths()
        if pack.shown(path) == place.file
    )
    source = next(sources, None)
    if source is None or not (place.words and _is_data(place)):
        return
    edited = [each for each in done if each.source is source and each.line == place.line]
    for match in _loosely(old).finditer(source.lines[place.line - 1]):
        use = Place(source, place.line, match.start() + 1, place.line, match.end() + 1)
        moved = sum(width - (each.end_column - each.column) for each in edited if each.column < use.column)
        if place.column <= use.column + moved < place.end_column:
            yield use


def _loosely(name: str) -> re.Pattern[str]:
    letters = "[-_ ]?".join(map(re.escape, name.replace("_", "") or name))
    return re.compile(rf"(?<!\w){letters}(?!\w)", re.IGNORECASE)


def _is_data(place: Place) -> bool:
    in_rules = place.file.lower().endswith(".rules")
    return not in_rules or place.source.lines[place.line - 1].lstrip().startswith("|")
