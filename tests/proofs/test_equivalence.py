"""The solver alone on two versions of a block, with no help from playing every case."""

from collections import Counter

import pytest

import paperfoe
from changes.generated_pairs import brute_force, generated_pair
from paperfoe.analysis.comparing.changes import Changes
from paperfoe.analysis.comparing.pairs import Pair
from paperfoe.analysis.comparing.searching import Search
from paperfoe.analysis.effort import Effort
from support import program_of
from support.thoroughness import batches

PAIRS = 60
AMPLE = 2_000_000


@pytest.mark.parametrize("batch", batches(PAIRS), ids=str)
def test_no_block_is_falsely_proved_the_same(batch):
    tally = Counter()
    for seed in batch:
        generated = generated_pair(seed)
        old, new = generated.programs()
        changes, proved = Changes(old, new), set()
        for name in changes.changed:
            if name.kind == "block" and (pair := Pair.of(changes, name)):
                search = Search(pair, Effort(0))
                search.ask_the_solver(Effort(AMPLE))
                proved |= {name.words} if search.is_proved else set()
                tally["same" if search.is_proved else "differs" if search.evidence else "open"] += 1
        assert all(brute_force(generated, old, new, proved).values()), f"{generated.old}\n{generated.new}"
    assert min(tally["same"], tally["differs"]) > 3 * tally["open"], tally


def compared(shared, old, new):
    bots = (paperfoe.Bot(program_of(f"{shared}\n{text}\n")) for text in (old, new))
    return next(block for block in paperfoe.diff(*bots)["blocks"] if block["name"] == "order")


NUMBERS = "fact gold: whole number\nfact debt: whole number\nfact gap: number"
CROWD = """
piece Foe:
    gap: 0 to 999
choose nearest:
    FROM foe IN Foe
    PREFER LOWEST foe.gap
"""


@pytest.mark.parametrize(
    ("shared", "old", "new"),
    [
        (NUMBERS, "gold - debt > 2", "gold >= debt + 3"),
        (NUMBERS, '"Pay {gold + debt}."', '"Pay {debt + gold}."'),
        (NUMBERS, "IF gap > 6 THEN d6 + gold OTHERWISE d6", "d6 + (IF gap <= 6 THEN 0 OTHERWISE gold)"),
        (CROWD, "nearest is not none AND nearest.gap > 2", "NOT (nearest is none OR nearest.gap < 3)"),
    ],
)
def test_what_has_too_many_cases_to_play_is_proved(shared, old, new):
    block = compared(shared, f"define order = {old}", f"define order = {new}")
    assert (block["verdict"], block["method"]) == ("same", "proof")


@pytest.mark.parametrize(
    ("shared", "old", "new"),
    [
        (NUMBERS, "gold * 7 + debt * 3 != 100003 OR debt < 50", "yes"),
        (NUMBERS, "yes", "gold + d6 != 3 * debt + 77777"),
        (CROWD, "sum(foe.gap for each foe in Foe) * 3 != 4011", "yes"),
    ],
)
def test_a_difference_that_no_seed_would_find(shared, old, new):
    block = compared(shared, f"define order = {old}", f"define order = {new}")
    assert block["verdict"] == "differs"
    assert block["old"]["value"] is not block["new"]["value"]


def test_a_record_is_compared_by_the_names_of_its_fields():
    old, new = (
        f"record Move:\n    {one}: whole number\n    {other}: whole number\ndefine order = Move(gold, debt)"
        for one, other in (("turn", "speed"), ("speed", "turn"))
    )
    assert compared(NUMBERS, old, new)["verdict"] == "differs"
