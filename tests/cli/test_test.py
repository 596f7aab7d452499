from xml.etree import ElementTree

import pytest

from support.command_line import paperfoe, write, write_pack

SENTRY = """\
fact wounds: 0 to 3
rules order:
    IF wounds >= 2 THEN "Flee" BECAUSE "he is hurt"
    OTHERWISE "Hold"
example "Hurt":
    given wounds = 2
    expect order = "Flee"
"""
FAILING = 'example "Brave <&> \\"still\\"":\n    given wounds = 3\n    expect order = "Charge"\n'
PARTS = """\
deck orders of Order:
    speed: 1 to 6 = 1
card "Walk" in orders
card "Run" in orders
table luck:
    | d6  | luck |
    | 1-3 | 0    |
    | 4-6 | 1    |
table reach(far: yes/no):
    | d6 \\ far | yes | no |
    | any      | 2   | 1  |
example "One of each":
    given cards "Walk"
    given rolls 1
    let card = draw from orders
    expect roll luck + roll reach(yes) = 2
"""


def test_passing_examples_are_counted():
    write("sentry.rules", SENTRY)
    assert paperfoe("test sentry.rules") == (0, "sentry: 1 example passed.\n", "")


def test_a_failed_expect_shows_both_sides_and_the_why():
    write("sentry.rules", SENTRY + FAILING)
    ran = paperfoe("test sentry.rules")
    assert ran.code == 1
    assert all(words in ran.out for words in ("sentry.rules:10", "Flee", "Charge", "he is hurt", "1 failed"))


def test_an_endless_example_is_the_last_to_be_run():
    write("loop.rules", 'example "Endless":\n    WHILE yes:\n        let a = 1\n' * 3)
    ran = paperfoe("test loop.rules --limit steps=1000")
    assert (ran.code, ran.out.count("the `steps` limit")) == (1, 1)
    assert "2 later examples not run" in ran.out


def test_a_broken_pack_fails_and_the_others_still_run():
    write("a.rules", "define a = b\n")
    write("b.rules", SENTRY)
    ran = paperfoe("test .")
    assert ran.code == 1
    assert "[unknown-name]" in ran.err
    assert "b: 1 example passed." in ran.out


def test_junit_lists_each_example_and_each_pack_that_could_not_run():
    write("a.rules", "define a = b # \x01\n")
    write("b.rules", SENTRY + FAILING)
    assert paperfoe("test . --junit out/results.xml").code == 1
    root = ElementTree.parse("out/results.xml").getroot()
    assert [root.get(total) for total in ("tests", "failures", "errors")] == ["3", "1", "1"]
    [failed] = root.findall("*/testcase[failure]")
    assert (failed.get("name"), failed.get("line")) == ('Brave <&> "still"', "8")
    assert "he is hurt" in failed.findtext("failure")


def test_coverage_names_each_rule_row_cell_and_card_never_reached():
    write("bot.rules", SENTRY + PARTS)
    ran = paperfoe("test bot.rules --coverage")
    assert ran.code == 0
    assert ran.out.splitlines()[1:] == [
        "Coverage: 50% (4 of 8 rules, rows, cells and cards).",
        '  bot.rules:4: never reached: rule of order: OTHERWISE "Hold"',
        "  bot.rules:11: never reached: card in orders: Run",
        "  bot.rules:15: never reached: row of luck: | 4-6 | 1 |",
        "  bot.rules:18: never reached: cell of reach: row any, column no",
    ]


@pytest.mark.parametrize(
    ("least", "code"), [("50", 0), ("50.1", 1), ("100%", 1), ("101", 2), ("most", 2), ("nan", 2)]
)
def test_min_coverage(least, code):
    write("sentry.rules", SENTRY)
    assert paperfoe(f"test sentry.rules --min-coverage {least}").code == code


def test_an_add_on_runs_its_own_examples_and_is_measured_on_its_own_lines():
    write_pack("sentry", SENTRY)
    brave = 'extend rules order:\n    IF wounds >= 2 THEN "Charge"\n'
    write_pack("brave", brave + FAILING, extends="sentry")
    assert paperfoe("test brave --min-coverage 100").code == 0
    assert "1 example passed, 1 failed" in paperfoe("test sentry --with brave").out
