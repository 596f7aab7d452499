"""The pack around an open file, with its host, as they would be if every open file were saved."""

import os
import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from lsprotocol import types as lsp
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import PositionCodec

from paperfoe.checker.packs import check_packs
from paperfoe.editor.page import LINE_END, Page
from paperfoe.files.finding import open_packs, pack_around
from paperfoe.files.pack import Pack
from paperfoe.files.stores import one_spelling
from paperfoe.files.text import characters, read_bytes
from paperfoe.meaning.program import Program
from paperfoe.problems import Error, Place, Problem, Source

UNSAVED = "unsaved.rules"


def path_of(uri: str) -> Path | None:
    path = to_fs_path(re.sub("(?i)^file://localhost/", "file:///", uri))
    return Path(os.path.abspath(path)) if path else None


def _plain(path: Path) -> Path:
    return Path(one_spelling(str(path)))


def root_of(uri: str) -> Path | str:
    """What files of one project have in common."""
    path = path_of(uri)
    return (path and pack_around(path)) or uri


class Project:
    """`texts` holds each open file's text by its address. `uri` is one of them."""

    def __init__(self, uri: str, texts: Mapping[str, str], codec: PositionCodec) -> None:
        self.uri, self.texts, self.codec = uri, texts, codec
        self.page = Page(uri, texts[uri], codec)
        self._open = {path: address for address in texts if (path := path_of(address))}
        self._pages: dict[Source, Page | None] = {}
        self.troubles: list[Problem] = []
        """What kept the pack or its host from opening. The program then is only what could be opened."""
        self.own = self._own_pack()
        packs: tuple[Pack, ...] = (self.own,)
        try:
            packs = tuple(pack if pack is self.own else self._edited(pack) for pack in open_packs(self.own))
        except Error as error:
            self.troubles += error.problems
        self.program: Program = check_packs(packs)

    def with_texts(self, texts: Mapping[str, str]) -> "Project":
        return Project(self.uri, {**self.texts, **texts}, self.codec)

    @cached_property
    def source(self) -> Source | None:
        """The open file, unless it cannot be read as text."""
        sources = (file.source for file in self.program.files)
        return next((source for source in sources if self.uri_of(source) == self.uri), None)

    def uri_of(self, source: Source) -> str | None:
        """None for a file inside a zip."""
        if self.own.location is None and source.name == self.own.shown(UNSAVED):
            return self.uri
        path = Path(os.path.abspath(source.name))
        opened = (uri for known, uri in self._open.items() if _plain(known) == _plain(path))
        return (
            self._open.get(path)
            or next(opened, None)
            or (from_fs_path(str(path)) if os.path.isfile(path) else None)
        )

    def page_of(self, source: Source) -> Page | None:
        if source not in self._pages:
            uri = self.uri_of(source)
            self._pages[source] = Page(uri, self._shown(uri, source), self.codec) if uri else None
        return self._pages[source]

    def location(self, place: Place) -> lsp.Location | None:
        page = self.page_of(place.source)
        return lsp.Location(page.uri, page.range(place)) if page else None

    def _shown(self, uri: str, source: Source) -> str:
        if uri in self.texts:
            return self.texts[uri]
        try:
            return characters(read_bytes(Path(source.name)), source.name)
        except Error:
            return source.text

    def _own_pack(self) -> Pack:
        path, root = path_of(self.uri), root_of(self.uri)
        if isinstance(root, Path):
            try:
                return self._edited(Pack.open(root))
            except Error as error:
                self.troubles += error.problems
        text = self._text(self.uri)
        if path and path.is_file() and path.suffix.lower() == ".rules":
            return self._edited(Pack.open(path)).with_text(path.name, text)
        return Pack.from_contents("unsaved", {UNSAVED: text.encode("utf-8", "replace")})

    def _edited(self, pack: Pack) -> Pack:
        location = Path(os.path.abspath(pack.location or ""))
        folder = location if location.is_dir() else location.parent
        for path, uri in self._open.items():
            if path.is_relative_to(folder) and (pack_around(path) == folder) == location.is_dir():
                pack = pack.with_text(path.relative_to(folder).as_posix(), self._text(uri))
        return pack

    def _text(self, uri: str) -> str:
        return LINE_END.sub("\n", self.texts[uri])
