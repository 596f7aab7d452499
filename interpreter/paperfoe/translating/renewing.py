"""Bringing a pack's `words/CODE.po` up to date with its rules. No translation or comment is lost."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime

from babel.messages import Catalog, Message

from paperfoe.files.pack import Pack, is_rule_file
from paperfoe.language.codes import known_locale, tidy_code
from paperfoe.language.entries import Entry, Key
from paperfoe.language.po_files import entry_of_message, strings_of
from paperfoe.meaning.program import Program
from paperfoe.problems import Place, fail
from paperfoe.translating.damage import read_whole
from paperfoe.translating.likeness import Likeness
from paperfoe.translating.originals import Original
from paperfoe.translating.plurals import plural_forms
from paperfoe.translating.po_text import Header, comments_of, previous_of, text_of
from paperfoe.translating.wanted import wanted_in

MOST_PLACES = 5
Location = tuple[str, int]


def code_meant(written: str, pack: Pack) -> str:
    """Raises `Error`. A language that CLDR lacks will do once the pack has a file for it."""
    code = tidy_code(written.strip())
    if code is None or not (known_locale(code) or code in pack.translation_files.values()):
        fail("translating.no_language", None, code=written)
    return code


def path_for(pack: Pack, code: str) -> str:
    """The file that it has, or else one named as gettext's tools expect."""
    paths = {each: path for path, each in pack.translation_files.items()}
    folder = next((path[:5] for path in pack.paths() if path.lower().startswith("words/")), "words")
    return paths.get(code, f"{folder}/{code.replace('-', '_')}.po")


def renewed(program: Program, pack: Pack, code: str) -> str:
    """The file's new text. Raises `Error` if any of the old one cannot be read."""
    path = path_for(pack, code)
    old = read_whole(pack, path) if pack.has(path) else Catalog()
    header = _header(pack, code, Header.read(pack.source(path).lines) if pack.has(path) else None)
    forms = header.forms or old.num_plurals
    wanted = wanted_in(program, pack, code, old)

    known = _by_key([*old.obsolete.values(), *old])
    keys = {original.entry.key for original in wanted}
    spare = [message for key, message in known.items() if key not in keys]
    shared = _by_key(each for each in spare if _neighbours_in(each, pack) and old.get(each.id, each.context))
    gone = [each for each in spare if entry_of_message(each).key not in shared]
    sources = [each for each in gone if _has_words(each)]
    likeness = Likeness([entry_of_message(each).id for each in sources])

    messages: list[Message] = []
    for original in wanted:
        before = known.get(original.entry.key)
        locations = _locations(original, program, pack) + (_neighbours_in(before, pack) if before else [])
        if before is None and (at := likeness.nearest(original.entry.id)) is not None:
            before = sources[at]
        messages.append(_message(original.entry, before, forms, locations, original.notes))
    messages += (_as_it_was(each, forms, _neighbours_in(each, pack)) for each in shared.values())
    return "".join([header.text, text_of(messages, forms), *_obsolete(gone, forms)]).rstrip("\n") + "\n"


def location_of(place: Place, program: Program, pack: Pack) -> Location:
    """Another pack's file goes by that pack's name."""
    owner = program.pack_at(place) or pack
    path = owner.path_of(place.source) or place.file
    return path if owner is pack else f"{owner.name}/{path}", place.line


def _locations(original: Original, program: Program, pack: Pack) -> list[Location]:
    return list(dict.fromkeys(location_of(place, program, pack) for place in original.places))[:MOST_PLACES]


def _neighbours_in(message: Message, pack: Pack) -> list[Location]:
    """Lone rule files in one folder share their `words`, so each leaves the others' entries alone."""
    others = ((path, line) for path, line in message.locations if path not in pack.rule_files)
    there = (each for each in others if pack.has(each[0]) or not pack.location)  # In memory, nobody knows.
    return [] if pack.manifest else [each for each in there if is_rule_file(each[0])]


def _by_key(messages: Iterable[Message]) -> dict[Key, Message]:
    """A later one wins, unless that would lose a translation."""
    found: dict[Key, Message] = {}
    for message in (each for each in messages if each.id):
        key = entry_of_message(message).key
        if key not in found or _has_words(message) or not _has_words(found[key]):
            found[key] = message
    return found


def _has_words(message: Message) -> bool:
    return any(map(str.strip, strings_of(message)))


def _message(
    entry: Entry, before: Message | None, forms: int, locations: list[Location], notes: Sequence[str]
) -> Message:
    """What was translated for other words is marked as fuzzy, with those words."""
    strings = strings_of(before) if before else []
    flags, previous = (set(before.flags), previous_of(before)) if before else (set(), [])
    if before and _has_words(before) and (was := entry_of_message(before)) != entry:
        previous = previous if before.fuzzy and previous else list(filter(None, (was.id, was.plural)))
        flags.add("fuzzy")
    if entry.plural and strings and any(strings) and len(strings) != forms:
        flags.add("fuzzy")
    strings += strings[-1:] * forms or [""] * forms
    return Message(
        (entry.id, entry.plural) if entry.plural else entry.id,
        tuple(strings[:forms]) if entry.plural else strings[0],
        locations,
        flags,
        [" ".join(note.split()) for note in notes],
        comments_of(before) if before else (),
        previous if "fuzzy" in flags else (),
        context=entry.context,
    )


def _as_it_was(message: Message, forms: int, locations: list[Location]) -> Message:
    return _message(entry_of_message(message), message, forms, locations, message.auto_comments)


def _obsolete(gone: Iterable[Message], forms: int) -> Iterator[str]:
    """Babel writes no flags on these, and an unfinished one must not come back as finished."""
    kept = [_as_it_was(each, forms, []) for each in gone if _has_words(each) or comments_of(each)]
    yield text_of((each for each in kept if not each.fuzzy), forms, obsolete=True)
    yield from (f"#, fuzzy\n{text_of([each], forms, obsolete=True)}" for each in kept if each.fuzzy)


def _header(pack: Pack, code: str, old: Header | None) -> Header:
    """A file that began as a copy of another language's gets this one's plural forms."""
    language = {"Language": code.replace("-", "_"), "Plural-Forms": plural_forms(code)}
    if old is None:
        comments = [
            f"# The words of {pack.name}, a paperfoe bot. Each translation goes after msgstr.",
            "# Keep what is in {braces} as it is: it stands for a value. It may move within the sentence.",
        ]
        date = f"{datetime.now(UTC):%Y-%m-%d %H:%M%z}"
        people = {"Last-Translator": "", "Language-Team": ""}
        old = Header(comments, {"Project-Id-Version": pack.name, "PO-Revision-Date": date, **people})
    elif old.forms and tidy_code(old.fields.get("Language") or code) == code:
        language = {"Language": old.fields.get("Language") or language["Language"]}
    encoding = {
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    return old._replace(fields={**old.fields, **language, **encoding})
