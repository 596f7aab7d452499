"""The session of `play --web`, whose earlier games are files beside the save."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from paperfoe.game.match import Match
from paperfoe.loading.inputs import Inputs
from paperfoe.problems import fail, problem
from paperfoe.web.earlier import Backups, text_of
from paperfoe.web.messages import Reply
from paperfoe.web.session import AidWriter, Keeper, Session, done


class ServedSession(Session):
    def __init__(
        self,
        game: Match,
        keeper: Keeper,
        inputs: Inputs,
        save: Path,
        aid: AidWriter | None = None,
        language: str | None = None,
    ) -> None:
        super().__init__(game, keeper, inputs, aid, language)
        self._backups = Backups(save)

    def _carry_out(self, message: Mapping[str, object]) -> Reply:
        match message:
            case {"do": "earlier"}:
                return done() | {"earlier": self._backups.listed(self.game.program.packs[0].name)}
            case {"do": "resume", "name": str(name)} if message.get("at", self._at) == self._at:
                return self._resume(name)
        return super()._carry_out(message)

    def _replace(self, game: Match) -> Reply:
        """A player at the page needs to know where to tap, and not where the file is."""
        reply = super()._replace(game)
        if self._drained():
            reply["notes"].append(problem("web.kept_in_browser", None).message)
        return reply

    def _resume(self, name: str) -> Reply:
        try:
            text = text_of(file := self._backups.files()[name])
        except (KeyError, OSError):
            fail("web.no_such_game", None)
        reply = self._import(text, renamed=False)
        # Once it has opened whole and been saved, it is the present game and leaves the list.
        if reply["ok"] and not (self.game.misfits or self._news or self._keeper.changed()):
            with suppress(OSError):
                file.unlink()
        return reply
