"""The checked program: a host with its add-ons merged in. Everything after `meaning` reads only this."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import field
from typing import TYPE_CHECKING, Literal, TypeAlias, TypeVar

from paperfoe.meaning.bodies import Choose, Rules, Steps, Table
from paperfoe.meaning.code import Expression, Variable
from paperfoe.meaning.types import CardType, ChoiceType, Declared, PieceType, RecordType, Type
from paperfoe.meaning.values import Card, Picture, Piece, Value
from paperfoe.problems import Place, Problem, Source
from paperfoe.problems.node import node

if TYPE_CHECKING:
    from paperfoe.files.pack import Pack
    from paperfoe.meaning.board import Board
    from paperfoe.meaning.names import Names
    from paperfoe.syntax.tree import File

D = TypeVar("D", bound=Declared)

ITSELF = "itself"
"""The piece, record or card, inside its own declaration."""
STARTED_BY_PLAY = ("setup", "turn")
"""The blocks of steps that a game runs by name."""


@node
class Fact(Declared):
    """A fact, or a field of the `owner` piece type, which then is its first parameter."""

    parameters: tuple[Variable, ...]
    type: Type
    each_turn: bool
    clamped: bool
    owner: PieceType | None = None
    start: Expression | None = None
    """It already fits the type."""
    ask: Expression | None = None
    option: bool = False
    """Whether a player is offered another value than `start` before the game begins."""
    both_ways: bool = False
    """Whether each change to this link between pieces is mirrored."""


@node
class Block(Declared):
    """A `define`, `rules`, `table`, `choose`, `steps` or `event`; also an example, a claim or a request.

    A block with an `owner` has it as its first parameter.
    """

    kind: Literal["define", "rules", "table", "choose", "steps", "event", "example", "claim"]
    parameters: tuple[Variable, ...]
    owner: PieceType | RecordType | CardType | None = None
    title: str = ""
    """What an event is called in front of the player."""
    questions: dict[Variable, str] = field(default_factory=dict)
    """How an event asks for those of its parameters that have an `ask`."""
    gives: Type | None = None
    """`None` for a block that holds steps."""
    result: Type | None = None
    """What steps hand back with `stop with`, if anything."""
    body: Expression | Rules | Table | Choose | Steps = field(init=False)
    rolls: bool = False
    """Whether it may roll, itself or through other blocks. A fact's starting value does not count."""


@node
class Deck(Declared):
    """`cards` are those it starts with, each `copies` times. With parameters, every pile starts with them."""

    parameters: tuple[Variable, ...]
    card_type: CardType
    cards: list[Card] = field(default_factory=list)


def written_parameters(thing: Fact | Block | Deck) -> tuple[Variable, ...]:
    """Those in its brackets, so not the piece, record or card that it belongs to."""
    has_owner = not isinstance(thing, Deck) and thing.owner is not None
    return thing.parameters[1:] if has_owner else thing.parameters


def versions(block: Block) -> list[Block]:
    """The block, and what cards bring in its place."""
    cards = block.owner.cards if isinstance(block.owner, CardType) else []
    return [block, *(card.blocks[block.name] for card in cards if block.name in card.blocks)]


def usage_of(thing: Fact | Block | Deck) -> str:
    """`gap(unit: Unit)`, or just the name."""
    parameters = ", ".join(f"{each.name}: {each.type}" for each in written_parameters(thing))
    return f"{thing.name}({parameters})" if parameters else thing.name


FactKey: TypeAlias = tuple[Fact, tuple[Value, ...]]
"""One value of a fact: the fact and its arguments."""


@node
class Supplied:
    """What a facts file, an answer or a table of pieces brings: new pieces, oldest first, and values."""

    pieces: list[Piece] = field(default_factory=list)
    values: dict[FactKey, Value] = field(default_factory=dict)
    gone: list[Piece] = field(default_factory=list)
    """Pieces to take off the table."""


@node
class Program:
    """It may be run only if it has no `problems`; an editor can still read what was understood.

    Lists are in written order: the host's before its add-ons', and a used pack's before its user's.
    Fields and blocks of types are reached through the type.
    """

    packs: tuple[Pack, ...]
    """The host, then its add-ons."""
    used: tuple[Pack, ...] = ()
    """The packs that those use, directly or not."""
    files: list[File] = field(default_factory=list)
    parsed: dict[Source, tuple[File, int]] = field(default_factory=dict)
    """Those without a mistake, each with the values that it counts for. A later version may reuse them."""
    types: list[ChoiceType | RecordType | PieceType | CardType] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    withheld: list[Block] = field(default_factory=list)
    """The `setup`, `turn` and events of used packs, which only those packs' own rules can `do`."""
    idle: set[Block] = field(default_factory=set)
    """The blocks of used packs to which nothing in the host or its add-ons leads."""
    decks: list[Deck] = field(default_factory=list)
    examples: list[Block] = field(default_factory=list)
    """Named by their titles. Leading `given` lines are supplied before any starting value is worked out."""
    claims: list[Block] = field(default_factory=list)
    """Named by their titles, like examples."""
    supplied: Supplied = field(default_factory=Supplied)
    """The pieces of `pieces of`, with which every game starts."""
    piece_places: dict[Piece, Place] = field(default_factory=dict)
    """Where each of those is written."""
    pictures: dict[tuple[str, str], Picture] = field(default_factory=dict)
    """Each file that the rules show, by its pack's name and its path, with the words first given for it."""
    board: Board | None = None
    problems: list[Problem] = field(default_factory=list)
    mentions: list[tuple[Place, Declared | Variable]] = field(default_factory=list)
    """Each place where a name is used, with what it means there."""
    names: dict[str, Names] = field(default_factory=dict)
    """What the host (""), each add-on and each used pack can see, in that order."""

    def pack_at(self, place: Place) -> Pack | None:
        """The host, add-on or used pack in whose files this place is."""
        return next((pack for pack in (*self.packs, *self.used) if pack.path_of(place.source)), None)

    def full_name(self, thing: Declared) -> str:
        """`pack:name` for all that a used pack declares, even where its key is the plain name."""
        pack = self.pack_at(thing.place) if self.used else None
        return f"{pack.name}:{thing.name}" if pack and pack in self.used else thing.key

    def started_by_play(self) -> dict[str, Block]:
        """The host's `setup` and `turn`, in that order, as far as it has them."""
        steps = {block.name: block for block in self.blocks if not block.addon and block.gives is None}
        return {name: steps[name] for name in STARTED_BY_PLAY if name in steps}

    def all_facts(self) -> list[Fact]:
        """The facts, then the fields of pieces."""
        piece_types = (type_ for type_ in self.types if isinstance(type_, PieceType))
        return self.facts + [fact for type_ in piece_types for fact in type_.fields.values()]

    def all_blocks(self) -> list[Block]:
        """The blocks, then those of types and of cards. Examples and claims are not among them."""
        blocks = [*self.blocks, *self.withheld]
        for type_ in self.types:
            if not isinstance(type_, ChoiceType):
                blocks += type_.blocks.values()
            if isinstance(type_, CardType):
                blocks += (block for card in type_.cards for block in card.blocks.values())
        return blocks


def named(written: str, among: Iterable[D]) -> list[D]:
    """What `name` or `pack:name` means. The host's own name wins; several results mean it is ambiguous."""
    found = [item for item in among if written in (item.key, item.name)]
    return [item for item in found if item.key == written] or found
