"""A designer in the studio has no terminal, so no problem may send them to one."""

import re

from paperfoe.problems import problem
from paperfoe.problems.catalogue import FOLDER, entries
from paperfoe.studio.topics.importing import REWORDED

COMMAND = re.compile(r"`paperfoe |(^|[ `])--[a-z]")
ONLY_FROM_COMMANDS = re.compile(
    r"(cli|sharing)\..*|web\.(cannot_listen|no_runtime)|game\.(damaged|kept_beside)|claims\.paste"
    r"|changes\.(too_old|nothing_said|no_steps|no_git|no_repository|unknown_revision|not_there_yet)"
    r"|files\.not_a_pack|limits\.not_reached|tuning\.(one_at_a_time|aim_alone)"
)


def test_no_problem_that_the_studio_can_meet_names_a_command():
    naming = {
        f"{path.stem}.{name}"
        for path in FOLDER.glob("*.toml")
        for name, entry in entries(path.stem).items()
        if COMMAND.search(f"{entry['message']} {entry.get('studio_hint', entry.get('hint'))}")
    }
    assert {kind for kind in naming if not ONLY_FROM_COMMANDS.fullmatch(kind)} == REWORDED.keys()


def test_a_suggestion_comes_before_the_studio_s_own_hint():
    assert problem("tuning.no_piece", None, suggestion="Ada").studio_hint == "Did you mean `Ada`?"
