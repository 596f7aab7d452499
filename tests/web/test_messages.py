"""The messages between Python and the page: their types on both sides, their ids, and their parts."""

import json
from pathlib import Path
from types import UnionType
from typing import Literal, Union, get_args, get_origin, is_typeddict

import pytest

from game.playing import WARLORD
from paperfoe.game.conversation.messages import ReasonView
from paperfoe.loading.inputs import Inputs
from paperfoe.loading.packs import load_program
from paperfoe.web.in_browser import BrowserSave
from paperfoe.web.messages import Body, Reply
from paperfoe.web.session import Session, new_game
from web.browsing import EVERY_CONTROL
from web.declarations import FILE, declarations, keys_of

RELEASED = Path(__file__).parents[1] / "fixtures" / "1.0.0" / "site-storage.json"
FLEET = """\
piece Ship:
    at: point = point(1, 2)
    hate(other: Ship): number = 0
fact motto: text, ask "Motto? (Be brief.)"
fact reds: list of Ship = [Ship(name: "Ash, the Elder"), Ship(name: "St. Elm (old)")]
fact stray: Ship = Ship(name: "Ash")
fact gap(one: Ship): number = 3
choose target:
    FROM ship IN reds
    ON A TIE ask
steps turn:
    say "{motto} {target} {gap(stray)} {stray.hate(stray)} {stray.at}"
event hailed(ship: Ship, words: text) "A hail":
    IF ask "Heard?" THEN say "{ship}: {words}"
"""


def session_of(pack, **inputs):
    return Session(new_game(load_program(pack), Inputs(**inputs)), BrowserSave(None), Inputs(**inputs))


@pytest.fixture
def fleet(tmp_path):
    (path := tmp_path / "fleet.rules").write_text(FLEET)
    return session_of(path)


def fits(value, type_):
    origin, parts = get_origin(type_), get_args(type_)
    if is_typeddict(type_):
        keys = keys_of(type_)
        return (
            isinstance(value, dict)
            and (value.keys() <= keys.keys() or type_ is ReasonView)
            and all(
                fits(value[key], inner) if key in value else spare for key, (inner, spare) in keys.items()
            )
        )
    if origin is Literal:
        return value in parts
    if origin in (Union, UnionType):
        return any(fits(value, part) for part in parts)
    if origin is list:
        return isinstance(value, list) and all(fits(item, parts[0]) for item in value)
    if origin is dict:
        return isinstance(value, dict) and all(fits(item, parts[1]) for item in value.values())
    if type_ is str:
        return isinstance(value, str)
    return type_ is object or type(value) in ((int, float) if type_ is float else (type_,))


def test_the_pages_declarations_are_those_of_pythons_types():
    assert FILE.read_text(encoding="utf-8") == declarations(), "Run `python tests/web/declarations.py`."


def test_every_declared_request_is_carried_out_and_every_reply_is_as_declared():
    session = session_of(EVERY_CONTROL)
    answers = ["Ash, Birch", "1, 2", "3, 4.5", "Wild", "Wary", "yes", "3", "50", "On", "none", "1", ""]
    requests = [
        {"do": "look"},
        {"do": "options", "own_dice": True, "own_cards": True},
        {"do": "turn"},
        *({"do": "answer", "words": words} for words in [*answers, "auto", "auto"]),
        {"do": "set", "name": "losses", "words": "2"},
        {"do": "forget", "name": "motto"},
        *({"do": what} for what in ("why", "undo", "redo", "export", "about", "aid", "undo_turn", "turn")),
        *({"do": "answer", "words": words} for words in answers[:3]),
        {"do": "event", "name": "caught", "words": ["Ash"]},
        {"do": "first"},
        {"do": "new", "seed": "7"},
        {"do": "result", "save": session.game.save()},
        {"do": "import", "save": session.game.save()},
    ]
    declared = {what for body in get_args(Body) for what in get_args(keys_of(body)["do"][0])}
    choosing = [{"do": "choose", "values": {"rounds": "3"}}, {"do": "start"}]
    tried_with_forms = {"form", "fill_in", "change", "cancel"}
    assert {request["do"] for request in requests + choosing} | tried_with_forms == declared
    with_options = session_of(WARLORD)
    for request in choosing:
        reply = with_options.receive(request)
        assert (reply["problems"], fits(request, Body), fits(reply, Reply)) == ([], True, True), request
    for request in requests:
        reply = session.receive(request)
        assert (reply["problems"], fits(request, Body), fits(reply, Reply)) == ([], True, True), request
    assert not fits(reply | {"state": reply["state"] | {"seed": 7}}, Reply)
    refusal = session.receive({"do": "set", "name": "loses", "words": "2"})
    assert refusal["problems"]
    assert fits(refusal, Reply)


@pytest.mark.parametrize("what", ["look", "undo", "dance"])
def test_a_reply_echoes_an_id_and_has_none_otherwise(fleet, what):
    assert [fleet.receive({"do": what, "id": id_})["id"] for id_ in (0, 41, "a")] == [0, 41, "a"]
    assert "id" not in fleet.receive({"do": what})


def exchanges_in(reply):
    lines = [line for line in reply["state"]["lines"] if line["kind"] == "answer"]
    found = [(line["exchange"]["question"], line["exchange"]["answer"]) for line in lines]
    assert [*map(" ".join, found)] == [line["text"] for line in lines]
    return found


def test_an_answer_is_told_from_its_question_whatever_either_holds(fleet):
    fleet.receive({"do": "answer", "words": "Who? Me. Yes: me"})
    motto, (_, target) = exchanges_in(fleet.receive({"do": "answer", "words": "2"}))
    assert (motto, target) == (("Motto? (Be brief.)", "Who? Me. Yes: me"), "St. Elm (old)")
    ship = ("Which ship?", "St. Elm (old)")
    assert exchanges_in(fleet.receive({"do": "event", "name": "hailed", "words": [ship[1]]})) == [ship]
    fleet.receive({"do": "answer", "words": "Heard? No. Ahoy"})
    told = [ship, ("Which words?", "Heard? No. Ahoy"), ("Heard?", "yes")]
    assert exchanges_in(fleet.receive({"do": "answer", "words": "yes"})) == told


def test_the_answers_of_a_released_save_come_in_parts_too():
    shelf = json.loads(RELEASED.read_bytes())["databases"][0]["stores"]["shelf"]
    assert exchanges_in(session_of("dba-general").receive({"do": "import", "save": shelf["save"]}))


def test_facts_and_pieces_come_in_parts_whatever_their_names_hold(fleet):
    fleet.receive({"do": "answer", "words": "none"})
    state = fleet.receive({"do": "answer", "words": "1"})["state"]
    facts = {fact["name"]: fact for fact in state["facts"]}
    parts = {name: (fact["piece"], fact["label"], fact["family"]) for name, fact in facts.items()}
    assert parts["gap(Ash)"] == (None, "gap(Ash)", "gap")
    assert parts["St. Elm (old).at"] == ("St. Elm (old)", "at", None)
    assert parts["Ash.hate(Ash)"] == ("Ash", "hate(Ash)", "hate")
    assert facts["Ash.at"]["usual"] == {"words": "1, 2", "is_none": False, "point": ["1", "2"]}
    assert facts["motto"]["usual"] == {"words": "none", "is_none": False}
    sides = {piece["name"]: piece["side"] for piece in state["pieces"]}
    assert sides == {"Ash, the Elder": "reds", "St. Elm (old)": "reds", "Ash": "Ship"}
