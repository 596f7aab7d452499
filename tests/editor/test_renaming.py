"""A rename reaches every use, in rules and in data, or changes nothing."""

from pathlib import Path

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from paperfoe.analysis.checking import check_program
from paperfoe.files.finding import open_packs
from paperfoe.meaning.checker import check_packs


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
