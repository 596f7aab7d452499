"""The commands in the pre-commit hooks and in the workflow pass a good pack, and stop a bad one."""

import yaml

from support.command_line import paperfoe, write, write_pack
from support.snippets import ROOT

GOOD = 'steps turn:\n    say "Hold."\n\nexample "He holds":\n    do turn\n    expect said "Hold."\n'


def exit_codes(lines):
    return [paperfoe(line.removeprefix("paperfoe ")).code for line in lines]


def test_the_hooks():
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    lines = [hook["entry"] + " bot/bot.rules" * hook.get("pass_filenames", True) for hook in hooks]
    write_pack("bot", GOOD)
    assert exit_codes(lines) == [0, 0, 0]
    write("bot/bot.rules", "steps turn\n")
    assert exit_codes(lines) == [1, 1, 1]


def test_the_workflow():
    workflow = yaml.safe_load((ROOT / "interpreter/paperfoe/sharing/workflow.yml").read_text())
    steps = workflow["jobs"]["packs"]["steps"]
    lines = [step["run"] for step in steps if step.get("run", "").startswith("paperfoe ")]
    write_pack("bot", GOOD)
    assert exit_codes(lines) == [0, 0]
    write("bot/bot.rules", GOOD + "    expect 1 = 2\n\nfact spare: yes/no\n")
    assert exit_codes(lines) == [1, 1]
