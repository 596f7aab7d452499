"""`paperfoe site`"""

from pathlib import Path

import click

from paperfoe.cli.options import input_options, language_option, pack_options
from paperfoe.loading.inputs import Inputs


@click.command(short_help="Make a web app that plays a pack, for any static host.")
@pack_options
@click.option(
    "-o",
    "--output",
    metavar="FOLDER",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write. A site that is already there is replaced.",
)
@click.option(
    "--self-contained",
    is_flag=True,
    help="Put Pyodide in the site, instead of loading it from Pyodide's public CDN.",
)
@click.option(
    "--runtime",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The same, with the Pyodide in this folder, so that nothing is downloaded.",
)
@language_option
@input_options
def command(
    pack: str,
    addons: tuple[str, ...],
    inputs: Inputs,
    output: Path,
    self_contained: bool,
    runtime: Path | None,
    language: str | None,
) -> None:
    """Write a web app that plays PACK in a browser, saves there, and works offline after the first visit.

    --scenario, --facts, --set and --seed say how a visitor's first game starts.
    The site offers every language that PACK has, and starts in the browser's unless --language is given.
    """
    from paperfoe.cli.downloading import download_bars
    from paperfoe.cli.sites import write_and_tell
    from paperfoe.loading.packs import load_program
    from paperfoe.web.libraries import pyodide_folder
    from paperfoe.web.site import site_files

    program = load_program(pack, addons)
    if self_contained and not runtime:
        with download_bars() as progress:
            runtime = pyodide_folder(progress)
    write_and_tell(output, site_files(program, inputs, runtime, language))
