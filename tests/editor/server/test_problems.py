"""Problems appear and go as one types."""

from urllib.parse import quote, unquote

import pytest
from lsprotocol import types as lsp


def test_an_unsaved_mistake_is_marked_exactly_and_then_cleared(editor, host):
    file = host / "new.rules"
    editor.type(file, 'extend steps turn:\r\n    say "😀 e\u0301\u200b {laed}"\r\n')
    (found,) = editor.problems_in(file, 1)
    assert (found.code, found.severity) == ("unknown-name", lsp.DiagnosticSeverity.Error)
    assert "Did you mean `lead`?" in found.message
    assert editor.words_at(file.as_uri(), found.range) == "laed"
    editor.type(file, 'extend steps turn:\n    say "{lead}"\n')
    editor.problems_in(file, 0)


def test_a_change_shows_its_effect_on_a_closed_file_until_it_is_abandoned(editor, host):
    things = host / "things.rules"
    editor.type(things, things.read_text(encoding="utf-8").replace("fact mood", "fact humour"))
    (found,) = editor.problems_in(host / "turn.rules", 1)
    assert editor.words_at((host / "turn.rules").as_uri(), found.range) == "mood"
    editor.close(things.as_uri())
    editor.problems_in(host / "turn.rules", 0)


SPELLINGS = {
    "escaped": lambda uri: uri.replace("turn", "%74urn").replace(":/", "%3A/").replace("file%3A", "file:"),
    "unescaped": unquote,
    "small hex": lambda uri: uri.replace(quote("è"), quote("è").lower()),
    "localhost": lambda uri: uri.replace("file://", "file://localhost"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_marks_stay_when_a_file_is_opened_under_another_spelling(editor, host, spelling):
    turn = host / "turn.rules"
    turn.write_text("define a = laed\n")
    editor.type(host / "new.rules", "")
    editor.problems_in(turn, 1)
    editor.type(SPELLINGS[spelling](turn.as_uri()), "define a = laed + mod\ndefine b = lead + x\n")
    editor.problems_in(turn, 3)
    editor.ask("document_symbol", lsp.DocumentSymbolParams)
    assert len(editor.problems_in(turn, 3)) == 3


@pytest.mark.parametrize("lone", [False, True])
def test_a_name_with_a_separate_accent_is_one_file(editor, host, lone):
    file = (host.parent if lone else host) / "re\u0300gles.rules"
    file.write_text("define a = 1\n")
    editor.type(file, "define a = slip\n")
    assert editor.problems_in(file, 1)[0].code == "unknown-name"


def test_a_closed_file_with_a_separate_accent_gets_its_own_marks(editor, host):
    file = host / "re\u0300gles.rules"
    file.write_text("define a = slip\n")
    editor.type(host / "new.rules", "")
    assert editor.problems_in(file, 1)[0].code == "unknown-name"


def test_an_addon_sees_its_hosts_unsaved_text(editor, host):
    more, things = host.parent / "extra/more.rules", host / "things.rules"
    editor.type(more, 'extend steps turn:\n    say "{fresh}"\n')
    editor.problems_in(more, 1)
    editor.type(things, things.read_text(encoding="utf-8") + "fact fresh: number\n")
    editor.problems_in(more, 0)


def test_a_missing_host_is_said_once_without_echoes(editor, host):
    (host / "pack.yaml").unlink()
    more = host.parent / "extra/more.rules"
    editor.type(more, more.read_text())
    (found,) = editor.problems_in(more, 1)
    assert "pack.yaml" in found.message and "`host`" in found.message


def test_a_broken_manifest_still_leaves_syntax_checked(editor, host):
    (host / "pack.yaml").write_text("name: [")
    editor.type(host / "turn.rules", "define a = lead\ndefine b =\n")
    assert [found.range.start.line for found in editor.problems_in(host / "turn.rules", 2)] == [0, 1]


def test_a_file_that_was_never_saved_gets_proofs_too(editor):
    text = 'fact a: 1 to 6\nrules r:\n    IF a > 3 THEN 1\nsteps turn:\n    say "{r}"\n'
    editor.type("untitled:Untitled-1", text)
    assert [found.code for found in editor.problems_in("untitled:Untitled-1", 1)] == ["gap"]


def test_lone_files_in_one_folder_are_apart(editor, tmp_path):
    one, two = tmp_path / "one.rules", tmp_path / "two.rules"
    for file in (one, two):
        file.write_text("")
    editor.type(one, "define a = 1\n")
    editor.type(two, "define b = a\n")
    assert editor.problems_in(two, 1)[0].code == "unknown-name"


def test_a_hint_is_offered_as_a_quick_fix_until_the_text_changes(editor, host):
    file, text = host / "new.rules", 'extend steps turn:\r\n    say "😀 {laed}"\r\n'
    editor.type(file, text)
    (found,) = editor.problems_in(file, 1)
    asking = {"range": found.range, "context": lsp.CodeActionContext([])}
    (action,) = editor.ask("code_action", lsp.CodeActionParams, **asking)
    assert (action.title, action.kind) == ("Change `laed` to `lead`", lsp.CodeActionKind.QuickFix)
    assert editor.after(file.as_uri(), action.edit.changes[file.as_uri()]) == text.replace("laed", "lead")
    editor.type(file, "\r\n" + text)
    assert not editor.ask("code_action", lsp.CodeActionParams, **asking)
