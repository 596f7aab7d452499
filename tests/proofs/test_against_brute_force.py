"""The proofs of generated blocks, against playing every input and roll on the evaluator."""

from collections import Counter

import pytest

from paperfoe.analysis.parts import matrix_rows, parts, rules_of
from paperfoe.analysis.proofs import prove
from paperfoe.engine.run import Run
from paperfoe.engine.runtime.table_index import passes
from paperfoe.engine.umpires.base import Umpire
from paperfoe.game.bot import read_facts
from paperfoe.meaning.bodies import ForEachChosen, Guard, Matrix, Rule, Rules, Table
from paperfoe.meaning.code import Local
from paperfoe.meaning.types import YES_NO, ChoiceType, MaybeType
from paperfoe.problems import Error
from proofs.generated_blocks import DICE, GROUNDWORK, Generator
from proofs.generated_procedures import PROCEDURES, ProcedureGenerator
from support import program_of
from support.thoroughness import seeds

BLOCKS = 100


def values_of(type_):
    if isinstance(type_, MaybeType):
        return [None, *values_of(type_.item)]
    if isinstance(type_, ChoiceType):
        return type_.members
    if type_ is YES_NO:
        return [True, False]
    # Fractions are only compared with whole numbers, so halves stand for all of them.
    return range(type_.low, type_.high + 1) if type_.whole else [half / 2 for half in range(7)]


class Odometer(Umpire):
    """Over successive runs it gives every combination of answers and totals."""

    def __init__(self):
        self.wheels, self.at = [], 0

    def choose(self, options):
        if self.at == len(self.wheels):
            self.wheels.append(list(options))
        self.at += 1
        return self.wheels[self.at - 1][-1]

    def turn(self):
        self.at = 0
        while self.wheels and len(self.wheels[-1]) == 1:
            self.wheels.pop()
        return self.wheels and [self.wheels[-1].pop()]

    def total(self, roll):
        return self.choose(range(roll.number, roll.number * roll.sides + 1))

    def answer(self, question, run):
        return self.choose(values_of(question.type))


def fails_here(run, block, p):
    try:
        run.perform(block, [p], undo=False)
    except Error as error:
        found = error.problems[0]
        return found.kind == "procedures.no_column" or (found.code == "gap" and block.name in found.message)
    return False


def play_everything(program, block):
    counts, gap, umpire = Counter(), False, Odometer()
    uses_p = any(local.variable.name == "p" for local in parts(block.body, Local))
    while True:
        p = umpire.choose(range(3)) if uses_p else 0
        gap |= fails_here(Run(program, umpire, counts=counts), block, p)
        if not umpire.turn():
            return gap, counts


def verdicts_on_rules(rules, dead, counts, inside_dead=False):
    """For each rule with a result: its words, whether it was proved dead, and whether it never fired."""
    for rule in rules_of(rules):
        proved = inside_dead or rule.place in dead
        if isinstance(rule.outcome, Rules):
            yield from verdicts_on_rules(rule.outcome, dead, counts, proved)
        else:
            yield rule.place.words, proved, not counts[rule]


def verdicts_on_table(table, dead, counts):
    for row in table.rows:
        yield row.place.words, row.place in dead, not counts[row]
    for at, test in enumerate(table.columns if any(counts[row] for row in table.rows) else ()):
        place = test.place if test else table.across.place
        yield f"column {at}", place in dead, not any(counts[row, at] for row in table.rows)


def overlapping_rows(table):
    if table.mode != "first" or len(table.inputs) != 1 or table.inputs[0].place.words not in DICE:
        return set()
    low, high = DICE[table.inputs[0].place.words]
    claims = [
        [row.place for row in table.rows if row.tests[0] and passes(row.tests[0], n)]
        for n in range(low, high + 1)
    ]
    return {place for places in claims for place in places[1:]}


class GivenDice(Umpire):
    def __init__(self, example):
        self.rolls = {
            name: list(value) if isinstance(value, list) else [value] for name, value in example.items()
        }

    def total(self, roll):
        return self.rolls[roll.key].pop(0)


def example_fails(program, block, example):
    names = {fact.name for fact in program.facts}
    run = Run(program, GivenDice(example))
    run.supply(read_facts(program, {name: value for name, value in example.items() if name in names}))
    return fails_here(run, block, example["p"])


@pytest.mark.parametrize("seed", seeds(2))
def test_no_miss_and_no_false_alarm(seed):
    generator = Generator(seed)
    texts = {f"block{at}x": generator.block(f"block{at}x") for at in range(BLOCKS)}
    program = program_of("\n".join([GROUNDWORK, *texts.values()]))
    found, seen = prove(program), Counter()
    assert not [one for one in found if one.code == "undecided"]
    dead, overlaps = ({one.place for one in found if one.code == code} for code in ("never-fires", "overlap"))
    gaps = [one for one in found if one.code == "gap"]
    for block in (block for block in program.blocks if block.name in texts):
        text, body = texts[block.name], block.body
        has_gap, counts = play_everything(program, block)
        own = [one for one in gaps if one.place == block.place]
        assert bool(own) == has_gap, text
        for gap in own:
            assert gap.severity == "error" and example_fails(program, block, gap.values["example"]), text
        verdicts = list(
            (verdicts_on_table if isinstance(body, Table) else verdicts_on_rules)(body, dead, counts)
        )
        assert [words for words, proved, never in verdicts if proved != never] == [], text
        if isinstance(body, Table):
            assert {row.place for row in body.rows} & overlaps == overlapping_rows(body), text
        seen.update(
            ["gap" if has_gap else "whole", "dead" if any(never for *_, never in verdicts) else "alive"]
        )
    assert min(seen[kind] for kind in ("gap", "whole", "dead", "alive")) >= 10 and overlaps


@pytest.mark.parametrize("seed", seeds(1))
def test_the_columns_of_matrices(seed):
    generator = ProcedureGenerator(seed)
    texts = {f"matrix{at}x": generator.matrix(f"matrix{at}x") for at in range(BLOCKS)}
    program = program_of("\n".join([GROUNDWORK, *texts.values()]))
    found, seen = prove(program), Counter()
    assert not [one for one in found if one.code == "undecided"]
    dead = {one.place for one in found if one.code == "never-fires"}
    for block in (block for block in program.blocks if block.name in texts):
        text, [matrix] = texts[block.name], parts(block.body, Matrix)
        has_gap, counts = play_everything(program, block)
        gaps = [one for one in found if one.code == "gap" and one.place == matrix.place]
        assert len(gaps) == has_gap, text
        for gap in gaps:
            assert gap.severity == "error" and example_fails(program, block, gap.values["example"]), text
        # Each column marks one row of its own.
        never = [not counts[row] for row in matrix_rows(block.body)]
        assert [(test or matrix.value).place in dead for test in matrix.columns] == never, text
        seen.update(["gap" if has_gap else "whole", "dead" if any(never) else "alive"])
    assert min(seen[kind] for kind in ("gap", "whole", "dead", "alive")) >= 10


def verdicts_on_event(event, found, counts):
    """For each guard and IF: its words, whether it was proved dead, and whether it never fired."""
    kinds = {one.place: one.kind for one in found}
    loops = [loop for loop in parts(event.body, ForEachChosen) if loop.condition.place in kinds]
    unreached, refused = set(parts(loops, Rule)), False
    for step in parts(event.body, Rules):
        for rule in rules_of(step):
            refuses_all = isinstance(step, Guard) and kinds.get(rule.place) == "proofs.always_refuses"
            if not refuses_all:
                yield rule.place.words, refused or rule in unreached or rule.place in kinds, not counts[rule]
            refused |= refuses_all


@pytest.mark.parametrize("seed", seeds(1))
def test_guards_moves_results_and_chosen_loops(seed):
    generator = ProcedureGenerator(seed)
    events = {f"event{at}x": generator.event(f"event{at}x") for at in range(BLOCKS)}
    program = program_of("\n".join([PROCEDURES, *(text for text, _ in events.values())]))
    found, seen = prove(program), Counter()
    assert not [one for one in found if one.code == "undecided"]
    for block in (block for block in program.blocks if block.name in events):
        text, in_full_view = events[block.name]
        _, counts = play_everything(program, block)
        for words, proved, never in verdicts_on_event(block, found, counts):
            assert proved == never if in_full_view else proved <= never, f"{words}\n{text}"
            seen[in_full_view, proved] += 1
    assert len(seen) == 4 and min(seen.values()) >= 10
