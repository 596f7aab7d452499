"""The shelf on this computer, through its routes: what it keeps, and that it keeps to its folder."""

import base64
import errno
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from paperfoe.files.limits import changed_limits
from paperfoe.files.pack import Pack
from paperfoe.studio.local.lanes import Lanes
from paperfoe.studio.local.server import make_app
from paperfoe.studio.local.shelf import Shelf
from paperfoe.studio.local.shelf_routes import REQUESTS
from paperfoe.studio.service import bytes_of
from studio.designer import contents_of, manifest, shelve
from studio.keeping_steps import BAD_NAMES, GOOD_NAMES

BOT = {"pack.yaml": manifest(), "bot.rules": "define a = 1\n"}
SECRET = "not the studio's"
FIXTURES = Path(__file__).parent.parent / "fixtures"


class Page:
    def __init__(self, folder):
        self.shelf = Shelf(folder)
        self.client = make_app(self.shelf, Lanes(), {}, {"localhost"}).test_client()

    def post(self, name, **given):
        sign = {} if name == "place" else {"shelf": self.shelf.identity}
        return self.client.post(f"/shelf/{name}", json=sign | given)

    def ask(self, name, **given):
        response = self.post(name, **given)
        assert response.status_code == 200, response.text
        return response.json

    def bots(self):
        return [bot["folder"] for bot in self.ask("list")]

    def look(self, folder="bot"):
        return self.ask("look", folder=folder, known={}, is_open=True)

    def files(self, folder="bot"):
        return {path: bytes_of(file["content"]) for path, file in self.look(folder)["changes"].items()}

    def tags(self, folder="bot"):
        return {path: file["tag"] for path, file in self.look(folder)["changes"].items()}

    def save(self, changes, folder="bot", known=None, replacing=0):
        known = self.tags(folder) if known is None else known
        step = {"label": "", "mark": "", "replacing": replacing}
        return self.ask("save", folder=folder, changes=sent(changes), known=known, **step)

    def versions(self, path, folder="bot"):
        tags = [
            step["files"][path]["tag"] for step in self.ask("steps", folder=folder) if path in step["files"]
        ]
        return [bytes_of(content).decode() for content in self.ask("contents", folder=folder, tags=tags)]


def sent(files):
    return {
        path: text and {"base64": base64.b64encode(text.encode()).decode()} for path, text in files.items()
    }


@pytest.fixture
def bot(tmp_path):
    return shelve(tmp_path / "shelf/bot", BOT)


@pytest.fixture
def outside(tmp_path):
    """A bot that is not on the shelf. No test may change it."""
    files = contents_of({"pack.yaml": manifest("outside"), "secret.rules": SECRET})
    yield shelve(tmp_path / "outside", files)
    assert contents_of(tmp_path / "outside") == files
    assert {path.name for path in tmp_path.iterdir()} == {"shelf", "outside"}


@pytest.fixture
def page(bot, outside):
    return Page(bot.parent)


def test_a_save_never_overwrites_what_the_page_has_not_seen(page, bot):
    known = page.tags()
    (bot / "bot.rules").write_text("define a = 2\n")
    (bot / "new.rules").write_text("theirs")
    for changes in ({"bot.rules": "mine"}, {"bot.rules": None}, {"new.rules": "mine", "other.rules": "x"}):
        assert page.save(changes, known=known) == {"is_stale": True}
    assert not (bot / "other.rules").exists()
    assert "tags" in page.save({"other.rules": "x"}, known=known)
    assert page.versions("bot.rules") == ["define a = 1\n", "define a = 2\n", "define a = 2\n"]


def test_a_change_is_seen_even_if_size_and_time_stay_the_same(page, bot):
    os.utime(bot / "bot.rules", (1, 1))
    page.look()
    shelve(bot, {"next": "define a = 2\n"})
    os.utime(bot / "next", (1, 1))
    (bot / "next").replace(bot / "bot.rules")
    assert page.files()["bot.rules"] == b"define a = 2\n"


def test_typing_is_one_step_and_what_no_step_needs_is_cleared(page, bot):
    when = 0
    for text in ("a", "ab", "abc"):
        when = page.save({"bot.rules": text}, replacing=when)["when"]
    assert page.versions("bot.rules") == [BOT["bot.rules"], "abc"]
    assert len(list(bot.glob(".paperfoe/history/contents/*"))) == 3
    (bot / "bot.rules").write_text("theirs")
    page.save({"bot.rules": "last"}, replacing=when)
    assert page.versions("bot.rules")[1:] == ["abc", "theirs", "last"]
    page.ask("forget", folder="bot", times=[step["when"] for step in page.ask("steps", folder="bot")[:-1]])
    assert page.versions("bot.rules") == ["last"]
    assert len(list(bot.glob(".paperfoe/history/contents/*"))) == 2


def test_git_and_packs_ignore_the_history(page, bot):
    page.save({"bot.rules": "x"})
    subprocess.run(["git", "init", "-q"], cwd=bot, check=True)
    status = subprocess.run(
        ["git", "status", "--porcelain"], cwd=bot, check=True, capture_output=True, text=True
    )
    assert status.stdout.split() == ["??", "bot.rules", "??", "pack.yaml"]
    assert Pack.open(bot).paths() == sorted(page.files()) == sorted(BOT)


def test_a_bot_that_git_has_emptied_can_be_got_back(page, bot):
    page.look()
    for path in BOT:
        (bot / path).unlink()
    assert (page.files(), page.bots()) == ({}, [])
    page.save({path: page.versions(path)[-1] for path in BOT})
    assert page.files() == contents_of(BOT)


def test_a_full_disk_leaves_the_old_file_and_says_so(page, bot, monkeypatch):
    known = page.tags()

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    renaming = sent({"bot.rules": None, "new.rules": "x"})
    refusal = page.post("save", folder="bot", changes=renaming, known=known, label="", mark="", replacing=0)
    assert (refusal.status_code, refusal.text) == (
        422,
        "`new.rules` could not be saved: No space left on device.",
    )
    assert page.post("create", folder="other", files=sent(BOT)).status_code == 422
    assert page.files() == contents_of(BOT)
    assert os.listdir(bot.parent) == ["bot"]
    assert "No space left" in page.save({"bot.rules": None})["unrecorded"]


def test_a_locked_file_is_refused_by_itself(page, bot, monkeypatch):
    def move(source, target):
        if target.name == "bot.rules":
            raise PermissionError(errno.EACCES, "Access is denied")
        os.replace(source, target)

    monkeypatch.setattr("paperfoe.files.aside.move", move)
    assert list(page.save({"a.rules": "x", "bot.rules": "x"})["refused"]) == ["bot.rules"]
    assert page.files() == contents_of(BOT | {"a.rules": "x"})


def test_the_first_history_format_opens(tmp_path):
    shutil.copytree(FIXTURES / "studio-history-1", shelve(tmp_path / "bot", BOT) / ".paperfoe/history")
    page = Page(tmp_path)
    steps = [(step["label"], step["mark"]) for step in page.ask("steps", folder="bot")]
    assert steps == [
        ("", "first"),
        ("Set aside your version of bot.rules", "aside"),
        ("Version 1", "published"),
    ]
    assert page.versions("bot.rules") == ["define a = 1\n", "define a = 2\n", "define a = 3\n"]


def test_a_newer_history_is_left_alone_and_a_damaged_step_is_passed_over(page, bot):
    steps = bot / ".paperfoe/history/steps"
    planted = {"format": 1, "label": "", "mark": "", "files": {"a": {"tag": "../../../bot.rules", "size": 1}}}
    shelve(steps, {"1.json": "{", "2.json": "[]", "3.json": json.dumps(planted), "4.json": "[" * 99_999})
    page.look()
    page.ask("forget", folder="bot", times=[1, 2, 3, 4])
    assert page.versions("bot.rules") == [BOT["bot.rules"]]
    shelve(steps, {"5.json": '{"format": 2}'})
    before = contents_of(steps.parent)
    assert "newer paperfoe" in page.save({"bot.rules": "x"})["unrecorded"]
    assert (contents_of(steps.parent), page.files()["bot.rules"]) == (before, b"x")


# Which folders hold which bots


def test_a_folder_that_is_not_there_is_made_with_the_first_bot(tmp_path):
    page = Page(tmp_path / "my/bots")
    assert (page.bots(), os.listdir(tmp_path)) == ([], [])
    names = [page.ask("create", folder=name, files=sent(BOT)) for name in ("bot", "bot", "Bot")]
    assert names == ["bot", "bot-2", "Bot-3"]
    assert contents_of(tmp_path / "my/bots/bot") == contents_of(BOT)
    assert page.ask("place")["only"] is None


def test_a_bots_own_folder_takes_a_new_bot_without_changing(bot):
    page = Page(bot)
    assert page.ask("place")["only"] == "bot"
    assert page.post("remove", folder="bot").status_code == 422
    assert page.ask("create", folder="bot", files=sent(BOT)) == "bot-2"
    assert (sorted(page.bots()), page.ask("place")["only"]) == (["bot", "bot-2"], None)
    assert sorted(page.files()) == Pack.open(bot).paths() == sorted(BOT)
    assert "refused" in page.save({"bot-2/more.rules": "x"})


def test_each_lone_file_is_a_bot_with_what_it_names(tmp_path):
    named = {"a.rules": 'table t from "Foes.csv"', "foes.csv": "x", "scenarios/one.yaml": "y"}
    page = Page(shelve(tmp_path, named | {"b.rules": "", "letter.txt": SECRET, "tax.csv": SECRET}))
    assert page.bots() == ["a", "b"]
    assert page.files("a") == contents_of(named)
    page.save({"a.rules": "edited", "aid.md": "new"}, "a")
    assert (tmp_path / "a.rules").read_text() == "edited"
    assert "aid.md" in page.files("a")
    assert page.save({"tax.csv": "x"}, "b") == {"is_stale": True}


def test_removing_a_bot_destroys_nothing(page, bot):
    for text in ("one", "two"):
        shelve(bot, BOT | {"bot.rules": text})
        page.ask("remove", folder="bot")
    assert page.bots() == []
    assert sorted(path.read_text() for path in bot.parent.glob(".paperfoe/removed/*/bot/bot.rules")) == [
        "one",
        "two",
    ]
    assert page.post("look", folder="bot", known={}, is_open=True).status_code == 410


def test_a_folder_has_the_same_port_each_time(tmp_path):
    assert Shelf(tmp_path / "a").usual_port == Shelf(tmp_path / "b/../a").usual_port
    assert len({Shelf(tmp_path / str(number)).usual_port for number in range(9)}) > 1


# Nothing gets out


def test_bad_names_are_refused_and_good_ones_kept(page, bot, outside):
    known = page.tags()
    for path in (*BAD_NAMES, str(outside / "new.rules")):
        assert list(page.save({path: "x"}, known=known)["refused"]) == [path]
        assert page.post("create", folder="new", files=sent(BOT | {path: "x"})).status_code == 422, path
    assert page.bots() == ["bot"]
    assert sorted(os.listdir(bot)) == [".paperfoe", *sorted(BOT)]
    page.save(dict.fromkeys(GOOD_NAMES, "x"))
    assert page.files().keys() == {*BOT, *GOOD_NAMES}


def test_only_the_bots_own_files_can_be_removed(page, bot):
    shelve(bot, {".git/config": "x"})
    page.save(dict.fromkeys(["../../outside/secret.rules", ".git/config", ".paperfoe/.gitignore"]))
    assert (bot / ".git/config").exists() and (bot / ".paperfoe/.gitignore").exists()


def test_a_bots_name_cannot_lead_elsewhere(page, outside):
    for name in (
        "..",
        "../outside",
        str(outside),
        "",
        ".",
        ".git",
        "bot/..",
        "a/b",
        "..\\outside",
        "C:",
        "nul",
    ):
        assert page.post("create", folder=name, files=sent(BOT)).status_code == 422
        assert page.post("look", folder=name, known={}, is_open=True).status_code == 410
        assert page.post("remove", folder=name).status_code == 410
    page.look()
    assert (
        page.post("contents", folder="bot", tags=["../../../../../outside/secret.rules"]).status_code == 422
    )


def test_links_are_neither_read_nor_written_through(page, bot, outside):
    shelve(bot, {".git/config": SECRET})
    links = {"file.rules": outside / "secret.rules", "folder": outside, "hidden.txt": bot / ".git/config"}
    for name, target in (
        links | {"dangling.rules": outside / "new.rules", "loop.rules": "loop.rules"}
    ).items():
        (bot / name).symlink_to(target)
    os.mkfifo(bot / "pipe.rules")
    (bot.parent / "linked").symlink_to(outside)
    (bot.parent / "lone.rules").symlink_to(outside / "secret.rules")
    assert page.bots() == ["bot"]
    assert (page.files(), len(page.look()["left_out"])) == (contents_of(BOT), 6)
    paths = [
        "file.rules",
        "folder/secret.rules",
        "folder/new/a.rules",
        "hidden.txt",
        "dangling.rules",
        "pipe.rules",
    ]
    assert page.save(dict.fromkeys(paths, "x"))["refused"].keys() == set(paths)
    page.save(dict.fromkeys(paths))
    assert page.ask("create", folder="linked", files=sent(BOT)) == "linked-2"


def test_a_linked_manifest_or_a_lone_files_names_reveal_nothing(page, bot, outside):
    (bot / "pack.yaml").unlink()
    (bot / "pack.yaml").symlink_to(outside / "pack.yaml")
    shelve(bot.parent, {"lone.rules": '"../outside/secret.rules" "scenarios/secret.rules"'})
    (bot.parent / "scenarios").symlink_to(outside)
    assert [each["manifest"] for each in page.ask("list")] == ["", ""]
    assert (list(page.files("lone")), page.look("lone")["left_out"]) == (["lone.rules"], [])


def test_a_hard_link_is_replaced_and_not_written_into(page, bot, outside):
    os.link(outside / "secret.rules", bot / "shared.rules")
    page.save({"shared.rules": "mine"})
    assert (bot / "shared.rules").read_text() == "mine"


@pytest.mark.parametrize("inner", ["", "/history", "/history/steps", "/history/contents"])
def test_a_linked_history_is_not_followed_and_saving_goes_on(page, bot, outside, inner):
    link = bot / f".paperfoe{inner}"
    link.parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(outside)
    for path in outside.iterdir():
        os.utime(path, (1, 1))
    assert "link" in page.save({"bot.rules": "x"})["unrecorded"]
    assert (bot / "bot.rules").read_text() == "x"
    assert page.post("forget", folder="bot", times=[]).status_code == 422


@pytest.mark.parametrize("inner", ["", "/removed"])
def test_a_bot_is_not_removed_through_a_link(page, bot, outside, inner):
    link = bot.parent / f".paperfoe{inner}"
    link.parent.mkdir(exist_ok=True)
    link.symlink_to(outside)
    assert page.post("remove", folder="bot").status_code == 422
    assert bot.exists()


def test_sizes_are_under_the_usual_limits(page, bot):
    shelve(bot, {"large.png": "x" * 2001})
    with changed_limits(file_size=2000, pack_size=3000, pack_files=6):
        assert page.look()["left_out"] == ["`large.png` is larger than 2,000 bytes."]
        assert "cannot open" in page.save({"large.png": "x"})["refused"]["large.png"]
        assert "larger than" in page.save({"a.png": "x" * 2001})["refused"]["a.png"]
        assert list(page.save({"a.png": "x" * 1900, "b.png": "x" * 2000})["refused"]) == ["b.png"]
        many = {f"{number}.rules": "x" for number in range(5)}
        assert "refused" in page.save(dict(list(many.items())[:4]))
        for files in (many, {"a.png": "x" * 2001}):
            assert page.post("create", folder="new", files=sent(BOT | files)).status_code == 422
            assert page.post("set-aside", folder="bot", changes=sent(files), label="").status_code == 422


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://example.test"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Host": "example.test"},
    ],
)
def test_other_origins_and_names_are_refused_on_every_route(page, headers):
    given = {"shelf": page.shelf.identity, "folder": "bot"}
    for rule in page.client.application.url_map.iter_rules():
        for method in rule.methods:
            for name in REQUESTS:
                path = rule.rule.replace("<path:name>", name).replace("<name>", name)
                assert page.client.open(path, method=method, headers=headers, json=given).status_code == 403
    assert page.bots() == ["bot"]


def test_a_form_a_muddled_request_or_another_folders_page_is_refused(page):
    given = {"shelf": page.shelf.identity, "folder": "bot"}
    assert (
        page.client.post("/shelf/remove", data=json.dumps(given), content_type="text/plain").status_code
        == 415
    )
    assert page.post("remove", folder="bot", shelf="another").status_code == 409
    assert page.post("save", folder="bot").status_code == 400
    assert page.post("create", folder="new", files={"pack.yaml": 3}).status_code == 400
    assert page.bots() == ["bot"]
