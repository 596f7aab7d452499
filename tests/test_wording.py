"""The code and the catalogue of problems agree."""

import re
from pathlib import Path

import paperfoe
from paperfoe.problems.catalogue import FOLDER, entries

STAGES = [path.stem for path in FOLDER.glob("*.toml")]
SOURCE = "\n".join(path.read_text(encoding="utf-8") for path in Path(paperfoe.__file__).parent.rglob("*.py"))


def test_every_problem_that_is_raised_has_wording():
    raised = re.findall(rf'(?:fail|problem|report|Problem)\(\s*"({"|".join(STAGES)})\.([\w-]+)"', SOURCE)
    assert raised
    assert [(stage, name) for stage, name in raised if name not in entries(stage)] == []


def test_no_wording_is_left_over():
    words = set(re.findall(r"[\w-]+", SOURCE))
    assert [(stage, name) for stage in STAGES for name in entries(stage) if name not in words] == []
