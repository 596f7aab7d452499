"""What a `{{name}}` within a sentence stands for."""

from contextlib import suppress

from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import Umpire
from paperfoe.files.allowance import work
from paperfoe.meaning import code
from paperfoe.meaning.program import Block, Fact, Program, Supplied
from paperfoe.meaning.telling import told
from paperfoe.meaning.types import Declared, Field
from paperfoe.meaning.values import Value
from paperfoe.printing.options import STEPS_PER_PART, changes_in
from paperfoe.printing.sheet import Words, with_icons, words
from paperfoe.printing.vocabulary import dice_words, label_of, shown
from paperfoe.problems import Error
from paperfoe.problems.node import walk


class PlainValues:
    def __init__(self, program: Program, supplied: Supplied) -> None:
        self._changes = changes_in(program)
        self._run = Run(program, Umpire(), for_player=True)
        self._run.supply(supplied)
        self._known: dict[tuple[Declared, ...], Words] = {}

    def words_for(self, path: tuple[Declared, ...]) -> Words:
        """Its value if it has one before the game begins, and else its label."""
        if path not in self._known:
            self._known[path] = self._value_words(path) or words(label_of(path[-1]))
        return words(self._known[path])

    def _value_words(self, path: tuple[Declared, ...]) -> Words:
        thing, *fields = path
        match path[-1]:
            case Block(body=code.Dice() as dice):
                return words(dice_words(dice))
            case Fact(start=code.Constant(value=value)) | Field(default=code.Constant(value=value)) if (
                not isinstance(thing, Fact | Block)
            ):
                return _plainly(value)
        if isinstance(thing, Fact) and not thing.parameters:
            block = Block("", thing.place, "", "define", (), gives=thing.type)
            block.body = code.ReadFact(thing.place, thing.type, thing, ())
        elif isinstance(thing, Block) and thing.gives and not thing.parameters and self._is_steady(thing):
            block = thing
        else:
            return ()
        with suppress(Error):  # It takes a question, a roll or a card.
            value = self.value_of(block)
            for field in fields:
                assert isinstance(field, Field)
                value = value[field.index]
            return _plainly(value)
        return ()

    def value_of(self, block: Block) -> Value:
        try:
            return self._run.perform(block, undo=False).value
        finally:
            work().spend(self._run.last_spent)

    def _is_steady(self, block: Block) -> bool:
        """Whether it stays the same all game, since no rule changes what it reads."""
        waiting: list[Block | Fact] = [block]
        seen = set(waiting)
        for thing in waiting:
            for part in walk(thing.body if isinstance(thing, Block) else thing.start, code.Code):
                work().spend(STEPS_PER_PART, block.place)
                match part:
                    case code.ReadFact(fact=fact) if fact.each_turn or fact in self._changes.facts:
                        return False
                    case code.AllPieces(piece_type=kind) if not kind.fixed:
                        return False
                    case code.Pile():
                        return False
                    case code.ReadFact(fact=used) | code.Call(block=used) if used not in seen:
                        seen.add(used)
                        waiting.append(used)
        return True


def _plainly(value: Value) -> Words:
    return with_icons(told(value)) if isinstance(value, str) else shown(value)
