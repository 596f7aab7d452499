"""What a site's worker starts. Like `cli`, it stands above the page and printing, and joins them."""

from paperfoe.meaning.program import Program, Supplied
from paperfoe.web.in_browser import App
from paperfoe.web.spare import fetch_when_imported

__all__ = ["fetch_when_imported", "lazy_aid", "open_app"]


def open_app(folder: str, saved: str | None, zips: str | None = None, at: str | None = None) -> App:
    return App(folder, saved, zips, lazy_aid, at)


def lazy_aid(program: Program, supplied: Supplied) -> str:
    """Printing takes a browser seconds to import, so it waits until the player opens Rules."""
    from paperfoe.printing.pages import aid_html

    return aid_html(program, supplied)
