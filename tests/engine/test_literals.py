"""A value that is written out is held to the same limits as one that the rules work out."""

import pytest

from paperfoe.files.limits import changed_limits
from support import checked

DECK = 'deck d of C:\n    words: text = ""\n'
TEXTS = {
    "a rule": 'steps turn:\n    say "@"',
    "a text with braces": 'steps turn:\n    say "@{1}"',
    "a list that is folded": 'fact n: number\ndefine both = ["a", "@"]',
    "a cell": "table t:\n    | d6 | r: text |\n    | any | @ |",
    "a test": 'table t(w: text):\n    | w | r |\n    | "@" | 1 |',
    "a card's name": DECK + 'card "@" in d',
    "a card's field": DECK + 'card "A" in d:\n    words = "@"',
    "a table of cards": DECK + "cards in d:\n    | name | words |\n    | A | @ |",
    "a record's default": 'record R:\n    words: text = "@"',
    "a fact's question": 'fact n: number\nfact seen: yes/no, ask "@"',
    "an ask": 'steps turn:\n    IF ask "@" THEN say 1',
    "a BECAUSE": 'rules r:\n    ALWAYS 1 BECAUSE "@"',
    "a row's BECAUSE": "table t:\n    | d6 || r | because |\n    | any || 1 | @ |",
    "an event's title": 'fact n: number\nevent hit "@":\n    say 1',
    "an example's title": 'fact n: number\nexample "@":\n    expect 1 = 1',
}
NUMBERS = {
    "a rule": "define n = @",
    "a list that is folded": "define n = [1, -@]",
    "a cell": "table t:\n    | d6 | r |\n    | any | @ |",
    "a test": "table t(n: number):\n    | n | r |\n    | < @ | 1 |",
    "a record's default": "record R:\n    n: number = @",
    "a die": "define n = d@",
}
LISTS = {
    "a list": "define xs = [@]",
    "a list that is not folded": "fact n: number\ndefine xs = [@ + n]",
    "a cell": "table t:\n    | d6 | r |\n    | any | [@] |",
}
CASES = [
    pytest.param(limit, rules, fill, id=f"{limit}: {name}")
    for limit, written, fill in [
        ("text_length", TEXTS, lambda size: "x" * size),
        ("number_size", NUMBERS, str),
        ("list_length", LISTS, lambda size: ", ".join("1" * size)),
    ]
    for name, rules in written.items()
]


def limits_met(program):
    return [(found.values.get("name"), found.place.line) for found in program.problems]


@pytest.mark.parametrize(("limit", "rules", "fill"), CASES)
def test_one_past_the_limit_is_refused_at_its_line(limit, rules, fill):
    with changed_limits(**{limit: 40}):
        assert limits_met(checked(rules.replace("@", fill(40)))) == []
        line = rules[: rules.index("@")].count("\n") + 1
        assert limits_met(checked(rules.replace("@", fill(41)))) == [(limit, line)]


@pytest.mark.parametrize("row", ["@,a", "a,@"])
def test_a_spreadsheet_is_held_to_it_too(row):
    sheet = "w,r: text\n" + row.replace("@", "x" * 41)
    with changed_limits(text_length=40):
        program = checked('table t(w: text) from "t.csv"', files={"t.csv": sheet})
    assert limits_met(program) == [("text_length", 2)]


def test_a_choice_as_a_list():
    with changed_limits(list_length=2):
        assert limits_met(checked("choice C: A, B, E\ndefine xs = C")) == [("list_length", 2)]


def test_defaults_that_double_with_each_record():
    rules = "record R0:\n    n: number = 1\n"
    rules += "".join(f"record R{n + 1}:\n    a: R{n} = R{n}()\n    b: R{n} = R{n}()\n" for n in range(40))
    with changed_limits(memory=1000):
        assert {name for name, _ in limits_met(checked(rules))} == {"memory"}
