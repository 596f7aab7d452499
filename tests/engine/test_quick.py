"""The short way to a decision never differs from the full one: it gives the same value, or stands aside."""

import random
from enum import IntEnum

import pytest

from paperfoe.checker.request import request
from paperfoe.engine.quick import UNDECIDED, quick_decider
from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import RandomUmpire
from paperfoe.files.limits import changed_limits
from paperfoe.game.bot import read_facts
from paperfoe.meaning.reading.plain import plain
from paperfoe.problems import Error
from support import program_of

PROGRAM = program_of("""
    choice Mood: Calm, Very_wild, None
    record Move:
        cost: 1 to 6
        note: text = "plain"
        next: maybe Move
    fact pips: 1 to 6
    fact big: whole number
    fact reach: number
    fact lit: yes/no
    fact title: text
    fact nickname: maybe text
    fact mood: maybe Mood
    fact at: point
    fact moves: list of Move
    fact bonus: whole number = pips + 1
    fact gap(n: whole number): number
""")
ODD = [
    *(0, 1, 6, 7, -1, 2.0, 2.5, 10**15, 10**15 + 1, 1e300, float("nan"), True, None, IntEnum("N", "one").one),
    *("", " x ", "none", "null", "3", "yes", "Calm", "Very_wild", "very wild", "None", "line\n"),
    *([], [1, 2], (1.5, 2), [1, True], [1, 2, 3], {}, {"x": 1, "y": 2}, {1: 2.0}, [None]),
    *([{"cost": 1}], [{"cost": 9}], [{"cost": 1, "note": "a"}], [{"cost": 1, "odd": 1}], [{"note": "a"}]),
    [{"cost": 1, "next": {"cost": 2, "next": None}}],
]


def in_full(block, facts):
    try:
        run = Run(PROGRAM, RandomUmpire(1))
        run.supply(read_facts(PROGRAM, facts))
        return plain(run.turn(block).value)
    except Error:
        return UNDECIDED


@pytest.mark.parametrize("name", [fact.name for fact in PROGRAM.facts if not fact.parameters])
def test_any_value_is_read_as_the_full_reader_reads_it(name):
    block, decided = request(PROGRAM, name), 0
    quick, chance = quick_decider(PROGRAM, block), random.Random(name)
    cases = [{name: value} for value in ODD]
    others = [fact.name for fact in PROGRAM.facts] + ["unheard_of"]
    cases += [{name: value, chance.choice(others): chance.choice(ODD)} for value in ODD * 10]
    for facts in cases:
        if (value := quick(facts)) is not UNDECIDED:
            assert repr(value) == repr(in_full(block, facts)), facts
            decided += 1
    assert decided


@pytest.mark.parametrize(
    ("what", "value"),
    [
        ("bonus * 2", 8),
        ("reach", UNDECIDED),
        ("d6", UNDECIDED),
        ("gap(1)", UNDECIDED),
        ("1 / (pips - 3)", UNDECIDED),
    ],
)
def test_it_works_out_starting_values_and_leaves_questions_rolls_and_faults(what, value):
    assert quick_decider(PROGRAM, request(PROGRAM, what))({"pips": 3}) == value


def test_it_keeps_to_limits_that_change_later():
    quick = quick_decider(PROGRAM, request(PROGRAM, "big * big"))
    assert quick({"big": 1000}) == 10**6
    with changed_limits(number_size=5000):
        assert [quick({"big": size}) for size in (1000, 1000, 10)] == [UNDECIDED, UNDECIDED, 100]
