"""`install`, `uninstall` and `list`."""

import hashlib
import json
import os
import re
import shutil
import socket
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from paperfoe.files.finding import home, installed_folder
from paperfoe.problems import Error
from paperfoe.sharing import fetching
from paperfoe.sharing.addresses import git_address
from paperfoe.sharing.installed import Origin, shelve
from support.command_line import write
from support.mishaps import go_on, hold_each_move, paused_after
from support.systems import link


def pack(folder, version="1.0", more="", rules="define answer = 1"):
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pack.yaml").write_text(f"format: 1\nname: {folder.name}\nversion: {version}\n{more}")
    (folder / "a.rules").write_text(rules)
    return folder


def listed(paperfoe):
    return {
        one["name"]: one for one in json.loads(paperfoe("list", "--json"))["packs"] if not one["built_in"]
    }


def at_home():
    return {path: path.is_file() and path.read_bytes() for path in home().rglob("*")}


def test_a_zip_is_installed_with_its_source_and_checksum(paperfoe):
    paperfoe("pack", pack("bot"), "-o", "sent.zip")
    shutil.rmtree("bot")
    paperfoe("install", "sent.zip")
    digest = hashlib.sha256(Path("sent.zip").read_bytes()).hexdigest()
    record = {"format": 1, "source": os.path.abspath("sent.zip"), "sha256": digest, "zip_sha256": digest}
    assert json.loads((installed_folder() / "bot/.installed.json").read_text()) == record
    assert paperfoe("run", "bot", "answer") == "1\n"


def test_a_new_version_replaces_all_of_the_old(paperfoe):
    (pack("bot") / "old.txt").touch()
    paperfoe("install", "bot")
    assert f"in place of 1.0 from {Path.cwd() / 'bot'}" in paperfoe("install", pack("new/bot", "2.0"))
    assert sorted(os.listdir(installed_folder() / "bot")) == [".installed.json", "a.rules", "pack.yaml"]


def test_a_failed_install_changes_nothing(paperfoe, monkeypatch):
    paperfoe("install", pack("bot"))
    before, replace = at_home(), os.replace
    assert "a.rules:1" in paperfoe("install", pack("bot", "2.0", rules="define answer = slip"), code=1)
    assert "built-in" in paperfoe("install", pack("dba-general"), code=1)
    assert "no file whose name" in paperfoe("install", (pack("bare") / "a.rules").unlink() or "bare", code=1)
    paperfoe("install", "nowhere.zip", code=2)

    def fails_at_the_swap(path, target):
        if path.suffix == ".part":
            raise OSError(28, "No space left on device", str(target))
        return replace(path, target)

    monkeypatch.setattr(os, "replace", fails_at_the_swap)
    assert "No space left" in paperfoe("install", pack("next/bot", "2.0"), code=1)
    assert at_home() == before


def test_a_link_out_of_the_pack_is_not_installed(paperfoe):
    Path("secret.txt").touch()
    link(pack("bot") / "notes.txt", "../secret.txt")
    assert "leads out of the pack" in paperfoe("install", "bot", code=1)
    assert at_home() == {}


@pytest.mark.parametrize(("moves", "answer"), [(0, "1\n"), (1, "1\n"), (2, "2\n"), (3, "2\n")])
@pytest.mark.parametrize("then", [("install", "other"), ("uninstall", "spare")])
def test_a_killed_reinstall_leaves_one_whole_copy_and_is_cleared_up(paperfoe, moves, answer, then):
    for name in ("bot", "spare", "other"):
        paperfoe("install", pack(name))
    shutil.rmtree("bot")
    with paused_after(moves, "install", pack("next/bot", "2.0", rules="define answer = 2")):
        pass
    assert any(name.startswith(".") for name in os.listdir(installed_folder()))
    assert paperfoe("run", "bot", "answer") == answer
    paperfoe(*then)
    assert paperfoe("run", "bot", "answer") == answer
    assert set(os.listdir(installed_folder())) - {"spare"} == {"bot", "other"}


def test_a_pack_whose_reinstall_was_killed_can_be_uninstalled(paperfoe):
    paperfoe("install", pack("bot"))
    with paused_after(1, "install", "bot"):
        pass
    paperfoe("uninstall", "bot")
    assert os.listdir(installed_folder()) == []


def test_an_install_waits_for_one_that_is_under_way(paperfoe):
    paperfoe("install", pack("bot"))
    with paused_after(1, "install", pack("bot", "2.0")) as first:
        second = Thread(target=shelve, args=["other", {"pack.yaml": b""}, Origin("")])
        second.start()
        second.join(0.3)
        assert second.is_alive()
        assert go_on(first) == 0
        second.join()
    assert sorted(os.listdir(installed_folder())) == ["bot", "other"]
    assert listed(paperfoe)["bot"]["version"] == "2.0"


def test_what_release_1_0_left_is_cleared_but_nothing_of_the_users(paperfoe):
    packs = installed_folder()
    for path in (
        ".k3_x9ab2/new/a.rules",
        ".zzzzzzzz/bot/.installed.json",
        ".obsidian/app.json",
        ".underway/new/a",
    ):
        write(packs / path, "")
    for name in (".k3_x9ab2", ".zzzzzzzz", ".obsidian"):
        os.utime(packs / name, (10**9, 10**9))
    paperfoe("install", pack("bot"))
    assert sorted(os.listdir(packs)) == [".obsidian", ".underway", "bot"]


def test_an_install_outlasts_a_virus_scanner(paperfoe, monkeypatch):
    paperfoe("install", pack("bot"))
    hold_each_move(monkeypatch, tries=2)
    paperfoe("install", pack("bot", "2.0"))
    assert os.listdir(installed_folder()) == ["bot"]
    assert listed(paperfoe)["bot"]["version"] == "2.0"


def test_an_addon_needs_its_host_installed_and_new_enough(paperfoe):
    pack("host")
    pack("extra", more='extends: {host: ">=2"}', rules="replace define answer = 2")
    assert "`host`, which is not installed" in paperfoe("install", "extra", code=1)
    paperfoe("install", "host")
    assert "needs version `>=2` of `host`, and yours is 1.0" in paperfoe("install", "extra", code=1)
    paperfoe("install", pack("host", "2.1"))
    paperfoe("install", "extra")
    assert re.search(r"\nhost +2\.1 +installed.*\n  \+ extra +1\.0 +installed", paperfoe("list"))
    assert "`extra` cannot be played: it needs version" in paperfoe("install", pack("host", "1.5"))
    assert "`extra` cannot be played until its host" in paperfoe("uninstall", "host")
    assert "\nextra " in paperfoe("list")
    paperfoe("uninstall", "extra")
    assert os.listdir(installed_folder()) == []


def test_uninstall_removes_only_an_installed_pack(paperfoe):
    paperfoe("install", pack("bots"))
    before = at_home()
    assert "Did you mean `bots`" in paperfoe("uninstall", "bot", code=2)
    assert "built in" in paperfoe("uninstall", "dba-general", code=1)
    for name in ("..", "", "../packs", str(Path("bots").resolve())):
        paperfoe("uninstall", name, code=2)
    assert at_home() == before


def test_uninstalling_a_link_leaves_what_it_leads_to(paperfoe):
    installed_folder().mkdir()
    link(installed_folder() / "linked", pack("linked").resolve())
    paperfoe("uninstall", "linked")
    assert Path("linked/a.rules").exists()


def test_list_survives_damage_and_shows_no_escapes(paperfoe):
    for name in ("broken", "edited", "newer"):
        paperfoe("install", pack(name, more='title: "\\e[2J\\e]0;x\\a\\nfake 9.9"'))
    (installed_folder() / "broken/pack.yaml").write_text("[")
    (installed_folder() / "edited/a.rules").write_text("define answer = 2")
    (installed_folder() / "newer/.installed.json").write_text('{"format": 2}')
    packs = listed(paperfoe)
    assert [len(packs[name]["problems"]) for name in packs] == [1, 1, 0]
    assert "changed since" in packs["edited"]["problems"][0]["message"]
    assert not re.search("[\x1b\x07]|\nfake", paperfoe("list"))


def test_git_tags_branches_commits_and_folders(paperfoe, publish, git):
    pack("a repo/packs/bot")
    url = publish(Path("a repo"), "v1")
    first = git("a repo", "rev-parse", "HEAD")
    pack("a repo/packs/bot", "2.0")
    pack("a repo/packs/other")
    publish(Path("a repo"), "v2")
    for arguments, version in [
        ([url, "--folder", "./packs/bot/"], "2.0"),
        ([url, "--tag", first], "1.0"),
        (["a repo", "--tag", "v2", "--folder", "packs/bot"], "2.0"),
        ([f"git+{url}@v1#subdirectory=packs/bot"], "1.0"),
    ]:
        assert f"Installed bot {version}" in paperfoe("install", *arguments)
    record = listed(paperfoe)["bot"]["installed"]
    assert [record[key] for key in ("source", "tag", "folder", "commit")] == [url, "v1", "packs/bot", first]
    assert "several packs: packs/bot, packs/other" in paperfoe("install", url, code=1)
    assert "no tag or branch called `v9`" in paperfoe("install", url, "--tag", "v9", code=1)
    assert "no `pack.yaml`" in paperfoe("install", url, "--folder", "elsewhere", code=1)
    assert "could not fetch" in paperfoe("install", f"{url}-gone", code=1)


def test_a_web_server_and_no_password_is_kept(paperfoe, publish, git, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    publish(pack("bot"), "v1")
    git("bot", "update-server-info")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory="bot")) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            url = f"http://me:hidden@127.0.0.1:{server.server_port}"
            said = paperfoe("install", f"{url}/.git@v1") + paperfoe("install", f"{url}/none", code=1)
        finally:
            server.shutdown()
    assert "Installed bot 1.0" in said
    assert "hidden" not in said + paperfoe("list", "--json")


def test_a_server_that_never_answers_is_given_up(paperfoe, git, monkeypatch):
    monkeypatch.setattr(fetching, "SILENT_SECONDS", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as server:
        said = paperfoe("install", f"git://127.0.0.1:{server.getsockname()[1]}/bot", code=1)
    assert "Nothing has come" in said
    assert at_home() == {}


def test_a_repository_cannot_bring_links_or_bombs(paperfoe, publish, git):
    link(pack("bot") / "b.rules", "../secret")
    url = publish(Path("bot"), "link")
    assert "is a link" in paperfoe("install", url, code=1)
    tree = git("bot", "mktree", given="")
    for _ in range(12):
        tree = git("bot", "mktree", given="".join(f"040000 tree {tree}\t{name}\n" for name in "abcdefgh"))
    git("bot", "tag", "bomb", git("bot", "commit-tree", "-m", "bomb", tree))
    assert "[limit]" in paperfoe("install", url, "--tag", "bomb", code=1)
    Path("bot/b.rules").unlink()
    Path("bot/large.txt").write_text("0" * 200_000)
    assert "[limit]" in paperfoe(
        "install", publish(Path("bot"), "large"), "--limit", "pack_size=99999", code=1
    )
    assert at_home() == {}


@pytest.mark.parametrize(
    ("source", "tag", "folder"),
    [
        ("ext::sh -c x", "", ""),
        ("fd::1", "", ""),
        ("--upload-pack=x://y", "", ""),
        ("ssh://-oProxyCommand=x/y", "", ""),
        ("ssh://-user@host/y", "", ""),
        ("-user@host:y", "", ""),
        ("git@-host:y", "", ""),
        ("git@host:-y", "", ""),
        ("https://host/a\nb", "", ""),
        ("https://host/bot.zip", "", ""),
        ("file:///a", "--upload-pack=x", ""),
        ("file:///a@a:b", "", ""),
        ("file:///a#subdirectory=../b", "", ""),
        ("file:///a", "", "/b"),
    ],
)
def test_an_address_is_never_an_option_or_a_command(source, tag, folder):
    with pytest.raises(Error):
        git_address(source, tag, folder)


@pytest.mark.parametrize(
    "url", ["https://host/a/b.git", "git@host:a/b", "ssh://git@host:22/a", "file:///a b"]
)
def test_ordinary_addresses(url):
    assert git_address(f"{url}@release/1.0#subdirectory=a%20b", "", "") == (url, "release/1.0", "a b")
