"""Reads one value by its declared type, and goes on after a mistake so that all are reported together."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, assert_never

from paperfoe.files.cells import Cell, Data, Entries, Items
from paperfoe.files.data import is_blank, is_null
from paperfoe.files.limits import exceeded, limits
from paperfoe.files.text import shortened
from paperfoe.meaning.code import Constant
from paperfoe.meaning.labels import label_or_name
from paperfoe.meaning.pictures import unasked
from paperfoe.meaning.program import Fact, FactKey
from paperfoe.meaning.reading.counts import Counted
from paperfoe.meaning.reading.introductions import name_in
from paperfoe.meaning.reading.lines import in_order
from paperfoe.meaning.reading.matching import Catalogue, Spellings, loosely, refuse_name
from paperfoe.meaning.reading.numerals import as_typed, opened_as_typed
from paperfoe.meaning.reading.pictures import read_picture
from paperfoe.meaning.reading.roster import Roster
from paperfoe.meaning.reading.scalars import (
    EACH_ITEM,
    EACH_ITEM_OF,
    none_words,
    read_number,
    read_yes_no,
    refuse,
    subject,
)
from paperfoe.meaning.reading.shapes import is_compound, opened, unquoted
from paperfoe.meaning.reading.translated import parted_at_and
from paperfoe.meaning.telling import told_name
from paperfoe.meaning.types import (
    ANYTHING,
    NONE,
    NUMBER,
    PICTURE,
    POINT,
    TEXT,
    YES_NO,
    BasicType,
    CardType,
    ChoiceType,
    DeckType,
    Declared,
    Field,
    ListType,
    MaybeType,
    NumberType,
    PieceType,
    RecordType,
    Type,
    is_pictures,
    without_maybe,
)
from paperfoe.meaning.values import Piece, Point, Record, Value
from paperfoe.problems import Error, Problem, fail

MOST_PROBLEMS = 50


class Stopped(Exception):
    """A limit was met, or so much is wrong that more messages would not help."""


class Reading:
    """One pass over some data. What it finds is in `values` and `problems`."""

    def __init__(
        self, roster: Roster, catalogue: Catalogue, *, answering: bool = False, declaring: bool = False
    ) -> None:
        self.roster = roster
        self.catalogue = catalogue
        self.answering = answering
        """A player is typing: the first letters of a name will do, and any name may be a new piece."""
        self.declaring = declaring
        """The pack's own cards and pieces are being read, which may name further pictures."""
        self.introduced: dict[int, Piece] = {}
        self.values: dict[FactKey, Value] = {}
        self.problems: list[Problem] = []
        self._in_full: dict[Piece, Entries] = {}

    @contextmanager
    def going_on(self) -> Iterator[None]:
        """Note a problem and carry on with whatever follows the `with`."""
        try:
            yield
        except Error as error:
            self.problems += error.problems
            if len(self.problems) >= MOST_PROBLEMS or any(found.code == "limit" for found in error.problems):
                raise Stopped from None

    def fact(self, fact: Fact, arguments: tuple[Value, ...], data: Data) -> None:
        """A fact's value, inside one mapping for each parameter that has no argument yet."""
        what = f"`{self._called(fact, fact.name)}`"
        is_empty = isinstance(data, Cell) and not data.text and not data.quoted
        if len(arguments) == len(fact.parameters):
            # A name with nothing after it is a form not filled in yet.
            if not is_empty or isinstance(fact.type, MaybeType | ListType):
                self.values[fact, arguments] = self.value(data, fact.type, what)
            return
        parameter = fact.parameters[len(arguments)]
        if isinstance(data, Cell) and data.text.startswith("{"):
            data = opened(data, YES_NO)
        if not isinstance(data, Entries):
            if is_empty:
                return
            fail("reading.needs_mapping", data.place, fact=fact.name, parameter=parameter.name)
        seen: dict[Value, Cell] = {}
        for key, value in data.entries:
            with self.going_on():
                # JSON quotes every key, whatever it stands for.
                is_none = key.text == "null" and isinstance(parameter.type, MaybeType)
                written = key._replace(quoted=False) if is_none else key
                argument = self.value(written, parameter.type, f"The `{parameter.name}` of {what}")
                once(seen, argument, key)
                self.fact(fact, (*arguments, argument), value)

    def value(self, data: Data, type_: Type, what: str) -> Value:
        """`what` names the value in messages."""
        if isinstance(data, Cell) and self.answering and not data.quoted:
            data = unquoted(data)
        if isinstance(type_, MaybeType):
            if isinstance(data, Cell) and self._is_none(data, type_.item):
                return None
            type_ = without_maybe(type_)
        if type_ is PICTURE:
            return read_picture(data, self.roster.program, what, declaring=self.declaring)
        if isinstance(data, Cell):
            if not is_compound(type_):
                return self._single(data, type_, what)
            if is_blank(data) and data.text:
                refuse(data, type_, what)
            data = self._opened(data, type_)
        if isinstance(data, Cell) and isinstance(type_, RecordType):
            data = in_order(self, data, type_)
        if isinstance(type_, ListType):
            return self._list(data, type_, what)
        if type_ is POINT:
            return self._point(data, what)
        if not isinstance(data, Entries) or not isinstance(type_, RecordType | PieceType):
            refuse(data, type_, what)
        return self._record(data, type_) if isinstance(type_, RecordType) else self._piece(data, type_)

    def fields(
        self, data: Entries, type_: RecordType | CardType | PieceType, *built_in: str
    ) -> Iterator[tuple[Field | Fact, Data]]:
        """Each entry's field. Keys in `built_in` are passed over."""
        seen: dict[Value, Cell] = {}
        for key, value in data.entries:
            field = None
            with self.going_on():
                field = self.field(key, type_, seen, *built_in)
            if field:
                yield field, value

    def field(
        self,
        key: Cell,
        type_: RecordType | CardType | PieceType,
        seen: dict[Value, Cell],
        *built_in: str,
        kind: str = "reading.no_field",
    ) -> Field | Fact | None:
        fields = self.catalogue.fields(type_)
        field = fields.find(key)
        if field is None and loosely(key.text) not in built_in:
            refuse_name(kind, key, (*built_in, *self._shown(fields)), type=self._called(type_, type_))
        once(seen, field or loosely(key.text), key)
        return field

    def _shown(self, names: Spellings[Any]) -> Iterable[str]:
        return names.offered(names.names) if self.catalogue.is_told else names.names

    def _called(self, thing: Declared, original: object) -> object:
        return told_name(thing, str(original)) if self.catalogue.is_told else original

    def _opened(self, cell: Cell, type_: Type) -> Data:
        if not self.catalogue.is_told:
            return opened(cell, type_)
        if not isinstance(type_, ListType):
            return opened_as_typed(cell, type_)
        item = without_maybe(type_.item)
        if self._is_told_none(cell, item):
            return Items((), cell.place)
        data = opened_as_typed(cell, type_)
        if not isinstance(data, Items) or item is TEXT:
            return data
        names = self._names_of(item)
        parts = (parted_at_and(each, names) if isinstance(each, Cell) else [each] for each in data.items)
        return Items(tuple(part for some in parts for part in some), data.place)

    def _is_told_none(self, cell: Cell, item: Type) -> bool:
        is_word = self.catalogue.is_told and not cell.quoted and cell.text.casefold() in none_words()
        if is_word and item is TEXT:
            return cell.text.casefold() == none_words()[0]
        return is_word and not self._is_a_name(cell, item)

    def _is_none(self, cell: Cell, item: Type) -> bool:
        if is_blank(cell) or self._is_told_none(cell, item.item if isinstance(item, ListType) else item):
            return True
        if cell.text.casefold() not in ("none", "-", "nothing") or (item is TEXT and cell.text != "none"):
            return False
        if item is TEXT or cell.text == "none":
            return not (cell.quoted and (item is TEXT or self._is_a_name(cell, item)))
        return not self._is_a_name(cell, item)

    def _is_a_name(self, cell: Cell, type_: Type) -> bool:
        names = self._names_of(type_)
        return names is not None and names.find(cell) is not None

    def _names_of(self, type_: Type) -> Spellings[Any] | None:
        if isinstance(type_, ChoiceType):
            return self.catalogue.members(type_)
        if isinstance(type_, CardType):
            return self.catalogue.cards(type_)
        return self.roster.spellings(type_) if isinstance(type_, PieceType) else None

    def _single(self, cell: Cell, type_: Type, what: str) -> Value:
        if isinstance(type_, NumberType):
            return read_number(as_typed(cell, type_) if self.catalogue.is_told else cell, type_, what)
        if type_ is YES_NO:
            return read_yes_no(cell, what, by_start=self.answering, is_told=self.catalogue.is_told)
        if len(cell.text) > limits().text_length:
            exceeded("text_length", cell.place, "This text is too long")
        if type_ is TEXT:
            if is_null(cell):
                refuse(cell, type_, what)
            return cell.text.rstrip("\n") if cell.place.end_line > cell.place.line else cell.text
        if not cell.text.strip() or (is_blank(cell) and not self._is_a_name(cell, type_)):
            refuse(cell, type_, what)
        if isinstance(type_, ChoiceType):
            members = self.catalogue.members(type_)
            member = members.find(
                cell._replace(text=cell.text.removeprefix(f"{type_.name}.")), by_start=self.answering
            )
            if member:
                return member
            known = members.offered(members.names) if self.answering else members.names
            refuse_name("reading.no_member", cell, known, what=subject(what), type=type_)
        if isinstance(type_, CardType):
            cards = self.catalogue.cards(type_)
            if card := cards.find(cell, by_start=self.answering):
                return card
            kind = self._called(type_, label_or_name(type_) if self.answering else type_)
            refuse_name("reading.no_card", cell, self._shown(cards), type=kind)
        if isinstance(type_, PieceType):
            if cell.text.startswith("{") and ":" in cell.text and not cell.quoted:
                return self.value(opened(cell, type_), type_, what)
            return (self.roster.answered if self.answering else self.roster.mentioned)(cell, type_)
        if isinstance(type_, ListType | MaybeType | RecordType) or type_ is POINT or type_ is PICTURE:
            raise TypeError(f"A {type_} is not read from a single cell.")
        if isinstance(type_, DeckType) or type_ is ANYTHING or type_ is NONE or type_ is BasicType.STEPS:
            return None  # The type has a problem of its own, which the checker has reported.
        assert_never(type_)

    def _list(self, data: Data, type_: ListType, what: str) -> Value:
        items = data.items if isinstance(data, Items) else (data,)
        item_type = without_maybe(type_.item)
        if isinstance(data, Entries) and not (
            isinstance(item_type, RecordType | PieceType) or item_type is PICTURE
        ):
            refuse(data, type_, what)
        if len(items) > limits().list_length:
            exceeded("list_length", data.place, "This list is too long")
        values: list[Value] = []
        each = what if what.startswith("Each") else EACH_ITEM_OF + what if "`" in what else EACH_ITEM
        for item in items:
            with self.going_on():
                for one in self._counted(item, item_type, limits().list_length - len(values)):
                    values.append(self.value(one, type_.item, each))
        return tuple(values)

    def _counted(self, item: Data, type_: Type, room: int) -> Sequence[Data]:
        """`2Cv 6Bd` as eight items. Whatever names a member as it stands is that member."""
        if not isinstance(item, Cell) or not isinstance(type_, ChoiceType):
            return (item,)
        members = self.catalogue.members(type_)
        name = item._replace(text=item.text.removeprefix(f"{type_.name}."))
        if members.find(name, by_start=self.answering):
            return (item,)
        return Counted(item, members, by_start=self.answering).cells(room)

    def _point(self, data: Data, what: str) -> Point:
        parts = data.items if isinstance(data, Items) else ()
        if isinstance(data, Entries) and len(data.entries) == 2:
            by_name = {key.text.lower(): value for key, value in data.entries}
            parts = tuple(by_name[axis] for axis in "xy" if axis in by_name)
        if len(parts) != 2:
            refuse(data, POINT, what)
        return Point(*(self.value(part, NUMBER, "Each part of a point") for part in parts))

    def _record(self, data: Entries, type_: RecordType) -> Record:
        before = len(self.problems)
        given: dict[str, Value] = {}
        for field, value in self.fields(data, type_):
            with self.going_on():
                given[field.name] = self.value(value, field.type, f"`{self._called(field, field.name)}`")
        values = []
        for field in type_.fields.values():
            default = field.default.value if isinstance(field.default, Constant) else None
            if field.default is None and self.answering and is_pictures(field.type):
                default = unasked(field.type, field.name.replace("_", " "))
            elif field.name not in given and field.default is None and len(self.problems) == before:
                kind, name = self._called(type_, type_), self._called(field, field.name)
                fail("reading.missing_field", data.place, type=kind, field=name)
            values.append(given.get(field.name, default))
        return Record((*values, type_))

    def _piece(self, data: Entries, type_: PieceType) -> Piece:
        name = name_in(data)
        text = "" if name is None or is_blank(name) else self.value(name, TEXT, "`name`")
        piece = self.introduced.get(id(data)) or self.roster.introduce(text, type_, data.place)
        first = self._in_full.setdefault(piece, data)
        if first is not data:
            fail("reading.piece_twice", data.place, type=type_, name=shortened(piece.name))
        for field, value in self.fields(data, type_, "name"):
            assert isinstance(field, Fact)
            with self.going_on():
                self.fact(field, (piece,), value)
        return piece


def once(seen: dict[Value, Cell], thing: Value, key: Cell) -> None:
    """Two spellings of one key are the same key twice."""
    first = seen.setdefault(thing, key)
    if first is not key:
        fail("reading.twice", key.place, key=shortened(key.text), first=shortened(first.text))
