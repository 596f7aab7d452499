"""A board's colours. A page deals out hues and signs in their order, so that must last through a game."""

from collections.abc import Iterable, Iterator

from paperfoe.engine.state import State
from paperfoe.game.board.parts import Colour
from paperfoe.game.saves.encoding import fact_name, stored
from paperfoe.game.saves.snapshots import Snapshot
from paperfoe.language import spoken
from paperfoe.meaning.board import source_of
from paperfoe.meaning.bodies import Row, Rule, Rules, Table
from paperfoe.meaning.code import Call, Code, Conditional, Constant, Expression, Present, ReadFact
from paperfoe.meaning.program import Block
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.telling import told, told_name
from paperfoe.meaning.types import YES_NO, ChoiceType, PieceType, without_maybe
from paperfoe.meaning.values import Piece, Value


class Palette:
    def __init__(self) -> None:
        self.colours: dict[str, Colour] = {}

    def key_of(self, colour: Expression, value: Value, plain: bool = False) -> str | None:
        """One member, piece or text has one key, whatever is coloured by it."""
        if value is None:
            return None
        held = without_maybe(colour.type)
        key = f"{getattr(held, 'key', 'text')}.{stored(value)}"
        label = told(Piece(held, value) if isinstance(held, PieceType) and isinstance(value, str) else value)
        if isinstance(value, bool):
            source = source_of(colour)
            words = told_name(source) if source else colour.place.words
            key = f"{colour.place.words}.{show(value)}"
            label = words if value and spoken() else f"{words}: {told(value)}"
        self.colours.setdefault(key, {"key": key, "label": str(label), "plain": plain or value is False})
        return key

    def add_written(self, colour: Expression, is_of_spaces: bool) -> None:
        """All the values that the rules spell out, whether or not anything has them."""
        held = without_maybe(colour.type)
        texts = (each.value for each in _outcomes(colour, set()) if isinstance(each, Constant))
        values = held.members if isinstance(held, ChoiceType) else (True, False) if held is YES_NO else texts
        for value in values:
            self.key_of(colour, value, is_of_spaces and _is_start(colour, value))

    def add_type(self, type_: PieceType) -> None:
        self.colours[type_.key] = {"key": type_.key, "label": told_name(type_), "plain": False}

    def add_met(self, colours: list[Expression], earlier: Iterable[Snapshot], now: State) -> None:
        """The pieces and texts that the game has had, oldest first, so that one that goes leaves a gap."""
        sources = [(colour, *each) for colour in colours for each in _stored_under(colour)]
        for snapshot in earlier if sources else ():
            for colour, part, name in sources:
                for each in snapshot[part].get(name, ()):
                    value = each if part == "pieces" else each[-1]
                    if isinstance(value, str):
                        self.key_of(colour, value)
        for colour in colours:
            if isinstance(held := without_maybe(colour.type), PieceType):
                for piece in now.pieces.get(held, {}).values():
                    self.key_of(colour, piece)


def _stored_under(colour: Expression) -> list[tuple[str, str]]:
    """Where a snapshot has the values that are not all known beforehand."""
    held = without_maybe(colour.type)
    if isinstance(held, PieceType):
        return [("pieces", held.key)]
    if isinstance(held, ChoiceType) or held is YES_NO:
        return []
    return [
        ("facts", fact_name(each.fact)) for each in _outcomes(colour, set()) if isinstance(each, ReadFact)
    ]


def _outcomes(code: Code, entered: set[Block]) -> Iterator[Code]:
    """What it may come to, in written order."""
    further: Iterable[Code]
    match code:
        case Call(block=block):
            further = () if block in entered else (block.body,)
            entered.add(block)
        case Conditional():
            further = code.value, code.other
        case Present():
            further = (code.value,)
        case Rules():
            further = (line.outcome for line in code.lines if isinstance(line, Rule))
        case Table():
            further = code.rows
        case Row():
            further = code.outcomes
        case _:
            yield code
            return
    for each in further:
        yield from _outcomes(each, entered)


def _is_start(part: Expression, value: Value) -> bool:
    return (
        isinstance(part, ReadFact)
        and isinstance(part.fact.start, Constant)
        and part.fact.start.value is value
    )
