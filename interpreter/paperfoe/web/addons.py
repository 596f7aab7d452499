"""The add-ons that a site's player has loaded from zips, and the rules that each game is played under."""

import re
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from paperfoe.checker.packs import check_packs
from paperfoe.files.finding import open_packs
from paperfoe.files.limits import limits
from paperfoe.files.pack import Pack
from paperfoe.files.pictures import media_type_by_name
from paperfoe.files.zips import unzip
from paperfoe.language import speaking, tr
from paperfoe.meaning.program import Program
from paperfoe.problems import Error, Problem, fail, problem
from paperfoe.web.messages import CheckedAddon


class Addons:
    """`built_in` are the site's own packs. A zip comes as base64."""

    def __init__(self, built_in: Sequence[Pack]) -> None:
        self._built_in = tuple(built_in)
        self._zips: dict[str, str] = {}
        self._packs: dict[str, Pack] = {}
        self._programs: dict[tuple[Pack, ...], Program] = {}

    def keep(self, zips: Mapping[str, str]) -> list[Problem]:
        """These take the place of all that were kept. Gives a note for each that this edition cannot use."""
        before, self._packs, notes = self._packs, {}, []
        for name, zipped in zips.items():
            if name in (pack.name for pack in self._built_in):
                continue  # A later edition has built it in.
            try:
                is_same = name in before and zipped == self._zips[name]
                pack = before[name] if is_same else _opened(f"{name}.zip", zipped)
                self._program(*self._packs.values(), pack)
                self._packs[name] = pack
            except Error as error:
                notes.append(_told("web.addon_unfit", name, error))
        self._zips = dict(zips)
        return notes

    def program_for(self, names: Sequence[str] | None) -> Program:
        """With those that a save names. A new game, which names none yet, has them all."""
        return self._program(*(pack for name, pack in self._packs.items() if names is None or name in names))

    def missing(self, names: Sequence[str]) -> list[str]:
        known = {*self._packs, *(pack.name for pack in self._built_in)}
        return [name for name in names if name not in known]

    def checked(self, file: str, zipped: str) -> CheckedAddon:
        """Nothing is kept yet. Python has no library for pictures here, so the browser must check those."""
        file = re.sub(r"[^\w .()-]|^\.", "_", file)[-100:] or "add-on.zip"
        try:
            pack = _opened(file, zipped)
            if pack.name in (each.name for each in self._built_in):
                fail("web.addon_built_in", None, title=pack.title)
            _checked([*self._built_in, *({**self._packs, pack.name: pack}).values()])
            pictures = [
                [path, _address(owner, path)]
                for owner in (pack, *(pack.used or {}).values())
                for path in filter(media_type_by_name, owner.paths())
            ]
        except Error as error:
            raise Error([_told("web.addon_refused", file, error)]) from None
        assert pack.manifest
        return {
            "name": pack.name,
            "title": pack.title,
            "version": pack.version,
            "description": pack.manifest.description,
            "pictures": pictures,
            "most_pixels": limits().pixels,
        }

    def _program(self, *loaded: Pack) -> Program:
        if loaded not in self._programs:
            self._programs[loaded] = _checked([*self._built_in, *loaded])
        return self._programs[loaded]


@speaking(None)  # A card sheet means the same in every language.
def _checked(packs: Sequence[Pack]) -> Program:
    program = check_packs(open_packs(packs[0], packs[1:]))
    if program.problems:
        raise Error(program.problems)
    return program


def _opened(file: str, zipped: str) -> Pack:
    """From a folder of its own, so that messages call it what the player does."""
    with TemporaryDirectory() as folder, chdir(folder):
        Path(file).write_bytes(b64decode(zipped))
        return Pack(file, unzip(Path(file)))


def _address(pack: Pack, path: str) -> str:
    if len(data := pack.read(path)) > limits().file_size:
        fail("pictures.too_large", None, path=path, most=limits().file_size)
    return f"data:{media_type_by_name(path)};base64,{b64encode(data).decode()}"


def _told(kind: str, name: str, error: Error) -> Problem:
    """Its first problem, without the hint, which is for an author at a command line."""
    first = error.problems[0]
    why, place = first.message, first.place
    if place:
        why = tr("{problem} ({file}, line {line})", problem=why, file=place.file, line=str(place.line))
    return problem(kind, None, name=name, why=why)
