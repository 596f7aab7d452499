"""How steps end early: `stop`, `stop with`, and the `ONLY IF` that turns an event down."""

from collections.abc import Sequence
from dataclasses import replace

from paperfoe.checker.scope import Scope
from paperfoe.checker.values import expressions
from paperfoe.checker.values.coercion import described, widened
from paperfoe.meaning import bodies, code
from paperfoe.meaning.functions import Trait
from paperfoe.meaning.phrases import phrase
from paperfoe.meaning.program import STARTED_BY_PLAY, Block
from paperfoe.meaning.types import ANYTHING, TEXT, YES_NO, MaybeType
from paperfoe.problems import Place
from paperfoe.problems.node import walk
from paperfoe.syntax import tree

REFUSAL = phrase("That cannot be done now.")


def stop(line: tree.Stop, scope: Scope) -> bodies.Stop:
    block = scope.block
    if line.repeating:
        if not scope.in_loop:
            scope.report("meaning.stop_outside_loop", line.place)
    elif line.value and block and block.result:
        return bodies.Stop(
            line.place, False, expressions.wanted(line.value, scope, block.result, f"`{block}`")
        )
    elif line.value:
        type_ = widened(expressions.value(line.value, scope).type)
        if block and block.kind == "steps" and block.name not in STARTED_BY_PLAY:
            scope.report("procedures.result_not_stated", line.place, name=block.name, type=type_)
        else:
            scope.report("procedures.no_result_here", line.place)
    elif block and _needs_result(block):
        scope.report("procedures.stop_without_result", line.place, **_about(block))
    return bodies.Stop(line.place, line.repeating)


def check_result(block: Block, place: Place, scope: Scope) -> None:
    """Steps that give a result must give one whichever way they go."""
    if block.result and block.name in STARTED_BY_PLAY and not block.owner:
        scope.report("procedures.turn_with_result", place, name=block.name)
    elif _needs_result(block) and not bodies.always_leaves(block.body):
        scope.report("procedures.may_give_nothing", place, **_about(block))


def _needs_result(block: Block) -> bool:
    return block.result not in (None, ANYTHING) and not isinstance(block.result, MaybeType)


def _about(block: Block) -> dict[str, str]:
    return {"name": block.name, "type": described(block.result or ANYTHING)}


def guard(line: tree.Narrow, above: Sequence[bodies.Step], scope: Scope) -> bodies.Guard:
    """Only `let` lines and other guards may stand above it, so that a refusal changes nothing."""
    place = line.place
    if not all(map(is_preamble, above)):
        scope.report("procedures.guard_too_late", place)
    condition = expressions.condition(line.value, replace(scope, may_act=False))
    words = expressions.aside(line.because, scope) or code.Constant(place, TEXT, REFUSAL)
    refusal = bodies.Steps(place, (bodies.Say(place, "say", words), bodies.Stop(place, False)))
    fails = code.Not(condition.place, YES_NO, condition)
    return bodies.Guard(place, (bodies.Rule(place, "if", fails, refusal, None, refuses=True),))


def is_preamble(step: bodies.Step) -> bool:
    return isinstance(step, bodies.Guard | bodies.Let) and not any(map(_changes_game, walk(step, code.Code)))


def _changes_game(part: object) -> bool:
    return isinstance(part, code.Draw | code.MakePiece) or (
        isinstance(part, code.Function) and part.has(Trait.LOOKS)
    )


def split_guards(steps: Sequence[bodies.Step]) -> tuple[Sequence[bodies.Step], Sequence[bodies.Step]]:
    """The steps down to the last guard, and the rest."""
    cut = max((at for at, step in enumerate(steps, 1) if isinstance(step, bodies.Guard)), default=0)
    return steps[:cut], steps[cut:]
