import signal
from pathlib import Path

import pytest

from paperfoe.analysis.simulation.tally import Tally
from support.command_line import paperfoe, write, write_pack

RISKY = """
fact bonus: 0 to 2
fact note: text
table result:
    | d6 + bonus | result: text          |
    | 1-3        | <b>Miss</b> & "more"  |
    | 4-7        | Hit                   |
steps turn:
    let it = roll result
    say "{it}"
    IF d6 = 6 THEN finish it
"""


@pytest.fixture(autouse=True)
def a_pack_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pack("risky", RISKY)
    write_pack(
        "sure", "extend table result:\n    | d6 + bonus | result: text |\n    | any | Hit |\n", "risky"
    )


def test_odds_as_json_and_as_bars():
    outcomes = paperfoe("odds risky result --set bonus=2 --json").json["outcomes"]
    assert [(each["value"], each["chance"]) for each in outcomes][::2] == [("Hit", "2/3"), (None, "1/6")]
    ran = paperfoe("odds risky result --set bonus=2")
    assert ran.code == 0 and ran.out.split()[:4] == ["Hit", "66.7%", "█" * 24, "2/3"]
    assert "(failure)" in ran.out and "[gap]" in ran.out


def test_odds_exits_with_3_for_a_missing_fact_and_1_past_the_limit():
    assert paperfoe("odds risky result").code == 3
    assert paperfoe("odds risky result --json").json["question"]["fact"] == "bonus"
    ran = paperfoe("odds risky d100 --limit odds_branches=99")
    assert (ran.code, ran.out) == (1, "") and "simulate" in ran.err


def test_the_same_result_for_any_jobs():
    one, three = (
        paperfoe(f"simulate risky --games 200 --seed 4 --jobs {jobs} --json").out for jobs in (1, 3)
    )
    assert one == three


@pytest.mark.parametrize(
    "arguments", ["", "result", "--turns 3 --facts 'my facts.yaml' --set 'note=a b'", "-- '-1 / (d6 - 1)'"]
)
def test_a_failures_command_replays_it(arguments):
    write("my facts.yaml", "bonus: 2")
    ran = paperfoe(f"simulate risky --games 100 --seed 1 --jobs 1 --json {arguments}")
    (failure,) = ran.json["problems"]
    assert ran.code == 1 and 0 < failure["count"] == ran.json["failures"] < 100
    assert failure["replay"] in paperfoe(f"simulate risky --games 100 --seed 1 --jobs 1 {arguments}").out
    again = paperfoe(failure["replay"].removeprefix("paperfoe "))
    assert again.code == 1 and failure["message"] in again.err


def test_against_plays_the_same_seeds():
    line = "simulate risky result --games 200 --seed 2 --jobs 1 --set bonus=0 --json"
    both = paperfoe(f"{line} --against sure").json
    against = both.pop("against")
    assert both == paperfoe(line).json
    assert against["outcomes"] == paperfoe(f"{line} --with sure").json["outcomes"]
    assert against["changed"] == next(each["count"] for each in both["outcomes"] if each["value"] != "Hit")


def test_an_addon_is_named_in_the_title():
    assert paperfoe("simulate sure result --games 1 --jobs 1").out.startswith("risky + sure: 1 sample")


def test_the_report_keeps_a_packs_text_as_text():
    paperfoe("simulate risky --games 50 --seed 2 --jobs 1 --against sure --report out.html")
    page = Path("out.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Miss&lt;/b&gt; &amp;" in page and "<b>Miss" not in page
    assert 'class="series1"' in page and "--replay" in page


@pytest.mark.parametrize(
    "flags", ["--report nowhere/out.html", "--report risky/bot.rules", "--games 0", "--jobs 0"]
)
def test_a_wrong_flag_is_refused_before_any_game(flags):
    ran = paperfoe(f"simulate risky {flags}")
    assert (ran.code, ran.out) == (2, "")


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_the_games_that_are_done(monkeypatch, jobs):
    add = Tally.add

    def add_and_press(tally, later):
        if tally.games > 20:
            signal.raise_signal(signal.SIGINT)
        add(tally, later)

    with monkeypatch.context() as patch:
        patch.setattr(Tally, "add", add_and_press)
        stopped = paperfoe(f"simulate risky result --games 100000000 --seed 1 --jobs {jobs} --json")
    assert stopped.code == 130 and "Stopped after" in stopped.err
    fewer = paperfoe(f"simulate risky result --games {stopped.json['games']} --seed 1 --jobs 1 --json")
    assert stopped.json == fewer.json | {"interrupted": True}
