"""Spreadsheets turn a range such as `1-3` into a date. Which range it was depends on the country."""

import re
from datetime import date, timedelta

from paperfoe.files.cells import Cell
from paperfoe.files.text import plain_dashes
from paperfoe.problems import Problem, problem

# English, German, French, Spanish, Italian and Dutch.
MONTHS = (
    "jan january januar janv ene gen",
    "feb february februar févr fév",
    "mar march mär märz mrz mars mrt",
    "apr april avr abr",
    "may mai mag mei",
    "jun june juni juin giu",
    "jul july juli juil lug",
    "aug august août ago",
    "sep sept september set",
    "oct october okt oktober ott",
    "nov november",
    "dec december dez dezember déc dic",
)
MONTH_NUMBERS = {name: number for number, names in enumerate(MONTHS, 1) for name in names.split()}

TIME = r"(?:[ t]\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)?"
DAY_FIRST = re.compile(rf"(?P<day>\d\d?)(?:[-/ ]|\. ?)(?P<month>[^\W\d]+)\.?(?:[-/ ]\d{{2,4}})?{TIME}")
MONTH_FIRST = re.compile(r"(?P<month>[^\W\d]+)\.?[-/ ](?P<day>\d\d?)(?:,? \d{4})?")
YEAR_FIRST = re.compile(rf"\d{{4}}([-/.])(\d\d?)\1(\d\d?){TIME}")
YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(?:\d{{4}}|\d\d){TIME}")
NO_YEAR = re.compile(r"(\d\d?)[.月] ?(\d\d?)[.日]")

FIRST_SERIAL_DAY = date(1899, 12, 30)
LIKELY_SERIALS = range(36_526, 73_051)
"""The years 2000 to 2099, as a spreadsheet counts days."""


def date_trouble(cell: Cell, under_dice: bool) -> Problem | None:
    """The problem to report if this cell, where a number or a range belongs, holds a date.

    45294 and `1/3` count as dates only `under_dice`, which can roll neither.
    """
    numbers = _month_and_day(plain_dashes(cell.text).lower(), under_dice) if len(cell.text) < 40 else None
    if numbers is None:
        return None
    return problem("files.date", cell.place, text=cell.text, low=min(numbers), high=max(numbers))


def _month_and_day(text: str, under_dice: bool) -> tuple[int, int] | None:
    if found := DAY_FIRST.fullmatch(text) or MONTH_FIRST.fullmatch(text):
        month = MONTH_NUMBERS.get(found["month"])
        return (month, int(found["day"])) if month else None
    if under_dice and (found := re.fullmatch(r"(\d\d?)/(\d\d?)", text)):
        return int(found[1]), int(found[2])
    if found := NO_YEAR.fullmatch(text):
        return int(found[1]), int(found[2])
    if found := YEAR_FIRST.fullmatch(text):
        return int(found[2]), int(found[3])
    if found := YEAR_LAST.fullmatch(text):
        return int(found[1]), int(found[3])
    if (
        under_dice
        and (found := re.fullmatch(r"(\d{5})(?:[.,]0+)?", text))
        and int(found[1]) in LIKELY_SERIALS
    ):
        day = FIRST_SERIAL_DAY + timedelta(int(found[1]))
        return day.month, day.day
    return None
