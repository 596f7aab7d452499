"""The commands that the manual shows, run without a shell so that they are also tried on Windows.

They are `paperfoe`, `cat`, `cd` and `mkdir`, with quotes. A reader should meet no pipes, so none are run.
"""

import os
import shlex
import subprocess
import sys


class Shell:
    def __init__(self, folder):
        self.folder = folder

    def run(self, line, typed=""):
        """All that a terminal would show, if the reader went on to type `typed`."""
        match shlex.split(line.replace("\\\n", "")):
            case ["paperfoe", *arguments]:
                return self._paperfoe(arguments, typed)
            case ["cat", name]:
                return (self.folder / name).read_text(encoding="utf-8")
            case ["cd", name]:
                self.folder = (self.folder / name).resolve(strict=True)
            case ["mkdir", name]:
                (self.folder / name).mkdir()
            case _:
                return f"tests/support/shell.py cannot run `{line}`\n"
        return ""

    def _paperfoe(self, arguments, typed):
        return subprocess.run(
            [sys.executable, "-m", "paperfoe", *arguments],
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=self.folder,
            env={name: value for name, value in os.environ.items() if name != "GITHUB_ACTIONS"},
            timeout=300,
        ).stdout
