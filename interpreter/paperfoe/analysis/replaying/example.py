"""A kept turn as an example. Each draft is run, and the first that passes is the one."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from paperfoe.analysis.effects import reached_from
from paperfoe.analysis.examples.literals import Unwritable, comment
from paperfoe.analysis.examples.writing import ExampleWriter, Scene, Written, problems_of
from paperfoe.analysis.replaying import piles
from paperfoe.analysis.replaying.again import Again
from paperfoe.analysis.replaying.kept import Kept
from paperfoe.analysis.replaying.using import Used
from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import Umpire
from paperfoe.files.limits import changed_limits, limits
from paperfoe.game.corrections.renaming import pieces_in
from paperfoe.game.journal import Turn, shared_start
from paperfoe.game.saves.format import Save
from paperfoe.meaning.code import Typed
from paperfoe.meaning.program import FactKey, Program, written_parameters
from paperfoe.meaning.shapes import shape_of
from paperfoe.meaning.values import Piece, Value
from paperfoe.problems import Error, Problem, fail

ENDINGS_TRIED = 8
LONGER_TRACE = 20
"""A long turn's trace is thinned for a player, but here every fact that was read counts."""


class TurnExample(NamedTuple):
    written: Written
    problems: tuple[Problem, ...]
    """The mistake that today's rules meet in this turn, if any. The example then fails with it."""


def example_of(program: Program, save: Save, kept: Kept, title: str = "") -> TurnExample:
    """It expects what today's rules say, as far as the save has the answers."""
    as_saved = Again(program, save, kept.turn)
    today = as_saved.play()
    orders = today.turn.orders
    if today.prompt and not orders:
        fail("changes.nothing_said", None, turn=kept.name, question=today.prompt.text)
    if as_saved.block is None:
        fail("changes.no_steps", None, turn=kept.name, pack=program.packs[0].name)
    title = title or f"{kept.name.capitalize()} of game {save.seed}"
    uncorrected = replace(kept.turn, journal=tuple(entry for entry in kept.turn.journal if entry.is_reply))
    trouble = today.problems
    for turn in [kept.turn] if uncorrected == kept.turn else [kept.turn, uncorrected]:
        again = _to_the_end(program, save, turn, may_fail=bool(today.problems))
        expected = orders[: shared_start(orders, again.played.turn.orders)]
        notes = "".join(map(comment, _notes(kept, orders, again, is_whole=turn is kept.turn)))
        for written in _Drafts(program, again, title, expected).all():
            found = problems_of(program, written)
            if [each.kind for each in found] == [each.kind for each in today.problems]:
                return TurnExample(written._replace(text=notes + written.text), today.problems)
            trouble = found or trouble
    fail("changes.no_example", None, turn=kept.name, reason=trouble[0].message)


def _to_the_end(program: Program, save: Save, turn: Turn, may_fail: bool) -> Again:
    """An example cannot stop at a question, so whatever the save lacks is made up."""
    with changed_limits(trace=limits().trace * LONGER_TRACE):
        for ending in range(ENDINGS_TRIED):
            again = Again(program, save, turn, ending)
            if again.play().is_over or (may_fail and not again.made_up):
                break
    return again


def _notes(kept: Kept, orders: list[str], again: Again, is_whole: bool) -> Iterator[str]:
    then = kept.turn.orders
    alike = shared_start(then, orders)
    if then[alike:]:
        yield "The rules have changed since. In the saved game, the bot said this instead:"
        yield from (f"    {order}" for order in then if order not in orders or then[alike] is order)
    elif orders[alike:] and kept.is_over:
        yield "The rules have changed since. In the saved game, the bot said less."
    if not is_whole:
        yield "The player made a correction in mid-turn. An example cannot, so it is left out."
    if again.made_up:
        yield "The save lacks some of what this turn needs to reach its end, so that is made up."


class _Drafts:
    """From the one that gives the least to the one that gives the whole position."""

    def __init__(self, program: Program, again: Again, title: str, expected: list[str]) -> None:
        self.program, self.again, self.title, self.expected = program, again, title, expected
        assert again.block
        self.block, self.used, self.opening = again.block, Used(again), again.opening

    def all(self) -> Iterator[Written]:
        tried = set()
        everything = self.opening.values() | self.used.facts
        for facts, in_full, in_a_file in (
            (self.used.facts, False, False),
            (self.used.facts, True, False),
            (everything, True, False),
            (everything, True, not self.opening.started),
        ):
            written = self._written(facts, in_full, in_a_file)
            if written.text not in tried:
                tried.add(written.text)
                yield written

    def _written(self, facts: dict[FactKey, Value], in_full: bool, in_a_file: bool) -> Written:
        """`in_full` also sets out the decks, what had been forgotten, and the numbers of past pieces."""
        writer, again, tabled = ExampleWriter(self.program), self.again, self.program.supplied.values
        facts = {key: value for key, value in facts.items() if key not in tabled or tabled[key] != value}
        if in_full:
            preparing = [*self._forgetting(writer), *self._numbering(writer)]
            preparing += piles.as_they_stood(writer, self.opening, again.draws)
        else:
            preparing = piles.only_arrivals(writer, again.draws)
        scene = Scene(
            self._pieces(facts, in_full),
            facts,
            again.rolls,
            [card for _, card in again.draws],
            [answer.value for answer in self.used.answers],
            questions=[answer.question for answer in self.used.answers],
            preparing=preparing,
            card_fields=again.played.position.state.stray_fields | self.opening.stray_fields,
            in_a_file=in_a_file,
        )
        return writer.write(self.title, scene, self._closing(writer))

    def _closing(self, writer: ExampleWriter) -> list[str]:
        block = self.block
        call = writer.use(block, self.again.played.arguments)
        if block.gives is None:
            lines = (line for order in self.expected for line in writer.said(order))
            return [f"do {call}", *dict.fromkeys(lines)]
        result = f"roll {call}" if block.rolls else call
        if self.expected:
            return [f'expect "{{{result}}}" = {writer.value(self.expected[0])}']
        return [f"let {writer.fresh_name('order')} = {result}"]

    def _pieces(self, facts: dict[FactKey, Value], in_full: bool) -> list[Piece]:
        """Those of a type with which the turn has nothing to do are left as a new game has them."""
        state = self.opening.copy()
        with suppress(Error):
            Run(self.program, Umpire(), state).start_game()
        named = pieces_in((*(key[1] for key in facts), *facts.values(), *self.again.played.arguments))
        pieces = list(dict.fromkeys([*state.all_pieces(), *named]))
        if in_full:
            return pieces
        reached = (part.type for part in reached_from(self.block.body) if isinstance(part, Typed))
        types = {*shape_of(*{*reached}).pieces, *(each.type for each in self.block.parameters)}
        idle = [piece for piece in self.program.supplied.pieces if piece.type not in types]
        return [*(piece for piece in pieces if piece.type in types), *idle]

    def _forgetting(self, writer: ExampleWriter) -> Iterator[str]:
        """A new game knows these, where this one had still to ask for them or work them out."""
        for key in self.used.unknown:
            fact, arguments = key
            starts = (
                fact.start and not fact.each_turn and not written_parameters(fact) and self.opening.started
            )
            if (starts or key in self.program.supplied.values) and all(
                map(self.opening.on_table, pieces_in(arguments))
            ):
                with suppress(Unwritable):
                    yield f"forget {writer.use(fact, arguments)}"

    def _numbering(self, writer: ExampleWriter) -> Iterator[str]:
        """A piece that is made with no name does not take the number of one that has left."""
        after = self.again.played.position.state.numbered
        for type_, last in self.opening.numbered.items():
            spent = sum(f"{type_} {number + 1}" not in self.opening.pieces[type_] for number in range(last))
            if spent and after.get(type_, 0) > last:
                yield f"REPEAT {spent} TIMES:"
                yield f"    remove {writer.name(type_)}() from {writer.name(type_)}"
