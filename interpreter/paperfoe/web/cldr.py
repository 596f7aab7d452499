"""Babel for a browser. Its 36 MB of CLDR's data are cut down to what paperfoe reads, in every language.

Every language, because a player's add-on or a translator in the studio may bring any.
"""

import pickle
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED

from paperfoe.sharing.zipping import zip_of
from paperfoe.web.spare import SOLID

MODULES = (
    *("__init__", "core", "dates", "lists", "localedata", "numbers", "plural", "util"),
    *("localtime/__init__", "localtime/_fallback", "localtime/_helpers", "localtime/_unix"),
    *("messages/__init__", "messages/catalog", "messages/checkers", "messages/plurals", "messages/pofile"),
)
PARTS = ("plural_form", "character_order", "decimal_formats", "percent_formats", "zone_formats")
"""The last is for the dates at the head of a `.po` file."""
ENTRIES = {"list_patterns": ("standard", "or"), "number_symbols": ("latn",)}
NAMES = ("languages", "scripts", "territories", "variants")
TABLES = ("language_aliases", "territory_aliases", "script_aliases", "variant_aliases", "parent_exceptions")
PROTOCOL = 4


def solid_zip(files: Mapping[str, bytes]) -> bytes:
    return zip_of({SOLID: zip_of(files)}, ZIP_DEFLATED)


@cache
def babel_files() -> dict[str, bytes]:
    """By their paths in a folder that Python imports from."""
    import babel

    folder = Path(babel.__file__).parent
    locales = sorted((folder / "locale-data").glob("*.dat"))
    files = {f"{name}.py": (folder / f"{name}.py").read_bytes() for name in MODULES}
    files["global.dat"] = pickle.dumps(_tables({path.stem for path in locales}), PROTOCOL)
    files |= {f"locale-data/{name}.dat": pickle.dumps(data, PROTOCOL) for name, data in _cut(locales)}
    return {f"babel/{path}": data for path, data in files.items()}


def _tables(locales: set[str]) -> dict[str, Mapping[str, Any]]:
    from babel.core import get_global

    likely = get_global("likely_subtags")
    return {
        **{name: get_global(name) for name in TABLES},  # type: ignore[arg-type]
        "likely_subtags": {code: full for code, full in likely.items() if code.split("_")[0] in locales},
    }


def _cut(locales: list[Path]) -> Iterator[tuple[str, dict[str, object]]]:
    """Each holds only what differs from its parent, so it keeps the names that its children go by too."""
    from babel.core import get_global

    parents = get_global("parent_exceptions")
    subtags: dict[str, set[str]] = {}
    for path in locales:
        parts = path.stem.split("_")
        # `nb` has its names from `no`.
        for ancestor in (path.stem, parents.get(parts[0], ""), parents.get(path.stem, "")):
            subtags.setdefault(ancestor.split("_")[0], set()).update(parts)
    for path in locales:
        data = pickle.loads(path.read_bytes())
        entries = ENTRIES | dict.fromkeys(NAMES, subtags[path.stem.split("_")[0]])
        some = {
            part: {key: value for key, value in data.get(part, {}).items() if key in keys}
            for part, keys in entries.items()
        }
        kept = {part: data[part] for part in PARTS if part in data} | some
        yield path.stem, {part: value for part, value in kept.items() if value or path.stem == "root"}
