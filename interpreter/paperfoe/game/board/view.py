"""A game's board as a player meets it: the scene, what has just moved, and the events on offer."""

from collections.abc import Iterator
from itertools import islice

from paperfoe.game.board.messages import BoardEvent, BoardView, Parameter
from paperfoe.game.board.moves import moves_in
from paperfoe.game.board.parts import Scene
from paperfoe.game.board.scene import is_empty, scene_of
from paperfoe.game.board.things import id_of
from paperfoe.game.conversation.controls import control_for_type
from paperfoe.game.conversation.event_forms import MOST_TRIED
from paperfoe.game.conversation.pictures import Album
from paperfoe.game.labels import title_of
from paperfoe.game.match import Match
from paperfoe.game.replay import events_of
from paperfoe.game.saves.encoding import fact_name
from paperfoe.meaning.board import Board
from paperfoe.meaning.code import Variable
from paperfoe.meaning.program import Block, Program
from paperfoe.meaning.telling import told_name
from paperfoe.meaning.types import PieceType, without_maybe
from paperfoe.meaning.values import Picture, Value


def board_view(match: Match) -> BoardView | None:
    """`None` if there is nothing to draw."""
    board = match.program.board
    earlier = (turn.before for turn in match.turns)
    scene = None if match.is_choosing else scene_of(match.program, match.position, earlier)
    if board is None or scene is None or is_empty(scene):
        return None
    fields = {each.fact for shown in board.shown.values() for each in shown.kept}
    traces = (played.trace for played in match.in_one_go() if played.trace)
    return {
        **scene,
        "controls": {fact_name(field): control_for_type(field.type, match.position) for field in fields},
        "events": [*_events(match, board)] if match.finished is None else [],
        "moves": moves_in(traces, board, scene),
        "pictures": pictures_in(scene, match.program),
    }


def pictures_in(scene: Scene, program: Program) -> dict[str, str]:
    album, things = Album(program), (*scene["spaces"], *scene["figures"])
    for each in filter(None, (scene["picture"], *(thing["picture"] for thing in things))):
        album.view(Picture(each["pack"], each["path"], ""))
    return album.urls


def _events(match: Match, board: Board) -> Iterator[BoardEvent]:
    for name, event in events_of(match.program).items():
        if not event.label.hidden:
            parameters = [_parameter(match, board, event, each) for each in event.parameters]
            if any(each["type"] for each in parameters) and not _is_refused(match, event, {}):
                yield {"name": name, "title": told_name(event, title_of(event)), "parameters": parameters}


def _parameter(match: Match, board: Board, event: Block, parameter: Variable) -> Parameter:
    held = without_maybe(parameter.type)
    if not (isinstance(held, PieceType) and held in board.shown):
        return {"name": parameter.name, "type": None, "refused": []}
    pieces = islice(match.position.state.pieces[held].values(), MOST_TRIED)
    refused = [id_of(piece) for piece in pieces if _is_refused(match, event, {parameter: piece})]
    return {"name": parameter.name, "type": held.key, "refused": refused}


def _is_refused(match: Match, event: Block, chosen: dict[Variable, Value]) -> bool:
    return bool(match.foreseen_refusal(event, chosen))
