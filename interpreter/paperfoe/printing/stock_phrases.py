"""The entries of paperfoe's catalogue that are made from tables: comparisons, and the built-in functions."""

from collections.abc import Iterator

from paperfoe.functions import FUNCTIONS
from paperfoe.language.entries import Entry
from paperfoe.meaning.functions import BuiltIn, Takes
from paperfoe.meaning.types import YES_NO

CONDITION, VALUE = "after “if”", "a value"
OF_NUMBERS = {
    "=": "is",
    "!=": "is not",
    "<": "is under",
    "<=": "is at most",
    ">": "is over",
    ">=": "is at least",
}
OF_MEMBERS = OF_NUMBERS | {
    "<": "comes before",
    "<=": "is or comes before",
    ">": "comes after",
    ">=": "is or comes after",
}
WAY = " the cheapest way from {start} to {goal}, stepping from {here} to {there} among {links}"


def comparison_entry(verb: str) -> Entry:
    return Entry(f"{{left}} {verb} {{right}}", None, CONDITION)


def function_entry(function: BuiltIn) -> Entry:
    """Its places have the names of its parameters. A plural follows the last of them."""
    if Takes.STOP in function.takes.values():
        cost = " at a cost of {cost}" if "cost" in function.takes else ""
        return Entry(function.printed + WAY + cost, None, VALUE)
    many = function.printed.format(*(f"{{{name}}}" for name in function.takes))
    one = many.replace("} decimals", "} decimal")
    return Entry(one, many if many != one else None, CONDITION if function.gives is YES_NO else VALUE)


def stock_entries() -> Iterator[Entry]:
    yield from map(comparison_entry, {*OF_NUMBERS.values(), *OF_MEMBERS.values()})
    for function in FUNCTIONS.values():
        yield from map(function_entry, filter(None, (function, function.longer)))
