"""Whole games of the automa against its script."""

import re

import pytest

import paperfoe


@pytest.fixture(scope="module")
def automa():
    return paperfoe.load("border-automa")


@pytest.mark.parametrize("traits", [[], ["Fierce", "Settler", "Greedy"]])
@pytest.mark.parametrize("difficulty", ["Easy", "Normal", "Hard"])
def test_a_player_who_follows_the_orders_has_the_automas_board(automa, difficulty, traits):
    game = automa.new_game({"difficulty": difficulty, "traits": traits, "scripted_opponent": True}, seed=5)
    regions = game.facts["Region"]
    borders = {region["name"]: region["borders"] for region in regions}
    # The automa's troops count upward and the player's downward, so that battles settle themselves.
    board = {region["name"]: region["its_troops"] - region["your_troops"] for region in regions}
    while not game.finished:
        for line in game.turn():
            if order := re.match(
                r"(Move|Add) (\d+) troops? of (yours|the automa's)(?: from (\w+))? to (\w+)", line
            ):
                verb, count, side, origin, destination = order.groups()
                troops = -int(count) if side == "yours" else int(count)
                board[destination] += troops
                if verb == "Move":
                    board[origin] -= troops
                    assert destination in borders[origin] and board[origin] * troops > 0, line
        for region in game.facts["Region"]:
            troops = board[region["name"]]
            assert (region["its_troops"], region["your_troops"]) == (max(troops, 0), max(-troops, 0))
    assert game.turns == 4 + 5 + 6 or "no troops left" in game.finished
