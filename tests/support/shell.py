"""As much of a Unix shell as the manual uses, so that its commands are also tried on Windows.

That is `paperfoe`, `cat`, `cd`, `echo`, `mkdir` and `printf`, with quotes, `;`, `|`, `> FILE` and `$?`.
"""

import os
import shlex
import subprocess
import sys
from itertools import groupby


def _split(words, mark):
    return [list(group) for is_mark, group in groupby(words, lambda word: word == mark) if not is_mark]


class Shell:
    def __init__(self, folder):
        self.folder = folder
        self.status = 0

    def run(self, line):
        """All that a terminal would show."""
        words = shlex.shlex(line.replace("\\\n", ""), posix=True, punctuation_chars=";|>")
        words.whitespace_split = True
        return "".join(map(self._pipeline, _split(words, ";")))

    def _pipeline(self, words):
        words, *file = _split(words, ">")
        commands, shown, passed = _split(words, "|"), "", ""
        for command in commands:
            passed, complaints = self._command(
                command, passed, apart=bool(file) or command is not commands[-1]
            )
            shown += complaints
        if file:
            (self.folder / file[0][0]).write_bytes(passed.encode())
            return shown
        return shown + passed

    def _command(self, words, typed, apart):
        status, self.status = self.status, 0
        match words:
            case ["paperfoe", *arguments]:
                return self._paperfoe(arguments, typed, apart)
            case ["cat", name]:
                return (self.folder / name).read_text(encoding="utf-8"), ""
            case ["cd", name]:
                self.folder = (self.folder / name).resolve(strict=True)
            case ["echo", *said]:
                return " ".join(said).replace("$?", str(status)) + "\n", ""
            case ["mkdir", name]:
                (self.folder / name).mkdir()
            case ["printf", text]:
                return text.replace("\\n", "\n"), ""
            case _:
                self.status = 127
                return "", f"tests/support/shell.py cannot run `{shlex.join(words)}`\n"
        return "", ""

    def _paperfoe(self, arguments, typed, apart):
        done = subprocess.run(
            [sys.executable, "-m", "paperfoe", *arguments],
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if apart else subprocess.STDOUT,
            encoding="utf-8",
            cwd=self.folder,
            env={name: value for name, value in os.environ.items() if name != "GITHUB_ACTIONS"},
            timeout=300,
        )
        self.status = done.returncode
        return done.stdout, done.stderr or ""
