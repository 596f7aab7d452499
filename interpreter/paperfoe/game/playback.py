"""Reads a turn's journal while the turn is played again, and writes down what was used."""

from __future__ import annotations

from collections.abc import Callable

from paperfoe.game.conversation.prompts import Prompt
from paperfoe.game.corrections.askings import Askings, Spares
from paperfoe.game.journal import JournalEntry, Turn


class Playback:
    """`apply` is called with each correction and event as it is reached.

    A journal whose replies name their askings is from before a correction: what still makes sense is kept.
    """

    def __init__(self, turn: Turn, askings: Askings | None, apply: Callable[[JournalEntry], None]) -> None:
        self.used: list[JournalEntry] = []
        """The turn's new journal."""
        self.unused: list[JournalEntry] = []
        self.spares = Spares(turn.spare)
        self.askings = askings
        self.asking = ""
        """The name of the latest asking, if they are being named."""
        self.asked_as: dict[int, str] = {}
        """The asking of each reply that the player gave, by its place in `used`."""
        self._ahead: list[JournalEntry] = list(reversed(turn.journal))
        self._apply = apply

    @property
    def upcoming(self) -> JournalEntry | None:
        return self._ahead[-1] if self._ahead else None

    def come_to(self, prompt: Prompt) -> JournalEntry | None:
        """The reply to this prompt, if there is one. It is then `upcoming`."""
        if not self.askings and self._is_next(prompt):
            return self._ahead[-1]
        spare = None
        if self.askings:
            self.asking = self.askings.name(prompt)
            spare = self.spares.take(prompt, self.asking, self.askings.is_about_the_table(prompt))
        self._apply_corrections()
        if spare is None or any(entry.asking == self.asking for entry in self._ahead):
            # Replies to other askings are spare, so they can be passed over.
            while self._ahead and not self._is_next(prompt) and (spare or self._ahead[-1].asking is not None):
                self._ahead.pop()
                self._apply_corrections()
        elif not self._is_next(prompt):
            self._ahead.append(spare._replace(asking=self.asking))
        return self.upcoming if self._is_next(prompt) else None

    def accept(self, entry: JournalEntry) -> None:
        """Move on past the `upcoming` reply, writing this down for it."""
        self._ahead.pop()
        if self.askings and entry.dice is None:
            self.asked_as[len(self.used)] = self.asking
        self.used.append(entry if entry.asking is None else entry._replace(asking=None))

    def apply_upcoming(self) -> None:
        self.used.append(self._ahead.pop())
        self._apply(self.used[-1])

    def leave_the_path(self) -> None:
        """The rules want no more of the replies. The corrections and events still count."""
        self.unused += [entry for entry in reversed(self._ahead) if entry.is_reply]
        self._ahead = [entry for entry in self._ahead if not entry.is_reply]
        self._apply_corrections()

    def finish(self) -> None:
        self.asking = "the end"
        self.leave_the_path()

    def keep_the_rest(self) -> None:
        """After a mistake in the rules: they may serve again once the pack is mended."""
        self.used += (entry for entry in reversed(self._ahead) if entry.asking is None)

    def _is_next(self, prompt: Prompt) -> bool:
        if not self._ahead:
            return False
        entry = self._ahead[-1]
        if entry.key != prompt.request.key or entry.kind != prompt.entry_kind:
            return False
        return entry.asking is None or entry.asking == self.asking != ""

    def _apply_corrections(self) -> None:
        while self._ahead and not self._ahead[-1].is_reply:
            self.apply_upcoming()
