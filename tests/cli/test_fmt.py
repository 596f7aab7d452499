"""`paperfoe fmt`"""

import shlex

import pytest

from support.command_line import paperfoe
from support.systems import link


def fmt(*arguments):
    return paperfoe(shlex.join(["fmt", *map(str, arguments)]))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "pack/deep").mkdir(parents=True)
    (tmp_path / "pack/pack.yaml").write_text("not: [a manifest")
    (tmp_path / "pack/a.rules").write_text("define a=1")
    (tmp_path / "pack/deep/b.rules").write_text("define b=1")
    (tmp_path / "lone.rules").write_text("define c = 1\n")
    return tmp_path


def test_check_names_untidy_files_and_writes_nothing(folder):
    result = fmt("--check", folder)
    assert result.code == 1
    assert "a.rules" in result.out and "b.rules" in result.out and "lone" not in result.out
    assert (folder / "pack/a.rules").read_text() == "define a=1"
    assert fmt(folder).code == 0
    assert (folder / "pack/a.rules").read_text() == "define a = 1\n"
    assert fmt("--check", folder).code == 0


@pytest.mark.parametrize("path", ["pack/deep", "pack/deep/b.rules"])
def test_only_what_is_named_is_changed(folder, path):
    assert fmt(folder / path).code == 0
    assert (folder / "pack/deep/b.rules").read_text() == "define b = 1\n"
    assert (folder / "pack/a.rules").read_text() == "define a=1"


def test_a_file_with_a_mistake_is_left_and_the_others_are_tidied(folder):
    (folder / "lone.rules").write_text("define c  =")
    result = fmt(folder)
    assert result.code == 1
    assert "lone.rules:1:" in result.err
    assert (folder / "lone.rules").read_text() == "define c  ="
    assert (folder / "pack/a.rules").read_text() == "define a = 1\n"


@pytest.mark.parametrize("path", ["missing.rules", "pack/pack.yaml", "empty"])
def test_a_path_without_rules_is_a_wrong_command(folder, path):
    (folder / "empty").mkdir()
    assert fmt(folder / path).code == 2


def test_a_read_only_file_is_left(folder):
    (folder / "pack/a.rules").chmod(0o444)
    assert "read-only" in fmt(folder).err
    assert (folder / "pack/a.rules").read_text() == "define a=1"


def test_nothing_is_written_through_a_link_out_of_the_folder(folder):
    (folder / "outside.rules").write_text("define z=1")
    link(folder / "pack/link.rules", folder / "outside.rules")
    assert fmt(folder / "pack").code == 1
    assert (folder / "outside.rules").read_text() == "define z=1"
