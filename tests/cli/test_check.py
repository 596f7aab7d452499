import re
import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest

from paperfoe import load
from support.command_line import paperfoe, write, write_pack

CLEAN = 'steps turn:\n    say "Hold."\n'
WARNED = f"fact spare: yes/no\n{CLEAN}"
BROKEN = "steps turn:\n    say ordr\n"
GAPPED = "fact range: 0 to 9\nrules order:\n    IF range < 9 THEN 1\n"


def found(line):
    problems = paperfoe(f"check --format json {line}").json["problems"]
    return [(Path(one["file"]).as_posix(), one["line"], one["code"]) for one in problems]


@pytest.mark.parametrize("layout", ["text", "json", "github", "sarif"])
@pytest.mark.parametrize(("text", "plain", "strict"), [(CLEAN, 0, 0), (WARNED, 0, 1), (BROKEN, 1, 1)])
def test_the_exit_code_is_the_same_in_every_format(layout, text, plain, strict):
    write("bot.rules", text)
    assert paperfoe(f"check bot.rules --format {layout}").code == plain
    assert paperfoe(f"check bot.rules --format {layout} --strict").code == strict


def test_a_note_never_fails():
    write(
        "bot.rules",
        "fact a: 0 to 99\nfact b: 0 to 99\nrules r:\n    IF a * b >= a THEN 1\n    IF b = 0 THEN 2\n",
    )
    ran = paperfoe("check bot.rules --strict --limit proof_effort=1")
    assert ran.code == 0
    assert "[undecided]" in ran.out


def test_json_has_the_promised_keys():
    write("bot.rules", GAPPED)
    [gap] = paperfoe("check bot.rules --format json").json["problems"]
    assert gap.pop("message")
    assert gap.pop("hint")
    assert gap.pop("column") >= 1
    assert gap == {
        "code": "gap",
        "severity": "error",
        "file": "bot.rules",
        "line": 2,
        "example": {"range": 9},
    }


@pytest.mark.parametrize("command", ["check", "test"])
def test_a_path_with_no_rules_is_never_a_pass(command):
    write("empty/notes.txt", "Nothing here.")
    write("bot.rules", CLEAN)
    write_pack("hollow", "")
    Path("hollow/bot.rules").unlink()
    assert paperfoe(f"{command} bot.rules absent").code == 2
    for path in ("empty", "hollow", "empty/notes.txt"):
        assert paperfoe(f"{command} bot.rules {path}").code in (1, 2)


def test_a_missing_path_is_reported_in_the_format_asked_for():
    assert [one["code"] for one in paperfoe("check absent.rules --format json").json["problems"]] == [
        "bad-file"
    ]


def test_a_folder_is_searched_and_each_pack_checked_once():
    write_pack("one", WARNED)
    write("deep/down/lone.rules", BROKEN)
    write(".git/hidden.rules", BROKEN)
    assert found(". one one/bot.rules") == [
        ("deep/down/lone.rules", 2, "unknown-name"),
        ("one/bot.rules", 1, "unused"),
    ]
    assert "Checked 2 packs: 1 error, 1 warning.\n" in paperfoe("check . one").out


def test_one_broken_manifest_does_not_hide_another_packs_problems():
    write_pack("one", WARNED)
    write_pack("two", CLEAN)
    write("two/pack.yaml", "format: 1\nname: [\n")
    assert {file for file, _, _ in found(".")} == {"one/bot.rules", "two/pack.yaml"}


def test_data_files_are_checked_with_their_lines():
    rules = (
        'fact range: 0 to 9\ndeck orders of Order:\n    speed: 1 to 6\ncards in orders from "cards.yaml"\n'
    )
    write_pack("bot", rules + 'table luck from "luck.csv"\ndefine near = range < 3\n')
    write("bot/cards.yaml", "- name: Walk\n  speed: 1\n")
    write("bot/luck.csv", "d6,luck\n1-6,2\n")
    write("bot/scenarios/demo.yaml", "range: 3\n")
    assert found("bot") == []
    write("bot/cards.yaml", "- name: Walk\n  speed: 9\n")
    write("bot/luck.csv", "d6,luck\n1-3,1\n4-Jun,2\n")
    write("bot/scenarios/demo.yaml", "\nrange: 30\n")
    assert [place[:2] for place in found("bot")] == [("bot/cards.yaml", 2), ("bot/luck.csv", 3)]
    write("bot/cards.yaml", "- name: Walk\n  speed: 1\n")
    write("bot/luck.csv", "d6,luck\n1-6,2\n")
    assert [place[:2] for place in found("bot")] == [("bot/scenarios/demo.yaml", 2)]


def test_a_save_is_checked_against_its_schema():
    write("bot.rules", CLEAN)
    save = load("bot.rules").new_game(seed=1).save()
    write("game.json", save)
    assert paperfoe("check game.json bot.rules") == (0, "Checked 1 pack and 1 save: no problems.\n", "")
    for damaged in (save.replace('"seed": 1', '"seed": "one"'), save[:-5]):
        write("game.json", damaged)
        assert [(file, code) for file, _, code in found("game.json")] == [("game.json", "bad-file")]


def test_a_save_may_be_larger_than_a_file_of_a_pack():
    write("bot.rules", CLEAN)
    save = load("bot.rules").new_game(seed=1).save()
    write("game.json", save)
    assert paperfoe("check game.json --limit file_size=100") == (0, "Checked 1 save: no problems.\n", "")
    write("game.json", save.replace('"seed": 1', '"seed": "one"'))
    status, said, _ = paperfoe("check game.json --limit file_size=100")
    assert status == 1 and "'one' is not of type 'integer'" in said


def test_an_add_on_is_checked_with_its_host_but_not_blamed_for_its_traps():
    table = "table speed:\n    | mood | speed |\n    | Bold | 2 |\n"
    write_pack("host", f"choice Mood: Bold\nfact mood: Mood\nfact spare: yes/no\n{table}")
    write_pack("wary", "extend choice Mood: Wary\n", extends="host")
    assert [code for _, _, code in found("wary")] == ["gap"]
    assert [code for _, _, code in found("host --with wary")] == ["unused", "gap"]


def test_what_errors_held_up_is_said_for_each_pack():
    write("bot.rules", BROKEN)
    write("gapped.rules", GAPPED)
    assert paperfoe("check . --format json").json["skipped"] == [
        {"path": "bot.rules", "part": part, "reason": "errors"} for part in ("schemas", "lints", "proofs")
    ]
    words = "Skipped in `bot.rules` until the errors are mended: data files, traps and proofs."
    assert paperfoe("check .").out.endswith(f"Checked 2 packs: 2 errors.\n{words}\n")
    assert paperfoe("check . --format github").out.endswith(f"::notice title=skipped::{words}\n")
    [invocation] = paperfoe("check . --format sarif").json["runs"][0]["invocations"]
    assert invocation["toolExecutionNotifications"] == [{"level": "warning", "message": {"text": words}}]


def test_a_whole_check_says_nothing_of_skipping():
    write("bot.rules", GAPPED)
    assert paperfoe("check bot.rules --format json").json["skipped"] == []
    for layout in ("text", "github", "sarif"):
        assert "Skipped" not in paperfoe(f"check bot.rules --format {layout}").out


def test_a_github_annotation_points_at_the_words():
    write("a,b/bot.rules", BROKEN)
    line, _ = paperfoe("check a,b --format github").out.splitlines()
    assert line.startswith(
        "::error file=a%2Cb/bot.rules,line=2,endLine=2,col=9,endColumn=12,title=unknown-name::"
    )


@pytest.mark.parametrize(
    "forged", [r"\n::error::forged", r"\r::error::forged", r"%0A::error::forged", r"\n##[error]x"]
)
def test_an_authors_text_cannot_forge_an_annotation(forged):
    write_pack("bot", CLEAN)
    write("bot/scenarios/demo.yaml", f'"x{forged}": 1\n')
    [line] = re.split("[\r\n]", paperfoe("check bot --format github").out.removesuffix("\n"))
    assert line.startswith("::error file=bot/scenarios/demo.yaml,")
    assert "%0A::" not in line or "%0A" not in forged
    assert "error" in unquote(line.partition("title=")[2])
    for layout in ("text", "json", "sarif"):
        text = paperfoe(f"check bot --format {layout}", GITHUB_ACTIONS="true").out
        assert not re.search(r"^\s*::|##\[", text, re.MULTILINE)


def test_sarif_has_a_rule_and_a_region_for_each_result():
    write("my bots/bot.rules", GAPPED + "fact spare: yes/no\n")
    log = paperfoe("check . --format sarif").json
    [run] = log["runs"]
    rules = run["tool"]["driver"]["rules"]
    assert log["version"] == "2.1.0"
    assert [(rules[one["ruleIndex"]]["id"], one["level"]) for one in run["results"]] == [
        ("gap", "error"),
        ("unused", "warning"),
    ]
    assert run["results"][1]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20bots/bot.rules"},
        "region": {"startLine": 4, "startColumn": 6, "endLine": 4, "endColumn": 11},
    }


def test_a_pipe_gets_no_colour():
    write("bot.rules", BROKEN)
    assert "\x1b" not in paperfoe("check bot.rules").out


def located(line, **environment):
    [run] = paperfoe(f"check {line} --format sarif", **environment).json["runs"]
    places = [(one["locations"][0]["physicalLocation"], one["message"]["text"]) for one in run["results"]]
    return [(at["artifactLocation"]["uri"], at["region"]["startLine"], text) for at, text in places]


def test_a_problem_with_no_place_is_located_at_what_was_checked():
    write("bot.rules", CLEAN)
    write_pack("hollow", "")
    Path("hollow/bot.rules").unlink()
    write_pack("bot", CLEAN)
    assert [each[:2] for each in located("bot.rules absent.rules")] == [("absent.rules", 1)]
    assert [each[:2] for each in located("bot.rules hollow")] == [("hollow/pack.yaml", 1)]
    assert [each[:2] for each in located("bot --with absent")] == [("bot/pack.yaml", 1)]
    assert paperfoe("check absent.rules --format github").out.startswith("::error title=bad-file::")


def test_a_problem_inside_a_zip_is_located_at_the_zip():
    write_pack("bot", BROKEN)
    shutil.make_archive("sent", "zip", "bot")
    [(uri, line, text)] = located("sent.zip")
    assert (uri, line) == ("sent.zip", 1) and "bot.rules:2: " in text
    annotation = paperfoe("check sent.zip --format github").out
    assert annotation.startswith("::error file=sent.zip,title=") and "bot.rules:2: " in annotation


def test_a_file_outside_the_working_folder_counts_from_the_repository_or_is_absolute(monkeypatch):
    rules, top = write("bot.rules", BROKEN).resolve(), str(Path.cwd())
    Path("tools").mkdir()
    monkeypatch.chdir("tools")
    assert located("../bot.rules", GITHUB_WORKSPACE=top)[0][:2] == ("bot.rules", 2)
    assert located("../bot.rules", GITHUB_WORKSPACE=None)[0][:2] == (rules.as_uri(), 2)
    annotation = paperfoe("check ../bot.rules --format github", GITHUB_WORKSPACE=None).out
    assert annotation.startswith("::error title=unknown-name::") and "bot.rules:2: " in annotation


def test_past_ten_annotations_of_a_level_the_rest_are_text():
    write("bot.rules", "".join(f"fact spare{n}: yes/no\n" for n in range(13)) + GAPPED)
    out = paperfoe("check bot.rules --format github").out
    assert re.findall(r"^::(\w+)", out, re.MULTILINE) == ["warning"] * 10 + ["error"]
    assert re.findall(r"^bot.rules:(\d+):6: warning", out, re.MULTILINE) == ["11", "12", "13"]


def test_sarif_keeps_the_gravest_of_more_results_than_github_takes(monkeypatch):
    monkeypatch.setattr("paperfoe.cli.annotations.MOST_RESULTS", 1)
    write("bot.rules", "fact spare: yes/no\n" + GAPPED)
    ran = paperfoe("check bot.rules --format sarif")
    assert [one["ruleId"] for one in ran.json["runs"][0]["results"]] == ["gap"]
    assert "leaves out 1 problem" in ran.err
