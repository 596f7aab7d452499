"""How a game stands between turns, and its snapshot, which still opens after the pack is edited."""

from __future__ import annotations

import json
from collections import Counter
from typing import Any, NamedTuple

from paperfoe.engine.piles import Pile, PileKey
from paperfoe.engine.state import State
from paperfoe.files.text import shortened
from paperfoe.game.saves.encoding import Misfit, Restorer, Strays, fact_name, facts_by_name, stored
from paperfoe.game.saves.recipes import recipe_of, with_recipe
from paperfoe.meaning.links import completed
from paperfoe.meaning.phrases import told_as
from paperfoe.meaning.program import Deck, Fact, Program
from paperfoe.meaning.shapes import shape_of
from paperfoe.meaning.types import CardType, PieceType
from paperfoe.meaning.values import Card, Piece
from paperfoe.meaning.worded import making_of, verbatim
from paperfoe.problems import Problem, problem

Snapshot = dict[str, Any]


class Position(NamedTuple):
    state: State
    dice: int
    """How many random numbers have been used."""
    strays: Strays

    def copy(self) -> Position:
        return Position(self.state.copy(), self.dice, self.strays.copy())

    def restorer(self, new: list[Piece] | None = None) -> Restorer:
        """For what a player gave. Their texts stay as they are, even one that the pack has too."""
        restorer = Restorer(self.state.pieces, self.strays, new)
        restorer.retold = verbatim
        return restorer


def snapshot_of(program: Program, position: Position) -> Snapshot:
    """It also notes what the pack began with, so that what is added to the pack later can join the game."""
    state = position.state
    tabled = {fact for fact, _ in program.supplied.values}
    gone = state.gone(program)
    told: dict[Card, dict[str, Any]] = {card: {} for card in position.strays.values()}
    for (card, field), value in state.stray_fields.items():
        told[card][field.name] = stored(value)
    return {
        "dice": position.dice,
        "started": state.started,
        "finished": state.finished and str(state.finished),
        "pieces": _by_type(program, state.all_pieces()),
        "gone": _by_type(program, gone),
        "numbered": {type_.key: number for type_, number in state.numbered.items()},
        "facts": {
            fact_name(fact): [stored((*arguments, value)) for arguments, value in state.facts[fact].items()]
            for fact in program.all_facts()
            if state.facts.get(fact) or fact in tabled
        },
        "piles": [
            _whose(key)
            | {"began": _began(key[0])}
            | {part: stored(tuple(getattr(pile, part))) for part in PARTS}
            | ({"seen": pile.seen} if pile.looked else {})
            for key, pile in state.piles.items()
        ],
        "in_play": [_whose(key) | {"card": stored(card)} for key, card in state.in_play],
        "own_cards": [
            {"type": card.type.key, "name": card.name, "fields": fields} for card, fields in told.items()
        ],
    } | ({"recipes": recipes} if (recipes := _recipes(state)) else {})


def _recipes(state: State) -> dict[str, Any]:
    """By their texts, so that all else is saved just as it is compared."""
    values = [state.finished, *state.stray_fields.values(), *(piece.name for piece in state.all_pieces())]
    for fact, known in state.facts.items():
        if shape_of(fact.type).texts:
            values += known.values()
    recipes = {}
    for value in values:
        if isinstance(value, tuple):
            values += value
        elif isinstance(value, str) and making_of(value) and value not in recipes:
            recipes[str(value)] = recipe_of(value, with_pictures=True)
    return recipes


def finished_in(snapshot: Snapshot) -> str | None:
    """The words that ended the game."""
    words = snapshot["finished"]
    return words and with_recipe(words, snapshot.get("recipes", {}).get(words))


PARTS = ("shuffled", "top", "under", "discards", "removed")


def _by_type(program: Program, pieces: list[Piece]) -> dict[str, list[str]]:
    names = {
        type_.key: [str(piece.name) for piece in pieces if piece.type is type_] for type_ in program.types
    }
    return {key: own for key, own in names.items() if own}


def _whose(key: PileKey) -> dict[str, Any]:
    return {"deck": key[0].key, "of": stored(key[1])}


def _began(deck: Deck) -> dict[str, int]:
    return {stored(card): card.copies for card in deck.cards}


def position_of(program: Program, snapshot: Snapshot) -> tuple[Position, list[Problem]]:
    """As much of the snapshot as fits the program, and a problem for each thing that does not."""
    opening = _Opening(program, snapshot)
    opening.pieces()
    opening.own_cards()
    opening.facts()
    opening.links()
    opening.piles()
    return opening.position, list(opening.misfits.values())


class _Opening:
    def __init__(self, program: Program, snapshot: Snapshot) -> None:
        self.program, self.snapshot = program, snapshot
        self.state = State()
        self.state.started, self.state.finished = snapshot["started"], finished_in(snapshot)
        self.position = Position(self.state, snapshot["dice"], {})
        self.restorer = self.position.restorer()
        self.restorer.pictures = program.pictures.values()
        self.restorer.retold = self._retold
        self.recipes = snapshot.get("recipes", {})
        self.retold: dict[str, str] = {}
        self.types = {type_.key: type_ for type_ in program.types}
        self.misfits: dict[tuple[str, str], Problem] = {}

    def pieces(self) -> None:
        tabled = {(piece.type, piece.name): piece for piece in self.program.supplied.pieces}
        for key, names in self.snapshot["pieces"].items():
            if not isinstance(type_ := self.types.get(key), PieceType):
                self._misfit("lost_pieces", key, names)
                continue
            self.state.pieces[type_] = {
                name: tabled.get((type_, name)) or Piece(type_, self._retold(name)) for name in names
            }
        for key, number in self.snapshot["numbered"].items():
            if isinstance(type_ := self.types.get(key), PieceType):
                self.state.numbered[type_] = number
        added = set()
        for (type_, name), piece in tabled.items():
            if name not in self.state.pieces[type_] and name not in self.snapshot["gone"].get(type_.key, ()):
                self.state.pieces[type_][name] = piece
                added.add(piece)
        for (fact, arguments), value in self.program.supplied.values.items():
            if arguments[0] in added or fact_name(fact) not in self.snapshot["facts"]:
                try:
                    of = self.restorer.values(stored(arguments), [each.type for each in fact.parameters])
                    self.state.facts[fact][of] = self.restorer.value(stored(value), fact.type)
                except Misfit:
                    continue  # It names a piece that has left this game.

    def own_cards(self) -> None:
        cards = []
        for saved in self.snapshot["own_cards"]:
            if isinstance(type_ := self.types.get(saved["type"]), CardType):
                cards.append((self.restorer.card(saved["name"], type_), saved["fields"]))
            else:
                self._misfit("lost_card", saved["name"])
        for card, fields in cards:
            for name, data in fields.items():
                try:
                    field = card.type.fields[name]
                    if card.deck is None:
                        self.state.stray_fields[card, field] = self.restorer.value(data, field.type)
                except (KeyError, Misfit):
                    self._misfit("lost_fact", f"{card.name}.{name}", data)

    def facts(self) -> None:
        facts = facts_by_name(self.program)
        for name, rows in self.snapshot["facts"].items():
            for *arguments, data in rows:
                if name not in facts:
                    self._misfit("lost_fact", name, data)
                    continue
                fact = facts[name]
                try:
                    of = self.restorer.values(arguments, [each.type for each in fact.parameters])
                    self.state.facts[fact][of] = self.restorer.value(data, fact.type)
                except Misfit:
                    self._salvage(fact, arguments, data)

    def links(self) -> None:
        """A pack may have gained a region, or made a field go both ways, since the game was saved."""
        for fact in self.program.all_facts():
            if fact.both_ways and (known := self.state.facts.get(fact)):
                for piece, value in completed(fact, known, self.state.all_pieces()).items():
                    known[piece,] = value

    def _salvage(self, fact: Fact, arguments: list[Any], data: Any) -> None:
        label = fact_name(fact) + (f"({', '.join(map(str, arguments))})" if arguments else "")
        lost: list[Any] = []
        try:
            of = self.restorer.values(arguments, [each.type for each in fact.parameters])
            self.state.facts[fact][of] = self.restorer.salvaged(data, fact.type, lost)
        except Misfit:
            self._misfit("unfit_value", label, data, type=str(fact.type))
        else:
            self._misfit("lost_part", label, lost if lost[1:] else lost[0])

    def piles(self) -> None:
        for saved in self.snapshot["piles"]:
            if key := self._pile_key(saved):
                pile = Pile(**{part: self._cards(saved[part], key[0]) for part in PARTS})
                self.state.piles[key] = pile
                self._follow_the_pack(pile, key[0], saved["began"])
                if type(seen := saved.get("seen")) is int:
                    pile.looked, pile.seen = True, max(0, min(seen, len(pile.top)))
        for saved in self.snapshot["in_play"]:
            if key := self._pile_key(saved):
                self.state.in_play += [(key, card) for card in self._cards([saved["card"]], key[0])]

    def _follow_the_pack(self, pile: Pile, deck: Deck, began: dict[str, int]) -> None:
        """Copies added to the deck since are shuffled in, and copies taken out of it leave."""
        now, then = Counter(_began(deck)), Counter(began)
        for card in self._cards(list((now - then).elements()), deck):
            pile.shuffle_in(card)
        for name, copies in (then - now).items():
            for card in self._cards([name], deck):
                self._misfit("fewer_copies", name, deck=deck.name)
                for part in (pile.shuffled, pile.discards, pile.under, pile.top):
                    while copies and card in part:
                        part.remove(card)
                        copies -= 1

    def _pile_key(self, saved: dict[str, Any]) -> PileKey | None:
        try:
            deck = {deck.key: deck for deck in self.program.decks}[saved["deck"]]
            return deck, self.restorer.values(saved["of"], [each.type for each in deck.parameters])
        except (KeyError, Misfit):
            self._misfit("lost_deck", saved["deck"])
            return None

    def _cards(self, names: list[str], deck: Deck) -> list[Card]:
        cards = []
        for name in names:
            try:
                cards.append(self.restorer.value(name, deck.card_type))
            except Misfit:
                self._misfit("lost_card", name)
        return cards

    def _retold(self, text: str) -> str:
        if text not in self.recipes:
            return text
        if text not in self.retold:
            self.retold[text] = with_recipe(str(text), self.recipes[text], self.restorer.worded)
        return told_as(text, self.retold[text])

    def _misfit(self, kind: str, name: str, data: Any = None, **values: str) -> None:
        value = shortened(json.dumps(data, ensure_ascii=False))
        found = problem(f"game.{kind}", None, name=shortened(name), value=value, **values)
        self.misfits.setdefault((kind, name), found)
