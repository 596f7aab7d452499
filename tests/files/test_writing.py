"""A file is written whole or not at all, and nothing else stays behind."""

import os
from threading import Timer

import pytest

from paperfoe.files import aside
from paperfoe.files.writing import write_whole
from support.mishaps import go_on, hold_each_move, paused_after
from support.systems import link, not_on_windows


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    file = tmp_path / "new" / "a"
    write_whole(file, b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space") as raised:
        write_whole(file, b"new")
    assert raised.value.filename == str(file)
    assert contents(file.parent) == {"a": b"old"}


def test_a_link_stays_a_link(tmp_path):
    (tmp_path / "a").touch()
    link(tmp_path / "b", "a")
    write_whole(tmp_path / "b", b"new")
    assert (tmp_path / "b").is_symlink() and (tmp_path / "a").read_bytes() == b"new"


@not_on_windows("files have no such modes")
def test_the_permissions_are_kept(tmp_path):
    (tmp_path / "a").touch(0o600)
    write_whole(tmp_path / "a", b"new")
    assert (tmp_path / "a").stat().st_mode & 0o777 == 0o600


def test_a_write_waits_while_the_file_is_really_open(tmp_path):
    write_whole(tmp_path / "a", b"old")
    with (tmp_path / "a").open() as held:
        Timer(0.05, held.close).start()
        write_whole(tmp_path / "a", b"new")
    assert contents(tmp_path) == {"a": b"new"}


def test_a_write_is_tried_again_but_not_for_ever(tmp_path, monkeypatch):
    monkeypatch.setattr(aside, "PAUSES", (0, 0, 0))
    hold_each_move(monkeypatch, tries=3)
    write_whole(tmp_path / "a", b"old")
    hold_each_move(monkeypatch, tries=4)
    with pytest.raises(PermissionError):
        write_whole(tmp_path / "a", b"new")
    assert contents(tmp_path) == {"a": b"old"}


def test_the_next_write_clears_up_after_a_kill(tmp_path):
    (tmp_path / "a.rules").write_bytes(b"define a=1")
    with paused_after(0, "fmt", tmp_path / "a.rules"):
        pass
    assert len(list(tmp_path.glob(".*.part"))) == 1
    write_whole(tmp_path / "b", b"")
    assert contents(tmp_path) == {"a.rules": b"define a=1", "b": b""}


def test_a_write_under_way_is_left_alone_however_long_it_takes(tmp_path):
    (tmp_path / "a.rules").write_bytes(b"define a=1")
    with paused_after(0, "fmt", tmp_path / "a.rules") as process:
        os.utime(next(tmp_path.glob(".*.part")), (10**9, 10**9))
        write_whole(tmp_path / "b", b"")
        assert go_on(process) == 0
    assert contents(tmp_path) == {"a.rules": b"define a = 1\n", "b": b""}


def test_without_a_lock_only_our_own_old_leftovers_go(tmp_path):
    others, recent = ["film.mp4.part", ".notes.part", ".0123456789ab.lock"], ".aaaaaaaaaaaa.part"
    for name in (*others, ".0123456789ab.part", ".bbbbbbbbbbbb.part.lock"):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (10**9, 10**9))
    (tmp_path / recent).touch()
    write_whole(tmp_path / "a", b"")
    assert contents(tmp_path).keys() == {*others, recent, "a"}
