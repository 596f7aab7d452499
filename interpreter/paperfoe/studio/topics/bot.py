"""What the whole page needs to know of the bot."""

from typing import TypedDict

from paperfoe.files.finding import host_of
from paperfoe.studio.desk import Desk
from paperfoe.studio.service import offered


class About(TypedDict):
    name: str
    title: str
    version: str
    host: str | None


@offered
def about(desk: Desk) -> About:
    pack, host = desk.pack, host_of(desk.pack)
    return About(name=pack.name, title=pack.title, version=pack.version, host=host.name if host else None)
