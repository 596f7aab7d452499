"""Renaming a piece, and telling a corrected spelling from a new piece."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

from paperfoe.engine.state import State
from paperfoe.files.text import shortened
from paperfoe.game.conversation.replies import SERIAL, is_slip, read_freely, read_value
from paperfoe.game.corrections.targets import NAME, Target, entry_for, value_of
from paperfoe.game.journal import JournalEntry, with_names
from paperfoe.game.saves.encoding import Misfit, stored
from paperfoe.game.saves.snapshots import Position
from paperfoe.meaning.program import Program
from paperfoe.meaning.reading.matching import loosely
from paperfoe.meaning.reading.reader import Reader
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
    if name is None or not name.strip():
        fail("game.needs_a_name", None, name=shortened(piece.name))
    others = (other for other in position.state.pieces[piece.type].values() if other is not piece)
    if taken := next((other for other in others if loosely(other.name) == loosely(name)), None):
        fail("game.name_taken", None, type=piece.type, name=shortened(taken.name))
    return name.strip()


def respelt(program: Program, position: Position, target: Target, given: Any) -> list[JournalEntry]:
    """The entries for a correction that spells some of the fact's pieces anew, if that is what it does."""
    (held,) = value_of(target, position) or (None,)
    renamable = [piece for piece in dict.fromkeys(pieces_in(held)) if piece not in program.supplied.pieces]
    if not renamable:
        return []
    with suppress(Error):
        reader, value = _read(program, position.state.all_pieces(), target, given)
        if value == held and isinstance(given, str):
            # `Ash` is short for `Ashh`. Read so, it would correct nothing.
            unwritten = [piece for piece in renamable if not _is_written(piece.name, given)]
            others = [piece for piece in position.state.all_pieces() if piece not in unwritten]
            reader, value = _read(program, others, target, given)
            if len(_pairs(unwritten, reader.supplied.pieces)) < len(reader.supplied.pieces):
                return []
        kept = set(pieces_in(value))
        pairs = _pairs([piece for piece in renamable if piece not in kept], reader.supplied.pieces)
        entries = [entry_for((NAME, (old,)), name) for old, name in pairs.items()]
        entries += [entry_for(*told) for told in reader.supplied.values.items()]
        if stored(value) != with_names(stored(held), {old.name: name for old, name in pairs.items()}):
            # The correction has another point, so the slip may be in it and not in the old name.
            read_value(Reader(program, position.state.all_pieces()), position, given, target[0].type)
            entries.append(entry_for(target, value))
        return entries if pairs else []
    return []


def pieces_in(value: Value) -> Iterator[Piece]:
    if isinstance(value, Piece):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from pieces_in(item)


def _read(program: Program, pieces: list[Piece], target: Target, given: Any) -> tuple[Reader, Value]:
    reader = Reader(program, pieces)
    return reader, read_freely(reader, given, target[0].type)


def _is_written(name: str, words: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words, re.IGNORECASE))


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
    return is_close or is_slip(one, other)
