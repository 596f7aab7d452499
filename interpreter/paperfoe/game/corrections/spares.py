"""What the player told an attempt at a turn that has been replaced, kept so as not to ask it again."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from paperfoe.game.conversation.prompts import Prompt
from paperfoe.game.journal import JournalEntry, with_names
from paperfoe.meaning.program import Fact


class Spares:
    def __init__(self, entries: Iterable[JournalEntry]) -> None:
        # Saves of version 1.0 name no askings. They hold only facts, each for when it is first asked.
        self._replies = {entry.asking or entry.key: entry for entry in entries if entry.is_reply}

    def take(self, prompt: Prompt, asking: str, is_about_the_table: bool) -> JournalEntry | None:
        unnamed = self._replies.pop(prompt.request.key, None) if prompt.kind == "fact" else None
        return self._replies.pop(asking, unnamed if is_about_the_table else None)

    def drop(self, key: str) -> None:
        self._replies = {name: entry for name, entry in self._replies.items() if entry.key != key}


def still_true(
    spare: Iterable[JournalEntry], gone: Collection[str], forgotten: Collection[Fact]
) -> list[JournalEntry]:
    """After an event: not what would bring back a piece that it removed, or a fact that it forgot."""
    blanks = dict.fromkeys(gone, "")
    labels = [re.compile(rf"(^|\.){re.escape(fact.key)}($|\()") for fact in forgotten]
    return [
        entry
        for entry in spare
        if with_names([entry.value, *entry.of], blanks) == [entry.value, *entry.of]
        and not (entry.kind == "fact" and any(label.search(entry.key) for label in labels))
    ]
