"""Every code has an entry in docs/problems.md. test_pages.py runs the snippets."""

import re

import pytest

from paperfoe.problems.catalogue import FOLDER, entries
from support.snippets import ROOT, snippets_of

CODES = sorted({entry["code"] for path in FOLDER.glob("*.toml") for entry in entries(path.stem).values()})
INDEX, *PARTS = re.split(r"(?m)^## (.*)\n", (ROOT / "docs/problems.md").read_text(encoding="utf-8"))
SECTIONS = dict(zip(PARTS[0::2], PARTS[1::2], strict=True))
NO_AUTHOR_CAN_CAUSE = {"bug"}
SHOWN_WITHOUT_CODE = {"misfit": "The pack no longer has"}


def test_the_entries_and_the_index_are_exactly_the_codes():
    assert sorted(SECTIONS) == CODES
    assert sorted(re.findall(r"\]\(#(.*?)\)", INDEX)) == CODES


@pytest.mark.parametrize("code", sorted(set(SECTIONS) - NO_AUTHOR_CAN_CAUSE))
def test_an_entry_shows_the_problem_and_then_puts_it_right(code):
    shows = [
        snippet.options.get("problem") == code or SHOWN_WITHOUT_CODE.get(code, f"[{code}]") in part
        for snippet in snippets_of(SECTIONS[code])
        for part in re.split(r"\n(?=\$ |>>> )", snippet.text)
    ]
    assert any(shows)
    assert not shows[-1]
