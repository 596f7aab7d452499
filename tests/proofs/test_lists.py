"""The proofs of generated rules about a list, against playing every short list."""

import random
from collections import Counter
from itertools import product

import pytest

from paperfoe.analysis.parts import rules_of
from paperfoe.analysis.proofs import prove
from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import Umpire
from paperfoe.meaning.program import Supplied
from paperfoe.problems import Error
from support import program_of
from support.thoroughness import seeds

BLOCKS = 40
LISTS = [items for length in range(5) for items in product((1, 2, 3), repeat=length)]


def condition(dice):
    def test():
        return f"x {dice.choice(['<', '>=', '=', '!='])} {dice.choice('123n')}"

    return dice.choice([
        f"any({test()} for each x in xs)",
        f"all({test()} for each x in xs)",
        f"all({test()} for each x in xs where {test()})",
        f"any({test()} for each x in [4 - y for each y in xs])",
        f"count(each x in xs where {test()}) {dice.choice('=>')} 0",
        f"{dice.choice('123n')} {dice.choice(['in', 'not in'])} xs",
        f"count(xs) {dice.choice('=>')} {dice.choice('01')}",
    ])  # fmt: skip


def play_everything(program, block):
    (xs, n), counts, gap = program.facts, Counter(), False
    for items, number in product(LISTS, (1, 2, 3)):
        run = Run(program, Umpire(), counts=counts)
        run.supply(Supplied(values={(xs, ()): items, (n, ()): number}))
        try:
            run.perform(block, undo=False)
        except Error:
            gap = True
    return gap, counts


@pytest.mark.parametrize("seed", seeds(1))
def test_no_miss_and_no_false_alarm(seed):
    dice = random.Random(seed)
    texts = [
        f"rules block{at}:\n" + "".join(f"    IF {condition(dice)} THEN 1\n" for _ in range(4))
        for at in range(BLOCKS)
    ]
    program = program_of("fact xs: list of 1 to 3\nfact n: 1 to 3\n" + "".join(texts))
    found, seen = {one.place: (one.code, one.severity) for one in prove(program)}, Counter()
    for text, block in zip(texts, program.blocks, strict=True):
        gap, counts = play_everything(program, block)
        assert found.get(block.place) == (("gap", "error") if gap else None), text
        for rule in rules_of(block.body):
            assert found.get(rule.place) == (None if counts[rule] else ("never-fires", "warning")), text
            seen[gap, bool(counts[rule])] += 1
    assert len(seen) == 4
