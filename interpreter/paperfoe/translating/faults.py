"""What `check` says of a pack's translations. A game does without them, so nothing here is an error."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from paperfoe.files.pack import TRANSLATION, Pack
from paperfoe.files.text import shortened
from paperfoe.language import Entry, Language, speaking
from paperfoe.language.codes import known_locale
from paperfoe.language.entries import places_in, room_for
from paperfoe.language.po_files import strings_of, translations_in
from paperfoe.meaning.entries import name_entry
from paperfoe.meaning.labels import other_spellings, words_for
from paperfoe.meaning.languages import is_for_paperfoe
from paperfoe.meaning.program import Program
from paperfoe.meaning.reading.matching import loosely
from paperfoe.meaning.telling import told_spellings
from paperfoe.meaning.types import ChoiceType
from paperfoe.meaning.values import Member
from paperfoe.problems import Error, Place, Problem, Source, closest, problem
from paperfoe.problems.english import listed
from paperfoe.translating.damage import read_with_damage
from paperfoe.translating.po_text import spans_in
from paperfoe.translating.wanted import Progress, state_of, wanted_in

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

MOST_SUGGESTIONS = 20


def check_translations(program: Program, packs: Sequence[Pack]) -> tuple[list[Problem], list[Progress]]:
    problems: list[Problem] = []
    progress: list[Progress] = []
    for pack in packs:
        for path in filter(TRANSLATION.fullmatch, pack.paths()):
            found, done = check_translation(program, pack, path)
            problems += found
            progress += [done] if done else []
    return problems, progress


def check_translation(program: Program, pack: Pack, path: str) -> tuple[list[Problem], Progress | None]:
    try:
        source = pack.source(path)
    except Error as error:
        return [_softened(each, is_ours=False) for each in error.problems], None
    code, is_ours = pack.translation_files.get(path), is_for_paperfoe(pack, path)
    if code is None:
        return [_softened(problem("translating.misnamed", Place.of_line(source), path=path), is_ours)], None
    catalogue, damage = read_with_damage(pack, path)
    found = [_softened(each, is_ours) for each in damage]
    if not known_locale(code):
        found.append(problem("translating.rare_language", Place.of_line(source), code=code))
    if catalogue is None:
        return found, None
    answers = {span.line: span.answer for span in spans_in(source.lines)}
    damaged = {each.place.line for each in damage if each.place}
    entries = (original.entry for original in wanted_in(program, pack, code, catalogue))
    faults = [
        *_misplaced(entries, catalogue, source, answers),
        *_alike(program, code, catalogue, source, answers),
    ]
    found += (_softened(each, is_ours) for each in faults if each.place and each.place.line not in damaged)
    return found, Progress.of(program, pack, path, catalogue)


def _softened(found: Problem, is_ours: bool) -> Problem:
    """A file that may be for some other program gets only notes."""
    if is_ours:
        return problem("translating.warning", found.place, what=found.message, way_out=found.hint or "")
    return problem("translating.doubt", found.place, what=found.message, way_out=found.hint or "")


def _place_of(message: Message, source: Source, answers: dict[int, int]) -> Place:
    return Place.of_line(source, answers.get(message.lineno or 1, 1))


def _misplaced(
    entries: Iterable[Entry], catalogue: Catalog, source: Source, answers: dict[int, int]
) -> Iterator[Problem]:
    reported = 0
    for entry in entries:
        message = catalogue.get(entry.id, entry.context)
        if message is None or state_of(entry, message) != "missing":
            continue
        place, strings = _place_of(message, source, answers), list(filter(str.strip, strings_of(message)))
        added = {name for string in strings for name in entry.misplaced(string)[0]}
        lost = {name for string in strings for name in entry.misplaced(string)[1]}
        reported += bool(added)
        if added:
            known = sorted(places_in(entry.plural or entry.id) | places_in(entry.id))
            meant = sorted(lost) or known
            near = closest(min(added), meant) if reported <= MOST_SUGGESTIONS else None
            values = {"added": _braced(added), "known": _braced(known) or "none"}
            yield problem("translating.adds", place, suggestion=near and f"{{{near}}}", **values)
        elif lost:
            yield problem("translating.loses", place, lost=_braced(lost))
        elif any(len(string) > room_for(entry.id) for string in strings):
            yield problem("translating.too_long", place, most=room_for(entry.id))


def _braced(names: Iterable[str]) -> str:
    written = [f"`{shortened('{' + name + '}')}`" for name in sorted(names)]
    return listed(written) if written else ""


def _alike(
    program: Program, code: str, catalogue: Catalog, source: Source, answers: dict[int, int]
) -> Iterator[Problem]:
    """Members of one choice that read alike, or share a word to type."""
    with speaking(Language(code, translations_in(catalogue, code))):
        choices = (kind for kind in program.types if isinstance(kind, ChoiceType))
        spellings = [{member: told_spellings(member) for member in choice.members} for choice in choices]
    for choice in spellings:
        meant: dict[str, Member] = {
            loosely(words): member
            for member in choice
            if not choice[member]
            for words in (words_for(member), *other_spellings(member))
        }
        for member, told in choice.items():
            entry = name_entry(member)
            message = catalogue.get(entry.id, entry.context)
            for words in told:
                other = meant.setdefault(loosely(words) or words, member)
                if message and name_entry(other) != entry:
                    names = {"one": words_for(member), "other": words_for(other), "words": shortened(words)}
                    yield problem("translating.alike", _place_of(message, source, answers), **names)
                    break
