import pytest

from paperfoe import Bot, Error
from paperfoe.checker.request import request
from support import program_of

HOST = """
fact turn: whole number = 4
define luck = d6
deck tactics of Tactic
card "Dash" in tactics, 2 copies
steps greet(who: text):
    say "Hello {who}"
"""
ADDONS = {"first-pack": "define own = 1\ndefine both = 2", "second": "define both = 3\ndefine luck = 0"}


def kinds(program, what):
    with pytest.raises(Error) as caught:
        request(program, what)
    return [found.kind for found in caught.value.problems]


@pytest.mark.parametrize(
    ("what", "value"),
    [
        ("turn + 1", 5),
        ('greet("you")', ["Hello you"]),
        ('do greet("you")', ["Hello you"]),
        ("luck >= 1", True),
        ("own", 1),
        ("Tactic", ["Dash"]),
        ("first-pack:both * 10 + second:both", 23),
        ('"second:both"', "second:both"),
    ],
)
def test_what_can_be_asked(what, value):
    assert Bot(program_of(HOST, ADDONS)).decide(what) == value


def test_a_name_that_two_addons_have_must_say_which():
    assert kinds(program_of(HOST, ADDONS), "both") == ["meaning.ambiguous_name"]


def test_a_pack_with_no_turn_names_its_blocks():
    with pytest.raises(Error, match="Its blocks are `luck`"):
        request(program_of("define luck = d6"), "turn")


def test_a_request_knows_whether_it_rolls():
    program = program_of(HOST)
    assert [request(program, what).rolls for what in ("luck", "d6", "turn")] == [True, True, False]
