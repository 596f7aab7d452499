import json
from base64 import b64encode
from pathlib import Path

import pytest

from paperfoe.files.finding import shipped
from paperfoe.files.limits import changed_limits
from paperfoe.problems import Error
from paperfoe.sharing.zipping import zip_of
from paperfoe.studio.desk import Desk
from paperfoe.studio.topics import receiving
from studio.designer import contents_of, manifest

FIXTURES = Path(__file__).parents[1] / "fixtures"
BOT = {"pack.yaml": manifest("raider"), "bot.rules": 'steps turn:\n    say "Raid."\n'}


def under(folder, files):
    return {f"{folder}/{path}": data for path, data in files.items()}


def arrivals(files, name="Sent Bot.zip"):
    data = files if isinstance(files, bytes) else zip_of(contents_of(files))
    return receiving.from_zip(Desk(), name, b64encode(data).decode())


def listed(files):
    return {bot["name"]: sorted(bot["files"]) for bot in arrivals(files)}


@pytest.mark.parametrize(
    "files",
    [
        BOT,
        under("Raider", BOT) | {"__MACOSX/Raider/._bot.rules": "", "Raider/Thumbs.db": ""},
        under("bots-main/packs/raider", BOT) | {"bots-main/LICENSE": "", "bots-main/.github/ci.yml": ""},
        {
            "index.html": "",
            "engine.zip": zip_of(contents_of(under("packs/raider", BOT) | {"python/a.py": ""})),
        },
    ],
    ids=["packed", "folder", "GitHub", "site"],
)
def test_the_bot_is_found_however_it_was_zipped(files):
    [bot] = arrivals(files)
    assert (bot["name"], bot["files"]) == ("raider", {path: {"text": text} for path, text in BOT.items()})


def test_work_with_mistakes_in_it_arrives():
    assert listed(under("My Raider", BOT | {"pack.yaml": "name: ["})) == {"my-raider": sorted(BOT)}
    assert listed({"work/bot.rules": "IF"}) == {"sent-bot": sorted(BOT)}


def test_a_pack_keeps_the_packs_that_it_carries():
    [bot] = arrivals((FIXTURES / "pack-format-2.zip").read_bytes())
    assert bot["needs"]
    assert all(f"uses/{name}/pack.yaml" in bot["files"] for name in bot["needs"])


def test_a_built_in_host_is_left_out_unless_it_has_been_changed():
    host = contents_of(shipped("rules") / "dba-general")
    addon = under("mine", {"pack.yaml": manifest("mine") + "extends: dba-general\n"})
    assert [*listed(addon | under("host", host))] == ["mine"]
    assert [*listed(addon | under("host", host | {"more.rules": ""}))] == ["dba-general", "mine"]


@pytest.mark.parametrize(
    ("files", "kind"),
    [
        (b"not a zip", "files.bad_zip"),
        ({"holiday.jpg": ""}, "sharing.no_bot_in_zip"),
        (BOT | {"../outside.rules": ""}, "files.zip_outside"),
        (BOT | {"large.txt": "x" * 2000}, "files.pack_too_large"),
    ],
)
def test_what_cannot_be_opened_is_refused(files, kind):
    with changed_limits(pack_size=1000), pytest.raises(Error) as raised:
        arrivals(files)
    assert raised.value.problems[0].kind == kind


def test_a_linked_add_on_brings_its_host():
    addon, host = receiving.from_link(Desk(), (FIXTURES / "link-format-1.txt").read_text())
    assert (addon["name"], addon["needs"], host["title"]) == (
        "night-watch",
        ["sentry"],
        "Sentinelle éveillée",
    )


def test_the_first_link_ever_made_still_plays():
    desk, link = Desk(), (FIXTURES / "link-format-1.txt").read_text()
    state = receiving.play(desk, link, {"do": "look"}, None)["reply"]["state"]
    assert "Has the alarm gone off?" in json.dumps(state)
    state = receiving.play(desk, link, {"do": "answer", "words": "no", "at": state["at"]}, None)["reply"][
        "state"
    ]
    assert "Light a torch." in json.dumps(state)
