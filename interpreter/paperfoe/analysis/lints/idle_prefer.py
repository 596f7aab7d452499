"""A PREFER that is the same for every candidate, and so never tells two apart."""

from collections.abc import Iterator

from paperfoe.analysis.parts import parts
from paperfoe.meaning.bodies import Choose, Let
from paperfoe.meaning.code import Call, Dice, Expression, Function, Local, Variable
from paperfoe.meaning.functions import ROLLING
from paperfoe.meaning.program import Program
from paperfoe.problems import Problem, problem


def idle_prefers(program: Program) -> Iterator[Problem]:
    for block in program.all_blocks():
        if not isinstance(choose := block.body, Choose):
            continue
        varying = {choose.candidate}
        for line in choose.lines:
            if isinstance(line, Let):
                if line.variable not in choose.shared:
                    varying.add(line.variable)
            elif line.kind != "only" and not _varies(line.value, varying):
                yield problem("lint.idle_prefer", line.value.place, candidate=choose.candidate.name)


def _varies(value: Expression, varying: set[Variable]) -> bool:
    """A roll is made afresh for each candidate, so `PREFER HIGHEST d6` is a roll-off."""
    return any(
        (isinstance(part, Local) and part.variable in varying)
        or isinstance(part, Dice)
        or (isinstance(part, Call) and part.block.rolls)
        or (isinstance(part, Function) and part.name in ROLLING)
        for part in parts(value, Expression)
    )
