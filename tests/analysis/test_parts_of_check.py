"""Lints, schemas and proofs each work alone, and a check says which it had to skip."""

import json
import subprocess
import sys
from threading import Thread

import pytest

from paperfoe.analysis.checking import check
from paperfoe.analysis.checking.report import Skipped
from paperfoe.checker.packs import check_packs
from paperfoe.files.pack import Pack
from support import checked, pack_of
from support.command_line import write, write_pack

RULES = """\
fact range: 0 to 9
fact spare: yes/no
rules order:
    IF range < 9 THEN 1
steps turn:
    say "{order}"
"""
FILES = {
    "pack.yaml": "format: 1\nname: bot\nversion: 1.0.0\n",
    "scenarios/far.yaml": "range: 30\n",
}
FOUND_BY = {"schemas": ["bad-value"], "lints": ["unused"], "proofs": ["gap"]}
ALONE = {
    "schemas": "from paperfoe.analysis.checking.schemas import check_data as part",
    "lints": "from paperfoe.analysis.lints import lint as part",
    "proofs": "from paperfoe.analysis.proofs import prove as part",
}


def codes(report):
    return sorted(found.code for found in report.problems)


def python_without(modules, script, *arguments):
    """In a new process, where importing any of these modules fails."""
    script = f"import sys\nsys.modules.update(dict.fromkeys({modules}))\n{script}"
    ran = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=False
    )
    assert "Traceback" not in ran.stderr, ran.stderr
    return ran


def command_without(modules, line):
    return python_without(modules, "from paperfoe.cli.main import main\nmain(sys.argv[1:])", *line.split())


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("part", "blocked"), [("schemas", ["z3"]), ("lints", ["z3", "jsonschema"]), ("proofs", ["jsonschema"])]
)
def test_a_part_works_alone_without_the_others_libraries(part, blocked):
    contents = {path: text.encode() for path, text in {"bot.rules": RULES, **FILES}.items()}
    script = f"""{ALONE[part]}
from paperfoe.checker.packs import check_packs
from paperfoe.files.pack import Pack
print(*sorted(found.code for found in part(check_packs([Pack.from_contents("bot", {contents})]))))"""
    assert python_without(blocked, script).stdout.split() == FOUND_BY[part]


@pytest.mark.parametrize("part", FOUND_BY)
def test_only_the_part_asked_for_runs_and_the_others_do_not_count_as_skipped(part):
    report = check(checked(RULES, files=FILES), [part])
    assert (codes(report), report.skipped) == (FOUND_BY[part], [])


def test_errors_hold_up_every_part():
    program = checked(RULES + "define d = slip\n", files=FILES)
    report = check(program)
    assert codes(report) == ["unknown-name"]
    assert [(each.part, each.reason) for each in report.skipped] == [(part, "errors") for part in FOUND_BY]
    assert check(program, ["proofs"]).skipped == [Skipped("proofs")]


@pytest.mark.parametrize(
    ("blocked", "library", "part", "lost"),
    [("z3", "z3", "proofs", {"gap"}), ("rpds", "jsonschema", "schemas", set())],
)
def test_a_missing_library_costs_only_what_needs_it(here, blocked, library, part, lost):
    """A browser has jsonschema, but not the rpds that it imports."""
    for path, text in {"bot.rules": RULES, **FILES}.items():
        write(f"bot/{path}", text)
    said = json.loads(command_without([blocked], "check bot --format json").stdout)
    everything = {code for some in FOUND_BY.values() for code in some}
    assert {found["code"] for found in said["problems"]} == (everything - lost) | {"undecided"}
    assert said["skipped"] == [{"path": "bot", "part": part, "reason": "missing-library", "library": library}]


def test_a_clean_pack_with_skipped_parts_passes_but_does_not_read_as_clean(here):
    write_pack("bot", 'steps turn:\n    say "Hold."\n')
    text, github, sarif = (
        command_without(["z3", "jsonschema"], f"check bot --strict --format {layout}")
        for layout in ("text", "github", "sarif")
    )
    assert (text.returncode, github.returncode, sarif.returncode) == (0, 0, 0)
    assert text.stdout.endswith("Checked 1 pack: 2 notes.\n")
    [invocation] = json.loads(sarif.stdout)["runs"][0]["invocations"]
    for said in (text.stdout, github.stdout, str(invocation["toolExecutionNotifications"])):
        assert "The proofs were skipped" in said and "The schemas were skipped" in said


def test_a_save_is_not_passed_without_its_schema(here):
    write("game.json", '{"format": 1, "turns": "none"}')
    assert command_without(["jsonschema"], "check game.json").stdout.endswith("Checked 1 save: 1 note.\n")


def test_install_says_when_the_proofs_were_skipped(here):
    write_pack("bot", RULES)
    ran = command_without(["z3"], "install ./bot")
    assert ran.returncode == 0 and "Its check did not finish" in ran.stderr


def test_a_failed_import_of_our_own_is_no_skip(monkeypatch):
    monkeypatch.setitem(sys.modules, "paperfoe.analysis.proofs", None)
    with pytest.raises(ImportError):
        check(checked(RULES))


def test_proofs_run_where_no_thread_can_start(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(Thread, "start", refuse)
    assert codes(check(checked(RULES), ["proofs"])) == ["gap"]


def test_files_of_one_name_in_two_packs_are_kept_apart():
    def addon(name, comment):
        return Pack.from_contents(name, {"more.rules": f"fact spare: yes/no  # {comment}\n".encode()})

    addons = [addon("one", "ignore: unused"), addon("two", "Two's."), addon("three", "Three's.")]
    found = check(check_packs([pack_of("define d = 1\n"), *addons]), ["lints"]).problems
    assert [each.place.source for each in found] == [pack.source("more.rules") for pack in addons[1:]]
