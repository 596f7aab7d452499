"""`load`, `Bot` and `Game`, as a programmer uses them."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import paperfoe
from game.playing import RAIDERS, bot_of

MANUAL = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")


def documented(prefix):
    return set(re.findall(rf"^\| `{prefix}\.(\w+)", MANUAL, re.MULTILINE))


def test_the_library_is_exactly_what_the_manual_lists():
    assert set(paperfoe.__all__) == documented("paperfoe")
    assert all(getattr(paperfoe, name) for name in paperfoe.__all__)
    for prefix, kind in (("bot", paperfoe.Bot), ("game", paperfoe.Game)):
        assert {name for name in vars(kind) if not name.startswith("_")} == documented(prefix)


def test_decide_takes_and_gives_plain_values():
    bot = paperfoe.load("dba-general")
    assert bot.decide("character", {"vp_against": 0, "vp_scored": 0, "pips": 5}) == "Bold"
    with pytest.raises(paperfoe.NeedsFact) as raised:
        bot.decide("character", {"vp_against": 0})
    assert raised.value.question.key == "vp_scored"
    with pytest.raises(paperfoe.Error, match="vp_against"):
        bot.decide("character", {"vp_against": 9})


def test_one_bot_serves_many_threads():
    def play(seed, bot):
        game = bot.new_game({"mood": "Wild", "raiders": ["Ash"]}, seed=seed)
        for _ in range(25):
            if game.question is None:
                game.turn()
            else:
                replies = {"ask": "yes", "tie": "1", "wait": ""}
                game.answer(replies.get(game.question.kind, "1, 1" if "Where" in game.question.text else 1))
        return game.log, bot.decide("plan", {"losses": seed % 4, "nerve": 6, "mood": "Wild"})

    shared, alone = paperfoe.load(RAIDERS), paperfoe.load(RAIDERS)
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(play, range(16), [shared] * 16))
    assert together == [play(seed, alone) for seed in range(16)]
    assert len({tuple(log) for log, _ in together}) > 8


ASKING = """
    choice Mood: Cautious, Careless, Bold
    fact mood: Mood, each turn
    fact count_so_far: whole number = 0
    steps turn:
        add 1 to count_so_far
        say "Thinking."
        say "Feeling {mood}."
"""


def test_a_turn_stops_at_a_question_and_goes_on_from_the_answer():
    game = bot_of(ASKING).new_game()
    assert game.turn() == ["Thinking."]
    assert game.question[:2] == ("fact", "mood")
    assert (game.question.options, game.question.default) == (["Cautious", "Careless", "Bold"], None)
    assert game.answer("CAU") == ["Feeling Cautious."]
    assert (game.question, game.facts, game.turns) == (None, {"count_so_far": 1}, 1)
    game.turn()
    assert game.question.default == "Cautious"
    game.answer()
    assert game.said == ["Thinking.", "Feeling Cautious."]


@pytest.mark.parametrize("wrong", ["ca", "timid", "", 3, None, ["Bold"], object()])
def test_a_wrong_answer_changes_nothing(wrong):
    game = bot_of(ASKING).new_game()
    game.turn()
    before = game.save()
    with pytest.raises(paperfoe.Error):
        game.answer(wrong)
    assert game.save() == before


def test_what_cannot_be_done_now_is_an_error():
    game = bot_of(ASKING).new_game()
    for action in (game.undo, game.undo_turn, lambda: game.answer("Bold"), lambda: game.event("rain")):
        with pytest.raises(paperfoe.Error):
            action()
    game.turn()
    with pytest.raises(paperfoe.Error, match="still waiting"):
        game.turn()


def test_the_wrong_kind_of_python_value_is_an_error_too():
    bot = bot_of(ASKING)
    game = bot.new_game()
    calls = [
        (bot.resume, Path("game.json")),
        (bot.decide, 3),
        (bot.new_game, 7),
        (game.forget, 1),
        (game.event, 1),
    ]
    for call, value in [*calls, (lambda seed: bot.new_game(seed=seed), "7")]:
        with pytest.raises(paperfoe.Error):
            call(value)


def test_a_failed_turn_leaves_facts_piles_and_dice_as_they_were():
    rules = """
        fact score: whole number = 0
        fact share: whole number = 0
        deck pile of Chit:
            worth: whole number = 1
        card "A" in pile, 3 copies:
            worth = 2
        steps turn:
            add d100 to score
            let chit = draw from pile
            say "{score} {count(pile)} {1 / share}"
    """
    game, smooth = bot_of(rules).new_game(seed=5), bot_of(rules).new_game({"share": 1}, seed=5)
    with pytest.raises(paperfoe.Error):
        game.turn()
    assert game.facts == {"score": 0, "share": 0}
    game.set("share", 1)
    assert game.turn() == smooth.turn()
    assert game.turns == 1


def test_a_turn_that_failed_after_a_question_starts_afresh():
    game = bot_of('fact share: number\nsteps turn:\n    say "Ready."\n    say "{1 / share}"').new_game()
    game.turn()
    with pytest.raises(paperfoe.Error):
        game.answer(0)
    assert game.turn() == ["Ready."]


def test_undo_across_a_reshuffle():
    rules = """
        deck pile of Chit:
            worth: whole number
        cards in pile:
            | name | worth |
            | A | 1 |
            | B | 2 |
            | C | 3 |
        steps turn:
            say "{draw 2 from pile}, leaving {count(pile)} and {count(discards(pile))}"
    """
    game = bot_of(rules).new_game(seed=3)
    first = [game.turn() for _ in range(6)]
    for _ in range(5):
        game.undo_turn()
    assert game.said == first[0]
    assert [game.turn() for _ in range(5)] == first[1:]


def test_supplied_each_turn_facts_describe_the_first_turn_even_after_a_setup():
    game = bot_of(ASKING + '    steps setup:\n        say "Deploy."\n').new_game({"mood": "Bold"})
    assert game.said == ["Deploy."]
    assert game.turn() == ["Thinking.", "Feeling Bold."]
    game.turn()
    assert game.question.key == "mood"


def test_a_finished_game_takes_no_more_turns_until_undone():
    game = bot_of('steps turn:\n    IF ask "Over?" THEN finish "The end."').new_game()
    game.turn()
    game.answer(True)
    assert game.finished == "The end."
    with pytest.raises(paperfoe.Error, match="over"):
        game.turn()
    game.undo()
    assert (game.finished, game.question.text) == (None, "Over?")


def test_old_turns_leave_undo_but_stay_in_the_log(monkeypatch):
    monkeypatch.setattr("paperfoe.game.history.MOST_TURNS", 3)
    bot = bot_of('steps turn:\n    say "Go."')
    game = bot.new_game()
    for _ in range(6):
        game.turn()
    game = bot.resume(game.save())
    assert game.log == [line for turn in range(1, 7) for line in (f"Turn {turn}", "Go.")]
    game.undo_turn()
    game.undo_turn()
    with pytest.raises(paperfoe.Error, match="no turn to undo"):
        game.undo_turn()
    game.turn()
    assert game.turns == 5
