"""The names that players see, with what `labels` says about them."""

from __future__ import annotations

from collections.abc import Iterator

from paperfoe.meaning.bodies import Let, SetFact, Transfer
from paperfoe.meaning.code import Code, Variable
from paperfoe.meaning.entries import ALSO, may_differ, name_entry
from paperfoe.meaning.hiding import hidden_but_named
from paperfoe.meaning.labels import words_for
from paperfoe.meaning.program import ITSELF, Block, Fact, Program, written_parameters
from paperfoe.meaning.types import CardType, ChoiceType, Declared, Field, NamedType, PieceType
from paperfoe.problems.node import walk
from paperfoe.translating.originals import Originals, Section

TYPED = f"Other words to type may follow: Name {ALSO} other, another"
EVENT_WORD = f"Add one short word to type in the terminal: Title {ALSO} word"


def add_names(found: Originals, program: Program, unplayed: set[Block]) -> None:
    for kind in program.types:
        _add_type(found, kind)
    for deck in program.decks:
        _add(found, deck, Section.THINGS, "A deck")
        _add_variables(found, deck, deck.parameters)
    for fact in program.facts:
        _add_fact(found, fact, "An option" if fact.option else "Something that the bot keeps track of")
    for block in program.all_blocks():
        if block not in unplayed:
            _add_block(found, block)
    for thing in hidden_but_named(program, (each for each in program.all_blocks() if each not in unplayed)):
        found.add(name_entry(thing), Section.LISTING, "A hidden name that the full rules use", thing.place)
        for each in written_parameters(thing) if isinstance(thing, Block | Fact) else ():
            _add_variable(found, each)


def is_shown(thing: Declared | Variable) -> bool:
    """The full rules still use the label of something hidden."""
    owner = thing.owner if isinstance(thing, Fact | Block) else None
    if isinstance(thing, Block) and owner and owner.blocks[thing.name] is not thing:
        return is_shown(owner.blocks[thing.name])
    return bool(thing.label.words) or not (thing.label.hidden or (owner and owner.label.hidden))


def _add_type(found: Originals, kind: NamedType) -> None:
    words = words_for(kind)
    if isinstance(kind, ChoiceType):
        _add(found, kind, Section.THINGS, "A choice, whose members follow")
        for member in kind.members:
            _add(found, member, Section.THINGS, f"A member of the choice “{words}”", hint=TYPED)
        return
    if isinstance(kind, PieceType | CardType):
        _add(found, kind, Section.THINGS, f"A kind of {'piece' if isinstance(kind, PieceType) else 'card'}")
    else:
        _add(found, kind, Section.LISTING, "A group of values")
    for part in kind.fields.values():
        if isinstance(part, Field):
            _add(found, part, Section.LABELS, f"A part of “{words}”")
        else:
            _add_fact(found, part, f"Something that each “{words}” has")
    for card in kind.cards if isinstance(kind, CardType) else ():
        _add(found, card, Section.THINGS, "The name of a card")


def _add_fact(found: Originals, fact: Fact, role: str) -> None:
    _add(found, fact, Section.LABELS, role)
    if not is_shown(fact) and fact.start is None and not (fact.owner and fact.owner.fixed and not fact.ask):
        # Though hidden, it is asked for.
        found.add_text(fact.label.about, Section.LABELS, f"Help for “{words_for(fact)}”", fact.place)
        if fact.ask is None:
            found.add(name_entry(fact), Section.LABELS, role, fact.place)
    _add_variables(found, fact, (*written_parameters(fact), *_variables_in((fact.start, fact.ask))))


def _add_block(found: Originals, block: Block) -> None:
    if block.kind == "event":
        _add(found, block, Section.LABELS, "An event, which players tell the bot of", EVENT_WORD)
        for parameter in block.parameters if is_shown(block) else ():
            _add(found, parameter, Section.LABELS, f"What the event “{block.title or words_for(block)}” asks")
    elif not isinstance(block.owner, CardType) or block.owner.blocks[block.name] is block:
        role = "A procedure" if block.gives is None else "Something that the bot works out"
        _add(found, block, Section.LABELS if block.label.words else Section.LISTING, role)
    for parameter, question in block.questions.items():
        found.add_text(question, Section.LABELS, "A question", parameter.place)
    _add_variables(found, block, (*written_parameters(block), *_variables_in(block.body)))
    for step in () if is_shown(block) else walk(block.body, Code):
        if isinstance(step, Let) and may_differ(step.value):  # The log says what a roll was for.
            _add_variable(found, step.variable)


def _add_variables(found: Originals, owner: Declared, variables: tuple[Variable, ...]) -> None:
    for each in variables if is_shown(owner) else ():
        _add_variable(found, each)


def _add_variable(found: Originals, variable: Variable) -> None:
    """A mere letter needs no translator."""
    if variable.label.words or (variable.place.words == variable.name != ITSELF and len(variable.name) > 1):
        _add(found, variable, Section.LISTING, "A name within the full rules")


def _variables_in(root: object) -> Iterator[Variable]:
    """Not those in which the checker keeps a step's operands."""
    parts = list(walk(root, (Code, Variable)))
    slots = {slot.variable for part in parts if isinstance(part, SetFact | Transfer) for slot in part.slots}
    return (part for part in parts if isinstance(part, Variable) and part not in slots)


def _add(found: Originals, thing: Declared | Variable, section: Section, role: str, hint: str = "") -> None:
    if not is_shown(thing):
        return
    hints = [hint] if hint else []
    if thing.label.also:
        hints = [f"In the original, players may also type: {', '.join(thing.label.also)}.", hint or TYPED]
    entry = name_entry(thing)
    found.add(entry, section, role, thing.place, *hints)
    found.add_text(thing.label.about, section, f"Help for “{entry.id}”", thing.place)
