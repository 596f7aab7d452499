"""`paperfoe print`"""

from pathlib import Path

import click

from paperfoe.cli.options import input_options, language_option, pack_options
from paperfoe.cli.output import complain, show_problems
from paperfoe.loading.inputs import Inputs
from paperfoe.problems.english import counted


@click.command("print", short_help="Make a bot sheet and cards, for play with no device.")
@pack_options
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write, ending in .pdf or .html.",
)
@click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", show_default=True
)
@click.option("--full", is_flag=True, help="List all the rules, in place of the pack's aid.")
@click.option("--short", is_flag=True, help="List only the rules that the usual options reach.")
@language_option
@input_options
def command(
    pack: str,
    addons: tuple[str, ...],
    output: Path,
    paper: str,
    full: bool,
    short: bool,
    language: str | None,
    inputs: Inputs,
) -> None:
    """Make a bot sheet and cards, for play with no device.

    A pack with an aid.md is printed as that player aid, and any other as a list of its rules.
    Choose the pack's options with --set, and the rules for other options are left out.
    """
    from paperfoe.files.writing import write_whole
    from paperfoe.language import speaking
    from paperfoe.loading.packs import load_program
    from paperfoe.meaning.languages import language_of
    from paperfoe.printing.aid import as_designed
    from paperfoe.printing.composing import compose
    from paperfoe.printing.pages import as_html, as_pdf
    from paperfoe.printing.typesetting import font_warnings

    lay_out = {".pdf": as_pdf, ".html": as_html, ".htm": as_html}.get(output.suffix.lower())
    if lay_out is None:
        raise click.BadParameter("the name must end in .pdf or .html.", param_hint="-o")
    program = load_program(pack, addons)
    supplied = inputs.supplied(program)
    with speaking(language_of(program, language)):
        sheet = compose(program, supplied, short=short) if full or short else as_designed(program, supplied)
    write_whole(output, lay_out(sheet, paper))
    show_problems([*sheet.warnings, *(font_warnings(sheet) if lay_out is as_pdf else ())])
    cards = sum(face.copies for face in sheet.cards)
    advice = f", with {counted(cards, 'card')}. Print it at actual size" if cards else ""
    if any(face.back for face in sheet.cards):
        advice += ", on both sides, turning on the long edge"
    complain(f"Wrote {output}{advice}.")
