import pytest

from paperfoe.analysis.checking import check_program
from paperfoe.checker.packs import check_packs
from paperfoe.files.pack import Pack
from support import program_of

OVERLAP = "table luck:\n    | d6 | luck |\n    | 1-4 | 0 |\n{}    | 4-6 | 1 |\n"


def codes(program):
    return [found.code for found in check_program(program)]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("fact a: yes/no  # ignore: unused", []),
        ("# ignore: unused (for add-ons)\n# More words.\nfact a: yes/no", []),
        ("# Ignore: gap, UNUSED\nfact a: yes/no", []),
        ("# ignore: unused\nfact a: yes/no\nfact b: yes/no", ["unused"]),
        ("fact a: yes/no  # ignore: unused\nfact b: yes/no", ["unused"]),
        ("fact a: yes/no\nfact b: yes/no\n# ignore-file: unused", []),
        ("fact a: yes/no  # ignore: gap", ["unused"]),
        ("fact a: yes/no  # ignore: unsued", ["unused", "bad-ignore"]),
        ("define a = 1  # ignore: syntax", ["bad-ignore"]),
        ("# Ignore: the flanks do not matter.\ndefine a = 1", []),
        ('fact a: yes/no, ask "# ignore: unused"', ["unused"]),
        (
            "rules r:\n    IF d6 = 1  # ignore: rolled-twice\n    AND d6 = 2 THEN 1\n    OTHERWISE 2",
            [],
        ),
        (OVERLAP.format(""), ["overlap"]),
        (OVERLAP.format("    # ignore: overlap\n"), []),
        ("# ignore: overlap\n" + OVERLAP.format(""), []),
        ("# ignore: gap\nrules r:\n    IF d6 = 1 THEN 1", []),
    ],
)
def test_a_comment_silences_its_code_where_it_stands(text, left):
    assert codes(program_of(text + "\n")) == left


def test_a_comment_above_a_table_speaks_for_its_csv_file():
    def program(comment):
        files = {"a.rules": f'{comment}\ntable luck from "luck.csv"\n', "luck.csv": "d6,luck\n1-4,0\n4-6,1\n"}
        return check_packs([Pack.from_contents("bot", {name: text.encode() for name, text in files.items()})])

    assert codes(program("")) == ["overlap"]
    assert codes(program("# ignore: overlap")) == []
