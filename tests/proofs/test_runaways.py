"""Packs that would keep `check` busy for ever. A small `proof_effort` makes each case quick."""

import json
import os
import signal
import subprocess
import sys

import pytest

from paperfoe.analysis.checking import check_program
from paperfoe.files.limits import changed_limits
from support import program_of
from support.command_line import paperfoe, write_pack

XY = "fact x: number\nfact y: number\n"
PIGEONS = "".join(f"fact p{n}: 1 to 15\n" for n in range(16)) + "".join(
    f"define apart{n} = apart{n - 1} AND {' AND '.join(f'p{n} != p{other}' for other in range(n))}\n"
    for n in range(1, 16)
)
PIGEONS += "define apart0 = yes\n"


def rules(condition, name="r"):
    return f"rules {name}:\n    IF {condition} THEN 1\n    OTHERWISE 2\n"


def chain(first, step, length, facts=XY):
    lets = "".join(f"    let a{n + 1} = {step.replace('A', f'a{n}')}\n" for n in range(length))
    return f"{facts}rules r:\n    let a0 = {first}\n{lets}    IF a{length} = a0 THEN 1\n    OTHERWISE 2\n"


def checked(text, effort=300_000):
    with changed_limits(proof_effort=effort):
        return [found for found in check_program(program_of(text)) if found.code != "unused"]


@pytest.mark.parametrize(
    ("first", "step", "length"),
    [
        ("x + 1.1", "A * A", 10),
        ("x + y", "A ^ 4", 6),
        ("x + y", "1 / A + A", 25),
        ("x", "A * 1.000000007", 99),
    ],
)
def test_bulky_arithmetic_is_never_put_to_the_solver(first, step, length):
    [note] = checked(chain(first, step, length), effort=10**12)
    assert (note.kind, note.code, note.severity) == ("proofs.too_hard", "undecided", "note")


RUNAWAYS = {
    "rounding": chain("x", "round(A * 1.7 + y / 3)", 60),
    "polynomials": XY + rules("(x + y * 1.37) ^ 4 * (x - y) = 7.1 * y ^ 3 + 1 AND x ^ 4 * y - y ^ 3 = 2.77"),
    "calls": XY
    + "define a0(n: number) = n\n"
    + "".join(f"define a{n + 1}(n: number) = a{n}(n + 1) + a{n}(n * 2)\n" for n in range(40))
    + rules("a40(x) > 5"),
    "records": XY
    + "record R0:\n    a: number\ndefine a0 = R0(a: x)\n"
    + "".join(
        f"record R{n + 1}:\n    a: R{n}\n    b: R{n}\ndefine a{n + 1} = R{n + 1}(a: a{n}, b: a{n})\n"
        for n in range(40)
    )
    + rules("a40 = a40"),
    "search": PIGEONS + rules("apart15"),
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_proof_is_undecided(name):
    assert [found.code for found in checked(RUNAWAYS[name])] == ["undecided"]


def test_a_circle_is_still_proved():
    [gap] = checked(
        f"{XY}rules r:\n    IF x * x + y * y <= 36 THEN 1\n    IF x * x + y * y > 99 THEN 2\n", 5_000_000
    )
    assert gap.severity == "error" and "above 36 up to 99" in gap.message


def test_many_hard_blocks_share_one_budget_and_leave_enough_for_an_easy_one():
    hard = "".join(rules("apart15", f"r{n}") for n in range(30))
    *undecided, rest, gap = checked(f"{PIGEONS}{hard}rules easy:\n    IF p0 > 1 THEN 1\n")
    assert {found.kind for found in undecided} == {"proofs.undecided"} and len(undecided) < 10
    assert f"left {30 - len(undecided)} blocks unproved: `r{len(undecided)}`," in rest.message
    assert gap.code == "gap"


def test_a_lint_that_runs_out_says_so():
    rolls = "".join(f"    IF d{sides} > 1 THEN stop\n" for sides in range(2, 400))
    messages = [found.message for found in checked(f"steps turn:\n{rolls}", effort=20_000)]
    assert any("for `rolled-twice` ran out of effort" in message for message in messages)


def test_the_bounds_of_repeated_squares_are_not_worked_out():
    lets = "".join(f"    let a{n + 1} = a{n} * a{n}\n" for n in range(60))
    text = f"fact x: 2 to 9\nfact o: 0 to 5 = 0\nsteps turn:\n    let a0 = x\n{lets}    set o to a60 / 3\n"
    assert checked(text) == []


def test_slow_examples_and_trials_are_counted():
    slow = "define slow = sum(i * j for each i in 1 to 300 for each j in 1 to 300)\n"
    examples = "".join(f'example "No. {n}":\n    expect slow > 0\n' for n in range(1_000))
    blocks = "".join(rules("slow < distance(a, b)", f"r{n}") for n in range(100))
    found = checked(f"fact a: point\nfact b: point\n{slow}{blocks}{examples}", effort=100_000)
    assert "proofs.cut_short" in [each.kind for each in found]


INTERRUPTED = """
import signal, sys, threading, z3
from paperfoe.cli.main import main

def check(solver, real=z3.Solver.check):
    z3.Solver.check = real
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    return real(solver)

signal.signal(signal.SIGINT, signal.default_int_handler)
z3.Solver.check = check
main(sys.argv[1:])
"""


@pytest.mark.parametrize("command", ["check", "pack", "install"])
def test_ctrl_c_ends_a_proof_that_would_take_hours(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pack("bot", PIGEONS + rules("apart15"))
    line = [sys.executable, "-c", INTERRUPTED, command, "./bot", "--limit", "proof_effort=99999999999"]
    ran = subprocess.run(line, capture_output=True, text=True, timeout=120, check=False)
    assert (ran.returncode, ran.stdout, ran.stderr.strip()) == (130, "", "Stopped.")


@pytest.mark.skipif(os.name != "posix", reason="needs a signal from outside")
def test_ctrl_c_ends_the_language_server():
    message = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}})
    line = [sys.executable, "-m", "paperfoe", "lsp"]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as server:
        server.stdin.write(f"Content-Length: {len(message)}\r\n\r\n{message}".encode())
        assert server.stdout.readline().startswith(b"Content-Length")
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == -signal.SIGINT


def test_install_says_when_its_check_did_not_finish(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pack("bot", PIGEONS + rules("apart15"))
    ran = paperfoe("install ./bot --limit proof_effort=100000")
    assert ran.code == 0 and "did not finish" in ran.err
