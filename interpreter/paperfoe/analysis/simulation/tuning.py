"""What a sweep can vary without being told whose it is, and the rules with another value for one of those."""

from paperfoe.analysis.parts import bare
from paperfoe.analysis.simulation.settings import is_plain, rewritten
from paperfoe.checker.packs import check_packs
from paperfoe.files.pack import Pack
from paperfoe.meaning.code import Constant, Expression
from paperfoe.meaning.program import Block, Fact, Program
from paperfoe.meaning.types import YES_NO, ChoiceType, NumberType
from paperfoe.meaning.values import Member
from paperfoe.problems import Error


def tunable(program: Program) -> list[Fact | Block]:
    """The options, the plain `define`s, and then the other facts."""
    facts = [
        fact
        for fact in program.facts
        if not fact.parameters and (fact.type is YES_NO or isinstance(fact.type, NumberType | ChoiceType))
    ]
    defines = (block for block in program.blocks if is_plain(block) and block not in program.idle)
    return [*(fact for fact in facts if fact.option), *defines, *(fact for fact in facts if not fact.option)]


def written_value(thing: Fact | Block) -> Constant | None:
    """A `define`'s value or a fact's starting value, if that is simply written out."""
    value = thing.start if isinstance(thing, Fact) else thing.body
    return written if isinstance(value, Expression) and isinstance(written := bare(value), Constant) else None


def tuned(program: Program, written: Constant, value: str) -> list[Pack]:
    """The packs with this value, as a sweep words it, in that one's place. They are seen to check."""
    spellings = [value]
    if isinstance(written.value, Member):  # Something else may have the member's name.
        member = value.rpartition(":")[2]
        spellings = [member, f"{written.value.type.name}.{member}"]
    for words in spellings:
        packs = rewritten(program.packs, written.place, words)
        if not (problems := check_packs(packs).problems):
            return packs
    raise Error(problems)
