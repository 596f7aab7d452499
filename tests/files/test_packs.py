"""Folders and zips, and that neither reaches outside itself."""

import os
import struct
import zipfile

import pytest

from paperfoe.files.finding import find_packs, open_pack, open_packs
from paperfoe.files.limits import changed_limits
from paperfoe.files.pack import Pack
from paperfoe.problems import Error, PathError, Place
from support.systems import link, needs_twins, not_on_windows

MANIFEST = "format: 1\nname: bot\nversion: 1.2\n"
FILES = {"pack.yaml": MANIFEST, "a.rules": "", "deep/é.rules": "", "deep/t.csv": "a,b"}


def folder(path, files=FILES):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text, encoding="utf-8")
    return path


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path / "bot.zip", "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path / "bot.zip"


def addon(path, name, extends):
    return folder(path / name, {"pack.yaml": f"format: 1\nname: {name}\nversion: 1\nextends: {extends}"})


def kind_of(work, *arguments):
    with pytest.raises(Error) as raised:
        work(*arguments)
    return raised.value.problems[0].kind.removeprefix("files.")


def find(pack, written, beside="a.rules"):
    return pack.find(written, Place.of_line(pack.source(beside)))


def test_litter_and_inner_packs_are_no_part_of_a_folder(tmp_path):
    extras = [
        ".git/x.rules",
        "._a.rules",
        "a.rules~",
        "in/pack.yaml",
        "in/b.rules",
        "v/pyvenv.cfg",
        "v/c.rules",
    ]
    assert Pack.open(folder(tmp_path, FILES | dict.fromkeys(extras, ""))).paths() == sorted(FILES)


@pytest.mark.parametrize("wrapper", ["", "./", "bot-main/", "a/b/", "bot\\"])
def test_a_zip_opens_however_it_is_wrapped(tmp_path, wrapper):
    files = {wrapper + name: text for name, text in FILES.items()}
    litter = {"__MACOSX/bot/._a.rules": "\0", "__MACOSX/pack.yaml": "\0", ".DS_Store": "", "empty/": ""}
    pack = Pack.open(zipped(tmp_path, files | litter))
    assert (pack.name, pack.paths()) == ("bot", sorted(FILES))


@pytest.mark.parametrize("entry", ["../x", "a/../../x", "/x", "C:/x", "..\\x", "a/.. /x", "a\nb"])
def test_a_zip_entry_cannot_lie_outside(tmp_path, entry):
    assert kind_of(Pack.open, zipped(tmp_path, FILES | {entry: ""})) == "zip_outside"


def test_odd_zips_are_refused(tmp_path):
    link = zipfile.ZipInfo("b.rules")
    link.external_attr = 0o120777 << 16
    assert kind_of(Pack.open, zipped(tmp_path, FILES | {link: "../x"})) == "zip_link"
    assert kind_of(Pack.open, zipped(tmp_path, FILES | {"./a.rules": ""})) == "zip_twice"
    assert kind_of(Pack.open, zipped(tmp_path, FILES, zipfile.ZIP_BZIP2)) == "zip_method"
    assert kind_of(Pack.open, zipped(tmp_path, {"a/pack.yaml": "", "b/pack.yaml": ""})) == "several_packs"
    assert kind_of(Pack.open, zipped(tmp_path, {"a.rules": ""})) == "no_manifest"
    file = zipped(tmp_path, FILES)
    file.write_bytes(file.read_bytes()[:-30])
    assert kind_of(Pack.open, file) == "bad_zip"


def test_zip_bombs_meet_the_limits(tmp_path):
    with changed_limits(pack_size=100_000, pack_files=20):
        assert kind_of(Pack.open, zipped(tmp_path, FILES | {"x": "0" * 200_000})) == "pack_too_large"
        assert (
            kind_of(Pack.open, zipped(tmp_path, FILES | {f"{n}": "" for n in range(30)})) == "too_many_files"
        )


def test_a_zip_that_lies_about_a_size_is_not_believed(tmp_path):
    file = zipped(tmp_path, FILES | {"x": "0" * 200_000})
    file.write_bytes(file.read_bytes().replace(struct.pack("<I", 200_000), struct.pack("<I", 5)))
    assert kind_of(Pack.open, file) == "bad_zip"


def test_a_data_file_is_found_beside_the_rules_or_from_the_root(tmp_path):
    pack = Pack.open(folder(tmp_path))
    found = [
        find(pack, "t.csv", "deep/é.rules"),
        find(pack, "deep/t.csv", "deep/é.rules"),
        find(pack, "deep\\t.csv"),
    ]
    assert found == ["deep/t.csv"] * 3
    with pytest.raises(Error, match=r"Did you mean `deep/t\.csv`"):
        find(pack, "deep/tt.csv")


WAYS = {
    "folder": folder,
    "zip": zipped,
    "lone file": lambda path, files: folder(path, files) / "a.rules",
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("stored", "written"),
    [
        ("Data/Weather.CSV", "data/weather.csv"),
        ("me\u0301te\u0301o.csv", "météo.csv"),
        ("E\u0301.csv", "é.csv"),
    ],
)
def test_capitals_and_the_spelling_of_accents_make_no_difference(tmp_path, way, stored, written):
    files = {"pack.yaml": MANIFEST, "a.rules": f'table t from "{written}"', stored: "found"}
    pack = Pack.open(WAYS[way](tmp_path, files))
    for copy in (pack, Pack.from_contents("copy", pack.contents())):
        assert copy.read(find(copy, written)) == b"found"


@pytest.mark.parametrize("way", WAYS)
def test_names_that_differ_only_in_capitals(tmp_path, way):
    if way != "zip":
        needs_twins("a", "A", tmp_path)
    pack = Pack.open(WAYS[way](tmp_path, FILES | {"Sky.csv": "one", "SKY.csv": "two"}))
    assert pack.read(find(pack, "Sky.csv")) == b"one"
    with pytest.raises(Error, match=r"`sky\.csv` could mean `SKY\.csv` or `Sky\.csv`"):
        find(pack, "sky.csv")


@pytest.mark.parametrize("way", ["folder", "lone file"])
def test_names_that_differ_only_in_how_an_accent_is_stored(tmp_path, way):
    needs_twins("é", "e\u0301", tmp_path)
    pack = Pack.open(WAYS[way](tmp_path, FILES | {"é.csv": "", "e\u0301.csv": ""}))
    assert kind_of(pack.read, "é.csv") == "accent_twins"


def test_a_file_is_shown_by_a_name_that_opens_it(tmp_path):
    pack = Pack.open(folder(tmp_path, FILES | {"re\u0300gles.rules": ""}))
    assert os.path.isfile(pack.shown("règles.rules"))


def test_a_zip_name_in_utf8_without_the_flag_or_in_the_dos_code_page(tmp_path):
    file = zipped(tmp_path, {"pack.yaml": MANIFEST, "cafXX.rules": "", "thY.rules": ""})
    file.write_bytes(file.read_bytes().replace(b"XX.", "é.".encode()).replace(b"Y.", "é.".encode("cp437")))
    assert Pack.open(file).rule_files == ["café.rules", "thé.rules"]


@pytest.mark.parametrize("opened", ["bot", "bot/a.rules"])
def test_rules_cannot_name_a_file_outside(tmp_path, opened):
    folder(tmp_path / "bot")
    (secret := tmp_path / "secret.csv").write_text("a,b")
    pack = Pack.open(tmp_path / opened)
    for written in ("../secret.csv", "deep/../../secret.csv", "..\\secret.csv", str(secret), "C:secret.csv"):
        assert kind_of(find, pack, written) == "outside"
    link(tmp_path / "bot/link.csv", secret)
    assert kind_of(Pack.open(tmp_path / opened).read, "link.csv") == "link_outside"


def test_links_in_a_folder(tmp_path):
    bot = folder(tmp_path / "bot", FILES | {".env": "secret"})
    link(bot / "own.csv", bot / "deep/t.csv")
    link(bot / "hidden.csv", bot / ".env")
    pack = Pack.open(bot)
    assert pack.read("own.csv") == b"a,b"
    assert kind_of(pack.read, "hidden.csv") == "link_outside"
    link(bot / "up", tmp_path)
    assert kind_of(Pack.open, bot) == "linked_folder"


@not_on_windows("it has no pipes among files")
def test_a_pipe_in_a_folder_is_not_read(tmp_path):
    os.mkfifo(folder(tmp_path) / "pipe.csv")
    assert kind_of(Pack.open(tmp_path).read, "pipe.csv") == "unreadable"


def test_a_file_of_a_pack_stands_for_the_pack(tmp_path):
    bot = folder(tmp_path / "bot")
    (tmp_path / "lone.rules").touch()
    assert open_pack(bot / "deep/é.rules").name == "bot"
    assert find_packs(tmp_path) == [bot, tmp_path / "lone.rules"]


def test_a_misspelt_name_gets_the_right_one():
    with pytest.raises(PathError, match="Did you mean `dba-general`"):
        open_pack("dba-genral")


def test_an_addon_brings_its_host_and_each_pack_comes_once(tmp_path):
    bot, one, two = folder(tmp_path / "host"), addon(tmp_path, "one", "bot"), addon(tmp_path, "two", "bot")
    assert [pack.name for pack in open_packs(one, [two, one, bot])] == ["bot", "one", "two"]


def test_packs_that_do_not_go_together(tmp_path):
    bot, one = folder(tmp_path / "bot"), addon(tmp_path, "one", "bot")
    assert kind_of(open_packs, addon(tmp_path, "new", '{bot: ">=2"}')) == "host_version"
    assert kind_of(open_packs, addon(tmp_path, "lost", "nobody")) == "no_host"
    assert kind_of(open_packs, addon(tmp_path, "third", "one")) == "host_is_addon"
    assert kind_of(open_packs, addon(tmp_path, "own", "own")) == "host_is_addon"
    assert kind_of(open_packs, "dba-general", [one]) == "other_host"
    assert kind_of(open_packs, "dba-general", [bot]) == "not_an_addon"
    assert kind_of(open_packs, bot, [one, addon(tmp_path / "copy", "one", '{bot: "*"}')]) == "same_name"
