"""The terminal's part of `play --web`: it says where the page is, and opens it."""

import os
import sys
import threading
import webbrowser
from collections.abc import Callable, Sequence

import click
import segno

from paperfoe.cli.output import tell, wants_colour
from paperfoe.cli.playing.save_file import SaveFile
from paperfoe.cli.playing.screen import at_keyboard
from paperfoe.game.conversation import views
from paperfoe.game.match import Match
from paperfoe.language import tr
from paperfoe.loading.inputs import Inputs
from paperfoe.printing.pages import aid_html
from paperfoe.web.languages import starting_code
from paperfoe.web.listening import Listener, listen
from paperfoe.web.reloading import Reloader
from paperfoe.web.served import ServedSession
from paperfoe.web.server import make_app

BLOCKS = " ▄▀█"
"""Two squares of a QR code to a letter, one above the other."""


def play_on_page(
    open_game: Callable[[], tuple[Match, SaveFile]],
    pack: str,
    addons: Sequence[str],
    inputs: Inputs,
    host: str | None,
    port: int | None,
    language: str | None,
    open_browser: bool,
) -> None:
    """The port is taken first, so that a busy one leaves the save untouched."""
    listener = listen(host, port)
    with listener.socket:
        game, file = open_game()
        tell(tr("{title} (seed {seed})", title=views.title(game), seed=str(game.seed)), "magenta")
        tell(tr("Saved after every answer to {path}", path=str(file.path)))
        session = ServedSession(
            game, file, inputs, file.path, aid_html, starting_code(game.program, language)
        )
        app = make_app(session, Reloader(session, pack, addons).look, listener.names, listener.token)
        announce(listener, open_browser)
        listener.serve(app)


def announce(listener: Listener, open_browser: bool) -> None:
    first, *others = listener.links
    tell(opening := tr("The page is at {link}", link=first))
    for link in others:
        tell(tr("or {link}", link=link).rjust(len(opening) - len(first) + len(link)))
    if listener.token:
        tell(tr("Scan this with a phone on the same network. Anyone who has the link can play your game."))
        _show_code(first)
    tell(tr("Press Ctrl-C to stop."))
    if open_browser and _has_screen():
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[first], daemon=True).start()


def _show_code(link: str) -> None:
    """The light squares are drawn. Its own colours keep the code readable on a light terminal."""
    rows = [[not dark for dark in row] for row in segno.make_qr(link).matrix_iter(border=3)]
    for upper, lower in zip(rows[::2], [*rows[1::2], rows[0]], strict=True):
        line = "".join(BLOCKS[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        click.echo(click.style(line, fg="bright_white", bg="black") if wants_colour(sys.stdout) else line)


def _has_screen() -> bool:
    """Without one, a text browser would take over the terminal."""
    graphical = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    return at_keyboard() and bool(graphical)
