"""Tables and grids, with each row's chance."""

from dataclasses import replace

from paperfoe.analysis.parts import bare
from paperfoe.language import marked, tr
from paperfoe.meaning import bodies, code
from paperfoe.meaning.code import Expression
from paperfoe.meaning.hiding import is_hidden
from paperfoe.meaning.printed_words import column_entry
from paperfoe.printing.chances import Chances, Figures, LeftOut
from paperfoe.printing.decisions import is_quoted, run_together, sign_of
from paperfoe.printing.phrases import Phrases
from paperfoe.printing.procedures import procedure, reason_for
from paperfoe.printing.sentences import listed, tr_words, tr_words_in
from paperfoe.printing.sheet import Grid, SheetEntry, Words, styled, text_of, words
from paperfoe.printing.vocabulary import as_heading, name_of, pack_words, shown

Outcome = Expression | bodies.Steps
LEADS = {
    "first": marked("Take the first row that applies."),
    "sum all": marked("Add up all rows that apply."),
    "list all": marked("Take all rows that apply, in this order."),
}
FROM_NUMBER = {True: marked("{value} or more"), False: marked("over {value}")}
"""By whether the end is included."""
FROM_MEMBER = {True: marked("{value} or later"), False: marked("after {value}")}
TO_NUMBER = {True: marked("{value} or less"), False: marked("under {value}")}
TO_MEMBER = {True: marked("{value} or earlier"), False: marked("before {value}")}


def add_table(entry: SheetEntry, table: bodies.Table, say: Phrases, chances: Chances | None) -> None:
    header = _short_headings(table, say) if say.on_aid else [say.of(subject) for subject in table.inputs]
    rows = [[test_words(test) for test in row.tests] for row in table.rows]
    down, across, apology = None, None, ""
    try:
        if chances:
            down, across = chances.of(table, text_of(entry.title), entry.place)
    except LeftOut:
        apology = " " + tr("The chances are left out, as they are too much to work out.")
    if down:
        header.append(words(down.heading))
        rows = [[*cells, words(chance)] for cells, chance in zip(rows, down.each, strict=True)]
    tests = len(header)
    entry.lead = tr_words(LEADS[table.mode])
    if say.on_aid and table.mode == "first" and _has_no_order(table):
        entry.lead = ()
    if table.across:
        header += _columns(table, across)
    else:
        header += (words(pack_words(column_entry(heading))) for heading in table.headings)
    for cells, results in zip(rows, _results(table, say), strict=True):
        cells += results
    if say.on_aid:
        for cells, row in zip(rows, table.rows, strict=True):
            if row.because:
                reason = tr_words("(because {reason})", reason=reason_for(row.because, say))
                cells[-1] = words(cells[-1], styled(words(" ", reason), "aside"))
    elif any(row.because for row in table.rows):
        header.append(tr_words_in("a column", "why"))
        rows = [[*cells, reason_for(row.because, say)] for cells, row in zip(rows, table.rows, strict=True)]
    entry.lead = words(entry.lead, apology)
    over = (say.question(table.across) or say.of(table.across)) if table.across else ()
    if say.on_aid:
        header, over = list(map(as_heading, header)), as_heading(over)
    entry.grid = Grid(header, rows, tests, across=over)


def with_columns(table: bodies.Table, names: list[str]) -> bodies.Table:
    """With only these of its several results, in this order."""

    def kept(outcome: Outcome) -> Outcome:
        assert isinstance(outcome, code.MakeRecord)
        given = {field.name: (field, value) for field, value in outcome.values}
        values = tuple(given[name] for name in names)
        return replace(outcome, values=values) if len(values) > 1 else values[0][1]

    rows = tuple(replace(row, outcomes=tuple(map(kept, row.outcomes))) for row in table.rows)
    return replace(table, headings=tuple(names), rows=rows)


def _short_headings(table: bodies.Table, say: Phrases) -> list[Words]:
    """A question stands for itself. If the whole table is about one thing, no heading need name that."""
    about = {local.variable for subject in table.inputs for local in code.locals_in(subject)}

    def heading(subject: Expression) -> Words:
        match bare(subject):
            case (
                code.ReadFact(fact=thing, arguments=(code.Local(),))
                | code.Call(block=thing, arguments=(code.Local(),))
            ) if len(about) == 1 and not is_hidden(thing):
                return words(name_of(thing))
        return say.of(subject)

    return [say.question(subject) or heading(subject) for subject in table.inputs]


def _has_no_order(table: bodies.Table) -> bool:
    """Whether each row names just what it is for, so that nobody need be told to read from the top."""
    return all(
        test and not test.negated and all(None not in (each.low, each.high) for each in test.intervals)
        for row in table.rows
        for test in row.tests
    )


def _columns(table: bodies.Table, chances: Figures | None) -> list[Words]:
    headings = [test_words(test) for test in table.columns]
    if not chances:
        return headings
    return [
        words(heading, f" ({chances.assumed(each)})")
        for heading, each in zip(headings, chances.each, strict=True)
    ]


def _results(table: bodies.Table, say: Phrases) -> list[list[Words]]:
    """A column that has a loss shows each gain with its +. A grid's cells count as one column."""
    count = len(table.headings)
    rows = [[part for outcome in row.outcomes for part in _parts(outcome, count)] for row in table.rows]
    losses = {x for row in rows for x, part in enumerate(row) if sign_of(part) < 0}
    signed = range(len(table.columns)) if table.across and losses else losses
    return [
        [
            words("+" if x in signed and sign_of(part) > 0 else "", _result(part, say))
            for x, part in enumerate(row)
        ]
        for row in rows
    ]


def _parts(outcome: Outcome, columns: int) -> list[Outcome]:
    if isinstance(outcome, code.MakeRecord) and columns > 1:
        return [value for _, value in outcome.values[:columns]]
    return [outcome]


def _result(value: Outcome, say: Phrases) -> Words:
    if isinstance(value, bodies.Steps):
        return run_together(procedure(value, say)) or tr_words("Do nothing.")
    return say.speech(value) if is_quoted(value) else say.of(value)


def test_words(test: bodies.Test | None) -> Words:
    if test is None:
        return tr_words_in("a cell of a table", "any")
    alternatives = listed([*map(shown, test.values), *map(_interval, test.intervals)], "or")
    return (
        tr_words_in("a cell of a table", "not {values}", values=alternatives)
        if test.negated
        else alternatives
    )


def _interval(span: bodies.Interval) -> Words:
    is_number = isinstance(span.high if span.low is None else span.low, int | float)
    if span.high is None:
        return tr_words((FROM_NUMBER if is_number else FROM_MEMBER)[span.low_included], value=shown(span.low))
    if span.low is None:
        return tr_words((TO_NUMBER if is_number else TO_MEMBER)[span.high_included], value=shown(span.high))
    low, high = shown(span.low), shown(span.high)
    return (
        words(low, "–", high)
        if is_number and span.low >= 0
        else tr_words("{low} to {high}", low=low, high=high)
    )
