"""The LALR tables that Lark makes from grammar.lark, as plain data.

They are kept in the user's cache folder, since importing Lark takes as long as parsing a pack.
"""

import json
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from paperfoe.files.writing import write_whole
from paperfoe.version import VERSION

Start: TypeAlias = Literal[
    "declaration", "bundle_line", "card_line", "members", "line", "step", "value", "type", "test"
]
GRAMMAR = Path(__file__).with_name("grammar.lark")
READY_MADE = GRAMMAR.with_suffix(".tables")
"""Only a site has this file: a browser has no cache folder, and would make the tables at every visit."""


class Rule(NamedTuple):
    """One alternative of a rule in the grammar."""

    name: str
    size: int
    method: str | None
    """The builder's method for it. None if it hands on its one part, or is a repetition."""
    gaps: list[int]
    """Where `None` goes among its parts, for each one in `[...]` that was left out."""
    runs: list[int]
    """Which of its parts are repetitions, to be spread among the others."""


class Tables(NamedTuple):
    steps: list[dict[str, int]]
    """By state, then by kind of token: the state to go to or, as `~number`, the rule that has ended."""
    after: list[dict[str, int]]
    """By state, then by rule: the state to go to."""
    ends: dict[str, list[int]]
    """The first and last state for each start."""
    rules: list[Rule]


@cache
def tables() -> Tables:
    grammar = GRAMMAR.read_text(encoding="utf-8")
    file = READY_MADE if READY_MADE.exists() else _cache_file()
    if file and (kept := _kept_in(file, grammar)):
        return kept
    made = _made_by_lark(grammar)
    if file:
        with suppress(OSError):
            write_whole(file, sealed(made))
    return made


def _kept_in(file: Path, grammar: str) -> Tables | None:
    with suppress(OSError, ValueError):
        seal, _, kept = file.read_text(encoding="utf-8").partition("\n")
        if seal == _seal(grammar, kept):
            steps, after, ends, rules = json.loads(kept)
            return Tables(steps, after, ends, [Rule(*rule) for rule in rules])
    return None


def sealed(made: Tables) -> bytes:
    """The file in which they are kept."""
    kept = json.dumps(made, separators=(",", ":"))
    return f"{_seal(GRAMMAR.read_text(encoding='utf-8'), kept)}\n{kept}".encode()


def _seal(grammar: str, kept: str) -> str:
    """It stops matching if the grammar changes or the file is damaged."""
    return str(zlib.crc32(f"{Start}{grammar}{kept}".encode()))


def _cache_file() -> Path | None:
    try:
        from platformdirs import user_cache_path

        return user_cache_path("paperfoe", appauthor=False) / f"grammar-{VERSION}.txt"
    except (ImportError, OSError, RuntimeError):
        return None


def _made_by_lark(grammar: str) -> Tables:
    from lark import Lark

    lark = Lark(grammar, start=list(get_args(Start)), parser="lalr", lexer="basic", keep_all_tokens=True)
    table: Any = lark.parse_interactive("", "line").parser_state.parse_conf.parse_table
    kinds = {terminal.name: terminal.pattern.value for terminal in lark.terminals}
    numbers = {rule: number for number, rule in enumerate(lark.rules)}
    ends = {start: [first, table.end_states[start]] for start, first in table.start_states.items()}
    made = Tables([], [], ends, [_rule(rule) for rule in lark.rules])
    for state in range(len(table.states)):
        row = {
            str(symbol): to if isinstance(to, int) else ~numbers[to]
            for symbol, (_, to) in table.states[state].items()
        }
        made.steps.append({kinds.get(symbol, symbol): to for symbol, to in row.items() if symbol.isupper()})
        made.after.append({symbol: to for symbol, to in row.items() if not symbol.isupper()})
    return made


def _rule(rule: Any) -> Rule:
    name, size = str(rule.origin.name), len(rule.expansion)
    gaps = [at for at, left_out in enumerate(rule.options.empty_indices) if left_out]
    written = [at for at in range(size + len(gaps)) if at not in gaps]
    runs = [
        at
        for at, part in zip(written, rule.expansion, strict=True)
        if part.name[0] == "_" and not part.is_term
    ]
    is_plain = name[0] == "_" or (rule.options.expand1 and size == 1 and not rule.alias)
    return Rule(name, size, None if is_plain else str(rule.alias or name), gaps, runs)
