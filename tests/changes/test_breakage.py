"""What is said to break is held against real saves and add-ons."""

import pytest

from paperfoe.analysis.comparing.breakage import breaks_for_addons, breaks_for_saves
from paperfoe.checker.packs import check_packs
from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import RandomUmpire
from paperfoe.files.pack import Pack
from paperfoe.game.saves.snapshots import Position, position_of, snapshot_of

HOST = """\
choice Mood: Calm, Angry
record Order:
    speed: 0 to 9
piece Guard:
    wounds: 0 to 3 = 0
deck tactics of Tactic:
    power: 0 to 9
card "Dash" in tactics, 2 copies:
    power = 1
card "Feint" in tactics:
    power = 2

fact gold: 0 to 9 = 9
fact luck: number = 0.5
fact mood: Mood = Angry
fact rival: maybe Mood = none
fact moods: list of Mood = [Calm, Angry]
fact last: Order = Order(speed: 9)
fact grudge(level: 1 to 3): 0 to 9 = 0

define reach(steps_taken: whole number) = steps_taken + 1

steps turn:
    let guard = Guard()
    let tactic = draw from tactics
    set grudge(3) to 1
"""
ADDON = """\
table temper:
    | mood  | result: text |
    | Calm  | slow         |
    | Angry | fast         |

define far = reach(2) > gold
"""


def program(text, name="bot", addon=None):
    def pack(name, more, rules):
        manifest = f"format: 1\nname: {name}\nversion: 1.0.0\n{more}"
        return Pack.from_contents(name, {"pack.yaml": manifest.encode(), "bot.rules": rules.encode()})

    return check_packs(
        [pack(name, "", text), *([pack("more", f'extends: {{{name}: ">=1"}}', addon)] if addon else [])]
    )


def changed(*pairs):
    text = HOST
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    assert not program(text).problems
    return text


@pytest.fixture(scope="module")
def saved():
    old = program(changed())
    run = Run(old, RandomUmpire(1))
    run.start_game()
    run.turn(old.started_by_play()["turn"])
    return old, snapshot_of(old, Position(run.state, 0, {}))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("gold", "coins"), "saved values are forgotten: `gold`"),
        (("0 to 9 = 9", "0 to 5 = 5"), "`gold` can no longer hold a number outside 0 to 5"),
        (("number = 0.5", "whole number = 1"), "`luck` can no longer hold a number that is not whole"),
        (("number = 0.5", "yes/no = no"), "`luck` can no longer hold a value of the kind `number`"),
        (("Angry", "Cross"), "`moods` can no longer hold `Angry`"),
        (("maybe Mood = none", "Mood = Calm"), "`rival` can no longer hold `none`"),
        (("speed", "pace"), "any `Order` with `speed`"),
        (
            ("speed: 0 to 9", "speed: 0 to 9\n    turn_by: 0 to 9", "speed: 9)", "speed: 9, turn_by: 1)"),
            "without `turn_by`",
        ),
        (("1 to 3", "1 to 2", "grudge(3)", "grudge(2)"), "the brackets of `grudge`"),
        (("Guard", "Sentry"), "leave the game: `Guard`"),
        (("wounds", "harm"), "`Guard.wounds`"),
        (("tactics", "ploys"), "The deck `tactics` has gone"),
        ((", 2 copies", ""), "lost copies of `Dash`"),
        (("Feint", "Lunge"), "lost copies of `Feint`"),
        (("0 to 9 = 9", "0 to 20 = 3"), None),
        (("Calm, Angry\n", "Calm, Wary, Angry\n"), None),
        (("mood: Mood", "mood: maybe Mood"), None),
        (("speed: 0 to 9", "speed: 0 to 9\n    turn_by: 0 to 9 = 0"), None),
        (("2 copies", "3 copies"), None),
        (("reach", "span"), None),
    ],
)
def test_a_save_loses_something_just_when_that_was_said(saved, change, words):
    (old, snapshot), new = saved, program(changed(*change))
    said = " ".join(each.message for each in breaks_for_saves(old, new))
    assert (words in said) if words else not said
    assert bool(position_of(new, snapshot)[1]) == bool(words)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("reach", "span"), "new names: `reach`"),
        (("Angry", "Cross"), "`Mood.Angry`"),
        (
            ("whole number) =", "whole number, more: yes/no) ="),
            "is now `whole number, given (whole number, yes/no)`",
        ),
        (("0 to 9 = 9", "yes/no = no"), "`gold` was `whole number` and is now `yes/no`"),
        (("0 to 9 = 9", "0 to 20 = 3"), None),
        (("steps_taken + 1", "steps_taken * 2"), None),
    ],
)
def test_an_addon_stops_loading_just_when_that_was_said(saved, change, words):
    text = changed(*change)
    said = " ".join(each.message for each in breaks_for_addons(saved[0], program(text)))
    assert (words in said) if words else not said
    assert bool(program(text, addon=ADDON).problems) == bool(words)


def test_a_new_member_is_named_for_addons(saved):
    [found] = breaks_for_addons(saved[0], program(changed("Calm, Angry\n", "Calm, Wary, Angry\n")))
    assert found.message.startswith("`Mood` has gained `Wary`.")


def test_a_new_name_breaks_everything(saved):
    for breaks in (breaks_for_saves, breaks_for_addons):
        [found] = breaks(saved[0], program(HOST, "other"))
        assert "now called `other`" in found.message
