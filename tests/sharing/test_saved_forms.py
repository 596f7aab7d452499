"""A whole pack, with each kind of file saved in each way that people save it, gives one result."""

import re
from pathlib import Path

import pytest

from support.systems import WINDOWS

FILES = {
    "pack.yaml": "format: 1\nname: cafe-bot\nversion: 1.0\n",
    "bot.rules": """
choice Mood: Calm, Very_bold
fact mood: Mood
fact shifts: list of number
deck events of Event:
    text: text
    cost: number
cards in events from "cards.csv"
table reaction from "table.csv"
steps turn:
    let card = events["Café"]
    let found = roll reaction
    IF count(events) - 1 = 2 THEN:
        say "Olé: {card.text} {card.cost} {found.order} {found.move + sum(shifts)}"
""",
    "cards.csv": 'name,copies,text,cost\nCafé,2,"Go, fast",-1.5\nWait,1,"Two\nlines",3\n',
    "table.csv": 'd6,mood,||,move,order: text\n1-3,Very_bold,,-2.5,"Hold, señor"\n'
    "4-6,any,,1,Go\n1-3,Calm,,0,Go\n",
    "scenarios/demo.yaml": "mood: very-bold  # très\nshifts:\n    - -1\n    - 0.25\n",
}


def in_sheets(change):
    return lambda name, text: change(text) if name.endswith(".csv") else text


def semicolons(text):
    return re.sub(r",(?! )", ";", text).replace(".", ",")


def lines(change):
    return in_sheets(lambda text: re.sub(r"(?m)^(?:\"[^\"]*\"|[^\n])+", lambda line: change(line[0]), text))


FORMS = {
    **{name: lambda _, text, name=name: text.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    **{f"dash {ord(dash):x}": lambda _, text, dash=dash: text.replace("-", dash) for dash in "‐‑‒–—−"},
    "CRLF": lambda _, text: text.replace("\n", "\r\n"),
    "no last newline": lambda _, text: text.rstrip(),
    "tabs": lambda _, text: text.replace("    ", "\t"),
    "spaces at line ends": lambda _, text: text.replace("\n", "  \n"),
    "semicolons": in_sheets(semicolons),
    "tab-separated": in_sheets(lambda text: re.sub(",(?! )", "\t", text)),
    "title": in_sheets(lambda text: f"My table, second draft\n\n{text}"),
    "stray spaces": in_sheets(lambda text: re.sub(",(?! )", " , ", text)),
    "empty rows and columns": lines(lambda line: f",{line},,\n,,"),
    "header in capitals": in_sheets(lambda text: re.sub("^.*", lambda line: line[0].upper(), text)),
    "header capitalised": in_sheets(lambda text: re.sub("^.*", lambda line: line[0].title(), text)),
}


def save(change):
    for name, text in FILES.items():
        saved = change(name, text)
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(saved if isinstance(saved, bytes) else saved.encode())


@pytest.mark.parametrize("form", FORMS)
def test_the_form_makes_no_difference(paperfoe, form):
    save(FORMS[form])
    assert (
        paperfoe("run", ".", "--scenario", "demo", "--rolls", 2) == "Olé: Go, fast -1.5 Hold, señor -3.25\n"
    )


@pytest.mark.parametrize("date", ["3-Jan", "2024-01-03", "45294"])
def test_a_range_that_became_a_date_is_named(paperfoe, date):
    save(lambda _, text: text.replace("1-3", date, 1))
    assert f"table.csv:2:1: error: `{date}` is a date" in paperfoe("check", ".", code=1)


def test_escapes_in_a_packs_files_never_reach_the_terminal(paperfoe):
    save(lambda _, text: text.replace("Go, fast", "\x1b]0;a\x07\x1b[2J\x9b1m"))
    said = paperfoe("run", ".", "--scenario", "demo", "--rolls", 2, "--why")
    save(lambda _, text: text.replace("-1.5", "\x1b]0;a\x07").replace("cost\n", "cost\n\x1b[2J"))
    # Windows allows no control character below 20 in a name.
    Path("\x9b2J.rules" if WINDOWS else "\x1b]0;b\x07.rules").write_text("slip")
    assert not re.search("[\x1b\x07\x9b]", said + paperfoe("check", ".", code=1))
