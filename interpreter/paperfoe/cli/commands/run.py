"""`paperfoe run`"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

import click

from paperfoe.cli.exits import exit_code, stopped
from paperfoe.cli.options import input_options, language_option, pack_options
from paperfoe.cli.output import complain, show_problems, tell, tell_json
from paperfoe.language import speaking, spoken, tr, tr_list
from paperfoe.loading.inputs import Inputs
from paperfoe.problems import Error, problem

if TYPE_CHECKING:
    from paperfoe.engine.run import Run
    from paperfoe.engine.trace import Trace
    from paperfoe.engine.umpires.scripted import ScriptedUmpire
    from paperfoe.meaning.program import Block, Program
    from paperfoe.meaning.values import Value

MOST_IN_FULL = 100
"""A turn whose explanation has more lines than this is explained in brief."""


def _read_rolls(ctx: click.Context, param: click.Parameter, written: tuple[str, ...]) -> list[int | str]:
    """What is not a whole number is left for a die with faces of its own, such as `-1` or `Skull`."""
    faces = ["100" if face == "00" else face for face in " ".join(written).replace(",", " ").split()]
    return [int(face) if re.fullmatch("[0-9]{1,16}", face) else face for face in faces]


def _refuse_stray_faces(rolls: list[int | str], program: Program, block: Block) -> None:
    """Unless some die has faces of its own, a word among the rolls is a slip in the command."""
    if word := next((face for face in rolls if isinstance(face, str)), None):
        from paperfoe.analysis.parts import loose_expressions, parts
        from paperfoe.meaning.code import Function

        written = [block.body, *(each.body for each in program.all_blocks()), *loose_expressions(program)]
        if not any(call.name == "faces" for call in parts(written, Function)):
            hint = f"{word!r} is not a die's face. Give one number per die, as in 3,5."
            raise click.BadParameter(hint, param_hint="'--rolls'")


def _read_answers(ctx: click.Context, param: click.Parameter, written: tuple[str, ...]) -> list[str]:
    """Commas part the answers, except inside brackets or double quotes."""
    answers = []
    for text in filter(None, written):
        start = depth = 0
        for mark in re.finditer(r'"[^"]*"|[][(){},]', text):
            if mark[0] == "," and depth <= 0:
                answers.append(text[start : mark.start()].strip())
                start = mark.end()
            depth += (mark[0] in "([{") - (mark[0] in ")]}")
        answers.append(text[start:].strip())
    return answers


@click.command(short_help="Make one decision, without asking anything.")
@pack_options
@click.argument("what", required=False)
@input_options
@click.option("--rolls", metavar="3,5", multiple=True, callback=_read_rolls, help="What each die shows.")
@click.option(
    "--answers", metavar="yes,7", multiple=True, callback=_read_answers, help="Answers, in the order asked."
)
@click.option(
    "--cards", metavar="Rally,Raid", multiple=True, callback=_read_answers, help="Cards, in the order drawn."
)
@click.option("--why", is_flag=True, help="Also say how the rules got there.")
@language_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    pack: str,
    addons: tuple[str, ...],
    what: str | None,
    inputs: Inputs,
    rolls: list[int | str],
    answers: list[str],
    cards: list[str],
    why: bool,
    language: str | None,
    as_json: bool,
) -> None:
    """Make one decision, without asking anything.

    WHAT is an expression, or the name of a block of steps. By default it is the bot's turn.
    A long turn is explained in brief, order by order, unless you name it as `turn`.
    """
    from paperfoe.checker.request import request
    from paperfoe.engine.run import Run
    from paperfoe.engine.trace import Trace
    from paperfoe.engine.umpires.base import NeedsFact, RandomUmpire
    from paperfoe.engine.umpires.scripted import ScriptedUmpire, Typed
    from paperfoe.game.bot import seed_or_fresh
    from paperfoe.loading.packs import load_program
    from paperfoe.meaning.languages import language_of

    dice = RandomUmpire(seed_or_fresh(inputs.seed))
    umpire = ScriptedUmpire(rolls, (card.strip('"') for card in cards), map(Typed, answers), then=dice)
    run = None
    try:
        program = load_program(pack, addons)
        block, supplied = request(program, "turn" if what is None else what), inputs.supplied(program)
        _refuse_stray_faces(rolls, program, block)
        # Only from here, since the expression and the facts files mean the same in every language.
        click.get_current_context().with_resource(speaking(language_of(program, language)))
        run = Run(program, umpire, trace=Trace() if why or as_json else None, for_player=spoken() is not None)
        run.supply(supplied)
        run.start_turn()
        value = run.perform(block, undo=False).value
    except Error as error:
        if as_json:
            tell_json(stopped(error) | (_record(run, dice.seed) if run else {}))
        else:
            _tell_story(run, [], why)
            show_problems(error.problems)
            if isinstance(error, NeedsFact):
                flags = tr_list([*["--set", "--facts"] * (error.question.kind == "fact"), "--answers"], "or")
                complain("  " + tr("Use {flags}, or let `paperfoe play` ask you.", flags=flags))
        raise click.exceptions.Exit(exit_code(error)) from None
    if as_json:
        from paperfoe.meaning.reading.plain import plain

        tell_json({"status": "done", "value": plain(value)} | _record(run, dice.seed))
    else:
        _tell_story(
            run, [] if block.gives is None else _in_full(value), why, dice.seed if what is None else None
        )
    _warn_of_script(umpire, dice.seed, rolled_more=bool((rolls or cards) and dice.used))


def _in_full(value: Value) -> list[str]:
    """In text a record shows only its name, but here it is the whole result."""
    from paperfoe.meaning.telling import told, told_name
    from paperfoe.meaning.values import Record

    if not isinstance(value, Record):
        return [told(value)]
    return [
        f"{told_name(field, field.name)}: {told(value[field.index])}" for field in value.type.fields.values()
    ]


def _tell_story(run: Run | None, result: list[str], why: bool, seed: int | None = None) -> None:
    """With the `seed` that would show it in full, a long explanation is told in brief."""
    from paperfoe.meaning.telling import told

    if run is None:
        return
    for line in (*map(told, run.said), *result):
        tell(line)
    if why and run.trace is not None:
        from paperfoe.game.why.report import explain

        lines = explain(run.trace) or ["No rule was needed."]
        if seed is not None and run.said and len(lines) > MOST_IN_FULL:
            lines = _in_brief(run.trace, run.said)
            lines += [
                "",
                f"That is in brief. For every step, run it again with `turn --seed {seed}` after the pack.",
            ]
        else:
            lines = [f"  {line}" for line in lines]
        tell("\n".join(["\nWhy:", *lines]))


def _in_brief(trace: Trace, said: list[str]) -> list[str]:
    from paperfoe.game.why.report import as_lines
    from paperfoe.game.why.summary import summary_of

    lines = []
    headings = [*(f"{number:2}. {order}" for number, order in enumerate(said, 1)), "After that:"]
    for heading, reasons in zip(headings, summary_of(trace, len(said)), strict=True):
        lines += [f"  {heading}", *(f"      {line}" for line in as_lines(reasons))] if reasons else []
    return lines


def _record(run: Run, seed: int) -> dict[str, Any]:
    """All that is known of a run, however it ended."""
    from paperfoe.game.orders import orders_of
    from paperfoe.game.why.report import as_json
    from paperfoe.meaning.telling import told

    return {
        "said": [*map(told, run.said)],
        "orders": [order.to_json() for order in orders_of(run.said, run.trace)],
        "finished": run.state.finished is not None,
        "facts": run.state.as_facts(run.program),
        "seed": seed,
        "trace": as_json(run.trace or []),
    }


def _warn_of_script(umpire: ScriptedUmpire, seed: int, rolled_more: bool) -> None:
    """A script that does not fit the run is probably a slip, though the result stands."""
    left = {flag: umpire.left(flag) for flag in ("rolls", "cards", "answers")}
    show_problems(
        problem("cli.script_left_over", None, flag=flag, values=", ".join(map(str, values)))
        for flag, values in left.items()
        if values
    )
    if rolled_more:
        flags = tr_list(f"--{flag}" for flag in ("rolls", "cards") if umpire.script[flag])
        complain(
            tr(
                "Chance decided what {flags} did not. To repeat this run, add --seed {seed}.",
                flags=flags,
                seed=str(seed),
            )
        )
