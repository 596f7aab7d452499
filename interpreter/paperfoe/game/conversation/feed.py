"""The lines of the latest turns as a player is shown them: each order with its piece, picture and reasons."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from paperfoe.engine import trace
from paperfoe.game.conversation.controls import name_shown
from paperfoe.game.conversation.messages import CardView, LineView
from paperfoe.game.conversation.pictures import Album
from paperfoe.game.orders import Order
from paperfoe.game.replay import Played
from paperfoe.language import spoken
from paperfoe.meaning.code import Constant
from paperfoe.meaning.pictures import art_field
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.telling import told, told_name
from paperfoe.meaning.types import PICTURE, without_maybe
from paperfoe.meaning.values import Card, Picture, Piece, Point, Record, Value

MOST_LOOKED_AT = 200
"""How much of what went into an order's words is searched for pieces and points."""


def turn_lines(played: Played, album: Album) -> list[LineView]:
    orders, found = iter(played.orders), []
    for at, line in enumerate(played.turn.lines):
        view = LineView(kind=line.kind, text=told(line.text))
        if line.kind == "order":
            view = _order(view, next(orders), played, album)
        elif line.kind == "cards":
            view["cards"] = [_card(card, played, album) for card in played.drawn.get(at, ())]
        elif exchange := played.exchanges.get(at):
            view["exchange"] = {"question": told(exchange[0]), "answer": told(exchange[1])}
        found.append(view)
    return found


def _order(view: LineView, order: Order, played: Played, album: Album) -> LineView:
    named = _named_in(order)
    pieces = dict.fromkeys(each for each in (order.piece, *named) if isinstance(each, Piece))
    view |= {
        "reasons": [*map(told, order.reasons)],
        "names": [name_shown(piece, played.position) for piece in pieces],
        "points": [list(each) for each in named if isinstance(each, Point)],
    }
    if parts := album.parts(view["text"]):
        view["parts"] = parts
    if order.piece:
        view["actor"] = name_shown(order.piece, played.position)
        if (picture := _picture_of(order.piece, played)) and (shown := album.told_view(picture)):
            view["picture"] = shown
    return view


def _named_in(order: Order) -> list[Piece | Point]:
    """Those that went into its words, in the order in which they stand there."""
    entries = islice(order.entry.walk() if order.entry else (), MOST_LOOKED_AT)
    values = (entry.value for entry in entries if isinstance(entry, trace.Read | trace.Called))
    things = dict.fromkeys(islice((thing for value in values for thing in _things_in(value)), MOST_LOOKED_AT))
    mentions = {thing: re.search(rf"(?<!\w){re.escape(show(thing))}(?!\w)", order.text) for thing in things}
    places = {thing: mention.start() for thing, mention in mentions.items() if mention}
    return sorted(places, key=lambda thing: places[thing])


def _things_in(value: Value) -> Iterator[Piece | Point]:
    if isinstance(value, Piece | Point):
        yield value
    elif isinstance(value, tuple | Record):
        for item in value[:MOST_LOOKED_AT]:
            yield from (item,) if isinstance(item, Piece | Point) else ()


def _picture_of(piece: Piece, played: Played) -> Picture | None:
    """Its first picture field, though the piece has left the table in this turn."""
    fields = (field for field in piece.type.fields.values() if without_maybe(field.type) is PICTURE)
    field = next(fields, None)
    states = (played.position.state, played.began.state) if field else ()
    held = (state.facts.get(field, {}).get((piece,)) for state in states if field)
    return next((value for value in held if isinstance(value, Picture)), None)


def _card(card: Card, played: Played, album: Album) -> CardView:
    """The fields that are printed on it, or that the player has read out. The others depend on the game."""
    view, art = CardView(name=told(card), fields={}), art_field(card.type)
    shown = [field for field in card.type.fields.values() if not field.label.hidden]
    for field in shown:
        written = card.fields.get(field.name, field.default)
        if (card, field) in played.position.state.stray_fields:
            value = played.position.state.stray_fields[card, field]
        elif isinstance(written, Constant):
            value = written.value
        else:
            continue
        view["fields"][field.name] = words = told(value)
        if field is art and isinstance(value, Picture) and (picture := album.told_view(value)):
            view["art"] = picture
            view["art_field"] = field.name
        elif parts := album.parts(words):
            view.setdefault("parts", {})[field.name] = parts
    labels = {field.name: told_name(field) for field in shown if field.label.words or spoken()}
    return view | {"labels": labels} if labels else view
