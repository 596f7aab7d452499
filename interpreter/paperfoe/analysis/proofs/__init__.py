"""Proofs that every case has a rule and every rule a case. docs/proofs.md says what they can see."""

import gc
from collections.abc import Iterator
from functools import cache

from paperfoe.analysis.effects import Effects
from paperfoe.analysis.effort import Effort, Undecided, Watcher, unwatched
from paperfoe.analysis.parts import every_part, is_in, parts, written_rules
from paperfoe.analysis.proofs.cards import is_among
from paperfoe.analysis.proofs.firing import fired_in_examples
from paperfoe.analysis.proofs.further import further_proofs
from paperfoe.analysis.proofs.matrices import prove_matrices
from paperfoe.analysis.proofs.model import Model, Scope
from paperfoe.analysis.proofs.rules import Way, prove_rules, prove_steps
from paperfoe.analysis.proofs.solver import Solver, TooHard, within_reach
from paperfoe.analysis.proofs.tables import prove_table
from paperfoe.files.limits import limits
from paperfoe.meaning.bodies import Choose, ForEachChosen, Matrix, Rules, Steps, Table
from paperfoe.meaning.program import Block, Program
from paperfoe.meaning.types import CardType
from paperfoe.problems import Problem, problem
from paperfoe.problems.english import counted, quoted_names

LINES_PER_BUDGET = 1_000
KEPT_BACK = 4
"""One part in so many is set aside in equal shares, so that hard blocks cannot starve the easy ones."""


def prove(
    program: Program,
    effort: Effort | None = None,
    watch: Watcher = unwatched,
    sound: dict[Block, bool] | None = None,
) -> list[Problem]:
    """Each `gap`, `never-fires`, `overlap` and `undecided` of a program that has no other problems.

    `sound` gathers the blocks that were looked at, each with whether its proof ended and found nothing.
    """
    sound = {} if sound is None else sound
    whole, limit = effort or Effort.of_a_check(), limits().proof_effort
    effects, found, cut_short = Effects(whole), list[Problem](), list[Block]()
    fired = cache(lambda: fired_in_examples(program, whole.share(limit)))
    in_use = (block for block in program.all_blocks() if block not in program.idle)
    blocks = [(block, lines) for block in in_use if (lines := _lines_in(block))]
    kept_for_each = max(0, whole.left) // (KEPT_BACK * len(blocks) or 1)
    for at, (block, lines) in enumerate(blocks, 1):
        watch(f"Proving {block.name}", at - 1, len(blocks))
        found_before = len(found) + len(cut_short)
        wanted = limit + limit * lines // LINES_PER_BUDGET
        granted = min(wanted, whole.left - kept_for_each * (len(blocks) - at))
        try:
            with within_reach():
                for each in _prove_block(Model(program, effects, Solver(whole.share(granted)), fired), block):
                    found.append(each)
        except TooHard:
            found.append(problem("proofs.too_hard", block.place, block=block.name))
        except Undecided:
            if granted < min(limit, wanted) or whole.left < 0:
                cut_short.append(block)
            else:
                found.append(problem("proofs.undecided", block.place, block=block.name, effort=limit * 10))
        sound[block] = len(found) + len(cut_short) == found_before
        # Python cannot see how much z3 holds for a block, and would let gigabytes of it wait for collection.
        gc.collect(1)
    # In a used pack only a gap can stop the game. The rest is advice for that pack's author.
    found = [
        each for each in found if each.code in ("gap", "undecided") or not is_in(program.used, each.place)
    ]
    if cut_short:
        count, names = counted(len(cut_short), "block"), quoted_names(block.name for block in cut_short)
        found.append(
            problem("proofs.cut_short", cut_short[0].place, count=count, names=names, effort=limit * 10)
        )
    further = list(further_proofs(program, whole.share(limit // 2), effects, fired, found))
    if dead := {each.place for each in further if each.code == "never-fires"}:
        sound |= {
            block: False for block in sound if any(part.place in dead for part in every_part(block.body))
        }
    return [*found, *further]


def _lines_in(block: Block) -> int:
    match body := block.body:
        case Table():
            return len(body.rows)
        case Choose():
            return sum(len(matrix.columns) for matrix in parts(body, Matrix))
        case Rules() | Steps():
            return len(written_rules(body)) + sum(1 for loop in parts(body, ForEachChosen) if loop.condition)
    return 0


def _prove_block(model: Model, block: Block) -> Iterator[Problem]:
    scope: Scope = {parameter: model.symbols.unknown(parameter.type) for parameter in block.parameters}
    if isinstance(block.owner, CardType):
        model.solver.spend(len(block.owner.cards))
        card, own = scope[block.parameters[0]], block.owner.blocks.get(block.name)
        users = [each for each in block.owner.cards if each.blocks.get(block.name, own) is block]
        (model.symbols.usual.append if block is own else model.symbols.link)(is_among(model, card, users))
    if isinstance(block.body, Table):
        yield from prove_table(model, block, block.body, scope)
    elif isinstance(block.body, Rules):
        yield from prove_rules(model, block, block.body, scope)
    elif isinstance(block.body, Choose):
        yield from prove_matrices(model, block, block.body, scope)
    elif isinstance(block.body, Steps):
        yield from prove_steps(model, block, block.body, scope, Way())
