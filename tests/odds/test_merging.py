"""Branches that meet are merged: the odds stay those of icepool, and of trying every way."""

from fractions import Fraction
from functools import cache

import icepool
import pytest

import paperfoe
from odds.generated import GROUNDWORK, Writer, plain_odds
from odds.pools import POOLS, chances_of, rules_of
from paperfoe.analysis.odds import branches, odds_of, shortcuts
from paperfoe.analysis.odds.search import TAILS
from paperfoe.checker.request import request
from paperfoe.engine.lowering.meetings import Between
from paperfoe.engine.moment import Moment
from paperfoe.engine.piles import Pile
from paperfoe.engine.run import Run
from paperfoe.engine.state import State
from paperfoe.engine.umpires.base import Umpire
from paperfoe.files.limits import changed_limits
from paperfoe.meaning.program import Supplied
from support import program_of
from support.command_line import paperfoe as command
from support.command_line import write
from support.thoroughness import seeds

PROGRAMS = seeds(120)
RAREST = 300
"""Plain enumeration leaves a run that is rarer than one in this many."""


def outcomes(text, what="it"):
    return paperfoe.odds(paperfoe.Bot(program_of(text)), what)["outcomes"]


@pytest.mark.parametrize("name", POOLS)
def test_the_dice_that_games_use_agree_with_icepool_in_few_branches(name):
    steps, peer = POOLS[name]
    with changed_limits(odds_branches=10_000):
        found = outcomes(rules_of(steps))
    assert {each["value"]: each["chance"] for each in found} == chances_of(peer())


@cache
def enumerated(seed):
    program = program_of(text := Writer(seed).program())
    chances, left = plain_odds(program, request(program, "it"), RAREST)
    return text, chances, left


def agrees(seed):
    """`None` where plain enumeration left too much out to tell."""
    text, plain, left = enumerated(seed)
    if left > Fraction(1, 20):
        return None
    program = program_of(text)
    odds = odds_of(program, request(program, "it"), Supplied())
    merged = {outcome: chance for outcome, chance in odds.outcomes if outcome not in TAILS}
    merged |= {(str(found.place), found.message): chance for found, chance in odds.failures}
    return sum(merged.values()) + odds.tail == 1 and all(
        plain.get(each, 0) - odds.tail <= merged.get(each, 0) <= plain.get(each, 0) + left
        for each in {*plain, *merged}
    )


def test_merging_changes_no_chance_of_a_generated_program():
    verdicts = {seed: agrees(seed) for seed in PROGRAMS}
    wrong = [enumerated(seed)[0].removeprefix(GROUNDWORK) for seed in PROGRAMS if verdicts[seed] is False]
    assert not wrong
    assert sum(not enumerated(seed)[2] for seed in PROGRAMS) > len(PROGRAMS) / 3


def meet_in_any_visit(self, run, visit, meeting, *held, meet=branches.Branches.meet):
    if visit[0] != self._mark.serial:
        meet(self, run, (-1, 0), meeting, *held)


FAULTS = {
    "a local": (Between, "_is_needed", lambda *_: False),
    "a pile": (shortcuts.Shortcuts, "_cards", lambda *_: None),
    "a fact": (shortcuts.Shortcuts, "_known", lambda *_: None),
    "a piece": (shortcuts, "_pieces", lambda *_: None),
    "a list in the making": (shortcuts, "_of_list", lambda _, items: len(items)),
    "a pending expression": (branches.Branches, "meet", meet_in_any_visit),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_generated_programs_would_show_that_something_is_forgotten(fault, monkeypatch):
    monkeypatch.setattr(*FAULTS[fault])
    assert any(agrees(seed) is False for seed in PROGRAMS)


def test_a_moment_holds_all_that_a_run_can_change():
    """Whoever adds to these must add to `Moment` and `Shortcuts.key_of`, or say here why not."""
    machine = Run(program_of("define one = 1"), Umpire())._machine
    needs_an_answer, ends_the_run = {"asked", "stray_fields"}, {"finished"}
    fixed = {
        "program",
        "umpire",
        "state",
        "trace",
        "counts",
        "limits",
        "mode",
        "for_player",
        "recorder",
        "started",
        "in_turn",
    }
    of_the_visit = {"founding", "trial_pieces", "_busy"}
    for_limits = {"steps", "_granted", "large", "large_weight", "keys"}
    for_counts_and_traces, cleared_by_a_moment = {"fired", "retold"}, {"recall"}
    left_out = needs_an_answer | ends_the_run | fixed | of_the_visit | for_limits
    left_out |= for_counts_and_traces | cleared_by_a_moment
    assert {*vars(machine), *vars(State())} - left_out == {*Moment.__slots__} - {"start"}
    assert {*Pile.__slots__} == {"discards", "looked", "removed", "seen", "shuffled", "top", "under"}


COUNTING = "fact n: whole number = 0\nsteps it gives whole number:\n"


@pytest.mark.parametrize(
    "text",
    [
        COUNTING + "    WHILE d4 < 4:\n        add 1 to n\n    stop with n",
        COUNTING + "    REPEAT:\n        add 1 to n\n    UNTIL roll chance(25)\n    stop with n - 1",
        COUNTING
        + "    IF roll chance(25) THEN stop with n\n    add 1 to n\n    let more = do it\n    stop with more",
    ],
)
def test_a_count_that_has_no_end_has_a_stated_tail(text):
    *listed, tail = outcomes(text)
    assert {each["value"]: each["chance"] for each in listed} == {
        n: Fraction(3, 4) ** n / 4 for n in range(len(listed))
    }
    assert tail == {"value": None, "chance": Fraction(3, 4) ** len(listed), "tail": True}
    assert tail["chance"] < Fraction(1, 10_000)


def test_a_walk_that_comes_round_again_is_exact():
    walk = "    set n to 3\n    WHILE n in 1 to 9:\n        add min(2 * d3 - 3, 1) to n\n    stop with n"
    assert outcomes(COUNTING + walk)[1] == {
        "value": 10,
        "chance": (1 - Fraction(1, 8)) / (1 - Fraction(1, 1024)),
    }


def test_steps_that_end_by_doing_themselves_again_are_exact():
    text = """
        fact taken: list of whole number = []
        steps place:
            let square = d6
            IF square in taken THEN do place
            OTHERWISE add square to taken
        steps it gives whole number:
            REPEAT 3 TIMES:
                do place
            stop with sum(taken)
    """
    right = chances_of(icepool.Deck(range(1, 7)).deal(3).sum())
    assert {each["value"]: each["chance"] for each in outcomes(text)} == right


def test_a_long_loop_that_must_end_has_no_tail():
    found = outcomes(COUNTING + "    WHILE n < 60:\n        add d3 to n\n    stop with n")
    right = icepool.Die([0]).map(lambda n: n if n >= 60 else n + icepool.d(3), repeat=60)
    assert {each["value"]: each["chance"] for each in found} == chances_of(right)


def test_a_loop_that_cannot_end_is_a_failure_with_its_chance_and_its_line():
    ended, trapped = outcomes(
        COUNTING + "    let need = d8\n    WHILE d6 < need:\n        add 1 to n\n    stop with 1"
    )
    assert (ended["chance"], trapped["chance"]) == (Fraction(3, 4), Fraction(1, 4))
    assert trapped["error"]["line"] == 4 and "round and round" in trapped["error"]["message"]


def test_a_pool_of_exploding_dice_is_within_its_tail_of_icepool():
    *listed, tail = outcomes("define it = sum(roll exploding(10) for each n in 1 to 3)")
    right = chances_of(3 @ icepool.d10.explode(depth=16))
    assert all(each["chance"] <= right[each["value"]] <= each["chance"] + tail["chance"] for each in listed)
    assert listed[0] == {"value": 3, "chance": Fraction(1, 1000)}
    assert tail["chance"] == 1 - (1 - Fraction(1, 10**5)) ** 3


def test_what_a_loop_says_is_its_outcome():
    text = 'steps it:\n    FOR EACH die IN roll dice(12, 10):\n        IF die >= 7 THEN say "Hit."'
    right = chances_of(12 @ icepool.d10.map(lambda face: int(face >= 7)))
    assert {len(each["value"]): each["chance"] for each in outcomes(text)} == right


def test_a_failure_in_a_large_pool_keeps_its_chance():
    text = """
        table it:
            | count(each die in roll dice(12, 10) where die >= 7) | n |
            | 0-11                                                | 1 |
    """
    assert outcomes(text)[1]["chance"] == Fraction(2, 5) ** 12


def test_the_command_tells_of_a_tail_and_names_the_roll_that_is_too_much(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("bot.rules", 'steps few:\n    WHILE d6 = 6:\n        say "Again."\nsteps many:\n    let a = d2\n'
          '    REPEAT 10 TIMES:\n        say "{a} {d6}"\n')  # fmt: skip
    assert "(still rolling)" in command("odds bot.rules few").out
    refused = command("odds bot.rules many --limit odds_branches=500")
    assert refused.code == 1 and "bot.rules:7:19" in refused.err and "`stop with`" in refused.err
