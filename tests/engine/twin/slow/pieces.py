"""Making, finding and removing pieces."""

from engine.twin.slow import cards, facts
from engine.twin.slow.values import require
from paperfoe.meaning import code
from paperfoe.meaning.values import Piece


def find(twin, type_, name):
    return next((piece for piece in twin.on_table(type_) if piece.name == name), None)


def named(twin, type_, name):
    require(piece := find(twin, type_, name))
    return piece


def make(twin, type_, name, fields):
    if name is None:
        name = next_numbered(twin, type_)
    require(name.strip())
    if piece := find(twin, type_, name):
        return take_over(twin, piece, fields)
    piece = Piece(type_, name)
    twin.memory.pieces.append(piece)
    twin.made_this_turn.append(piece)
    if twin.starting:
        twin.starting[-1].append(piece)
    for field, value in fields.items():
        facts.change(twin, field, (piece,), value)
    start_fields(twin, piece)
    return piece


def next_numbered(twin, type_):
    """Beyond the manual: a number is used once, and one that is in a piece's name is passed over."""
    while True:
        number = twin.memory.numbered[type_] = twin.memory.numbered.get(type_, 0) + 1
        if not find(twin, type_, name := f"{type_.name} {number}"):
            return name


def take_over(twin, piece, fields):
    """Only `setup` or a starting value may name a piece that is there already, and only a facts file's.

    Beyond the manual: any piece from before this turn counts as one, except those of `pieces of`. It keeps
    the fields that it has, unless they are at a plain starting value.
    """
    require(twin.in_setup or twin.starting)
    require(piece not in twin.made_this_turn and piece not in twin.program.supplied.pieces)
    for field, value in fields.items():
        known = twin.memory.facts.get((field, (piece,)), facts.UNKNOWN)
        start = field.start.value if isinstance(field.start, code.Fit) else field.start
        if known is facts.UNKNOWN or (isinstance(start, code.Constant) and known == start.value):
            facts.change(twin, field, (piece,), value)
    return piece


def start_fields(twin, piece):
    for field in piece.type.fields.values():
        if twin.in_turn if field.each_turn else twin.memory.started:
            facts.start_if_free(twin, field, (piece,))


def remove(twin, piece):
    """A `let` or a loop that still holds it can read the fields already known."""
    if piece not in twin.memory.pieces:
        return
    for (fact, arguments), value in twin.memory.facts.items():
        if fact.owner and arguments[0] is piece:
            twin.remembered[fact, arguments] = value
    twin.memory.pieces.remove(piece)
    facts.drop_removed(twin)
    cards.drop_removed(twin)
