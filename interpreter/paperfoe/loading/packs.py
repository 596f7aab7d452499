"""Reads and checks packs that are named by a path, or as built-in or installed ones."""

from __future__ import annotations

import gc
import os
from collections.abc import Iterable
from pathlib import Path

from paperfoe.checker.packs import check_packs
from paperfoe.files.finding import open_packs
from paperfoe.files.pack import Pack
from paperfoe.game.bot import Bot, check_text
from paperfoe.meaning.program import Program
from paperfoe.problems import Error


def load(pack: str | Path, addons: Iterable[str | Path] = (), *, revision: str | None = None) -> Bot:
    """Read and check a folder, a zip, a `.rules` file, or a built-in or installed pack by name.

    With a `revision`, it is the pack as git has it there.
    """
    addons = [addons] if isinstance(addons, str | os.PathLike) else addons
    if revision is None:
        return Bot(load_program(pack, addons))
    from paperfoe.loading.revisions import Revision

    check_text(revision, "A revision")
    return Bot(Revision(pack, revision).program(addons))


def load_program(pack: str | Path | Pack, addons: Iterable[str | Path] = ()) -> Program:
    """The checked program, ready to run; else an `Error` with all of its problems."""
    # Loading makes almost no garbage. Searching the growing program for some costs more with every row.
    collecting = gc.isenabled()
    gc.disable()
    try:
        program = check_packs(open_packs(pack, addons))
    finally:
        if collecting:
            gc.enable()
    if program.problems:
        from paperfoe.analysis.checking import errors_of

        raise Error(errors_of(program))
    return program
