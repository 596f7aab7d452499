"""A table in a spreadsheet gives what the same table gives in a rule file."""

import pytest

from paperfoe import Bot
from paperfoe.files.limits import changed_limits
from support import problems_of, program_of

RULES = """
choice Troop: Light_horse, Blades
fact troop_type: Troop
fact gap: number
fact flank: yes/no
table factors from "factors.csv"
define answer = [factors.bonus, factors.reach]
"""
FORMS = {
    "clean": "troop_type,gap,flank,||,bonus,reach\nLight_horse,0-1.5,yes,,2.5,1\nany,any,any,,-1,2\n",
    "capitals": "Troop Type,GAP,Flank,||,Bonus,REACH\nLIGHT HORSE,0-1.5,TRUE,,2.5,1\nAny,ANY,-,,-1,2\n",
    "semicolons": "troop_type;gap;flank;||;bonus;reach\nlight-horse;0–1,5;Yes;;2,5;1\nany;any;any;;−1;2\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_answers(form):
    bot = Bot(program_of(RULES, files={"factors.csv": FORMS[form]}))
    facts = {"troop_type": "Light_horse", "flank": True}
    assert [bot.decide("answer", facts | {"gap": gap}) for gap in (1.5, 5)] == [[2.5, 1], [-1, 2]]


def test_text_needs_no_quotes():
    sheet = 'word,order\n"Smith, J",Hold 6" back\nany,Go\n'
    bot = Bot(program_of('table t(word: text) gives text from "t.csv"', files={"t.csv": sheet}))
    assert [bot.decide(f't("{word}")') for word in ("Smith, J", "Smith")] == ['Hold 6" back', "Go"]


def test_a_decimal_comma_is_a_list_under_whole_numbers():
    bot = Bot(program_of('table t(n: 1 to 6) from "t.csv"', files={"t.csv": "n;result\n1,2;10\nany;0\n"}))
    assert [bot.decide(f"t({n})") for n in (1, 2, 3)] == [10, 10, 0]


def test_a_mistake_points_into_the_sheet():
    (found,) = problems_of('table t from "t.csv"', files={"t.csv": "d6,result\n1,1\n3-Feb,2\n"})
    assert (found.place.file, found.place.line, found.kind) == ("t.csv", 3, "files.date")


@pytest.mark.parametrize("heading", ["mood", "Mood", "MOOD"])
def test_a_heading_is_the_fact_and_not_the_type_of_its_name(heading):
    rules = 'choice Mood: Calm, Wild\nfact mood: Mood\ntable t from "t.csv"'
    bot = Bot(program_of(rules, files={"t.csv": f"{heading},result\nCalm,1\nWild,2\n"}))
    assert bot.decide("t", {"mood": "Wild"}) == 2


@pytest.mark.parametrize(("cell", "value"), [("1 200", 1200), ("1.5E+00", 1.5), ("1,5", 1.5), ("2 + 1", 3)])
def test_a_number_is_read_as_a_spreadsheet_writes_it(cell, value):
    bot = Bot(program_of('table t from "t.csv"', files={"t.csv": f"1;result\nany;{cell}\n"}))
    assert bot.decide("t") == value


@pytest.mark.parametrize("cell", ["1.200", "(2)"])
def test_a_number_that_could_be_read_two_ways_is_refused(cell):
    (found,) = problems_of('table t from "t.csv"', files={"t.csv": f"1;result\nany;{cell}\n"})
    assert found.place.words == cell


def test_the_files_of_a_pack_share_one_count_of_values():
    sheets = {f"{name}.csv": "name\n" + "".join(f"{name}{n}\n" for n in range(200)) for name in "ab"}
    one = 'deck a of A\ncards in a from "a.csv"\n'
    with changed_limits(data_values=350):
        assert problems_of(one, files=sheets) == []
        both = problems_of(one + 'deck b of B\ncards in b from "b.csv"\n', files=sheets)
    assert {found.code for found in both} == {"limit"}
