"""A game's questions, reasons, log and problems, told in German and retold in the original."""

from functools import cache
from string import Formatter

import pytest

from paperfoe.game.board.lettering import tables_of
from paperfoe.game.board.view import board_view
from paperfoe.language import speaking
from paperfoe.problems import problem
from paperfoe.problems.catalogue import players_words
from support import program_of
from support.german import answer, complaint, german, talk_of

RULES = """
    choice Stance: Bold, Wary
    piece Foe:
        gap: number = 2.5
        wounds: 0 to 3 = 3
        spot: point = point(1, 1)
    pieces of Foe:
        | name  | gap |
        | Scout | 1.5 |
        | Chief | 4   |
    board:
        SHOW Foe AT spot, WITH wounds
    fact cover: yes/no, each turn, ask "Is there cover?"
    choose target:
        FROM foe IN Foe
        PREFER LOWEST foe.gap
    rules stance:
        IF cover THEN Bold BECAUSE "he has cover"
        OTHERWISE Wary
    define nerve = d6
    steps turn:
        IF stance is Bold AND roll nerve > 0 THEN say "He attacks {target}."
        OTHERWISE say "He waits."
    event hit(foe: Foe) "A hit":
        ONLY IF cover BECAUSE "Nobody is there."
        add 1 to foe.wounds
"""
WORDS = {
    "Bold": "Kühn",
    "Wary": "Wachsam",
    "Scout": "Späher",
    "Chief": "Häuptling",
    "gap": "Abstand",
    "wounds": "Wunden",
    "cover": "Deckung",
    "target": "Ziel",
    "stance": "Haltung",
    "nerve": "Mut",
    "Is there cover?": "Gibt es Deckung?",
    "he has cover": "er hat Deckung",
    "He attacks {target}.": "Er greift {target} an.",
    "A hit": "Ein Treffer",
    "Nobody is there.": "Da ist niemand.",
}


@cache
def bot():
    program = program_of(RULES)
    return program, german(program, WORDS)


@pytest.fixture
def talk():
    """The first turn has been played, all in German."""
    with speaking(bot()[1]):
        talk = talk_of(bot()[0], own_dice=True)
        answer(talk, "j")
        question = talk.view()["question"]
        assert (question["text"], question["legal"]) == ("Für Mut: Wirf W6.", "1 bis 6")
        answer(talk, "4")
        yield talk


def test_an_order_has_its_reasons_in_german(talk):
    order = talk.view()["lines"][-1]
    assert (order["text"], order["names"]) == ("Er greift Späher an.", ["Späher"])
    assert order["reasons"] == [
        "Du hast „ja“ geantwortet auf die Frage „Gibt es Deckung?“",
        "Haltung: Kühn, denn er hat Deckung.",
        "Wurf für Mut (W6): 4.",
        "Ziel: Späher (niedrigster Wert bei Abstand).",
    ]
    steps = [reason["text"] for reason in order["why"]]
    assert {*order["reasons"]} < {*steps}
    assert {"Abstand (Späher): 1,5.", "Weiter in der Wahl: Späher; ausgeschieden: Häuptling."} < {*steps}


def test_nothing_that_was_told_stays_behind(talk):
    talk.view()
    talk.act({"do": "set", "name": "Späher.Wunden", "words": "1"})
    with speaking(None):
        plain = talk_of(bot()[0], own_dice=True)
        answer(plain, "y")
        answer(plain, "4")
        plain.act({"do": "set", "name": "Scout.wounds", "words": "1"})
        assert (talk.view(), talk.game.save()) == (plain.view(), plain.game.save())


def test_the_log_is_told_and_its_answers_can_be_changed(talk):
    asked, rolled, _ = talk.view()["log"][-1]["lines"]
    assert asked["exchange"] == {"question": "Gibt es Deckung?", "answer": "ja"}
    assert rolled["text"] == "Wurf für Mut (W6): 4."
    (field,) = talk.act({"do": "form", "spot": asked["spot"]})["form"]
    assert (field["usual"]["words"], field["options"]) == ("ja", ["ja", "nein"])
    notes = talk.act({"do": "change", "spot": asked["spot"], "words": "nein"})["notes"]
    assert notes == ["Gilt nicht mehr: Er greift Späher an."]


def test_corrections_and_undo_are_told(talk):
    notes = talk.act({"do": "set", "name": "Scout.gap", "words": "0,5"})["notes"]
    assert notes == ["Neuer Wert für Abstand (Späher): 0,5."]
    assert talk.act({"do": "undo"})["notes"] == ["Zurückgenommen: Neuer Wert für Abstand (Späher): 0,5."]
    wrong = talk.act({"do": "set", "name": "Dekung", "words": "ja"})
    assert complaint(wrong) == "Es gibt keine Angabe namens `Dekung`. Meintest du `Deckung`?"


def test_a_refusal_and_a_mishap_are_told(talk):
    talk.act({"do": "event", "name": "hit", "words": ["Späher"]})
    assert complaint(answer(talk, "nein")) == "Da ist niemand. Es hat sich nichts geändert."
    talk.act({"do": "event", "name": "hit", "words": ["Späher"]})
    answer(talk, "ja")
    assert talk.view()["mishap"]["words"] == "Damit wäre Wunden (Späher) 4, möglich ist aber nur 0 bis 3."


def test_the_board_is_named_in_german_and_known_by_the_original(talk):
    board = board_view(talk.game)
    scout = board["figures"][0]
    assert (scout["name"], scout["id"], scout["kept"][0]["name"]) == (
        "Späher",
        'Foe["Scout"]',
        "Scout.wounds",
    )
    assert next(tables_of(board))[:2] == [["", "wo", "Wunden"], ["S  Späher", "1, 1", "3"]]


def test_a_designers_problem_stays_as_it_is_with_its_suggestion():
    with speaking(bot()[1]):
        found = problem("labels.unknown", None, name="scor", suggestion="score")
        assert found.message == "This pack has nothing called `scor` to label."
        assert found.hint == "Did you mean `score`?"


def test_a_players_problem_has_only_names_in_its_braces():
    places = [place for words in players_words() for _, *place in Formatter().parse(words) if place[0]]
    assert places
    assert [place for place in places if not place[0].isidentifier() or any(place[1:])] == []
