"""A translation in the studio: as two columns, with the game beside it."""

import pytest
from playwright.sync_api import expect

from paperfoe.problems import Error
from paperfoe.studio.topics import translating
from studio.designer import desk_of, manifest
from studio.test_grids_on_the_page import comes_to_hold

RULES = """\
fact foes: 0 to 9 = 2
steps turn:
    say "The raiders burn {foes} farms."
    say "Place {foes: raider/raiders}."
"""
BOT = {"pack.yaml": manifest(), "bot.rules": RULES}
WORDS = """\
# Mine.
#, fuzzy, no-wrap
#| msgid "Burn."
msgid ""
"The raiders burn {foes} farms."
msgstr ""
"Alt"

msgid   "Gone"
msgstr  "Weg"
"""


def test_an_edit_rewrites_only_its_own_translation():
    desk = desk_of(BOT | {"words/de.po": WORDS})
    burn, gone = (view := translating.read(desk, "words/de.po"))["rows"]
    assert (burn["previous"], burn["comments"], burn["spots"][0]["line"]) == ("Burn.", ["Mine."], 3)
    assert (gone["is_unused"], view["forms"], view["lacking"]) == (True, ["1", "2, 3, 4…"], 5)
    change = {"context": None, "id": burn["id"], "strings": ['"{foes}" \\ Höfe']}
    expected = WORDS.replace('fuzzy, no-wrap\n#| msgid "Burn."', "no-wrap")
    expected = expected.replace('msgstr ""\n"Alt"', r'msgstr "\"{foes}\" \\ Höfe"')
    assert translating.write(desk, "words/de.po", [change]) == expected


def test_it_opens_while_the_rules_have_errors_but_not_if_it_is_damaged_itself():
    desk = desk_of(BOT | {"bot.rules": "steps turn\n", "words/de.po": WORDS})
    assert [row["is_unused"] for row in translating.read(desk, "words/de.po")["rows"]] == [False, False]
    with pytest.raises(Error, match="quotes on this line"):
        translating.read(desk_of(BOT | {"words/de.po": WORDS.replace('Weg"', "Weg")}), "words/de.po")


def test_a_bot_is_translated_beside_its_game(at_work, tmp_path, axe):
    designer, file = at_work(BOT), tmp_path / "bot/words/de.po"
    page, keys = designer.page, designer.page.keyboard
    designer.click("Add a language", "Add it")
    designer.sees("#words", "0 of 6 translated")

    page.get_by_role("textbox", name="The raiders burn").click()
    keys.insert_text("Die Räuber verbrennen ")
    expect(page.locator("#words .faulty")).to_contain_text("This still needs {foes}.")
    keys.press("Control+Space")
    keys.insert_text(" Höfe.")
    for form in ("Stelle {foes} Räuber auf.", "Stelle {foes} Räuber hin."):
        keys.press("Enter")
        keys.insert_text(form)
    comes_to_hold(designer, file, 'msgstr[1] "Stelle {foes} Räuber hin."')
    designer.sees("#words", "2 of 6 translated")
    page.locator("#side").get_by_role("button", name="Zug").first.click()
    designer.sees("#side >> li, p", "Die Räuber verbrennen 2 Höfe.")

    designer.click("bot.rules:3")
    expect(page.locator("#text .cm-line.sought")).to_contain_text("The raiders burn")
    (tmp_path / "bot/bot.rules").write_text(RULES.replace("burn", "plunder"), encoding="utf-8")
    designer.sees("#text", "plunder")
    designer.click("de.po")
    designer.sees("#words", "The rules have 1 text that this file lacks.")
    designer.click("Update from the rules")
    designer.sees("#words", "It was: The raiders burn {foes} farms.")
    designer.click("Changed")
    expect(page.locator("#words textarea:visible")).to_have_count(1)
    assert designer.faults_by_axe(axe) == []
    designer.click("Still right", "As text")
    assert "fuzzy" not in comes_to_hold(designer, file, '#: bot.rules:3\nmsgid "The raiders plunder')
    expect(page.locator("#text .cm-content")).to_contain_text("msgstr")
