"""The first files of a new bot: from a template, as a copy of a built-in one, or as an add-on."""

import itertools
import json
import re
from collections.abc import Mapping
from typing import Literal, TypedDict

from paperfoe.files.finding import built_in, host_of
from paperfoe.files.manifest import MANIFEST, name_like
from paperfoe.files.pack import Pack
from paperfoe.sharing.first_files import README, addon_files, starter, template_files
from paperfoe.studio.desk import Desk, pack_of
from paperfoe.studio.messages import FileContent
from paperfoe.studio.service import bytes_of, content_of, offered

LONGEST_NAME = 48


class BuiltIn(TypedDict):
    name: str
    title: str
    description: str
    host: str | None


class NewBot(TypedDict):
    name: str
    files: dict[str, FileContent]


@offered
def built_ins(_: Desk) -> list[BuiltIn]:
    """Those that can be played. A pack that only lends its rules to others has no scenario."""
    return [
        BuiltIn(
            name=pack.name,
            title=pack.title,
            description=pack.manifest.description,
            host=host.name if (host := host_of(pack)) else None,
        )
        for pack in map(Pack.open, built_in().values())
        if pack.manifest and pack.scenario_files
    ]


@offered
def from_template(
    _: Desk,
    title: str,
    taken: list[str],
    template: Literal["flowchart", "dice-table", "card-deck", "priority-list", "blank"],
) -> NewBot:
    """`taken` are the names of the designer's other bots."""
    name = _free_name(title, taken)
    return _new_bot(
        name, {README: starter("players.md", title=title), **template_files(name, title, template)}
    )


@offered
def as_copy(_: Desk, title: str, taken: list[str], original: str) -> NewBot:
    """It keeps the original's authors and licence."""
    name, pack = _free_name(title, taken), Pack.open(built_in()[original])
    own = {"name": name, "title": json.dumps(title, ensure_ascii=False), "version": "1.0.0"}
    manifest = re.sub(
        f"(?m)^({'|'.join(own)}): .*", lambda line: f"{line[1]}: {own[line[1]]}", pack.source(MANIFEST).text
    )
    files = {path: content_of(pack.read(path)) for path in pack.paths()}
    return NewBot(name=name, files=files | {MANIFEST: {"text": manifest}})


@offered
def as_addon(_: Desk, title: str, taken: list[str], host: str | dict[str, FileContent]) -> NewBot:
    """`host` is a built-in bot's name, or any other bot's files."""
    if isinstance(host, str):
        pack = Pack.open(built_in()[host])
    else:
        pack = pack_of("host", {path: bytes_of(content) for path, content in host.items()})
    name = _free_name(title, [*taken, pack.name])
    return _new_bot(name, addon_files(name, title, pack))


def _new_bot(name: str, texts: Mapping[str, str]) -> NewBot:
    return NewBot(name=name, files={path: {"text": text} for path, text in texts.items()})


def _free_name(title: str, taken: list[str]) -> str:
    """A title in another alphabet gives no name, but is as good a title as any."""
    stem, used = name_like(title[:LONGEST_NAME]) or "my-bot", {*map(str.lower, taken), *built_in()}
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(name for name in names if name not in used)
