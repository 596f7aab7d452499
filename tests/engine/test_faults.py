"""What only running can find is told in the designer's words, at its place."""

import pytest

from paperfoe.checker.request import request
from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import NeedsFact, RandomUmpire
from paperfoe.problems import Error
from support import program_of

PROGRAM = program_of("""
    piece Blip:
        size: whole number = 1
    fact zero: whole number = 0
    fact pips: 0 to 6 = 6
    fact reach: number = 12.5
    fact hand: list of 1 to 6 = []
    fact gap(blip: Blip): number
    fact enemy_near: yes/no
    deck pile of Thing:
        power: whole number = 1
    cards in pile:
        | name |
        | Ace  |
    rules mood(bonus: whole number):
        IF pips + bonus < 3 THEN "calm"
    table band:
        | reach | result |
        | 0-12  | 1      |
        | 13-24 | 2      |
    table grid:
        | zero \\ pips | 1-5 |
        | 0           | 1   |
    table total:
        | zero | result |
        | 1+   | 1      |
    choose target:
        FROM blip IN Blip
    choose near:
        FROM n IN 1 to 3
        PREFER LOWEST n WITHIN zero - 1
    define links(n: whole number) = [n + 1]
    define fare(n: whole number) = 2 - n
    steps aim:
        let goal = target
        say goal.size
    steps haunt:
        let ghost = Blip(name: "Ghost")
        remove ghost from Blip
        set ghost.size to 1
    steps twins:
        let both = [Blip(name: "A"), Blip(name: "A")]
    steps empty_the_pile:
        let ace = draw from pile
        let next = draw from pile
""")


def failure(what):
    with pytest.raises(Error) as raised:
        Run(PROGRAM, RandomUmpire(1)).turn(request(PROGRAM, what))
    return raised.value


@pytest.mark.parametrize(
    ("what", "code", "words"),
    [
        ("mood(2)", "gap", "No rule of `mood` holds when bonus is 2, pips is 6"),
        ("band", "gap", "`band` has no row for the case when reach is 12.5"),
        ("grid", "gap", "no column for the case when zero is 0, pips is 6"),
        ("total", "gap", "when zero is 0"),
        (
            "aim",
            "is-none",
            "`goal` is none here, so it cannot be used: `target` (bot.rules:27) had no candidate",
        ),
        ("max(hand) + 1", "is-none", "was given an empty list"),
        ("add 1 to pips", "out-of-range", "`pips` must be from 0 to 6, but here it is 7"),
        ("set pips to pips / 4", "out-of-range", "`pips` must be a whole number, but here it is 1.5"),
        ("set hand to zero to 2", "out-of-range", "`hand` must be from 1 to 6, but here it is 0"),
        ("pips / zero", "bad-value", "`pips / zero` divides by zero"),
        ("mod(pips, zero)", "bad-value", "divides by zero"),
        ("zero ^ -1", "bad-value", "divides by zero"),
        ("(zero - 8) ^ 0.5", "bad-value", "only whole powers"),
        ("sqrt(zero - 1)", "bad-value", "no square root"),
        ("clamp(1, pips, zero)", "bad-value", "low end is above"),
        ("[1, 2][pips]", "bad-value", "no position 6: its positions run from 1 to 2"),
        ("[1, 2][zero]", "bad-value", "no position 0"),
        ("hand[1]", "bad-value", "it is empty"),
        ("one_of(hand)", "bad-value", "nothing to pick from"),
        ("dice(2, zero)", "bad-value", "cannot be rolled"),
        ("near", "bad-value", "WITHIN is -1"),
        ("route(0, 9, links, fare)", "bad-value", "from 2 to 3 costs -1"),
        ('Blip["Nobody"]', "bad-value", 'no Blip called "Nobody"'),
        ("twins", "bad-value", 'already a Blip called "A"'),
        ("haunt", "removed-piece", "uses Ghost, which has been taken off the table"),
        ("empty_the_pile", "no-cards", "pile is empty"),
        ("draw 2 from pile", "no-cards", "has only 1"),
    ],
)
def test_a_fault_is_named(what, code, words):
    [found] = failure(what).problems
    assert found.code == code
    assert words in found.message
    assert found.place is not None


@pytest.mark.parametrize(
    ("what", "key", "text"),
    [('gap(Blip(name: "A"))', "gap(A)", "What is gap for A?"), ("enemy_near", "enemy_near", "Enemy near?")],
)
def test_a_fact_without_an_ask_gets_a_wording_from_its_name(what, key, text):
    needed = failure(what)
    assert isinstance(needed, NeedsFact)
    assert (needed.question.key, needed.question.text) == (key, text)
