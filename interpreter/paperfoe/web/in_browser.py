"""What a site's worker runs under Pyodide, from the folder into which it has unpacked `engine.zip`."""

from __future__ import annotations

import json
from pathlib import Path

from paperfoe.checker.packs import check_packs
from paperfoe.files.limits import set_limits
from paperfoe.files.pack import Pack
from paperfoe.game.match import Match
from paperfoe.loading.inputs import Inputs
from paperfoe.meaning.program import Program
from paperfoe.problems import Error, problem
from paperfoe.web.messages import Handled
from paperfoe.web.session import Session, new_game


class BrowserSave:
    """The save as text, which the worker fetches before each message and stores after it."""

    def __init__(self, text: str | None) -> None:
        self.text = text
        self.aside: list[str] = []
        """Saves that have made way, for the worker to add to the earlier games."""
        self.notes: list[str] = []
        self._seen: str | None = None
        self._misfits: tuple[Match | None, int] = None, 0

    def changed(self) -> bool:
        return self.text not in (None, self._seen)

    def open(self, program: Program) -> Match:
        game = Match.opened(program, self.text or "", "The saved game")
        self._seen = self.text
        return game

    def keep(self, game: Match) -> None:
        if self.changed() or (game.misfits and self._misfits != (game, len(game.misfits))):
            self.set_aside()
        self._misfits = game, len(game.misfits)
        self.text = self._seen = game.save(with_redo=True)

    def set_aside(self) -> None:
        if self.text is not None:
            self.aside.append(self.text)
            self.text = None
            self.notes.append(problem("web.kept_in_browser", None).message)


class App:
    def __init__(self, folder: str, saved: str | None) -> None:
        settings = json.loads(Path(folder, "settings.json").read_bytes())
        set_limits(**settings["limits"])
        program = check_packs([_pack(Path(folder, "packs", name)) for name in settings["packs"]])
        if program.problems:
            raise Error(program.problems)
        facts = Path(folder, settings["facts"]) if settings["facts"] else None
        inputs = Inputs(settings["scenario"], facts, tuple(settings["set"]), settings["seed"])
        self._save = BrowserSave(saved)
        self._session = Session(self._resumed(program) or self._begun(program, inputs), self._save, inputs)

    def receive(self, message: str, foreign: str | None) -> str:
        """Gives the JSON of a `Handled`. `foreign` is another tab's save."""
        self._save.text = foreign or self._save.text
        reply = self._session.receive(json.loads(message))
        aside, self._save.aside = self._save.aside, []
        assert self._save.text is not None
        return json.dumps(Handled(reply=reply, save=self._save.text, aside=aside))

    def _resumed(self, program: Program) -> Match | None:
        if self._save.text is None:
            return None
        try:
            game = self._save.open(program)
        except Error as error:
            self._save.notes += [found.message for found in error.problems]
            return None
        self._save.notes += [misfit.message for misfit in game.misfits]
        return game

    def _begun(self, program: Program, inputs: Inputs) -> Match:
        game = new_game(program, inputs)
        self._save.keep(game)
        return game


def _pack(folder: Path) -> Pack:
    files = (path for path in folder.rglob("*") if path.is_file())
    return Pack.from_contents(folder.name, {f.relative_to(folder).as_posix(): f.read_bytes() for f in files})
