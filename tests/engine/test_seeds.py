"""One seed gives one game, on every supported Python. The words here must never change."""

from collections import Counter

from paperfoe.checker.request import request
from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import RandomUmpire
from support import program_of

PROGRAM = program_of("""
    deck pile of Thing:
        power: whole number = 1
    cards in pile:
        | name | copies |
        | A    | 3      |
        | B    | 2      |
        | C    | 1      |
    choose lucky:
        FROM n IN 1 to 9
        ON A TIE roll
    steps turn:
        say "{3d6} {d66} {roll dice(2, 20)} {roll chance(50)} {roll one_of(1 to 99)} {roll lucky}"
        say draw 4 from pile
        say (sum(0.1 for each n in 1 to 10) - 1) * 10 ^ 14 * 100
""")
TURN = request(PROGRAM, "turn")


def test_a_seed_gives_the_same_game_everywhere():
    run = Run(PROGRAM, RandomUmpire(7))
    assert [run.turn(TURN).said for _ in range(2)] == [
        ("12 62 14 and 7 yes 60 8", "A, C, A and B", "0"),
        ("11 53 20 and 6 yes 53 7", "B, A, C and B", "0"),
    ]


def test_dice_are_fair_from_one_seed_to_the_next():
    roll = request(PROGRAM, "10 * d6 + d6")
    seen = Counter(Run(PROGRAM, RandomUmpire(seed)).perform(roll).value for seed in range(3600))
    chi_squared = sum((count - 100) ** 2 / 100 for count in seen.values())
    assert len(seen) == 36
    assert chi_squared < 66.6  # Fair dice pass this 999 times in 1,000.
