"""A lane's copy of the designer's files, and the packs that they make."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar, cast

from paperfoe.editor.snapshot import Snapshot
from paperfoe.files.finding import best_of, host_of, open_packs
from paperfoe.files.manifest import MANIFEST
from paperfoe.files.pack import Pack
from paperfoe.files.stores import carried_folder, check_pack_size, is_litter
from paperfoe.files.using import used_by
from paperfoe.meaning.program import Program
from paperfoe.problems import Error, Place, Problem
from paperfoe.studio.messages import Case, Progress, Spot, Trouble

if TYPE_CHECKING:
    from paperfoe.analysis.checking.report import Report

Kept = TypeVar("Kept")


class Desk:
    """It holds the bot's folder, and any beside it that the bot extends or uses. It knows no disk."""

    def __init__(self) -> None:
        self.bot = ""
        """The name of the bot's folder."""
        self.tell: Callable[[Progress], object] = lambda _: None
        """Shows the page how far the present request has got."""
        self._folders: dict[str, dict[str, bytes]] = {}
        self._packs: tuple[Pack, ...] | None = None
        self._snapshot: Snapshot | None = None
        self._report: Report | None = None
        self._last_packs: dict[tuple[str, str], Pack] = {}
        self._last_snapshot: Snapshot | None = None
        """With these, files that have not changed are neither decoded nor parsed again."""
        self._kept: dict[object, object] = {}

    def update(self, bot: str, changes: Mapping[str, bytes | None]) -> None:
        if changes or bot != self.bot:
            self.bot, self._packs, self._snapshot, self._report = bot, None, None, None
        for key, data in changes.items():
            folder, _, path = key.partition("/")
            files = self._folders.setdefault(folder, {})
            if data is None:
                files.pop(path, None)
            else:
                files[path] = data

    def kept(self, make: Callable[[], Kept]) -> Kept:
        """The lane's one of these, such as the game being tried. It is gone if the lane is stopped."""
        if make not in self._kept:
            self._kept[make] = make()
        return cast(Kept, self._kept[make])

    @property
    def files(self) -> Mapping[str, bytes]:
        """The bot's own, hidden ones too."""
        return self._folders.get(self.bot, {})

    @property
    def packs(self) -> tuple[Pack, ...]:
        """The bot's host, if it has one, and then the bot. Raises `Error`."""
        if self._packs is None:
            self._packs = self.with_host(pack_of(self.bot, self.files))
            self._reuse_sources(self._packs)
        return self._packs

    @property
    def pack(self) -> Pack:
        return self.packs[-1]

    @property
    def snapshot(self) -> Snapshot:
        """Checked, though it may have problems. Raises `Error` only if the packs cannot be opened."""
        if self._snapshot is None:
            self._snapshot = self._last_snapshot = Snapshot(self.packs, self._last_snapshot)
        return self._snapshot

    @property
    def program(self) -> Program:
        """Ready to run, or else an `Error` with what keeps it from running."""
        if (program := self.snapshot.program).problems:
            raise Error(program.problems)
        return program

    @property
    def report(self) -> "Report":
        """All that `check` finds. The problems and publishing share it, since proofs take long."""
        from paperfoe.editor.diagnostics import diagnostics

        if self._report is None:
            self._report = diagnostics(self.snapshot, hasty=False)
        return self._report

    def with_host(self, own: Pack) -> tuple[Pack, ...]:
        """A neighbour comes before a built-in host, since the designer may be working on both."""
        wanted = host_of(own)
        beside = {pack.name: pack for pack in self._neighbours()} if wanted or own.uses else {}
        host = wanted and best_of([beside[wanted.name]] if wanted.name in beside else [], wanted)
        for pack in filter(None, (host, own)):
            used_by(pack, beside)
        return open_packs(own, [host] if host else [])

    def spot(self, place: Place | None) -> Spot | None:
        """Null if the place is in none of the files, as when it is in a typed answer."""
        if place is None:
            return None
        file = self._snapshot.file_of(place.source) if self._snapshot else None
        if file is None and place.file not in self.files:
            return None
        return Spot(
            pack=file.pack if file and file.pack != self.pack.name else None,
            path=file.path if file else place.file,
            line=place.line,
            column=place.column,
            end_line=place.end_line,
            end_column=place.end_column,
        )

    def trouble(self, found: Problem) -> Trouble:
        spot = self.spot(found.place)
        trouble = Trouble(
            code=found.code, severity=found.severity, message=found.message, hint=found.studio_hint, spot=spot
        )
        if playable := found.values.get("playable"):
            trouble["case"] = cast(Case, playable)
        return trouble

    def _reuse_sources(self, packs: tuple[Pack, ...]) -> None:
        copies = {(user.name, pack.name): pack for user in packs for pack in (user, *used_by(user).values())}
        for key in copies.keys() & self._last_packs.keys():
            copies[key].reuse_sources(self._last_packs[key])
        self._last_packs = copies

    def _neighbours(self) -> Iterator[Pack]:
        for folder, files in self._folders.items():
            if folder != self.bot and MANIFEST in files:
                with suppress(Error):  # A neighbour's mistakes are not the bot's.
                    yield pack_of(folder, files)


def pack_of(folder: str, files: Mapping[str, bytes]) -> Pack:
    """The pack that these would be on a disk, where hidden files and packs inside it are no part of it."""
    inner = tuple(
        path.removesuffix(MANIFEST)
        for path in files
        if path.endswith(f"/{MANIFEST}") and not carried_folder(path)
    )
    own = {
        path: data
        for path, data in files.items()
        if not path.startswith(inner) and not any(map(is_litter, path.split("/")))
    }
    check_pack_size(folder, len(own), sum(map(len, own.values())))
    return Pack.from_contents(folder, own)
