"""A record, an event's arguments or a new piece: as a form's fields, and read back from them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import Umpire
from paperfoe.engine.umpires.requests import Question
from paperfoe.game.conversation.controls import control_for_type, usual_of
from paperfoe.game.conversation.forms import help_for, reading_field
from paperfoe.game.conversation.messages import FormField
from paperfoe.game.conversation.prompts import Prompt
from paperfoe.game.conversation.replies import read_value, told_besides, typed
from paperfoe.game.journal import JournalEntry
from paperfoe.game.saves.encoding import stored
from paperfoe.game.saves.snapshots import Position
from paperfoe.language import tr
from paperfoe.meaning.code import Constant, Variable
from paperfoe.meaning.labels import words_for
from paperfoe.meaning.pictures import unasked
from paperfoe.meaning.program import Block, Fact, Program
from paperfoe.meaning.reading import lines
from paperfoe.meaning.reading.reader import Reader
from paperfoe.meaning.telling import told, told_name
from paperfoe.meaning.types import Field, ListType, MaybeType, RecordType, is_pictures
from paperfoe.meaning.values import Record, Value
from paperfoe.problems import Error, fail

Part = Field | Fact | Variable
Values = Mapping[str, Any]
"""Words by the name of their field. The name of a record's part is such as `order.turn`."""


def fields_for(
    part: Part, text: str, position: Position, held: tuple[Value] | None = None, name: str = ""
) -> Iterator[FormField]:
    """One field, or for a record those of its parts. Its `text` has been told."""
    name = name or part.name
    if isinstance(part.type, RecordType):
        for field in record_fields(part.type, position, held[0] if held else None, f"{name}."):
            yield field | {"text": f"{heading_of(part)}: {field['text']}"}
        return
    yield {
        "name": name,
        "text": text,
        "can_wait": False,
        "usual": usual_of(held[0], part.type, position) if held else None,
        **help_for(part.label.about, part.type),
        **control_for_type(part.type, position),
    }


def heading_of(part: Part) -> str:
    words = told_name(part)
    return f"{words[:1].upper()}{words[1:]}"


def record_fields(
    type_: RecordType, position: Position, held: Record | None, prefix: str = ""
) -> Iterator[FormField]:
    for field in lines.told_fields(type_):
        start = (held[field.index],) if held else _left_out(field)
        yield from fields_for(field, heading_of(field), position, start, prefix + field.name)


def _left_out(field: Field) -> tuple[Value] | None:
    if isinstance(field.default, Constant):
        return (field.default.value,)
    if is_pictures(field.type):
        return (unasked(field.type, words_for(field)),)
    return (None,) if isinstance(field.type, MaybeType) else None


def _piece_fields(prompt: Prompt, position: Position) -> list[Fact]:
    key = prompt.request.fact if isinstance(prompt.request, Question) else None
    return lines.fields_of_new_piece(key, position.state.facts) if key and not prompt.record else []


def question_fields(program: Program, position: Position, prompt: Prompt, usual: Value) -> list[FormField]:
    """None, unless it asks for a record, or is the first that is asked of a new piece."""
    if record := prompt.record:
        return list(record_fields(record, position, usual))
    if not (of_piece := _piece_fields(prompt, position)):
        return []
    wanted, *others = of_piece
    found = list(fields_for(wanted, told(prompt.text), position, None if usual is None else (usual,)))
    for field in others:
        text = _question_for(program, position, field, _piece_of(prompt))
        found += (each | {"can_wait": True} for each in fields_for(field, text, position))
    return found


def _piece_of(prompt: Prompt) -> tuple[Value, ...]:
    assert isinstance(prompt.request, Question) and prompt.request.fact
    return prompt.request.fact[1]


def _question_for(program: Program, position: Position, field: Fact, of: tuple[Value, ...]) -> str:
    """Its `ask`, unless that needs something that is not known yet."""
    if field.ask:
        with suppress(Error):
            run = Run(program, Umpire(), position.state.copy(), for_player=True)
            run.resume_turn()
            return told(run.perform(_as_block(field), of, undo=False).value)
    return heading_of(field)


@lru_cache(maxsize=256)
def _as_block(field: Fact) -> Block:
    assert field.ask
    block = Block(field.name, field.place, field.addon, "define", field.parameters, gives=field.ask.type)
    block.body = field.ask
    return block


def values_in_line(program: Program, position: Position, prompt: Prompt, line: str) -> dict[str, str] | None:
    """The line's words by field, perhaps too few. `None` if it is not a line of several values."""
    record, of_piece = prompt.record, _piece_fields(prompt, position)
    if record is None and not of_piece:
        return None
    reading, cell = Reader(program, position.state.all_pieces()).answering(), typed(line.strip())
    if record is None:
        division = lines.further_fields(reading, cell, of_piece)
    else:
        division = None if ":" in line else lines.divided(reading, cell, lines.told_fields(record))
    if division is None or division.is_wrong:
        return None
    return {field.name: words for field, words in division.words}


def needed_besides(record: RecordType, position: Position, values: Values) -> list[FormField]:
    fields = (each for each in lines.told_fields(record) if each.name not in values and not _left_out(each))
    return [
        part
        for field in fields
        for part in fields_for(field, tr("{name}?", name=heading_of(field)), position)
    ]


def read_form(reader: Reader, position: Position, prompt: Prompt, values: Values) -> list[JournalEntry]:
    """Raises `FieldError`."""
    if record := prompt.record:
        value = _read_record(reader, position, record, values, "")
    else:
        wanted, *others = _piece_fields(prompt, position) or fail("game.no_action", None)
        value = read_part(reader, position, wanted, values)
        for field in (each for each in others if is_given(each, values)):
            reader.supplied.values[field, _piece_of(prompt)] = read_part(reader, position, field, values)
    return [*told_besides(reader), JournalEntry(prompt.entry_kind, prompt.request.key, stored(value))]


def is_given(part: Part, values: Values, name: str = "") -> bool:
    name = name or part.name
    return any(str(words).strip() for key, words in values.items() if f"{key}.".startswith(f"{name}."))


def read_part(reader: Reader, position: Position, part: Part, values: Values, name: str = "") -> Value:
    name = name or part.name
    if not is_given(part, values, name) and isinstance(part, Field) and (start := _left_out(part)):
        return start[0]
    if isinstance(part.type, RecordType) and name not in values:
        return _read_record(reader, position, part.type, values, f"{name}.")
    with reading_field(name):
        if not is_given(part, values, name) and not isinstance(part.type, MaybeType | ListType):
            fail("forms.needed", None)
        return read_value(reader, position, values.get(name, ""), part.type)


def _read_record(
    reader: Reader, position: Position, type_: RecordType, values: Values, prefix: str
) -> Record:
    fields: Sequence[Field] = list(type_.fields.values())
    return Record(
        (*(read_part(reader, position, each, values, prefix + each.name) for each in fields), type_)
    )
