"""The layout, and the `fmt` command."""

import os

import pytest
from click.testing import CliRunner

from paperfoe.cli.main import main
from paperfoe.files.limits import changed_limits
from paperfoe.problems import Error, Source
from paperfoe.syntax import formatter
from paperfoe.syntax.formatter.saved import format_saved

UNTIDY = """

# About
Fact  gap ( a:Unit , ) :-3 to+3=-1,EACH TURN,ASK "How  far,{ a }?"#why
fact near : YES / NO



choice Mood :
  Calm ,Angry,
      Bold
# The heart
rules mood :

\tif not near and gap( a )is NOT 1 Or a NOT IN[ 1 ,2 ]then Calm
\t  because "so"
\t\t\t# sunk
\tIf near
\tand gap(a)≥2*-b then :
\t  otherwise SUM(x.y FOR EACH x IN xs WHERE x)
\t  # still inside
# at the edge
\tOtherwise Order(turn : [
 1, # one
   # two
 2,
      ])
steps turn:
 for each u in Unit where u.ready:
  Repeat 2 times:
   SAY "x"
 expect NOT SAID "x"
choose c:
 from u in Unit
 prefer highest u.size within 1
 on a tie ROLL
table t:
  |d6||名前: text|
  |:-:|-|
     # between rows
    |1-3|a \\| b
  |4+|| |"""

TIDY = """\
# About
fact gap(a: Unit,): -3 to +3 = -1, each turn, ask "How  far,{ a }?"    #why
fact near: yes/no

choice Mood:
    Calm, Angry,
    Bold

# The heart
rules mood:
    IF NOT near AND gap(a) is not 1 OR a not in [1, 2] THEN Calm
        BECAUSE "so"
        # sunk
    IF near
            AND gap(a) ≥ 2 * -b THEN:
        OTHERWISE SUM(x.y for each x in xs where x)
        # still inside
    # at the edge
    OTHERWISE Order(turn: [
        1,    # one
        # two
        2,
    ])

steps turn:
    FOR EACH u IN Unit WHERE u.ready:
        REPEAT 2 TIMES:
            say "x"
    expect not said "x"

choose c:
    FROM u IN Unit
    PREFER HIGHEST u.size WITHIN 1
    ON A TIE roll

table t:
    | d6  || 名前: text |
    |:---:||------------|
    # between rows
    | 1-3  | a \\| b     |
    | 4+  ||            |
"""


def formatted(text):
    return formatter.format_text(Source("bot.rules", text))


def fmt(*arguments):
    return CliRunner().invoke(main, ["fmt", *map(str, arguments)])


def test_the_layout():
    assert formatted(UNTIDY) == TIDY
    assert formatted(TIDY) == TIDY


@pytest.mark.parametrize(("text", "tidy"), [("", ""), ("\n \n", ""), ("  # alone ", "# alone\n")])
def test_files_without_rules(text, tidy):
    assert formatted(text) == tidy


def test_a_name_that_looks_like_a_keyword_keeps_its_capitals():
    text = "rules TABLE:\n    IF A THEN:\n        Stop.x\n    OTHERWISE Draw\n"
    assert formatted(text) == text


def test_one_long_cell_does_not_widen_its_column():
    text = f"table t:\n    | a |\n    | {'x' * 500} |\n"
    assert formatted(text) == text


@pytest.mark.parametrize("fault", [("# kept", ""), ("1", "2"), ("=", "")])
def test_a_layout_that_changes_the_tree_or_a_comment_is_refused(monkeypatch, fault):
    monkeypatch.setattr(formatter, "lay_out", lambda source, outline: [source.text.replace(*fault)])
    with pytest.raises(Error, match="would not read the same"):
        formatted("define a = 1  # kept")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")],
)
def test_encoding_and_line_endings_are_kept(ending, mark, encoding):
    def saved(text):
        return (mark + text.replace("\n", ending)).encode(encoding)

    assert format_saved(saved("# café\ndefine a=“é”"), "a") == saved("# café\ndefine a = “é”\n")


def test_invisible_spaces_and_separate_accents_are_kept():
    assert (
        format_saved("define a=1#e\u0301\u200bx".encode(), "a")
        == "define a = 1    #e\u0301\u200bx\n".encode()
    )


def test_a_file_in_two_encodings_keeps_its_letters():
    assert format_saved(b"#\xc3\xa9 \xe9\r\ndefine a=1", "a") == "#é é\r\ndefine a = 1\r\n".encode()


def test_bytes_that_are_no_letters_are_not_thrown_away():
    with pytest.raises(Error, match="cannot be read"):
        format_saved(b"define a=1 # \x81", "a")


def test_a_file_is_never_made_too_large_to_read():
    with changed_limits(file_size=11), pytest.raises(Error, match="too large"):
        format_saved(b"define a=1", "a")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "pack/deep").mkdir(parents=True)
    (tmp_path / "pack/pack.yaml").write_text("not: [a manifest")
    (tmp_path / "pack/a.rules").write_text("define a=1")
    (tmp_path / "pack/deep/b.rules").write_text("define b=1")
    (tmp_path / "lone.rules").write_text("define c = 1\n")
    return tmp_path


def test_check_names_untidy_files_and_writes_nothing(folder):
    result = fmt("--check", folder)
    assert result.exit_code == 1
    assert "a.rules" in result.stdout and "b.rules" in result.stdout and "lone" not in result.stdout
    assert (folder / "pack/a.rules").read_text() == "define a=1"
    assert fmt(folder).exit_code == 0
    assert (folder / "pack/a.rules").read_text() == "define a = 1\n"
    assert fmt("--check", folder).exit_code == 0


@pytest.mark.parametrize("path", ["pack/deep", "pack/deep/b.rules"])
def test_only_what_is_named_is_changed(folder, path):
    assert fmt(folder / path).exit_code == 0
    assert (folder / "pack/deep/b.rules").read_text() == "define b = 1\n"
    assert (folder / "pack/a.rules").read_text() == "define a=1"


def test_a_file_with_a_mistake_is_left_and_the_others_are_tidied(folder):
    (folder / "lone.rules").write_text("define c  =")
    result = fmt(folder)
    assert result.exit_code == 1
    assert "lone.rules:1:" in result.stderr
    assert (folder / "lone.rules").read_text() == "define c  ="
    assert (folder / "pack/a.rules").read_text() == "define a = 1\n"


@pytest.mark.parametrize("path", ["missing.rules", "pack/pack.yaml", "empty"])
def test_a_path_without_rules_is_a_wrong_command(folder, path):
    (folder / "empty").mkdir()
    assert fmt(folder / path).exit_code == 2


def test_a_read_only_file_is_left(folder):
    (folder / "pack/a.rules").chmod(0o444)
    assert "read-only" in fmt(folder).stderr
    assert (folder / "pack/a.rules").read_text() == "define a=1"


def test_nothing_is_written_through_a_link_out_of_the_folder(folder):
    (folder / "outside.rules").write_text("define z=1")
    os.symlink(folder / "outside.rules", folder / "pack/link.rules")
    assert fmt(folder / "pack").exit_code == 1
    assert (folder / "outside.rules").read_text() == "define z=1"
