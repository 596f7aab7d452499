"""Follows a designer's edits. The files are compared by content, which no editor's way of saving can fool."""

from collections.abc import Sequence

from paperfoe.files.finding import open_packs
from paperfoe.files.pack import Pack
from paperfoe.meaning.checker import check_packs
from paperfoe.meaning.program import Program
from paperfoe.problems import Error
from paperfoe.web.sitting import Sitting


class Reloader:
    """While the pack has errors, the game goes on under the last rules that had none."""

    def __init__(self, sitting: Sitting, pack: str, addons: Sequence[str]) -> None:
        self._sitting, self._pack, self._addons = sitting, pack, addons
        self._seen: list[dict[str, bytes]] | None = _contents(sitting.game.program.packs)
        self._unchecked: Program | None = None

    def look(self) -> None:
        try:
            packs = open_packs(self._pack, self._addons)
            contents = _contents(packs)
        except Error as error:
            self._seen = None
            self._sitting.report(error.problems)
            return
        if contents != self._seen:
            self._seen, self._unchecked = contents, None
            self._reload(check_packs(packs))
        elif program := self._unchecked:
            # Proofs take a moment, so they wait until the edit itself has been shown.
            from paperfoe.analysis.checking import check_program

            self._unchecked = None
            self._sitting.report(found for found in check_program(program) if found.severity != "note")

    def _reload(self, program: Program) -> None:
        if program.problems:
            self._sitting.report(program.problems)
            return
        try:
            self._sitting.use(program)
            self._unchecked = program
        except Error as error:
            self._sitting.report(error.problems)


def _contents(packs: Sequence[Pack]) -> list[dict[str, bytes]]:
    return [pack.contents() for pack in packs]
