"""How long `paperfoe check` takes on long tables: python tests/benchmarks/checking.py

Each table has one hole and one hidden row, which must both be found. Times are of the whole command.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice, product
from pathlib import Path

GOALS = {1_000: 2, 10_000: 30}
REPEATS = 3


def one_range(rows, heading="x", facts="fact x: 0 to {top}"):
    cells = [f"{3 * n}-{3 * n + 2}" for n in range(rows)]
    return facts.format(top=3 * rows - 1, less=3 * rows - 7), heading, cells


def die_with_modifier(rows):
    return one_range(rows, "d6 + x", "fact x: -1 to {less}")


def four_inputs(rows):
    members, bands = [f"M{n}" for n in range(10)], [f"{10 * n}-{10 * n + 9}" for n in range(10)]
    facts = f"choice M: {', '.join(members)}\nfact a: M\nfact b: M\n"
    facts += f"fact x: 0 to 99\nfact y: 0 to {rows // 100 - 1}"
    cells = [" | ".join(row) for row in islice(product(bands, members, members, bands), rows)]
    return facts, "y | a | b | x", cells


def rule_file(facts, heading, cells):
    cells = [*cells[: len(cells) // 2], *cells[len(cells) // 2 + 1 :], cells[3]]
    rows = "".join(f"    | {row} || {at} |\n" for at, row in enumerate(cells))
    return f"{facts}\n\ntable lookup:\n    | {heading} || result |\n{rows}"


def timed_check(path):
    """Seconds on the clock, and of the processor, which other work on the machine affects less."""
    began, used = time.perf_counter(), sum(os.times()[2:4])
    command = [sys.executable, "-m", "paperfoe", "check", str(path), "--format", "json"]
    output = subprocess.run(command, capture_output=True, check=False).stdout
    seconds = time.perf_counter() - began, sum(os.times()[2:4]) - used
    codes = [found["code"] for found in json.loads(output)["problems"]]
    assert (codes.count("gap"), codes.count("never-fires"), codes.count("undecided")) == (1, 1, 0), codes
    return seconds


def main():
    print(f"{'table':<18} {'rows':>7} {'clock':>8} {'processor':>10} {'goal':>6} {'growth':>7}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "long.rules"
        for shape in (one_range, die_with_modifier, four_inputs):
            first = None
            for rows, goal in GOALS.items():
                path.write_text(rule_file(*shape(rows)), encoding="utf-8")
                clock, used = min(timed_check(path) for _ in range(REPEATS))
                first = first or clock
                name = shape.__name__.replace("_", " ")
                print(f"{name:<18} {rows:>7,} {clock:>7.2f}s {used:>9.2f}s {goal:>5}s {clock / first:>6.1f}x")


if __name__ == "__main__":
    main()
