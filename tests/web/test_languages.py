"""The page in the player's language: served, and as a site."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from paperfoe.cli.playing.opening import open_game
from paperfoe.loading.inputs import Inputs
from paperfoe.loading.packs import load_program
from paperfoe.sharing.zipping import zip_of
from paperfoe.translating.extraction import originals_of
from paperfoe.web.bundle import babel_zip
from paperfoe.web.page import page_files
from paperfoe.web.served import ServedSession
from paperfoe.web.spare import opened
from support.command_line import paperfoe, write, write_pack
from support.made_up import CODE, disguised, escapes, made_up
from web.browsing import PHONE, STARTING, Player, hosted, served

MORE_RULES = """
fact is_stormy: yes/no = no, option
fact tide: number, each turn, ask "How high is the tide?"
deck omens of Omen:
    luck: 0 to 9
card "Gull" in omens:
    luck = 3
event sunk(ship: Ship) "You sink a ship":
    finish "{ship} is sunk."
event gale "A gale blows":
    say "The tide is {tide}, and the omen is {draw from omens}."
"""
FILES = {
    "more.rules": MORE_RULES,
    "README.md": "# Harbour\n\n## How to play\n\nRaid a *port*.\n",
    "aid.md": "# The watch\n\nIt follows you.\n",
    "scenarios/low_water.yaml": "is_stormy: yes\n",
}
ARABIC = {
    "pack.yaml": b"format: 1\nname: arabic\nversion: 1.0\nextends: {objective-blips: '>=1.0'}\n",
    "words/ar.po": 'msgctxt "paperfoe: a tab"\nmsgid "More"\nmsgstr "المزيد"\n'.encode(),
}
ALL_WORDS = """() => {
    const parts = [...document.body.querySelectorAll("*")].filter((part) => !part.closest("[lang=en]"));
    const names = ["aria-label", "aria-description", "title", "placeholder", "alt"];
    const texts = (part) => [...part.childNodes].map((node) => node.nodeValue);
    const own = (part) => [texts(part), names.map((name) => part.getAttribute(name))];
    return [document.title, ...parts.map(own)].flat(3).join(" ");
}"""
LANGUAGE = "() => [document.documentElement.lang, document.documentElement.dir]"
WHAT_CLDR_SAYS = """
import json, sys
sys.path[:0] = sys.argv[1:]
import babel
from paperfoe.language import Language
languages = [Language(code, {}) for code in "de de-CH pt-BR ru ar es-419 sr-Latn zh-TW nb-NO iw tlh".split()]
told = [
    [each.name, each.number("-1234567.5"), each.list_template(3), each.list_template(2, "or"),
     each.locale.text_direction, [each.locale.plural_form(count) for count in range(25)]]
    for each in languages
]
print(json.dumps([babel.__file__, told]))
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def translation(**words):
    return "".join(f'msgid "{one}."\nmsgstr "{other}."\n\n' for one, other in words.items())


def session_of(language=None, **files):
    write_pack("bot", 'steps turn:\n    say "Hold."\n')
    for code, text in files.items():
        write(f"bot/words/{code}.po", text)
    game, file = open_game(load_program("bot"), Inputs(), Path("game.json"))
    return ServedSession(game, file, Inputs(), file.path, language=language)


@pytest.mark.parametrize(
    ("wanted", "flag", "order", "direction"),
    [
        (["fr", "de-AT", "en"], None, "Halt.", "ltr"),
        (["en-GB", "de"], "de", "Hold.", "ltr"),
        (["fr"], "de", "Halt.", "ltr"),
        (None, None, "Hold.", "ltr"),
        ([7, "../de", "ar"], None, "قف.", "rtl"),
    ],
)
def test_a_request_gets_the_first_of_its_languages_that_the_pack_has(wanted, flag, order, direction):
    session = session_of(flag, de=translation(Hold="Halt"), ar=translation(Hold="قف"))
    state = session.receive({"do": "look", "languages": wanted})["state"]
    assert (state["lines"][0]["text"], state["language"]["direction"]) == (order, direction)
    assert state["languages"] == {"en": "English", "ar": "العربية", "de": "Deutsch"}


def test_a_damaged_translation_is_reported_and_the_game_goes_on_in_the_original():
    session = session_of(fr="#: bot.rules:2\nBonjour")
    state = session.receive({"do": "look", "languages": ["fr"]})["state"]
    assert (state["lines"][0]["text"], len(state["news"])) == ("Hold.", 1)
    assert b'<html lang="en"' in page_files("served", session.game, None, "")["index.html"]
    assert "fr.po" in paperfoe("site bot -o out").err


def test_a_scenario_is_read_as_the_designer_wrote_it_in_any_language():
    write_pack(
        "bot",
        'fact reach: number = 1, option\nfact pace: number = 1\nsteps turn:\n    say "{reach} {pace}"\n',
    )
    write("bot/scenarios/start.yaml", "reach: 1.125\n")
    write("bot/scenarios/far.yaml", "pace: 2.125\n")
    game, file = open_game(load_program("bot"), Inputs(), Path("game.json"))
    session = ServedSession(game, file, Inputs(), file.path, language="de")
    session.receive({"do": "new", "scenario": "far"})
    assert session.receive({"do": "start"})["state"]["lines"][-1]["text"] == "1,13 2,13"


def test_a_site_starts_in_the_language_of_its_flag_and_a_translation_stays_text():
    write_pack("bot", 'steps turn:\n    say "Hold."\n')
    write("bot/words/fr.po", 'msgctxt "paperfoe"\nmsgid "Starting…"\nmsgstr "</script><b>Départ"\n')
    assert paperfoe("site bot -o out --language fr").code == 0
    index = Path("out/index.html").read_text(encoding="utf-8")
    assert '<html lang="fr" dir="ltr">' in index
    assert ("<b>" in index, index.count("Départ")) == (False, 2)
    assert "`fr` (Français)" in paperfoe("site bot -o out --language es").err


def test_the_small_babel_of_a_browser_says_what_the_whole_one_does():
    (zipped,) = babel_zip().values()
    opened(zipped).extractall("small")
    command = [sys.executable, "-c", WHAT_CLDR_SAYS]
    whole, small = (json.loads(subprocess.check_output(command + path)) for path in ([], ["small"]))
    assert (small[1], "small" in Path(small[0]).parts) == (whole[1], True)
    assert len(zipped) < 200_000


def test_no_screen_has_an_untranslated_word_and_two_phones_may_differ(visit):
    shutil.copytree(Path(__file__).parent / "harbour", "bot")
    for path, text in FILES.items():
        write(f"bot/{path}", text)
    program = load_program("bot")
    translated, _ = made_up(program, [each.entry for each in originals_of(program)])
    write(f"bot/words/{CODE}.po", translated.packs[0].read(f"words/{CODE}.po").decode())
    escaped = set()

    def look(*names):
        for name in names:
            player.tap(disguised(name))
            escaped.update(escapes(page.evaluate(ALL_WORDS)))

    def choose(code):
        page.locator(".bar select").select_option(code)
        page.wait_for_function("(code) => document.documentElement.lang === code", arg=code)

    with served("bot", "--save", "game.json") as link:
        player = visit(link, enter=False, **PHONE, locale="ru-RU")
        page = player.page
        player.sees("#door .prose", disguised("Raid a port."))
        assert page.locator("#door option").all_text_contents() == ["English", "Русский"]
        escaped.update(escapes(page.evaluate(ALL_WORDS)))
        look("Set up", "Start", "Bot's turn 1", "Cove")
        player.dock.locator("input").first.fill("2,5")
        choose("en")
        assert (player.question, player.orders) == ("Where were you seen?", ["The watch leaves Cove."])
        choose(CODE)
        player.dock.locator("input").last.fill("4")
        look("OK")
        assert player.orders[-1].startswith(disguised("Kite sails to (2,5"))
        other = visit(link)
        assert other.orders[-1] == "Kite sails to (2.5, 4)."
        other.page.close()

        look("Events", "You ship stores")
        player.dock.get_by_role("radio", name=disguised("Cove")).first.check()
        choose("en")
        player.sees("#prompt", "You ship stores")
        assert player.dock.locator("input:checked").get_attribute("value") == "Cove"
        choose(CODE)
        player.sees("#prompt", disguised("You ship stores"))
        look("Cancel", "Events", "A gale blows")
        player.dock.locator("input").fill("1,125")
        look("One more")
        assert player.dock.locator("input").input_value() == "2,125"
        look("OK", "Undo", "Redo", "Table")
        for summary in page.locator("#panel summary").all():
            summary.press("Enter")
        look("Table", "Facts")
        page.locator("#panel button.fact").first.press("Enter")
        escaped.update(escapes(page.evaluate(ALL_WORDS)))
        look("Close", "Log", "Rules")
        player.sees("#rules .prose", disguised("It follows you."))
        choose("en")
        player.sees("#rules .prose", "It follows you.")
        choose(CODE)
        player.sees("#rules .prose", disguised("It follows you."))
        look("Rules", "Events", "You sink a ship")
        player.dock.get_by_role("radio", name=disguised("Kite")).check()
        look("OK", "New game", "Choose the options", "More")
        player.sees(".earlier-game", disguised("Kite is sunk."))
        look("More")
    player.sees("#trouble", disguised("is not answering"))
    assert {*escaped, *escapes(page.evaluate(ALL_WORDS))} == set()


def test_a_site_in_german_switches_comes_back_offline_and_takes_an_add_ons_language(blank_page, runtime):
    assert paperfoe(f"site objective-blips -o bot --seed 1 --runtime '{runtime}'").code == 0
    player = Player(blank_page(**PHONE, locale="de-DE"))
    page = player.page
    with hosted(Path.cwd()) as root:
        page.goto(f"{root}bot/")
        player.sees("#feed", "Der Bot macht sich bereit.")
        page.locator("#enter").wait_for(timeout=STARTING)
        player.stored_offline()
    player.tap("Aufbauen", "Starten", "Bot-Zug 1")
    assert player.question.startswith("Wie viele Zoll")
    player.dock.locator("input").fill("7,5")
    page.locator(".bar select").select_option("en")
    player.sees("#prompt", "How many inches")
    assert player.dock.locator("input").input_value() == "7,5"
    player.tap("OK", "More")
    with page.expect_file_chooser() as chooser:
        player.tap("Load an add-on")
    chooser.value.set_files(write("arabic.zip", zip_of(ARABIC)))
    player.sees("dialog", "This game has its languages.")
    player.tap("OK")
    page.locator(".bar select").select_option("ar")
    player.sees(".tabs", "المزيد")
    asked = player.question

    page.reload()
    player.sees(".waking .tabs", "المزيد")
    page.locator("#waking").wait_for(state="hidden", timeout=STARTING)
    assert (page.evaluate(LANGUAGE), player.question, player.text("#trouble")) == (["ar", "rtl"], asked, "")
    page.locator(".bar select").select_option("de")
    player.tap("Verlauf")
    player.sees("#panel", "7,5")
