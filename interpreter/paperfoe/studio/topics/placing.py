"""The board as a game begins, on which the designer moves the spaces."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath
from typing import TypedDict

from paperfoe.editor.grids.placing import Placer, place_field
from paperfoe.game.board.messages import BoardView
from paperfoe.game.board.parts import Scene, Thing
from paperfoe.game.board.scene import space_types, starting_scene
from paperfoe.game.board.things import id_of
from paperfoe.game.board.view import pictures_in
from paperfoe.loading.inputs import Inputs
from paperfoe.meaning.board import Shown
from paperfoe.meaning.program import Program, Supplied
from paperfoe.meaning.types import PieceType
from paperfoe.meaning.values import Piece, Value
from paperfoe.problems import Error, fail
from paperfoe.studio.desk import Desk
from paperfoe.studio.service import offered


class Plan(TypedDict):
    """`stuck` says why a piece cannot be moved, by its id. `additions` are what a first move would add."""

    board: BoardView
    scenario: str | None
    scenarios: list[str]
    stuck: dict[str, str]
    additions: list[str]


@offered
def plan(desk: Desk, scenario: str | None, may_pick: bool) -> Plan:
    """If it `may_pick`, and the pack alone has nothing to move, it takes the first scenario that has."""
    own = _plan(desk, scenario)
    for other in desk.pack.scenario_files if may_pick and not _has_movable(own) else ():
        with suppress(Error):
            if _has_movable(tried := _plan(desk, other)):
                return tried
    return own


@offered
def place(desk: Desk, scenario: str | None, places: dict[str, list[float]]) -> dict[str, str]:
    """The new text of each file that changes."""
    program, _, pieces = _start(desk, scenario)
    return Placer(desk.pack, program, scenario).placed(pieces, places)


def _start(desk: Desk, scenario: str | None) -> tuple[Program, Supplied, list[Piece]]:
    program = desk.program
    if program.board is None:
        fail("grids.no_board", None)
    supplied = Inputs(scenario and PurePosixPath(scenario).stem).supplied(program)
    return program, supplied, [*program.supplied.pieces, *supplied.pieces]


def _plan(desk: Desk, scenario: str | None) -> Plan:
    program, supplied, pieces = _start(desk, scenario)
    assert program.board
    placer, scene = Placer(desk.pack, program, scenario), _scene(program, supplied)
    values = program.supplied.values | supplied.values
    stuck, additions = dict[str, str](), []
    for type_, shown in program.board.shown.items():
        name, field = placer.field_name(type_), place_field(shown)
        homes = placer.homes(type_, [piece for piece in pieces if piece.type is type_]) if name else {}
        written = {id_of(piece): field and values.get((field, (piece,))) for piece in homes}
        for thing in _things(scene):
            if thing["type"] == type_.key and (why := _why_stuck(thing, type_, shown, written)):
                stuck[thing["id"]] = why
        if homes and not shown.at:
            additions.append(f"a field `{name}` to `piece {type_.name}`, and `AT {name}` to its `SHOW` line")
    board = BoardView(**scene, controls={}, events=[], moves=[], pictures=pictures_in(scene, program))
    scenarios = desk.pack.scenario_files
    return Plan(board=board, scenario=scenario, scenarios=scenarios, stuck=stuck, additions=additions)


def _scene(program: Program, supplied: Supplied) -> Scene:
    """A map whose column of places is still empty starts as it would without one."""
    assert program.board
    scene, shown = starting_scene(program, supplied), program.board.shown
    empty = {thing["type"] for thing in scene["unplaced"]} - {thing["type"] for thing in scene["spaces"]}
    bare = {
        type_: replace(each, at=None)
        for type_, each in shown.items()
        if type_.key in empty and type_ in space_types(program.board)
    }
    board = replace(program.board, shown=shown | bare)
    return starting_scene(replace(program, board=board), supplied) if bare else scene


def _things(scene: Scene) -> list[Thing]:
    return [*scene["spaces"], *scene["figures"], *scene["unplaced"]]


def _has_movable(found: Plan) -> bool:
    return any(thing["id"] not in found["stuck"] for thing in _things(found["board"]))


def _why_stuck(thing: Thing, type_: PieceType, shown: Shown, written: Mapping[str, Value]) -> str | None:
    """`written` has the place, if any, of each piece that has a row of its own."""
    name = thing["name"]
    if shown.inside:
        return f"{name} stands in a space, and goes with it."
    if shown.at and not place_field(shown):
        words = shown.at.place.words
        return f"The place of {name} is worked out by `{words}`. To drag it, name a field after `AT`."
    if thing["id"] not in written:
        return f"{name} has no row in this bot's own `pieces of {type_.name}` that a grid can change."
    point = written[thing["id"]]
    return f"{name} is put here by `setup`." if point and thing["at"] != [*point] else None
