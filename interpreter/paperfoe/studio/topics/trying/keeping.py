"""The turn or the case on show, as an example for the bot's own files."""

from paperfoe.files.pack import Pack
from paperfoe.game.saves.format import read_save
from paperfoe.meaning.program import Program
from paperfoe.problems import Error, fail
from paperfoe.studio.desk import Desk
from paperfoe.studio.messages import Case
from paperfoe.studio.service import offered
from paperfoe.studio.topics.trying.cases import rehearsed
from paperfoe.studio.topics.trying.game import Table
from paperfoe.studio.topics.trying.messages import Memory, NewExample


@offered
def keep_turn(desk: Desk, memory: Memory, title: str) -> NewExample:
    """Of several that are shown together, it is the last that gave an order."""
    from paperfoe.analysis.replaying.example import example_of
    from paperfoe.analysis.replaying.kept import kept_in

    program = _ready_for(desk, title)
    session = desk.kept(Table).session_for(desk, memory, {"do": "look"})
    assert session
    game = session.game
    save = read_save(game.save(), "The game in progress")
    on_show = [] if game.is_choosing else kept_in(save)[-len(game.in_one_go()) :]
    telling = on_show[-1:] if game.played.problems else [each for each in on_show if each.turn.orders]
    if not telling:
        fail("trying.nothing_to_keep", None)
    try:
        written, problems = example_of(program, save, telling[-1], title)
    except Error:
        if telling[-1].is_over or game.played.problems:
            raise
        fail("trying.finish_first", None)
    fails = problems[0].message if problems else None
    return NewExample(path=_examples_file(desk.pack), text=written.text, files=written.files, fails=fails)


@offered
def keep_case(desk: Desk, case: Case, title: str) -> NewExample:
    from paperfoe.analysis.examples.writing import Written, problems_of

    program = _ready_for(desk, title)
    rehearsal = rehearsed(desk.snapshot, case)[0]
    text = rehearsal.as_example(title)
    found = problems_of(program, Written(text, program.packs[-1], case["files"]))
    if found and not rehearsal.problems:
        fail("trying.will_not_keep", None, reason=found[0].message)
    fails = found[0].message if found else None
    return NewExample(path=_examples_file(desk.pack), text=text, files=case["files"], fails=fails)


def _ready_for(desk: Desk, title: str) -> Program:
    try:
        program = desk.program
    except Error:
        fail("trying.mend_first", None)
    if any(example.name == title for example in program.examples):
        fail("trying.title_taken", None, title=title)
    return program


def _examples_file(pack: Pack) -> str:
    """A bot that sorts its examples into a folder gets a file there for those that were kept."""
    has_folder = any(path.startswith("examples/") for path in pack.rule_files)
    usual = "examples/kept.rules" if has_folder else "examples.rules"
    return next((path for path in pack.rule_files if path.lower() in ("examples.rules", usual)), usual)
