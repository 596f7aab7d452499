"""What must hold of any game, tried on seeded games of a player who does anything at all."""

import json
from collections import Counter
from random import Random

import pytest

from game.playing import RAIDERS, any_action
from paperfoe.game.conversation.actions import Conversation
from paperfoe.game.match import Match
from paperfoe.game.saves.format import read_save
from paperfoe.loading.packs import load_program
from support.thoroughness import seeds

pytestmark = pytest.mark.usefixtures("parsing_once")

GAMES = [
    *((RAIDERS, seed, seed % 2 == 1, seed % 4 >= 2) for seed in seeds(4)),
    ("dba-general", 1, False, False),
    ("objective-blips", 2, True, False),
    ("tank-crew", 3, False, True),
]


def story(pack, seed, own_dice, own_cards, length=45):
    """The conversation, and each action that it took with the view and the save from just before."""
    talk = Conversation(Match.new(load_program(pack), None, seed, own_dice, own_cards))
    random, steps = Random(seed), []
    for _ in range(length):
        view, save = talk.view(), talk.game.save()
        action = any_action(view, random)
        response = talk.act(action)
        if "was refused" in str(response):
            # A waiting event that is refused goes as if it had never been told, which is no step to undo.
            talk = Conversation(Match.opened(talk.game.program, save))
        elif response["ok"]:
            steps.append((action, view, save))
        else:
            assert talk.game.save() == save
    assert len(steps) > 10
    return talk, steps


@pytest.fixture(
    scope="module", params=GAMES, ids=lambda game: f"{getattr(game[0], 'name', game[0])}-{game[1]}"
)
def played(request):
    return story(*request.param)


def test_saving_and_loading_between_any_two_answers_changes_nothing(played):
    talk, steps = played
    save = steps[0][2]
    for action, view, unbroken in steps:
        again = Conversation(Match.opened(talk.game.program, save))
        assert (again.view(), again.game.save()) == (view, unbroken)
        assert again.act(action)["ok"]
        save = again.game.save()
    assert save == talk.game.save()


def test_undo_then_the_same_answers_gives_the_same_game(played):
    talk, steps = played
    again = Conversation(Match.opened(talk.game.program, talk.game.save()))
    for _, _, save in reversed(steps):
        assert again.act({"do": "undo"})["ok"]
        assert again.game.save() == save
    assert not again.view()["can_undo"]
    for action, _, _ in steps:
        again.act(action)
    assert again.game.save() == talk.game.save()


def test_redo_retraces_every_undo_even_across_a_save(played):
    talk, steps = played
    saves = [*(save for _, _, save in steps), talk.game.save()]
    again = Conversation(Match.opened(talk.game.program, saves[-1]))
    while again.game.can_undo:
        again.act({"do": "undo"})
    for save in saves[1:]:
        again = Conversation(Match.opened(talk.game.program, again.game.save(with_redo=True)))
        assert again.act({"do": "redo"})["ok"]
        assert (again.game.save(), again.game.misfits) == (save, [])
    assert not again.game.can_redo


def test_redo_reverses_the_undoing_of_whole_turns(played):
    talk, _ = played
    again, saves = Conversation(Match.opened(talk.game.program, talk.game.save())), [talk.game.save()]
    while again.act({"do": "undo_turn"})["ok"]:
        saves.append(again.game.save())
    for save in reversed(saves[:-1]):
        assert again.act({"do": "redo"})["ok"]
        assert again.game.save() == save


def test_every_view_is_plain_json(played):
    for _, view, _ in played[1]:
        assert json.loads(json.dumps(view)) == view


@pytest.mark.parametrize("seed", range(3))
def test_cards_are_never_made_or_lost(seed):
    talk, _ = story(RAIDERS, seed, False, False, 80)
    snapshots = [turn.before for turn in read_save(talk.game.save(), "").turns if turn.before["piles"]]
    assert snapshots
    for snapshot in snapshots:
        (pile,) = snapshot["piles"]
        cards = [card for part in ("shuffled", "top", "under", "discards", "removed") for card in pile[part]]
        cards += [held["card"] for held in snapshot["in_play"]]
        assert Counter(cards) == {"Crow": 2, "Hare": 1, "Wolf": 1}
