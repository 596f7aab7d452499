"""Bytes to text."""

import unicodedata

import pytest

from paperfoe.files.limits import changed_limits
from paperfoe.files.text import characters, decode, read_source
from paperfoe.problems import Error, PathError

TEXT = "say “Café – 5×”\nnext\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_and_line_end_gives_the_same_text(encoding, end):
    assert decode(TEXT.replace("\n", end).encode(encoding), "a").text == TEXT


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (unicodedata.normalize("NFD", "Café").encode(), "Café"),
        (b"a\n\x1a", "a\n"),
        ("a\n\ufeffb\u200b".encode(), "a\nb"),
        ("\ufeff騎兵".encode("utf-16-be"), "騎兵"),
        (b"", ""),
    ],
)
def test_leftovers_of_other_programs(data, text):
    assert decode(data, "a").text == text


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"PK\x03\x04abc", "spreadsheet"),
        (b"{\\rtf1 a}", "rich text"),
        (b"%PDF-1.4", "PDF"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "picture"),
        (b"\xff\xfea\x00\x00\xd8b\x00", "damaged"),
    ],
)
def test_what_is_not_text_is_named(data, named):
    with pytest.raises(Error, match=named):
        decode(data, "a")


TABLE = "d6,Weather\r\n1-2,{}\r\n3-4,{}\r\n5-6,{}\r\n"
RULES = """fact wounds: 0 to 3, ask "How many wounds has the raider taken?"

rules turn:
    IF wounds >= 2 THEN say "The raider flees: {}" BECAUSE "he is badly hurt"
    OTHERWISE say "The raider charges."
"""


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1250", "Słonecznie Śnieżyca Mgła"),
        ("cp1251", "Солнце Метель Гроза"),
        ("cp1252", "Ensoleillé Tempête Grêle"),
        ("cp932", "晴れ 大雨が降る 深い霧"),
        ("gbk", "晴天 下大雨 有雾"),
        ("cp949", "맑음 소나기 안개"),
    ],
)
def test_a_table_as_excel_saves_it_in_each_country(encoding, words):
    table = TABLE.format(*words.split())
    assert characters(table.encode(encoding), "a") == table


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16-le", "utf-32-be"])
@pytest.mark.parametrize("lines_before", [0, 10_000])
@pytest.mark.parametrize("word", ["café", "£5", "½ move", "45°", "1–3", "don’t", "señor", "château"])
def test_one_sign_among_english_however_far_down(word, lines_before, encoding):
    text = "# The raider waits in the woods.\n" * lines_before + RULES.format(word)
    assert decode(text.encode(encoding), "a").text[-len(RULES) :] == text[-len(RULES) :]


@pytest.mark.parametrize("first", ["BMP-2", "MZ", "ID3", "OTTO"])
def test_a_first_word_is_not_taken_for_the_signature_of_a_picture(first):
    assert decode(f"{first}\nT-72\n".encode(), "a").text == f"{first}\nT-72\n"


def test_a_missing_file_suggests_its_neighbour(tmp_path):
    (tmp_path / "facts.yaml").touch()
    with pytest.raises(PathError, match=r"Did you mean `.*facts\.yaml`"):
        read_source(tmp_path / "facts.yml")


def test_a_large_file_meets_the_limit(tmp_path):
    (tmp_path / "a").write_text("x" * 101)
    with changed_limits(file_size=100), pytest.raises(Error, match=r"\[limit\]"):
        read_source(tmp_path / "a")
