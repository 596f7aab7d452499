"""Forms that the checker turns into plainer ones, held to what they give when run."""

import pytest

from paperfoe import Bot
from support import program_of

MOVERS = """
piece Mover:
    stride: whole number
    define links(n: whole number) = [n + 1, n + stride]
    define effort(n: whole number) = stride
    define way = route_cost(0, 4, links, effort)
pieces of Mover:
    | name | stride |
    | Ant  | 1      |
    | Hare | 3      |
define hare = Mover["Hare"]
define onward(n: whole number) = [n + 1]
define toll(rate: number, n: whole number) = rate * n
define climb(rate: number, here: whole number, there: whole number) = rate * (there - here)
"""


@pytest.mark.parametrize(
    ("what", "value"),
    [
        ("route(0, 4, hare.links)", [1, 4]),
        ("route_cost(0, 4, onward, hare.effort)", 12),
        ("[mover.way for each mover in Mover]", [4, 6]),
        ("route_cost(0, 3, onward, toll(0.5))", 3),
        ("route_cost(0, 3, onward, climb(rate: 2))", 6),
    ],
)
def test_a_route_may_depend_on_who_moves(what, value):
    assert Bot(program_of(MOVERS)).decide(what) == value


def test_a_repeat_leaves_its_new_names_and_hides_no_old_ones():
    rules = """
    fact rounds: whole number = 0
    fact known: whole number = 7
    steps turn:
        let outer = 1
        REPEAT:
            add 1 to rounds
            let fresh = rounds * 10
            let outer = 2
            let known = 3
        UNTIL fresh = 30
        say "{fresh} {outer} {known}"
    """
    assert Bot(program_of(rules)).decide("turn") == ["30 1 7"]


def test_an_event_words_its_questions_and_an_addon_may_reword_them():
    host = 'event march(troops: 1 to 9, ask "How many?", far: yes/no, ask "Far?"):\n    stop'
    addon = 'replace event march(men: 1 to 9, ask "How many men?", far: yes/no):\n    stop'
    asked = [list(program_of(host, addons).blocks[0].questions.values()) for addons in ({}, {"more": addon})]
    assert asked == [["How many?", "Far?"], ["How many men?", "Far?"]]
