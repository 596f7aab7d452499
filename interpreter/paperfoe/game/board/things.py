"""What a board says of each piece, before any has been given a centre."""

from paperfoe.engine.onlooker import Onlooker
from paperfoe.game.board.palette import Palette
from paperfoe.game.board.parts import Image, Kept, Thing
from paperfoe.game.conversation.controls import name_shown, told_words
from paperfoe.game.corrections.targets import shared_names, target_name
from paperfoe.game.saves.encoding import fact_name, stored
from paperfoe.game.saves.snapshots import Position
from paperfoe.language import spoken
from paperfoe.meaning.board import Shown
from paperfoe.meaning.code import Constant, Expression, Local, ReadFact
from paperfoe.meaning.links import linked
from paperfoe.meaning.telling import told, told_name
from paperfoe.meaning.types import PICTURE, ChoiceType, NumberType, PieceType, Type, without_maybe
from paperfoe.meaning.values import Card, Member, Picture, Piece, Value

MOST_TURNINGS = 36
STEPS_ROUND = 24
"""A finger cannot tell more facings apart, so finer ones are turned in this many steps."""


def id_of(piece: Piece) -> str:
    return f'{piece.type.key}["{piece.name}"]'


class Describer:
    def __init__(self, position: Position, onlooker: Onlooker, palette: Palette) -> None:
        self._onlooker, self._state, self._shared = onlooker, position.state, shared_names(position)
        self._position, self._palette = position, palette

    def things(self, type_: PieceType, shown: Shown, is_figure: bool) -> list[Thing]:
        return [self._thing(piece, shown, is_figure) for piece in self._state.pieces.get(type_, {}).values()]

    def _thing(self, piece: Piece, shown: Shown, is_figure: bool) -> Thing:
        def value(part: Expression | None) -> Value:
            found = part and self._onlooker.look(part, {shown.itself: piece})
            return found[0] if found else None

        at, inside, facing, facings = map(value, (shown.at, shown.inside, shown.facing, shown.facings))
        facings = facings if facings and facings > 0 else None
        facing = facing.index if isinstance(facing, Member) else facing
        turned_by = self._field_name(shown.facing, piece)
        by_type = piece.type.key if piece.type.key in self._palette.colours else None
        return {
            "id": id_of(piece),
            "type": piece.type.key,
            "name": name_shown(piece, self._position),
            "centre": None,
            "at": at and [*at],
            "inside": inside and id_of(inside),
            "goes_in": getattr(without_maybe(shown.inside.type), "key", None) if shown.inside else None,
            "colour": self._palette.key_of(shown.colour, value(shown.colour)) if shown.colour else by_type,
            "facing": facing % facings * 360 / facings if facings and facing is not None else None,
            "facings": facings,
            "turnings": _turnings(shown.facing.type, facings)
            if shown.facing and turned_by and facings
            else [],
            "arcs": [str(told(arc)) for arc in value(shown.arcs) or ()][:MOST_TURNINGS],
            "rings": _rings(value(shown.rings)),
            "picture": self._picture(piece, shown),
            "links": [id_of(other) for other in dict.fromkeys(linked(value(shown.links))) if other],
            "kept": [self._kept(reading, piece, shown) for reading in shown.kept],
            "moved_by": self._field_name(shown.at or shown.inside, piece) if is_figure else None,
            "turned_by": turned_by,
        }

    def _picture(self, piece: Piece, shown: Shown) -> Image | None:
        """From the first of its fields that holds one."""
        for field in piece.type.fields.values():
            if without_maybe(field.type) is PICTURE and not field.parameters[1:]:
                itself = Local(field.place, piece.type, shown.itself)
                reading = ReadFact(field.place, field.type, field, (itself,))
                (found,) = self._onlooker.look(reading, {shown.itself: piece}) or (None,)
                if isinstance(found, Picture) and found.path:
                    return {"pack": found.pack, "path": found.path}
        return None

    def _kept(self, reading: ReadFact, piece: Piece, shown: Shown) -> Kept:
        found, arguments = self._onlooker.look(reading, {shown.itself: piece}), _constants(reading)
        label = told_name(reading.fact)
        return {
            "name": target_name((reading.fact, (piece, *arguments)), self._shared),
            "field": fact_name(reading.fact),
            "label": f"{label} ({', '.join(map(told, arguments))})" if arguments else label,
            "known": found is not None,
            "value": stored(found[0]) if found else None,
            "words": self._words(found[0]) if found else "",
        }

    def _words(self, value: Value) -> str:
        is_named = spoken() and isinstance(value, Member | Piece | Card)
        return str(told_words(value, None, self._position) if is_named else told(value))

    def _field_name(self, part: Expression | None, piece: Piece) -> str | None:
        """The piece's own field can be set. What the rules work out, or read elsewhere, cannot."""
        if not (isinstance(part, ReadFact) and part.fact.owner and isinstance(part.arguments[0], Local)):
            return None
        arguments = (piece, *_constants(part))
        return (
            target_name((part.fact, arguments), self._shared)
            if len(arguments) == len(part.arguments)
            else None
        )


def _turnings(type_: Type, facings: int) -> list[str]:
    count = facings if facings <= MOST_TURNINGS else STEPS_ROUND
    steps, held = [round(step * facings / count) for step in range(count)], without_maybe(type_)
    if isinstance(held, ChoiceType):
        return [told_words(held.members[step]) if step < len(held.members) else "" for step in steps]
    if not isinstance(held, NumberType) or held.low is None or held.high is None:
        return [*map(str, steps)]
    # On a clock face, straight up is 12 and not 0.
    alike = ((step, step + facings, step - facings) for step in steps)
    return [next((str(one) for one in same if held.low <= one <= held.high), "") for same in alike]


def _rings(value: Value) -> list[float]:
    ranges = value if isinstance(value, tuple) else (value,)
    return sorted({each for each in ranges if each is not None and each > 0})[:MOST_TURNINGS]


def _constants(reading: ReadFact) -> list[Value]:
    return [each.value for each in reading.arguments if isinstance(each, Constant)]
