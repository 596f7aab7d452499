"""What each kind of step does."""

from contextlib import suppress

from engine.twin.slow import card_moves, cards, facts, pieces, rules
from engine.twin.slow.values import position, settled
from paperfoe.meaning import bodies
from paperfoe.meaning.values import Piece


class Stop(Exception):
    """Leaves the block."""


class StopRepeating(Exception):
    """Leaves the loop."""


class Finish(Exception):
    """Ends the game."""


def carry_out(twin, steps, names):
    """Each `let` adds to `names`."""
    for step in steps.steps:
        twin.asked = {}
        twin.ran.add(step)
        _step(twin, step, names)


def _step(twin, step, names):
    def of(part):
        return twin.value(part, names)

    match step:
        case bodies.Say():
            words = of(step.text)
            twin.player.hear(words)
            if step.verb == "wait":
                twin.player.get_ready()
            if step.verb == "finish":
                twin.memory.finished = words
                raise Finish
        case bodies.Let():
            names[step.variable] = of(step.value)

        # Facts
        case bodies.SetFact():
            inner = names | {slot.variable: of(slot.value) for slot in step.slots}
            arguments = tuple(twin.value(argument, inner) for argument in step.target.arguments)
            facts.change(twin, step.target.fact, arguments, twin.value(step.value, inner))
        case bodies.RemoveItem():
            unwanted, arguments = of(step.value), tuple(map(of, step.target.arguments))
            items = facts.read(twin, step.target.fact, arguments)
            if at := position(unwanted, items or ()):
                items = items[: at - 1] + items[at:]
            facts.change(twin, step.target.fact, arguments, items)
        case bodies.Forget(arguments=None):
            facts.forget(twin, lambda fact, _: fact is step.fact)
        case bodies.Forget():
            forgotten = step.fact, settled(tuple(map(of, step.arguments)))
            facts.forget(twin, lambda *key: key == forgotten)

        # Pieces and cards
        case bodies.RemovePiece():
            pieces.remove(twin, of(step.piece))
        case bodies.MoveCard():
            card_moves.move(twin, step, names)
        case bodies.Shuffle():
            cards.shuffle(twin, of(step.pile), step.everything)

        # Which step comes next
        case bodies.Do():
            of(step.call)
        case bodies.Rules():
            next(rules.of_rules(twin, step, names), None)
        case bodies.ForEach():
            with suppress(StopRepeating):
                _for_each(twin, step.each, step.body, names)
        case bodies.Loop():
            with suppress(StopRepeating):
                _loop(twin, step, names)
        case bodies.Stop():
            raise StopRepeating if step.repeating else Stop
        case _:
            raise NotImplementedError(f"The twin lacks the step {type(step).__name__}.")


def _for_each(twin, each, body, names):
    for item in twin.value(each.source, names):
        if isinstance(item, Piece) and item not in twin.memory.pieces:
            continue
        inner = names | {each.variable: item}
        if each.condition is None or _holds(twin, each.condition, inner):
            carry_out(twin, body, inner)


def _loop(twin, loop, names):
    match loop.kind:
        case "times":
            for _ in range(twin.value(loop.value, names)):
                carry_out(twin, loop.body, dict(names))
        case "while":
            while _holds(twin, loop.value, names):
                carry_out(twin, loop.body, dict(names))
        case "until":
            carry_out(twin, loop.body, names)
            while not _holds(twin, loop.value, names):
                carry_out(twin, loop.body, names)


def _holds(twin, condition, names):
    """Each test of a loop is a step of its own, so it may `ask` the same words again."""
    twin.asked = {}
    return twin.value(condition, names)
