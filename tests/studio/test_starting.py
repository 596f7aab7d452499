from typing import get_args, get_type_hints

import pytest

from paperfoe.analysis.checking import check_program
from paperfoe.analysis.examples import run_examples
from paperfoe.editor.formatting import formatted
from paperfoe.files.finding import built_in
from paperfoe.studio.desk import Desk
from paperfoe.studio.service import bytes_of
from paperfoe.studio.topics import starting
from studio.designer import desk_of

TEMPLATES = get_args(get_type_hints(starting.from_template)["template"])


def opened(new, **beside):
    files = {path: bytes_of(content) for path, content in new["files"].items()}
    return desk_of(files, new["name"], beside)


def failures(desk):
    return [found for outcome in run_examples(desk.program, [desk.pack]) for found in outcome.problems]


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_template_is_a_sound_and_tidy_bot(template):
    desk = opened(starting.from_template(Desk(), 'The "$troll": Ä', [], template))
    assert (desk.pack.name, desk.pack.title) == ("the-troll-a", 'The "$troll": Ä')
    assert [*check_program(desk.program), *failures(desk)] == []
    assert {formatted(desk.pack, path) for path in desk.pack.rule_files} == {None}


@pytest.mark.parametrize(
    ("title", "taken", "name"),
    [
        ("Тролль", [], "my-bot"),
        ("Troll", ["Troll", "troll-2"], "troll-3"),
        ("Tank crew", [], "tank-crew-2"),
        ("CON", [], "my-bot"),
        ("a" * 99, ["a" * 48], "a" * 48 + "-2"),
    ],
)
def test_any_title_gives_a_name_that_is_free(title, taken, name):
    assert opened(starting.from_template(Desk(), title, taken, "blank")).pack.name == name


def test_every_built_in_bot_is_offered_and_can_be_copied():
    names = [bot["name"] for bot in starting.built_ins(Desk())]
    assert {*built_in()} - {*names} == {"flight-geometry"}
    for name in names:
        pack = opened(starting.as_copy(Desk(), r"Mine \1", [], name)).pack
        assert (pack.name, pack.title, pack.version, pack.manifest.license) == (
            "mine-1",
            r"Mine \1",
            "1.0.0",
            "MIT",
        )


def test_cards_can_be_written_for_a_bot_on_the_shelf():
    host = starting.from_template(Desk(), "Rival", [], "card-deck")
    new = starting.as_addon(Desk(), "Rival", [], host["files"])
    desk = opened(new, rival=opened(host).files)
    assert [pack.name for pack in desk.packs] == ["rival", "rival-2"]
    assert "Rival" in [card.name for card in desk.program.decks[0].cards]
    assert failures(desk) == []
