"""The Know panel's answers, each held against the command that gives the same."""

import json
import re
from fractions import Fraction

import pytest

from paperfoe.analysis.outcomes import percent
from paperfoe.problems import Error
from paperfoe.studio.topics.knowing.changes import changes
from paperfoe.studio.topics.knowing.examples import examples
from paperfoe.studio.topics.knowing.odds import odds, odds_choices
from paperfoe.studio.topics.knowing.proofs import proofs
from paperfoe.studio.topics.knowing.simulation import games_form, one_game, simulate
from paperfoe.studio.topics.knowing.sweeps import aim, sweep, tunables, with_value
from studio.designer import desk_of, manifest, shelve
from studio.knowing_bot import RAIDER, RULES, edited
from support.command_line import paperfoe

GAMES = {"scenario": None, "given": {}, "events": {}, "games": 200, "turns": 20, "seed": 1}
FLAGS = "--games 200 --seed 1 --jobs 1"
WITH_A_GAP = edited(('OTHERWISE "wary"', 'IF hits = 1 THEN "wary"'))


@pytest.fixture
def both(tmp_path, monkeypatch):
    """A desk with these files, which are also the folder `bot` for the commands."""
    monkeypatch.chdir(tmp_path)
    return lambda files: desk_of(shelve(tmp_path / "bot", files))


def lone(rules):
    return desk_of({"pack.yaml": manifest(), "bot.rules": rules})


def words(named):
    return [each["words"] for each in named]


def refusal(desk, handler, *given):
    with pytest.raises(Error) as raised:
        handler(desk, *given)
    return desk.trouble(raised.value.problems[0])


def test_examples_and_coverage_are_those_of_test(both):
    found, told = examples(both(RAIDER)), paperfoe("test bot --coverage").out
    [failed] = found["failed"]
    assert words(found["passed"]) == ["A four hits in the open"] and "1 example passed, 1 failed" in told
    [trouble] = failed["troubles"]
    assert f"examples.rules:{trouble['spot']['line']}:12: error: {trouble['message']}" in told
    why = [("  " * line["depth"] + line["text"], str(line["spot"]["line"])) for line in failed["why"]]
    assert why == re.findall(r"^    (.*)  \[bot/bot.rules:(\d+)\]$", told, re.M) and len(why) == 3
    assert f"{found['percent']}% ({found['parts'] - len(found['missed'])} of {found['parts']} rules" in told
    missed = [(str(each["spot"]["line"]), f"{each['what']}: {each['words']}") for each in found["missed"]]
    assert missed == re.findall(r":(\d+): never reached: (.*)", told) and len(missed) == 8


def test_an_addon_has_only_its_own_examples():
    addon = {
        "pack.yaml": manifest() + 'extends: {raider: ">=1"}\n',
        "a.rules": 'example "Mine":\n    expect hits = 0\n',
    }
    found = examples(desk_of(addon, beside={"raider": RAIDER}))
    assert (words(found["passed"]), found["failed"], found["parts"]) == (["Mine"], [], 0)


@pytest.mark.parametrize("handler", [examples, proofs, odds_choices, tunables])
def test_rules_with_a_mistake_lead_to_it(handler):
    trouble = refusal(desk_of(edited(("roll shot", "roll shoot"))), handler)
    assert "They have 1 mistake" in trouble["message"] and trouble["spot"]["line"] == 22


def test_proofs_are_those_of_check(both):
    desk, told = both(WITH_A_GAP), []
    desk.tell = told.append
    found, checked = proofs(desk), paperfoe("check bot --format json").json
    assert [(each["message"], each["spot"]["line"]) for each in found["broken"]] == [
        (each["message"], each["line"]) for each in checked["problems"]
    ]
    assert found["broken"][1]["hint"] == "This case was played: `cover` is yes and `level` is Hard."
    assert words(found["claims"]) == [
        each["name"] for each in checked["claims"] if each["verdict"] == "proved"
    ]
    assert [words(found[key]) for key in ("complete", "tidy", "unproved")] == [
        ["shot"],
        ["turn", "repair"],
        ["mood"],
    ]
    assert [(each["done"], each["total"]) for each in told] == [
        (0, 4),
        (1, 4),
        (2, 4),
        (3, 4),
        (0, 2),
        (1, 2),
    ]


@pytest.mark.parametrize(
    "rules",
    [
        "fact gap: 0 to 9\n# ignore: gap\nrules it:\n    IF gap < 3 THEN 1\n",
        'fact coins: 0 to 9\nsteps it:\n    set coins to 0\n    IF coins >= 3 THEN say "Buy."\n',
        "fact a: number\nrules it:\n    IF a * a * a * a * a * a * a * a > 2 THEN 1\n    IF a < 2 THEN 2\n",
    ],
    ids=["silenced", "dead after steps", "undecided"],
)
def test_only_what_was_proved_is_called_proved(rules):
    found = proofs(lone(rules))
    assert (found["complete"], found["tidy"], words(found["unproved"])) == ([], [], ["it"])


@pytest.mark.parametrize(
    ("what", "scenario", "given", "flags"),
    [
        ("shot", None, {"cover": "yes", "level": "Hard"}, "--set cover=yes --set level=Hard"),
        ("turn", "ambush", {"hits": "2"}, "--scenario ambush --set hits=2"),
        ("2d6", None, {}, ""),
    ],
)
def test_odds_are_those_of_odds(both, what, scenario, given, flags):
    bars = odds(both(RAIDER), what, scenario, given)["bars"]
    chances = [
        Fraction(each["chance"]) for each in paperfoe(f"odds bot {what} {flags} --json").json["outcomes"]
    ]
    assert [(bar["figure"], bar["detail"].split(" · ")[0]) for bar in bars] == [
        (percent(each), f"{each.numerator} in {each.denominator}") for each in chances
    ]


def test_odds_offer_what_has_luck_and_ask_for_what_it_reads():
    desk = desk_of(RAIDER)
    assert [each["name"] for each in odds_choices(desk)["blocks"]] == ["shot", "turn"]
    found = odds(desk, "shot", None, {})
    assert [(each["name"], each["control"], each["can_wait"]) for each in found["fields"]] == [
        ("level", "choice", True),
        ("cover", "yes_no", False),
    ]
    assert found["bars"] == found["troubles"] == [] and found["lacking"] == "Is the target in cover?"


def test_a_list_that_is_left_alone_is_empty():
    desk = lone(
        "choice Trait: Fast, Big\nfact traits: list of Trait\ndefine blow = roll d6 + count(traits)\n"
    )
    lowest = [odds(desk, "blow", None, given)["bars"][0]["label"] for given in ({}, {"traits": "Fast, Big"})]
    assert lowest == ["1", "3"]


def test_odds_ask_for_arguments_and_then_for_what_a_piece_has():
    desk = lone("piece Foe:\n    armour: 1 to 6\n    define hurt(bonus: 0 to 2) = roll d6 + bonus > armour\n")
    given = {"(itself)": "Big orc", "(bonus)": "1"}
    assert [each["name"] for each in odds(desk, "Foe.hurt", None, {})["fields"]] == [*given]
    needed = odds(desk, "Foe.hurt", None, given)["fields"][-1]
    assert (needed["low"], needed["high"]) == (1, 6)
    assert odds(desk, "Foe.hurt", None, given | {needed["name"]: "5"})["bars"][0]["detail"] == "1 in 3"
    wrong = odds(desk, "Foe.hurt", None, given | {needed["name"]: "9"})
    assert wrong["fields"][-1] == needed and "1 to 6" in wrong["troubles"][0]["message"]


def test_odds_say_why_there_are_none():
    desk = lone('steps duel:\n    IF ask "Do you flee?" THEN say "{roll d6}"\n')
    assert "Do you flee?" in odds(desk, "duel", None, {})["troubles"][0]["message"]
    assert odds(desk, "2d6 +", None, {})["troubles"][0]["spot"] is None


def test_games_are_those_of_simulate(both):
    asked = GAMES | {"scenario": "ambush", "given": {"nerve": "11"}, "events": {"repair": "50"}}
    line = f"simulate bot {FLAGS} --scenario ambush --set nerve=11 --event repair=50"
    found, figures, told = simulate(both(RAIDER), asked), paperfoe(f"{line} --json").json, paperfoe(line).out
    assert [(bar["label"], bar["share"], bar["interval"]) for bar in found["outcomes"]["bars"]] == [
        (each["words"], each["count"] / 200, each["interval"]) for each in figures["endings"]
    ]
    assert found["sentences"] == told.splitlines()[1:3]
    assert [bar["share"] for bar in found["charts"][0]["bars"]] == [
        each["count"] / 200 for each in figures["turns"]["counts"]
    ]
    [idle] = found["idle"]
    assert idle["title"] == "Ruled out, since level = Normal"
    assert [each["spot"]["line"] for each in idle["parts"]] == [
        each["line"] for each in figures["rules"] if not each["count"]
    ]


def test_games_in_which_the_player_did_nothing_say_so():
    assert "None of the player’s events came" in simulate(desk_of(RAIDER), GAMES)["sentences"][-1]


def test_what_a_simulation_has_so_far_is_what_fewer_games_give():
    desk, told = desk_of(RAIDER), []
    desk.tell = lambda progress: told.append(json.loads(json.dumps(progress)))
    simulate(desk, GAMES)
    assert (told[0]["done"], told[-1]["done"]) == (0, 200)
    last = [each for each in told if "so_far" in each][-1]
    assert last["done"] < 200 and last["so_far"] == simulate(desk, GAMES | {"games": last["done"]})


def test_a_failed_game_is_told_as_replay_tells_it(both):
    desk, asked = both(WITH_A_GAP), GAMES | {"given": {"level": "Easy"}}
    [failed], [theirs] = (
        simulate(desk, asked)["failed"],
        paperfoe(f"simulate bot {FLAGS} --set level=Easy --json").json["problems"],
    )
    assert (failed["games"], failed["seed"]) == (theirs["count"], theirs["seed"])
    game, told = (
        one_game(desk, asked, failed["seed"], None),
        paperfoe(theirs["replay"].removeprefix("paperfoe")).out,
    )
    assert [line["text"] for line in game["lines"]] == [
        line.strip(" ?:") for line in told.partition("Why:")[0].splitlines()
    ]
    assert game["trouble"] == failed["trouble"] and game["why"][-1]["text"] in told
    [swept] = sweep(desk, GAMES, "level", None)["failed"]
    assert one_game(desk, GAMES, swept["seed"], swept["vary"]) == game


def test_a_bot_that_cannot_be_simulated_is_told_what_it_lacks():
    assert "`steps turn:`" in refusal(lone("define a = 1"), games_form, None)["hint"]
    desk = lone('fact gap: number, each turn\nsteps turn:\n    say "{gap}"\n')
    assert not games_form(desk, None)["can_finish"] and games_form(desk_of(RAIDER), "gone")["can_finish"]
    assert "under “Facts”" in simulate(desk, GAMES)["failed"][0]["trouble"]["hint"]
    assert simulate(desk, GAMES | {"games": 2, "given": {"gap": "7"}})["failed"] == []


@pytest.mark.parametrize(("name", "values"), [("nerve", "8 to 12 by 1"), ("open_ground", "2 to 6 by 2")])
def test_a_sweep_and_its_aim_are_those_of_simulate(both, name, values):
    desk, line = both(RAIDER), f'simulate bot {FLAGS} --vary "{name}={values}" --aim "The raider wins.=45"'
    found, figures = json.loads(json.dumps(sweep(desk, GAMES, name, values))), paperfoe(f"{line} --json").json
    wins = next(curve for curve in found["curves"] if curve["label"] == "The raider wins.")
    assert [(bar["share"], bar["interval"]) for bar in wins["bars"]] == [
        (each["share"], each["interval"]) for each in figures["aim"]["shares"]
    ]
    nearest = aim(desk, GAMES, found["figures"], "The raider wins.", 45)
    assert (nearest["value"], nearest["curve"]) == (
        str(figures["aim"]["value"]),
        wins,
    )
    assert nearest["sentences"][0] == paperfoe(line).out.splitlines()[1]


@pytest.mark.parametrize(
    ("name", "value", "old", "new"),
    [
        ("nerve", "9", "= 10, option", "= 9, option"),
        ("open_ground", "-1", "= 4  #", "= -1  #"),
        ("level", "Hard", "= Normal,", "= Hard,"),
    ],
)
def test_a_value_is_written_in_place_of_the_old_and_nothing_else_changes(name, value, old, new):
    assert with_value(desk_of(RAIDER), name, value)["text"] == RULES.replace(old, new)


def test_a_value_is_not_offered_for_writing_where_that_would_do_nothing():
    def why_not(desk, name, **changed):
        asked = GAMES | {"games": 50} | changed
        return aim(desk, asked, sweep(desk, asked, name, None)["figures"], "*wins*", 99)["why_not"]

    hard = desk_of(RAIDER | {"scenarios/hard.yaml": "level: Hard\n"})
    addon = desk_of({"pack.yaml": manifest() + 'extends: {raider: ">=1"}\n'}, beside={"raider": RAIDER})
    assert "The scenario `hard` gives `level`" in why_not(hard, "level", scenario="hard")
    assert "nowhere to write" in why_not(hard, "cover") and "nowhere to write" in why_not(addon, "level")
    assert "no reason to change `level`" in why_not(hard, "level", scenario="ambush")
    assert "`level` is Hard already" in why_not(desk_of(edited(("= Normal", "= Hard"))), "level")


def test_changes_are_those_of_diff(both, tmp_path):
    files = edited(
        ("hits >= 2", "hits >= 3"), ("< 0 ", "<= -1"), ("= 10, option", "= 8, option"), ("2 to 12", "2 to 9")
    )
    shelve(tmp_path / "old", RAIDER)
    found = changes(both(files), {path: {"text": text} for path, text in RAIDER.items()})
    told = paperfoe("diff old bot").out.replace("bot/", "")

    def lines_of(item):
        yield "".join(part["text"] for part in item["words"])
        yield from (f"when  {clause}" for clause in item["given"])
        yield from (f"{key}:  {item[key]}" for key in ("old", "new") if item[key])

    ours = [
        line
        for each in found["sections"]
        for line in (each["title"], *(x for item in each["items"] for x in lines_of(item)))
    ]
    assert ["".join(part["text"] for part in found["headline"]), *ours] == [
        line.strip() for line in told.splitlines() if line
    ][:-2]
    assert [each["title"] for each in found["sections"]][:2] == ["Differs", "Rewritten, but the same"]
    assert found["sections"][0]["items"][0]["words"][2]["spot"]["line"] == 17
    replayed = paperfoe(told.splitlines()[-1].replace("paperfoe", "")).out.partition("The old version")[0]
    assert [line["text"] for line in found["game"]] == [
        re.sub(r"^ +(\d+\.|\?) +|:$", "", line) for line in replayed.splitlines() if line.strip()
    ]
    assert "`nerve` can no longer hold" in found["saves"][0] and found["addons"] == []


def test_changes_against_the_same_files_and_against_ones_that_no_longer_load():
    desk = desk_of(RAIDER)
    assert changes(desk, {path: {"text": text} for path, text in RAIDER.items()}) is None
    assert (
        "published version has a mistake"
        in refusal(desk, changes, {"bot.rules": {"text": "define ="}})["message"]
    )
