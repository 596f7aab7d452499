"""From one designer's `new` to a stranger's table."""

import re
import shutil
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("parsing_once")

CARD = """
card "Corkscrew" in tactics:
    text = "Turn and keep turning."

    rules wanted_turn(robot: Ship):
        OTHERWISE {turn}
"""
POSITION = """
style: Tactic_cards
table_size: [120, 120]
robots: [{name: Hawk, design: Frigate, at: [60, 30], course: 12, speed: 6}]
enemies: [{name: Prey, design: Cruiser, at: [60, 90], course: 12, speed: 6}]
"""


def design(paperfoe, folder, turn):
    paperfoe("new", folder, "--extends", "robot-ships")
    with Path(folder, "cards.rules").open("a", encoding="utf-8") as file:
        file.write(CARD.format(turn=turn))


def order(paperfoe, card, *addons):
    """What Hawk is told to do, when the player says that they drew this card."""
    Path("position.yaml").write_text(POSITION)
    Path("game.json").unlink(missing_ok=True)
    flags = ["--facts", "position.yaml", "--own-cards", "--seed", 1, "--save", "game.json"]
    flags += [part for addon in addons for part in ("--with", addon)]
    said = paperfoe("play", "robot-ships", *flags, typed=f"\n{card}\n")
    return re.search(r"Hawk: (.*?)\. Move", said)[1]


def test_cards_of_one_name_reach_a_stranger_by_zip_and_by_git_and_work_together(paperfoe, publish):
    design(paperfoe, "work/packs/left", turn=-2)
    paperfoe("pack", "work/packs/left")
    paperfoe("install", "left-1.0.0.zip")
    design(paperfoe, "work/packs/right", turn=2)
    paperfoe("install", publish(Path("work"), "v1"), "--tag", "v1", "--folder", "packs/right")
    shutil.rmtree("work")
    for name, turned in [("left", "P2 +4"), ("right", "S2 +4")]:
        assert order(paperfoe, "Corkscrew", name) == turned
        # The first card, as `new` wrote it, flies straight on.
        assert order(paperfoe, name.title(), name) == "+6"
        assert order(paperfoe, f"{name}:Corkscrew", "left", "right") == turned
