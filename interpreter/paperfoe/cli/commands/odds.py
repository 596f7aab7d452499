"""`paperfoe odds`"""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from paperfoe.cli.exits import exit_code, stopped
from paperfoe.cli.options import input_options, pack_options
from paperfoe.cli.output import show_problems, tell, tell_json
from paperfoe.loading.inputs import Inputs
from paperfoe.problems import Error

if TYPE_CHECKING:
    from paperfoe.analysis.odds import Odds

BAR_WIDTH = 24


@click.command(short_help="Work out the exact chance of each result.")
@pack_options
@click.argument("what")
@input_options
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(pack: str, addons: tuple[str, ...], what: str, inputs: Inputs, as_json: bool) -> None:
    """Work out the exact chance of each result.

    WHAT is an expression, or the name of a block of steps, whose result is what it says, unless it gives one.
    """
    from paperfoe.analysis.odds import odds_of
    from paperfoe.checker.request import request
    from paperfoe.loading.packs import load_program

    try:
        program = load_program(pack, addons)
        odds = odds_of(program, request(program, what), inputs.supplied(program))
    except Error as error:
        if not as_json:
            raise
        tell_json(stopped(error))
        show_problems(error.problems)
        raise click.exceptions.Exit(exit_code(error)) from None
    if as_json:
        found = odds.to_plain()
        outcomes = [each | {"chance": str(each["chance"])} for each in found["outcomes"]]
        tell_json({"outcomes": outcomes, "average": None if odds.average is None else str(odds.average)})
    else:
        _tell_odds(odds)


def _tell_odds(odds: Odds) -> None:
    from paperfoe.analysis.odds.chart import chart_of
    from paperfoe.analysis.outcomes import percent
    from paperfoe.cli.charts import bar, tell_chart

    chart = chart_of(odds)
    longest, exact = max(row.chance for row in chart.rows), chart.has_short_fractions
    rows = [
        (
            words,
            [
                percent(chance),
                bar(float(chance / longest), BAR_WIDTH),
                str(chance) if exact else "",
                at_least and f"at least: {at_least:>6}",
            ],
        )
        for words, chance, at_least in chart.rows
    ]
    tell_chart(rows)
    for note in chart.notes:
        tell(note)
    if not exact:
        tell("The exact fractions are long: add --json to see them.")
    if odds.failures:
        tell()
        show_problems((found for found, _ in odds.failures), as_result=True)
