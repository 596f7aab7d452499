from pathlib import Path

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
