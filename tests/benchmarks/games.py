"""Whole simulated games: python tests/benchmarks/games.py [skirmish] [released] [search]

`released` unpacks release 1.0.0 with git, and plays its packs on its engine and on this one.
Contenders take turns, their results are compared, and the best round of each counts, in processor time.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import skirmish as by_hand
from speed import best_times, loaded, verdict

import paperfoe
from paperfoe.analysis.simulation.jobs import seeds_of
from paperfoe.analysis.simulation.playing import Simulator, StandIn
from paperfoe.checker.request import request
from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import Umpire
from paperfoe.files.limits import limits
from paperfoe.meaning.program import Supplied

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
RELEASE = "3aa51c5a4ca61bab778045a603987c2c236d3ec9"
GAMES, TURNS, ROUNDS = 100, 20, 7
SIMULATING = f"""
import json, pathlib, sys, time, paperfoe, yaml
pack = pathlib.Path(sys.argv[1])
bot, facts = paperfoe.load(pack), yaml.safe_load((pack / "scenarios/demo.yaml").read_text(encoding="utf-8"))
began = time.process_time()
report = paperfoe.simulate(bot, facts=facts, games={GAMES}, turns={TURNS}, seed=1)
seconds = time.process_time() - began
outcomes = sorted((each["words"], each["count"]) for each in report["outcomes"])
print(json.dumps([seconds, outcomes, report["turns"]["counts"]]))
"""
"""It runs on either engine. Loading the pack is not timed, but compiling it is."""
HUNT = """
define walls = [point(5, y) for each y in 0 to 6]
define is_floor(spot: point) = spot.x in 0 to 11 AND spot.y in 0 to 9 AND spot not in walls
define exits(spot: point) = [each next in square_neighbours(spot) where is_floor(next)]
define paces(start: point, goal: point) = route_cost(start, goal, exits)
define hunter = point(0, 0)
choose lair:
    FROM spot IN [point(9, 8), point(11, 0), point(8, 1), point(10, 5)]
    PREFER LOWEST paces(hunter, spot)
choose moves:
    FROM spot IN [point(x, y) for each y in 0 to 9 for each x in 0 to 11]
    ONLY IF is_floor(spot) AND paces(hunter, spot) < paces(hunter, lair) AND paces(hunter, spot) <= 3
    PREFER LOWEST paces(spot, lair)
    ON A TIE keep all
"""


class Listener(StandIn):
    def __init__(self, seed):
        super().__init__(seed, {})
        self.said = []

    def hear(self, words):
        self.said.append(words)


def skirmish(folder):
    bot, seeds = paperfoe.load(HERE / "skirmish.rules"), seeds_of(1, GAMES)
    simulator = Simulator(bot._program, None, Supplied(), TURNS)
    turns = 0
    for seed in seeds:
        turns += len(simulator.play(seed, listener := Listener(seed)).questions)
        assert listener.said == by_hand.play(seed, TURNS), f"Seed {seed} gives another game by hand."
    best = best_times(
        {
            "paperfoe": lambda: paperfoe.simulate(bot, games=GAMES, turns=TURNS, seed=1),
            "Python": lambda: [by_hand.play(seed, TURNS)[-1] for seed in seeds],
        }
    )
    ratio = best["paperfoe"] / best["Python"]
    each = ", ".join(f"{name} {seconds / turns * 1e6:.0f} µs" for name, seconds in best.items())
    print(f"A turn of the skirmish: {each}\n  {ratio:.1f} times; {verdict(ratio, 4)}")


def released(folder):
    archive = subprocess.check_output(["git", "archive", RELEASE, "interpreter", "rules"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    for pack in ("robot-ships", "dba-general", "border-automa"):
        rounds = [
            [_simulated(root, folder / "rules" / pack) for root in (folder, ROOT)] for _ in range(ROUNDS)
        ]
        assert all(then[1:] == now[1:] for then, now in rounds), f"The games of {pack} have changed."
        then, now = (min(seconds for seconds, *_ in engine) for engine in zip(*rounds, strict=True))
        print(f"{GAMES} demo games of {pack}: 1.0.0 {then:.2f} s, now {now:.2f} s")
        print(f"  {now / then:.2f} of its time; {verdict(now / then, 0.333)}", flush=True)


def _simulated(root, pack):
    settings = os.environ | {"PYTHONPATH": str(root / "interpreter")}
    return json.loads(subprocess.check_output([sys.executable, "-c", SIMULATING, pack], env=settings))


def search(folder):
    """Counted, not timed."""
    program = loaded(folder, HUNT)._program
    run = Run(program, Umpire())
    assert run.turn(request(program, "moves")).value == ((3, 0), (2, 1), (1, 2), (0, 3))
    share = run.last_spent / limits().steps
    print(f"A hunt that repeats its searches: {run.last_spent:,} steps")
    print(f"  {share:.2f} of the `steps` limit; {verdict(share, 1)}")


def main():
    parts = {part.__name__: part for part in (skirmish, released, search)}
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PAPERFOE_HOME"] = folder
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
