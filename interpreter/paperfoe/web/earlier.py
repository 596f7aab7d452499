"""Which games are worth keeping when another begins, and the served page's list of those that were."""

from contextlib import suppress
from pathlib import Path

from paperfoe.files.text import characters
from paperfoe.game.match import Match
from paperfoe.game.options import is_screen
from paperfoe.game.saves.format import Save, read_save
from paperfoe.game.saves.snapshots import finished_in
from paperfoe.game.suggestion import DEMO
from paperfoe.meaning.telling import told
from paperfoe.problems import Error
from paperfoe.web.messages import EarlierGame


def is_untouched(game: Match | Save) -> bool:
    """Whether it stands as it was first shown. What was chosen on its set-up screen is offered again."""
    turns = [turn for turn in game.turns if game.scenario != DEMO or not is_screen(turn)]
    can_redo = game.can_redo if isinstance(game, Match) else game.undone is not None
    if can_redo or any(turn.journal for turn in turns):
        return False
    match turns:
        case []:
            return True
        case [only]:
            return only.kind == "setup" or is_screen(only)
        case [setup, first] if (setup.kind, first.kind) == ("setup", "turn"):
            return not first.first and all(line.kind == "heading" for line in setup.lines)
    return False


def result_of(save: Save) -> str | None:
    """How it ended, if it has."""
    words = finished_in(save.now) if save.now else None
    return words and told(words)


class Backups:
    """The copies that `SaveFile` has put beside a save."""

    def __init__(self, save: Path) -> None:
        self._save = save

    def files(self) -> dict[str, Path]:
        start, end = f"{self._save.stem}.backup-", self._save.suffix
        with suppress(OSError):
            beside = {path.name: path for path in self._save.parent.iterdir() if path.name.startswith(start)}
            return {name: path for name, path in beside.items() if name.endswith(end) and path.is_file()}
        return {}

    def listed(self, pack: str) -> list[EarlierGame]:
        """The latest first. What is no game of this pack stays where it is, unlisted."""
        games = []
        for name, path in self.files().items():
            with suppress(Error, OSError):
                save = read_save(text_of(path), name)
                if save.pack == pack and not is_untouched(save):
                    result = result_of(save)
                    when = path.stat().st_mtime_ns // 1_000_000
                    games.append(EarlierGame(name=name, when=when, turn=save.turns[-1].number, result=result))
        return sorted(games, key=lambda game: -game["when"])


def text_of(path: Path) -> str:
    return characters(path.read_bytes(), path.name)
