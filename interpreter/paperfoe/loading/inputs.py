"""What a game or a decision starts from: a scenario, a facts file, single facts and a seed."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from paperfoe.language import speaking
from paperfoe.problems import PathError, closest, problem

if TYPE_CHECKING:
    from paperfoe.files.cells import Data
    from paperfoe.files.pack import Pack
    from paperfoe.language import speaking
from paperfoe.meaning.program import Program, Supplied


class Inputs(NamedTuple):
    """What the caller says about the game. `--set` wins over `--facts`, and that over `--scenario`."""

    scenario: str | None = None
    facts_file: Path | None = None
    settings: tuple[str, ...] = ()
    seed: int | None = None

    def documents(self, program: Program) -> list[Data]:
        """The scenario, then the facts file, not yet read by type."""
        from paperfoe.files.data import read_data
        from paperfoe.files.text import read_source

        found = []
        if self.scenario is not None:
            found.append(_scenario(program.packs, self.scenario))
        if self.facts_file is not None:
            found.append(read_data(read_source(self.facts_file)))
        return found

    @speaking(None)  # Facts files are the designer's, and mean the same in every language.
    def supplied(self, program: Program) -> Supplied:
        """The pieces and values of the scenario, the facts file and every `--set`."""
        from paperfoe.meaning.reading.reader import Reader

        reader = Reader(program, program.supplied.pieces)
        for document in self.documents(program):
            reader.facts(document)
        for setting in self.settings:
            reader.setting(setting)
        return reader.supplied


def scenarios_of(packs: Sequence[Pack]) -> dict[str, tuple[Pack, str]]:
    """A later add-on's scenario hides an earlier pack's of the same name."""
    return {PurePosixPath(path).stem: (pack, path) for pack in packs for path in pack.scenario_files}


def _scenario(packs: Sequence[Pack], name: str) -> Data:
    from paperfoe.files.data import read_data

    known = scenarios_of(packs)
    if name in known:
        pack, path = known[name]
        return read_data(pack.source(path))
    values = {"pack": packs[0].name, "name": name, "suggestion": closest(name, known)}
    if known:
        raise PathError([problem("inputs.no_scenario", None, known=", ".join(sorted(known)), **values)])
    raise PathError([problem("inputs.no_scenarios", None, **values)])
