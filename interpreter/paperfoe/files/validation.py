"""Checks data against the JSON Schemas that editors use, and points at the line that fails."""

import json
import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

from paperfoe.files.cells import Cell, Data, Entries, Items
from paperfoe.files.data import is_blank, read_data
from paperfoe.files.finding import shipped
from paperfoe.files.manifest import MANIFEST, MOST_REPORTED
from paperfoe.files.pack import Pack
from paperfoe.files.text import plain_dashes, shortened
from paperfoe.problems import Problem, Source, problem

if TYPE_CHECKING:
    from jsonschema.protocols import Validator


def validate_pack(pack: Pack) -> list[Problem]:
    if pack.manifest is None:
        return []
    source = pack.source(MANIFEST)
    # Loading reads any dash in a name as a hyphen.
    return validate(read_data(Source(source.name, plain_dashes(source.text))), "pack")


def validate(data: Data, schema: str) -> list[Problem]:
    """`schema` is `pack`, `cards` or `save`."""
    problems = []
    for error in _validator(schema).iter_errors(as_json(data)):
        wanted = error.schema.get("description") if isinstance(error.schema, dict) else None
        place = _at(data, error.absolute_path).place
        reason = shortened(error.message, 160)
        problems.append(problem("files.schema", place, schema=schema, reason=reason, wanted=wanted or ""))
        if len(problems) == MOST_REPORTED:
            break
    return problems


def as_json(data: Data) -> Any:
    """The data as an editor sees it, with the types that YAML 1.2 and JSON give to what is not quoted."""
    if isinstance(data, Items):
        return [as_json(item) for item in data.items]
    if isinstance(data, Entries):
        return {key.text: as_json(value) for key, value in data.entries}
    return data.text if data.quoted else _guessed(data)


def _guessed(cell: Cell) -> object:
    if is_blank(cell):
        return None
    if re.fullmatch(r"[-+]?[0-9]{1,100}", cell.text):
        return int(cell.text)
    if re.fullmatch(r"[-+]?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?", cell.text):
        return float(cell.text)
    return {"true": True, "false": False}.get(cell.text, cell.text)


def _at(data: Data, path: Iterable[str | int]) -> Data:
    for step in path:
        if isinstance(data, Items):
            data = data.items[int(step)]
        elif isinstance(data, Entries):
            data = next(value for key, value in data.entries if key.text == step)
    return data


@cache
def _validator(schema: str) -> "Validator":
    from jsonschema.validators import validator_for

    file = shipped("schemas") / f"{schema}.schema.json"
    rules = json.loads(file.read_text(encoding="utf-8"))
    validator: Validator = validator_for(rules)(rules)
    return validator
