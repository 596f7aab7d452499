"""The game beside the text: edits, origins, lights, and turns kept as examples."""

from contextlib import suppress
from random import Random

import pytest

from game.generated_bots import generated_bot
from game.playing import any_action
from paperfoe.analysis.replaying.afresh import played_afresh
from paperfoe.game.conversation.actions import Conversation
from paperfoe.game.match import Match
from paperfoe.game.saves.format import read_save
from paperfoe.problems import Error
from studio.designer import manifest
from studio.trier import RAIDERS, Trier, bot_of


@pytest.fixture
def attacking():
    """Turn 2 is over, and has rolled for its order."""
    trier = Trier(bot_of()).do("new", seed="1").answer("5").do("turn").answer("0", "yes")
    assert trier.orders == ["Charge."]
    return trier


def test_an_edit_changes_the_finished_turn_with_the_same_answers_and_dice(attacking):
    attacking.edit("Charge.", "Run in.")
    assert (attacking.orders, attacking.state["turn"], attacking.state["news"]) == (["Run in."], 2, [])
    assert attacking.tried["effect"] == "changed"
    assert [line["text"] for line in attacking.reply["lines"]] == ["Run in."]
    assert attacking.edit("choice", "# A remark\nchoice").tried["effect"] == "same"
    assert attacking.do("turn").tried["effect"] is None


def test_answers_serve_in_another_order_and_come_back_when_an_edit_is_taken_back(attacking):
    flee = '    IF losses >= 3 THEN Flee BECAUSE "it has lost too many"\n'
    attacking.edit(flee, f"    IF NOT near THEN Hold\n{flee}")
    assert (attacking.orders, attacking.state["news"]) == (["Charge."], [])
    assert attacking.edit("losses >= 3", "losses >= 0").orders == ["Stay Flee."]
    assert attacking.edit("losses >= 0", "losses >= 3").orders == ["Charge."]


def test_a_changed_priority_changes_the_choice_and_its_lit_line():
    rules = """\
choose target:
    FROM range IN [2, 9]
    PREFER LOWEST range BECAUSE "it is the best shot"

steps turn:
    say "Shoot at {target}."
    say "Hit on {roll d100}."
"""
    trier = Trier(bot_of(rules)).do("turn")
    (_, hit) = trier.orders
    assert trier.edit("LOWEST", "HIGHEST").orders == ["Shoot at 9.", hit]
    assert [origin["line"] for origin in trier.state["lines"][0]["reason_origins"]] == [3]
    assert sorted(spot["line"] for spot in trier.tried["lights"]["fired"]) == [3, 6, 7]


def test_it_says_when_the_same_answers_or_dice_will_not_do(attacking):
    attacking.edit("steps turn:\n", 'steps turn:\n    say "Wind {roll d8}."\n')
    assert "new luck" in attacking.state["news"][0]
    assert attacking.orders[1] == "Charge."
    attacking.edit("steps turn:\n", 'fact night: yes/no\nsteps turn:\n    IF night THEN say "Sleep."\n')
    assert "not answered yet" in attacking.state["news"][0]
    assert attacking.answer("no").state["status"] == "ready"


@pytest.mark.parametrize("seed", range(4))
def test_under_the_same_rules_a_game_stays_just_as_it_was(seed):
    program, random = generated_bot(seed), Random(seed)
    talk = Conversation(Match.new(program, None, seed, own_dice=seed % 2 == 1))
    for _ in range(30):
        with suppress(ValueError):  # It can think of no number for some questions.
            talk.act(any_action(talk.view(with_why=False), random))
        game, caveats = played_afresh(program, read_save(talk.game.save(with_redo=True), "The save"))
        assert (caveats, game.log(), game.can_redo) == ([], talk.game.log(), talk.game.can_redo)


def test_a_game_that_an_edit_ends_sooner_says_what_it_leaves_out():
    rules = 'fact gold: 0 to 9 = 1\nsteps setup:\n    set gold to 2\nsteps turn:\n    say "{roll d6}"\n'
    trier = Trier(bot_of(rules))
    assert "set aside" in trier.edit("set gold to 2", 'finish "Over."').state["news"][0]
    assert trier.edit('finish "Over."', "set gold to 3").state["turn"] == 1


def test_a_correction_after_the_end_of_the_game_survives_an_edit():
    trier = Trier(bot_of('fact gold: 0 to 9 = 1\nsteps turn:\n    finish "Over."\n'))
    trier.do("set", name="gold", words="7").edit("Over.", "Done.")
    assert (trier.state["finished"], trier.state["facts"][0]["value"], trier.state["news"]) == (
        "Done.",
        "7",
        [],
    )


def test_an_earlier_turn_stands_until_undo_brings_it_up(attacking):
    attacking.edit("Stay {", "Keep to {")
    assert attacking.state["log"][0]["lines"][-1]["text"] == "Stay Flee."
    assert attacking.do("undo_turn").orders == ["Keep to Flee."]


def test_an_edit_that_changes_nothing_leaves_redo(attacking):
    attacking.do("undo_turn").edit("Charge.", "Run in.")
    assert attacking.do("redo").orders == ["Run in."]


def test_the_first_turn_sees_a_new_starting_value_and_an_untouched_game_a_new_option():
    trier = Trier(bot_of('fact gold: 0 to 9 = 3\nsteps turn:\n    say "{gold} gold, {roll d6 > 0}"\n'))
    assert trier.edit("= 3", "= 4").orders == ["4 gold, yes"]
    trier = Trier(bot_of())
    assert trier.edit("choice", "fact hard: yes/no = no, option\nchoice").state["status"] == "choosing"


def test_it_plays_on_under_the_last_good_rules_even_in_a_new_python(attacking):
    attacking.edit("choice", "oops\n\nchoice")
    assert (attacking.tried["rules"], attacking.state["pack_problems"]) == ("earlier", [])
    assert attacking.tried["moved"]["bot.rules"][:2] == [3, 4]
    attacking.restart()
    assert attacking.do("turn").answer("9").orders == ["Stay Flee."]
    assert attacking.edit("oops", "").tried["rules"] == "latest"
    assert attacking.state["turn"] == 3


def test_a_bot_that_has_never_loaded_or_has_no_turn():
    trier = Trier(bot_of("oops"))
    assert (trier.tried["rules"], trier.reply) == ("none", None)
    assert not trier.edit("oops", "define one = 1").tried["has_turn"]
    assert trier.edit("define one = 1", 'steps turn:\n    say "Go."').orders == ["Go."]


def test_a_renamed_bot_keeps_its_game_and_a_damaged_one_is_put_aside(attacking):
    assert attacking.edit("name: bot", "name: raiders", "pack.yaml").orders == ["Charge."]
    attacking.memory["save"] = "{"
    assert attacking.do("look").tried["aside"] == ["{"]
    assert attacking.state["turn"] == 1


def test_orders_reasons_steps_and_questions_tell_their_lines(attacking):
    (order,) = (line for line in attacking.state["lines"] if line["kind"] == "order")
    assert attacking.line_at(order["origin"]).startswith("IF stance is Attack")
    reasons = dict(zip(order["reasons"], map(attacking.line_at, order["reason_origins"]), strict=True))
    assert reasons["Stance is Attack, because you are within reach."].startswith("IF near THEN Attack")
    assert reasons["You answered yes to “Are you near?”"].startswith(("fact near", "IF near"))
    lit = [attacking.line_at(spot)[:12] for spot in attacking.tried["lights"]["fired"]]
    assert set(lit) == {"IF stance is", "IF near THEN", "| 4-6 | Char"}
    (steps,) = attacking.do("why").reply["why"]
    assert attacking.line_at(steps[-1]["origin"]).startswith("IF stance is Attack")
    asked = attacking.do("turn").state["question"]["origin"]
    assert attacking.line_at(asked).startswith("fact losses")
    assert [spot["line"] for spot in attacking.tried["lights"]["asking"]] == [3, 7]


def test_a_failure_tells_its_line_is_kept_as_a_failing_example_and_goes_when_mended():
    trier = Trier(bot_of(RAIDERS.replace("    OTHERWISE Hold\n", ""))).answer("0", "no")
    assert trier.line_at(trier.state["problems"][0]["origin"]) == "rules stance:"
    assert trier.line_at(trier.tried["lights"]["failed"]) == "rules stance:"
    new, problems = trier.keep("Far away")
    assert new["fails"] == problems[0].message
    assert trier.edit('reach"\n', 'reach"\n    OTHERWISE Hold\n').orders == ["Stay Hold."]


def test_an_addon_plays_with_its_host_and_tells_their_files_apart():
    host = {"pack.yaml": manifest("host"), "bot.rules": RAIDERS}
    rules = "extend rules stance:\n    IF losses = 1 THEN Flee\n"
    trier = Trier({"pack.yaml": f"{manifest()}extends: host\n", "bot.rules": rules}, {"host": host})
    assert trier.answer("1").orders == ["Stay Flee."]
    assert {(spot["pack"], spot["line"]) for spot in trier.tried["lights"]["fired"]} == {
        (None, 2),
        ("host", 18),
    }
    assert trier.keep("One loss")[1] == ()


def test_a_game_starts_again_from_its_scenario_and_seed():
    trier = Trier(bot_of(**{"scenarios/close.yaml": "losses: 0\nnear: yes\n"})).do("new", scenario="close")
    first, seed = trier.state["lines"], trier.state["seed"]
    trier.do("turn").restart()
    start = dict(trier.memory["start"])
    assert trier.do(start.pop("do"), **start, seed=seed).state["lines"] == first
    assert len(trier.tried["aside"]) == 1
    assert "Charge" in str(trier.do("aid").reply["aid"])


def test_a_kept_turn_passes_and_guards_its_order(attacking):
    new, problems = attacking.keep('A "bold" {turn}')
    assert (new["path"], new["fails"], problems) == ("examples.rules", None, ())
    assert 'expect said "Charge."' in new["text"]


def test_what_cannot_be_kept_says_why(attacking):
    attacking.keep("Once")
    for prepare, words in [
        (lambda: None, "already an example"),
        (lambda: attacking.do("turn").edit("Once", "Twice", "examples.rules"), "no order in this turn"),
        (lambda: attacking.edit("choice", "oops"), "while the rules have a problem"),
    ]:
        prepare()
        with pytest.raises(Error, match=words):
            attacking.keep("Once")


def test_starting_again_is_heeded_though_an_edit_has_just_overtaken_it():
    trier = Trier(bot_of(RAIDERS)).answer("5")
    seen = trier.state
    trier.edit("Stay", "Stand")
    trier.state = seen
    assert not trier.do("undo").reply["ok"]
    trier.state = seen
    assert trier.do("new").reply["ok"]
    assert trier.state["question"]["text"] == "How many losses?"
