import json

import pytest

from paperfoe.studio.local.lanes import Lanes
from paperfoe.studio.service import Service
from studio import declarations
from studio.designer import desk_of, manifest

FILES = {"bot/pack.yaml": {"text": manifest("raider")}}


def asking(count, changes=None, do="bot.about"):
    return json.dumps({"do": do, "given": {}, "bot": "bot", "changes": changes or {}, "count": count})


def answers_to(*messages):
    posted = []
    service = Service(posted.append)
    for message in messages:
        service.receive(message)
    return [json.loads(answer) for answer in posted]


def test_the_pages_declarations_are_those_of_python():
    written = {path.name: path.read_text(encoding="utf-8") for path in declarations.DECLARATIONS.iterdir()}
    assert written == declarations.declarations()


def test_a_lane_keeps_the_files_and_takes_only_changes():
    renamed = {"bot/pack.yaml": {"text": manifest("rover")}}
    answers = answers_to(asking(0, FILES), asking(1), asking(2, renamed), asking(3, {"bot/pack.yaml": None}))
    assert [answer["result"]["name"] for answer in answers] == ["raider", "raider", "rover", "bot"]


def test_a_lane_that_has_missed_a_request_asks_for_everything():
    assert answers_to(asking(4, FILES)) == [{"lost": True}]


def test_a_refusal_names_its_place():
    [answer] = answers_to(asking(0, {"bot/pack.yaml": {"text": manifest("Not a name!")}}))
    assert {key: answer["refusal"][0]["spot"][key] for key in ("path", "line")} == {
        "path": "pack.yaml",
        "line": 2,
    }


@pytest.mark.parametrize("do", ["bot.host_of", "os.getcwd", "..service.topic_names"])
def test_only_what_is_offered_can_be_asked(do):
    assert answers_to(asking(0, FILES, do)) == [{"fault": repr(KeyError(do))}]


def test_a_stopped_process_is_replaced_by_one_that_knows_nothing():
    lanes = Lanes()
    try:
        [first] = lanes.named("one").answers(asking(0, FILES).encode())
        lanes.stop("one")
        [second] = lanes.named("one").answers(asking(1).encode())
    finally:
        lanes.stop_all()
    assert (json.loads(first)["result"]["name"], json.loads(second)) == ("raider", {"lost": True})


def test_hidden_files_and_inner_packs_are_no_part_of_a_bot():
    spare = {".old/a.rules": "?", "extra/pack.yaml": manifest("extra"), "extra/b.rules": "?"}
    assert desk_of({"pack.yaml": manifest(), "bot.rules": "", **spare}).pack.rule_files == ["bot.rules"]


def test_a_host_on_the_shelf_comes_before_a_built_in_one():
    own = {"pack.yaml": manifest() + 'extends: {dba-general: ">=1.0.0"}\n'}
    host = {"pack.yaml": manifest("dba-general"), "bot.rules": "define = 3"}
    assert not desk_of(own).snapshot.program.problems
    desk = desk_of(own, beside={"my-copy": host})
    spot = desk.spot(desk.snapshot.program.problems[0].place)
    assert (spot["pack"], spot["path"]) == ("dba-general", "bot.rules")
