import os
import shutil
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
    if shutil.which("git") is None:
        pytest.skip("there is no `git` on PATH")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")

    def run(folder, *arguments, given=""):
        command = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        done = subprocess.run([*command, *arguments], input=given.encode(), capture_output=True, check=True)
        return done.stdout.decode().strip()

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
