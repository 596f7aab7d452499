"""A runaway pack meets a limit, and real use does not. tests/benchmarks/limits.py times the same packs."""

import re
from pathlib import Path

import pytest

from engine.runaways import RUNAWAYS, rules_of
from paperfoe.checker.request import request
from paperfoe.engine.run import Run
from paperfoe.engine.trace import Trace
from paperfoe.engine.umpires.base import RandomUmpire
from paperfoe.files.limits import Limits, changed_limits
from paperfoe.problems import Error
from support import program_of

COUNTDOWN = (
    "rules down(n: whole number) gives whole number:\n    IF n = 0 THEN 0\n    OTHERWISE 1 + down(n - 1)"
)


def result(rules, what="turn", files=None, **watching):
    program = program_of(rules, files=files)
    return Run(program, RandomUmpire(1), **watching).turn(request(program, what))


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_meets_its_limit(name):
    limit = RUNAWAYS[name][0]
    with changed_limits(**{"steps": 800_000} if limit == "steps" else {}), pytest.raises(Error) as raised:
        result(rules_of(name))
    [found] = raised.value.problems
    assert (found.code, found.values["name"]) == ("limit", limit)
    assert found.place is not None


def test_the_manual_lists_every_limit_with_its_default():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", page, re.MULTILINE)
    assert {name: int(default.replace(",", "")) for name, default in rows} == Limits()._asdict()


def test_the_player_can_raise_a_limit():
    with pytest.raises(Error, match="`depth` limit"):
        result(COUNTDOWN, "down(5000)")
    with changed_limits(depth=6000):
        assert result(COUNTDOWN, "down(5000)").value == 5000


def test_a_trace_costs_no_steps_and_is_cut_at_its_limit():
    program = program_of("""
        fact n: whole number = 0
        rules pick(k: whole number):
            IF k > n THEN 1 BECAUSE "{sum(1 to 50)}"
            OTHERWISE 2
        steps turn:
            FOR EACH k IN 1 to 300:
                add pick(k) to n
    """)
    runs = [Run(program, RandomUmpire(1), trace=trace) for trace in (None, Trace())]
    with changed_limits(trace=500):
        for run in runs:
            run.turn(request(program, "turn"))
    assert runs[0].last_spent == runs[1].last_spent
    assert runs[0].state.values() == runs[1].state.values()
    assert runs[1].trace.cut
    assert len(list(runs[1].trace.walk())) <= 500


def test_loops_too_deep_for_python_are_a_limit():
    lines = "".join(f"{'    ' * (n + 1)}REPEAT 1 TIMES:\n" for n in range(25))
    with pytest.raises(Error) as raised:
        result(f"steps turn:\n{lines}{'    ' * 26}say 1")
    assert raised.value.problems[0].code == "limit"


def test_long_lists_that_are_let_go_do_not_count_as_memory():
    rules = """
        fact xs: list of whole number = []
        steps turn:
            FOR EACH n IN 1 to 10000:
                add n to xs
            say count(xs)
    """
    assert result(rules).said == ("10000",)


def test_a_table_of_ten_thousand_rows():
    rows = "".join(f"{n},{n * n}\n" for n in range(1, 10_001))
    rules = 'table square(n: whole number) from "squares.csv"'
    every = result(rules, "[square(n) for each n in 1 to 10000]", {"squares.csv": f"n,result\n{rows}"})
    assert every.value == tuple(n * n for n in range(1, 10_001))


def test_a_thousand_rules_and_a_long_condition():
    rules = "fact a: whole number = 999\nfact b: whole number = 0\nrules pick:\n"
    rules += "".join(f"    IF a = {n} THEN {n} + b\n" for n in range(1000))
    rules += "define any_of = " + " OR ".join(f"any(k = {n} for each k in [a])" for n in range(960, 1000))
    for trace in (None, Trace()):
        assert result(rules, "IF any_of THEN pick OTHERWISE 0", trace=trace).value == 999


def test_a_thousand_cards_are_dealt_one_by_one():
    cards = "name,power\n" + "".join(f"Card {n},{n}\n" for n in range(1000))
    rules = """
        deck pile of Thing:
            power: whole number
        cards in pile from "cards.csv"
        fact seen: list of whole number = []
        steps turn:
            REPEAT 2000 TIMES:
                let top_card = draw from pile
                add top_card.power to seen
                discard top_card
            say sorted(seen[1 to 1000]) = 0 to 999 AND sorted(seen[1001 to 2000]) = 0 to 999
    """
    assert result(rules, files={"cards.csv": cards}).said == ("yes",)


def test_each_of_a_thousand_pieces_finds_its_nearest_and_is_removed():
    rules = """
        piece Unit:
            at: point
            friend: maybe Unit = none
        choose nearest(me: Unit):
            FROM other IN Unit
            ONLY IF other is not me
            PREFER LOWEST distance(me.at, other.at)
        steps turn:
            FOR EACH n IN 1 to 1000:
                let unit = Unit(at: point(n * n, 0))
            FOR EACH unit IN Unit:
                set unit.friend to nearest(unit)
            say last(Unit).friend
        steps clear:
            FOR EACH unit IN Unit:
                remove unit from Unit
            say count(Unit)
    """
    program = program_of(rules)
    run = Run(program, RandomUmpire(1))
    assert run.turn(request(program, "turn")).said == ("Unit 999",)
    assert run.turn(request(program, "clear")).said == ("0",)


def test_ten_thousand_candidates_are_put_in_order():
    rules = "choose ranked, list all:\n    FROM n IN 1 to 10000\n    PREFER HIGHEST mod(n * 7919, 10007)"
    assert list(result(rules, "ranked").value) == sorted(range(1, 10_001), key=lambda n: -(n * 7919 % 10007))


def test_a_block_too_long_to_compile_is_a_limit():
    program = program_of("fact n: whole number = 0\nsteps turn:\n" + "    add 1 to n\n" * 100)
    with changed_limits(data_values=1000), pytest.raises(Error, match="more than 250 parts"):
        Run(program, RandomUmpire(1)).turn(request(program, "turn"))


@pytest.mark.parametrize(
    "step", ["say count(distinct(alike))", "FOR EACH xs IN alike:\n        set seen(xs) to yes"]
)
def test_lists_chosen_to_collide_in_a_dictionary_are_a_limit(step):
    names = [f"x{n}" for n in range(10)]
    clauses = " ".join(f"for each {name} in [-1, -2]" for name in names)
    rules = f"fact seen(xs: list of whole number): yes/no\ndefine alike = [[{', '.join(names)}] {clauses}]\n"
    with pytest.raises(Error, match="so alike"):
        result(f"{rules}steps turn:\n    {step}")


def test_values_that_only_a_trace_keeps_do_not_stop_the_game():
    rules = """
        define top(xs: list of whole number) = xs[1]
        define total = sum(top(1 to 1000) for each n in 1 to 3000)
    """
    assert result(rules, "total", trace=Trace()).value == 3000
