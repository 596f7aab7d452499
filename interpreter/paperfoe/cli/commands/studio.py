"""`paperfoe studio`"""

from pathlib import Path

import click

from paperfoe.cli.output import tell


@click.command(short_help="Write, try and publish a bot in your browser.")
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), help="Use this port.")
@click.option("--no-browser", is_flag=True, help="Print the link without opening it.")
@click.option(
    "-o",
    "--output",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the studio as a site for any static host, instead of opening it.",
)
def command(folder: Path | None, port: int | None, no_browser: bool, output: Path | None) -> None:
    """Open the studio on FOLDER, which is a bot's or holds a folder for each bot. Without it, this folder."""
    if output is None:
        _serve(folder or Path(), port, no_browser)
    elif folder or port is not None:
        raise click.UsageError(
            "With -o, give no other folder and no --port: that studio keeps bots in the browser."
        )
    else:
        _write(output)


def _write(output: Path) -> None:
    from paperfoe.cli.downloading import download_bars
    from paperfoe.cli.sites import write_and_tell
    from paperfoe.studio.static.building import static_files

    with download_bars() as progress:
        files = static_files(progress)
    write_and_tell(output, files)


def _serve(folder: Path, port: int | None, no_browser: bool) -> None:
    from paperfoe.cli.downloading import download_bars
    from paperfoe.cli.playing.serving import announce
    from paperfoe.studio.local.lanes import Lanes
    from paperfoe.studio.local.server import THREADS, make_app
    from paperfoe.studio.local.shelf import Shelf
    from paperfoe.web.libraries import editor_files
    from paperfoe.web.listening import listen

    shelf, lanes = Shelf(folder), Lanes()
    with download_bars() as progress:
        libraries = editor_files(progress)
    listener = listen(None, port, shelf.usual_port)
    with listener.socket:
        tell(f"Your work is kept in {shelf.folder}")
        announce(listener, not no_browser)
        try:
            listener.serve(make_app(shelf, lanes, libraries, listener.names), THREADS)
        finally:
            lanes.stop_all()
