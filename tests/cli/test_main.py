import subprocess
import sys

import pytest

from paperfoe.cli.main import main
from paperfoe.version import VERSION
from support.command_line import paperfoe

COMMAND = [sys.executable, "-m", "paperfoe"]


def test_the_version():
    assert paperfoe("--version") == (0, f"paperfoe {VERSION}\n", "")


@pytest.mark.parametrize("name", main.list_commands(None))
def test_every_command_has_help(name):
    ran = paperfoe(f"{name} --help")
    assert ran.code == 0
    assert f" {name} [OPTIONS]" in ran.out


def test_a_misspelt_command_gets_a_suggestion():
    ran = paperfoe("chek .")
    assert ran.code == 2
    assert "Did you mean `check`?" in ran.err


def test_our_own_mistake_is_owned_up_to_without_a_traceback(monkeypatch):
    monkeypatch.setattr("paperfoe.loading.packs.check_packs", lambda packs: 1 / 0)
    ran = paperfoe("run dba-general", PAPERFOE_DEBUG=None)
    assert ran.code == 70
    assert "ZeroDivisionError" in ran.err
    assert "Traceback" not in ran.err


def test_a_reader_that_stops_early_causes_no_complaint():
    line = [*COMMAND, "run", "dba-general", "1 to 50000", "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_pipe_gets_utf8_whatever_the_locale(monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    with open("greek.rules", "w", encoding="utf-8") as file:
        file.write('define word = "φάλαγξ"\n')
    assert subprocess.check_output([*COMMAND, "run", "greek.rules", "word"]).decode().strip() == "φάλαγξ"
