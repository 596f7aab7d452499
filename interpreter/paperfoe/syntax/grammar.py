"""Lark's LALR parser for grammar.lark. It is slow to build, so it is cached between runs.

Lark's own `cache=` will not do: it writes in place and has no checksum, so two commands that start at once
could leave a file that loads and parses wrongly. It also turns down a file that another Python wrote.
"""

import pickle
import zlib
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

import lark

from paperfoe.files.finding import cache_folder
from paperfoe.files.writing import write_whole
from paperfoe.syntax.builder import Builder
from paperfoe.version import VERSION

Start: TypeAlias = Literal[
    "declaration",
    "bundle_line",
    "card_line",
    "board_line",
    "members",
    "line",
    "step",
    "value",
    "type",
    "test",
]
OPTIONS = {"start": list(get_args(Start)), "parser": "lalr", "lexer": "basic", "keep_all_tokens": True}
GRAMMAR = Path(__file__).with_name("grammar.lark")
READY_MADE = GRAMMAR.with_suffix(".saved")
"""Only a site has this file: a browser has no cache folder, and would build the parser at every visit."""


class Transformer(lark.Transformer[lark.Token, Any]):
    """Calls the builder as each rule ends, with our own tokens, which travel as the values of Lark's."""

    builder = Builder()

    def __default__(self, rule: str, children: list[Any], meta: Any) -> Any:
        if build := getattr(self.builder, rule, None):
            return build([child.value if type(child) is lark.Token else child for child in children])
        return lark.Tree(rule, children)  # A repetition, which Lark spreads into the rule around it.


@cache
def parser() -> lark.Lark:
    """Threads may share it: each `parse_interactive` has a state of its own."""
    return lark.Lark.load(BytesIO(saved_parser().partition(b"\n")[2]))


@cache
def saved_parser() -> bytes:
    """A line with a checksum, then what `Lark.save` wrote."""
    grammar = GRAMMAR.read_text(encoding="utf-8")
    recipe = repr(
        (VERSION, lark.__version__, pickle.HIGHEST_PROTOCOL, Transformer, OPTIONS, grammar)
    ).encode()
    file = READY_MADE if READY_MADE.exists() else _cache_file(recipe)
    with suppress(OSError):
        if file and (found := file.read_bytes()) == _with_checksum(recipe, found.partition(b"\n")[2]):
            return found
    pickled = BytesIO()
    lark.Lark(grammar, transformer=Transformer(), **OPTIONS).save(pickled)
    saved = _with_checksum(recipe, pickled.getvalue())
    if file:
        with suppress(OSError):
            write_whole(file, saved)
    return saved


def _with_checksum(recipe: bytes, pickled: bytes) -> bytes:
    """It stops matching if the file is damaged, or was built from anything else."""
    return b"%08x\n%b" % (zlib.crc32(recipe + pickled), pickled)


def _cache_file(recipe: bytes) -> Path | None:
    """Each recipe has its own, so that two installations do not undo each other's work."""
    try:
        folder = cache_folder()
    except (ImportError, OSError, RuntimeError):
        return None
    return folder / f"parser-{zlib.crc32(recipe):08x}"
