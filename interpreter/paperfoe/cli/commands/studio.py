"""`paperfoe studio`"""

from pathlib import Path

import click

from paperfoe.cli.output import tell


@click.command(short_help="Write, try and publish a bot in your browser.")
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), help="Use this port.")
@click.option("--no-browser", is_flag=True, help="Print the link without opening it.")
def command(folder: Path | None, port: int | None, no_browser: bool) -> None:
    """Open the studio on FOLDER, which is a bot's or holds a folder for each bot. Without it, this folder."""
    from paperfoe.cli.playing.serving import announce
    from paperfoe.studio.local.lanes import Lanes
    from paperfoe.studio.local.server import THREADS, USUAL_PORT, make_app
    from paperfoe.studio.local.shelf import Shelf
    from paperfoe.web.libraries import editor_files
    from paperfoe.web.listening import listen

    shelf, lanes, libraries = Shelf(folder or Path()), Lanes(), editor_files()
    listener = listen(None, port, USUAL_PORT)
    with listener.socket:
        tell(f"Your work is kept in {shelf.folder}")
        announce(listener, not no_browser)
        try:
            listener.serve(make_app(shelf, lanes, libraries, listener.names), THREADS)
        finally:
            lanes.stop_all()
