"""Each claim of a built-in pack is proved, and catches a fault that is planted for it."""

from pathlib import Path

import pytest

from paperfoe.analysis.claims.settling import settle
from paperfoe.analysis.effort import Effort
from paperfoe.analysis.parts import is_in
from paperfoe.checker.packs import check_packs
from paperfoe.files.finding import open_packs
from paperfoe.files.limits import limits

pytestmark = pytest.mark.usefixtures("parsing_once")

RULES = Path(__file__).parents[2] / "rules"
FAULTS = {
    # For each claim in turn: the file, its words, and what takes their place.
    "border-automa": [
        ("actions.rules", "> march.destination.your_troops", ">= march.destination.your_troops"),
        ("map.rules", "IF losses = 0 THEN stop", "IF losses in [0, 5] THEN stop"),
    ],
    "covering-force": [
        ("groundwork.rules", "side.defences < side.dispersion", "side.defences <= side.dispersion"),
        ("fire.rules", "min(2 * element.firepower, 100)", "2 * element.firepower"),
        ("turn.rules", "30 + 10 * rounds", "29 + 10 * rounds"),
    ],
    "dba-general": [
        ("character.rules", "IF vp_against >= 3", "IF vp_against = 3"),
        ("character.rules", "IF pips >= 5", "IF pips >= 4"),
        ("character.rules", "| Combat      | Defensive |", "| Combat      | Combat |"),
        ("combat.rules", "order >= 5 AND", "order > 5 AND"),
        ("asking.rules", "WHILE cheapest <= pips_left AND", "WHILE cheapest <= pips_left + 1 AND"),
        ("groups/moves.rules", "IF cost > pips_left THEN stop\n    do pay_for", "do pay_for"),
        ("ranking.rules", "move.cost <= pips_left", "move.cost <= pips"),
    ],
    "dba-wary-general": [("wary.rules", "IF vp_against > vp_scored", "IF vp_against > vp_scored + 1")],
    "dungeon-monster": [
        ("turn.rules", " AND monster.cost_to_reach(room) <= moves", ""),
        ("turn.rules", "| Savage || -1 ", "| Savage || -2 "),
    ],
    "flight-geometry": [
        ("courses.rules", "mod(wanted - course + 5, 12) - 5", "mod(wanted - course + 4, 12) - 4"),
        (
            "moves.rules",
            "points, -min(before.speed, thrust - abs(points)))",
            "points, -min(before.speed, thrust))",
        ),
    ],
    "objective-blips": [
        ("objectives.rules", " AND goal not in blip.visited", ""),
        ("turn.rules", "blip.at to on_the_table(ahead(", "blip.at to (ahead("),
        ("setup.rules", "| 6  | Square(row: middle,", "| 6  | Square(row: near,"),
    ],
    "robot-ships": [
        ("thrust.rules", "last_move(ship), ship.thrust,", "last_move(ship), max(ship.thrust, 1),"),
        ("thrust.rules", "round_down(ship.thrust / 2)", "round_up(ship.thrust / 2)"),
        ("thrust.rules", "last_turn is not 0", "last_turn > 0"),
        ("weapons.rules", "- 1, 0), 1)", "- 1, 0), 0)"),
    ],
    "robot-tactics": [("cards.rules", "max(profile(weapon).reach for", "max(profile(weapon).band + 1 for")],
    "tank-crew": [
        ("deck.rules", "max(3 + reveal_modifiers(tank), 1)", "3 + reveal_modifiers(tank)"),
        ("card-tests.rules", "IF tank.last_action is Advance", "IF tank.last_action is Hold"),
        ("priorities.rules", "target_range <= good_range", "target_range < good_range"),
    ],
}


def verdicts(name, faults):
    *hosts, pack = open_packs(RULES / name)
    for file, words, instead in faults:
        assert words in pack.source(file).text
        pack = pack.with_text(file, pack.source(file).text.replace(words, instead, 1))
    program = check_packs([*hosts, pack])
    assert not program.problems
    own = [claim for claim in program.claims if is_in([pack], claim.place)]
    return [settle(program, claim, Effort(limits().proof_effort)).outcome for claim in own]


@pytest.mark.parametrize("name", sorted(path.parent.name for path in RULES.glob("*/pack.yaml")))
def test_its_claims_are_proved_until_their_faults_are_planted(name):
    assert verdicts(name, []) == ["proved"] * len(FAULTS[name])
    assert verdicts(name, FAULTS[name]) == ["fails"] * len(FAULTS[name])
