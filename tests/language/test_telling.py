"""Text that the rules make is told in the player's language, also after a save, and decides nothing."""

import json
from pathlib import Path
from random import Random

import jsonschema
import pytest

import paperfoe
from game.test_saves import SCHEMA
from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import RandomUmpire
from paperfoe.files.limits import changed_limits
from paperfoe.game.replay import block_named
from paperfoe.game.saves.format import read_save
from paperfoe.game.saves.recipes import with_recipe
from paperfoe.game.saves.wordings import Wording
from paperfoe.language import Entry, Language, speaking
from paperfoe.language.po_files import read_catalogue, translations_in
from paperfoe.loading.packs import load_program
from paperfoe.meaning.telling import told
from paperfoe.meaning.worded import making_of
from support import program_of
from support.made_up import CODE, disguised, escapes, made_up

FIXTURES = Path(__file__).parents[1] / "fixtures"
SAVE = (FIXTURES / "saved-game-retold.json").read_text(encoding="utf-8")
DIARY = [
    disguised(words)
    for words in (
        "Go 2 of 2,5 and 12\xa0000",
        "Be Very angry, not Calm и Very angry",
        "1 troop or 5 troops",
        "21 troop",
        "Stand still",
        "Shout Charge, Flee 2 hexes",
        "See Red Moon",
        "Red Moon",
        "(what Run, note at once)",
        "Left и Right: yes",
    )
]
UNITS = disguised("Unit 1, Scout и Scout 3")


@pytest.fixture(scope="module")
def bot():
    return paperfoe.Bot(made_up(load_program(FIXTURES / "retold"))[0])


def played(bot):
    """`Charge` is typed here, and is also one of the pack's texts."""
    game = bot.new_game(seed=1)
    said = [*game.said, *game.turn(), *game.answer("Charge"), *game.event("give_up")]
    return game, said


def test_texts_are_told_with_all_that_is_in_them_but_what_was_typed(bot):
    game, said = played(bot.in_language(CODE))
    assert said == [*DIARY, *DIARY, UNITS, f"{disguised('Cry')} Charge", disguised("Beaten by 3 units")]
    assert {type(words) for words in (*said, *game.log, game.finished, *game.facts["diary"])} == {str}
    assert game.facts == played(bot)[0].facts


def test_a_save_that_had_no_language_is_retold_and_plays_on(bot):
    jsonschema.validate(json.loads(SAVE), SCHEMA)
    game, afresh = bot.in_language(CODE).resume(SAVE), played(bot.in_language(CODE))[0]
    assert (game.log, game.finished, game.misfits) == (afresh.log, afresh.finished, [])
    assert escapes(" ".join(game.log)) == ["Charge", "Charge"]
    game.undo()
    assert game.turn() == [*DIARY, UNITS, f"{disguised('Cry')} Charge"]


def test_a_save_has_each_wording_once_and_only_while_it_is_used(bot):
    game = played(bot)[0]
    assert game.save().count("Beaten by {count(Unit)} units") == 1
    game.undo()
    game.undo()
    game.answer("Flee")
    assert "Beaten" not in game.save()
    assert game.save() == bot.resume(game.save()).save()


def test_the_language_is_switched_in_mid_game_and_saved(bot):
    game = played(bot)[0]
    original, save = game.log, game.save()
    game.language = "RU-ru"
    assert (game.language, read_save(game.save(), "").language) == (CODE, CODE)
    assert DIARY[0] in game.log
    assert bot.resume(game.save()).log == original
    game.language = None
    assert (game.log, game.save()) == (original, save)
    assert bot.languages == {"en": "English", CODE: "Русский"}
    for wrong in ("xx", "../de", 3):
        with pytest.raises(paperfoe.Error):
            bot.in_language(wrong)


def test_an_error_of_the_librarys_stays_in_the_games_language(bot):
    game = played(bot.in_language(CODE))[0]
    with pytest.raises(paperfoe.Error) as raised:
        game.turn()
    (problem,) = raised.value.problems
    assert disguised("Beaten by 3 units") in problem.message
    assert escapes(problem.message) == []


def test_a_damaged_recipe_costs_only_its_line_of_the_log(bot):
    random, original = Random(1), bot.resume(SAVE)
    junk = [
        None,
        True,
        -1,
        1.5,
        10**400,
        "",
        "{",
        "9" * 99,
        [],
        {},
        {"parts": [{}]},
        [0],
        [99],
        ["text", None, "{a}", "{a}s", []],
        ["capital", ""],
    ]

    def damaged(recipe):
        if random.random() < 0.15:
            return random.choice(junk)
        if isinstance(recipe, dict):
            return {key: damaged(each) for key, each in recipe.items() if random.random() < 0.9}
        return [*map(damaged, recipe)] if isinstance(recipe, list) else recipe

    for _ in range(60):
        save = json.loads(SAVE)
        for line in (line for turn in save["turns"] for line in turn["lines"]):
            line[-1] = [*map(damaged, line[-1])] if isinstance(line[-1], list) else line[-1]
        save["wordings"] = [*map(damaged, save["wordings"])]
        save["now"]["recipes"] = {text: damaged(each) for text, each in save["now"]["recipes"].items()}
        game = bot.in_language(CODE).resume(json.dumps(save))
        assert len(game.log) == len(original.log)
        game.language = None
        assert (game.facts, game.finished, game.misfits) == (original.facts, "Beaten by 3 units", [])


@pytest.mark.parametrize("depth", [50, 400])
def test_a_recipe_that_doubles_at_every_depth_is_given_up(depth):
    recipe = "x"
    for _ in range(depth):
        recipe = [Wording(Entry("{a}{a}"), ("a",)), recipe]
    assert making_of(with_recipe("Hold", recipe)) is None


GROWING = """
    fact words: text = "a"
    steps turn:
        REPEAT {times} TIMES:
            set words to {more}
        say words
"""


def test_a_translation_that_repeats_its_places_cannot_grow_without_end():
    run = Run(
        program := program_of(GROWING.format(times=50, more='"{words}b"')), RandomUmpire(1), for_player=True
    )
    (words,) = run.turn(block_named(program, "turn")).said
    with speaking(Language("de", {(None, "{words}b"): {"other": "{words}{words}{words}"}})):
        assert len(told(words)) <= 1000 + 10 * len(words)


@pytest.mark.parametrize(
    ("rules", "limits"),
    [
        (
            (FIXTURES / "retold" / "retold.rules")
            .read_text(encoding="utf-8")
            .replace("steps turn", "steps idle")
            .replace("setup", "turn"),
            {},
        ),
        (GROWING.format(times=3000, more='words + "b"'), {}),
        (GROWING.format(times=20, more="words + words"), {}),
        (GROWING.format(times=50, more=f'"{{words}}{"b" * 600}"'), {"memory": 10_000}),
        (GROWING.format(times=50, more=f'words + "{"b" * 600}"'), {"memory": 10_000}),
        (GROWING.format(times=50, more=f'words + "{"b" * 600}"'), {"memory": 5_000}),
    ],
    ids=["all kinds", "added to", "too long", "nested and large", "large", "too large"],
)
def test_remembering_changes_no_result_and_no_count(rules, limits):
    def outcome(for_player):
        run = Run(program, RandomUmpire(1), for_player=for_player)
        try:
            said = run.turn(block_named(program, "turn")).said
        except paperfoe.Error as error:
            return str(error), run.spent
        assert for_player or not any(map(making_of, said))
        return said, run.spent, run.state.as_facts(program)

    program = program_of(rules)
    with changed_limits(**limits):
        assert outcome(True) == outcome(False)


RUSSIAN = (
    "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2)"
)
POLISH = "plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2)"
ARABIC = "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5)"


@pytest.mark.parametrize(
    ("code", "header", "positions"),
    [
        ("de", "nplurals=2; plural=(n != 1)", {"0": 1, "1": 0, "-1": 0, "1.5": 1, "{n}": 1}),
        ("fr", "nplurals=2; plural=(n > 1)", {"0": 0, "1.5": 0, "2": 1, "1000000": 1}),
        ("fr", "nplurals=3; plural=(n < 2 ? 0 : n % 1000000 == 0 ? 1 : 2)", {"0": 0, "2": 2, "1000000": 1}),
        ("ru", RUSSIAN, {"0": 2, "1": 0, "3": 1, "11": 2, "21": 0, "112": 2, "1.5": 1}),
        ("pl", f"nplurals=3; {POLISH}", {"1": 0, "21": 2, "22": 1, "0.5": 1}),
        ("pl", f"nplurals=4; {POLISH}", {"5": 2, "0.5": 3}),
        ("ar", ARABIC, {"0": 0, "1": 1, "2": 2, "103": 3, "11": 4, "100": 5, "0.5": 5}),
        ("ja", "nplurals=1; plural=0", {"0": 0, "1": 0, "2": 0}),
        ("la", "nplurals=2; plural=(n != 1)", {"1": 0, "2": 1}),
        ("ru", "nplurals=3; plural=n / 0", {"1": 0, "2": 1, "5": 2}),
    ],
)
def test_a_count_takes_the_form_that_its_language_gives_it(code, header, positions):
    forms = "".join(f'msgstr[{at}] "{at}"\n' for at in range(int(header[len("nplurals=")])))
    text = f'msgid ""\nmsgstr "Plural-Forms: {header};\\n"\n\nmsgid "one"\nmsgid_plural "many"\n{forms}'
    language = Language(code, translations_in(read_catalogue(text, code), code))
    assert {count: int(language.find(Entry("one", "many"), count)) for count in positions} == positions


def test_a_huge_translation_is_not_used():
    text = f'msgid "Hold"\nmsgstr "{"Halt" * 1000}"\n\nmsgid "Go"\nmsgstr "Geh"\n'
    assert translations_in(read_catalogue(text, "de"), "de") == {(None, "Go"): {"other": "Geh"}}


@pytest.mark.parametrize(
    "field",
    [
        "Content-Type: text/plain; charset=CHARSET",
        "Language: German (Germany)",
        "PO-Revision-Date: 31.12.2026",
        "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;",
        'Plural-Forms: nplurals=99"\n"9999999; plural=0;',
        'Plural-Forms: nplurals=2; "\n"plural=(n != 1);',
    ],
)
def test_a_header_or_a_keyword_as_people_leave_them_spoils_no_entry(field):
    text = f'msgid ""\nmsgstr ""\n"{field}\\n"\n\nmsgid"a"\nmsgid_plural "b"\nmsgstr[0]\t"x"\nmsgstr[1] "y"\n'
    catalogue = read_catalogue(text, "de")
    assert translations_in(catalogue, "de") == {(None, "a"): {"one": "x", "other": "y"}}
    assert catalogue["a"].lineno == text.count("\n") - 3
