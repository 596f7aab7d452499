"""What can befall a command while it moves files into place: a kill, or a program that holds the file."""

import os
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager

PAUSING = """
import os, sys
from paperfoe.cli.main import main
from paperfoe.syntax import grammar

def pause_if_due():
    global left
    if left == 0:
        left = -1
        print("paused", flush=True)
        input()

def replace(source, target, real=os.replace):
    global left
    pause_if_due()
    real(source, target)
    left -= 1
    if str(target).endswith(".part"):
        pause_if_due()

grammar.parser()
left, os.replace = int(sys.argv[1]), replace
main(sys.argv[2:])
"""


@contextmanager
def paused_after(moves, *arguments):
    """A real `paperfoe` that stands still after so many moves. It is killed on leaving, unless it went on."""
    command = [sys.executable, "-c", PAUSING, str(moves), *map(str, arguments)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            assert "paused\n" in process.stdout
            yield process
        finally:
            process.kill()
            # On Windows that may have been only a launcher, and the output ends when the real one is gone.
            if not process.stdout.closed:
                process.stdout.read()


def go_on(process):
    process.communicate("\n")
    return process.returncode


def hold_each_move(monkeypatch, tries):
    """As Windows refuses while a virus scanner has the file open."""
    refused, real = Counter(), os.replace

    def replace(source, target):
        refused[source, target] += 1
        if refused[source, target] <= tries:
            raise PermissionError(13, "Access is denied")
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
