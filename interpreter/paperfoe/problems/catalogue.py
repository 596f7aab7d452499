"""The wording of every problem: one TOML file per stage, read only once something has gone wrong.

An entry has a `code`, a `message`, and optionally a `hint` and a `severity` (by default `error`).
A `studio_hint` stands in for a hint that speaks of commands or flags.
"""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "wording"


@cache
def entries(stage: str) -> dict[str, dict[str, str]]:
    import tomllib

    return tomllib.loads((FOLDER / f"{stage}.toml").read_text(encoding="utf-8"))


def wording_of(kind: str) -> dict[str, str]:
    stage, _, name = kind.partition(".")
    return entries(stage)[name]
