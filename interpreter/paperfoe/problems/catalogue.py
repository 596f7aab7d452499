"""The wording of every problem: one TOML file per stage, read only once something has gone wrong.

An entry has a `code`, a `message`, and optionally a `hint` and a `severity` (by default `error`).
A `studio_hint` stands in for a hint that speaks of commands or flags.
One that is `for_players` is translated with paperfoe's own words, so its braces hold only names.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from paperfoe.language import spoken, tr, tr_number

FOLDER = Path(__file__).parent / "wording"


@cache
def entries(stage: str) -> dict[str, dict[str, str]]:
    import tomllib

    return tomllib.loads((FOLDER / f"{stage}.toml").read_text(encoding="utf-8"))


def wording_of(kind: str) -> dict[str, str]:
    stage, _, name = kind.partition(".")
    return entries(stage)[name]


def words_in(kind: str, part: str, values: Mapping[str, object]) -> str:
    """Its `message` or `hint`, filled in. A player's is in the language that is being spoken."""
    words = wording_of(kind).get(part, "")
    if not (words and is_told(kind)):
        return words.format_map(values)
    texts = {name: tr_number(value) if type(value) is int else str(value) for name, value in values.items()}
    return tr(words, **texts)


def is_told(kind: str) -> bool:
    return spoken() is not None and "for_players" in wording_of(kind)


def players_words() -> Iterator[str]:
    """All that a catalogue of translations needs from here."""
    for path in sorted(FOLDER.glob("*.toml")):
        for entry in entries(path.stem).values():
            if "for_players" in entry:
                yield from filter(None, (entry["message"], entry.get("hint")))
