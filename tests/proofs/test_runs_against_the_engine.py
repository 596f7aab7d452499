"""A symbolic run, with its inputs pinned to those of a real one, comes to what the real one did."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from engine.twin.generator import Generator, indented
from engine.twin.groundwork import FILES
from engine.twin.player import any_value
from paperfoe.analysis.cases.opening import opening_of
from paperfoe.analysis.effort import Effort, Undecided
from paperfoe.analysis.proofs.runs import facts
from paperfoe.analysis.proofs.runs.algebra import Algebra
from paperfoe.analysis.proofs.runs.execution import Execution
from paperfoe.analysis.proofs.runs.paths import Ended
from paperfoe.analysis.proofs.runs.unknowns import Unknowns
from paperfoe.analysis.proofs.runs.values import listed
from paperfoe.analysis.proofs.runs.worlds import Position
from paperfoe.analysis.proofs.solver import Solver
from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import RandomUmpire
from paperfoe.meaning.types import PICTURE, MaybeType, PieceType
from paperfoe.problems import Error
from support import program_of
from support.thoroughness import seeds

PROGRAMS, GAMES = seeds(6), 3
EFFORT = 600_000


class Recorded(RandomUmpire):
    """It notes the dice and the open facts. Cards and answers are left for the solver to find."""

    def __init__(self, opening, seed):
        super().__init__(seed)
        self.opening, self.random = opening, random.Random(seed)
        self.throws, self.opened, self.gone, self.is_pinned = [], {}, set(), True

    def below(self, bound):
        self.throws.append((bound, number := super().below(bound)))
        return number

    def on_table(self, type_):
        return self.opening.pieces(type_)

    def any_value(self, type_):
        item = getattr(type_, "item", None)
        if isinstance(type_, PieceType):
            return self.random.choice(self.on_table(type_))
        if type_ is PICTURE:
            return self.random.choice(list(self.opening.program.pictures.values()))
        if isinstance(type_, MaybeType):
            return self.any_value(item) if self.random.random() < 0.8 else None
        if item:
            return tuple(self.any_value(item) for _ in range(self.random.randint(0, 3)))
        value = any_value(type_, self.random, self)
        return round(value, 9) if isinstance(value, float) else value

    def supply(self, supplied):
        raise Unfit

    def holds_open(self, key):
        return self.opening.is_open(key) and self.gone.isdisjoint([key, (key[0], None)])

    def opening_value(self, key, run):
        if key[0].both_ways:
            raise Unfit
        return self.opened.setdefault(key, self.any_value(key[0].type))

    def forget(self, fact, arguments):
        self.gone.add((fact, arguments))

    def answer(self, question, run):
        self.is_pinned = False
        return self.random.choice(question.options) if question.options else self.any_value(question.type)

    def deal(self, deal):
        self.is_pinned = False
        return RandomUmpire(self.random.randrange(1000)).deal(deal)


class Unfit(Exception):
    """The made-up values are not those of a claim's position."""


def generated(number):
    generator = Generator(number)
    text = generator.program(deciding=6, events=0)
    for at in range(10):
        text += "\n".join([f"\nsteps trial{at}:", *indented(generator.steps((), at % 3, 2)), ""])
    text = text.replace("count([Token(), Token()])", "2")  # Every run would end in doubt as its turn began.
    return text, program_of(text, files=FILES)


def symbolic(opening, block, effort=EFFORT):
    run = Execution(Position(opening, Unknowns(Algebra(Solver(Effort(effort))))), paired=True)
    value = None
    with suppress(Ended), run.exit() as run.finishing:
        facts.start_turn(run)
        value = run.call(block, ())
    return run, value


def compared(run, value, opening, block, seed):
    """Gives "exact" if the symbolic run can come to nothing else, "allowed", or "doubted"."""
    algebra, umpire = run.algebra, Recorded(opening, seed)
    real = Run(opening.program, umpire, opening.state.copy())
    failed = algebra.any(run.failures().values())
    try:
        real.start_turn()
        result = real.perform(block)
    except Error as error:
        if error.problems[0].code == "limit":
            raise Unfit from None
        agrees = failed
    else:
        slots = [cell for cell in run.path.cells if isinstance(cell, facts.Slot)]
        known = real.state.values()
        agrees = algebra.all(
            [
                algebra.negate(failed),
                algebra.equal(value, result.value),
                algebra.equal(listed((said.reached, said.text) for said in run.said), result.said),
                *(
                    algebra.equal(run.read(slot), known[slot.fact, slot.arguments])
                    for slot in slots
                    if (slot.fact, slot.arguments) in known
                ),
            ]
        )
    pins = [
        algebra.equal(run.unknowns.below(bound, throw), number)
        for throw, (bound, number) in enumerate(umpire.throws)
    ]
    for fact, arguments, unknown in list(run.world.opened.values()):
        for key in (key for key in umpire.opened if key[0] is fact):
            is_it = algebra.all(map(algebra.equal, arguments, key[1]))
            pins.append(algebra.implies(is_it, algebra.equal(unknown, umpire.opened[key])))

    def possible(*conditions):
        return algebra.solver.possible(algebra.term(algebra.all([*pins, *conditions])))

    if possible(run.doubted()):
        return "doubted"
    assert possible(agrees), f"`{block}`, seed {seed}"
    return "allowed" if possible(algebra.negate(agrees)) else "exact"


def verdicts(number):
    text, program = generated(number)
    print(text)
    found = Counter()
    blocks = [block for block in program.blocks if block.name.startswith(("block", "trial"))]
    opening = opening_of(program, blocks[0])
    for block in blocks:
        with suppress(Undecided):
            run, value = symbolic(opening, block)
            for seed in range(GAMES):
                with suppress(Unfit):
                    found[compared(run, value, opening, block, seed)] += 1
    return found


def test_no_real_run_is_missed_and_most_are_followed_exactly():
    found = sum(map(verdicts, PROGRAMS), Counter())
    assert found["exact"] > found.total() / 2 > 0, found


TABLE = """
fact a: 0 to 4
fact b: 0 to 4
fact tally: whole number = 0, each turn
fact early: whole number = a + 1, each turn
fact late: whole number = IF b > 2 THEN a + d4 OTHERWISE a, each turn
piece Foe:
    gap: 0 to 3 = a
    hurt: yes/no = no
pieces of Foe:
    | name |
    | Ash  |
    | Elm  |
    | Oak  |
choose weakest:
    FROM foe IN Foe
    PREFER LOWEST foe.gap
    ONLY IF foe.gap != b
"""
CHOICES = [
    "PREFER HIGHEST foe.gap WHERE foe.hurt",
    "PREFER LOWEST foe.gap WITHIN 1 | ONLY IF foe.hurt | PREFER HIGHEST foe.gap",
    "PREFER foe.hurt | ONLY IF d3 > 1 | ON A TIE roll",
    "ONLY IF foe.hurt | let reach = 6 / foe.gap | PREFER LOWEST reach",
    "IF a > 1 THEN PREFER HIGHEST foe.gap WITHIN b - 1 | PREFER foe.hurt",
]
STEPS = [
    'REPEAT a TIMES: | >add d4 to tally | >IF tally > 5 THEN stop repeating | say "{tally}"',
    'REPEAT: | >let die = roll d3 | >add 1 to tally | UNTIL die < 3 OR tally > a | say "{die: hit/hits}"',
    'WHILE a > b: | >remove 2 from a | >IF a = 1 THEN finish "One." | say "{a}"',
    'FOR EACH foe CHOSEN BY weakest, AT MOST a: | >say "{foe}" | >set Foe["Oak"].gap to 0',
    'set a to 4 | say "{early} {late}" | say late',
    "IF a > 1 THEN: | >say Foe(gap: b) | let two = Foe() | set a to 0 | say two | say two.gap",
    "say sorted([f.gap for each f in Foe where f.hurt] + [a])[b]",
    "say sum(keep_highest(roll dice(a, 4), b)) | say position(a, distinct([b, 1, a])) | say d66",
]


def drills():
    for lines in CHOICES:
        for heading in ("choose drill:", "choose drill, list all:"):
            yield [heading, "FROM foe IN Foe", *lines.split(" | ")]
    for lines in STEPS:
        yield ["steps drill:", *(line.replace(">", "    ", line[0] == ">") for line in lines.split(" | "))]


@pytest.mark.parametrize("lines", list(drills()), ids=" ".join)
def test_choices_loops_and_starting_values_are_followed_exactly(lines):
    program = program_of("\n".join([TABLE, lines[0], *indented(lines[1:])]))
    opening = opening_of(program, block := program.blocks[-1])
    run, value = symbolic(opening, block, effort=10 * EFFORT)
    assert {compared(run, value, opening, block, seed) for seed in range(12)} == {"exact"}
