"""A rename reaches every use, in rules and in data, or changes nothing."""

from pathlib import Path

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from paperfoe.analysis.checking import check_program
from paperfoe.checker.packs import check_packs
from paperfoe.files.finding import open_packs


def point_at(editor, file, word):
    editor.type(file, file.read_text(encoding="utf-8").replace(word.replace("‸", ""), word, 1))


def renamed(editor, new):
    """Applies the edits, saves, and gives each changed file's text by its name."""
    changes = editor.ask("rename", lsp.RenameParams, new_name=new).changes
    texts = {Path(to_fs_path(uri)): editor.after(uri, edits) for uri, edits in changes.items()}
    for path, text in texts.items():
        path.write_bytes(text.encode())
    return {path.name: text for path, text in texts.items()}


@pytest.mark.parametrize(
    ("word", "counts"),
    [
        ("{le‸ad}", {"things.rules": 2, "turn.rules": 1, "demo.yaml": 1}),
        ("Very_‸angry", {"things.rules": 2, "turn.rules": 1, "demo.yaml": 2}),
        ("grö‸ße", {"things.rules": 4, "turn.rules": 1, "demo.yaml": 1}),
        ("IN ‸Unit", {"things.rules": 5, "turn.rules": 1, "demo.yaml": 1}),
        ("ur‸ge", {"things.rules": 2, "turn.rules": 1}),
        ("FROM ‸unit", {"turn.rules": 3}),
        ("or‸ders", {"things.rules": 2, "turn.rules": 1}),
    ],
)
def test_every_use_is_renamed_and_the_pack_still_checks(editor, host, word, counts):
    point_at(editor, host / "turn.rules", word)
    assert {name: text.count("Žeton") for name, text in renamed(editor, "Žeton").items()} == counts
    assert [
        found for found in check_program(check_packs(open_packs(host))) if found.severity == "error"
    ] == []


def test_a_closed_file_with_a_mark_and_windows_line_ends(editor, host):
    (host / "new.rules").write_bytes('\ufeffdefine d = "e\u0301😀{lead}"\r\ndefine e = lead\r\n'.encode())
    point_at(editor, host / "turn.rules", "{le‸ad}")
    assert editor.words_at(editor.uri, editor.ask("prepare_rename", lsp.PrepareRenameParams)) == "lead"
    assert renamed(editor, "x")["new.rules"] == 'define d = "e\u0301😀{x}"\r\ndefine e = x\r\n'


@pytest.mark.parametrize("start", ["host/turn.rules", "extra/more.rules"])
def test_a_host_and_its_open_addon_change_together(editor, host, start):
    for path in ("extra/more.rules", start):
        point_at(editor, host.parent / path, "{le‸ad}")
    assert set(renamed(editor, "margin")) == {"things.rules", "turn.rules", "demo.yaml", "more.rules"}


@pytest.mark.parametrize(
    ("word", "new", "reason"),
    [
        ("{le‸ad}", "stop", "cannot be a name"),
        ("{le‸ad}", "two words", "cannot be a name"),
        ("{le‸ad}", "mood", "would cause a problem"),
        ("{le‸ad}", "order", "already means something else"),
        ("steps tu‸rn", "go", "paperfoe itself looks for"),
        ("PRE‸FER", "a", "no name of yours"),
    ],
)
def test_a_harmful_rename_is_refused(editor, host, word, new, reason):
    point_at(editor, host / "turn.rules", word)
    with pytest.raises(JsonRpcException, match=reason):
        renamed(editor, new)


def test_a_use_in_a_line_that_does_not_parse_stops_a_rename(editor, host):
    editor.type(host / "new.rules", "define d = lead +")
    point_at(editor, host / "turn.rules", "{le‸ad}")
    with pytest.raises(JsonRpcException, match=r"new\.rules:1"):
        renamed(editor, "margin")


def test_a_built_in_host_is_never_edited(editor, host):
    extra = host.parent / "extra"
    (extra / "pack.yaml").write_text(
        'format: 1\nname: extra\nversion: 1.0.0\nextends: {dba-general: ">=0"}\n'
    )
    editor.type(extra / "more.rules", "define d = pi‸ps")
    with pytest.raises(JsonRpcException, match="belongs to `dba-general`"):
        editor.ask("rename", lsp.RenameParams, new_name="points")


TABLES = """\
table plan(bias: number):
    | mood | bias + lead || tempo | top speed | way: Side |
    | any  | any         || 1     | 2         | Left      |

table grid:
    | lead \\ mood | Calm | any |
    | any         | 1    | 2   |

define d = plan(1).tempo + plan(1).top_speed
"""
EXTENSIONS = """\
extend table plan:
    | mood | bias + lead || tempo | Top speed | way: Side |
    | Calm | 1           || 1     | 2         | Right     |

extend table grid:
    | lead \\ mood | Calm | any |
    | 1           | 1    | 2   |
"""


@pytest.mark.parametrize("extended_in", ["host", "extra"])
@pytest.mark.parametrize(
    ("word", "count"),
    [("mo‸od", 2), ("bi‸as", 1), ("le‸ad", 2), ("te‸mpo", 1), ("top‸ speed", 1), ("Si‸de", 1), ("Ca‸lm", 2)],
)
def test_a_repeated_header_changes_with_the_first(editor, host, extended_in, word, count):
    (host / "tables.rules").write_text(TABLES)
    editor.type(host.parent / extended_in / "more.rules", EXTENSIONS)
    point_at(editor, host / "tables.rules", word)
    assert renamed(editor, "fresh")["more.rules"].count("fresh") == count
    assert check_packs(open_packs(host.parent / extended_in)).problems == []


def test_a_facts_file_given_midway_through_an_example_is_changed(editor, host):
    (host / "late.yaml").write_bytes(b"lead: 3\n")
    editor.type(host / "new.rules", 'example "x":\n let a = 3\n given facts "late.yaml"\n expect le‸ad = a')
    editor.type(host.parent / "extra/more.rules", "define d = le‸ad")
    assert renamed(editor, "margin")["late.yaml"] == "margin: 3\n"


@pytest.mark.parametrize(
    ("path", "content", "reason"),
    [
        ("new.rules", b"define d = nothing", r"demo\.yaml, which cannot be read .*new\.rules:1"),
        ("pack.yaml", b"name: [", "pack cannot be opened"),
        ("scenarios/old.yaml", b"lead: 1  # caf\xe9", r"old\.yaml, which is not saved as UTF-8"),
    ],
)
def test_a_file_that_would_be_missed_or_spoilt_stops_a_rename(editor, host, path, content, reason):
    (host / path).write_bytes(content)
    point_at(editor, host / "things.rules", "fact le‸ad")
    with pytest.raises(JsonRpcException, match=reason):
        renamed(editor, "margin")


def test_a_read_only_file_stops_a_rename(editor, host):
    (host / "turn.rules").chmod(0o444)
    point_at(editor, host / "things.rules", "fact le‸ad")
    with pytest.raises(JsonRpcException, match=r"turn\.rules, which is read-only"):
        renamed(editor, "margin")


def test_an_example_that_stops_passing_is_named(editor, host):
    text = 'steps s:\n say "{Ca‸lm}"\nexample "x":\n do s\n expect said "Calm"\nexample "y":\n expect no'
    editor.type(host / "new.rules", text)
    renamed(editor, "Quiet")
    [warning] = editor.warnings
    assert "new.rules:3." in warning
    assert "new.rules:6" not in warning


@pytest.mark.parametrize(("word", "warnings"), [("{le‸ad}", 1), ("{mo‸od}", 0)])
def test_a_closed_addon_that_uses_the_name_is_named(editor, host, word, warnings):
    point_at(editor, host / "turn.rules", word)
    assert "more.rules" not in renamed(editor, "fresh")
    assert ["`extra` still uses `lead`" in each for each in editor.warnings] == [True] * warnings
