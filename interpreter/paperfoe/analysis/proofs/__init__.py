"""Proofs that every case has a rule and every rule a case. docs/proofs.md says what they can see."""

from collections.abc import Iterator
from functools import cache

import z3

from paperfoe.analysis.effects import Effects
from paperfoe.analysis.parts import parts
from paperfoe.analysis.proofs.cards import is_among
from paperfoe.analysis.proofs.firing import fired_in_examples
from paperfoe.analysis.proofs.model import Model, Scope
from paperfoe.analysis.proofs.rules import Way, prove_rules, prove_steps
from paperfoe.analysis.proofs.solver import Solver, Undecided
from paperfoe.analysis.proofs.tables import prove_table
from paperfoe.files.limits import limits
from paperfoe.meaning.bodies import Row, Rule, Rules, Steps, Table
from paperfoe.meaning.program import Block, Program
from paperfoe.meaning.types import CardType
from paperfoe.problems import Problem, problem

LINES_PER_BUDGET = 1_000


def prove(program: Program) -> list[Problem]:
    """Each `gap`, `never-fires`, `overlap` and `undecided` of a program that has no other problems."""
    effects, found = Effects(), []
    fired = cache(lambda: fired_in_examples(program))
    for block in program.all_blocks():
        lines = sum(1 for _ in parts(block.body, Row if isinstance(block.body, Table) else Rule))
        if lines and isinstance(block.body, Rules | Table | Steps):
            effort = limits().proof_effort
            solver = Solver(effort + effort * lines // LINES_PER_BUDGET)
            try:
                for each in _prove_block(Model(program, effects, solver, fired), block):
                    found.append(each)
            except (Undecided, RecursionError, z3.Z3Exception):
                found.append(problem("proofs.undecided", block.place, block=block.name, effort=effort * 10))
    return found


def _prove_block(model: Model, block: Block) -> Iterator[Problem]:
    scope: Scope = {parameter: model.symbols.unknown(parameter.type) for parameter in block.parameters}
    if isinstance(block.owner, CardType):
        card, own = scope[block.parameters[0]], block.owner.blocks.get(block.name)
        users = [each for each in block.owner.cards if each.blocks.get(block.name, own) is block]
        (model.symbols.usual.append if block is own else model.symbols.link)(is_among(model, card, users))
    if isinstance(block.body, Table):
        yield from prove_table(model, block, block.body, scope)
    elif isinstance(block.body, Rules):
        yield from prove_rules(model, block, block.body, scope)
    elif isinstance(block.body, Steps):
        yield from prove_steps(model, block, block.body, scope, Way())
