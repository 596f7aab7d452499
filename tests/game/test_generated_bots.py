"""Generated bots are played by a player who does anything at all, and saved and undone at every step."""

import json
from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

import pytest

from game.generated_bots import CARDS, generated_bot
from game.playing import any_action, legal_words
from paperfoe.game.conversation.actions import Conversation
from paperfoe.game.match import Match
from paperfoe.game.saves.encoding import lasting
from paperfoe.game.saves.snapshots import PARTS, snapshot_of
from support.thoroughness import seeds

SEEDS = seeds(8)
LENGTH = 40


class Step(NamedTuple):
    """An action, what it got, and how the game then stood."""

    action: dict | None
    response: dict | None
    view: dict
    save: str
    snapshot: dict


def has_stray_cards(seed):
    """Whether the player names any card at all, even one that the deck cannot hold."""
    return seed % 8 == 7


def next_action(talk, view, random, seed):
    question = view["question"]
    if view["status"] == "choosing":
        option = random.choice(view["options"])
        values = {option["name"]: legal_words(option | {"default": None}, random)}
        return {"do": random.choice(["choose", "start"]), "values": values}
    if random.random() < 0.08:
        event = random.choice(view["events"])
        told = event["parameters"][: random.randint(0, 2)]
        return {
            "do": "event",
            "name": event["name"],
            "words": [random.choice(["Ford", "Keep"]) for _ in told],
        }
    if question and question["control"] == "dice" and question["options"]:
        return {"do": "answer", "words": random.choices(question["options"], k=question["count"])}
    if question and question["kind"] == "draw" and not has_stray_cards(seed):
        return {"do": "answer", "words": dealt_fairly(talk.game.played.prompt.request, random)}
    return any_action(view, random)


def dealt_fairly(deal, random):
    pile, names = deal.pile.copy(), []
    for _ in range(deal.number):
        pile.take(card := random.choice(pile.candidates()))
        names.append(card.name)
    return names


def step_of(talk, action=None):
    response, game = action and talk.act(action), talk.game
    return Step(action, response, talk.view(), game.save(), snapshot_of(game.program, game.position))


@cache
def story(seed, labels_seed=0):
    """The program, and each step of one game of it."""
    program, random = generated_bot(seed, labels_seed), Random(seed)
    talk = Conversation(Match.new(program, None, seed, seed % 2 == 1, seed % 4 >= 2, offering={}))
    steps = [step_of(talk)]
    for _ in range(LENGTH):
        steps.append(step_of(talk, next_action(talk, steps[-1].view, random, seed)))
    return program, steps


def opened(program, save):
    return Conversation(Match.opened(program, save))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_that_is_reopened_at_every_step_is_the_same_game(seed):
    program, steps = story(seed)
    for before, step in pairwise(steps):
        talk = opened(program, before.save)
        assert (talk.view(), talk.game.save()) == (before.view, before.save)
        assert (talk.act(step.action), talk.game.save()) == (step.response, step.save)


@pytest.mark.parametrize("seed", SEEDS)
def test_redo_or_the_same_reply_mends_an_undo(seed):
    program, steps = story(seed)
    talk = opened(program, steps[0].save)
    for before, step in pairwise(steps):
        talk.act(step.action)
        if step.response["ok"] and before.view["status"] != "choosing":
            for again in ({"do": "redo"}, step.action):
                assert talk.act({"do": "undo"})["ok"]
                assert talk.game.save() == before.save
                assert talk.act(again)["ok"]
                assert talk.game.save() == step.save


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("undo", ["undo", "undo_turn"])
def test_a_whole_game_is_undone_saved_and_redone(seed, undo):
    program, steps = story(seed)
    talk, saves = opened(program, steps[-1].save), [steps[-1].save]
    while talk.act({"do": undo})["ok"]:
        saves.append(talk.game.save())
    talk = opened(program, talk.game.save(with_redo=True))
    assert len(saves) > 1
    for save in reversed(saves[:-1]):
        assert talk.act({"do": "redo"})["ok"]
        assert talk.game.save() == save


@pytest.mark.parametrize("seed", SEEDS)
def test_links_always_go_both_ways(seed):
    for step in story(seed)[1]:
        for field in ("Region.roads", "Scout.allies"):
            ends = step.snapshot["facts"].get(field, [])
            links = [json.dumps([one, other]) for one, others in ends for other in others]
            mirrored = {json.dumps([other, one]) for one, others in ends for other in others}
            assert sorted(links) == sorted(mirrored)


@pytest.mark.parametrize("seed", [seed for seed in SEEDS if not has_stray_cards(seed)])
def test_no_card_is_made_or_lost(seed):
    snapshots = [step.snapshot for step in story(seed)[1] if step.snapshot["piles"]]
    assert snapshots
    for snapshot in snapshots:
        (pile,) = snapshot["piles"]
        in_play = [held["card"] for held in snapshot["in_play"]]
        assert Counter([*in_play, *(card for part in PARTS for card in pile[part])]) == CARDS


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_other_labels_change_no_decision_even_in_a_saved_game(seed):
    (_, steps), (relabelled, others) = story(seed), story(seed, labels_seed=1)
    assert [lasting(step.snapshot) for step in others] == [lasting(step.snapshot) for step in steps]
    assert others[-1].view["log"] != steps[-1].view["log"]
    for step in steps[::5]:
        position = Match.opened(relabelled, step.save).position
        assert lasting(snapshot_of(relabelled, position)) == lasting(step.snapshot)


def test_every_guard_is_tried_before_any_step_and_a_refusal_changes_nothing():
    """The host's guard looks at the purse, which a step of the add-on fills. The add-on has a guard too."""
    outcomes = set()
    for program, steps in map(story, SEEDS):
        for step in (step for step in steps if step.view["status"] == "ready"):
            facts, talk = step.snapshot["facts"], opened(program, step.save)
            if "purse" in facts and "shut" in facts:
                outcomes.add(refused := (facts["purse"][0][0] <= 2, facts["shut"][0][0]))
                response = talk.act({"do": "event", "name": "bribe", "words": ["Ford"]})
                assert (response["ok"], talk.game.save() == step.save) == (not any(refused), any(refused))
    assert outcomes >= {(False, False), (True, False), (False, True)}


def test_the_games_meet_every_kind_of_question():
    questions = [step.view["question"] for seed in SEEDS for step in story(seed)[1] if step.view["question"]]
    assert {question["kind"] for question in questions} >= {"fact", "ask", "tie", "argument", "wait"}
    for words in ("exploding", "marked", "digits", "bottom", "look at"):
        assert any(words in question["key"] for question in questions), words
