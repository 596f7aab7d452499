"""The words for a table: the rows that did not match, and those that did."""

from __future__ import annotations

from itertools import groupby

from paperfoe.engine.trace import LookedUp
from paperfoe.game.why.figures import numbers_in
from paperfoe.game.why.reasons import (
    Reason,
    clipped,
    listed,
    sentence,
    shown,
    small,
    values_data,
    values_words,
)
from paperfoe.meaning.bodies import Row

MOST_APART = 3
"""More rows than this that miss for one reason share a line."""
MOST_MISSED = 30


def rows_tried(looked: LookedUp) -> list[Reason]:
    table, matched = looked.table, dict(looked.rows)
    names = [clipped(heading.place.words) for heading in table.inputs]
    found: list[Reason] = []
    missed: list[Row] = []
    for row in table.rows:
        if row not in matched:
            missed.append(row)
            continue
        found += [*_missed_rows(looked, names, missed), _matched_row(looked, names, row, matched[row])]
        missed = []
        if table.mode == "first":
            return found
    return found + _missed_rows(looked, names, missed)


def _missed_rows(looked: LookedUp, names: list[str], rows: list[Row]) -> list[Reason]:
    found = []
    for at, run in groupby(rows, key=looked.failed_input):
        alike = list(run)
        if at is None:
            continue
        value = looked.inputs[at]
        for group in [alike] if len(alike) > MOST_APART else [[row] for row in alike]:
            tests = listed([*dict.fromkeys(test.place.words for row in group if (test := row.tests[at]))])
            noun = "rows" if len(group) > 1 else "row"
            it = shown(value, rivals=numbers_in((), tests))
            text = f"No: the {noun} for {names[at]} {tests} (it is {it})."
            found.append(
                Reason("row", text, group[0].place, (), {"held": False, "values": {names[at]: small(value)}})
            )
    if len(found) > MOST_MISSED:
        return [Reason("note", f"No: {len(rows)} other rows.", rows[0].place)]
    return found


def _matched_row(looked: LookedUp, names: list[str], row: Row, because: str | None) -> Reason:
    table = looked.table
    values = {names[at]: value for at, value in looked.inputs.items() if row.tests[at]}
    tests = [f"{names[at]} {test.place.words}" for at, test in enumerate(row.tests) if test]
    text = f"Yes: the row for {clipped(', '.join(tests), 200) or 'anything else'}"
    if table.across is not None and looked.column is not None:
        heading, test = clipped(table.across.place.words), table.columns[looked.column]
        text += f", in the column for {heading} {test.place.words if test else 'any'}"
        values |= {heading: looked.across} if test else {}
        tests += [f"{heading} {test.place.words}"] if test else []
    unsaid = {name: value for name, value in values.items() if f"{name} {shown(value)}" not in tests}
    text += f" ({values_words(unsaid, ' '.join(tests))})" if unsaid else ""
    text += f", because {because}" if because else ""
    details = {"held": True, "values": values_data(values)} | ({"because": because} if because else {})
    return Reason("row", sentence(text), row.place, (), details)
