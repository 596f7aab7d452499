"""The grammar's tables are kept between runs, and made again whenever what was kept will not do."""

import pytest

from paperfoe.syntax import lalr

load = lalr.tables.__wrapped__


@pytest.fixture
def made(tmp_path, monkeypatch):
    """Lists the times that Lark is called on."""
    calls, tables = [], lalr.tables()
    monkeypatch.setattr(lalr, "_cache_file", lambda: tmp_path / "cache/grammar.txt")
    monkeypatch.setattr(lalr, "_made_by_lark", lambda grammar: calls.append(grammar) or tables)
    return calls


def test_the_second_run_reads_what_the_first_kept(made):
    assert load() == load()
    assert len(made) == 1


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: b"\xff", lambda data: b""])
def test_a_damaged_file_is_made_again(made, damage):
    first = load()
    lalr._cache_file().write_bytes(damage(lalr._cache_file().read_bytes()))
    assert load() == first
    assert len(made) == 2


def test_a_changed_grammar_is_made_again(made, tmp_path, monkeypatch):
    load()
    monkeypatch.setattr(lalr, "GRAMMAR", tmp_path / "grammar.lark")
    lalr.GRAMMAR.write_text("changed")
    load()
    assert made[1:] == ["changed"]


def test_a_cache_that_cannot_be_written_does_no_harm(made, tmp_path):
    (tmp_path / "cache").write_text("a file, where a folder should be")
    assert load().rules
