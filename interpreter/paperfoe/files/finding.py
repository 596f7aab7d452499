"""Finds packs by path or by name, and brings each add-on together with its host."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from paperfoe.files.manifest import MANIFEST, Wanted, is_pack_name
from paperfoe.files.pack import Pack, is_rule_file
from paperfoe.files.stores import CARRIED, is_litter
from paperfoe.files.text import missing
from paperfoe.problems import Error, PathError, closest, fail, problem


def home() -> Path:
    """The folder for installed packs and saved games. It may not exist yet."""
    if chosen := os.environ.get("PAPERFOE_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("paperfoe", appauthor=False)


def cache_folder() -> Path:
    """The folder for what can be built or fetched again. It may not exist yet."""
    if chosen := os.environ.get("PAPERFOE_CACHE"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("paperfoe", appauthor=False)


def shipped(name: str) -> Path:
    """Such as `rules` or `README.md`: inside the package in a wheel, and at the top of a checkout."""
    package = Path(__file__).resolve().parent.parent
    in_wheel = package / "shipped" / name
    return in_wheel if in_wheel.exists() else package.parent.parent / name


def built_in() -> dict[str, Path]:
    """Each built-in pack's name and folder."""
    return _packs_in(shipped("rules"))


def installed_folder() -> Path:
    return home() / "packs"


def replaced_folder() -> Path:
    """Where a pack waits while a new copy takes its place."""
    return installed_folder() / ".replaced"


def installed() -> dict[str, Path]:
    """Each installed pack's name and folder. If replacing one was cut short, the old copy still serves."""
    return _packs_in(replaced_folder()) | _packs_in(installed_folder())


def folder_named(name: str) -> Path | None:
    """A built-in pack comes before an installed one."""
    return built_in().get(name) or installed().get(name)


def open_pack(pack: str | Path | Pack) -> Pack:
    """One pack, by path or by name. A file that belongs to a pack stands for the whole pack."""
    if isinstance(pack, Pack):
        return pack
    path, name = Path(pack), str(pack)
    if os.path.isfile(path):
        return Pack.open(pack_around(path) or path)
    if os.path.lexists(path / MANIFEST):
        return Pack.open(path)
    if known := folder_named(name):
        return Pack.open(known)
    if os.path.exists(path) or path.name != name or path.suffix:
        return Pack.open(path)
    nearby = [file.name for file in Path().glob("*.rules")]
    near = closest(name, [*built_in(), *installed(), *_packs_in(Path()), *nearby])
    raise PathError([problem("files.no_such_pack", None, name=name, suggestion=near)])


def open_packs(pack: str | Path | Pack, addons: Iterable[str | Path | Pack] = ()) -> tuple[Pack, ...]:
    """The host, then its add-ons in the order given. An add-on given as `pack` brings its host."""
    first, others = open_pack(pack), [open_pack(addon) for addon in addons]
    packs = [first]
    if wanted := host_of(first):
        given = next((other for other in others if other.name == wanted.name), None)
        packs.insert(0, given or find_host(first, wanted))
    for addon in others:
        same = next((known for known in packs if known.name == addon.name), None)
        if same is None:
            packs.append(addon)
        elif same is not addon and same.contents() != addon.contents():
            fail("files.same_name", None, name=addon.name, one=same.origin, other=addon.origin)
    for addon in packs[1:]:
        check_host(addon, packs[0])
    if any(pack.uses for pack in packs):
        from paperfoe.files.using import check_versions

        check_versions(packs)
    return tuple(packs)


def host_of(pack: Pack) -> Wanted | None:
    return pack.manifest.extends if pack.manifest else None


def find_host(addon: Pack, wanted: Wanted) -> Pack:
    host = best_of(copies_near(addon, wanted.name), wanted)
    if host is None:
        near = closest(wanted.name, {*built_in(), *installed()} - {addon.name})
        fail("files.no_host", wanted.place, addon=addon.name, host=wanted.name, suggestion=near)
    return host


def best_of(copies: Iterable[Pack], wanted: Wanted) -> Pack | None:
    """The first whose version will do; failing that, the first."""
    unfit = None
    for copy in copies:
        if copy.manifest and wanted.accepts(copy.version):
            return copy
        unfit = unfit or copy
    return unfit


def check_host(addon: Pack, host: Pack) -> None:
    """A lone file has no manifest to name a host or a version in, so it is taken on trust."""
    if addon.manifest is None:
        return
    wanted = addon.manifest.extends
    if wanted is None:
        fail("files.not_an_addon", addon.manifest.place, addon=addon.name, host=host.name)
    if wanted.name != host.name:
        fail("files.other_host", wanted.place, addon=addon.name, wanted=wanted.name, host=host.name)
    if further := host_of(host):
        fail("files.host_is_addon", wanted.place, host=host.name, further=further.name)
    if host.manifest and not wanted.accepts(host.manifest.version):
        fail(
            "files.host_version",
            wanted.place,
            addon=addon.name,
            host=host.name,
            wanted=wanted.versions,
            version=host.manifest.version,
        )


def pack_around(file: Path) -> Path | None:
    """The folder of the pack to which this file belongs."""
    if file.suffix.lower() == ".zip":
        return None
    for part in (whole := Path(os.path.abspath(file)), *whole.parents):
        if is_litter(part.name):
            return None
        if os.path.isfile(part.parent / MANIFEST):
            return part.parent if file.is_absolute() else Path(os.path.relpath(part.parent))
    return None


def find_packs(path: str | Path) -> list[Path]:
    """The packs and lone rule files at or under a path. A built-in or installed pack's name will do too."""
    path = Path(path)
    if not os.path.exists(path):
        if known := folder_named(str(path)):
            return [known]
        raise missing(path)
    if not path.is_dir():
        return [pack_around(path) or path]
    found: list[Path] = []
    for folder, folders, files in os.walk(path):
        folders[:] = [name for name in folders if not is_litter(name) and "pyvenv.cfg" not in files]
        if MANIFEST in files and CARRIED in folders and _uses_others(Path(folder)):
            folders.remove(CARRIED)
        for name in files:
            if name == MANIFEST or (is_rule_file(name) and not is_litter(name)):
                file = Path(folder, name)
                found.append(file.parent if name == MANIFEST else pack_around(file) or file)
    return sorted(set(found))


def _uses_others(folder: Path) -> bool:
    try:
        return bool(Pack.open(folder).uses)
    except Error:
        return False  # Whoever opens the pack will say what is wrong.


def packs_beside(pack: Pack) -> dict[str, Path]:
    return _packs_in(Path(os.path.abspath(pack.location)).parent) if pack.location else {}


def _packs_in(folder: Path) -> dict[str, Path]:
    folders = (manifest.parent for manifest in sorted(folder.glob(f"*/{MANIFEST}")))
    return {pack.name: pack for pack in folders if is_pack_name(pack.name)}


def copies_near(asker: Pack, name: str) -> Iterator[Pack]:
    """The packs of this name. One beside the asker comes first, as their author may be working on both."""
    around = Path(os.path.abspath(asker.location)).parent if asker.location else None
    if (
        around
        and os.path.isfile(around / name / MANIFEST)
        and (pack := Pack.open(around / name)).name == name
    ):
        yield pack
    for known in (built_in, installed):
        if path := known().get(name):
            yield Pack.open(path)
    if around is None:
        return
    folders = [manifest.parent for manifest in sorted(around.glob(f"*/{MANIFEST}"))]
    enclosing = pack_around(around / MANIFEST)
    for path in (*folders, *sorted(around.glob(f"{name}*.zip")), *([enclosing] if enclosing else [])):
        try:
            pack = Pack.open(path)
        except Error:
            continue  # A neighbour's mistakes are not the asker's.
        if pack.name == name:
            yield pack
