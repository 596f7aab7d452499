"""What packs say to their players: a description, and how to play from the README."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from urllib.parse import unquote

from markdown_it.token import Token

from paperfoe.files.allowance import one_allowance
from paperfoe.files.pack import Pack
from paperfoe.meaning.aid import aid_path, aids_of
from paperfoe.meaning.pictures import declare_picture, picture_file
from paperfoe.meaning.program import Program
from paperfoe.meaning.readme import MARKDOWN, README, how_to_play, readme_of
from paperfoe.meaning.telling import told
from paperfoe.problems import Error, Place
from paperfoe.web.markup import tree_of
from paperfoe.web.messages import PackWords


@one_allowance()
def words_of_packs(program: Program) -> list[PackWords]:
    return [
        PackWords(
            title=told(pack.title), description=told(description_of(pack)), how=tree_of(_html(program, pack))
        )
        for pack in program.packs
    ]


def seek_pictures(program: Program) -> None:
    """After this, each pack's contents have the pictures that its README and aid show."""
    words_of_packs(program)
    aids_of(program)


def contents_for_players(pack: Pack) -> dict[str, bytes]:
    """With its README and aid, if they can be read: a game needs neither."""
    files = pack.contents()
    for path in filter(None, (readme_of(pack), aid_path(pack))):
        with suppress(Error):
            files[path] = pack.read(path)
    return files


def description_of(pack: Pack) -> str:
    return pack.manifest.description if pack.manifest else ""


def plain_paragraphs(tokens: list[Token]) -> Iterator[tuple[str, str]]:
    """For a terminal: each paragraph's bullet or number, and its words. Tables and pictures are left out."""
    marker = ""
    for before, token in pairwise(tokens):
        if before.type == "list_item_open":
            marker = f"{before.info}. " if before.info else "- "
        elif token.type == "inline" and before.type in ("paragraph_open", "heading_open"):
            parts = (part for part in token.children or () if part.type != "image")
            if words := "".join(" " if "break" in part.type else part.content for part in parts).strip():
                yield marker, words
            marker = ""


def _html(program: Program, pack: Pack) -> str:
    tokens = how_to_play(pack, or_opening=pack is program.packs[0])
    for part in (part for token in tokens for part in token.children or ()):
        if part.type != "image":
            continue
        if address := _address(program, pack, unquote(str(part.attrs["src"]))):
            part.attrs["src"] = address
        else:
            part.type = "text"
    return str(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))


def _address(program: Program, pack: Pack, written: str) -> str | None:
    """Only a sound picture of the pack's own has one."""
    apart, place = replace(program, pictures={}), Place.of_line(pack.source(readme_of(pack) or README))
    with suppress(Error):
        if file := picture_file(apart, declare_picture(apart, written, "", place)):
            return f"data:{file[1]};base64,{b64encode(file[0]).decode()}"
    return None
