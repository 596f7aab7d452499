"""How text is read: comments, continued lines, keywords, names, signs and precedence."""

import pytest

from paperfoe.files.allowance import one_allowance
from paperfoe.files.cells import Cell
from paperfoe.files.limits import changed_limits
from paperfoe.problems import Place, Source
from paperfoe.syntax import tree
from paperfoe.syntax.cells import parse_test
from paperfoe.syntax.formatter import format_text, reads_the_same
from paperfoe.syntax.parser import parse_file
from paperfoe.syntax.words import KEYWORDS, RESERVED


def parsed(text):
    file = parse_file(Source("bot.rules", text))
    assert not file.problems, file.problems[0].message
    return file


def same(one, other):
    left, right = parsed(one), parsed(other)
    left.comments = right.comments = ()
    return reads_the_same(left, right)


def value(text):
    return parsed(f"define v = {text}").declarations[0].body[0].value


def test_the_comparison_of_trees_can_fail():
    assert not same("define v = 1", "define v = 1.0")
    assert not same("define v = 1", "define v = yes")
    assert not same("define v = (a - b) - c", "define v = a - (b - c)")
    assert not same("table t:\n | a || b |", "table t:\n | a | b |")


@pytest.mark.parametrize(
    "written",
    [
        "rules r:\n\tIF a AND b OR c THEN 1 BECAUSE “so”\n",
        'rules r:\n  if a and b or c then 1 because "so"',
        'Rules r:\n If a And b Or c Then 1 Because "so"',
        'RULES r:\n    IF a AND\n    b OR\n c THEN\n 1 BECAUSE "so"',
        'rules r:\n    IF a\n    AND b\n        OR c\n    THEN 1\n    BECAUSE "so"',
        'rules r:  # one\n# two\n    IF a  # three\n\n  # four\n AND b OR c THEN 1 BECAUSE "so"\n # five',
        'rules r:\n    IF (a AND b\n) OR (\nc) THEN 1 BECAUSE "so"',
        'rules\u00a0r:\n\u00a0\u00a0IF a\u00a0AND b OR c THEN 1 BECAUSE "so"',
    ],
)
def test_ways_to_write_one_rule(written):
    assert same(written, 'rules r:\n    IF a AND b OR c THEN 1 BECAUSE "so"')


def test_a_define_goes_on_at_otherwise():
    assert same(
        "define v = IF a THEN 1\n    OTHERWISE IF b THEN 2\nOTHERWISE 3",
        "define v = IF a THEN 1 OTHERWISE (IF b THEN 2 OTHERWISE 3)",
    )


@pytest.mark.parametrize("opening", ["IF a THEN", "OTHERWISE IF (IF a THEN b OTHERWISE c) THEN", "OTHERWISE"])
@pytest.mark.parametrize("step", ["FOR EACH n IN xs WHERE n:", "WHILE b:", "REPEAT 2 TIMES:"])
def test_the_one_step_after_then_may_be_a_loop(opening, step):
    folded = f"steps s:\n    {opening} {step}\n        stop\n    stop\n"
    assert same(folded, f"steps s:\n {opening}:\n  {step}\n   stop\n stop")
    assert format_text(Source("bot.rules", folded.lower())) == folded


def test_the_one_step_after_then_may_be_another_if():
    assert same("steps s:\n IF a THEN IF b THEN stop", "steps s:\n IF a THEN:\n  IF b THEN stop")


def test_a_line_goes_on_after_a_comma():
    assert same("choice C: A,\n    B,\nD", "choice C:\n    A\n    B, D")


def test_a_hash_in_quotes_or_in_a_row_is_no_comment():
    file = parsed('define v = "#1"  # first\ntable t:\n    | #2 | a # b |')
    assert [comment.text for comment in file.comments] == [" first"]
    assert file.declarations[0].body[0].value.parts == ("#1",)
    assert [cell.text for cell in file.declarations[1].rows[0].cells] == ["#2", "a # b"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("a ≤ b", "a <= b"),
        ("a ≥ b", "a >= b"),
        ("a ≠ b", "a != b"),
        ("a <> b", "a is not b"),
        ("a × b ÷ c", "a * b / c"),
        ("a – b — c − d", "a - b - c - d"),
        ("„a“", '"a"'),
        ('"a”', '"a"'),
        ("a OR b AND NOT c = d", "a OR (b AND (NOT (c = d)))"),
        ("a in b to c + d * -e ^ f", "a in (b to (c + (d * (-(e ^ f)))))"),
        ("a - b - c", "(a - b) - c"),
        ("a ^ b ^ -c", "(a ^ b) ^ (-c)"),
        ("roll d6 + 1", "(roll d6) + 1"),
        ("sum(x for each x in xs)", "sum([x for each x in xs])"),
        (".5", "0.5"),
        ("e\u0301", "é"),
    ],
)
def test_signs_and_precedence(written, meant):
    assert same(f"define v = {written}", f"define v = {meant}")


def test_escapes_and_braces_in_text():
    before, inner, after = value(r'"{{6\"}} {f("a {b}")}!"').parts
    assert (before, after) == ('{6"} ', "!")
    assert inner.arguments[0].value.parts[1].text == "b"


FREE = [
    *sorted(KEYWORDS - RESERVED),
    "order",
    "A",
    "AS",
    "Draw",
    "Stop",
    "Tie",
    "None",
    "Größe",
    "दिशा",
    "方向",
]


@pytest.mark.parametrize("word", FREE)
def test_every_word_that_is_not_reserved_is_free(word):
    text = """
choice C: @, B
fact @: number
piece P:
    @: 0 to 4
card "x" in @:
    @ = 1
rules @(@: C):
    let @ = a.@ + f(@: @)
    IF @ is @ THEN @
    OTHERWISE:
        @.b
example "e":
    given @ = 1
    set @ to @
"""
    choice, fact, piece, card, rules, example = parsed(text.replace("@", word)).declarations
    names = [choice.members[0], fact.name, piece.fields[0].name, card.values[0].name, rules.name]
    names += [
        rules.body[1].body[0].value,
        rules.body[2].body[0].value.owner,
        example.body[0].changes[0].target,
    ]
    assert {name.text for name in names} == {word}


@pytest.mark.parametrize("word", sorted(RESERVED))
@pytest.mark.parametrize("use", ["fact @: number", "choice C: A, @", "piece P:\n @: text", "define @ = 1"])
def test_a_reserved_word_as_a_name_is_called_that(word, use):
    (found,) = parse_file(Source("bot.rules", use.replace("@", word))).problems
    assert (found.kind, found.place.words) == ("syntax.reserved", word)


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("1-3", (1, 3)),
        ("1 – 3", (1, 3)),
        ("-3 to -1", (-3, -1)),
        ("-3--1", (-3, -1)),
        ("5+", (5, None)),
        ("≤ 2.5", (None, 2.5)),
        ("96-00", (96, 0)),
    ],
)
def test_ranges_in_a_test_cell(text, ends):
    (span,) = parse_test(Cell(text, Place.of_line(Source("cell", text)))).alternatives
    assert (span.low and span.low.value, span.high and span.high.value) == ends


def test_rows_skip_markdowns_lines_and_unescape_bars():
    (table,) = parsed("table t:\n | a || b |\n |:--||--:|\n | - || x \\| y").declarations
    assert [([cell.text for cell in row.cells], row.divider) for row in table.rows] == [
        (["a", "b"], 1),
        (["-", "x | y"], 1),
    ]


def test_a_question_belongs_to_the_parameter_before_it():
    (event,) = parsed('event e(a: text, b: text, ask "B?", c: text) "E":\n    stop').declarations
    assert [each.ask and each.ask.parts for each in event.parameters] == [None, ("B?",), None]


def test_a_long_table_is_read_whole():
    (table,) = parsed("table t:\n" + " | 1 | 2 |\n" * 10_000).declarations
    assert isinstance(table, tree.Block)
    assert len(table.rows) == 10_000


@pytest.mark.parametrize(
    "text",
    [
        "define v = " + "[" * 3_000 + "]" * 3_000,
        "define v = " + "-" * 3_000 + "1",
        "define v = " + "1 + " * 3_000 + "1",
        "define v = " + '"{' * 100 + "1" + '}"' * 100,
        "define v = " + "9" * 5_000,
        "fact f: " + "list of " * 3_000 + "text",
        "steps s:\n"
        + "".join(" " * depth + "WHILE a:\n" for depth in range(1, 1_200))
        + " " * 1_200
        + "stop",
    ],
    ids=["brackets", "signs", "sum", "text", "digits", "type", "blocks"],
)
def test_what_is_too_deep_or_long_is_a_limit(text):
    assert [found.code for found in parse_file(Source("bot.rules", text)).problems] == ["limit"]


@pytest.mark.parametrize("text", ["(" * 999, "a\n" * 999, "| a |\n" * 999, "|" * 999, '"{' + "a " * 999])
def test_words_and_cells_are_counted(text):
    with changed_limits(data_values=500):
        (found,) = parse_file(Source("bot.rules", text)).problems
    assert found.code == "limit"
    assert "data_values" in found.hint


def test_files_that_are_read_together_are_counted_together():
    with changed_limits(data_values=500), one_allowance():
        first, second = (parse_file(Source("bot.rules", "#\n" * 300)).problems for _ in range(2))
    assert (first, [found.code for found in second]) == ((), ["limit"])
