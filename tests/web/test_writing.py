"""What `site` writes, with no browser."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from paperfoe.web.bundle import FOR_WORKBOOKS, LIBRARIES
from paperfoe.web.site import PYODIDE_CDN, RUNTIME_FILES
from support.command_line import paperfoe, write, write_pack
from support.workbooks import workbook

# Neither the installed paperfoe nor any other library is on this Python's path.
FIRST_ORDER = """
import json, sys
sys.path.insert(0, "unpacked/python")
from paperfoe.site_main import open_app
reply = json.loads(open_app("unpacked", None).receive('{"do": "aid"}', None))["reply"]
assert reply["aid"]
print(reply["state"]["lines"][0]["text"])
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pack("bot", 'fact a: text\nfact b: text\nsteps turn:\n    say "{a} {b}"\n')


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def first_order():
    with zipfile.ZipFile("out/engine.zip") as archive:
        archive.extractall("unpacked")
    return subprocess.check_output([sys.executable, "-I", "-S", "-c", FIRST_ORDER], text=True).strip()


def test_the_bundle_needs_nothing_else_and_carries_add_ons_and_inputs():
    write_pack("extra", 'replace steps turn:\n    say "{b} {a}"\n', extends="bot")
    write("start.yaml", "a: one\n")
    assert paperfoe("site extra --facts start.yaml --set b=two -o out").code == 0
    assert first_order() == "two one"
    licensed = {path.name.partition(".")[0] for path in Path("unpacked/licenses").iterdir()}
    assert licensed == {*LIBRARIES.values()}


def test_only_a_pack_with_a_workbook_carries_the_libraries_that_read_one():
    assert paperfoe("site bot -o out").code == 0
    assert not any("openpyxl" in name for name in zipfile.ZipFile("out/engine.zip").namelist())
    write_pack("sheet", 'table sky from "a.xlsx#Sky"\nsteps turn:\n    say "{roll sky}"\n')
    write("sheet/a.xlsx", workbook(Sky=[["1", "sky: text"], ["1", (3, '0"+"')]]))
    assert paperfoe("site sheet -o out").code == 0
    assert first_order() == "3+"
    licensed = {path.name.partition(".")[0] for path in Path("unpacked/licenses").iterdir()}
    assert licensed == {*LIBRARIES.values(), *FOR_WORKBOOKS.values()}


def test_a_lone_file_may_have_any_name():
    write("my bot.rules.txt", 'steps turn:\n    say "Alone."\n')
    assert paperfoe("site 'my bot.rules.txt' -o out").code == 0
    assert first_order() == "Alone."


def test_writing_again_replaces_the_site_and_nothing_else():
    for name in RUNTIME_FILES:
        write(f"runtime/{name}", name)
    write("out/CNAME", "mine")
    assert paperfoe("site bot -o out --runtime runtime").code == 0
    assert "http" not in Path("out/settings.js").read_text() + Path("out/index.html").read_text().replace(
        "http-", ""
    )
    assert paperfoe("site bot -o out").code == paperfoe("site bot -o fresh").code == 0
    assert files_in("out") == files_in("fresh") | {Path("CNAME"): b"mine"}
    assert f"{PYODIDE_CDN}pyodide.mjs" in Path("out/settings.js").read_text()


def test_a_self_contained_site_has_the_pinned_pyodide(published_runtime):
    assert paperfoe("site bot -o out --self-contained").code == 0
    assert paperfoe(f"site bot -o given --runtime '{published_runtime}'").code == 0
    assert files_in("out") == files_in("given")
    assert "https:" not in Path("out/settings.js").read_text()


def test_a_listing_cannot_delete_outside_its_folder():
    write("out/paperfoe-site.json", '{"files": ["../bot/bot.rules"]}')
    assert paperfoe("site bot -o out").code == 0
    assert Path("bot/bot.rules").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("bot -o taken", "no part of a site that paperfoe wrote"),
        ("bot -o out --runtime taken", "Give --self-contained"),
        ("bot -o out --scenario none", "no scenario called"),
        ("bot -o out --set c=1", "`c`"),
        ("idle.rules -o out", "nothing to play"),
        ("wrong.rules -o out", "wrong.rules:1"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(arguments, words):
    write("taken/index.html", "mine")
    write("idle.rules", "fact a: text\n")
    write("wrong.rules", "fcat a\n")
    before = files_in(".")
    ran = paperfoe(f"site {arguments}")
    assert ran.code != 0
    assert words in ran.err
    assert files_in(".") == before
