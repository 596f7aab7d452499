"""The layout, and what it keeps of a saved file."""

import pytest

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


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1251", "Враг отступает к лесу"),
        ("cp932", "騎兵が突撃する"),
        ("utf-16-le", "café"),
        ("utf-32", "café"),
    ],
)
def test_the_letters_of_any_encoding_are_written_back_as_they_were(encoding, words):
    saved = format_saved(f'define a="{words}"'.encode(encoding), "a")
    assert saved == f'define a = "{words}"\n'.encode(encoding)


@pytest.mark.parametrize("odd", [b"\xc3\xa9 \xe9", b"\x81"], ids=["two encodings", "no letter"])
def test_bytes_of_doubtful_meaning_are_not_thrown_away(odd):
    assert format_saved(b"# %b\r\ndefine a=1" % odd, "a") == b"# %b\r\ndefine a = 1\r\n" % odd


def test_a_file_is_never_made_too_large_to_read():
    with changed_limits(file_size=11), pytest.raises(Error, match="too large"):
        format_saved(b"define a=1", "a")
