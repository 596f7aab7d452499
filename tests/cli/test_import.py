from pathlib import Path

import pytest

from support.command_line import paperfoe, write

SKY = "d4,Sky\n1-3,Fog\n4,Rain\n,Add one at night.\n"


def test_rules_go_to_standard_output_and_notes_to_standard_error():
    write("sky.csv", SKY)
    ran = paperfoe("import sky.csv")
    assert ran.code == 0
    assert ran.err.startswith("sky.csv:4: note: Left out a row")
    write("sky.rules", ran.out)
    assert paperfoe("run sky.rules sky --rolls 4") == (0, "Rain\n", "")
    assert paperfoe("fmt --check sky.rules").code == 0


def test_a_file_gets_the_same_rules():
    write("sky.csv", SKY)
    assert paperfoe("import sky.csv -o bot/sky.rules")[:2] == (0, "")
    assert Path("bot/sky.rules").read_text() == paperfoe("import sky.csv").out


def test_a_failure_writes_nothing():
    write("sky.csv", SKY)
    write("prose.md", "No table here.")
    assert paperfoe("import sky.csv -o ./sky.csv").code == 2
    assert paperfoe("import absent.csv -o sky.csv").code == 2
    assert paperfoe("import prose.md -o sky.csv").code == 1
    assert Path("sky.csv").read_text() == SKY


@pytest.mark.parametrize(
    ("words", "encoding", "script"),
    [("Солнце Метель", "cp1251", "Cyrillic"), ("Ensoleillé Gelée", "cp1252", "Western")],
)
def test_a_guess_at_a_code_page_is_told_with_a_word_that_rests_on_it(words, encoding, script):
    table = "d4,Sky\n1-3,{}\n4,{}\n".format(*words.split())
    write("sky.csv", table.encode(encoding))
    ran = paperfoe("import sky.csv")
    assert ran.code == 0 and words.split()[1] in ran.out
    assert ran.err.startswith("sky.csv:2:1: note:") and f"read as {script}" in ran.err
    write("sky.csv", table)
    assert paperfoe("import sky.csv").err == ""


def test_a_player_hears_only_of_a_guess_that_is_not_the_usual_one():
    for words, encoding, is_told in (
        ("Солнце и метель", "cp1251", True),
        ("Tempête et grêle", "cp1252", False),
    ):
        write("bot.rules", f'steps turn:\n    say "{words}"\n'.encode(encoding))
        ran = paperfoe("run bot.rules")
        assert (ran.out, "has been read as" in ran.err) == (f"{words}\n", is_told)
        ran = paperfoe("check --strict bot.rules")
        assert (ran.code, ran.err.count("has been read as")) == (0, 1)
