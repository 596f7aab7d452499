"""The text of a save.

In format 1 each turn has a whole snapshot `before` it. In format 2 it may have `changes` in its place, from
the snapshot of the turn above. So one reader serves for both.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from operator import is_
from typing import Any, NamedTuple, NoReturn

from paperfoe.files.text import shortened
from paperfoe.game.journal import Line, Turn
from paperfoe.game.saves.changes import Changer, WrongChange, change_between, shared
from paperfoe.game.saves.recipes import with_wordings
from paperfoe.game.saves.shapes import SAVE, SNAPSHOT, wrong_part
from paperfoe.game.saves.snapshots import Snapshot
from paperfoe.game.saves.undone import Undone
from paperfoe.game.saves.wordings import Wording, Wordings, Written
from paperfoe.language import tr
from paperfoe.problems import fail
from paperfoe.version import VERSION

FORMAT = 2
MOST_COPIED = 4_000_000
"""How many items the changes in one save may copy, so that a small file cannot fill the memory.
Past that, snapshots are written whole. So whatever is written opens."""


class Save(NamedTuple):
    pack: str
    addons: list[str]
    seed: int
    own_dice: bool
    own_cards: bool
    now: Snapshot | None
    """`None` while the last turn is unfinished: it is then played again from its journal."""
    earlier: Sequence[Line]
    """The log of the turns that are too old to undo."""
    turns: Sequence[Turn]
    undone: Undone | None = None
    options: Mapping[str, Any] | None = None
    """What was chosen before the game began, for the next game to offer again."""
    scenario: str | None = None
    """The one that its set-up screen started from."""
    language: str | None = None
    """The code of the one that it was last played in, unless that was the original."""
    format: int = FORMAT
    """The one that it was read from."""


class _Kept(NamedTuple):
    """A part of a save. It holds what it was written from, so that their `id`s stay theirs."""

    sources: tuple[Any, ...]
    written: Written
    copied: int


_NO_LINES = _Kept((), Written("", {}), 0)


class Writer:
    """A game is saved after every answer, so this keeps the text of the parts that it wrote last."""

    def __init__(self) -> None:
        self._wordings = Wordings()
        self._earlier = _NO_LINES
        self._kept: dict[tuple[int, ...], _Kept] = {}
        self._known: dict[tuple[int, ...], _Kept] = {}

    def text(self, save: Save) -> str:
        self._wordings, self._known, self._kept = Wordings(), self._kept, {}
        earlier = self._lines(save.earlier)
        standing = len(save.turns)
        turns = [*self._turns([*save.turns, *(save.undone.turns[standing - 1 :] if save.undone else ())])]
        self._known = {}
        head = {"format": FORMAT, "paperfoe": VERSION}
        head |= {name: getattr(save, name) for name in _ALWAYS}
        head |= {name: held for name in ("options", "scenario", "language") if (held := getattr(save, name))}
        parts = {name: json.dumps(value) for name, value in head.items()}
        parts["now"] = self._wordings.written(save.now).text
        parts["earlier"] = f"[{earlier}]"
        if save.undone:
            stops, now = json.dumps(save.undone.stops), self._wordings.written(save.undone.now).text
            parts["undone"] = f'{{"stops": {stops}, "now": {now}, "turns": {_rows(turns[standing:])}}}'
        parts["turns"] = _rows(turns[:standing])
        parts["wordings"] = f"[{','.join(self._wordings.texts())}]"
        return "{\n" + ",\n".join(f'  "{name}": {text}' for name, text in parts.items()) + "\n}\n"

    def _lines(self, lines: Sequence[Line]) -> str:
        """Those that are too old to undo are many, and are only ever added to."""
        kept = self._earlier
        if len(kept.sources) > len(lines) or not all(map(is_, kept.sources, lines)):
            kept = _NO_LINES
        self._wordings.takes(kept.written)  # They come first, so it does.
        more = self._wordings.written([line.to_json() for line in lines[len(kept.sources) :]])
        text = ",".join(filter(None, (kept.written.text, more.text[1:-1])))
        self._earlier = _Kept(tuple(lines), Written(text, kept.written.positions | more.positions), 0)
        return text

    def _turns(self, turns: list[Turn]) -> Iterator[str]:
        above, copied = None, 0
        for turn in turns:
            own, link = self._part(_members, turn), self._part(_link, above, turn.before)
            if copied + link.copied > MOST_COPIED:
                link = self._part(_link, None, turn.before)
            above, copied = turn.before, copied + link.copied
            yield f"{own.written.text[:-1]},{link.written.text[1:]}"

    def _part(self, make: Callable[..., tuple[Any, int]], *sources: Any) -> _Kept:
        """`make` gives its data, and how many items that copies when it is read."""
        key = tuple(map(id, sources))
        kept = self._known.get(key)
        if kept is None or not self._wordings.takes(kept.written):
            data, copied = make(*sources)
            kept = _Kept(sources, self._wordings.written(data), copied)
        self._kept[key] = kept
        return kept


_ALWAYS = ("pack", "addons", "seed", "own_dice", "own_cards")


def _members(turn: Turn) -> tuple[Any, int]:
    return turn.to_json(), 0


def _link(above: Snapshot | None, snapshot: Snapshot) -> tuple[Any, int]:
    if above is None:
        return {"before": snapshot}, 0
    change, changer = change_between(above, snapshot), Changer()
    changer.changed(above, change)
    return {"changes": change}, changer.copied


def _rows(texts: list[str]) -> str:
    return "[\n    " + ",\n    ".join(texts) + "\n  ]"


def write_save(save: Save) -> str:
    return Writer().text(save)


def read_save(text: str, label: str) -> Save:
    """`label` names the save in messages."""
    try:
        data = json.loads(text.removeprefix("\ufeff"), parse_constant=_no_number, object_hook=_sharing())
    except json.JSONDecodeError as error:
        reason = tr("line {line} is not JSON, or is cut short", line=str(error.lineno))
        fail("game.damaged", None, save=label, reason=reason)
    except (ValueError, RecursionError):
        fail("game.damaged", None, save=label, reason=tr("it is not JSON that paperfoe wrote"))
    if isinstance(data, dict) and type(data.get("format")) is int and data["format"] > FORMAT:
        fail("game.newer", None, save=label, format=shortened(str(data["format"])), known=FORMAT)
    if (path := wrong_part(data, SAVE, set())) is not None:
        _refuse(label, path)
    _restore_snapshots(data, label)
    _restore_wordings(data)
    turns = _without_doubtful_spares([*map(Turn.from_json, data["turns"])])
    undone = Undone.from_json(data["undone"], turns) if "undone" in data else None
    save = Save._make(data.get(name) for name in Save._fields)
    return save._replace(earlier=[*map(Line.from_json, data["earlier"])], turns=turns, undone=undone)


_IN_FORMAT_1 = SNAPSHOT.keys() - {"recipes?"}


def _sharing() -> Callable[[dict[str, Any]], Any]:
    """Whole snapshots are made to share as they are parsed, or a long game would fill the memory first."""
    last: Snapshot = {}

    def share(data: dict[str, Any]) -> Any:
        nonlocal last
        if data.keys() == _IN_FORMAT_1:
            data = last = shared(last, data)
        return data

    return share


def _restore_snapshots(data: dict[str, Any], label: str) -> None:
    """Give each turn its `before`."""
    above, changer, sound = None, Changer(), set[int]()
    for name, turns in (
        (".turns", data["turns"]),
        (".undone.turns", data.get("undone", {}).get("turns", ())),
    ):
        for at, turn in enumerate(turns):
            is_change = data["format"] > 1 and above is not None and "before" not in turn
            path = f"{name}.{at}.{'changes' if is_change else 'before'}"
            try:
                above = changer.changed(above, turn.get("changes")) if is_change else turn.get("before")
            except WrongChange:
                _refuse(label, path)
            if changer.copied > MOST_COPIED:
                reason = tr("its changes are more than paperfoe ever writes")
                fail("game.damaged", None, save=label, reason=reason)
            if (inner := wrong_part(above, SNAPSHOT, sound)) is not None:
                _refuse(label, path + inner)
            turn["before"] = above


def _restore_wordings(data: dict[str, Any]) -> None:
    """Put them into every recipe. Snapshots go on sharing what they shared."""
    wordings = [*map(Wording.from_json, data.get("wordings", ()))]
    undone = data.get("undone", {"now": None, "turns": []})
    turns = [*data["turns"], *undone["turns"]]
    for line in chain(data["earlier"], *(turn["lines"] for turn in turns)):
        line[-1] = with_wordings(line[-1], wordings)
    snapshots = filter(None, (data["now"], undone["now"], *(turn["before"] for turn in turns)))
    tables = {id(table): table for each in snapshots if (table := each.get("recipes"))}.values()
    saved = {id(recipe): recipe for table in tables for recipe in table.values()}
    restored = {key: with_wordings(recipe, wordings) for key, recipe in saved.items()}
    for table in tables:
        table.update({text: restored[id(recipe)] for text, recipe in table.items()})


def _refuse(label: str, path: str) -> NoReturn:
    part = shortened(path[1:])
    reason = tr("its `{part}` is missing or wrong", part=part) if path else tr("it is not a saved game")
    fail("game.damaged", None, save=label, reason=reason)


def _without_doubtful_spares(turns: list[Turn]) -> list[Turn]:
    """Version 1.0 kept only the last answer to a fact that was asked twice, so that is asked again."""
    twice: set[str] = set()
    for at, turn in enumerate(turns):
        twice = twice if turn.replaces or turn.follows else set()
        spare = tuple(entry for entry in turn.spare if entry.asking or entry.key not in twice)
        turns[at] = turn if spare == turn.spare else replace(turn, spare=spare)
        asked = Counter(entry.key for entry in turn.journal if entry.kind == "fact")
        twice |= {key for key, times in asked.items() if times > 1}
    return turns


def _no_number(word: str) -> NoReturn:
    raise ValueError(word)
