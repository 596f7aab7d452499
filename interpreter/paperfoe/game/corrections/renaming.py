"""Renaming a piece, and telling a corrected spelling from a new piece."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

from paperfoe.engine.state import State
from paperfoe.files.text import shortened
from paperfoe.game.conversation.replies import SERIAL, is_in_quotes, is_slip, read_freely, read_value
from paperfoe.game.corrections.targets import NAME, Target, entry_for, value_of
from paperfoe.game.journal import JournalEntry, with_names
from paperfoe.game.saves.encoding import Misfit, stored
from paperfoe.game.saves.snapshots import Position
from paperfoe.meaning.labels import label_or_name
from paperfoe.meaning.program import Program
from paperfoe.meaning.reading.matching import loosely
from paperfoe.meaning.reading.reader import Reader
from paperfoe.meaning.telling import told, told_name, told_spellings
from paperfoe.meaning.values import Piece, Value
from paperfoe.problems import Error, fail


def is_renaming(entry: JournalEntry) -> bool:
    return entry.kind == "set" and entry.key.endswith(f".{NAME.name}")


def rename(state: State, piece: Piece, name: str) -> None:
    """In place, so that running rules see it too. No other state may hold this piece."""
    on_table = state.pieces[piece.type]
    if on_table.get(name, piece) is not piece:
        raise Misfit
    piece.name = name
    state.pieces[piece.type] = {each.name: each for each in on_table.values()}


def checked_name(position: Position, piece: Piece, name: str | None) -> str:
    kind = told_name(piece.type, label_or_name(piece.type))
    if piece.type.fixed:
        fail("fields.fixed_name", None, name=shortened(told(piece)), type=kind)
    if name is None or not name.strip():
        fail("game.needs_a_name", None, name=shortened(told(piece)))
    others = (other for other in position.state.pieces[piece.type].values() if other is not piece)
    if taken := next((other for other in others if loosely(other.name) == loosely(name)), None):
        fail("game.name_taken", None, type=kind, name=shortened(told(taken)))
    return name.strip()


def respelt(program: Program, position: Position, target: Target, given: Any) -> list[JournalEntry]:
    """The entries for a correction that spells some of the fact's pieces anew, if that is what it does."""
    (held,) = value_of(target, position) or (None,)
    unfixed = (piece for piece in dict.fromkeys(pieces_in(held)) if not piece.type.fixed)
    renamable = [piece for piece in unfixed if piece not in program.supplied.pieces]
    if not renamable:
        return []
    with suppress(Error):
        if (reading := _respelling(program, position, target, given, renamable)) is None:
            return []
        reader, value = reading
        kept = set(pieces_in(value))
        pairs = _pairs([piece for piece in renamable if piece not in kept], reader.supplied.pieces)
        # Where another list holds the piece, this fact only points at it, and may now point at another.
        listed = _listed_elsewhere(position, target)
        pairs = {
            old: name for old, name in pairs.items() if old not in listed or _is_bare_slip(name, old, given)
        }
        entries = [entry_for((NAME, (old,)), name) for old, name in pairs.items()]
        entries += [entry_for(*told) for told in reader.supplied.values.items()]
        if stored(value) != with_names(stored(held), {old.name: name for old, name in pairs.items()}):
            entries.append(entry_for(target, value))
        if len(kept) != len(set(pieces_in(held))):
            # The correction has another point, so the slip may be in it and not in the old name.
            read_value(Reader(program, position.state.all_pieces()), position, given, target[0].type)
        return entries if pairs else []
    return []


def _respelling(
    program: Program, position: Position, target: Target, given: Any, renamable: list[Piece]
) -> tuple[Reader, Value] | None:
    """The words, read so that a mended name is a new one."""
    on_table = position.state.all_pieces()
    with suppress(Error):
        reader, value = _read(program, on_table, target, given)
        if (value,) != value_of(target, position) or not isinstance(given, str):
            return reader, value
    # `Ash` is short for `Ashh`, or too like it to be let in beside it.
    unwritten = [piece for piece in renamable if not _is_written(piece, str(given))]
    reader, value = _read(program, [piece for piece in on_table if piece not in unwritten], target, given)
    new = reader.supplied.pieces
    return (reader, value) if len(_pairs(unwritten, new)) == len(new) else None


def pieces_in(value: Value) -> Iterator[Piece]:
    if isinstance(value, Piece):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from pieces_in(item)


def _read(program: Program, pieces: list[Piece], target: Target, given: Any) -> tuple[Reader, Value]:
    reader = Reader(program, pieces)
    return reader, read_freely(reader, given, target[0].type)


def _listed_elsewhere(position: Position, target: Target) -> set[Piece]:
    lists = (
        value for key, value in position.state.values().items() if key != target and type(value) is tuple
    )
    return {piece for value in lists for piece in pieces_in(value)}


def _is_bare_slip(name: str, piece: Piece, given: Any) -> bool:
    return is_slip(name, piece.name) and isinstance(given, str) and not is_in_quotes(name, given)


def _is_written(piece: Piece, words: str) -> bool:
    names = "|".join(map(re.escape, (piece.name, *told_spellings(piece))))
    return bool(re.search(rf"(?<!\w)({names})(?!\w)", words, re.IGNORECASE))


def _pairs(dropped: list[Piece], new: list[Piece]) -> dict[Piece, str]:
    pairs: dict[Piece, str] = {}
    for piece in new:
        alike = [old for old in dropped if old.type is piece.type and _is_respelling(piece.name, old.name)]
        if len(alike) == 1 and alike[0] not in pairs:
            pairs[alike[0]] = piece.name
    return pairs


def _is_respelling(new: str, old: str) -> bool:
    """Nearly the same letters in each word. `Red Two` is not `Red One`, and `Goblin` is not `Hobgoblin`."""
    one, other = new.casefold(), old.casefold()
    if SERIAL.findall(one) != SERIAL.findall(other) or len(one.split()) != len(other.split()):
        return False
    return all(map(_is_alike, one.split(), other.split()))


def _is_alike(one: str, other: str) -> bool:
    is_close = abs(len(one) - len(other)) <= 2 and SequenceMatcher(None, one[:50], other[:50]).ratio() > 0.65
    return (is_close and one[0] == other[0]) or is_slip(one, other)
