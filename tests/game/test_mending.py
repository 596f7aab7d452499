"""Putting things right at the table: names, the player's own cards, late events, and undo's undoing."""

import pytest

import paperfoe
from game.playing import bot_of, talk_of

PARTY = """
    piece Hero:
        speed: 1 to 9, ask "How fast is {name}?"
        wounds: 0 to 9 = 0
    fact heroes: list of Hero, ask "Who is there?"
    fact leader: maybe Hero = none
    steps setup:
        set leader to heroes[1]
    steps turn:
        FOR EACH hero IN heroes:
            say "{hero} moves {hero.speed}."
        say "{count(Hero)} in all, under {leader}."
    event hurt(hero: Hero) "A hero is hurt":
        IF hero not in heroes THEN:
            say "{hero} is not in the party."
            stop
        add 1 to hero.wounds
    event passes(hero: Hero) "A stranger passes":
        say "{hero} nods."
"""


def party(names):
    game = bot_of(PARTY).new_game()
    game.answer(names)
    return game


def names_in(game):
    return [hero["name"] for hero in game.facts["Hero"]]


@pytest.mark.parametrize(
    ("wrong", "name", "words"),
    [
        ("Gandlaf", "heroes", "Gandalf, Bo"),
        ("Gandlaf", "heroes", '"Gandalf", Bo'),
        ("Gandlaf", "heroes", ["Gandalf", "Bo"]),
        ("Gandolph", "heroes", "Gandalf, Bo"),
        ("Gandalff", "heroes", "Gandalf, Bo"),
        ("Gandlaf", "leader", "Gandalf"),
        ("Zed", "Zed.name", "Gandalf"),
        ("gandalf", "gandalf name", "Gandalf"),
    ],
)
def test_a_misspelt_name_is_renamed_and_keeps_all_that_is_known(wrong, name, words):
    game = party(f"{wrong}, Bo")
    game.event("hurt", wrong)
    game.set(name, words)
    assert game.facts["Hero"] == [{"name": "Gandalf", "wounds": 1}, {"name": "Bo", "wounds": 0}]
    assert (game.facts["heroes"], game.facts["leader"]) == (["Gandalf", "Bo"], "Gandalf")
    game.undo()
    assert names_in(game) == [wrong, "Bo"]


def test_a_piece_is_renamed_in_mid_turn_in_its_question_and_its_waiting_event():
    game = party("Bo, Gandlaf")
    game.turn()
    game.answer(2)
    game.event("hurt", "Gandlaf")
    game.undo()
    game.set("heroes", "Bo, Gandalf")
    assert (game.question.text, game.said) == ("How fast is Gandalf?", ["Bo moves 2."])
    game.undo()
    assert game.question.text == "How fast is Gandlaf?"
    game.event("hurt", "Gandlaf")
    game.set("heroes", "Bo, Gandalf")
    game = bot_of(PARTY).resume(game.save())
    assert game.answer(5) == ["Gandalf moves 5.", "2 in all, under Bo."]
    assert game.facts["Hero"][1] == {"name": "Gandalf", "speed": 5, "wounds": 1}


@pytest.mark.parametrize(
    ("old", "new"), [("Orc 1", "Orc 2"), ("Hobgoblin", "Goblin"), ("Red One", "Red Two"), ("Ash", "Cedar")]
)
def test_another_name_is_another_piece(old, new):
    game = party(old)
    game.set("heroes", new)
    assert names_in(game) == [old, new]


@pytest.mark.parametrize("words", ["Lancer", "Archon", '"Archor"'])
def test_a_fact_that_points_at_one_of_a_list_can_point_at_a_newcomer(words):
    game = party("Archer, Bo")
    game.set("leader", words)
    assert names_in(game) == ["Archer", "Bo", words.strip('"')]


def test_several_names_are_mended_at_once_in_any_order():
    game = party("Ash, Brich, Cedra")
    game.set("heroes", "Cedar, Birch, Ash")
    assert (names_in(game), game.facts["heroes"]) == (["Ash", "Birch", "Cedar"], ["Cedar", "Birch", "Ash"])


def test_an_event_can_be_put_first_after_a_renaming():
    game = party("Bo, Ahs")
    game.turn()
    game.answer(2)
    game.set("heroes", "Bo, Ash")
    game.event("hurt", "Ash")
    game.put_first()
    assert (game.said, game.question.text) == (["Bo moves 2."], "How fast is Ash?")
    assert game.facts["Hero"][1:] == [{"name": "Ash", "wounds": 1}]


def test_a_piece_that_an_answer_of_this_turn_brought_keeps_its_new_name_when_an_event_goes_first():
    game = bot_of(LAIR).new_game()
    game.turn()
    game.answer(0)
    game.answer("Trlol")
    game.set("foremost", "Troll")
    game.event("slain", "Ghoul", 0)
    game.put_first()
    assert game.said[1] == "Noise 0, dark no, led by Troll."
    assert [monster["name"] for monster in game.facts["Monster"]] == ["Imp", "Troll"]


def test_a_new_name_is_pointed_out_though_the_event_then_removes_it():
    reply = talk_of(LAIR.replace("steps turn", 'steps setup:\n        say "Go."\n    steps turn')).act(
        {"do": "event", "name": "slain", "words": ["Dragon", 1]}
    )
    assert reply["notes"] == ["New Monster: Dragon. If that was a slip, undo."]


def test_a_piece_is_renamed_though_one_of_another_kind_has_its_name():
    game = bot_of(PARTY + "    piece Inn:\n        beds: 1 to 9 = 1\n").new_game({"Inn": [{"name": "Swan"}]})
    game.answer("Bo")
    game.turn()
    game.set("leader", "Swan")
    game.set('Hero["Swan"].name', "Swain")
    assert (names_in(game), game.facts["Inn"][0]["name"]) == (["Bo", "Swain"], "Swan")


@pytest.mark.parametrize(("words", "why"), [("bo", "already a Hero called Bo"), (" ", "without a name")])
def test_a_name_must_be_free(words, why):
    with pytest.raises(paperfoe.Error, match=why):
        party("Ash, Bo").set("Ash.name", words)


def test_a_name_in_a_refused_event_is_no_piece():
    talk = talk_of(PARTY)
    talk.act({"do": "answer", "words": "Ash"})
    reply = talk.act({"do": "event", "name": "hurt", "words": ["Zed"]})
    assert (reply["notes"], reply["lines"][-1]["text"]) == ([], "Zed is not in the party.")
    talk.act({"do": "event", "name": "hurt"})
    talk.act({"do": "answer", "words": "Yew"})
    reply = talk.act({"do": "event", "name": "passes", "words": ["Elm"]})
    assert reply["notes"] == ["New Hero: Elm. If that was a slip, undo."]
    assert [piece["name"] for piece in talk.view()["pieces"]] == ["Ash", "Elm"]


CARDS = """
    deck battle of Battle_card:
        power: 0 to 9
    card "Ambush" in battle:
        power = 5
    steps turn:
        let card = draw from battle
        say "Power {card.power}."
        wait "Play it."
"""


def test_what_was_told_of_the_players_own_card_can_be_corrected():
    game = bot_of(CARDS).new_game(own_cards=True)
    game.turn()
    game.answer("Joker")
    game.answer(3)
    assert game.set("joker power", 4) == ["Power 4.", "Play it."]
    game.answer()
    game.set("Joker.power", 6)
    game = bot_of(CARDS).resume(game.save())
    game.turn()
    assert game.answer("Joker")[0] == "Power 6."
    assert game.set("Joker.power", 7)[0] == "Power 7."
    game.forget("Joker.power")
    assert game.question.key == "Joker.power"
    with pytest.raises(paperfoe.Error):
        game.set("Ambush.power", 1)
    assert game.set("Joker.power", 2)[0] == "Power 2."
    with pytest.raises(paperfoe.Error, match="undo as far as the draw"):
        game.set("Joker.name", "Jester")


def test_a_nameless_card_is_listed_only_while_it_matters():
    talk = talk_of(CARDS, own_cards=True)
    for words in ("Joker", "1", "", None, "?", "2", "", None, "?", "3"):
        assert talk.act({"do": "turn"} if words is None else {"do": "answer", "words": words})["ok"]
    assert [fact["name"] for fact in talk.view()["facts"]] == ["Joker.power", "card 2.power"]


LAIR = """
    piece Monster:
        near: yes/no, each turn
    pieces of Monster:
        | name  |
        | Ghoul |
        | Imp   |
    fact noise: 0 to 3, each turn
    fact dark: yes/no = no
    fact foremost: Monster, each turn
    steps turn:
        say "The monsters stir: {d6}."
        say "Noise {noise}, dark {dark}, led by {foremost}."
        FOR EACH monster IN Monster:
            IF monster.near THEN say "{monster} attacks."
    event slain(monster: Monster, loot: 0 to 9) "A monster is slain":
        remove monster from Monster
"""


def test_an_event_that_is_put_first_comes_before_an_announcement():
    game = bot_of(LAIR).new_game(seed=1, own_dice=True)
    game.turn()
    game.answer(4)
    game.set("dark", "yes")
    game.answer(2)
    game.answer("Imp")
    game.event("slain", "Ghoul", 1)
    assert (game.question.key, game.waiting) == ("Ghoul.near", ["A monster is slain (Ghoul, 1)"])
    game.put_first()
    assert (game.question.key, game.waiting, game.turns) == ("Imp.near", [], 1)
    game.answer("yes")
    assert game.said == ["The monsters stir: 4.", "Noise 2, dark yes, led by Imp.", "Imp attacks."]
    game.undo()
    game.undo()
    assert (game.question.key, len(game.waiting)) == ("Ghoul.near", 1)


def test_an_answer_does_not_bring_back_the_piece_that_the_event_removed():
    game = bot_of(LAIR).new_game()
    game.turn()
    game.answer(2)
    game.answer("Ghoul")
    game.event("slain", "Ghoul")
    game.put_first()
    game.answer(0)
    assert (game.question.key, game.question.options) == ("foremost", ["Imp"])


def test_an_event_told_during_one_that_was_put_first_is_also_before_the_turn():
    game = bot_of(LAIR + '    event dusk "Dusk":\n        set dark to yes').new_game()
    game.turn()
    game.event("slain", "Ghoul")
    game.put_first()
    game.event("dusk")
    game.answer(0)
    game.answer(1)
    assert game.answer("Imp") == ["Noise 1, dark yes, led by Imp."]


def test_undoing_a_turn_says_all_that_goes_with_it_and_redo_brings_it_back():
    game = bot_of(LAIR).new_game()
    game.turn()
    for words in (1, "Imp", "no", "no"):
        game.answer(words)
    game.set("dark", "yes")
    game.event("slain", "Ghoul", 3)
    before = game.save()
    game.undo_turn()
    assert game.undone == [
        "Back to just before turn 1.",
        "Also took back: 4 answers.",
        "Also took back: dark is now yes.",
        "Also took back: A monster is slain (Ghoul, 3).",
    ]
    assert game.redo()[0].startswith("The monsters stir")
    assert (game.save(), game.can_redo, game.undone) == (before, False, [])


def test_undo_names_an_event_that_was_only_waiting():
    game = bot_of(LAIR).new_game()
    game.turn()
    game.event("slain", "Imp", 2)
    game.undo()
    assert game.undone == ["Took back: A monster is slain (Imp, 2)."]


def test_doing_something_else_ends_redo():
    game = bot_of(LAIR).new_game()
    game.turn()
    game.answer(1)
    game.undo()
    game.answer(2)
    with pytest.raises(paperfoe.Error, match="nothing to redo"):
        game.redo()
