"""Facts files, `--set`, answers and saves, read by declared type and never by YAML's guesses."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import NoReturn

from paperfoe.files.allowance import one_allowance
from paperfoe.files.cells import Cell, Data, Entries, Items
from paperfoe.files.data import is_blank
from paperfoe.files.text import shortened
from paperfoe.language import spoken
from paperfoe.meaning.program import Fact, FactKey, Program, Supplied
from paperfoe.meaning.reading import lines
from paperfoe.meaning.reading.columns import arguments_in
from paperfoe.meaning.reading.introductions import (
    Introduction,
    introduce,
    listed,
    name_in,
    with_name,
    written_in_full,
)
from paperfoe.meaning.reading.links import LinkReading, supersede
from paperfoe.meaning.reading.matching import Catalogue, Spellings, refuse_name, spellings_of
from paperfoe.meaning.reading.plain import GONE
from paperfoe.meaning.reading.roster import Author, Roster
from paperfoe.meaning.reading.shapes import opened, unquoted
from paperfoe.meaning.reading.translated import ToldCatalogue
from paperfoe.meaning.reading.typed import Reading, Stopped, once
from paperfoe.meaning.types import TEXT, ListType, PieceType, Type, without_maybe
from paperfoe.meaning.values import Piece, Value
from paperfoe.problems import Error, Place, Source, fail

SETTING_NAME = re.compile(r"(?:(?P<owner>.+)\.)?(?P<fact>[^.()]+)(?:\((?P<arguments>.*)\))?")


class Reader:
    """`pieces` are those on the table. Every method raises one `Error` with all the problems it found."""

    def __init__(self, program: Program, pieces: Iterable[Piece]) -> None:
        self.supplied = Supplied()
        self._program = program
        self._roster = Roster(program, pieces, self.supplied.pieces)
        self._catalogue = Catalogue()

    def facts(self, data: Data) -> None:
        """Add a facts file's pieces and values to `supplied`. A later file wins over an earlier one."""
        if is_blank(data):
            return
        if not isinstance(data, Entries):
            fail("reading.facts_shape", data.place)
        with self._reading("file") as reading:
            entries: list[tuple[Fact | PieceType, Data]] = []
            seen: dict[Value, Cell] = {}
            gone = [value for key, value in data.entries if key.text == GONE and not is_blank(value)]
            for key, value in (entry for entry in data.entries if entry[0].text != GONE):
                with reading.going_on():
                    thing = self._keys.find(key) or self._refuse_key(key)
                    once(seen, thing, key)
                    entries.append((thing, _as_list(value) if isinstance(thing, PieceType) else value))
            maps = self._maps(entries, gone)
            found = [each for each in self._introductions(entries) if id(each.data) not in maps]
            reading.introduced = maps | introduce(found, self._roster)
            for thing, value in entries:
                with reading.going_on():
                    if isinstance(thing, PieceType):
                        reading.value(value, ListType(thing), f"`{thing}`")
                    else:
                        reading.fact(thing, (), value)
            for value in gone:
                self._remove(reading, value)

    def value(self, data: Data, type_: Type, what: str = "This") -> Value:
        """One value as a facts file writes it."""
        with self._reading("player") as reading:
            reading.introduced = introduce(list(written_in_full(data, type_, self._catalogue)), self._roster)
            return reading.value(data, type_, what)

    def words(self, text: str, type_: Type, place: Place | None = None, what: str = "This") -> Value:
        """A player's answer. The first letters of a name will do, and a new name is a new piece.

        It may be in the language that is being spoken, which nothing else that is read here may.
        """
        return self.answered(Cell(text.strip(), place or _typed(text, "answer")), type_, what)

    def answered(self, data: Data, type_: Type, what: str = "This") -> Value:
        """The same, for one part of what was typed."""
        with self._reading("player", answering=True) as reading:
            return reading.value(data, type_, what)

    def answering(self) -> Reading:
        """For trying words out as an answer."""
        return Reading(self._roster, self._spellings(answering=True), answering=True)

    def further_fields(self, text: str, fields: Sequence[Fact]) -> dict[Fact, str]:
        """The words for each field of a new piece, if the text answers more than the first."""
        division = lines.further_fields(self.answering(), Cell(text.strip(), _typed(text, "answer")), fields)
        found = division.words if division else ()
        return {field: words for field, words in found if isinstance(field, Fact)}

    def setting(self, text: str) -> None:
        """Add `score=5`, `A.ready=yes`, `gap(A, B)=24` or `gap={A: {B: 24}}` to `supplied`."""
        name, _, written = text.partition("=")
        place = _typed(text, "--set")
        key = Cell(name.strip(), place._replace(end_column=len(name) + 1))
        value = unquoted(Cell(written.strip(), place._replace(column=len(name) + 2)))
        if not value.text and not value.quoted:
            value = value._replace(quoted=True)
        if self._keys.find(key) or not re.search("[.(]", name):
            self.facts(Entries(((key, value),), place))
            return
        with self._reading("file") as reading:
            reading.fact(*self._key(reading, key), value)

    def key(self, text: str) -> FactKey:
        """The fact that `score`, `A.ready` or `gap(A, B)` names, with as many arguments as are given."""
        with self._reading("player") as reading:
            return self._key(reading, Cell(text.strip(), _typed(text, "set")))

    def _spellings(self, answering: bool) -> Catalogue:
        self._roster.is_told = answering and spoken() is not None
        return ToldCatalogue() if self._roster.is_told else self._catalogue

    @contextmanager
    def _reading(self, author: Author, *, answering: bool = False) -> Iterator[Reading]:
        self._roster.author = author
        reading = LinkReading(self._roster, self._spellings(answering), answering=answering)
        with one_allowance(), suppress(Stopped), reading.going_on():
            yield reading
        if reading.problems:
            # An alias is read wherever it stands, so its mistakes would repeat.
            distinct = {(found.place, found.message): found for found in reading.problems}
            raise Error(sorted(distinct.values(), key=lambda found: found.place.line if found.place else 0))
        supersede(self.supplied.values, reading.values)

    def _remove(self, reading: Reading, data: Data) -> None:
        data = opened(data, TEXT) if isinstance(data, Cell) else data
        if not isinstance(data, Entries):
            fail("reading.remove_shape", data.place)
        for key, names in data.entries:
            type_ = self._keys.find(key)
            if not isinstance(type_, PieceType):
                fail("reading.remove_shape", key.place)
            self.supplied.gone += reading.value(names, ListType(type_), f"`{type_}`")

    @cached_property
    def _keys(self) -> Spellings[Fact | PieceType]:
        piece_types = (type_ for type_ in self._program.types if isinstance(type_, PieceType))
        keys: list[Fact | PieceType] = [*self._program.facts, *piece_types]
        found = spellings_of(keys)
        for thing in keys:
            if (in_full := self._program.full_name(thing)) != thing.key:
                found.names[in_full] = thing
        return found

    def _refuse_key(self, key: Cell) -> NoReturn:
        for fact in self._program.all_facts():
            if fact.owner and fact.name == key.text:
                fail("reading.field_as_fact", key.place, field=fact.name, type=fact.owner)
        if any(key.text in (block.name, block.key) for block in self._program.blocks):
            fail("reading.block_as_fact", key.place, name=key.text)
        refuse_name("reading.no_fact", key, self._keys.names)

    def _maps(self, entries: list[tuple[Fact | PieceType, Data]], gone: list[Data]) -> dict[int, Piece]:
        """Bring in each `fixed` type's own list, but for the names in it that may be slips."""
        found: list[Introduction] = []
        for type_, data in entries:
            if isinstance(type_, PieceType) and type_.fixed:
                own = [each for each in listed(data, type_, self._catalogue) if each.type is type_]
                written = [each.data for each in (*own, *self._leaving(type_, gone))]
                names = (name_in(each) if isinstance(each, Entries) else each for each in written)
                if self._roster.is_every_piece((name for name in names if isinstance(name, Cell)), type_):
                    found += own
                else:
                    found += filter(self._is_plainly_new, own)
        self._roster.author = "pack"
        pieces = introduce(found, self._roster)
        self._roster.author = "file"
        return pieces

    def _is_plainly_new(self, piece: Introduction) -> bool:
        """It has fields of its own, and a name like no other."""
        name = name_in(piece.data) if isinstance(piece.data, Entries) else None
        return isinstance(name, Cell) and self._roster.is_unlike_any(name, piece.type)

    def _leaving(self, type_: PieceType, gone: list[Data]) -> Iterator[Introduction]:
        for data in gone:
            for key, names in data.entries if isinstance(data, Entries) else ():
                if self._keys.find(key) is type_:
                    yield from listed(names, type_, self._catalogue)

    def _introductions(self, entries: list[tuple[Fact | PieceType, Data]]) -> Iterator[Introduction]:
        """A type's own list is complete, and oldest first. Without one, a fact's list may add names."""
        complete = [(type_, data) for type_, data in entries if isinstance(type_, PieceType)]
        for type_, data in complete:
            yield from (found for found in listed(data, type_, self._catalogue) if found.type is type_)
        for thing, data in entries:
            if isinstance(thing, PieceType):
                yield from listed(data, thing, self._catalogue)
                continue
            whole = without_maybe(thing.type)
            item = whole.item if isinstance(whole, ListType) and not thing.parameters else None
            if (
                isinstance(item, PieceType)
                and item not in dict(complete)
                and not self._roster.is_tabled(item)
            ):
                yield from listed(data, item, self._catalogue)
            else:
                yield from written_in_full(data, whole, self._catalogue, len(thing.parameters))

    def _key(self, reading: Reading, key: Cell) -> FactKey:
        parts = SETTING_NAME.fullmatch(key.text[:1000])
        if parts is None:
            self._refuse_key(key)
        name = key._replace(text=parts["fact"].strip())
        arguments: list[Value] = []
        if parts["owner"]:
            fact, piece = self._field(reading, parts["owner"].strip(), name)
            arguments.append(piece)
        else:
            found = self._keys.find(name)
            fact = found if isinstance(found, Fact) else self._refuse_key(name)
        written = arguments_in(key._replace(text=parts["arguments"] or ""))
        wanted = fact.parameters[len(arguments) :]
        if len(written) > len(wanted):
            fail("reading.arguments", key.place, fact=fact.name, wanted=len(wanted), given=len(written))
        for cell, parameter in zip(written, wanted, strict=False):
            arguments.append(reading.value(cell, parameter.type, f"The `{parameter.name}` of `{fact.name}`"))
        return fact, tuple(arguments)

    def _field(self, reading: Reading, owner: str, name: Cell) -> tuple[Fact, Piece]:
        """The piece is `A`, or `Unit["A"]` where two types have one of that name."""
        types = [type_ for type_ in self._program.types if isinstance(type_, PieceType)]
        typed = re.fullmatch(r"([\w:-]+)\[(.*)\]", owner)
        if typed and isinstance(stated := self._keys.find(name._replace(text=typed[1])), PieceType):
            types, owner = [stated], typed[2]
        cell = unquoted(name._replace(text=owner))
        having = [type_ for type_ in types if self._catalogue.fields(type_).find(name)]
        holding = [type_ for type_ in having or types if self._roster.find(cell, type_)]
        candidates = holding or having
        if not candidates:
            self._refuse_key(name._replace(text=f"{owner}.{name.text}"))
        if len(candidates) > 1 and having:
            known = ", ".join(f'{type_}["{shortened(cell.text)}"]' for type_ in candidates)
            fail("reading.ambiguous", name.place, text=shortened(owner), known=known)
        fact = reading.field(name, candidates[0], {})
        assert isinstance(fact, Fact)
        return fact, reading.value(cell, candidates[0], "This")


def _typed(text: str, label: str) -> Place:
    return Place.of_line(Source(label, text.replace("\n", " ")))


def _as_list(data: Data) -> Data:
    """Pieces may also be written `A: {holding: yes}`, each under its name."""
    if not isinstance(data, Entries) or not all(
        isinstance(v, Entries) or is_blank(v) for _, v in data.entries
    ):
        return data
    return Items(tuple(with_name(name, fields) for name, fields in data.entries), data.place)
