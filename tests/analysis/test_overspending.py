from textwrap import dedent, indent

import pytest

from paperfoe.analysis.lints import lint
from support import program_of

PURSE = "fact coins: 0 to 20 = 5\nfact price: 1 to 6, each turn\n"
PAY = "steps pay(amount: whole number):\n    remove amount from coins\n"


def turn(steps, facts=PURSE, others=""):
    return f"{facts}steps turn:\n{indent(dedent(steps).strip(), '    ')}\n{others}"


def overspends(text):
    return [found for found in lint(program_of(text)) if found.code == "out-of-range"]


def test_the_case_is_the_soonest_failure_and_a_guard_is_the_first_advice():
    [found] = overspends(turn("WHILE coins > 0:\n    remove price from coins"))
    assert found.message == (
        "This comes to -1 when `price` is 6 and `coins` is 5, but `coins` must be 0 to 20. "
        "That stopped a trial game in turn 1."
    )
    assert (found.severity, found.to_json()["example"]) == ("warning", {"coins": 5, "price": 6})
    assert found.hint.index("IF coins >= price") < found.hint.index("clamped")


@pytest.mark.parametrize(
    "text",
    [
        turn("IF coins > 0 THEN remove price from coins"),
        turn("IF coins = 0 THEN stop\nremove price from coins"),
        turn("IF coins > 0 THEN do pay(price)", others=PAY),
        turn("IF coins >= price THEN:\n    REPEAT 2 TIMES:\n        do pay(price)", others=PAY),
        turn("IF coins >= 3 THEN:\n    FOR EACH n IN 1 to 3:\n        do pay(n)", others=PAY),
        turn("REPEAT:\n    remove d6 from coins\nUNTIL coins <= 0"),
        turn("IF coins < 20 THEN add price to coins"),
        turn("IF coins > 0 THEN remove price from coins", PURSE.replace("0 to 20 = 5", "0 to 900 = 900")),
        turn("IF coins > 0 AND d100 = 100 THEN remove price from coins"),
        turn(
            "FOR EACH ship IN Ship WHERE ship.fuel > 0:\n    remove d3 from ship.fuel",
            'piece Ship:\n    fuel: 0 to 9 = 4\nsteps setup:\n    let ship = Ship("Kestrel")\n',
        ),
        turn("stop", others='event raid "A raid":\n    IF coins > 0 THEN remove 2 from coins\n'),
        f"{PURSE}steps shop:\n    IF coins > 0 THEN remove price from coins\n",
    ],
)
def test_a_guard_that_is_not_enough(text):
    [found] = overspends(text)
    assert (found.kind, found.severity) == ("lint.overspend", "warning")
    assert found.place.words.startswith(("remove", "add"))


def test_the_case_names_the_answer_behind_a_parameter():
    [found] = overspends(turn("IF coins > 0 THEN do pay(price)", others=PAY))
    assert found.values["example"] == {"amount": 6, "coins": 5, "price": 6}


@pytest.mark.parametrize(
    "text",
    [
        turn("WHILE coins >= price:\n    remove price from coins"),
        turn("IF coins >= price THEN do pay(price)", others=PAY),
        turn("WHILE coins > 0:\n    do pay(min(price, coins))", others=PAY),
        turn("WHILE coins > 0:\n    remove 5 from coins"),
        turn("WHILE coins > 0:\n    remove price from coins", PURSE.replace("= 5", "= 5, clamped")),
        turn('IF coins < 6 THEN finish "Broke."\nremove price from coins'),
        turn("stop", others='event robbed(loss: 1 to 6) "A theft":\n    do pay(loss)\n' + PAY),
    ],
)
def test_no_alarm(text):
    assert overspends(text) == []


def test_an_answer_with_no_range_gives_only_a_note():
    facts = PURSE.replace("1 to 6", "whole number")
    [found] = overspends(turn("IF coins > 0 THEN do pay(price)", facts, PAY))
    assert found.severity == "note" and "made-up answers" in found.message
