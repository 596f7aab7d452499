import pytest

from editor.grids.sheets_at_hand import (
    Bot,
    moved_column,
    moved_row,
    new_column,
    new_row,
    pasted,
    typed,
    without_column,
    without_row,
)
from paperfoe.editor.grids.model import Text
from paperfoe.editor.grids.rewriting import found_again
from paperfoe.problems import Error

WEATHER = """\
# Above.
table weather:  # Beside.
    | d6  | sky: text |
    |:----|----------:|
    # Mostly.
    | 1-3 | Clear     |

    # Seldom.
    | 4-6 | Fog       |
    # Below.
"""
DECK = """\
deck d of C:
    words: text = ""
    n: whole number = 0
    tags: list of text = []
    define speed = 1

"""


def refusal(bot, words, *edits):
    with pytest.raises(Error) as raised:
        bot.edited(words, *edits)
    return raised.value.problems[0].kind.removeprefix("grids.")


def sheet(text, rules='table t from "t.csv"', path="t.csv"):
    return Bot({"bot.rules": rules, path: text})


def cards(path, text):
    return sheet(text, f'{DECK}cards in d from "{path}"', path)


def test_a_row_takes_its_comment_along():
    lines = Bot(WEATHER).edited("table", moved_row(2, 1)).text.split("\n")
    assert [line.strip(" |")[:3] for line in lines[3:]] == [":--", "# S", "4-6", "", "# M", "1-3", "# B", ""]


def test_a_removed_row_leaves_its_comment():
    assert Bot(WEATHER).edited("table", without_row(2)).text == WEATHER.replace(
        "    | 4-6 | Fog       |\n", ""
    )


def test_a_new_first_row_goes_under_the_ruled_line():
    new = Bot(WEATHER).edited("table", new_row(1, ["0", "Hail"]))
    assert new.text == WEATHER.replace("    # Mostly", "    | 0   | Hail      |\n    # Mostly")


def test_a_second_result_brings_the_divider_and_a_pasted_heading_its_type():
    new = Bot(WEATHER).edited("table", new_column(2, ["", "Ride on", "Halt"]), pasted(0, 2, "order"))
    assert new.text.split("\n")[2:4] == [
        "    | d6  || sky: text | order: text |",
        "    |:----||----------:|-------------|",
    ]
    assert ([*new.program.problems], new.respellings) == ([], ["text column"])


def test_typed_braces_are_filled_in_and_pasted_ones_are_words():
    new = Bot(WEATHER).edited("table", typed(1, 1, "{d6} clouds"), pasted(2, 1, "{d6} banks"))
    assert [row[1] for row in new.grid("table").cells[1:]] == ["{d6} clouds", "{{d6}} banks"]
    assert new.respellings == ["braces"]


def test_a_row_of_dashes_is_not_taken_for_a_ruled_line():
    bot = Bot(f"{DECK}cards in d:\n    | name | words |\n    | A | a |\n")
    [_, card] = bot.edited("cards in", new_row(2, ["--", "---"])).program.decks[0].cards
    assert (card.name, card.fields["words"].value) == ("--", "---")


def test_a_hash_among_code_is_a_problem_and_not_a_comment():
    new = Bot("table t:\n    | d2 | n |\n    | any | 1 |\n").edited("table", pasted(1, 1, "2 # or 3"))
    assert [found.place.line for found in new.program.problems] == [3]


def test_a_table_with_mistakes_in_and_around_it_still_opens():
    grid = Bot("define = \ntable t(:\ntable u:\n    | d2 | n |\n    | 1 |\n    | 2 | ( | 4 |\n").grid(
        "table u"
    )
    assert grid.cells == [["d2", "n", ""], ["1", "", ""], ["2", "(", "4"]]


def test_an_extension_borrows_its_tables_header():
    bot = Bot(f"{WEATHER}\nextend table weather:\n    | 6 | Snow |\n")
    assert bot.grid("extend").cells == [["d6", "sky: text"], ["6", "Snow"]]
    assert bot.edited("extend", pasted(1, 1, "{x}")).text.endswith("weather:\n    | 6 | {{x}} |\n")
    assert refusal(bot, "extend", without_row(1)) == "last_row"


def test_each_matrix_of_a_choose_is_a_grid_of_its_own():
    rows = "    | line \\ {0} | 1 |\n    | PREFER HIGHEST {0} | x |\n"
    bot = Bot("choose c(a: number, b: number):\n    FROM n IN [1]\n" + rows.format("a") + rows.format("b"))
    assert [bot.grid(words).cells[1][0][-1] for words in ("choose", "\\ b")] == ["a", "b"]


def test_a_grid_is_found_again_among_others_of_its_kind():
    two = "labels:\n    | name |\n    | a |\nlabels:\n    | name |\n    | b |\n"
    grid = Bot(two).grid("| b")
    assert found_again(Text("", "\n" * 3 + two), grid.setting, grid.line, grid.cells).line == 8


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        (
            'Title\n\nd6; n\n="1-3"; 1,5\n\n4+;"2"',
            typed(2, 1, "2,5"),
            'Title\n\nd6; n\n="1-3"; 1,5\n\n4+;"2,5"',
        ),
        ('"d6","n"\n"1","2"\n', new_row(2, ["2", "3"]), '"d6","n"\n"1","2"\n"2","3"\n'),
        ("sep=|\nd6|n\n1|2\n", typed(1, 1, "a|b"), 'sep=|\nd6|n\n1|"a|b"\n'),
        ("d6\tn\n1\t2\n", new_column(2, ["m", "3"]), "d6\t||\tn\tm\n1\t\t2\t3\n"),
        ('d6,||,n,m\n1,,"a\nb",3\n', moved_column(1, 2), 'd6,||,m,n\n1,,3,"a\nb"\n'),
        ("d6,n\n1,2\n", new_row(1, ["", ""]), "d6,n\n,\n1,2\n"),
        ("d6\tn\n1\t2\n", typed(1, 1, ""), 'd6\tn\n1\t""\n'),
        ("n\n1\n", new_row(2, [""]), 'n\n1\n""\n'),
        ("d6;n\n1;a, b\n2;c, d\n", without_column(0), '"n"\n"a, b"\n"c, d"\n'),
    ],
)
def test_a_sheet_keeps_its_separator_and_quoting(before, edit, after):
    assert sheet(before).edited("table", edit).text == after


CARDS = """\
# The first.
card "A" in d, 2 copies:  # Beside.
    words = "Say \\"{1 + 1}\\"."
    n = 1  # One.

    define speed = 2

example "Between":
    expect yes

card "B" in d
"""


def test_cards_that_are_written_one_by_one_keep_their_rules():
    bot = Bot(DECK + CARDS)
    assert bot.grid("card ").cells[1:] == [["A", "2", 'Say "{1 + 1}".', "1", ""], ["B", "", "", "", ""]]
    new = bot.edited("card ", typed(1, 1, ""), typed(1, 3, ""), typed(2, 1, "1"), typed(2, 2, 'A "{"b"}"'))
    wanted = CARDS.replace(", 2 copies", "").replace("n = 1  ", "")
    assert new.text == DECK + wanted.replace('"B" in d', '"B" in d, 1 copy:\n    words = "A \\"{"b"}\\""')
    assert not new.program.problems
    assert new.edited("card ", typed(2, 2, "")).text.endswith('card "B" in d, 1 copy\n')


@pytest.mark.parametrize("text", ["1 # 2", "(1", "1,"])
def test_a_value_that_would_spoil_the_next_line_is_refused(text):
    assert refusal(Bot(DECK + CARDS.replace("  # One.", "")), "card ", typed(1, 3, text)) == "cannot_hold"


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        (
            "# Top.\n- name: A  # A.\n  n: 1\n\n- B\n",
            typed(1, 3, "2"),
            "# Top.\n- name: A  # A.\n  n: 2\n\n- B\n",
        ),
        ("- name: A  # A.\n- B\n", typed(1, 4, "x, y"), "- name: A  # A.\n  tags: [x, y]\n- B\n"),
        ("- name: A\n  n: 1\n- B\n", typed(1, 3, ""), "- name: A\n- B\n"),
        ("- A\n- B  # B.\n", typed(2, 2, "no: yes"), '- A\n- {name: B, words: "no: yes"}  # B.\n'),
        (
            "- name: A\n  words: |\n    a\n    b\n\n# End.\n",
            typed(1, 2, "c"),
            "- name: A\n  words: c\n\n# End.\n",
        ),
        ("A:\nB:\n  n: 1\n", typed(1, 3, "2"), "A: {n: 2}\nB:\n  n: 1\n"),
    ],
)
def test_a_listing_keeps_its_layout(before, edit, after):
    new = cards("d.yaml", before).edited("cards in", edit)
    assert (new.text, [*new.program.problems]) == (after, [])


def test_emptying_a_cell_leaves_the_others_as_they_are_spelt():
    bot = cards("d.yaml", "- {n: 1, name: 'A', words: \"none\", tags: [x]}")
    new = bot.edited("cards in", typed(1, 1, "2"), typed(1, 3, ""), typed(1, 4, ""))
    assert new.text == "- {name: 'A', words: \"none\", copies: 2}"


def test_a_list_in_json_stays_json():
    new = cards("d.json", '[{"name": "A"}]').edited("cards in", typed(1, 4, "x, 2"))
    assert new.text == '[{"name": "A", "tags": ["x", 2]}]'


@pytest.mark.parametrize(
    ("path", "text", "why"),
    [
        ("d.xlsx", "", "workbook"),
        ("d.yaml", "A: &a {n: 1}\nB: *a", "aliases"),
        ("d.yaml", "", "empty"),
        ("d.yaml", "- [A]", "odd_listing"),
    ],
)
def test_what_a_grid_cannot_hold_is_refused_with_the_reason(path, text, why):
    assert refusal(cards(path, text), "cards in") == why
