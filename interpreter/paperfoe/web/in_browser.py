"""What a site's worker runs under Pyodide, from the folder into which it has unpacked `engine.zip`."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from paperfoe.files.limits import set_limits
from paperfoe.files.pack import Pack
from paperfoe.files.text import shortened
from paperfoe.game.match import Match
from paperfoe.game.saves.format import read_save
from paperfoe.language import tr, tr_list
from paperfoe.loading.inputs import Inputs
from paperfoe.meaning.phrases import phrase
from paperfoe.meaning.program import Program
from paperfoe.problems import Error, Problem, problem
from paperfoe.web.addons import Addons
from paperfoe.web.earlier import is_untouched
from paperfoe.web.messages import Handled, Reply
from paperfoe.web.session import AidWriter, Session, done, new_game, refusal


class BrowserSave:
    """The save as text, which the worker fetches before each message and stores after it."""

    def __init__(self, text: str | None, addons: Addons | None = None) -> None:
        self.text, self._addons = text, addons
        self.aside: list[str] = []
        """Saves that have made way, for the worker to add to the earlier games."""
        self.notes: list[Problem] = []
        self._seen: str | None = None
        self._misfits: tuple[Match | None, int] = None, 0

    def changed(self) -> bool:
        return self.text not in (None, self._seen)

    def open(self, program: Program) -> Match:
        text, label = self.text or "", phrase("The saved game")
        if self._addons:
            program = self._addons.program_for(read_save(text, label).addons)
        game = Match.opened(program, text, label)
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
            self.notes.append(problem("web.kept_in_browser", None))


class SiteSession(Session):
    """Each game is played with the add-ons that it began with, and a new one with all that are loaded."""

    def __init__(
        self,
        game: Match,
        save: BrowserSave,
        inputs: Inputs,
        addons: Addons,
        aid: AidWriter | None,
        language: str | None = None,
    ) -> None:
        super().__init__(game, save, inputs, aid, language)
        self._addons = addons

    def go_on_from(self, at: str) -> None:
        """A tap on that screen then counts, unless there is something that the player must read first."""
        if not self._news:
            self._at = at

    def follow_addons(self) -> None:
        """A game that has lost one goes whole to the earlier games."""
        self._catch_up()
        self._restamp()  # Its languages may have changed, though its rules have not.
        game = self.game
        names = [pack.name for pack in game.program.packs[1:]]
        is_unplayed = is_untouched(game) and game.program is not self._program_for(None)
        if self._addons.missing(names) or is_unplayed:
            own = {"own_dice": game.own_dice, "own_cards": game.own_cards}
            self._start_anew(
                {"scenario": self._inputs.scenario, "seed": game.seed if is_unplayed else "", **own}
            )
        elif (program := self._program_for(names)) is not game.program:
            self.use(program)

    def _program_for(self, addons: Sequence[str] | None) -> Program:
        return self._addons.program_for(addons)

    def _carry_out(self, message: Mapping[str, object]) -> Reply:
        match message:
            case {"do": "check_addon", "file": str(file), "zip": str(zipped)}:
                return done() | {"addon": self._addons.checked(file, zipped)}
            case {"do": "import", "save": str(text)} if not message.get("anyway"):
                save = read_save(text, tr("That file"))
                is_ours = save.pack == self.game.program.packs[0].name or message.get("renamed")
                if is_ours and (missing := self._addons.missing(save.addons)):
                    names = tr_list([f"`{shortened(name)}`" for name in missing])
                    error = Error([problem("web.needs_addon", None, names=names)])
                    return refusal(error) | {"missing_addons": missing}
        return super()._carry_out(message)


class BrowserGame:
    """Wherever `zips` are given, they are the JSON of each loaded add-on's zip, by its name."""

    def __init__(
        self,
        packs: Sequence[Pack],
        inputs: Inputs,
        saved: str | None,
        zips: str | None = None,
        aid: AidWriter | None = None,
        at: str | None = None,
        language: str | None = None,
    ) -> None:
        """`at` is that of a screen which the page may be showing already, of this very save."""
        self._addons = Addons(packs)
        self._save = BrowserSave(saved, self._addons)
        self._save.notes += self._addons.keep(json.loads(zips or "{}"))
        game = self._resumed() or self._begun(inputs)
        self._session = SiteSession(game, self._save, inputs, self._addons, aid, language)
        if at:
            self._session.go_on_from(at)

    def receive(self, message: str, foreign: str | None, zips: str | None = None) -> str:
        """Gives the JSON of a `Handled`. `foreign` is another tab's save. `zips` come when they change."""
        self._save.text = foreign or self._save.text
        if zips:
            self._save.notes += self._addons.keep(json.loads(zips))
            self._session.follow_addons()
        reply = self._session.receive(json.loads(message))
        aside, self._save.aside = self._save.aside, []
        assert self._save.text is not None
        return json.dumps(Handled(reply=reply, save=self._save.text, aside=aside))

    def _resumed(self) -> Match | None:
        if self._save.text is None:
            return None
        program = self._addons.program_for(None)
        try:
            game = self._save.open(program)
        except Error as error:
            self._save.notes += error.problems
            return None
        self._save.notes += game.misfits
        return game

    def _begun(self, inputs: Inputs) -> Match:
        game = new_game(self._addons.program_for(None), inputs)
        self._save.keep(game)
        return game


class App(BrowserGame):
    """The game of the site that is unpacked in this folder."""

    def __init__(
        self,
        folder: str,
        saved: str | None,
        zips: str | None = None,
        aid: AidWriter | None = None,
        at: str | None = None,
    ) -> None:
        settings = json.loads(Path(folder, "settings.json").read_bytes())
        set_limits(**settings["limits"])
        packs = [_pack(Path(folder, "packs", name)) for name in settings["packs"]]
        facts = Path(folder, settings["facts"]) if settings["facts"] else None
        inputs = Inputs(settings["scenario"], facts, tuple(settings["set"]), settings["seed"])
        super().__init__(packs, inputs, saved, zips, aid, at, settings["language"])


def _pack(folder: Path) -> Pack:
    files = (path for path in folder.rglob("*") if path.is_file())
    return Pack.from_contents(folder.name, {f.relative_to(folder).as_posix(): f.read_bytes() for f in files})
