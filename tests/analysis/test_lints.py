"""Each file in lints/ is named after a code, and marks every guilty line with `# <- CODE`."""

import re
from pathlib import Path

import pytest

from paperfoe.analysis.lints import lint
from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import Umpire
from paperfoe.problems.catalogue import entries
from support import program_of

CASES = sorted((Path(__file__).parent / "lints").glob("*.rules"))


def messages(text):
    return [found.message for found in lint(program_of(text))]


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_exactly_the_marked_lines_are_warned_of(path):
    text = path.read_text(encoding="utf-8")
    marks = ((number, re.search(r"# <- (\S+)", line)) for number, line in enumerate(text.split("\n"), 1))
    expected = [(number, mark[1]) for number, mark in marks if mark]
    assert sorted((found.place.line, found.code) for found in lint(program_of(text))) == expected


def test_every_lint_has_its_cases():
    assert {path.stem for path in CASES} == {entry["code"] for entry in entries("lint").values()} - {
        "bad-ignore"
    }


def test_a_file_with_no_turn_may_hold_blocks_that_only_run_names():
    assert messages("define speed = 6\n") == []


def test_a_range_warning_names_the_value_that_would_fail():
    unplayed = "fact siren: 0 to 4 = 0\nsteps turn:\n    stop\nsteps wail:\n    add d3 to siren\n"
    assert messages(unplayed)[-1] == (
        "This can come to 7, but `siren` must be 0 to 4. That would stop the game with an error."
    )


def test_a_question_beside_a_starting_value_is_not_asked_even_after_forget():
    text = 'fact level: 1 to 3 = 2, ask "How hard?"\nsteps turn:\n    set level to 3\n    forget level\n'
    program = program_of(text + '    say "Level {level}."\n')
    [note] = lint(program)
    assert (note.code, note.severity) == ("never-asked", "note")
    assert Run(program, Umpire()).turn(program.started_by_play()["turn"]).said == ("Level 2.",)


def test_a_stray_otherwise_names_both_ifs():
    [message] = messages(
        'fact a: yes/no\nsteps turn:\n    IF a THEN say "1"\n    IF NOT a THEN say "2"\n    OTHERWISE stop\n'
    )
    assert re.findall(r"line (\d)", message) == ["4", "3"]
