import multiprocessing
import pickle
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import paperfoe
from paperfoe.analysis.simulation import tally
from paperfoe.analysis.simulation.summary import interval
from support import program_of

DUEL = """
    fact score: whole number = 0
    fact seen: yes/no, each turn
    fact range: 1 to 24, each turn
    deck orders of Order:
        push: whole number
    cards in orders from "orders.csv"
    deck spare of Order
    card "Unused" in spare:
        push = 9
    steps setup:
        set score to 1
    steps turn:
        IF seen AND range < 13 THEN add (draw from orders).push to score
        IF score >= 6 THEN finish "Won"
        IF score < 0 THEN say "Never"
        IF d20 = 1 THEN finish "Lost"
"""


def bot(text=DUEL):
    return paperfoe.Bot(program_of(text, files={"orders.csv": "name,copies,push\nWalk,3,1\nRun,1,3\n"}))


def counts(summary):
    return {each["value"]: each["count"] for each in summary["outcomes"]}


def test_samples_come_near_the_exact_odds():
    summary = paperfoe.simulate(bot(), "2d6", games=3_000, seed=1)
    exact = {each["value"]: each["chance"] for each in paperfoe.odds(bot(), "2d6")["outcomes"]}
    inside = [
        low <= exact[each["value"]] <= high
        for each in summary["outcomes"]
        for low, high in [each["interval"]]
    ]
    assert list(counts(summary)) == list(exact) and sum(inside) >= 9
    assert summary["average"]["interval"] == pytest.approx([7 - 0.086, 7 + 0.086], abs=0.1)


def test_wilsons_interval():
    assert interval(50, 100) == pytest.approx([0.4038, 0.5962], abs=1e-4)
    assert interval(0, 10) == pytest.approx([0, 0.2775], abs=1e-4)


def test_games_run_setup_and_then_turns():
    summary = paperfoe.simulate(bot(), games=300, seed=1)
    assert counts(summary).keys() == {"Won", "Lost", None} and sum(counts(summary).values()) == 300
    assert summary["turns"]["most"] == 20
    assert summary["questions_per_turn"]["average"] == pytest.approx(1.5, abs=0.05)
    assert [each["name"] for each in summary["answered_at_random"]] == ["range", "seen"]
    fired = {rule["words"]: rule for rule in summary["rules"]}
    assert fired['IF score >= 6 THEN finish "Won"']["count"] == counts(summary)["Won"]
    assert [words for words, rule in fired.items() if not rule["count"]] == [
        'IF score < 0 THEN say "Never"',
        "Unused",
    ]
    assert fired["Walk"]["count"] > fired["Walk"]["games"] > fired["Run"]["games"] > 0


def test_a_supplied_fact_holds_for_every_turn():
    summary = paperfoe.simulate(bot(), facts={"seen": False}, games=50, turns=5, seed=1)
    assert "Won" not in counts(summary) and summary["answered_at_random"] == []
    assert summary["turns"]["most"] == 5


def test_a_supplied_list_loses_the_pieces_that_have_left():
    text = """
        piece Ship:
            hull: 0 to 9
        fact near: list of Ship, each turn
        steps turn:
            IF near = [] THEN finish "Sunk"
            remove near[1] from Ship
    """
    summary = paperfoe.simulate(bot(text), facts={"near": ["A", "B"]}, games=2)
    assert counts(summary) == {"Sunk": 2} and summary["turns"]["average"] == 3


@pytest.mark.parametrize(
    ("type_", "values"),
    [
        ("-1 to 1", 3),
        ("Side", 2),
        ("maybe Side", 3),
        ("list of Side", 4),
        ("Pair", 4),
        ("Ship", 2),
        ("list of Ship", 4),
    ],
)
def test_every_value_of_a_bounded_type_is_guessed(type_, values):
    text = "choice Side: Left, Right\nrecord Pair:\n    a: Side\n    b: yes/no\n"
    text += f"piece Ship:\n    hull: 0 to 9\nfact it: {type_}"
    summary = paperfoe.simulate(bot(text), "it", {"Ship": ["A", "B"]}, games=60, seed=1)
    assert (len(summary["outcomes"]), summary["failures"]) == (values, 0)


def test_a_fact_without_bounds_is_not_guessed():
    summary = paperfoe.simulate(bot("fact gap: number"), "gap > 3", games=5)
    (found,) = summary["problems"]
    assert (summary["failures"], found["code"]) == (5, "needs-fact") and "`gap`" in found["message"]


class Courier(Executor):
    """Like a cluster: nothing reaches the work or comes back but pickled data."""

    jobs = 0

    def submit(self, work, /, *arguments):
        self.jobs += 1
        work, arguments = pickle.loads(pickle.dumps((work, arguments)))
        (future := Future()).set_result(pickle.loads(pickle.dumps(work(*arguments))))
        return future


def test_any_executor_gives_the_same_result():
    duel = bot(DUEL + '        IF d20 = 1 THEN say "{1 / (score - score)}"')
    courier, spawned = Courier(), multiprocessing.get_context("spawn")
    alone = paperfoe.simulate(duel, facts={"range": 3}, games=150, seed=5)
    assert alone["failures"]
    for executor in (courier, ThreadPoolExecutor(3), ProcessPoolExecutor(1, spawned)):
        with executor:
            assert paperfoe.simulate(duel, facts={"range": 3}, games=150, seed=5, executor=executor) == alone
    assert courier.jobs > 1


def test_neighbouring_seeds_share_no_games():
    first, second = (counts(paperfoe.simulate(bot(), "d1000000", games=20, seed=seed)) for seed in (1, 2))
    assert not first.keys() & second.keys()


def test_no_more_outcomes_are_kept_however_many_games(monkeypatch):
    monkeypatch.setattr(tally, "MOST_OUTCOMES", 10)
    alone, shared = (
        paperfoe.simulate(bot(), "d100", games=500, seed=1, executor=each) for each in (None, Courier())
    )
    assert len(alone["outcomes"]) == 10 and sum(counts(alone).values()) + alone["other_outcomes"] == 500
    assert alone == shared


def test_a_count_must_be_one_or_more():
    with pytest.raises(paperfoe.Error, match="`games` must be"):
        paperfoe.simulate(bot(), games=0)


def test_a_seed_that_is_no_whole_number_is_refused():
    with pytest.raises(paperfoe.Error, match="A seed"):
        paperfoe.simulate(bot(), "d6", games=1, seed="seven")
