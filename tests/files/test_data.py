"""YAML and JSON to cells, with the C parser and with the pure-Python one that a browser has."""

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from paperfoe.files.cells import Cell, Items
from paperfoe.files.data import read_data
from paperfoe.problems import Error, Source

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))
MERGE_BOMB = "a0: &a0 {x: 1}\n" + "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(30))


@pytest.fixture(params=["C", "Python"])
def either_parser(request, monkeypatch):
    if request.param == "Python":
        monkeypatch.delattr(yaml, "CBaseLoader", raising=False)


def texts(data):
    if isinstance(data, Cell):
        return data.text
    if isinstance(data, Items):
        return [texts(item) for item in data.items]
    return {key.text: texts(value) for key, value in data.entries}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a: no\nb: 3:1\nc: 010\nd: 2024-01-03", {"a": "no", "b": "3:1", "c": "010", "d": "2024-01-03"}),
        ('{\n\t"a": [1.50, "\\ud83d\\ude00"]\n}', {"a": ["1.50", "😀"]}),
        ("a:\n\t- b: 1\n\t\tc: 2", {"a": [{"b": "1", "c": "2"}]}),
        ("a:\n\t- b: 1\n\t  c: 2", {"a": [{"b": "1", "c": "2"}]}),
        ("a:\t1", {"a": "1"}),
        ("a:\n\xa0\xa0– x\n\xa0\xa0• y\nb:\xa0“no”", {"a": ["x", "y"], "b": "no"}),
        ("a: &x {b: 1, c: 2}\nd: {<<: *x, c: 3}", {"a": {"b": "1", "c": "2"}, "d": {"b": "1", "c": "3"}}),
        ("---\na: 1\n---\n", {"a": "1"}),
        ("a: [“x, y”, “z: w”]\nb: “No: #1”", {"a": ["x, y", "z: w"], "b": "No: #1"}),
        ("# nothing", ""),
    ],
)
def test_values_stay_as_written(either_parser, text, expected):
    assert texts(read_data(Source("a.yaml", text))) == expected


@pytest.mark.parametrize(
    ("text", "kind", "line"),
    [
        ("a: 1\nb: 2\na: 3", "duplicate_key", 3),
        ('{"a": 1,\n"a": 2}', "duplicate_key", 2),
        ("a: 1\nb: [1, 2\nc: 3", "bad_yaml", 2),
        ("a: 1\nb: x: y", "bad_yaml", 2),
        ("a: 1\n---\nb: 2", "second_document", 3),
        ("a: !run x", "tag", 1),
        ("a: !!python/object/apply:os.getcwd []", "tag", 1),
        ("a: &x [*x]", "unknown_alias", 1),
        ("[a]: 1", "key_not_a_name", 1),
        ("<<: 1", "bad_merge", 1),
        ("a: 1\nb: \x1b[2J", "control_character", 2),
        ("a:\n  b: 1\n\tc: 2", "tabs_and_spaces", 3),
        pytest.param(BOMB, "too_many_values", 16, id="alias bomb"),
        pytest.param(MERGE_BOMB, "too_many_values", 16, id="merge bomb"),
        pytest.param("[" * 100_000, "too_deep", 1, id="deep JSON"),
        pytest.param("a: " + "[" * 100_000, "too_deep", 1, id="deep YAML"),
        pytest.param("- " * 100_000, "too_deep", 1, id="deep dashes"),
    ],
)
def test_mistakes_have_their_line(either_parser, text, kind, line):
    with pytest.raises(Error) as raised:
        read_data(Source("a.yaml", text))
    assert [(found.kind, found.place.line) for found in raised.value.problems] == [(f"files.{kind}", line)]


def test_a_json_file_gets_advice_about_json():
    with pytest.raises(Error, match=r"a\.json:2:1: .*JSON"):
        read_data(Source("a.json", '{"a": 1\n"b": 2}'))


@given(st.text("ab1 \t\n:-[]{},\"'&*!|>#?%<\\“”\xa0\u2028", max_size=30))
def test_any_text_gives_data_or_a_problem_in_the_file(text):
    try:
        place = read_data(Source("a.yaml", text)).place
    except Error as error:
        place = error.problems[0].place
    assert 1 <= place.line <= text.count("\n") + 1
