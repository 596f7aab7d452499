"""Making text for a player: it also remembers how it was made. It is counted just as in `speech.py`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from paperfoe.engine.runtime.meter import LARGE, LETTERS_PER_VALUE
from paperfoe.meaning.code import MakeText, Plural
from paperfoe.meaning.entries import name_entry, template_of
from paperfoe.meaning.types import PieceType
from paperfoe.meaning.values import Piece
from paperfoe.meaning.worded import Making, concatenated, made, making_of, one_after_another, twin
from paperfoe.problems import Place

if TYPE_CHECKING:
    from paperfoe.engine.runtime.machine import Machine


class Filler:
    """Joins the parts of one text with braces. A plural's parts are its number, a space and its word."""

    def __init__(self, node: MakeText | Plural) -> None:
        template = template_of(node)
        parts = node.parts if isinstance(node, MakeText) else (node,)
        positions = (at for at, part in enumerate(parts) if not isinstance(part, str))
        at_place = {name: at for (name, _), at in zip(template.places, positions, strict=True)}
        self._entry = template.entry
        self._places = tuple(sorted(at_place, key=lambda name: name != template.counted))
        self._positions = [at_place[name] for name in self._places]
        self._has_plural = isinstance(node, MakeText) and template.counted is not None

    def __call__(self, parts: tuple[str, ...]) -> str:
        if len(parts) == 1:
            return parts[0]
        values = [_uncounted(parts[at]) for at in self._positions]
        if self._has_plural and (plural := making_of(values[0])) and plural.values:
            values[0] = plural.values[0]
        return made(concatenated(parts), Making("filled", tuple(values), self._entry, self._places))


def join(run: Machine, place: Place, left: str, right: str) -> str:
    run.allow_text(len(left) + len(right), place)
    whole = one_after_another((_uncounted(left), _uncounted(right))) if left and right else left or right
    return run.made(whole, place)


def piece_name(type_: PieceType, name: str) -> str:
    """Its plain words, which are a key. So it forgets its labels and pictures."""
    making = making_of(name) or Making("name", (name,), name_entry(Piece(type_, name)))
    return made(str(name), making)


def _uncounted(text: str) -> str:
    """A long text counts against the limit on memory while anything holds it, so a making holds a copy."""
    return twin(text) if len(text) >= LARGE * LETTERS_PER_VALUE else text
