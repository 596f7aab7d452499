"""Bots that come from elsewhere, in a zip or a link. None of this touches the desk's own files."""

import json
from base64 import b64decode
from typing import TypedDict

from paperfoe.files.finding import built_in, open_packs
from paperfoe.files.pack import Pack
from paperfoe.loading.inputs import Inputs
from paperfoe.sharing.links import read_link
from paperfoe.sharing.unpacking import Found, described, packs_in_zip
from paperfoe.sharing.zipping import checksum, zip_of
from paperfoe.site_main import lazy_aid
from paperfoe.studio.desk import Desk, pack_of
from paperfoe.studio.messages import FileContent
from paperfoe.studio.service import content_of, offered
from paperfoe.web.in_browser import BrowserGame
from paperfoe.web.messages import Handled


class Arrival(TypedDict):
    """`needs` names the packs that it extends or uses."""

    name: str
    title: str
    needs: list[str]
    files: dict[str, FileContent]


class LinkedBot(TypedDict):
    """`key` is the same for any link that holds the same files."""

    name: str
    title: str
    key: str


@offered
def from_zip(desk: Desk, name: str, base64: str) -> list[Arrival]:
    """A built-in pack that only came along with an add-on is left out."""
    found = packs_in_zip(b64decode(base64), name)
    needed = {name for each in found for name in each.needs}
    return [_arrival(each) for each in found if not (each.name in needed and _is_built_in(each))]


@offered
def from_link(desk: Desk, link: str) -> list[Arrival]:
    """The bot comes first."""
    return [_arrival(described(files, "bot")) for files in read_link(link)]


@offered
def about_link(desk: Desk, link: str) -> LinkedBot:
    packs = read_link(link)
    found = described(packs[0], "bot")
    return LinkedBot(name=found.name, title=found.title, key=checksum(b"".join(map(zip_of, packs))))


@offered
def play(desk: Desk, link: str, request: dict[str, object], save: str | None) -> Handled:
    """`save` is the game as the page has it stored, which another tab may have played on."""
    games = desk.kept(_games)
    if link not in games:
        bot, *hosts = (pack_of("bot", files) for files in read_link(link))
        games.clear()
        games[link] = BrowserGame(open_packs(bot, hosts), Inputs(), save, aid=lazy_aid)
    handled: Handled = json.loads(games[link].receive(json.dumps(request), save))
    return handled


def _games() -> dict[str, BrowserGame]:
    return {}


def _arrival(found: Found) -> Arrival:
    return Arrival(
        name=found.name,
        title=found.title,
        needs=found.needs,
        files={path: content_of(data) for path, data in found.files.items()},
    )


def _is_built_in(found: Found) -> bool:
    """Not if the designer has changed a copy of one, and kept its name."""
    if found.name not in built_in():
        return False
    pack = Pack.open(built_in()[found.name])
    own = Pack.from_contents(found.name, found.files)
    return all(pack.has(path) and pack.read(path) == own.read(path) for path in own.paths())
