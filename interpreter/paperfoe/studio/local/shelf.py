"""The bots in the studio's folder."""

import hashlib
import os
import time
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from paperfoe.files.aside import aside_in, move
from paperfoe.files.manifest import MANIFEST
from paperfoe.files.writing import write_whole
from paperfoe.problems import PathError, fail, problem
from paperfoe.studio.local.bots import Bot, LoneBot, folders_in, rule_files_in
from paperfoe.studio.local.bounds import check_name, check_new_file, check_sizes, direct
from paperfoe.studio.local.history import HIDDEN, hidden_folder

PORTS = range(7351, 7651)


class Shelf:
    """The folder may be a bot's, hold a folder for each, hold lone rule files, or not be there yet.

    A new bot always gets a folder inside it. A pack inside a pack is no part of it.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = Path(os.path.realpath(folder))
        self.identity = hashlib.sha256(os.fsencode(self.folder)).hexdigest()[:16]
        """By which a page knows that a server that has come back is on the same folder."""
        self._opened: dict[Path, Bot] = {}

    @property
    def usual_port(self) -> int:
        """Each folder has its own, since a browser holds unsaved edits apart for each port."""
        return PORTS[int(self.identity, 16) % len(PORTS)]

    def bots(self) -> dict[str, Bot]:
        """Those that are worth listing."""
        found = self._locations().items()
        return {name: self._at(path) for name, path in found if not _is_emptied(path)}

    def only(self) -> str | None:
        """The bot's name, if the folder is its own and holds no other."""
        bots = self.bots()
        return next(
            (name for name, bot in bots.items() if len(bots) == 1 and bot.location == self.folder), None
        )

    def bot(self, name: str) -> Bot:
        if (location := self._locations().get(name)) is None:
            raise PathError([problem("keeping.gone", None, folder=name, shelf=str(self.folder))])
        return self._at(location)

    def create(self, wanted: str, files: Mapping[str, bytes]) -> str:
        """The folder appears whole, or not at all. Its name has a number if `wanted` was taken."""
        check_name(wanted)
        if "/" in wanted:
            fail("keeping.bad_name", None, path=wanted)
        if MANIFEST not in files:
            fail("files.no_manifest", None, path=wanted)
        check_sizes(wanted, files)
        for path in files:
            check_new_file(path, files)
        self.folder.mkdir(parents=True, exist_ok=True)
        taken = {name.lower() for name in (*os.listdir(self.folder), *self._locations())}
        names = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
        name = next(name for name in names if name.lower() not in taken)
        with aside_in(self.folder) as aside:
            for path, data in files.items():
                write_whole(aside / path, data)
            move(aside, self.folder / name)
        return name

    def remove(self, name: str) -> Path:
        """Nothing is destroyed. The result is where it now lies."""
        location = self.bot(name).location
        if location == self.folder:
            fail("keeping.whole_folder", None)
        removed, now = hidden_folder(self.folder) / "removed", time.strftime("%Y-%m-%d %H.%M.%S")
        places = (removed / (now + f" ({number})" * (number > 1)) for number in count(1))
        place = direct(next(place for place in places if not os.path.lexists(place)))
        place.mkdir(parents=True)
        move(location, place / location.name)
        del self._opened[location]
        return place / location.name

    def _locations(self) -> dict[str, Path]:
        found = {folder.name: folder for folder in folders_in(self.folder) if _is_bot(folder)}
        if _is_bot(self.folder):
            return found | {self.folder.name: self.folder}
        for file in rule_files_in(self.folder):
            found[file.name if file.stem in found else file.stem] = file
        return found

    def _at(self, location: Path) -> Bot:
        if location not in self._opened:
            self._opened[location] = Bot(location) if location.is_dir() else LoneBot(location)
        return self._opened[location]


def _is_bot(folder: Path) -> bool:
    """One that has lost its manifest, to git or by a slip, can still be got back from its history."""
    return os.path.lexists(folder / MANIFEST) or os.path.lexists(folder / HIDDEN / "history")


def _is_emptied(location: Path) -> bool:
    return location.is_dir() and not os.path.lexists(location / MANIFEST) and not rule_files_in(location)
