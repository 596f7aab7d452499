"""The bot never acts on something that the player did not say."""

from random import Random

import pytest

import paperfoe
from game.playing import ASKED_TWICE, bot_of


def test_a_fact_that_was_asked_twice_keeps_both_answers_through_a_correction():
    bot = bot_of(ASKED_TWICE)
    game = bot.new_game()
    game.turn()
    game.answer("yes")
    game.answer("no")
    game.set("wary", "yes")
    game = bot.resume(game.save())
    assert game.answer("no") == ["He strikes."]
    assert game.log[-4:] == ["Is there cover? no", "Foe near? yes", "He strikes.", "Foe near? no"]


def test_the_players_own_roll_is_not_used_for_another_purpose():
    game = bot_of("""
        fact shaken: yes/no = yes
        steps turn:
            IF shaken THEN say "Morale {d6}."
            say "Attack {d6}."
            wait "Move him."
    """).new_game(own_dice=True)
    game.turn()
    game.answer(1)
    game.set("shaken", "no")
    assert (game.said, game.question.kind) == ([], "roll")


def test_a_correction_does_not_move_an_earlier_one_to_before_the_rules_changed_the_fact():
    game = bot_of("""
        fact wary: yes/no = no
        fact spent: whole number = 0
        steps turn:
            IF wary AND ask "Cover?" THEN say "He hides."
            add 1 to spent
            wait "Move him."
            say "Spent {spent}."
    """).new_game()
    game.turn()
    game.set("spent", 7)
    game.set("wary", "yes")
    assert game.answer() == ["Spent 7."]


# Before each question the rules note what it is really about, which no wording gives away.
WITNESS = """
    choice Wing: Left, Centre, Right
    fact busy: list of Wing = [Left, Right]
    fact aim: Wing = Left
    fact wary: yes/no = no
    fact about: text = ""
    fact heard: list of text = []
    fact gap: whole number, each turn
    fact more: yes/no, each turn
    fact reach: whole number, each turn, ask "How far to the {aim}?"

    define well = ask "Well?"

    steps note(what: text):
        set about to what

    steps turn:
        set heard to []
        IF wary THEN:
            do note("cover")
            add "cover={well}" to heard
        do note("reach {aim}")
        add "reach {aim}={reach}" to heard
        say "He faces the {aim}."
        do note("sees {aim}")
        add "sees {aim}={well}" to heard
        FOR EACH wing IN busy:
            forget gap
            do note("gap {wing}")
            add "gap {wing}={gap}" to heard
            do note("clear {wing}")
            add "clear {wing}={well}" to heard
        FOR EACH round IN [1, 2]:
            do note("more {round}")
            add "more {round}={more}" to heard
            forget more
        wait "Done."

    event shift(wing: Wing) "A wing wakes or rests":
        IF wing in busy THEN remove wing from busy
        OTHERWISE add wing to busy

    event turn_to(wing: Wing) "He turns":
        set aim to wing
"""
WINGS = ["Left", "Centre", "Right"]


def meddle(game, random):
    wing = random.choice(WINGS)
    random.choice(
        [
            lambda: game.set("aim", wing),
            lambda: game.set("wary", random.random() < 0.5),
            lambda: game.set("busy", random.sample(WINGS, random.randint(0, 3))),
            lambda: game.forget(random.choice(["gap", "reach"])),
            lambda: game.event(random.choice(["shift", "turn_to"]), wing),
            game.put_first,
            game.undo,
            game.undo,
            game.redo,
        ]
    )()


@pytest.mark.parametrize("seed", range(25))
def test_every_answer_is_one_that_the_player_gave_to_that_asking(seed):
    bot, random = bot_of(WITNESS), Random(seed)
    game, given, checked = bot.new_game(seed=seed), set(), set()
    for _ in range(70):
        question = game.question
        if random.random() < 0.35:
            try:
                meddle(game, random)
            except paperfoe.Error as refusal:
                assert refusal.problems[0].code == "bad-answer"
        elif question is None:
            game.turn()
        elif question.kind == "wait":
            game.answer()
        else:
            answer = random.choice(question.options or [str(random.randrange(10**6))])
            given.add((game.turns, f"{game.facts['about']}={answer}"))
            game.answer(answer)
        if random.random() < 0.2:
            game = bot.resume(game.save())
        heard = {(game.turns, words) for words in game.facts["heard"]}
        assert heard <= given
        checked |= heard
    assert len(checked) > 5
