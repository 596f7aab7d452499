"""On generated programs and the built-in packs, the engine does just what its slow twin does."""

import random
import re
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from engine.twin.comparison import EngineSide, TwinSide, compare, play
from engine.twin.generator import Generator
from engine.twin.groundwork import FACTS_FILE, FILES
from engine.twin.player import Player, any_value, described
from engine.twin.slow.game import Twin
from paperfoe.engine.lowering import recalling
from paperfoe.functions import FUNCTIONS
from paperfoe.game.bot import Bot, read_facts
from paperfoe.game.decision import Plan
from paperfoe.game.why.report import explain
from paperfoe.loading.inputs import Inputs
from paperfoe.loading.packs import load_program
from paperfoe.meaning import bodies, code
from paperfoe.meaning import program as declarations
from paperfoe.meaning.program import Supplied
from paperfoe.meaning.reading.plain import plain
from paperfoe.problems import Error
from support import program_of
from support.thoroughness import seeds

pytestmark = pytest.mark.usefixtures("parsing_once")

PROGRAMS = seeds(20)
GAMES, TURNS = 4, 16
PACKS = sorted(demo.parents[1].name for demo in Path(__file__).parents[3].glob("rules/*/scenarios/demo.yaml"))


@cache
def generated(number, in_words):
    text = Generator(number, in_words).program()
    return text, program_of(text, files=FILES)


def games(number, in_words=False):
    """For each game of a generated program: its turns' blocks, its seed and its facts file."""
    _, program = generated(number, in_words)
    played = ("block", "pick", "turn", "event", "drill")
    blocks = [block for block in program.blocks if block.name.startswith(played)]
    for seed in range(number * GAMES, (number + 1) * GAMES):
        turns = [program.started_by_play()["setup"], *random.Random(seed).sample(blocks * 2, TURNS)]
        yield turns, seed, read_facts(program, FACTS_FILE if seed % 2 else None)


@pytest.mark.parametrize("number", PROGRAMS)
def test_the_engine_agrees_with_its_twin(number):
    text, program = generated(number, False)
    print(text)
    for game in games(number):
        _, trace = compare(program, *game)
    explain(trace)  # Whatever happened in the last game, "why" must be able to tell it.


@pytest.mark.parametrize("number", PROGRAMS[::10])
def test_the_calls_to_a_merging_umpire_change_no_game(number, monkeypatch):
    passive = {
        "merges": True,
        "visit": lambda *_: None,
        "enter": lambda *_: None,
        "start_over": lambda *_: None,
        "meet": lambda *_: None,
        "rounds": lambda _self, _run, _meeting, items, _gathered: repeat(None) if items is None else items,
    }
    for name, value in passive.items():
        monkeypatch.setattr(Player, name, value, raising=False)
    for game in games(number):
        compare(generated(number, False)[1], *game)


def watched_games(number):
    """All that the counts and the traces hold, in a form that two copies of a program share."""
    text, _ = generated(number, False)
    program = program_of(text, files=FILES)
    for turns, seed, _ in games(number):
        side, blocks = EngineSide(program, seed, watched=True), {each.name: each for each in program.blocks}
        list(play([side], [blocks[each.name] for each in turns], seed, read_facts(program, None)))
        yield sorted((spot_of(key), times) for key, times in side.counts.items())
        yield [(spot_of(entry), described(entry.value), len(entry.inside)) for entry in side.run.trace.walk()]


def spot_of(part):
    if type(part) is tuple:
        return " ".join(map(spot_of, part))
    return (
        f"{type(part).__name__} {part.place.line}:{part.place.column}"
        if hasattr(part, "place")
        else str(part)
    )


@pytest.mark.parametrize("number", PROGRAMS[::10])
def test_recalled_results_change_no_count_and_no_trace(number, monkeypatch):
    recalled = list(watched_games(number))
    monkeypatch.setattr(recalling, "recalled", lambda *_, **__: None)
    assert recalled == list(watched_games(number))


@pytest.mark.parametrize("number", PROGRAMS[::10])
def test_comparisons_in_words_give_the_same_games_as_their_signs(number):
    def seen(in_words):
        _, program = generated(number, in_words)
        for turns, seed, supplied in games(number, in_words):
            yield [shown for _, shown in play([TwinSide(program, seed)], turns, seed, supplied)]

    assert generated(number, True)[0] != generated(number, False)[0]
    assert list(seen(in_words=True)) == list(seen(in_words=False))


@pytest.mark.parametrize("pack", PACKS)
def test_they_agree_on_a_built_in_pack(pack):
    program = load_program(pack)
    started, events = program.started_by_play(), [block for block in program.blocks if block.kind == "event"]
    blocks = [*started.values(), *events, started["turn"]]
    turns, _ = compare(program, blocks, 1, Inputs(scenario="demo").supplied(program))
    assert len(turns) == len(blocks) or turns[-1]["finished"]
    assert turns[1]["said"]


def test_a_decision_agrees_with_the_twin():
    decided = 0
    for number in PROGRAMS:
        text, program = generated(number, False)
        bot, chance = Bot(program), random.Random(number)
        given = [
            fact for fact in program.facts if fact.name in ("a", "b", "reach", "mood", "lit", "spare", "hand")
        ]
        for block in (block for block in program.blocks if block.name.startswith("block")):
            if block.gives is None or block.rolls or Plan(program, block).needs_game:
                continue
            for _ in range(6):
                facts = {fact: any_value(fact.type, chance, None) for fact in given}
                try:
                    found = bot.decide(block.name, {fact.name: plain(value) for fact, value in facts.items()})
                except Error:
                    continue
                twin = Twin(program, player := Player(number))
                twin.supply(Supplied(values={(fact, ()): value for fact, value in facts.items()}))
                expected = plain(twin.call(block, ()))
                if not player.used:  # A starting value may roll, and a decision has dice of its own.
                    assert found == pytest.approx(expected), (block.name, text)
                    decided += 1
    assert decided >= len(PROGRAMS) / 2


@cache
def variants_of(kind):
    """The fields that say which variant a node is, such as a `Loop`'s `kind`, with their values."""
    hints = get_type_hints(kind, localns=vars(declarations))
    return {
        name: (False, True) if hint is bool else get_args(hint)
        for name, hint in hints.items()
        if (hint is bool or get_origin(hint) is Literal) and (kind, name) not in NOT_IN_PLAY
    }


NOT_IN_PLAY = {(bodies.SetFact, "given"), (bodies.Rules, "mode"), (bodies.Guard, "mode")}
"""Only examples give facts, and an IF among steps has one mode."""
ONLY_IN_EXAMPLES = {bodies.Given, bodies.GivenFacts, bodies.Expect, bodies.ExpectSaid, bodies.Assume}


def whole_language():
    kinds = {*get_args(code.Expression), *get_args(bodies.Step), bodies.Guard} - ONLY_IN_EXAMPLES
    yield from (kind.__name__ for kind in kinds)
    for kind in kinds:
        for name, values in variants_of(kind).items():
            yield from (f"{kind.__name__} with {name} {value}" for value in values)
    yield from (form.usage for function in FUNCTIONS.values() for form in function.forms)


def language_in(node):
    kind = type(node)
    yield kind.__name__
    yield from (f"{kind.__name__} with {name} {getattr(node, name)}" for name in variants_of(kind))
    if isinstance(node, code.Function | code.Route):
        yield node.function.usage


def test_the_generated_games_run_the_whole_language():
    """If this fails, add what is missing to `forms`. The twin then says where it lacks it."""
    never_run = set(whole_language())
    for number in PROGRAMS:
        for turns, seed, supplied in games(number):
            side = TwinSide(generated(number, False)[1], seed)
            list(play([side], turns, seed, supplied))
            never_run -= {part for node in side.twin.ran for part in language_in(node)}
        if not never_run:
            break
    assert not never_run


def test_the_twin_borrows_nothing_from_the_engine():
    sources = [path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("slow/*.py")]
    rooms = set(re.findall(r"^(?:from|import) paperfoe\.?(\w*)", "\n".join(sources), re.MULTILINE))
    assert rooms == {"meaning", "problems"}
