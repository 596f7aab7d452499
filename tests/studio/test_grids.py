"""What the page asks about grids, imports and the board."""

from pathlib import Path

import pytest

from paperfoe.editor.grids.model import Draft
from paperfoe.game.board.scene import starting_scene
from paperfoe.loading.inputs import Inputs
from paperfoe.problems import Error
from paperfoe.sharing.importing import import_tables
from paperfoe.studio.service import content_of
from paperfoe.studio.topics import grids, importing, placing
from studio.designer import desk_of, manifest

RULES = Path(__file__).parents[2] / "rules"
ARCS = "choice Arc: Fore, Aft\nfact arc: Arc\n"


def bot(rules, **more):
    return desk_of({"pack.yaml": manifest(), "bot.rules": rules, **more})


def whereabouts(desk, line):
    view = grids.find(desk, "bot.rules", line)
    return {key: view[key] for key in ("setting", "line", "cells")}


def insight(rules, line=3, **more):
    desk = bot(ARCS + rules, **more)
    return grids.insight(desk, **whereabouts(desk, line))


def test_rows_have_their_chances_and_cells_their_members():
    found = insight(
        "table t:\n  | 2d6 | arc || next | hit |\n  | 2 | any || Aft | no |\n  | 3+ | any || Fore | yes |"
    )
    assert found["row_chances"] == ["", "2.8%", "97.2%"]
    assert found["cells"] == [[], ["Fore", "Aft", "any"], ["Fore", "Aft"], ["yes", "no"]]


def test_a_two_way_table_has_chances_both_ways():
    found = insight("table t:\n  | d4 \\ d10 | 1 | 2+ |\n  | 1 | 0 | 1 |\n  | 2+ | 1 | 2 |")
    assert (found["row_chances"], found["column_chances"]) == (["", "25%", "75%"], ["", "10%", "90%"])


def test_the_rows_of_a_sheet_and_of_its_extension_share_the_chances():
    rules, sheet = (
        'table t from "t.csv"\nextend table t:\n  | 1 | 5 |\n',
        {"t.csv": 'Title\nd4,n\n1-2,"\n1"\n\n3-4,2'},
    )
    assert [insight(rules, line, **sheet)["row_chances"] for line in (3, 4)] == [
        ["", "25%", "50%"],
        ["", "25%"],
    ]


@pytest.mark.parametrize("rows", ["| d6 | n |\n  | | 1 |", "| roll luck | n |\n  | 1 | 1 |"])
def test_no_chance_is_given_that_rests_on_a_mistake(rows):
    assert insight(f"table t:\n  {rows}\ndefine luck = d6 + 2 * nothing")["row_chances"] == []


def test_plain_dice_keep_their_chances_while_there_is_a_mistake_elsewhere():
    assert insight("table t:\n  | d4 | n |\n  | 1 | 1 |\ndefine luck = nothing")["row_chances"] == ["", "25%"]


def test_matrices_labels_and_pieces_offer_their_names():
    matrix = insight("choose c:\n  FROM n IN [1]\n  | line \\ arc | Fore |\n  | PREFER HIGHEST n | x |")
    assert (matrix["cells"][1], matrix["headings"][1]) == (["x"], ["Fore", "Aft", "any"])
    assert insight("labels:\n  | name |\n  | Fore |")["cells"] == [["arc", "Arc", "Arc.Aft"]]
    pieces = insight("pieces of P:\n  | name | Near |\n  | A | |\npiece P:\n  near: list of P\n  side: Arc")
    assert (pieces["cells"], pieces["headings"][0]) == ([[], ["A"]], ["side"])


def test_a_stale_grid_is_never_written_but_one_that_has_only_moved_is():
    table = "table t:\n    | d2  | n |\n    | any | 1 |\n"
    draft = Draft(cells=[["d2", "n"], ["any", "2"]], rows=[0, 1], columns=[0, 1], tests=1, pasted=[])
    seen = whereabouts(bot(table), 1)
    assert grids.write(bot(ARCS + table), **seen, draft=draft)["grid"]["text"] == ARCS + table.replace(
        "1", "2"
    )
    with pytest.raises(Error, match="changed from somewhere else"):
        grids.write(bot(table.replace("1", "3")), **seen, draft=draft)


def test_a_preview_is_what_the_command_writes(tmp_path):
    data = "d6;Météo\n1-3;Très clair, déjà l'été\n4-6;Fog\n;Add 1.\n".encode("cp1252")
    (tmp_path / "sky.csv").write_bytes(data)
    found = importing.preview(bot(""), {"sky.csv": content_of(data)}, None, "sky.rules")
    with pytest.warns(UserWarning, match="sky.csv"):
        assert found["rules"] == import_tables(tmp_path / "sky.csv").text
    assert [note["where"] for note in found["notes"]] == ["sky.csv, line 1", "sky.csv, line 4"]


@pytest.mark.parametrize(("text", "making"), [("Name,Qty\nScout,3\n", "tables"), ("", None), ("", "cards")])
def test_no_note_speaks_of_a_flag(text, making):
    [note] = importing.preview(bot(""), {"a.csv": {"text": text}}, making, "a.rules")["notes"]
    assert "--" not in f"{note['message']}{note['hint']}"


def test_a_file_that_the_bot_could_not_read_is_refused():
    assert importing.as_file(bot(""), "a.rules", content_of("# é\r\n".encode("utf-16")))["content"] == {
        "text": "# é\n"
    }
    for name in ("a.png", "a.rules"):
        with pytest.raises(Error, match=name):
            importing.as_file(bot(""), name, content_of(b"%PDF-1.4"))


def moved(desk, places, scenario=None):
    """The lines that change, and where a game then has each piece."""
    texts = placing.place(desk, scenario, places)
    lines = [
        line
        for path, text in texts.items()
        for line in text.split("\n")
        if line.encode() not in desk.files[path].split(b"\n")
    ]
    desk.update("bot", {f"bot/{path}": text.encode() for path, text in texts.items()})
    scene = starting_scene(desk.program, Inputs(scenario and Path(scenario).stem).supplied(desk.program))
    assert {
        thing["id"]: thing["at"] for thing in scene["spaces"] + scene["figures"]
    }.items() >= places.items()
    return [" ".join(line.split()) for line in lines]


def test_a_place_is_written_into_the_row_of_its_piece():
    [line] = moved(desk_of(RULES / "border-automa"), {'Region["Lake"]': [7, 2]})
    assert line == "| Lake | 6 | 1 | Mine, Port | [7, 2] | img/lake.svg |"


def test_pieces_that_only_a_scenario_has_are_placed_there():
    desk = desk_of(RULES / "objective-blips")
    scenario = placing.plan(desk, None, may_pick=True)["scenario"]
    assert moved(desk, {'Blip["B"]': [8.5, 30]}, scenario) == ["- {name: B, at: [8.5, 30]}"]


TOWNS = "piece Town:\n  roads: list of Town = []\n{}board:\n  SHOW Town {}\n"


@pytest.mark.parametrize(
    ("path", "text", "lines"),
    [
        ("t.csv", "name;roads\nA;B\nB;\n", ["name;roads;at", 'A;B;"[1.5, -2]"', "B;;"]),
        ("t.yaml", "- A\n- name: B\n", ["- {name: A, at: [1.5, -2]}"]),
    ],
)
def test_a_map_in_a_file_gains_a_field_and_its_places(path, text, lines):
    desk = bot(TOWNS.format(f'pieces of Town from "{path}"\n', "LINKED BY roads"), **{path: text})
    declared = ["at: maybe point = none", "SHOW Town AT at, LINKED BY roads"]
    assert moved(desk, {'Town["A"]': [1.5, -2]}) == lines + declared


def test_a_map_whose_places_are_still_empty_starts_from_its_layout():
    rules = TOWNS.format(
        "  at: point\npieces of Town:\n  | name |\n  | A |\n  | B |\n", "AT at, LINKED BY roads"
    )
    found = placing.plan(bot(rules), None, may_pick=True)
    assert len({str(space["centre"]) for space in found["board"]["spaces"]}) == 2
    assert (found["stuck"], found["additions"]) == ({}, [])


@pytest.mark.parametrize(
    ("more", "after_at", "why"),
    [
        ("", "point(at.y, at.x)", "worked out by"),
        ('steps setup:\n  set Town["A"].at to point(0, 0)\n', "at", "`setup`"),
    ],
)
def test_what_would_not_stay_where_it_is_dragged_says_why(more, after_at, why):
    rules = TOWNS.format(
        f"  at: point\npieces of Town:\n  | name | at |\n  | A | [1, 2] |\n{more}", f"AT {after_at}"
    )
    assert why in placing.plan(bot(rules), None, may_pick=True)["stuck"]['Town["A"]']
