"""Shaped tables as rule text."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from paperfoe.files.text import plain_dashes
from paperfoe.problems import Source
from paperfoe.sharing.importing.dice import ends_of
from paperfoe.sharing.importing.naming import Names, as_name, capitalised, table_names
from paperfoe.sharing.importing.shaping import ImportedTable, Input
from paperfoe.sharing.importing.words import tidy
from paperfoe.syntax.formatter import format_text

AMOUNT = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,8})(?:\.[0-9]{1,6}|,[0-9]{1,2})?")
FAR = 1_000_000
"""Stands for an open end, as a range needs both."""
WIDTH = 100


def write_rules(tables: Sequence[ImportedTable], opening: Sequence[str]) -> tuple[str, list[str]]:
    """The text, and the names that the tables were given."""
    names = table_names([list(_titles(table)) for table in tables])
    writer = Writer(names)
    parts = ["\n".join(_comments(opening))]
    for table, name in zip(tables, names, strict=True):
        parts += writer.declarations(table, name)
    return format_text(Source("imported.rules", "\n\n".join(parts) + "\n")), names


def _titles(table: ImportedTable) -> Iterator[str]:
    """Ever fuller ways to call it."""
    title = table.title
    yield title
    yield f"{title} {table.labels[0]}"
    for outer in table.within[:4]:
        title = f"{outer} {title}"
        yield title


class Writer:
    def __init__(self, tables: Sequence[str]) -> None:
        self.tables = set(tables)
        self.types = Names()

    def declarations(self, table: ImportedTable, name: str) -> list[str]:
        """The table, after any choices that it needs."""
        choices: list[str] = []
        parameters, columns, local = [], [], Names()
        for source in table.inputs:
            tests = [", ".join(map(str, spans)) for spans in source.spans]
            if source.dice:
                columns.append([source.dice, *tests])
                continue
            parameter = as_name(source.label, "input")
            # In a script with no capitals, it could also be taken for a member.
            clashes = parameter in self.tables or parameter == capitalised(parameter)
            parameter = local.claim(f"which_{parameter}" if clashes else parameter)
            type_name, tests = (_range(source), tests) if tests else self._choice(source, name, choices)
            parameters.append(f"{parameter}: {type_name}")
            columns.append([parameter, *tests])
        for label, cells in zip(table.labels, zip(*table.results, strict=True), strict=True):
            columns.append(_result(local.claim(as_name(label, "result")), cells, amounts=bool(parameters)))
        count = len(table.inputs)
        divider = "||" if len(table.labels) > 1 else "|"
        rows = [
            f"    | {' | '.join(row[:count])} {divider} {' | '.join(row[count:])} |"
            for row in zip(*columns, strict=True)
        ]
        heading = f"table {name}({', '.join(parameters)}):" if parameters else f"table {name}:"
        said = [table.title] * (table.title.lower() != name.replace("_", " ")) + _lost_labels(table)
        return [*choices, "\n".join([*_comments([*said, *table.remarks]), heading, *rows])]

    def _choice(self, source: Input, table: str, choices: list[str]) -> tuple[str, list[str]]:
        """A choice has a member for each word that can be looked up, so `check` finds no gap beyond them."""
        names = Names()
        members = {key: names.claim(self._member(key)) for key in dict.fromkeys(source.keys)}
        type_name = self.types.claim(capitalised(f"{table}_key"))
        listed = textwrap.fill(
            ", ".join(members.values()), WIDTH, subsequent_indent="    ", break_long_words=False
        )
        choices.append(f"choice {type_name}: {listed}")
        return type_name, [members[key] for key in source.keys]

    def _member(self, key: str) -> str:
        name = capitalised(as_name(key, "item"))
        return f"{name}_item" if name in self.tables or name.endswith("_key") or name == "Any" else name


def _range(source: Input) -> str:
    spans = [span for row in source.spans for span in row]
    open_below, open_above = (any(span[end] is None for span in spans) for end in (0, 1))
    if open_below and open_above:
        return "whole number"
    return (
        f"{-FAR if open_below else min(ends_of(spans))} to {max(*ends_of(spans), FAR * open_above or -FAR)}"
    )


def _result(field: str, cells: Sequence[str], amounts: bool) -> list[str]:
    if amounts and all(AMOUNT.fullmatch(plain_dashes(cell)) for cell in cells):
        return [field, *(plain_dashes(cell).replace(",", ".") for cell in cells)]
    return [
        f"{field}: text",
        *(cell.replace("{", "{{").replace("}", "}}").replace("|", "\\|") for cell in cells),
    ]


def _lost_labels(table: ImportedTable) -> list[str]:
    """Headers too long to be kept whole as names."""
    return [f"Column: {label}" for label in table.labels if len(label) > 60]


def _comments(remarks: Sequence[str]) -> list[str]:
    return [
        f"# {line}"
        for remark in remarks
        for line in textwrap.wrap(tidy(remark), WIDTH, break_long_words=False, break_on_hyphens=False)
    ]
