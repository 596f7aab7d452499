"""Lark's parser is cached between runs, built again whenever the cache will not do, and shared by threads."""

import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import lark
import pytest

from paperfoe.problems import Source
from paperfoe.syntax import grammar
from paperfoe.syntax.formatter import format_text
from paperfoe.syntax.lexer import SIGNS
from paperfoe.syntax.parser import parse_file
from paperfoe.syntax.words import KEYWORDS

next_run = grammar.saved_parser.__wrapped__

DAMAGE = {
    "empty": lambda data: b"",
    "half written": lambda data: data[: len(data) // 2],
    "something else": lambda data: b"\xff",
    "still a pickle": lambda data: data.replace(b"HELLO", b"HULLO"),
}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PAPERFOE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def builds(cache, tmp_path, monkeypatch):
    """Lists the times that Lark builds a parser, for a grammar that is quick to build."""
    monkeypatch.setattr(grammar, "GRAMMAR", tmp_path / "grammar.lark")
    monkeypatch.setitem(grammar.OPTIONS, "start", ["line"])
    grammar.GRAMMAR.write_text('line: "hello"\n')
    saved, save = [], lark.Lark.save
    monkeypatch.setattr(lark.Lark, "save", lambda parser, file: saved.append(save(parser, file)))
    return saved


def test_the_second_run_reads_what_the_first_kept(builds):
    assert next_run() == next_run()
    assert len(builds) == 1


def test_a_site_reads_the_parser_that_it_carries(builds, cache, tmp_path, monkeypatch):
    (tmp_path / "carried").write_bytes(saved := next_run())
    monkeypatch.setattr(grammar, "READY_MADE", tmp_path / "carried")
    shutil.rmtree(cache)
    assert next_run() == saved
    assert len(builds) == 1


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_replaced(builds, cache, damage):
    next_run()
    [file] = cache.iterdir()
    file.write_bytes(damaged := DAMAGE[damage](file.read_bytes()))
    assert next_run() == file.read_bytes() != damaged
    assert len(builds) == 2


@pytest.mark.parametrize(
    "change",
    [
        lambda patch: grammar.GRAMMAR.write_text('line: "goodbye"\n'),
        lambda patch: patch.setattr(lark, "__version__", "1.99"),
        lambda patch: patch.setattr(grammar, "VERSION", "99.0"),
        lambda patch: patch.setattr(grammar.pickle, "HIGHEST_PROTOCOL", 4),
    ],
    ids=["grammar", "lark", "paperfoe", "python"],
)
def test_a_parser_built_from_anything_else_is_not_used(builds, tmp_path, monkeypatch, change):
    (tmp_path / "stale").write_bytes(next_run())
    monkeypatch.setattr(grammar, "READY_MADE", tmp_path / "stale")
    change(monkeypatch)
    next_run()
    assert len(builds) == 2


def test_a_cache_that_cannot_be_written_does_no_harm(builds, cache):
    cache.write_text("a file, where a folder should be")
    assert b"HELLO" in next_run()


def test_two_commands_may_be_the_first_at_once(cache, tmp_path):
    (tmp_path / "bot.rules").write_text("steps turn:\n    say 1 + 2\n")
    command = [sys.executable, "-m", "paperfoe", "run", str(tmp_path / "bot.rules")]
    with ThreadPoolExecutor() as pool:
        said = pool.map(lambda _: subprocess.check_output(command, stderr=subprocess.STDOUT), range(2))
    assert [words.strip() for words in said] == [b"3", b"3"]
    [file] = cache.iterdir()
    assert file.read_bytes() == next_run()


def test_threads_do_not_mix_up_their_lines():
    texts = [f"define a{n} = [{', '.join([f'{n} + steps'] * 5)}]\n" * 40 for n in range(4)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(len(texts)) as pool:
            assert list(pool.map(lambda text: format_text(Source("bot.rules", text)), texts)) == texts
    finally:
        sys.setswitchinterval(interval)


def test_a_long_list_keeps_its_order():
    file = parse_file(Source("bot.rules", f"define a = {list(range(3000))}\n"))
    assert [item.value for item in file.declarations[0].body[0].value.items] == list(range(3000))


def test_the_grammar_has_just_the_keywords_and_signs_that_the_lexer_knows():
    written = re.findall('"([^" ]+)"', grammar.GRAMMAR.read_text(encoding="utf-8"))
    assert set(written) == KEYWORDS | set(SIGNS.values())
