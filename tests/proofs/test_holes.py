import random
import re
from itertools import product

import pytest

from paperfoe.analysis.proofs import prove
from support import program_of

FACTS = "fact x: 0 to 9\nfact y: 0 to 5\n"


def gaps(text):
    return [found.message for found in prove(program_of(text)) if found.code == "gap"]


def as_table(boxes, heading="x | y"):
    rows = "".join(f"    | {a}-{b} | {c}-{d} || 1 |\n" for a, b, c, d in boxes)
    return f"{FACTS}table t:\n    | {heading} || result |\n{rows}"


def as_table_of_sums(boxes):
    return as_table(boxes, "x + 0 | y + 0")


def as_rules(boxes):
    lines = "".join(f"    IF x in {a} to {b} AND y in {c} to {d} THEN 1\n" for a, b, c, d in boxes)
    return f"{FACTS}rules t:\n{lines}"


def points_named(message):
    first, _, rest = message.replace(" + 0", "").partition("For example")
    points = set()
    for hole in [first, *rest.partition("more hole")[2].split(";")] if "more hole" in rest else [first]:
        sides = {"x": range(10), "y": range(6)}
        spans = r"(\d[\d, or-]*)"
        named = [
            *re.findall(rf"`(\w)` is {spans}", hole),
            *(m[::-1] for m in re.findall(rf"{spans} for `(\w)`", hole)),
        ]
        for name, written in named:
            ends = re.findall(r"(\d)(?:-(\d))?", written)
            sides[name] = [n for low, high in ends for n in range(int(low), int(high or low) + 1)]
        points |= set(product(*sides.values()))
    return points


@pytest.mark.parametrize("written", [as_table, as_table_of_sums, as_rules])
@pytest.mark.parametrize("seed", range(8))
def test_the_holes_named_are_exactly_what_is_left_bare(written, seed):
    dice = random.Random(seed)
    boxes = [(*sorted(dice.choices(range(10), k=2)), *sorted(dice.choices(range(6), k=2))) for _ in range(2)]
    covered = {point for a, b, c, d in boxes for point in product(range(a, b + 1), range(c, d + 1))}
    [message] = gaps(written(boxes))
    assert points_named(message) == set(product(range(10), range(6))) - covered


def test_holes_that_are_too_many_to_name_are_counted():
    rows = "".join(f"    | {n} | {n} || 1 |\n" for n in range(20))
    [message] = gaps(f"fact x: 0 to 19\nfact y: 0 to 19\ntable t:\n    | x | y || result |\n{rows}")
    count, named, more = re.search(r"It has (\d+) more holes: (.*); (\d+) more\.$", message).groups()
    assert int(count) == len(named.split(";")) + int(more) >= 19


@pytest.mark.parametrize("heading", ["x", "x + 0"])
def test_the_holes_along_one_input_are_counted(heading):
    rows = "".join(f"    | {2 * n} || 1 |\n" for n in range(20))
    [message] = gaps(f"fact x: 0 to 39\ntable t:\n    | {heading} || result |\n{rows}")
    assert "1, 3, 5, 7, 9, 11 or 14 more for" in message


def test_a_grid_names_every_hole_of_each_side():
    grid = "table t:\n    | x \\ y | 1 | 3-4 |\n    | 1-2 | 1 | 1 |\n    | 5 | 1 | 1 |\n"
    rows, columns = gaps(FACTS + grid)
    assert "0, 3-4 or 6-9 for `x`" in rows and "0, 2 or 5 for `y`" in columns


def test_holes_with_no_end_are_said_to_be_more_than_were_counted():
    [message] = gaps("fact a: whole number\nfact b: whole number\nrules t:\n    IF a != b THEN 1\n")
    assert re.search(r"It has at least \d+ more holes", message)
