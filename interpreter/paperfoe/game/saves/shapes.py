"""What a save must hold. schemas/save.schema.json says the same, for tools that have jsonschema."""

from __future__ import annotations

from typing import Any, NamedTuple

from paperfoe.game.saves.snapshots import PARTS
from paperfoe.language.codes import tidy_code

# A shape is a type; a set of values; a test; [the shape of each item]; (the shape of each position);
# or {key: shape}, where `str` stands for every key and a key that ends in `?` may be left out.


class _OrNull(NamedTuple):
    shape: Any


def _count(value: Any) -> bool:
    return type(value) is int and value >= 0


def _filled(value: Any) -> bool:
    return isinstance(value, list) and bool(value)


def _line(value: Any) -> bool:
    """Its kind, and then its text, a recipe or both."""
    match value:
        case [str(kind), str() | list()] | [str(kind), str(), _]:
            return kind in ("heading", "order", "roll", "cards", "answer", "correction")
    return False


_NAMES = {str: [str]}
_PILE = {"deck": str, "of": list}
SNAPSHOT = {
    "dice": _count,
    "started": bool,
    "finished": _OrNull(str),
    "pieces": _NAMES,
    "gone": _NAMES,
    "numbered": {str: _count},
    "facts": {str: [_filled]},
    "piles": [_PILE | {"began": {str: _count}, "seen?": _count} | {part: [str] for part in PARTS}],
    "in_play": [_PILE | {"card": str}],
    "own_cards": [{"type": str, "name": str, "fields": dict}],
    "recipes?": dict,
}
_ENTRY = {
    "kind": {"fact", "answer", "roll", "draw", "wait", "set", "forget", "next"},
    "key": str,
    "of?": list,
    "dice?": _count,
    "step?": bool,
    "asking?": str,
}
_TURN = {  # Its `before` is looked at once any changes have been made.
    "kind": {"setup", "turn", "event", "correction"},
    "number": _count,
    "name": str,
    "arguments": list,
    "first": [_ENTRY],
    "journal": [_ENTRY],
    "spare": [_ENTRY],
    "lines": [_line],
    "replaces": bool,
    "follows": bool,
}
SAVE = {
    "format": lambda value: type(value) is int and value >= 1,
    "pack": str,
    "addons": [str],
    "seed": int,
    "own_dice": bool,
    "own_cards": bool,
    "now": _OrNull(SNAPSHOT),
    "earlier": [_line],
    "turns": [_TURN],
    "turns?": _filled,
    "undone?": {"stops": [(_count, _count, bool)], "now": _OrNull(SNAPSHOT), "turns": [_TURN]},
    "wordings?": list,
    "options?": dict,
    "scenario?": str,
    "language?": lambda value: isinstance(value, str) and bool(tidy_code(value)),
}


def wrong_part(data: Any, shape: Any, sound: set[int]) -> str | None:
    """The path to the first part that has not its shape.

    `sound` gathers the `id` of each list and object that has passed, since snapshots share most of theirs.
    """
    parts: list[tuple[Any, Any, Any]]
    if isinstance(shape, _OrNull):
        return None if data is None else wrong_part(data, shape.shape, sound)
    if isinstance(shape, type):
        return None if type(data) is shape else ""
    if isinstance(shape, set):
        return None if isinstance(data, str) and data in shape else ""
    if callable(shape):
        return None if shape(data) else ""
    has_its_kind = isinstance(data, dict if isinstance(shape, dict) else list)
    if not has_its_kind:
        return ""
    if id(data) in sound:
        return None
    if isinstance(shape, list):
        parts = [(at, item, shape[0]) for at, item in enumerate(data)]
    elif isinstance(shape, tuple):
        if len(data) != len(shape):
            return ""
        parts = [(at, data[at], part) for at, part in enumerate(shape)]
    elif str in shape:
        parts = [(key, item, shape[str]) for key, item in data.items()]
    else:
        wanted = [
            (key.rstrip("?"), part) for key, part in shape.items() if key[-1] != "?" or key[:-1] in data
        ]
        parts = [(key, data.get(key, ...), part) for key, part in wanted]
    for key, item, part in parts:
        if (path := wrong_part(item, part, sound)) is not None:
            return f".{key}{path}"
    sound.add(id(data))
    return None
