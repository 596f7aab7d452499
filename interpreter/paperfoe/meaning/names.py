"""The names that one pack can see."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import field

from paperfoe.meaning.program import Block
from paperfoe.meaning.types import ChoiceType, Declared
from paperfoe.meaning.values import Member
from paperfoe.problems.node import node


@node
class Names:
    """A pack's own names hide its host's, so a host can gain names without breaking an add-on."""

    addon: str
    hosts: tuple[Names, ...] = ()
    things: dict[str, Declared] = field(default_factory=dict)
    """Types, facts, decks and blocks that give a value."""
    actions: dict[str, Block] = field(default_factory=dict)
    """Blocks of steps. They are kept apart so that `fact turn` and `steps turn` can live side by side."""
    members: dict[str, list[Member]] = field(default_factory=dict)
    broken: set[str] = field(default_factory=set)
    """Names from declarations that did not parse."""

    def _layers(self) -> tuple[Names, ...]:
        return (self, *self.hosts)

    def find(self, name: str, *, action: bool = False) -> Declared | None:
        for layer in self._layers():
            thing, steps = layer.things.get(name), layer.actions.get(name)
            if found := (steps or thing) if action else (thing or steps):
                return found
        return None

    def find_members(self, name: str) -> list[Member]:
        """The members of this name, one for each choice that has one."""
        by_choice = {m.type: m for layer in reversed(self._layers()) for m in layer.members.get(name, ())}
        return list(by_choice.values())

    def find_member(self, name: str, choice: ChoiceType) -> Member | None:
        return next((member for member in self.find_members(name) if member.type is choice), None)

    def is_broken(self, name: str) -> bool:
        return any(name in layer.broken for layer in self._layers())

    def visible(self) -> Iterator[Declared]:
        for layer in self._layers():
            yield from layer.things.values()
            yield from layer.actions.values()
            yield from (member for members in layer.members.values() for member in members)
