"""The page's files. Those in `files/page` are the same everywhere, and a host's `main.js` mounts them."""

import json
from contextlib import suppress
from html import escape
from pathlib import Path
from string import Template
from typing import Literal

from paperfoe.game.conversation import views
from paperfoe.game.match import Match
from paperfoe.language import speaking, tr
from paperfoe.language.codes import ENGLISH
from paperfoe.meaning.languages import language_of
from paperfoe.problems import Error
from paperfoe.web.languages import codes_on_offer, language_view, names_of
from paperfoe.web.messages import Greeting, Opening

FOLDER = Path(__file__).parent / "files"
POLICY = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self' data:",
    "connect-src": "'self'",
    "manifest-src": "'self'",
    "base-uri": "'none'",
    "form-action": "'none'",
}


def policy(more: dict[str, str]) -> str:
    """A Content-Security-Policy: with it, no markup that slipped into the page could run or call out."""
    return "; ".join(f"{name} {sources}" for name, sources in (POLICY | more).items())


def page_files(
    kind: Literal["served", "site"], game: Match, start: str | None, security: str
) -> dict[str, bytes]:
    """`start` is the code that `--language` gave."""
    folders = FOLDER / "page", FOLDER / kind
    paths = (path for folder in folders for path in sorted(folder.glob("[!.]*")))
    # Declarations of types are only for the checker.
    files = {path.name: path.read_bytes() for path in paths if path.suffix != ".ts"}
    manifest = '<link rel="manifest" href="manifest.json">' if kind == "site" else ""
    index = Template(files["index.html"].decode())
    filled = index.substitute(_first_screen(game, start), policy=security, manifest=manifest)
    return files | {"index.html": filled.encode(errors="replace")}


def _first_screen(game: Match, start: str | None) -> dict[str, str]:
    """Where no script runs, nothing knows the player's language. So that is said in each."""
    codes, first = codes_on_offer(game.program, start), start or ENGLISH
    greetings: dict[str, Greeting] = {}
    headings, advice = {}, {}
    for code in codes:
        # Whoever picks a damaged one is told so.
        with suppress(Error), speaking(language := language_of(game.program, code)):
            greetings[code] = view = Greeting(**language_view(language), title=views.title(game))
            headings[code] = tr("Starting…")
            words = tr(
                "The bot is getting ready. This page needs JavaScript, "
                "and must be opened from a web address, not from a file."
            )
            advice[code] = f'<p class="loading" lang="{code}" dir="{view["direction"]}">{escape(words)}</p>'
    opening = Opening(start=start, languages=names_of(codes), greetings=greetings)
    return {
        "code": first,
        "direction": greetings[first]["direction"],
        "title": escape(greetings[first]["title"]),
        "heading": escape(headings[first]),
        "advice": "".join([advice.pop(first), *advice.values()]),
        "opening": json.dumps(opening, ensure_ascii=False).replace("<", "\\u003c"),
    }
