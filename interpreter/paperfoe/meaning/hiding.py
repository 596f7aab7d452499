"""What `labels` calls hidden is bookkeeping, and stays off the sheet."""

from collections.abc import Iterable, Iterator

from paperfoe.meaning import bodies, code
from paperfoe.meaning.code import Variable
from paperfoe.meaning.program import Block, Fact, Program
from paperfoe.meaning.types import Declared, ListType, without_maybe
from paperfoe.problems.node import children


def is_hidden(thing: Declared) -> bool:
    return labelled(thing).label.hidden


def labelled(thing: Declared | Variable) -> Declared | Variable:
    """A card's own version of a block goes by its deck's."""
    return thing.owner.blocks[thing.name] if isinstance(thing, Block) and thing.owner else thing


def is_bookkeeping(step: code.Code) -> bool:
    """Whether all that it does is to change hidden facts, or to carry out hidden steps."""
    match step:
        case bodies.SetFact() | bodies.RemoveItem() | bodies.Forget() | bodies.Transfer(result=None):
            return all(map(is_hidden, bodies.facts_changed_by(step)))
        case bodies.Do(result=None):
            return is_hidden(step.call.block)
        case bodies.Steps(steps=inner):
            return bool(inner) and all(map(is_bookkeeping, inner))
        case bodies.Rules(lines=lines):
            outcomes = [line.outcome for line in lines if isinstance(line, bodies.Rule)]
            return bool(outcomes) and all(map(is_bookkeeping, outcomes))
        case bodies.ForEach(body=body) | bodies.ForEachChosen(body=body) | bodies.Loop(body=body):
            return is_bookkeeping(body)
    return False


def printed_parts(roots: Iterable[code.Code | None]) -> Iterator[code.Code]:
    """These and all below them, in written order, but for the steps that are left out."""
    waiting = [root for root in roots if root][::-1]
    while waiting:
        yield (part := waiting.pop())
        below = list(children(part, code.Code))
        if isinstance(part, bodies.Steps):
            below = [step for step in below if not is_bookkeeping(step)]
        waiting += reversed(below)


def hidden_but_named(program: Program, blocks: Iterable[Block]) -> list[Declared]:
    """What is hidden, though these blocks or a fact's start or question may name it on paper."""
    waiting: list[Declared] = [each for each in (*blocks, *program.all_facts()) if not is_hidden(each)]
    found: dict[Declared, None] = dict.fromkeys(filter(is_hidden, program.decks))  # Their cards name them.
    for thing in waiting:
        for part in printed_parts(_printed_code(thing)):
            for named in (*_named_by(part), *_kind_of(part)):
                owner = named.owner if isinstance(named, Fact | Block) else None
                if (is_hidden(named) or (owner and is_hidden(owner))) and named not in found:
                    found[named] = None
                    waiting.append(named)
    return list(found)


def _printed_code(thing: Declared) -> tuple[code.Code | None, ...]:
    """A hidden `define` may be spelt out where it is used, and a hidden fact's question asked there."""
    if isinstance(thing, Fact):
        return (thing.ask,) if is_hidden(thing) else (thing.start, thing.ask)
    if isinstance(thing, Block) and (not is_hidden(thing) or isinstance(thing.body, code.Expression)):
        return (thing.body,)
    return ()


def _kind_of(part: code.Code) -> list[Declared]:
    """A loop's item goes by its type's name, and so does a piece that has only a number."""
    kind = without_maybe(part.type) if isinstance(part, code.Expression) else None
    while isinstance(kind, ListType):
        kind = without_maybe(kind.item)
    return [kind] if isinstance(kind, Declared) else []


def _named_by(part: code.Code) -> list[Declared]:
    match part:
        case code.Call(block=block):
            return [block]
        case code.ReadFact(fact=fact) | bodies.Forget(fact=fact):
            return [fact]
        case code.MakePiece() | code.MakeRecord():
            return [field for field, _ in part.values]
        case code.ReadField(field=field):
            return [field]
        case code.Constant(value=Declared() as member):
            return [member]
    return []
