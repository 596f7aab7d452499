"""A table in a spreadsheet gives what the same table gives in a rule file."""

import pytest
from support import problems_of, program_of

from paperfoe import Bot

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
