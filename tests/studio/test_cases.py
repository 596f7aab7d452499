"""Playing the case of a finding, mending the rules, and keeping the case."""

import pytest

from paperfoe.problems import Error
from studio.trier import Trier, bot_of

SHIPS = """\
piece Ship:
    hull: 0 to 5

fact fog: yes/no

rules speed(ship: Ship, wind: 0 to 3):
    IF ship.hull > 1 THEN 4 BECAUSE "she is sound"
    IF wind > 0 AND roll d6 > 0 THEN 1

steps turn:
    FOR EACH ship IN Ship:
        say "{ship} sails {roll speed(ship, 2)}."
"""
GOLD = """\
fact gold: 0 to 5 = 5

steps buy(price: 1 to 2):
    IF gold >= 1 THEN:
        say "Buy for {price}."
        remove price from gold

steps turn:
    do buy(2)
"""
CLAIMED = """\
fact fear: 0 to 9

rules mood:
    IF fear > 7 THEN "calm"
    OTHERWISE "bold"

claim "The fearful are not bold":
    ASSUME fear > 5
    expect mood != "bold"
"""


def test_a_gap_in_a_block_with_arguments_fails_until_it_is_mended():
    trier = Trier(bot_of(SHIPS))
    (case,) = trier.cases()
    (trouble,) = trier.play(case)["troubles"]
    assert (trouble["code"], trier.line_at(trouble["spot"])[:11]) == ("gap", "rules speed")
    assert [spot["line"] for spot in trier.tried["lights"]["passed"]] == [7, 8]
    (step,) = trier.play(case)["steps"]
    assert [inner["origin"]["line"] for inner in step["inside"]] == [7, 8]
    assert trier.keep("Still open", case)[0]["fails"] == trouble["message"]

    trier.edit("THEN 1\n", 'THEN 1\n    OTHERWISE 0 BECAUSE "she drifts"\n')
    played = trier.play(case)
    assert (played["troubles"], played["made_up"]) == ([], [])
    assert played["result"]["text"].endswith("0) gives 0.")
    assert "She drifts." in played["result"]["reasons"]
    assert [trier.line_at(spot)[:9] for spot in trier.tried["lights"]["fired"]] == ["OTHERWISE"]
    new, problems = trier.keep("Adrift", case)
    assert (new["text"].splitlines()[-1], problems) == ("    expect result = 0", ())


def test_a_case_gives_each_link_of_a_chain_of_fields():
    pieces = "piece Port:\n    open: yes/no\n\npiece Ship:\n    home: Port\n\n"
    trier = Trier(bot_of(f"{pieces}rules course(ship: Ship):\n    IF ship.home.open THEN 1\n"))
    played = trier.play(*trier.cases())
    assert (played["troubles"][0]["code"], played["made_up"]) == ("gap", [])


@pytest.mark.parametrize(
    ("subject", "row"),
    [
        ("roll 2d6", "2-11"),
        ("roll d66", "11-65"),
        ("roll digits(3, 4)", "111-443"),
        ("roll exploding(6)", "1-13"),
        ("sum(roll dice(2, 6))", "2-11"),
        ("sum(roll faces(2, [0, 0, 1, 5]))", "0-6"),
        ("sum(roll faces(1, [3, 1, 2]))", "2-3"),
    ],
)
def test_a_case_rolls_each_kind_of_die_into_its_gap(subject, row):
    trier = Trier(bot_of(f"table it:\n    | {subject} | result: number |\n    | {row} | 1 |\n"))
    played = trier.play(*trier.cases())
    assert (played["troubles"][0]["code"], played["made_up"]) == ("gap", [])


def test_a_mend_may_ask_and_roll_what_the_case_did_not_give():
    trier = Trier(bot_of(SHIPS))
    (case,) = trier.cases()
    trier.edit("THEN 1\n", "THEN 1\n    IF fog AND wind > 9 THEN 0\n    OTHERWISE roll d4\n")
    played = trier.play(case)
    assert (played["troubles"], len(played["made_up"])) == ([], 2)
    new, problems = trier.keep("Fog", case)
    assert ("given rolls" in new["text"], "given answers" in new["text"], problems) == (True, True, ())


def test_a_mend_may_make_the_block_roll():
    trier = Trier(bot_of("fact fog: yes/no\nrules luck:\n    IF fog THEN 1\n"))
    (case,) = trier.cases()
    assert trier.edit("THEN 1\n", "THEN 1\n    OTHERWISE roll d6\n").play(case)["troubles"] == []
    assert trier.keep("Clear", case)[1] == ()


def test_a_mend_may_leave_the_cases_dice_unrolled():
    trier = Trier(bot_of("rules luck:\n    IF roll d6 > 1 THEN 1\n"))
    (case,) = trier.cases()
    assert "given rolls 1" in case["example"]
    trier.write("bot.rules", "rules luck:\n    IF 1 > 2 AND roll d6 > 1 THEN 1\n    OTHERWISE 2\n")
    new, problems = trier.keep("No dice", case)
    assert ("given" in new["text"], problems) == (False, ())


def test_a_number_out_of_range_is_played_as_its_turn():
    trier = Trier(bot_of(GOLD))
    (case,) = trier.cases()
    played = trier.play(case)
    assert [order["text"] for order in played["orders"]] == ["Buy for 2."]
    assert trier.line_at(played["troubles"][0]["spot"]) == "remove price from gold"
    trier.edit("do buy(2)", "do buy(1)")
    new, problems = trier.keep("The last coin", case)
    assert ('expect said "Buy for 1."' in new["text"], problems) == (True, ())


def test_a_broken_claim_lights_the_rule_that_breaks_it():
    trier = Trier(bot_of(CLAIMED))
    (case,) = trier.cases()
    assert "bold" in trier.play(case)["troubles"][0]["message"]
    assert [*map(trier.line_at, trier.tried["lights"]["fired"])] == ['OTHERWISE "bold"']
    assert trier.edit("fear > 7", "fear > 5").play(case)["troubles"] == []
    assert trier.keep("Fear", case)[1] == ()


def test_the_bots_own_example_is_played_as_it_is_written():
    trier = Trier(bot_of(CLAIMED + '\nexample "Calm":\n    expect mood = "calm"\n'))
    case = {"title": "Calm", "example": None, "files": {}}
    played = trier.play(case)
    assert (played["troubles"][0]["code"], played["text"]) == (
        "not-given",
        'example "Calm":\n    expect mood = "calm"',
    )
    with pytest.raises(Error, match="no longer an example"):
        trier.edit("Calm", "Cool").play(case)


def test_a_case_outlives_errors_but_not_its_block():
    trier = Trier(bot_of(SHIPS))
    (case,) = trier.cases()
    assert trier.edit("fact fog", "oops\nfact fog").play(case)["troubles"]
    assert trier.tried["rules"] == "earlier"
    with pytest.raises(Error, match="changed too much"):
        trier.edit("oops", "").edit("speed", "pace").play(case)
