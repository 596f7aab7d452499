"""Warnings for rules that run, but probably not as their author meant. Each module is one kind of trap."""

from paperfoe.analysis.lints.idle_prefer import idle_prefers
from paperfoe.analysis.lints.out_of_range import values_out_of_range
from paperfoe.analysis.lints.rolls import dice_rolled_twice, separate_rolls
from paperfoe.analysis.lints.stray_otherwise import stray_otherwises
from paperfoe.analysis.lints.unused import unused_names
from paperfoe.meaning.program import Program
from paperfoe.problems import Problem

LINTS = (dice_rolled_twice, separate_rolls, stray_otherwises, values_out_of_range, unused_names, idle_prefers)


def lint(program: Program) -> list[Problem]:
    return [found for one_lint in LINTS for found in one_lint(program)]
