"""What odds or games start from: a scenario, and the facts that the designer has filled in."""

from paperfoe.engine.labels import fact_label
from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import Umpire
from paperfoe.game.conversation.controls import control_for_type, usual_of
from paperfoe.game.conversation.forms import help_for
from paperfoe.game.conversation.messages import FormField
from paperfoe.game.options import question_of, values_of
from paperfoe.game.saves.snapshots import Position
from paperfoe.loading.inputs import Inputs
from paperfoe.meaning.program import Fact, FactKey, Program
from paperfoe.meaning.reading.links import supersede
from paperfoe.meaning.reading.reader import Reader
from paperfoe.meaning.types import Type, is_pictures
from paperfoe.meaning.values import Value


class Givens:
    def __init__(self, program: Program, scenario: str | None) -> None:
        self._program = program
        self._reader = Reader(program, program.supplied.pieces)
        for document in Inputs(scenario).documents(program):
            self._reader.facts(document)
        self.supplied = self._reader.supplied
        run = Run(program, Umpire())
        run.supply(program.supplied)
        run.supply(self.supplied)
        self._position = Position(run.state, 0, {})

    def read(self, name: str, words: str, type_: Type) -> Value:
        return self._reader.words(words, type_, what=f"`{name}`")

    def give(self, key: FactKey, words: str) -> None:
        supersede(self.supplied.values, {key: self.read(fact_label(key), words, key[0].type)})

    def fact_field(self, fact: Fact) -> FormField:
        """Of one with no parameters. It holds the scenario's value, or else the starting one."""
        field = self.field(fact.key, question_of(self._program, self._position, fact), fact.type)
        known = values_of(self._program, self._position, [fact])
        return field | {
            "usual": usual_of(known[fact]) if known else None,
            "can_wait": bool(known) or fact.start is not None,
            "about": fact.label.about,
        }

    def field(self, name: str, text: str, type_: Type) -> FormField:
        return {
            "name": name,
            "text": text,
            "can_wait": False,
            "usual": None,
            **help_for("", type_),
            **control_for_type(type_, self._position),
        }


def is_fillable(fact: Fact) -> bool:
    return not fact.parameters and not is_pictures(fact.type)
