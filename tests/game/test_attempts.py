"""What is left of a turn's earlier attempts, each of which stopped at a question."""

import gc
import weakref

import pytest

from game.playing import talk_of
from paperfoe.game.why.report import as_json

ASKING = """
fact hurt(unit: whole number): yes/no, each turn
steps turn:
    FOR EACH unit IN 1 to 5:
        IF hurt(unit) THEN say "{unit} falls back."
"""
YES = {"do": "answer", "words": "yes"}


@pytest.fixture
def talk():
    talk = talk_of(ASKING)
    talk.act(YES)
    gc.disable()
    yield talk
    gc.enable()


def test_an_attempt_is_freed_by_the_next_answer_without_the_collector(talk):
    entries = [weakref.ref(entry) for entry in talk.game.played.trace.walk()]
    talk.act(YES)
    assert len(entries) > 5 and not any(entry() for entry in entries)


def test_a_trace_that_is_held_stays_whole(talk):
    trace = talk.game.played.trace
    before = as_json(trace)
    talk.act(YES)
    assert as_json(trace) == before and "falls back" in str(before)
