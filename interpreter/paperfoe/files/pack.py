"""A pack's files, whether they are in a folder, a zip or memory, or are one lone rule file."""

import os
import posixpath
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from pathlib import Path

from paperfoe.files.cells import Row
from paperfoe.files.manifest import MANIFEST, Manifest, Wanted, read_manifest
from paperfoe.files.page_rows import IsHeading, page_meant, page_named, page_rows
from paperfoe.files.sheets import read_rows
from paperfoe.files.stores import (
    CARRIED,
    Beside,
    Folder,
    Memory,
    Store,
    check_pack_size,
    is_inside,
    one_spelling,
)
from paperfoe.files.text import decode, missing, shortened
from paperfoe.files.workbooks import Page, is_workbook, read_pages
from paperfoe.files.zips import unzip
from paperfoe.language.codes import tidy_code
from paperfoe.problems import Error, PathError, Place, Source, closest, fail, problem

DATA_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".yaml", ".yml", ".json")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg")
QUOTED = re.compile(r"""["“”]([^"“”\n]+\.\w+)(?:#[^"“”\n]*)?["“”]""")
TRANSLATION = re.compile(r"words/([^/]+)\.po", re.IGNORECASE)
WITH_PAGE = re.compile(r"(.+?\.xlsx)#(.+)", re.IGNORECASE)


def is_rule_file(path: str) -> bool:
    return path.lower().endswith(".rules")


def is_sheet(path: str) -> bool:
    """Whether a data file holds rows, and not YAML or JSON."""
    return not path.lower().endswith((".yaml", ".yml", ".json"))


class Pack:
    """Make one with `Pack.open`, `Pack.from_contents`, or a name and any `Store`.

    Each file is read once, when it is first wanted.
    """

    def __init__(
        self, name: str, store: Store, location: Path | None = None, edits: Mapping[str, str] | None = None
    ) -> None:
        self.name = name
        self.location = location
        """The folder, the zip or the lone file, if it has one."""
        self.used: Mapping[str, Pack] | None = None
        """Its copy of each pack that it uses, directly or not, once `files.using` has found them."""
        self.sought: set[tuple[str, str]] = set()
        """Each picture that checking has looked for: its path as written, and the file that names it."""
        self._store = store
        self._edits = edits or {}
        self._bytes: dict[str, bytes] = {}
        self._size = 0
        self._sources: dict[str, Source] = {}
        self._pages: dict[str, list[Page]] = {}
        self._paths: dict[Source, str] = {}
        lone = isinstance(store, Beside)
        self._shown_under = _short(location.parent if lone else location) if location else None
        self.manifest: Manifest | None = None
        if not lone and self.has(MANIFEST):
            self.manifest = read_manifest(self.source(MANIFEST))
            self.name = self.manifest.name
        self.rule_files: list[str] = (
            [store.name] if isinstance(store, Beside) else list(filter(is_rule_file, self.paths()))
        )

    @classmethod
    def open(cls, path: str | Path) -> "Pack":
        """The pack in this folder or zip, or this file alone."""
        path = Path(path)
        if not os.path.exists(path):
            raise missing(path)
        if path.is_dir():
            if not os.path.lexists(path / MANIFEST):
                fail("files.no_manifest", None, path=str(path))
            return cls(path.name, Folder(_short(path)), path)
        if path.suffix.lower() == ".zip":
            return cls(path.stem, unzip(path), path)
        if path.suffix.lower() in DATA_SUFFIXES and ".rules" not in path.suffixes:
            fail("files.not_a_pack", None, path=str(path))
        return cls(path.stem, Beside(path), path)

    @classmethod
    def from_contents(cls, name: str, contents: Mapping[str, bytes]) -> "Pack":
        """`name` is used only if there is no manifest among the contents."""
        return cls(name, Memory(contents))

    def with_text(self, path: str, text: str) -> "Pack":
        """This pack as it would be if the text were saved under that path."""
        return self.with_texts({path: text})

    def with_texts(self, texts: Mapping[str, str]) -> "Pack":
        saved = {self.saved_as(path): text for path, text in texts.items()}
        edited = Pack(self.name, self._store, self.location, {**self._edits, **saved})
        edited.used = self.used if MANIFEST not in texts else None
        known = {*self.rule_files, *saved}
        edited.rule_files = [path for path in edited.rule_files if path in known]
        for path in self._sources.keys() - saved.keys():
            edited._keep(path, self._sources[path])
        return edited

    def reuse_sources(self, earlier: "Pack") -> None:
        """Each file that has not changed since that version keeps its `Source`, and so can keep its tree."""
        for path, source in earlier._sources.items():
            if path not in self._sources and source.name == self.shown(path):
                with suppress(Error):  # It is raised again when the file is wanted.
                    if self.read(path) == earlier.read(path):
                        self._keep(path, source)

    def _keep(self, path: str, source: Source) -> None:
        self._paths[self._sources.setdefault(path, source)] = path

    def with_only(self, rules: Mapping[str, str]) -> "Pack":
        """With these texts as its only rule files. Its other files stay."""
        edited = self.with_texts(rules)
        edited.rule_files = [path for path in edited.rule_files if path in rules]
        return edited

    def with_copies(self, change: Callable[["Pack"], "Pack"]) -> "Pack":
        """This pack, with each pack that it uses changed so. Its own sources stay the same ones."""
        if not self.used:
            return self
        changed = copy(self)
        changed.used = {name: change(each) for name, each in self.used.items()}
        return changed

    def carried(self, name: str) -> "Pack | None":
        """The copy of a used pack that this one has inside it."""
        store = self._store.carried(name)
        inner = store and Pack(name, store, self.location and self.location / CARRIED / name)
        return inner if inner and inner.name == name else None

    def saved_as(self, path: str) -> str:
        """Where capitals make no difference, an editor may know a file by other ones than it has."""
        path = one_spelling(path)
        if not self.has(path) and self._shown_under and os.path.isfile(self._shown_under / path):
            return next(iter(self._store.spellings(path)), path)
        return path

    def paths(self) -> list[str]:
        """Every file, with its README and pictures."""
        return sorted({*self._store.paths(), *self._edits})

    def has(self, path: str) -> bool:
        return path in self._edits or self._store.has(path)

    def read(self, path: str) -> bytes:
        if path in self._edits:
            return self._edits[path].encode("utf-8", "replace")
        if path not in self._bytes:
            if not self.has(path):
                raise PathError([problem("files.no_such_path", None, path=self.shown(path))])
            data = self._store.read(path)
            self._size += len(data)
            check_pack_size(self.origin, len(self._bytes), self._size)
            self._bytes[path] = data
        return self._bytes[path]

    def source(self, path: str) -> Source:
        if path not in self._sources:
            self._keep(path, decode(self.read(path), self.shown(path)))
        return self._sources[path]

    def sources(self, path: str) -> Sequence[Source]:
        """A workbook has one for each page."""
        return self._pages_of(path) if is_workbook(path) else [self.source(path)]

    def rows(self, written: str, at: Place, name: str, is_heading: IsHeading = None) -> tuple[Row, ...]:
        """Those of the CSV file or workbook that rule text names at that place, for what is called `name`."""
        path = self.find(written, at)
        if not is_workbook(path):
            return read_rows(self.source(path), is_heading)
        try:
            pages = self._pages_of(path)
        except Error as error:
            raise type(error)(found._replace(place=at) for found in error.problems) from None
        if named := WITH_PAGE.fullmatch(written):
            return page_rows(page_named(pages, named[2].strip(), at), is_heading)
        return page_rows(page_meant(pages, name, is_heading, written, at), is_heading)

    def _pages_of(self, path: str) -> list[Page]:
        if path not in self._pages:
            self._pages[path] = read_pages(self.read(path), self.shown(path))
            self._paths.update(dict.fromkeys(self._pages[path], path))
        return self._pages[path]

    def shown(self, path: str) -> str:
        """The file's name in messages, which opens from the working folder unless it is in a zip."""
        return path if self._shown_under is None else str(self._shown_under / self._store.on_disk(path))

    def path_of(self, source: Source) -> str | None:
        """Where in this pack the source is from, if it is this pack's."""
        return self._paths.get(source)

    def find(self, written: str, at: Place) -> str:
        """The data file that rule text names at that place: beside that file, else from the pack's root."""
        path = self._find(named[1] if (named := WITH_PAGE.fullmatch(written)) else written, at, DATA_SUFFIXES)
        if not path.lower().endswith(DATA_SUFFIXES):
            fail("files.not_data", at, path=shortened(written))
        return path

    def find_picture(self, written: str, at: Place) -> str:
        """The same for a picture, which from then on is among the `contents`. It may be any kind of file."""
        self.sought.add((written.replace("\\", "/"), self.path_of(at.source) or ""))
        return self._find(written, at, PICTURE_SUFFIXES)

    def _find(self, written: str, at: Place, suffixes: tuple[str, ...]) -> str:
        wanted = written.replace("\\", "/")
        inside = self._candidates(wanted, self.path_of(at.source) or "")
        if not inside:
            fail("files.outside", at, path=shortened(written))
        found = self._meant(inside)
        if len(found) > 1:
            fail("files.capital_twins", at, path=shortened(written), one=found[0], other=found[1])
        if not found:
            near = closest(wanted, self._files_ending(suffixes))
            fail("files.no_data_file", at, path=shortened(written), suggestion=near)
        return found[0]

    @property
    def scenario_files(self) -> list[str]:
        return [path for path in self.paths() if re.fullmatch(r"(?i:scenarios)/[^/]+\.(ya?ml|json)", path)]

    @property
    def translation_files(self) -> dict[str, str]:
        """The path of each `words/CODE.po`, and its code."""
        found = filter(None, map(TRANSLATION.fullmatch, self.paths()))
        return {each[0]: code for each in found if (code := tidy_code(each[1]))}

    @property
    def is_empty(self) -> bool:
        """Whether it has no rules. An add-on needs none if it translates its host."""
        is_addon = bool(self.manifest and self.manifest.extends)
        return not (self.rule_files or (is_addon and self.translation_files))

    @property
    def origin(self) -> str:
        """What messages call this copy of the pack."""
        return str(self.location or self.name)

    @property
    def title(self) -> str:
        return (self.manifest and self.manifest.title) or self.name

    @property
    def version(self) -> str:
        return self.manifest.version if self.manifest else ""

    @property
    def uses(self) -> tuple[Wanted, ...]:
        return self.manifest.uses if self.manifest else ()

    def contents(self) -> dict[str, bytes]:
        """All that loading, scenarios and translations need, for `from_contents`."""
        return self.carrying(Pack._own_contents)

    def carrying(self, files_of: Callable[["Pack"], dict[str, bytes]]) -> dict[str, bytes]:
        """These files of its own, and those of each pack in `used`, laid out as one pack."""
        files = files_of(self)
        for name, each in (self.used or {}).items():
            files |= {f"{CARRIED}/{name}/{path}": data for path, data in files_of(each).items()}
        return files

    def _own_contents(self) -> dict[str, bytes]:
        paths = {*self.rule_files, *self.scenario_files}
        if self.manifest:
            paths.add(MANIFEST)
        for path in self.rule_files:
            for written in QUOTED.findall(self.source(path).text):
                named = self._meant(self._candidates(re.sub(r"\\+", "/", written), path))
                paths.update(one for one in named if one.lower().endswith(DATA_SUFFIXES))
        files = {path: self.read(path) for path in sorted(paths)}
        for path in self.translation_files:
            with suppress(Error):  # The other languages do without it.
                files[path] = self.read(path)
        for wanted, beside in sorted(self.sought):
            with suppress(Error):  # Checking reports it, with its line.
                files |= {path: self.read(path) for path in self._meant(self._candidates(wanted, beside))}
        return files

    def _candidates(self, wanted: str, beside: str) -> list[str]:
        paths = (posixpath.join(posixpath.dirname(beside), wanted), wanted)
        return [path for path in map(posixpath.normpath, paths) if is_inside(path)]

    def _meant(self, candidates: list[str]) -> list[str]:
        """The first that exists as written. Failing that, capitals make no difference, on any system."""
        exact = [path for path in candidates if self.has(path)]
        return exact[:1] or next(filter(None, map(self._store.spellings, candidates)), [])

    def _files_ending(self, suffixes: tuple[str, ...]) -> list[str]:
        paths = self.paths()
        if isinstance(self._store, Beside):
            paths += (path.name for path in self._store.file.parent.glob("*.*"))
        return [path for path in paths if path.lower().endswith(suffixes)]

    def __repr__(self) -> str:
        return f"<Pack {self.name}>"


def _short(path: Path) -> Path:
    try:
        return path.relative_to(Path.cwd())
    except (ValueError, OSError):
        return path
