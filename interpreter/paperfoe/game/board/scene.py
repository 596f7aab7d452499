"""From a position to all that its board shows. Nothing is asked, rolled or changed."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from paperfoe.engine.onlooker import Onlooker
from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import Umpire
from paperfoe.game.board import geometry
from paperfoe.game.board.layout import laid_out
from paperfoe.game.board.palette import Palette
from paperfoe.game.board.parts import Box, Link, Marks, Pair, Scene, Thing
from paperfoe.game.board.things import Describer
from paperfoe.game.saves.snapshots import Position, Snapshot
from paperfoe.meaning.board import Board, Shown, source_of
from paperfoe.meaning.code import Expression
from paperfoe.meaning.program import Fact, Program, Supplied
from paperfoe.meaning.telling import told_name
from paperfoe.meaning.types import ListType, PieceType, without_maybe
from paperfoe.meaning.values import Point
from paperfoe.problems import Error


def scene_of(program: Program, position: Position, earlier: Iterable[Snapshot] = ()) -> Scene | None:
    """`None` if the bot has no board. Sides that were in `earlier` positions keep their colours."""
    if (board := program.board) is None:
        return None
    onlooker = Onlooker(program, position.state)
    (size,) = (board.size and onlooker.look(board.size, {})) or (None,)
    if size and min(size) <= 0:
        size, board = None, replace(board, grid=None)
    edges = geometry.edges_of(size, board.grid) if size else None
    spaces = space_types(board)
    palette = _palette(board, spaces, position, earlier)
    describer = Describer(position, onlooker, palette)
    of_type = {
        type_: describer.things(type_, shown, type_ not in spaces) for type_, shown in board.shown.items()
    }
    things = {thing["id"]: thing for own in of_type.values() for thing in own}
    marks = [_marks(each, board, onlooker) for each in board.marks]

    spots = [spot for each in marks for spot in each["spots"]]
    for thing in things.values():
        if thing["at"]:
            spots.append(geometry.spot_of(Point(*thing["at"]), board.grid))
            thing["centre"] = spots[-1]["centre"]
    cells = geometry.cells_of(size, [spot["at"] for spot in spots], board.grid)
    centres = [spot["centre"] for spot in (*spots, *cells)]
    free = [thing for type_ in spaces if not board.shown[type_].at for thing in of_type[type_]]
    centres += _lay_out(free, _room_for_layout(board, edges, centres))
    for thing in things.values():
        thing["centre"] = _outermost(thing, things)["centre"]

    placed = {name: thing for name, thing in things.items() if thing["centre"]}
    space_keys = {type_.key for type_ in spaces}
    return {
        "edges": edges,
        "extent": geometry.extent_of(edges, centres),
        "picture": {"pack": board.picture.pack, "path": board.picture.path} if board.picture else None,
        "grid": board.grid,
        "cells": cells,
        "spaces": [thing for thing in placed.values() if thing["type"] in space_keys],
        "figures": [thing for thing in placed.values() if thing["type"] not in space_keys],
        "unplaced": [thing for name, thing in things.items() if name not in placed],
        "links": _links(placed),
        "marks": marks,
        "colours": [*palette.colours.values()],
        "problems": [found.to_json() for found in onlooker.problems.values()],
    }


def starting_scene(program: Program, supplied: Supplied) -> Scene:
    """After as much of `setup` as takes no question, roll or card."""
    run = Run(program, Umpire(), for_player=True)
    run.supply(supplied)
    run.start_game()
    if setup := program.started_by_play().get("setup"):
        with suppress(Error):
            run.turn(setup, undo=False)
    scene = scene_of(program, Position(run.state, 0, {}))
    assert scene
    return scene


def is_empty(scene: Scene) -> bool:
    """Whether there is nothing to draw, as in a way of play that keeps no positions."""
    has_marks = any(marks["spots"] for marks in scene["marks"])
    return not (scene["edges"] or scene["spaces"] or scene["figures"] or has_marks)


def space_types(board: Board) -> list[PieceType]:
    """Those that make the map. The others are figures, which move about on it."""
    holding = {without_maybe(shown.inside.type) for shown in board.shown.values() if shown.inside}

    def is_space(type_: PieceType, shown: Shown) -> bool:
        if not shown.at:
            return not shown.inside
        has_neighbours = shown.links is not None and isinstance(without_maybe(shown.links.type), ListType)
        return not shown.facing and (has_neighbours or type_ in holding)

    return [type_ for type_, shown in board.shown.items() if is_space(type_, shown)]


def _palette(
    board: Board, spaces: list[PieceType], position: Position, earlier: Iterable[Snapshot]
) -> Palette:
    """What is known beforehand comes first, so that a side that arrives in play displaces nothing."""
    palette = Palette()
    coloured = {type_: shown.colour for type_, shown in board.shown.items() if shown.colour}
    for type_, colour in coloured.items():
        palette.add_written(colour, type_ in spaces)
    figures = [type_ for type_ in board.shown if type_ not in spaces]
    for type_ in figures if figures[1:] else ():
        if type_ not in coloured:
            palette.add_type(type_)
    palette.add_met([*coloured.values()], earlier, position.state)
    return palette


def _marks(value: Expression, board: Board, onlooker: Onlooker) -> Marks:
    (held,), source = onlooker.look(value, {}) or (None,), source_of(value)
    points = [held] if isinstance(held, Point) else held or ()
    return {
        "label": told_name(source) if source else value.place.words,
        "spots": [geometry.spot_of(point, board.grid) for point in points if point],
        "changed_by": source.key if isinstance(source, Fact) else None,
        "many": isinstance(without_maybe(value.type), ListType),
    }


def _room_for_layout(board: Board, edges: Box | None, centres: list[Pair]) -> Box | None:
    """The whole table, unless points are used on it too."""
    uses_points = board.grid or board.marks or any(shown.at for shown in board.shown.values())
    return geometry.beneath(geometry.extent_of(edges, centres)) if uses_points else edges


def _lay_out(things: list[Thing], room: Box | None) -> list[Pair]:
    if not things:
        return []
    index = {thing["id"]: at for at, thing in enumerate(things)}
    ends = ((at, index.get(other, at)) for at, thing in enumerate(things) for other in thing["links"])
    links = sorted({(min(pair), max(pair)) for pair in ends if pair[0] != pair[1]})
    centres = [geometry.pair(*centre) for centre in laid_out(len(things), tuple(links))]
    centres = geometry.fitted(centres, room) if room else centres
    for thing, centre in zip(things, centres, strict=True):
        thing["centre"] = centre
    return centres


def _outermost(thing: Thing, things: dict[str, Thing]) -> Thing:
    """The checker has ruled out a circle."""
    while thing["inside"] in things:
        thing = things[thing["inside"]]
    return thing


def _links(placed: dict[str, Thing]) -> list[Link]:
    found: dict[tuple[str, str], Link] = {}
    for start, thing in placed.items():
        for end in thing["links"]:
            if back := found.get((end, start)):
                back["both_ways"] = True
            elif end in placed and end != start:
                found[start, end] = {"start": start, "end": end, "both_ways": False}
    return list(found.values())
