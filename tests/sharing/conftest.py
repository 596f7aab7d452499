import os
import subprocess

import pytest
from click.testing import CliRunner

from paperfoe.cli.main import main


@pytest.fixture
def paperfoe(tmp_path, monkeypatch):
    """Runs a command in an empty folder, insists on its exit code, and gives all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0, typed=""):
        result = CliRunner().invoke(main, list(map(str, arguments)), input=typed)
        assert result.exit_code == code, result.output
        return result.output

    return run


@pytest.fixture
def git(monkeypatch):
    """Runs git in a folder, with none of the settings of whoever runs the tests."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")

    def run(folder, *arguments, given=None):
        command = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        done = subprocess.run([*command, *arguments], input=given, capture_output=True, text=True, check=True)
        return done.stdout.strip()

    return run


@pytest.fixture
def publish(git):
    """Commits all of a folder under a tag, and gives the repository's URL."""

    def run(folder, tag):
        git(folder, "init")
        git(folder, "add", ".")
        git(folder, "commit", "-m", tag)
        git(folder, "tag", "-a", "-m", tag, tag)
        return folder.resolve().as_uri()

    return run
