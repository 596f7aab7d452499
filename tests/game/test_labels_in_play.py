"""What a player sees of `labels`, and may type."""

import pytest
from click.testing import CliRunner

import paperfoe
from game.playing import WARLORD, talk_of
from paperfoe.cli.main import main

OMENS = """
    choice Stance: Horse, Foot
    fact stance: Stance, each turn
    fact gap(stance: Stance): whole number = 1
    deck omens of Omen:
        luck: 0 to 9
        weight: 0 to 9
    card "Crow" in omens:
        luck = 5
        weight = 1
    labels:
        | name         | label         | about     | also | hidden |
        | Stance.Horse | Cavalry       | They ride | H    |        |
        | gap          | Distance (in) |           |      |        |
        | omens        | the Signs     |           |      |        |
        | Omen.luck    | Good fortune  |           |      |        |
        | Omen.weight  |               |           |      | yes    |
    steps turn:
        let sign = draw from omens
        say "{stance}: {sign.luck + sign.weight + gap(stance)}."
"""


def play(pack, *lines):
    result = CliRunner().invoke(main, ["play", str(pack), "--new"], "".join(f"{line}\n" for line in lines))
    assert result.exit_code == 0, result.output
    return result.output.split("\n> ")


def test_the_terminal_shows_and_takes_labels_and_other_words():
    asked, facts, found, _, paid, again, events = play(
        WARLORD, "facts all", "facts he has", "1", "you pay him off 1", "pay 1", "events"
    )
    assert "(0 to 4)\n  Count the counters in your hand." in asked
    assert "  Sudden death  " in facts
    assert "VP he has lost  (not known)\n  Count the counters" in found
    assert "== You pay him off ==\n 1. He has 2 gold." in paid
    assert "He has 3 gold." in again
    assert "bribe NUMBER OF COINS" in events
    assert "He needs room in his purse." in events


def test_first_letters_find_no_hidden_fact():
    game = paperfoe.load(WARLORD).new_game()
    with pytest.raises(paperfoe.Error):
        game.set("worth", False)


def test_what_is_hidden_is_offered_to_no_player_but_a_designer_can_reach_it():
    _, facts, events, begun, hidden, _, emptied = play(
        WARLORD, "facts all", "events", "empty", "facts hidden", "1", "empty_purse"
    )
    assert "worth" not in facts
    assert "empt" not in events
    assert "should be a whole number" in begun
    assert "worth_asking  yes" in hidden
    assert "empty_purse" in hidden
    assert "== His purse is emptied ==" in emptied
    game = paperfoe.load(WARLORD).new_game()
    game.set("worth_asking", False)
    assert (game.facts["worth_asking"], [*game.events]) == (False, ["bribe", "fortify"])


def test_a_short_form_is_an_answer_before_it_is_the_start_of_a_command(tmp_path):
    (tmp_path / "omens.rules").write_text(OMENS.replace("\n    ", "\n"))
    _, helped, answered = play(tmp_path / "omens.rules", "help", "h")
    assert "Cavalry  They ride" in helped
    assert "Cavalry: 7." in answered


def test_views_have_labels_beside_the_declared_names():
    talk = talk_of(OMENS)
    talk.act({"do": "answer", "words": "Horse"})
    view = talk.view()
    (card,) = view["lines"][0]["cards"]
    assert card == {"name": "Crow", "fields": {"luck": "5"}, "labels": {"luck": "Good fortune"}}
    assert [(pile["name"], pile["label"]) for pile in view["piles"]] == [("omens", "the Signs")]
    gap = view["facts"][-1]
    assert (gap["family"], gap["label"]) == ("gap", "Distance (in) (Cavalry)")
    assert talk.act({"do": "set", "name": gap["name"], "words": "4"})["ok"]


def test_corrections_decks_and_parameters_go_by_their_labels():
    talk = talk_of(OMENS, own_cards=True)
    question = talk.view()["question"]
    assert (question["text"], question["key"]) == (
        "Draw a card from the Signs for the bot's turn.",
        "draw 1 from omens",
    )
    assert talk.act({"do": "answer", "words": "Crow"})["lines"][0]["text"] == "Drew Crow from the Signs."
    talk.act({"do": "answer", "words": "Foot"})
    assert talk.act({"do": "set", "name": "distance (in) (foot)", "words": "4"})["ok"]
    game = paperfoe.load(WARLORD).new_game()
    game.event("fortify", "Ely", 1)
    for name, value in (("vp he", 2), ("lost", 3), ("Ely height of walls", 2)):
        game.set(name, value)
    assert game.log[-2:] == ["VP he has lost is now 3.", "Ely's Height of walls is now 2."]
    game.event("pay")
    assert (game.question.text, game.about) == ("What number of coins?", "Take them from your own purse.")
