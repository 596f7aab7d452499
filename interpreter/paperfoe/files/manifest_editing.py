"""Changes one value of a `pack.yaml`, and leaves its comments and every other line as they are."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress

from paperfoe.files.cells import Cell, Data, Entries, Items
from paperfoe.files.data import is_blank, read_data
from paperfoe.files.manifest import VERSION, is_pack_name, name_like, read_manifest
from paperfoe.files.text import shortened, source_of
from paperfoe.problems import Error, Place, Source, fail

PLAIN = re.compile(r"(?!(?i:null|true|false|yes|no|on|off)$)[^\W\d_][\w .'’()/+-]*")
"""Text that no reader of YAML takes for anything else."""


def with_value(source: Source, key: str, value: str | Sequence[str]) -> str:
    """Raises `Error` if the manifest has a mistake, or would have one."""
    before, data = _values(source), read_data(source)
    assert isinstance(data, Entries)
    wanted = _tidy(value) if isinstance(value, str) else tuple(filter(None, map(_tidy, value)))
    if isinstance(wanted, str):
        _check(key, wanted)
    text = _rewritten(source.text, data, key, _written(key, wanted))
    # An odd layout may hide where a value ends, so the result is read back.
    with suppress(Error):
        if _values(source_of(text, source.name)) == before | {key: wanted}:
            return text
    fail("details.not_rewritten", data.place, key=key)


def next_version(version: str) -> str:
    """1.2.3 is followed by 1.3.0, and 2.0rc1 by 2.0rc2."""
    if found := re.fullmatch(r"(.*[a-z]\.?)(\d*)", version):
        return f"{found[1]}{int(found[2] or 0) + 1}"
    numbers = version.split(".")
    at = min(1, len(numbers) - 1)
    return ".".join([*numbers[:at], str(int(numbers[at]) + 1), *["0"] * len(numbers[at + 1 :])])


def _tidy(text: str) -> str:
    return " ".join(source_of(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text), "").text.split())


def _check(key: str, text: str) -> None:
    if key == "version" and not re.fullmatch(VERSION, text):
        fail("details.version", None)
    if key == "name" and not is_pack_name(text):
        fail("files.pack_name", None, name=shortened(text), suggestion=name_like(text))


def _written(key: str, value: str | tuple[str, ...]) -> str:
    if not isinstance(value, str):
        return f"[{', '.join(_written(key, item) for item in value)}]"
    is_plain = not value or key == "version" or PLAIN.fullmatch(value)
    return value if is_plain else json.dumps(value, ensure_ascii=False)


def _rewritten(text: str, data: Entries, key: str, written: str) -> str:
    said = f": {written}".rstrip()
    for name, value in data.entries:
        if name.text == key:
            return text[: _end_of(text, name)] + said + text[_end_of(text, value) :]
    indent = " " * (data.entries[0][0].place.column - 1)
    return f"{text.rstrip()}\n{indent}{key}{said}\n"


def _end_of(text: str, data: Data) -> int:
    """A list's place is only its opening, and that of a long text takes in the empty lines after it."""
    if isinstance(data, Cell):
        return len(text[: _offset(text, data.place)].rstrip())
    assert isinstance(data, Items)
    opening = _offset(text, data.place)
    last = _end_of(text, data.items[-1]) if data.items else opening
    return text.find("]", last) + 1 if text[opening - 1] == "[" else last


def _offset(text: str, place: Place) -> int:
    return sum(len(line) + 1 for line in text.split("\n")[: place.end_line - 1]) + place.end_column - 1


def _values(source: Source) -> dict[str, object]:
    """By key, and without their places. Raises `Error` if the manifest has a mistake."""
    manifest, data = read_manifest(source), read_data(source)
    assert isinstance(data, Entries)
    is_titled = any(key.text == "title" and not is_blank(value) for key, value in data.entries)
    needs = [(each.name, each.versions, each.without) for each in (manifest.extends, *manifest.uses) if each]
    texts = {key: getattr(manifest, key) for key in ("name", "version", "description", "authors", "license")}
    return texts | {"title": manifest.title if is_titled else "", "needs": needs}
