"""Which blocks no game leads to."""

from collections.abc import Iterable

from paperfoe.meaning.aid import aids_of
from paperfoe.meaning.code import Call, Code
from paperfoe.meaning.program import Block, Program
from paperfoe.meaning.types import CardType
from paperfoe.problems.node import walk


def unplayed_blocks(program: Program) -> set[Block]:
    """Those that only examples and claims use, and a used pack's spare ones. With no turn, all are played."""
    steps = program.started_by_play()
    if "turn" not in steps:
        return program.idle
    tested = _reached(block.body for block in (*program.examples, *program.claims))
    drawn = {thing for aid in aids_of(program) for _, thing in aid.mentions()}
    roots = [
        block
        for block in program.all_blocks()
        if block.kind == "event" or isinstance(block.owner, CardType) or block in drawn or block not in tested
    ]
    roots += steps.values()
    loose: list[object] = [(fact.start, fact.ask) for fact in program.all_facts()]
    for kind in program.types:
        if isinstance(kind, CardType):
            loose += ((field.default, field.ask) for field in kind.fields.values())
            loose += (tuple(card.fields.values()) for card in kind.cards)
    loose += program.board.expressions() if program.board else ()
    return program.idle | (tested - {*roots} - _reached([*loose, *(block.body for block in roots)]))


def _reached(roots: Iterable[object]) -> set[Block]:
    waiting, found = list(roots), set[Block]()
    while waiting:
        for part in walk(waiting.pop(), Code):
            if isinstance(part, Call) and part.block not in found:
                found.add(part.block)
                waiting.append(part.block.body)
    return found
