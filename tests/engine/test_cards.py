"""Cards are never made or lost, looking changes nothing, and a failed turn leaves no mark."""

import random
from collections import Counter

import pytest

from paperfoe.checker.request import request
from paperfoe.engine.run import Run
from paperfoe.engine.trace import Trace
from paperfoe.engine.umpires.base import RandomUmpire
from paperfoe.meaning.values import Card
from paperfoe.problems import Error
from support import program_of

PROGRAM = program_of("""
    piece Marker:
        size: whole number = 1
    deck main of Thing:
        power: whole number = 1
    cards in main:
        | name | copies |
        | A    | 3      |
        | B    | 2      |
        | C    | 1      |
    deck spare of Thing
    cards in spare:
        | name | copies |
        | D    | 2      |
    fact hand: list of Thing = []
    fact zero: whole number = 0
    steps doomed:
        set hand to draw 4 from main
        let marker = Marker(size: d6)
        say 1 / zero
""")
CARDS = [
    'main["A"]',
    'main["C"]',
    'spare["D"]',
    "hand",
    "(draw from main)",
    "(draw 2 from spare)",
    "discards(main)",
]
MOVES = [
    *(
        form.format(card, deck)
        for form in ("add {} to {}", "put {} on top of {}", "put {} under {}", "discard {}")
        for card in CARDS
        for deck in ("main", "spare")
    ),
    *(f"{verb} {deck}" for verb in ("shuffle", "shuffle all") for deck in ("main", "spare")),
    *["add draw from main to hand", "set hand to draw 2 from main", "set hand to []"] * 6,
    'remove main["A"] from main',
    "remove hand from main",
]
STEPS = [request(PROGRAM, move) for move in MOVES]


def census(state):
    piles = [state.pile((deck, ())) for deck in PROGRAM.decks]
    parts = [
        part for pile in piles for part in (pile.top, pile.shuffled, pile.under, pile.discards, pile.removed)
    ]
    return [[card.name for card in part] for part in (*parts, [card for _, card in state.in_play])]


def said(run, what):
    return run.turn(request(PROGRAM, f"say {what}")).said


@pytest.mark.parametrize("seed", range(20))
def test_cards_are_never_made_or_lost(seed):
    chance, run, done = random.Random(seed), Run(PROGRAM, RandomUmpire(seed), trace=Trace()), 0
    for step in chance.choices(STEPS, k=150):
        try:
            (run.turn if chance.random() < 0.3 else run.perform)(step)
            done += 1
        except Error as error:
            assert error.problems[0].code == "no-cards"
        names = Counter(name for part in census(run.state) for name in part)
        assert names == {"A": 3, "B": 2, "C": 1, "D": 2}, step.name
    assert done > 50


def test_showing_a_deck_does_not_change_the_next_draw():
    looking, blind = Run(PROGRAM, RandomUmpire(5)), Run(PROGRAM, RandomUmpire(5))
    for _ in range(20):
        said(looking, '"{count(main)} {discards(main)} {Thing}"')
        assert said(looking, "draw from main") == said(blind, "draw from main")


def test_going_back_across_a_reshuffle_deals_the_same_cards():
    dice = RandomUmpire(3)
    run = Run(PROGRAM, dice)
    said(run, "draw 5 from main")
    before, mark = run.state.copy(), dice.mark()
    first = [said(run, "draw 3 from main") for _ in range(4)]
    dice.rewind(mark)
    again = Run(PROGRAM, dice, before)
    assert [said(again, "draw 3 from main") for _ in range(4)] == first


def test_a_failed_turn_leaves_facts_pieces_piles_and_dice_as_they_were():
    dice = RandomUmpire(3)
    run = Run(PROGRAM, dice)
    said(run, "draw 5 from main")
    before = census(run.state), run.state.values(), dict(run.state.numbered), dice.used
    with pytest.raises(Error, match="divides by zero"):
        run.turn(request(PROGRAM, "doomed"))
    assert (census(run.state), run.state.values(), run.state.numbered, dice.used) == before
    assert run.state.all_pieces() == []


def test_every_copy_is_as_likely_to_be_drawn():
    step = request(PROGRAM, "draw from main")
    drawn = Counter(Run(PROGRAM, RandomUmpire(seed)).perform(step).value.name for seed in range(3000))
    assert drawn == pytest.approx({"A": 1500, "B": 1000, "C": 500}, abs=90)


def test_a_players_own_card_is_asked_only_for_the_fields_that_are_read():
    class Player(RandomUmpire):
        own_cards = True

        def deal(self, deal):
            card_type = deal.source[0].card_type
            return (Card("Joker", card_type.place, "", card_type, None),)

        def answer(self, question, run):
            asked.append(question.text)
            return 7

    asked = []
    run = Run(PROGRAM, Player(1))
    run.turn(request(PROGRAM, "set hand to [draw from main]"))
    assert asked == []
    assert said(run, "hand[1].power + hand[1].power") == ("14",)
    assert asked == ["What is power for Joker?"]
    run.turn(request(PROGRAM, "shuffle all main"))
    assert said(run, "count(main)") == ("6",)


def test_of_two_cards_with_one_name_a_deck_gives_its_own():
    program = program_of("""
        deck weak of Move:
            power: whole number
        deck strong of Move
        cards in weak:
            | name | power |
            | Hit  | 1     |
        cards in strong:
            | name | power |
            | Hit  | 9     |
            | Kick | 5     |
    """)
    powers = request(program, '[weak["Hit"].power, strong["Hit"].power, weak["Kick"].power]')
    assert Run(program, RandomUmpire(1)).perform(powers).value == (1, 9, 5)
