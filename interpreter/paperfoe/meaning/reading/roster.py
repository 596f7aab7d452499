"""The pieces that names may mean, and when a name that nobody has is a new piece rather than a slip."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NoReturn

from paperfoe.files.cells import Cell
from paperfoe.files.limits import exceeded, limits
from paperfoe.files.text import shortened
from paperfoe.meaning.code import Code, Constant, MakePiece
from paperfoe.meaning.labels import label_or_name
from paperfoe.meaning.program import Program
from paperfoe.meaning.reading.matching import Spellings, loosely, refuse_name
from paperfoe.meaning.reading.translated import told_pieces
from paperfoe.meaning.telling import told_name
from paperfoe.meaning.types import PieceType, Type
from paperfoe.meaning.values import Piece
from paperfoe.problems import Place, closest, fail
from paperfoe.problems.node import walk

Author = Literal["pack", "file", "player"]


class Roster:
    def __init__(self, program: Program, pieces: Iterable[Piece], new: list[Piece]) -> None:
        self.program = program
        self.author: Author = "pack"
        """Whose words are being read, which decides whether they may bring a `fixed` piece."""
        self.is_told = False
        """Whether those words may be in the player's language."""
        self._new = new
        self._known: defaultdict[PieceType, Spellings[Piece]] = defaultdict(Spellings)
        self._mentioned: Counter[PieceType] = Counter()
        """How many are here only because something named them."""
        self._numbers: defaultdict[PieceType, int] = defaultdict(int)
        self._count = 0
        self._tabled = {piece.type for piece in program.supplied.pieces}
        for piece in pieces:
            self._known[piece.type].add(piece.name, piece)
            self._count += 1

    def find(self, cell: Cell, type_: PieceType) -> Piece | None:
        return self.spellings(type_).find(cell)

    def spellings(self, type_: PieceType) -> Spellings[Piece]:
        known = self._known[type_]
        return told_pieces(known.names.values()) if self.is_told else known

    def is_tabled(self, type_: PieceType) -> bool:
        """Whether the pack lists this type's pieces in a table."""
        return type_ in self._tabled

    def introduce(self, name: str, type_: PieceType, place: Place, *, unless_known: bool = False) -> Piece:
        """The piece of exactly this name, new if need be. Without a name, a new one with a number.

        With `unless_known`, a piece whose name differs only in case or spacing will do.
        """
        known = self._known[type_]
        if self.is_told and (piece := told_pieces(known.names.values()).exactly(name)):
            return piece
        unless_known = unless_known or (type_.fixed and self.author == "player")
        if unless_known and (piece := self.find(Cell(name, place), type_)):
            return piece
        while not name:
            self._numbers[type_] += 1
            numbered = f"{type_.name} {self._numbers[type_]}"
            name = "" if numbered in known.names else numbered
        if name not in known.names:
            if type_.fixed and not self._may_bring(Cell(name, place), type_):
                self._refuse_fixed(Cell(name, place), type_)
            self._count += 1
            if self._count > limits().pieces:
                exceeded("pieces", place, "There are too many pieces")
            known.add(name, Piece(type_, name))
            self._new.append(known.names[name])
        return known.names[name]

    def mentioned(self, cell: Cell, type_: PieceType) -> Piece:
        """A name in a file. It may be new only if the rules make it, or its type has no pieces yet."""
        if piece := self.find(cell, type_):
            return piece
        known, made = self._known[type_], self._made_by_rules[type_]
        has_pieces = len(known.names) > self._mentioned[type_] or any(made.names)
        if has_pieces and not self._will_be_made(cell, type_):
            if type_.fixed and self.author != "pack":
                self._refuse_fixed(cell, type_)
            refuse_name("reading.no_piece", cell, filter(None, {**known.names, **made.names}), type=type_)
        self._mentioned[type_] += 1
        return self.introduce(made.find(cell) or cell.text, type_, cell.place)

    def answered(self, cell: Cell, type_: PieceType) -> Piece:
        """A name in an answer. Its first letters will do, and a name in quotes is taken as it stands."""
        known = self.spellings(type_)
        if not cell.quoted or type_.fixed:
            if piece := known.find(cell):
                return piece
            # Neither `Unit 1` beside `Unit 10`, nor a name in this same answer, is a shortening.
            piece = None if cell.text[-1].isdecimal() else known.find(cell, by_start=True)
            if piece and piece not in self._new:
                return piece
            if self.is_tabled(type_) and not type_.fixed and (near := closest(cell.text, self._shown(type_))):
                words = told_name(type_, label_or_name(type_))
                fail("reading.near_piece", cell.place, text=shortened(cell.text), type=words, near=near)
        return self.introduce(cell.text, type_, cell.place)

    def is_every_piece(self, names: Iterable[Cell], type_: PieceType) -> bool:
        """Whether none is left out of those on the table or, before there are any, those the rules make."""
        made = self._made_by_rules[type_].names
        expected = self._known[type_].names or (() if "" in made else made)
        return {*map(loosely, expected)} <= {loosely(name.text) for name in names}

    def is_unlike_any(self, cell: Cell, type_: PieceType) -> bool:
        names = filter(None, {**self._known[type_].names, **self._made_by_rules[type_].names})
        return not self.find(cell, type_) and not closest(cell.text, names)

    def _shown(self, type_: PieceType) -> Iterable[str]:
        known = self.spellings(type_)
        return known.offered(known.names) if self.is_told else known.names

    def _may_bring(self, cell: Cell, type_: PieceType) -> bool:
        return self.author == "pack" or (self.author == "file" and self._will_be_made(cell, type_))

    def _will_be_made(self, cell: Cell, type_: PieceType) -> bool:
        made = self._made_by_rules[type_]
        is_numbered = cell.text.startswith(f"{type_.name} ") and cell.text.split()[-1].isdecimal()
        return made.find(cell) is not None or (is_numbered and "" in made.names)

    def _refuse_fixed(self, cell: Cell, type_: PieceType) -> NoReturn:
        if self.author == "player":
            words = told_name(type_, label_or_name(type_))
            refuse_name("fields.fixed_in_play", cell, self._shown(type_), type=words)
        names = {**self._known[type_].names, **self._made_by_rules[type_].names}
        refuse_name("fields.fixed_in_file", cell, filter(None, names), type=type_)

    @cached_property
    def _made_by_rules(self) -> defaultdict[Type, Spellings[str]]:
        """The names in `Unit(name: "A")`, and "" where a piece is made without a fixed name."""
        made: defaultdict[Type, Spellings[str]] = defaultdict(Spellings)
        bodies = [getattr(block, "body", None) for block in self.program.all_blocks()]
        for part in walk([bodies, [fact.start for fact in self.program.all_facts()]], Code):
            if isinstance(part, MakePiece):
                name = part.name.value if isinstance(part.name, Constant) else ""
                if name not in made[part.type].names:
                    made[part.type].add(name, name)
        return made
