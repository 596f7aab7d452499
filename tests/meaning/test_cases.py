"""Many small packs, each with the problem it should give in a comment on the guilty line.

A line of dashes starts a new case. `# add-on: NAME` starts an add-on of the case above it. A table's row
cannot hold a comment, so `#^` points at the line above. Words after the kind must be in the message or hint.
"""

import re
from pathlib import Path

import pytest

from paperfoe.problems.catalogue import entries
from support import problems_of

EXPECTED = re.compile(r"#(?P<above>\^)?! (?P<kind>[\w.-]+)(?: (?P<words>.*))?$")
CASES = {
    f"{path.stem}-{number}": text
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt"))
    for number, text in enumerate(re.split(r"(?m)^-{4,}\n", path.read_text(encoding="utf-8")), 1)
}


def expected_in(name, text):
    for number, line in enumerate(text.split("\n"), 1):
        if found := EXPECTED.search(line):
            yield (f"{name}.rules", number - bool(found["above"]), found["kind"]), found["words"] or ""


@pytest.mark.parametrize("case", CASES)
def test_a_case_gives_exactly_its_problems(case):
    host, *rest = re.split(r"(?m)^# add-on: (.*)\n", CASES[case])
    addons = dict(zip(rest[::2], rest[1::2], strict=True))
    expected = [each for name, text in {"bot": host, **addons}.items() for each in expected_in(name, text)]
    problems = problems_of(host, addons)
    found = [(each.place.file, each.place.line, each.kind.removeprefix("meaning.")) for each in problems]
    assert found == [where for where, _ in expected], [each.message for each in problems]
    for problem, (_, words) in zip(problems, expected, strict=True):
        assert words in f"{problem.message} {problem.hint}"


def test_every_message_has_a_case():
    shown = {where[2] for text in CASES.values() for where, _ in expected_in("", text)}
    tested_elsewhere = {"no_turn", "ambiguous_name", "too_deep"}
    assert set(entries("meaning")) - shown == tested_elsewhere
