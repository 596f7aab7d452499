"""Every kept turn of a real game is told as it was played, and can be made into an example."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import pytest

from game.generated_bots import generated_bot
from game.playing import RAIDERS, any_action
from paperfoe.analysis.examples.literals import quoted
from paperfoe.analysis.replaying.example import example_of
from paperfoe.analysis.replaying.kept import kept_in
from paperfoe.analysis.replaying.telling import Retold
from paperfoe.game.conversation.actions import Conversation
from paperfoe.game.match import Match
from paperfoe.game.saves.format import read_save
from paperfoe.loading.packs import load_program
from support.command_line import paperfoe

pytestmark = pytest.mark.usefixtures("parsing_once")

RELEASED = sorted((Path(__file__).parents[1] / "fixtures" / "1.0.0" / "saves").iterdir())
GAMES = [
    # The pack, the seed, own dice, own cards, and how many of its last turns and events become examples
    (RAIDERS, 1, True, True, 9),
    (RAIDERS, 2, False, False, 9),
    ("generated", 2, False, False, 2),
    ("generated", 3, True, True, 2),
    ("border-automa", 1, False, True, 1),
    ("covering-force", 1, True, False, 1),
    ("dba-wary-general", 2, False, False, 1),
    ("dungeon-monster", 1, True, False, 1),
    ("objective-blips", 2, True, False, 1),
    ("robot-tactics", 2, False, False, 1),
    ("tank-crew", 5, False, True, 1),
]
loaded = cache(load_program)


def retold_turns(program, text):
    save = read_save(text, "The save")
    turns = [Retold(program, save, "The save", each.turn.number, each.event) for each in kept_in(save)]
    assert [each.misfits for each in turns if each.misfits] == []
    return [each for each in turns if each.today.turn.orders]


def check_example(retold):
    """`example_of` has pasted it into the pack and run it."""
    written, problems = example_of(retold.program, retold.save, retold.kept)
    assert problems == retold.today.problems
    for order in retold.today.turn.orders:
        assert f"expect said {quoted(order)}\n" in written.text


@pytest.mark.parametrize(
    ("pack", "seed", "own_dice", "own_cards", "examples"), GAMES, ids=lambda each: Path(str(each)).name
)
def test_a_game_with_events_and_corrections(pack, seed, own_dice, own_cards, examples):
    program = generated_bot(seed) if pack == "generated" else loaded(pack)
    talk, random = Conversation(Match.new(program, None, seed, own_dice, own_cards)), Random(seed)
    for _ in range(30 if pack in (RAIDERS, "generated") else 22):
        with suppress(ValueError):  # It can think of no number for some questions.
            talk.act(any_action(talk.view(with_why=False), random))
    turns = retold_turns(program, talk.game.save())
    assert turns and not any(each.has_changed for each in turns)
    for retold in turns[-examples:]:
        check_example(retold)


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_released_save(path):
    text = path.read_text(encoding="utf-8")
    save = json.loads(text)
    turns = retold_turns(loaded(*save["addons"] or [save["pack"]]), text)
    for retold in turns:
        # Orders have been reworded since, but the same answers and dice still take each turn as far.
        assert len(retold.today.turn.orders) == len(retold.kept.turn.orders)
        assert retold.has_changed == (retold.today.turn.orders != retold.kept.turn.orders)
    if save["now"] is None:
        check_example(turns[-1])


def test_a_save_brings_its_own_add_ons():
    (save,) = (path for path in RELEASED if path.stem == "dba-wary-general-between-turns")
    ran = paperfoe(f"replay dba-general '{save}' --as-example")
    assert (ran.code, ran.err.strip()) == (0, "Paste it into a rule file of the add-on dba-wary-general.")
