"""Any text gives a program or problems, never a crash."""

import random
import re
from pathlib import Path

import pytest

from paperfoe.problems.render import render
from support import checked, problems_of

CASES = [
    case
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt"))
    for case in re.split(r"(?m)^-{4,}\n", path.read_text(encoding="utf-8"))
]
WORD = re.compile(r'"[^"\n]*"|\w+|[^\w\s]')


def mangled(chance):
    """Swapping like for like keeps most of it readable, so that the checker gets to see it."""
    lines = "\n".join(chance.sample(CASES, 2)).split("\n")
    for _ in range(chance.randint(1, 8)):
        index, other = chance.randrange(len(lines)), chance.choice(lines)
        words, spare = list(WORD.finditer(lines[index])), WORD.findall(other)
        if chance.random() < 0.25 or not (words and spare):
            lines[index] = other
        else:
            word = chance.choice(words)
            lines[index] = lines[index][: word.start()] + chance.choice(spare) + lines[index][word.end() :]
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(4))
def test_mangled_rules_give_problems_that_can_be_shown(seed):
    chance = random.Random(seed)
    for _ in range(100):
        host, *rest = re.split(r"(?m)^# add-on: .*\n", mangled(chance))
        program = checked(host, {f"addon{number}": text for number, text in enumerate(rest)})
        assert all(found.place and render(found) for found in program.problems)
        assert program.problems or all(block.body for block in program.all_blocks())


def test_a_long_chain_of_blocks_is_checked_whichever_end_comes_first():
    chain = [f"define n{index} = n{index + 1} + 1" for index in range(2000)] + ["define n2000 = 0"]
    assert problems_of("\n".join(chain)) == problems_of("\n".join(reversed(chain))) == []
