"""`--why`, in each form that it takes."""

import json
from textwrap import dedent

import pytest
from click.testing import CliRunner

from game.playing import talk_of
from paperfoe.cli.main import main
from paperfoe.files.limits import changed_limits

RULES = dedent("""\
    choice Mood: Cautious, Bold, Steady
    fact lost: 0 to 4 = 1
    fact pips: 1 to 6 = roll d6
    rules mood:
        IF lost >= 3 THEN Cautious BECAUSE "the end is near"
        IF pips >= 5 THEN Bold BECAUSE "{pips} is plenty"
        OTHERWISE Steady
    table pace:
        | mood     || inches |
        | Cautious || 2      |
        | any      || 6      |
    piece Farm:
        worth: whole number
        burnt: yes/no = no
    pieces of Farm:
        | name | worth | burnt |
        | Mill | 3     | no    |
        | Barn | 5     | no    |
        | Keep | 9     | yes   |
    choose goal:
        FROM farm IN Farm
        ONLY IF NOT farm.burnt
        PREFER HIGHEST farm.worth
    deck omens of Omen:
        luck: whole number = 1
    card "Crow" in omens:
        luck = 2
    steps turn:
        let omen = draw from omens
        let aim = goal
        IF omen.luck > 5 THEN say "Wait."
        OTHERWISE say "Go {pace} to {aim}."
""")


@pytest.fixture
def why(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.rules").write_text(RULES)

    def lines(what, *flags):
        result = CliRunner().invoke(main, ["run", "bot.rules", what, "--why", *flags])
        assert result.exit_code == 0, result.output
        return [line.strip() for line in result.output.splitlines()]

    return lines


def test_the_rule_that_fired_and_why_those_above_did_not(why):
    assert why("mood", "--rolls", "5")[-5:] == [
        "mood is Bold.  [bot.rules:4]",
        "No: lost >= 3 (lost is 1).  [bot.rules:5]",
        "Yes: pips >= 5 (pips is 5), so Bold, because 5 is plenty.  [bot.rules:6]",
        "pips starts as 5.  [bot.rules:3]",
        "Rolled d6: 5.",
    ]


@pytest.mark.parametrize(
    ("gap", "decision", "words"),
    [
        (11.998, "rules it:\n    IF gap >= 12 THEN 1\n    OTHERWISE 2", "(gap is 11.998)"),
        (11.499, "rules it:\n    IF 2 * gap >= 23 THEN 1\n    OTHERWISE 2", "(gap is 11.499)"),
        (1.2449, "rules it:\n    IF gap <= 1.24 THEN 1\n    OTHERWISE 2", "(gap is 1.245)"),
        (3.14159, "rules it:\n    IF gap >= 12 THEN 1\n    OTHERWISE 2", "(gap is 3.14)"),
        (6.251, "table it:\n    | gap | it: number |\n    | <= 6.25 | 1 |\n    | any | 2 |", "(it is 6.251)"),
        (
            1.231,
            "choose it:\n    FROM n IN [1, 2]\n    PREFER LOWEST gap + n / 1000",
            "1 (1.232); drops 2 (1.233)",
        ),
    ],
)
def test_a_number_has_enough_digits_to_show_why(why, tmp_path, gap, decision, words):
    (tmp_path / "bot.rules").write_text(f"fact gap: number = {gap}\n{decision}\n")
    assert words in " ".join(why("it"))


def test_a_table_names_its_rows(why):
    lines = why("pace", "--rolls", "2")
    assert "No: the row for mood Cautious (it is Steady).  [bot.rules:10]" in lines
    assert "Yes: the row for anything else.  [bot.rules:11]" in lines


def test_a_choice_says_who_dropped_out_at_which_line(why):
    lines = why("goal")
    assert "Only if NOT farm.burnt: keeps Mill and Barn; drops Keep.  [bot.rules:22]" in lines
    assert "Prefer highest farm.worth: keeps Barn (5); drops Mill (3).  [bot.rules:23]" in lines


def test_each_card_is_shown(why):
    assert "Drew Crow from omens." in why("turn", "--rolls", "2")


def test_json_holds_the_same_as_data(why):
    (block,) = json.loads("".join(why("mood", "--rolls", "5", "--json")))["trace"]
    fired = block["inside"][1]
    assert (fired["line"], fired["values"], fired["because"]) == (6, {"pips": 5}, "5 is plenty")


@pytest.mark.parametrize(
    "steps", ["do march(goal)", "let aim = goal\n    let same = aim\n    do march(same)"]
)
def test_an_order_carries_the_decision_that_was_handed_to_its_steps(steps):
    rules = RULES[: RULES.index("steps turn")] + f"steps turn:\n    {steps}\n"
    (order,) = talk_of(rules + 'steps march(farm: Farm):\n    say "To {farm}."').view()["lines"]
    assert "drops Keep" in json.dumps(order["why"])


def test_the_last_order_of_a_turn_with_many_choices_still_has_its_why():
    rules = """
        fact wanted: whole number = 0
        define miss(n: whole number) = abs(n - wanted) + abs(wanted - n) + wanted * wanted
        choose nearest:
            FROM n IN 1 to 20
            PREFER LOWEST miss(n)
        steps turn:
            REPEAT 12 TIMES:
                add 1 to wanted
                say "{nearest}"
    """
    with changed_limits(trace=1500):
        last = talk_of(rules).view()["lines"][-1]
    assert "keeps 12 (144)" in json.dumps(last["why"])


def test_an_order_in_play_carries_all_that_it_rests_on():
    (order,) = (line for line in talk_of(RULES).view()["lines"] if line["kind"] == "order")
    text = json.dumps(order["why"])
    for words in (
        "Drew Crow",
        "No: omen.luck > 5",
        "drops Keep",
        "No: lost >= 3",
        "the row for anything else",
    ):
        assert words in text


def test_an_order_carries_the_rule_under_which_a_fact_that_it_names_was_set():
    rules = RULES[: RULES.index("steps turn")] + "steps turn:\n"
    rules += '    IF pips > 0 THEN set lost to 2 BECAUSE "it is due"\n    say "{lost} lost."'
    (order,) = (line for line in talk_of(rules).view()["lines"] if line["kind"] == "order")
    assert "because it is due" in json.dumps(order["why"])


def test_a_because_is_kept_however_deep_it_lies():
    rules = 'rules level0:\n    OTHERWISE 1 BECAUSE "it is the root"\nsteps turn:\n    say "{level15}"\n'
    rules += "".join(f"rules level{n + 1}:\n    OTHERWISE level{n} + 1\n" for n in range(15))
    (order,) = talk_of(rules).view()["lines"]
    assert "because it is the root" in json.dumps(order["why"])


def test_a_pack_installed_under_the_working_folder_is_named_briefly(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / ".venv/lib/site-packages/paperfoe/shipped/rules/farm"
    folder.mkdir(parents=True)
    (folder / "bot.rules").write_text(RULES)
    result = CliRunner().invoke(main, ["run", str(folder / "bot.rules"), "mood", "--why", "--rolls", "5"])
    assert "mood is Bold.  [farm/bot.rules:4]" in result.output
