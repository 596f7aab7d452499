"""What a game remembers of each turn: how it stood before, and all that came from outside the rules."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from paperfoe.game.saves.recipes import made_by, recipe_of, with_recipe
from paperfoe.game.saves.snapshots import Snapshot
from paperfoe.meaning.phrases import commas, told_as
from paperfoe.meaning.worded import Making, joined, made, making_of

LineKind = Literal["heading", "order", "roll", "cards", "answer", "correction"]


class JournalEntry(NamedTuple):
    """One reply, keyed by what it replied to; or a correction; or a turn or event that is to come `next`."""

    kind: Literal["fact", "answer", "roll", "draw", "wait", "set", "forget", "next"]
    key: str
    value: Any = None
    """As `stored`. A roll or draw without one is left to paperfoe."""
    of: tuple[Any, ...] = ()
    """The arguments of a corrected fact, or of an event."""
    dice: int | None = None
    """Where the dice stood afterwards, if paperfoe rolled or drew."""
    step: bool = False
    """Whether something that the player did starts here, so that `undo` stops at it."""
    asking: str | None = None
    """Which asking a spare reply was given to, as `Askings` names it."""

    @property
    def is_reply(self) -> bool:
        return self.kind not in ("set", "forget", "next")

    def renamed(self, names: Mapping[str, str]) -> JournalEntry:
        """With other names for some of the pieces in its value and arguments."""
        return self._replace(value=with_names(self.value, names), of=tuple(with_names([*self.of], names)))

    def mentions(self, names: Iterable[str]) -> bool:
        return self.renamed(dict.fromkeys(names, "")) != self

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"kind": self.kind, "key": self.key}
        for (name, usual), held in zip(self._field_defaults.items(), self[2:], strict=True):
            if held != usual:
                data[name] = held
        return data

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> JournalEntry:
        entry = cls(**{name: data[name] for name in cls._fields if name in data})
        return entry._replace(of=tuple(entry.of))


class Line(NamedTuple):
    """One line of the log."""

    kind: LineKind
    text: str

    def to_json(self) -> list[Any]:
        """The text is left out if its recipe gives it."""
        if not making_of(self.text):
            return [self.kind, str(self.text)]
        recipe = recipe_of(self.text)
        is_enough = isinstance(recipe, list) and made_by(recipe) == self.text
        return [self.kind, recipe] if is_enough else [self.kind, str(self.text), recipe]

    @classmethod
    def from_json(cls, data: list[Any]) -> Line:
        """A line whose recipe makes no sense is lost, but not the game."""
        kind, text, *recipe = data
        if isinstance(text, list):
            return cls(kind, words if (words := made_by(text)) is not None else "…")
        return cls(kind, with_recipe(text, *recipe) if recipe else text)


def exchange(question: str, answer: str) -> str:
    """The text of a line of the log."""
    return made(f"{question} {answer}", Making("joined", (question, " ", answer)))


def answer_in(line: Line) -> str:
    """The last part of an `exchange`. It is empty if the line has forgotten how it was made."""
    making = making_of(line.text)
    return making.values[-1] if making and making.values else ""


def shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items they have alike before they first differ."""
    shorter = min(len(one), len(other))
    return next((at for at in range(shorter) if one[at] != other[at]), shorter)


def only_in(longer: Sequence[Line], shorter: Sequence[Line]) -> list[Line]:
    same = shared_start(longer, shorter)
    kept, found = Counter(shorter[same:]), []
    for line in longer[same:]:
        kept[line] -= 1
        if kept[line] < 0:
            found.append(line)
    return found


def event_words(title: str, arguments: Sequence[Any], answers: Sequence[str]) -> str:
    """`arguments` are as `stored`. In another language they are told as the `answers` are."""
    words = [each if isinstance(each, str) else json.dumps(each, ensure_ascii=False) for each in arguments]
    for at, answer in enumerate(answers[: len(words)]):
        words[at] = told_as(words[at], answer or words[at])
    return joined((title, " (", commas(words), ")")) if arguments else title


def with_names(data: Any, names: Mapping[str, str]) -> Any:
    """A stored value, with other names for some of its pieces."""
    if isinstance(data, list):
        return [with_names(item, names) for item in data]
    if isinstance(data, dict):
        return {field: with_names(item, names) for field, item in data.items()}
    return names.get(data, data) if isinstance(data, str) else data


def changes(before: list[Line], after: list[Line]) -> tuple[list[Line], list[Line]]:
    """What the bot did that no longer stands, and what it has done since."""
    old, new = (
        [line for line in log if line.kind not in ("answer", "correction")] for log in (before, after)
    )
    same = shared_start(old, new)
    return old[same:], new[same:]


@dataclass(frozen=True)
class Turn:
    """The setup, a turn of the bot's, an event, or a correction made between them."""

    kind: Literal["setup", "turn", "event", "correction"]
    number: int
    """How many turns the bot has had, counting this one."""
    before: Snapshot
    """It shares whatever it can with those of other turns, so it is never altered."""
    name: str = ""
    arguments: tuple[Any, ...] = ()
    """An event's. Those left out are asked for."""
    first: tuple[JournalEntry, ...] = ()
    """Corrections that hold from its start, and whatever is to follow it."""
    journal: tuple[JournalEntry, ...] = ()
    spare: tuple[JournalEntry, ...] = ()
    """What was told to an attempt that this one replaces, and need not be asked again."""
    lines: tuple[Line, ...] = ()
    replaces: bool = False
    """Whether the one before it was left unfinished, and is kept only for `undo`."""
    follows: bool = False
    """Whether it began by itself, having waited for the one before."""

    @property
    def orders(self) -> list[str]:
        return [line.text for line in self.lines if line.kind == "order"]

    def to_json(self) -> dict[str, Any]:
        """All but `before`."""
        entries = {part: [entry.to_json() for entry in getattr(self, part)] for part in (*_ENTRIES, "lines")}
        names = (name for name in self.__dataclass_fields__ if name != "before")
        return {name: entries.get(name, getattr(self, name)) for name in names}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Turn:
        fields = {name: data[name] for name in cls.__dataclass_fields__}
        fields |= {part: tuple(map(JournalEntry.from_json, data[part])) for part in _ENTRIES}
        fields |= {"arguments": tuple(data["arguments"]), "lines": tuple(map(Line.from_json, data["lines"]))}
        return cls(**fields)


_ENTRIES = ("first", "journal", "spare")
