"""`table`: rules in rows, and grids."""

import re
from collections.abc import Sequence
from functools import partial

from paperfoe.checker.blocks.results import Results
from paperfoe.checker.declarations.annotations import written_type
from paperfoe.checker.scope import Scope, unknown
from paperfoe.checker.tables.header import Heading, Layout, read_layout, repeats_header
from paperfoe.checker.tables.input_cells import Tests
from paperfoe.checker.tables.result_cells import Values, reason_in, step_in
from paperfoe.checker.tables.spelling import STEPS_PER_NAME, Spelling, as_name
from paperfoe.checker.values import expressions, lookup, unknown_names
from paperfoe.checker.values.calls import STEPS_PER_FIELD
from paperfoe.checker.values.coercion import Fits, described, fit, fits
from paperfoe.files.cells import Cell, Row
from paperfoe.meaning import bodies, code
from paperfoe.meaning.code import Expression
from paperfoe.meaning.types import ANYTHING, TEXT, Field, RecordType, Type, without_maybe
from paperfoe.problems import Place
from paperfoe.problems.english import quoted_names
from paperfoe.syntax import tree
from paperfoe.syntax.cells import locator
from paperfoe.syntax.parser import parse_expression, parse_type
from paperfoe.syntax.words import is_word

WORD = re.compile(r"\w+")


class TableChecker:
    """Reads a header, then any number of rows for it: the table's own, and those of its extensions.

    `results` is `None` where the rows hold steps. `sheet` says that cells come from a spreadsheet.
    """

    def __init__(self, layout: Layout, results: Results | None, scope: Scope, *, sheet: bool) -> None:
        self.layout, self.results, self.scope, self.sheet = layout, results, scope, sheet
        mentioned = len(scope.findings.mentions)
        self.inputs = tuple(self._input(cell) for cell in layout.inputs)
        self.across = layout.across and self._input(layout.across)
        tests = self.across and Tests(self.across, scope, loosely=sheet)
        self.columns = tuple(tests.read(cell) for cell in layout.columns) if tests else ()
        self.record: RecordType | None = None
        self._own_record = False
        """Whether the columns themselves declare the record, so that its fields' types are inferred."""
        self.fields: list[Field] = []
        self.defaults: list[tuple[Field, Expression]] = []
        self.values: list[Values] = []
        if results:
            self._read_headings(results)
        self._in_header = scope.findings.mentions[mentioned:]

    def rows(
        self, rows: Sequence[Row], scope: Scope, *, sheet: bool, layout: Layout | None = None
    ) -> list[bodies.Row]:
        layout = layout or self.layout
        split = [parts for row in rows if (parts := scope.attempt(partial(layout.split, row)))]
        readers = [Tests(subject, scope, loosely=sheet) for subject in self.inputs]
        tests = [tuple(map(Tests.read, readers, row.tests)) for row in split]
        outcomes = self._outcomes([row.results for row in split], scope, sheet)
        return [
            bodies.Row(row.place, row_tests, row_outcomes, reason_in(row.because, scope))
            for row, row_tests, row_outcomes in zip(split, tests, outcomes, strict=True)
        ]

    def more_rows(self, rows: Sequence[Row], scope: Scope, *, sheet: bool) -> list[bodies.Row]:
        """An extension's rows, which may repeat the header."""
        if not (rows and rows[0].cells and repeats_header(rows[0], self.layout)):
            return self.rows(rows, scope, sheet=sheet)
        layout = scope.attempt(lambda: read_layout(rows[0]))
        if layout and layout.names == self.layout.names:
            self._mention_header(layout)
            return self.rows(rows[1:], scope, sheet=sheet, layout=layout)
        if layout:
            scope.report("meaning.other_header", rows[0].place, header=self.layout.header.place.words)
        return []

    def table(self, place: Place, rows: list[bodies.Row], mode: bodies.Mode) -> bodies.Table:
        headings = () if self.across else tuple(heading.name.text for heading in self.layout.headings)
        return bodies.Table(place, self.inputs, tuple(rows), mode, headings, self.across, self.columns)

    def _mention_header(self, repeated: Layout) -> None:
        """Each word of a repeated header means what it does in the first."""
        meanings = {field.place: field for field in self.fields} | dict(self._in_header)
        for first, again in zip(self.layout.parts, repeated.parts, strict=False):
            if first and again and first.place in meanings:
                self.scope.mention(again.place, meanings[first.place])
            elif first and again:
                for word, same in zip(WORD.finditer(first.text), WORD.finditer(again.text), strict=False):
                    if word[0] == same[0] and (meaning := meanings.get(locator(first)(*word.span()))):
                        self.scope.mention(locator(again)(*same.span()), meaning)

    def _input(self, cell: Cell) -> Expression:
        written = Spelling(self.scope).mended_input(cell) if self.sheet else cell
        node = self.scope.attempt(lambda: parse_expression(written))
        if isinstance(node, tree.Name) and self._could_be_result(node, cell):
            return self.scope.report("meaning.missing_divider", cell.place, name=node.text)
        return expressions.value(node, self.scope) if node else unknown(cell.place)

    def _could_be_result(self, name: tree.Name, cell: Cell) -> bool:
        layout, scope = self.layout, self.scope
        if layout.header.divider is not None or layout.across or cell is layout.inputs[0]:
            return False
        return not lookup.is_known(name, scope) and not unknown_names.nearest(name.text, scope)

    def _read_headings(self, results: Results) -> None:
        headings, stated = self.layout.headings, results.stated and without_maybe(results.stated)
        if len(headings) > 1:
            self._read_fields(results, stated)
            return
        written = self._type_of(headings[0])
        if written and results.stated is None:
            results.stated = results.hint = written
        elif written and results.stated and fits(written, results.stated) is Fits.NEVER:
            self._wrong_type(headings[0], written, results.stated)
            written = None
        self.values = [Values(headings[0].name.text, results, words=_is_text(written))]

    def _read_fields(self, results: Results, stated: Type | None) -> None:
        """Several columns make a record: the stated one, or one of their own."""
        header, scope = self.layout.header, self.scope
        own = not isinstance(stated, RecordType)
        record = (
            stated if isinstance(stated, RecordType) else RecordType(f"{results.name} row", header.place, "")
        )
        if own and self.sheet:
            scope.findings.from_sheets.add(record)
        for heading in self.layout.headings:
            written = self._type_of(heading)
            field = self._new_field(record, heading) if own else self._field_of(record, heading)
            scope.findings.spend(len(record.fields) // 2)
            if field in self.fields:
                scope.report("meaning.field_twice", heading.name.place, name=field.name)
            if written and not own and fits(written, field.type) is Fits.NEVER:
                self._wrong_type(heading, written, field.type)
            scope.findings.finish(field)
            column = Results(field.name, written if own else field.type)
            self.fields.append(field)
            self.values.append(Values(field.name, column, words=_is_text(written), default=field.default))
        missing = [field for field in record.fields.values() if field not in self.fields]
        for field in missing:
            scope.findings.finish(field)
        self.defaults = [(field, field.default) for field in missing if field.default]
        if len(self.defaults) < len(missing) and all(field.index >= 0 for field in self.fields):
            names = quoted_names(field.name for field in missing if not field.default)
            scope.report("meaning.missing_fields", header.place, kind=record.name, fields=names)
        self.record, self._own_record = record, own
        results.add(code.MakeRecord(header.place, record, ()), scope)

    def _new_field(self, record: RecordType, heading: Heading) -> Field:
        name = as_name(heading.name.text) if self.sheet else "_".join(heading.name.text.split())
        if not is_word(name):
            self.scope.report("meaning.heading_not_a_name", heading.name.place, words=heading.name.text)
        field = Field(name, heading.name.place, "", ANYTHING, len(record.fields))
        return record.fields.setdefault(name, field)

    def _field_of(self, record: RecordType, heading: Heading) -> Field:
        name, place = heading.name.text, heading.name.place
        self.scope.findings.spend(STEPS_PER_NAME * len(record.fields))
        by_loose_name = {as_name(key): field for key, field in record.fields.items()}
        if field := record.fields.get(name) or by_loose_name.get(as_name(name)):
            self.scope.mention(place, field)
            return field
        self.scope.report(
            "meaning.no_such_field",
            place,
            kind=record.name,
            name=name,
            fields=quoted_names(record.fields),
            suggestion=self.scope.findings.closest(name, record.fields),
        )
        return Field(name, place, "", ANYTHING, -1)

    def _type_of(self, heading: Heading) -> Type | None:
        cell = heading.type
        if cell is None:
            return None
        if cell.text.casefold() == "text":
            return TEXT
        written = Spelling(self.scope).mended(cell, decimals=True) if self.sheet else cell
        node = self.scope.attempt(lambda: parse_type(written))
        return written_type(node, self.scope) if node else ANYTHING

    def _wrong_type(self, heading: Heading, have: Type, wanted: Type) -> None:
        self.scope.report(
            "meaning.heading_type",
            heading.name.place,
            name=heading.name.text,
            have=described(have),
            wanted=described(wanted),
        )

    def _outcomes(
        self, rows: list[tuple[Cell, ...]], scope: Scope, sheet: bool
    ) -> Sequence[tuple[Expression | bodies.Steps, ...]]:
        if not self.values:
            return [tuple(step_in(cell, scope) for cell in cells) for cells in rows]
        if self.record is None:
            found = iter(
                self.values[0].read([cell for cells in rows for cell in cells], scope, loosely=sheet)
            )
            return [tuple(next(found) for _ in cells) for cells in rows]
        columns = [
            values.read([cells[index] for cells in rows], scope, loosely=sheet)
            for index, values in enumerate(self.values)
        ]
        for field, values in zip(self.fields, self.values, strict=True):
            field.type = values.results.type if self._own_record else field.type
        return [
            (self._row_record(cells[0].place.through(cells[-1].place), self.record, made, scope),)
            for cells, made in zip(rows, zip(*columns, strict=True), strict=True)
        ]

    def _row_record(
        self, place: Place, record: RecordType, made: tuple[Expression, ...], scope: Scope
    ) -> Expression:
        scope.findings.spend(STEPS_PER_FIELD * len(self.defaults))
        values = (
            (field, fit(value, field.type, scope, f"`{field}`"))
            for field, value in zip(self.fields, made, strict=True)
        )
        return code.MakeRecord(place, record, (*values, *self.defaults))


def _is_text(type_: Type | None) -> bool:
    return type_ is not None and without_maybe(type_) is TEXT
