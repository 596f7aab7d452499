"""What the PATHs of `check` and `test` mean."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from paperfoe.checker.packs import check_packs
from paperfoe.files.finding import find_packs, open_pack, open_packs
from paperfoe.files.limits import changed_limits, limits
from paperfoe.files.pack import Pack
from paperfoe.files.text import read_source
from paperfoe.meaning.program import Program
from paperfoe.problems import Error, PathError, Source, fail, problem


def find_targets(paths: Iterable[str]) -> list[Path]:
    """Each pack or lone rule file once, however many of its files were named."""
    targets: dict[Path, Path] = {}
    for path in paths:
        found = find_packs(path) if Path(path).exists() else [_named(path)]
        if not found:
            raise PathError([problem("cli.no_rules", None, path=path)])
        for target in found:
            targets.setdefault(target.resolve(), target)
    return list(targets.values())


def load_target(target: Path, addons: Sequence[Pack]) -> tuple[Program, list[Pack]]:
    """The program, which may have problems, and its packs other than a host that an add-on brought."""
    pack = Pack.open(target)
    if pack.is_empty:
        fail("cli.no_rules", None, path=str(target))
    program = check_packs(open_packs(pack, addons))
    asked = {pack.name, *(addon.name for addon in addons)}
    return program, [loaded for loaded in program.packs if loaded.name in asked]


def is_save(path: Path) -> bool:
    """Judged by its keys alone, so that a save which was cut short is still known for one."""
    if path.suffix.lower() != ".json" or not path.is_file():
        return False
    text = read_save_source(path).text
    return '"format"' in text and ('"own_dice"' in text or '"turns"' in text)


def read_save_source(path: Path) -> Source:
    """`file_size` is for packs. `play` writes and opens a save of any size."""
    with changed_limits(file_size=max(path.stat().st_size, limits().file_size)):
        return read_source(path)


def _named(name: str) -> Path:
    try:
        return find_packs(name)[0]
    except Error:
        open_pack(name)  # Its error suggests the name that was meant.
        raise
