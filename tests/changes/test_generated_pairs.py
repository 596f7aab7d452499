"""`diff` against brute force: no block is falsely the same, and every difference is real."""

import json
from collections import Counter
from fractions import Fraction

import pytest

import paperfoe
from changes.generated_pairs import brute_force, generated_pair, odds_of_results, result_of, results_by_roll
from paperfoe.files.limits import changed_limits
from support.thoroughness import batches

PAIRS = 100


def replayed(program, told, dice):
    """What the version really gives on what the report says that it was given."""
    if "odds" in told:
        results = odds_of_results(results_by_roll(program, told["what"], told["facts"], dice))
        assert results == {
            json.dumps(each["value"]) if "value" in each else "mistake": Fraction(each["chance"])
            for each in told["odds"]
        }
        return results
    result = result_of(program, told["what"], told["facts"], told["rolls"])
    assert result == ("mistake" if "error" in told else json.dumps(told["value"]))
    return result


def verdicts_checked(seed):
    pair = generated_pair(seed)
    old, new = pair.programs()
    blocks = paperfoe.diff(paperfoe.Bot(old), paperfoe.Bot(new))["blocks"]
    story = f"seed {seed}\n{pair.old}\n{pair.new}"
    claimed = {block["name"] for block in blocks if block["verdict"] == "same"}
    assert brute_force(pair, old, new, claimed) == dict.fromkeys(claimed, True), story
    for block in blocks:
        if block["verdict"] == "differs":
            was, now = block["old"], block["new"]
            assert not pair.is_rewrite, story
            assert (was["what"], was["facts"]) == (now["what"], now["facts"]), story
            assert all(one == other for one, other in zip(was["rolls"], now["rolls"], strict=False)), story
            assert replayed(old, was, pair.dice[0]) != replayed(new, now, pair.dice[1]), story
        # Only a choice among any number of pieces has too many cases to play.
        assert block["verdict"] != "undecided" or pair.kind == "choose", story
    return [block["method"] or block["verdict"] for block in blocks]


@pytest.mark.parametrize("batch", batches(PAIRS), ids=str)
def test_verdicts_agree_with_brute_force(batch):
    with changed_limits(proof_effort=200_000):
        tally = Counter(each for seed in batch for each in verdicts_checked(seed))
    assert min(tally["differs"], tally["every case"], tally["unchanged"]) >= 20, tally
