"""Format 2, in which a turn holds only what changed: its size, its migration, and damage to it."""

import json
from pathlib import Path
from random import Random

import jsonschema
import pytest

import paperfoe
from game.playing import RAIDERS, bot_of
from game.test_saves import SCHEMA, damaged_copies
from paperfoe.analysis.checking import check_save
from paperfoe.cli.playing.save_file import SaveFile
from paperfoe.files.limits import changed_limits
from paperfoe.game import history
from paperfoe.game.match import Match
from paperfoe.game.saves import format as save_format
from paperfoe.game.saves.changes import Changer, WrongChange, change_between, shared
from paperfoe.game.saves.format import read_save, write_save
from paperfoe.loading.packs import load_program
from paperfoe.problems import Source

FIXTURES = RAIDERS.parent
OLD = (FIXTURES / "saved-game-last-of-format-1.json").read_text(encoding="utf-8")
NEW = (FIXTURES / "saved-game-format-2.json").read_text(encoding="utf-8")
VALIDATOR = jsonschema.validators.validator_for(SCHEMA)(SCHEMA)


def exactly(data):
    """Python takes `True` for 1."""
    return json.dumps(data, sort_keys=True)


def any_json(random, depth=0):
    kind = random.randrange(3) if depth < 3 else 2
    if kind == 0:
        return [any_json(random, depth + 1) for _ in range(random.randrange(6))]
    if kind == 1:
        return {key: any_json(random, depth + 1) for key in random.sample(["a", "b", "to", "keys"], 2)}
    return random.choice([0, 1, True, False, None, 1.5, "a", "b" * 300])


def altered(data, random):
    if random.random() < 0.1:
        return any_json(random, 1)
    if isinstance(data, dict):
        return {key: altered(item, random) for key, item in data.items() if random.random() < 0.9}
    if isinstance(data, list):
        items = [altered(item, random) for item in data if random.random() < 0.9]
        items.insert(random.randint(0, len(items)), items.pop() if items else any_json(random, 2))
        return items
    return data


def test_any_value_comes_back_from_its_change_and_the_old_one_is_untouched():
    random = Random(1)
    for _ in range(1500):
        old = any_json(random)
        new, as_it_was = altered(old, random), exactly(old)
        change = json.loads(json.dumps(change_between(old, new)))
        assert exactly(Changer().changed(old, change)) == exactly(new)
        assert json.dumps(shared(old, new)) == json.dumps(new)
        assert exactly(old) == as_it_was


ROWS = [[f"Unit {number}", number] for number in range(100)]


@pytest.mark.parametrize(
    ("new", "steps"),
    [
        ([*ROWS[:7], ["Unit 7", 0], *ROWS[8:]], [7, -1, [["Unit 7", 0]], 92]),
        ([*ROWS[:7], *ROWS[8:50], *ROWS[51:]], [7, -1, 42, -1, 49]),
        ([*ROWS[1:], ROWS[0]], [-1, 99, [ROWS[0]]]),
        ([ROWS[-1], *ROWS[:-1]], [[ROWS[-1]], 99, -1]),
    ],
    ids=["set", "removed", "moved back", "moved up"],
)
def test_a_change_names_only_the_rows_that_differ(new, steps):
    assert change_between(ROWS, new) == {"items": steps}


@pytest.mark.parametrize(
    "change",
    [
        None,
        {},
        {"to": 1, "keys": {}},
        {"items": [1]},
        {"keys": {"b": None}},
        {"keys": {"b": {"keys": {}}}},
        *(
            {"keys": {"a": {"items": steps}}}
            for steps in ([1], [3], [10**99], [2, {"to": 1}], [True, 1], ["x"])
        ),
    ],
    ids=str,
)
def test_a_change_that_does_not_fit_is_refused(change):
    with pytest.raises(WrongChange):
        Changer().changed({"a": [1, 2]}, change)


ARMY = """
    piece Unit:
        wounds: whole number = 0
        ammo: whole number = 9
    fact fallen: list of text = []
    steps turn:
        let unit = roll one_of(Unit)
        add 1 to unit.wounds
        add "{unit} was hit, and will not forget it" to fallen
"""


def army_after(turns):
    game = bot_of(ARMY).new_game({"Unit": [{"name": f"U{number}"} for number in range(200)]}, seed=1)
    for _ in range(turns):
        game.turn()
    return game


def test_a_turn_costs_what_it_changed_on_disk_and_in_memory():
    game = army_after(40)
    assert len(game.save()) - len(army_after(20).save()) < 20 * 700
    for each in (game, bot_of(ARMY).resume(game.save())):
        known = [turn.before["facts"] for turn in each._match.turns[1:]]
        assert len({id(facts["Unit.ammo"]) for facts in known}) == 1
        assert len({id(row) for facts in known for row in facts["Unit.wounds"]}) <= 200 + 40


def test_the_oldest_turn_that_is_kept_becomes_the_whole_one(monkeypatch):
    monkeypatch.setattr(history, "MOST_TURNS", 3)
    game, facts = army_after(0), []
    for _ in range(6):
        game.turn()
        facts.append(game.facts)
        save = game.save()
        assert save == write_save(read_save(save, ""))
    log, game = game.log, bot_of(ARMY).resume(save)
    assert game.log == log
    for expected in (facts[-2], facts[-3]):
        game.undo_turn()
        assert game.facts == expected


def saves_of_format_1():
    files = [*FIXTURES.glob("saved-game-*.json"), *(FIXTURES / "1.0.0" / "saves").iterdir()]
    return [file for file in sorted(files) if json.loads(file.read_bytes())["format"] == 1]


@pytest.mark.parametrize("file", saves_of_format_1(), ids=lambda file: file.stem)
def test_every_save_of_format_1_is_written_in_format_2_with_nothing_lost(file: Path):
    text = file.read_text(encoding="utf-8")
    old, written = json.loads(text), write_save(read_save(text, ""))
    new = read_save(written, "")
    assert new == read_save(text, "")._replace(format=2)
    turns = [*new.turns, *(new.undone.turns[len(new.turns) - 1 :] if new.undone else ())]
    were = [*old["turns"], *old.get("undone", {}).get("turns", ())]
    assert exactly([turn.before for turn in turns]) == exactly([turn["before"] for turn in were])
    VALIDATOR.validate(json.loads(written))


def every_moment(text):
    """From the last that redo reaches, back to the start."""
    game = paperfoe.load(RAIDERS).resume(text)
    while game.can_redo:
        game.redo()
    moments = [(game.facts, game.log, game.question)]
    while game._match.can_undo:
        game.undo()
        moments.append((game.facts, game.log, game.question))
    assert game.misfits == []
    return moments


def test_one_game_in_both_formats_has_the_same_undo_and_redo():
    moments = every_moment(NEW)
    assert len(moments) > 40
    assert moments == every_moment(OLD)


@pytest.mark.parametrize(("text", "backups"), [(OLD, [OLD]), (NEW, [])], ids=["format 1", "format 2"])
def test_a_file_is_kept_as_it_was_when_it_is_migrated(tmp_path, text, backups):
    (path := tmp_path / "game.json").write_bytes(text.encode())
    file = SaveFile(path)
    game = file.open(load_program(RAIDERS))
    for _ in range(2):
        file.keep(game)
    assert [each.read_text() for each in tmp_path.glob("game.backup-*")] == backups
    assert ["game.backup-1.json" in note for note in file.notes] == [True] * len(backups)
    assert read_save(path.read_text(), "") == read_save(NEW, "")


def test_damaged_changes_are_refused_in_words_and_never_crash():
    whole, program = json.loads(NEW), load_program(RAIDERS)
    del whole["undone"], whole["turns"][2:]
    verdicts = set()
    for data in damaged_copies(whole | {"now": None}, ("turns", 1, "changes")):
        try:
            Match.opened(program, json.dumps(data)).save()
            is_damaged = False
        except paperfoe.Error as error:
            assert "`turns.1.changes" in str(error)
            is_damaged = True
        assert is_damaged or VALIDATOR.is_valid(data), data
        verdicts.add(is_damaged)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("change", "path"),
    [
        ({"keys": {"in_play": {"items": [7]}}}, "`turns.1.changes`"),
        ({"keys": {"dice": {"to": "x"}}}, "`turns.1.changes.dice`"),
        ({"keys": {"piles": None}}, "`turns.1.changes.piles`"),
    ],
)
def test_check_finds_changes_that_only_fail_when_they_are_made(change, path):
    assert not check_save(Source("game.json", NEW)).problems
    data = json.loads(NEW)
    data["turns"][1]["changes"] = change
    (found,) = check_save(Source("game.json", json.dumps(data))).problems
    assert path in found.message


def test_check_judges_a_save_that_holds_more_values_than_a_data_file_may():
    with changed_limits(data_values=100):
        assert not check_save(Source("game.json", NEW)).problems
        (found,) = check_save(Source("game.json", NEW.replace('"seed": 0', '"seed": "x"'))).problems
    assert "`seed` is missing or wrong" in found.message


def test_a_save_that_has_lost_its_first_turn_is_refused():
    data = json.loads(NEW)
    del data["turns"][0]
    assert not VALIDATOR.is_valid(data)
    with pytest.raises(paperfoe.Error, match=r"`turns\.0\.before` is missing"):
        read_save(json.dumps(data), "It")


def test_changes_may_copy_only_so_much_and_none_are_written_past_that(monkeypatch):
    game = army_after(10)
    unbounded = game.save()
    monkeypatch.setattr(save_format, "MOST_COPIED", 1000)
    with pytest.raises(paperfoe.Error, match="more than paperfoe ever writes"):
        read_save(unbounded, "It")
    bounded = read_save(game.save(), "It")
    monkeypatch.undo()
    assert bounded == read_save(unbounded, "It")
