"""What a player types or taps in their own language, and what then goes into the game."""

from functools import cache

import pytest

from paperfoe.engine.run import Run
from paperfoe.engine.umpires.scripted import ScriptedUmpire, Typed
from paperfoe.game.conversation.controls import told_words
from paperfoe.game.corrections.stepping import stepped
from paperfoe.game.corrections.targets import as_declared, find_target
from paperfoe.game.replay import events_of
from paperfoe.game.saves.encoding import stored
from paperfoe.language import speaking
from paperfoe.meaning.reading.plain import data_of
from paperfoe.meaning.reading.reader import Reader
from paperfoe.problems import Error
from support import program_of
from support.german import answer, complaint, german, talk_of

RULES = """
    choice Troop: Blades, Spears, Horse, Mages
    choice Find: Poison, Gift, Rat, Hall, Cord, Rope, Nil
    record Course:
        troop: Troop
        speed: number
        turn: number = 0
    piece Foe:
        wounds: 0 to 9 = 3
    pieces of Foe:
        | name  |
        | Scout |
        | Chief |
    deck tactics of Tactic:
        text: text = "Go."
    card "Advance" in tactics:
        text = "Forward."
    card "Hold" in tactics:
        text = "Stay."
    card "Fire and ice" in tactics:
        text = "Both."
    fact ready: yes/no
    fact troop: Troop
    fact army: list of Troop
    fact find: Find
    fact loot: maybe Find
    fact spare: maybe Troop
    fact foes: list of Foe
    fact range: number
    fact points: whole number
    fact ranges: list of number
    fact rolls: list of whole number
    fact spot: point
    fact path: list of point
    fact course: Course
    fact motto: maybe text
    fact tactic: Tactic
    fact council: whole number = 1
    fact rat: whole number = 2
    fact gap(a: Foe, b: Foe): number
    fact fuel: 0.0 to 9.5 = 4.5
    choose target:
        FROM foe IN Foe
        ON A TIE ask
    steps turn:
        say "{ready}"
    event tie "A tie":
        say "{target}"
    event deal "A deal":
        say "{draw 2 from tactics}"
    event throw "A throw":
        say "{roll faces(2, [Poison, Gift, Rat])} {roll chance(30)} {2d6}"
"""
WORDS = {
    "Blades": "Schwerter | Sw, Klingen",
    "Spears": "Lanzen",
    "Horse": "Reiter",
    "Mages": "Feuer und Eis",
    "Poison": "Gift",
    "Gift": "Geschenk",
    "Rat": "Nager",
    "Hall": "Rathaus",
    "Cord": "Seil",
    "Rope": "Seil",
    "Nil": "Keine",
    "Scout": "Chief",
    "Chief": "Häuptling",
    "Advance": "Hold",
    "Hold": "Halten",
    "Fire and ice": "Feuer und Eis",
    "speed": "Tempo",
    "troop": "Truppe",
    "wounds": "Wunden",
    "council": "Rat",
    "rat": "Ratte",
    "gap": "Abstand",
    "A tie": "Ein Gleichstand | gleich",
}


@cache
def bot():
    program = program_of(RULES)
    return program, german(program, WORDS)


@pytest.fixture(autouse=True)
def in_german():
    with speaking(bot()[1]):
        yield


def type_of(name):
    return next(fact.type for fact in bot()[0].facts if fact.name == name)


def reader():
    return Reader(bot()[0], bot()[0].supplied.pieces)


def read(name, words):
    return stored(reader().words(words, type_of(name)))


MEANINGS = [
    ("ready", "ja", True),
    ("ready", "J", True),
    ("ready", "nein", False),
    ("ready", "n", False),
    ("ready", "yes", True),
    ("troop", "schwerter", "Blades"),
    ("troop", "Klingen", "Blades"),
    ("troop", "Spears", "Spears"),
    ("troop", "s", "Blades"),
    ("troop", "Ho", "Horse"),
    ("army", "Lanzen, Reiter und Schwerter", ["Spears", "Horse", "Blades"]),
    ("army", "Reiter und Feuer und Eis", ["Horse", "Mages"]),
    ("army", "2 Sw und 1 Reiter", ["Blades", "Blades", "Horse"]),
    ("army", "keine", []),
    ("army", "none", []),
    ("spare", "nichts", None),
    ("find", "Gift", "Poison"),
    ("find", "Geschenk", "Gift"),
    ("find", "Poison", "Poison"),
    ("find", "Seil (Rope)", "Rope"),
    ("loot", "keine", "Nil"),
    ("loot", "none", None),
    ("foes", "Chief und Häuptling", ["Scout", "Chief"]),
    ("foes", '"Häuptling"', ["Chief"]),
    ("foes", "Scout, Wache", ["Scout", "Wache"]),
    ("tactic", "Hold", "Advance"),
    ("tactic", "hal", "Hold"),
    ("range", "1,5", 1.5),
    ("range", "1.5", 1.5),
    ("points", "12.000", 12000),
    ("ranges", "1,5 2", [1.5, 2]),
    ("ranges", "1,5 und 2", [1.5, 2]),
    ("ranges", "1, 5", [1, 5]),
    ("ranges", "1,5;", [1.5]),
    ("rolls", "1,5 2", [1, 5, 2]),
    ("spot", "1,5", [1, 5]),
    ("spot", "(1,5; 2)", [1.5, 2]),
    ("spot", "2.5, 3", [2.5, 3]),
    ("spot", '{"x": "2,5", "y": "3"}', [2.5, 3]),
    ("path", "(1,5; 2) und (3; 4)", [[1.5, 2], [3, 4]]),
    ("path", "[[1, 2], [3, 4]]", [[1, 2], [3, 4]]),
    ("course", "Reiter 2,5", {"troop": "Horse", "speed": 2.5, "turn": 0}),
    ("course", "Reiter, 2, 5", {"troop": "Horse", "speed": 2, "turn": 5}),
    ("course", "Tempo: 3, Truppe: Lanzen", {"troop": "Spears", "speed": 3, "turn": 0}),
    ("motto", "Reiter", "Reiter"),
    ("motto", '"keine"', "keine"),
]


@pytest.mark.parametrize(("name", "words", "meant"), MEANINGS)
def test_an_answer_is_read_and_is_shown_in_words_that_mean_it_again(name, words, meant):
    assert read(name, words) == meant
    position = talk_of(bot()[0]).game.position
    shown = told_words(reader().words(words, type_of(name)), type_of(name), position)
    assert read(name, shown) == meant


@pytest.mark.parametrize(
    ("name", "words", "message"),
    [
        ("find", "Seil", "`Seil` ist mehrdeutig: Seil (Cord), Seil (Rope)."),
        ("find", "Rat", "`Rat` ist mehrdeutig: Rathaus, Nager."),
        ("ranges", "1,5", "`1,5` könnte eine Zahl sein oder zwei."),
        ("range", "1.125", "`1.125` könnte 1125 oder 1,125 bedeuten."),
        ("ready", "jein", "Das muss ja oder nein sein, nicht `jein`."),
        ("rolls", "1, x", "Jeder Eintrag muss eine ganze Zahl sein, nicht `x`."),
        ("fuel", "12", "Das muss eine Zahl von 0 bis 9,5 sein, nicht `12`."),
        ("course", "Truppe: Reiter", "Hier fehlt `Tempo` (Course)."),
    ],
)
def test_what_is_unclear_or_wrong_is_refused_in_german(name, words, message):
    with pytest.raises(Error) as refusal:
        read(name, words)
    assert [found.message for found in refusal.value.problems] == [message]


def test_files_settings_and_plain_values_know_no_language():
    each = reader()
    each.facts(data_of({"find": "Gift", "foes": ["Chief"], "tactic": "Hold"}, "facts"))
    each.setting("range=1.125")
    each.setting("Chief.wounds=1")
    assert {
        (fact.name, *stored(of)): stored(value) for (fact, of), value in each.supplied.values.items()
    } == {
        ("find",): "Gift",
        ("foes",): ["Chief"],
        ("tactic",): "Hold",
        ("range",): 1.125,
        ("wounds", "Chief"): 1,
    }
    with pytest.raises(Error):
        reader().setting("troop=Reiter")


def test_each_button_does_what_it_does_with_no_language():
    def saves():
        talk = talk_of(bot()[0], own_dice=True, own_cards=True)
        answer(talk, "yes")
        for fact in talk.view(with_why=False)["facts"]:
            for option in fact["options"] + ["4"] * (fact["control"] == "number"):
                assert talk.act({"do": "set", "name": fact["name"], "words": option})["ok"]
        for event, times in (("tie", 1), ("deal", 2), ("throw", 2)):
            talk.act({"do": "event", "name": event})
            for option in talk.view(with_why=False)["question"]["options"]:
                assert answer(talk, ", ".join([option] * times))["ok"]
                yield talk.game.save()
                talk.act({"do": "undo"})
            talk.act({"do": "cancel"})

    translated = list(saves())
    with speaking(None):
        assert translated == list(saves())
    assert len(set(translated)) == 8


def test_ties_cards_and_dice_are_typed_in_german():
    talk = talk_of(bot()[0], own_dice=True, own_cards=True)
    answer(talk, "ja")

    def said(event, *answers):
        assert talk.act({"do": "event", "name": event})["ok"]
        assert all(answer(talk, words)["ok"] for words in answers)
        return talk.game.last_turn().orders

    assert said("gleich", "häu") == ["Chief"]
    assert said("deal", "Feuer und Eis und Hold") == ["Fire and ice and Advance"]
    assert said("throw", "Gift und Geschenk", "nein", "3 und 4") == ["Poison and Gift no 7"]
    talk.act({"do": "event", "name": "deal"})
    assert complaint(answer(talk, "Halten")).startswith("Du hast 1 Karte genannt, nötig sind 2.")


@pytest.mark.parametrize(
    ("typed", "declared"),
    [
        ("rat", "council"),
        ("Ratte", "rat"),
        ("council", "council"),
        ("Chief.Wunden", "Scout.wounds"),
        ("häuptling wu", "Chief.wounds"),
        ("Abstand(Häuptling, Chief)", "gap(Chief, Scout)"),
    ],
)
def test_a_typed_fact_is_the_one_on_the_screen(typed, declared):
    game = talk_of(bot()[0]).game
    assert as_declared(game.program, game.position, typed) == declared
    found = find_target(game.program, game.position, declared)
    with speaking(None):
        assert found == find_target(game.program, game.position, declared)


def test_a_count_is_stepped_with_a_decimal_comma():
    game = talk_of(bot()[0]).game
    assert stepped(game, find_target(game.program, game.position, "fuel"), "-0,375", "") == "4,125"
    assert read("fuel", "4,125") == 4.125


def test_a_scripted_answer_to_a_tie_is_read_as_a_typed_one_is():
    program = bot()[0]
    run = Run(program, ScriptedUmpire((), (), [Typed("Chief")]))
    run.start_turn()
    assert run.perform(events_of(program)["tie"]).said == ("Scout",)
