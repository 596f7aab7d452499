"""Everything that a game remembers. Values never change, so a copy is shallow and cheap."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from paperfoe.engine.piles import Pile, PileKey
from paperfoe.meaning.program import Fact, FactKey, Program
from paperfoe.meaning.reading.plain import facts_file
from paperfoe.meaning.types import Field, PieceType
from paperfoe.meaning.values import Card, Piece, Value


class State:
    """Read it freely. To change it during a game go through `Run`, which keeps the rules of the language."""

    def __init__(self) -> None:
        self.facts: defaultdict[Fact, dict[tuple[Value, ...], Value]] = defaultdict(dict)
        """Each known value, by fact and then by arguments."""
        self.pieces: defaultdict[PieceType, dict[str, Piece]] = defaultdict(dict)
        """Those on the table, by name, oldest first."""
        self.numbered: dict[PieceType, int] = {}
        """The last number given to a piece that had no name."""
        self.piles: dict[PileKey, Pile] = {}
        """A pile that is not here is still as its deck began."""
        self.in_play: list[tuple[PileKey, Card]] = []
        """Drawn cards, oldest first, each with the pile to whose discards it will go."""
        self.stray_fields: dict[tuple[Card, Field], Value] = {}
        """What the player has told us about cards that are not in the pack."""
        self.started = False
        self.finished: str | None = None
        """The words of the `finish` that ended the game."""
        self.weight = 0
        """An estimate of how many values the facts hold, for the `memory` limit. It need not be saved."""

    def copy(self) -> State:
        other = State()
        other.facts.update({fact: known.copy() for fact, known in self.facts.items() if known})
        other.pieces.update({type_: named.copy() for type_, named in self.pieces.items()})
        other.numbered = self.numbered.copy()
        other.piles = {key: pile.copy() for key, pile in self.piles.items()}
        other.in_play = self.in_play.copy()
        other.stray_fields = self.stray_fields.copy()
        other.started, other.finished, other.weight = self.started, self.finished, self.weight
        return other

    def restore(self, copy: State) -> None:
        """Take over a copy's contents, so that whoever holds this state sees them."""
        self.__dict__ = copy.__dict__

    def values(self) -> dict[FactKey, Value]:
        """Every known value, in the form that `Supplied` and `facts_file` use."""
        return {(fact, key): value for fact, known in self.facts.items() for key, value in known.items()}

    def as_facts(self, program: Program) -> dict[str, Any]:
        """As a facts file, which reads back to the same pieces and values."""
        return facts_file(program, self.all_pieces(), self.values(), self.gone(program))

    def all_pieces(self) -> list[Piece]:
        return [piece for named in self.pieces.values() for piece in named.values()]

    def gone(self, program: Program) -> list[Piece]:
        """Those of the pack's own pieces that have left the table."""
        return [piece for piece in program.supplied.pieces if piece.name not in self.pieces[piece.type]]

    def on_table(self, piece: Piece) -> bool:
        return self.pieces[piece.type].get(piece.name) is piece

    def pile(self, key: PileKey) -> Pile:
        if key not in self.piles:
            self.piles[key] = Pile.of(key[0])
        return self.piles[key]
