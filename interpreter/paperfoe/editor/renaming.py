"""Renames a thing wherever it is meant, and refuses if the pack would then mean something else."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from lsprotocol import types as lsp

from paperfoe.analysis.checking import data_problems
from paperfoe.editor.mentions import Meaning, mention_at, mentions_in
from paperfoe.editor.project import Project, root_of
from paperfoe.files.finding import built_in, installed
from paperfoe.files.pack import Pack
from paperfoe.meaning.program import ITSELF, STARTED_BY_PLAY, Block
from paperfoe.problems import Place, Problem, fail
from paperfoe.syntax import tree
from paperfoe.syntax.tokens import composed
from paperfoe.syntax.words import is_name

MOST_ROUNDS = 25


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


def rename(project: Project, position: lsp.Position, new: str) -> dict[str, list[lsp.TextEdit]]:
    """The edits by file, in this pack, its host, and any of its add-ons that is open. Raises `Error`."""
    place, meaning = name_at(project, position)
    if not is_name(new := composed(new.strip())):
        fail("editor.not_a_name", None, name=new)
    declared = project.location(meaning.place)
    others = {root_of(uri): uri for uri in project.texts if uri.lower().endswith(".rules")}
    others.pop(root_of(project.uri), None)
    edits: dict[str, dict[str, lsp.TextEdit]] = defaultdict(dict)
    for each in [project, *(Project(uri, project.texts, project.codec) for uri in others.values())]:
        meanings = {thing for thing in mentions_in(each.program).values() if thing.name == meaning.name}
        for same in (thing for thing in meanings if each.location(thing.place) == declared):
            for uri, edit in _edits(each, same, place.words, new):
                edits[uri][str(edit.range)] = edit
    return {uri: list(by_range.values()) for uri, by_range in edits.items()}


def _may_edit(pack: Pack) -> bool:
    """Not a zip, nor a pack that is built in or installed."""
    folder = Path(pack.location or "").resolve()
    shelved = {path.resolve() for path in (*built_in().values(), *installed().values())}
    return folder.is_dir() and folder not in shelved


def _edits(project: Project, meaning: Meaning, old: str, new: str) -> Iterator[tuple[str, lsp.TextEdit]]:
    """The checker knows each use in rules. A use in a scenario or a sheet shows up as a new problem there."""
    _refuse_if_unread(project, old)
    mentions = mentions_in(project.program)
    places = {place for place, thing in mentions.items() if thing is meaning and place.words == old}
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
    for place in sorted(places, key=lambda place: (place.file, place[1:])):
        if location := project.location(place):
            yield location.uri, lsp.TextEdit(location.range, new)


def _refuse_if_unread(project: Project, name: str) -> None:
    """The uses in a declaration that does not parse are not known."""
    for file in project.program.files:
        for node in file.declarations:
            if isinstance(node, tree.Broken) and name in node.place.words:
                fail("editor.mend_first", None, where=str(node.place))


def _problems(project: Project) -> list[Problem]:
    program = project.program
    return program.problems or data_problems(program, program.packs)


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
    pattern = r"(?<!\w)" + "[-_ ]?".join(map(re.escape, old.replace("_", "") or old)) + r"(?!\w)"
    for match in re.finditer(pattern, source.lines[place.line - 1], re.IGNORECASE):
        use = Place(source, place.line, match.start() + 1, place.line, match.end() + 1)
        moved = sum(width - (each.end_column - each.column) for each in edited if each.column < use.column)
        if place.column <= use.column + moved < place.end_column:
            yield use


def _is_data(place: Place) -> bool:
    in_rules = place.file.lower().endswith(".rules")
    return not in_rules or place.source.lines[place.line - 1].lstrip().startswith("|")
