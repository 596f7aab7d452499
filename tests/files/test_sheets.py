"""CSV as spreadsheets save it."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperfoe.files.cells import Cell
from paperfoe.files.dates import date_trouble
from paperfoe.files.sheets import read_rows
from paperfoe.problems import Error, Place, Source

CLEAN = [["d6", "order"], ["1-3", "Hold, then fire"], ["4-6", "Charge"]]


def cells(text):
    return [[cell.text for cell in row.cells] for row in read_rows(Source("a.csv", text))]


@pytest.mark.parametrize(
    "text",
    [
        'd6,order\n1-3,"Hold, then fire"\n4-6,Charge',
        "d6;order\n1-3;Hold, then fire\n4-6;Charge\n",
        "d6\torder\n1-3\tHold, then fire\n4-6\tCharge\n",
        "sep=|\nd6|order\n1-3|Hold, then fire\n4-6|Charge\n",
        ' d6 , order \n 1-3 , "Hold, then fire" \n4-6,\xa0Charge\n',
        'Orders\nd6,order\n1-3,"Hold, then fire"\n4-6,Charge',
        'Orders,\n,\nd6,order\n\n1-3,"Hold, then fire"\n,\n4-6,Charge\n,\n',
        'Orders, by die\n\nd6,order\n1-3,"Hold, then fire"\n4-6,Charge',
        'Orders\nSaved:,1 March\n\nd6,order\n1-3,"Hold, then fire"\n4-6,Charge',
        "Orders, by die, final\nd6;order\n1-3;Hold, then fire\n4-6;Charge\n",
        ',d6,,order,\n,1-3,,"Hold, then fire",\n,4-6,,Charge,',
        '"d6","order"\n"=""1-3""","Hold, then fire"\n\'4-6,"Charge"',
    ],
)
def test_every_form_gives_the_clean_table(text):
    assert cells(text) == CLEAN


def test_a_cell_knows_its_place_after_a_quoted_line_break():
    rows = read_rows(Source("a.csv", 'a,b\n"one\ntwo ""2""", x\n3,y'))
    assert [(cell.text, *cell.place[1:3]) for row in rows[1:] for cell in row.cells] == [
        ('one\ntwo "2"', 2, 2),
        ("x", 3, 13),
        ("3", 4, 1),
        ("y", 4, 3),
    ]


def test_the_divider_is_a_column():
    assert [row.divider for row in read_rows(Source("a.csv", "a,b,||,c\n1,2,,3"))] == [2, 2]
    assert cells("a,b,||,c\n1,2,,3") == [["a", "b", "c"], ["1", "2", "3"]]


def test_an_inch_mark_is_text():
    assert cells('a,b\n1,Move 6" left\n2,3"') == [["a", "b"], ["1", 'Move 6" left'], ["2", '3"']]


@pytest.mark.parametrize(
    ("text", "kind", "line"),
    [
        ("\n,,\n", "empty_sheet", 1),
        ('a,b\n1,"open\n2,x', "unclosed_quote", 2),
        ("a,b\n1,x\n2,Hold, then fire", "cell_beyond", 3),
        ("a,||,b\n1,x,2", "under_divider", 2),
    ],
)
def test_mistakes_have_their_line(text, kind, line):
    with pytest.raises(Error) as raised:
        cells(text)
    assert [(found.kind, found.place.line) for found in raised.value.problems] == [(f"files.{kind}", line)]


words = st.text('ab1 ,;"\né', min_size=1, max_size=8).map(str.strip).filter(bool)


@given(
    st.lists(st.tuples(words, words, words), min_size=1, max_size=6), st.sampled_from(",;\t"), st.booleans()
)
def test_what_the_standard_writer_writes_is_read_back(rows, separator, quote_all):
    table, file = [["name", "text", "more"], *map(list, rows)], io.StringIO()
    quoting = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    csv.writer(file, delimiter=separator, lineterminator="\n", quoting=quoting).writerows(table)
    assert cells(file.getvalue()) == table


def trouble(text, under_dice):
    return date_trouble(Cell(text, Place.of_line(Source("a.csv", text))), under_dice)


@pytest.mark.parametrize(
    "text",
    ["3-Jan", "Jan-03", "01. Mrz", "2024-01-03 00:00:00", "1/3/2024", "03.01.24", "45294", "1/3", "3–janv."],
)
def test_a_range_that_became_a_date_is_named(text):
    assert "such as `1-3`" in trouble(text, under_dice=True).message


@pytest.mark.parametrize("text", ["1-3", "45294", "3 Spears", "1.5", "1/3"])
def test_other_cells_are_not_dates(text):
    assert trouble(text, under_dice=False) is None
