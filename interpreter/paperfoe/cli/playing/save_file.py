"""A save on disk. It is replaced whole or not at all, and nothing in it is overwritten without a copy."""

from __future__ import annotations

import hashlib
import os
from itertools import count
from pathlib import Path

from paperfoe.files.finding import home
from paperfoe.files.text import characters
from paperfoe.files.writing import write_whole
from paperfoe.game.match import Match
from paperfoe.language import tr
from paperfoe.meaning.phrases import phrase
from paperfoe.meaning.program import Program
from paperfoe.meaning.worded import verbatim
from paperfoe.problems import Error, fail
from paperfoe.problems.catalogue import wording_of


def usual_path(program: Program) -> Path:
    """One save for each pack and set of add-ons. Lone rule files are told apart by their folders."""
    name = "+".join(pack.name for pack in program.packs)[:100]
    host = program.packs[0]
    if host.manifest is None and host.location:
        name += "-" + hashlib.sha256(os.fsencode(host.location.resolve())).hexdigest()[:8]
    return home() / "saves" / f"{name}.json"


class SaveFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.notes: list[str] = []
        """What the player should be `told`. Whoever shows them empties the list."""
        self._seen: tuple[int, int, int] | None = None
        self._misfits: tuple[Match | None, int] = None, 0
        self._is_of_older_format = False

    def exists(self) -> bool:
        return self._stamp() is not None

    def changed(self) -> bool:
        """Whether something else has written the file since it was last opened or kept."""
        return self._stamp() not in (self._seen, None)

    def open(self, program: Program) -> Match:
        stamp = self._stamp()
        game = Match.opened(program, self.text(), f"`{self.path}`")
        self._seen, self._is_of_older_format = stamp, game.is_migrated
        return game

    def text(self) -> str:
        data = self._read()
        try:
            return characters(data, str(self.path))
        except Error:
            fail("game.damaged", None, save=f"`{self.path}`", reason=tr("it is not text"))

    def keep(self, game: Match) -> None:
        """Raises `OSError` if the disk refuses. The file is then as it was."""
        if self.changed():
            self._back_up("game.written_meanwhile")
        elif self.exists() and game.misfits and self._misfits != (game, len(game.misfits)):
            self._back_up("game.backed_up")
        elif self.exists() and self._is_of_older_format:
            self._back_up("game.migrated")
        self._misfits, self._is_of_older_format = (game, len(game.misfits)), False
        write_whole(self.path, game.save(with_redo=True).encode())
        self._seen = self._stamp()

    def keep_beside(self, game: Match) -> None:
        """For when the file has `changed`, and it is the other game that goes on."""
        self._write_backup(game.save().encode(), "game.kept_beside")

    def set_aside(self) -> None:
        """Make way for a new game."""
        if self.exists():
            self._back_up("game.set_aside")
            self._seen, self._is_of_older_format = self._stamp(), False

    def _read(self) -> bytes:
        if not self.path.is_file():
            fail("game.damaged", None, save=f"`{self.path}`", reason=tr("it is not an ordinary file"))
        return self.path.read_bytes()

    def _back_up(self, note: str) -> None:
        self._write_backup(self._read(), note)

    def _write_backup(self, data: bytes, note: str) -> None:
        names = (self.path.with_name(f"{self.path.stem}.backup-{n}{self.path.suffix}") for n in count(1))
        backup = next(
            name for name in names if not name.exists() or (name.is_file() and name.read_bytes() == data)
        )
        write_whole(backup, data)
        paths = {"save": verbatim(str(self.path)), "backup": verbatim(str(backup))}
        self.notes.append(phrase(wording_of(note)["message"], **paths))

    def _stamp(self) -> tuple[int, int, int] | None:
        if str(self.path) == os.devnull:
            return None
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns
