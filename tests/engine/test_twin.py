"""On generated programs the engine gives its slow twin's results, after the same questions and rolls."""

import os
import random
from collections import Counter

import pytest

from engine.generated_programs import Generator
from engine.slow_twin import Fault, Twin, level
from paperfoe.engine.quick import UNDECIDED, quick_decider
from paperfoe.engine.run import Run
from paperfoe.engine.trace import Trace
from paperfoe.engine.umpires.base import RandomUmpire
from paperfoe.game.why.report import explain
from paperfoe.meaning.reading.plain import plain
from paperfoe.meaning.types import YES_NO, ChoiceType, ListType, MaybeType
from paperfoe.problems import Error
from support import program_of

PROGRAMS = int(os.environ.get("PAPERFOE_TWIN_PROGRAMS", "50"))


class Player(RandomUmpire):
    """Any question has one answer for each seed, whenever it is asked."""

    def __init__(self, seed):
        super().__init__(seed)
        self.heard = []

    def below(self, bound):
        self.heard.append(bound)
        return super().below(bound)

    def reply(self, key, type_):
        self.heard.append(key)
        return any_value(type_, random.Random(f"{self.seed} {key}"))

    def answer(self, question, run):
        return self.reply(question.key, question.type)


def any_value(type_, chance):
    if type_ is YES_NO:
        return chance.random() < 0.5
    if isinstance(type_, ChoiceType):
        return chance.choice(type_.members)
    if isinstance(type_, MaybeType):
        return any_value(type_.item, chance) if chance.random() < 0.8 else None
    if isinstance(type_, ListType):
        return tuple(any_value(type_.item, chance) for _ in range(chance.randint(0, 5)))
    return chance.randint(type_.low, type_.high) if type_.whole else chance.randint(0, 30) * 0.1


def by_engine(program, block, seed, **watching):
    player = Player(seed)
    try:
        return level(Run(program, player, **watching).perform(block).value), player.heard
    except Error as error:
        return error.problems[0].code, player.heard


def by_twin(block, seed):
    player = Player(seed)
    try:
        return level(Twin(player).block(block)), player.heard
    except Fault as fault:
        return str(fault), player.heard


@pytest.mark.parametrize("number", range(PROGRAMS))
def test_the_engine_agrees_with_its_twin(number):
    text, names = Generator(number).program(6)
    program = program_of(text)
    for block in (block for block in program.blocks if block.name in names):
        quick = quick_decider(program, block)
        for seed in range(6):
            expected, trace = by_twin(block, seed), Trace()
            assert by_engine(program, block, seed) == expected, (block.name, seed, text)
            assert by_engine(program, block, seed, trace=trace, counts=Counter()) == expected, (
                block.name,
                text,
            )
            explain(trace)
            facts = [fact for fact in program.facts if not fact.parameters]
            glanced = quick({fact.name: plain(Player(seed).reply(fact.name, fact.type)) for fact in facts})
            if glanced is not UNDECIDED:
                assert glanced == pytest.approx(plain(Twin(Player(seed)).block(block))), (block.name, text)
