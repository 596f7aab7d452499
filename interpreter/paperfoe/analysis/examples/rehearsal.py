"""Playing one example with a trace, for a designer to watch."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from paperfoe.analysis.effort import Effort, Undecided
from paperfoe.analysis.examples.literals import Unwritable
from paperfoe.analysis.examples.writing import ExampleWriter, Scene, dice_showing
from paperfoe.analysis.guessing import Inventor, Unbounded
from paperfoe.engine.examples import run_example
from paperfoe.engine.runtime.expectations import ExampleUmpire
from paperfoe.engine.trace import Called, Named, Said, Trace
from paperfoe.engine.umpires.base import InProgress, RandomUmpire, Umpire
from paperfoe.engine.umpires.requests import Chance, Deal, Pick, Question, Roll
from paperfoe.game.orders import orders_of
from paperfoe.game.replay import MOST_EXPLAINED
from paperfoe.game.why.reasons import roll_words, shown
from paperfoe.meaning.bodies import Do, Given, Steps, leading_givens, name_given_by
from paperfoe.meaning.program import Block, Program
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.values import Card, Value
from paperfoe.problems import Problem, Source
from paperfoe.syntax.formatter import format_text

INDENT = "    "


class Rehearsal:
    """Mended rules may roll, draw or ask more than a case foresaw. If it `improvises`, that is made up."""

    def __init__(self, program: Program, example: Block, improvises: bool) -> None:
        assert isinstance(example.body, Steps)
        self.program, self.example, self.trace = program, example, Trace()
        self._body, self._umpire = example.body, _Improviser() if improvises else ExampleUmpire()
        self.problems = run_example(program, example, trace=self.trace, umpire=self._umpire).problems
        self._said = [
            each.value for each in self.trace.walk() if isinstance(each, Said) and each.value is not None
        ]
        self.orders = orders_of(self._said[:MOST_EXPLAINED], self.trace)
        self.made_up = self._umpire.made_up if isinstance(self._umpire, _Improviser) else []

    @property
    def result(self) -> Named | None:
        """What the last line has worked out, if it is a `let`."""
        name = name_given_by(self._body.steps[-1]) if self._body.steps else None
        named = (entry for entry in self.trace.walk() if isinstance(entry, Named))
        return next((entry for entry in named if entry.variable is name and entry.done), None)

    def workings(self) -> Iterator[Called]:
        """What the rules did, without the example's own lines."""
        waiting = self.trace.entries[::-1]
        while waiting:
            entry = waiting.pop()
            if isinstance(entry, Called) and entry.block is not self.example:
                yield entry
            else:
                waiting += reversed(entry.inside)

    def as_example(self, title: str) -> str:
        """Its whole file, giving just what this play used, and expecting whatever its last line led to."""
        writer, place = ExampleWriter(self.program), self.example.place
        lines = dict(enumerate(place.source.lines, 1))
        lines[place.line] = f"example {writer.value(title)}:"
        if self.made_up or (not self.problems and any(map(self._umpire.left, self._umpire.script))):
            self._give_what_was_used(writer, lines)
        text = "\n".join(lines.values()).rstrip()
        text += "".join(f"\n{INDENT}{line}" for line in self._expectations(writer))
        return format_text(Source("example", f"{text}\n"))

    def _give_what_was_used(self, writer: ExampleWriter, lines: dict[int, str]) -> None:
        steps, umpire = self._body.steps, self._umpire
        rolls, cards, answers = (umpire.script[kind][: umpire.used[kind]] for kind in umpire.script)
        known = {card.key: card for deck in self.program.decks for card in deck.card_type.cards}
        cards = [known[card] if isinstance(card, str) and card in known else card for card in cards]
        script = writer.script(Scene(rolls=rolls, cards=cards, answers=answers), self.program.supplied.pieces)
        first = steps[leading_givens(self._body)].place.line
        lines[first] = "".join(f"{INDENT}{line}\n" for line in script) + lines[first]
        for step in (step for step in steps if isinstance(step, Given)):
            for number in range(step.place.line, step.place.end_line + 1):
                lines.pop(number, None)

    def _expectations(self, writer: ExampleWriter) -> Iterator[str]:
        if self.problems:
            return
        if result := self.result:
            with suppress(Unwritable):
                yield f"expect {result.variable.name} = {writer.value(result.value)}"
        elif isinstance(self._body.steps[-1], Do) and (last := self._umpire.last_do):
            said = (entry.value for entry in last.walk() if isinstance(entry, Said) and entry.value)
            yield from dict.fromkeys(line for order in said for line in writer.said(order))


class _Improviser(ExampleUmpire):
    """Whatever it makes up is added to its script, as if it had been given."""

    def __init__(self) -> None:
        super().__init__()
        self.made_up: list[str] = []
        self.then = _SpareDice(self)

    def answer(self, question: Question, run: InProgress) -> Value:
        if self._has("answers"):
            return super().answer(question, run)
        inventor = Inventor(len(self.made_up), run, Effort.of_a_check())
        try:
            value = (
                inventor.one_of(question.options)
                if question.options
                else inventor.value(question.type, run.state)
            )
        except (Unbounded, Undecided):
            return super().answer(question, run)
        self.note("answers", [value], f"{question.text} {shown(value)}")
        return value

    def unused(self) -> list[Problem]:
        return []

    def note(self, kind: str, values: Sequence[Value], words: str) -> None:
        at = self.used[kind]
        self.script[kind][at:at] = values
        self.used[kind] += len(values)
        self.made_up.append(words)


class _SpareDice(Umpire):
    def __init__(self, improviser: _Improviser) -> None:
        self._note, self._dice = improviser.note, RandomUmpire(0)

    def faces(self, roll: Roll) -> tuple[int, ...]:
        faces = self._dice.faces(roll)
        self._note("rolls", dice_showing(roll, faces), roll_words(roll, shown(roll.read(faces))))
        return faces

    def chance(self, chance: Chance) -> bool:
        held = self._dice.chance(chance)
        self._note("rolls", dice_showing(chance, held), roll_words(chance, show(held)))
        return held

    def pick(self, pick: Pick) -> int:
        at = self._dice.pick(pick)
        self._note("rolls", dice_showing(pick, at), roll_words(pick, shown(pick.options[at])))
        return at

    def deal(self, deal: Deal) -> tuple[Card, ...]:
        cards = self._dice.deal(deal)
        self._note("cards", cards, f"Drew {shown(cards)} from {deal.origin}.")
        return cards
