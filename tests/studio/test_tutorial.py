"""From nothing to a published bot that plays, in both forms, by the tutorial's own texts and buttons."""

import io
import re
from zipfile import ZipFile

from playwright.sync_api import expect

from studio.designer import LAPTOP, TABLET, Designer
from support.snippets import ROOT, snippets_of
from web.browsing import STARTING, Player, hosted

TUTORIAL = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
TEXTS = [each.text for each in snippets_of(TUTORIAL) if each.language == "rules"]
RULES, FACTS, GAPPY_TABLE, TABLE, TARGET, CHOOSING, MOODS, LAST_TURN, EXAMPLE = TEXTS
ON_THE_BRIDGE = ("1", "2", "7", "No", "Yes")
"""How far Ada, Bram and Cleo are, and whether the first two carry food."""


def press(designer, *names):
    for name in names:
        assert f"**{name}**" in TUTORIAL
        designer.click(name)


def write(designer, text, keys="Control+a"):
    designer.page.locator("#text .cm-content").press(keys)
    designer.page.keyboard.insert_text(text)


def open_file(designer, name):
    designer.page.locator("#files").get_by_role("button", name=name).first.click()
    designer.sees("#text h2", name)


def new_file(designer, name, text):
    press(designer, "New file")
    designer.page.keyboard.type(f"{name}\n")
    designer.sees("#text h2", f"{name}.rules")
    expect(designer.page.locator("#text .cm-content")).to_be_focused()
    write(designer, text)


def answer(designer, *answers):
    prompt = designer.page.locator("#prompt")
    for words in answers:
        asked = prompt.inner_text()
        designer.page.keyboard.press("Shift")  # A key ends the pause after a tap.
        designer.page.locator("#dock").get_by_role("button", name=words, exact=True).click()
        expect(prompt).not_to_have_text(asked, timeout=STARTING)


def follow_the_tutorial(designer):
    page = designer.page
    press(designer, "Follow the tutorial")
    designer.sees("#manual h1", "Your first bot")
    designer.sees(".snippet:has(button)", "attack.rules, with a mistake")
    press(designer, "Manual")

    write(designer, RULES)
    designer.sees("#prompt", "Is anyone on the bridge?")
    answer(designer, "No", "Yes")
    write(designer, RULES.replace("roars", "bellows"))
    designer.sees(".order", "The troll bellows.")

    write(designer, FACTS.replace("IF hunger", "IF hungr"))
    press(designer, "Change hungr to hunger")

    new_file(designer, "attack", GAPPY_TABLE)
    press(designer, "Play this case")
    assert "**Back to the game**" in TUTORIAL
    designer.click("← Back to the game")
    press(designer, "Open as a grid")
    for old, new in (("4-5", "4-6"), ("7-8", "7+")):
        page.get_by_role("gridcell", name=old, exact=True).click()
        page.keyboard.type(f"{new}\n")
    press(designer, "Back to the text")
    expect(page.locator("#text .cm-line")).to_have_text(TABLE.split("\n"), timeout=STARTING)

    new_file(designer, "target", TARGET)
    new_file(designer, "moods", MOODS)
    open_file(designer, "turn.rules")
    write(designer, LAST_TURN)
    designer.sees("#problems[data-awaiting=nothing]", "No problems")
    press(designer, "Start again")
    designer.sees("#prompt", "How many spaces to Ada?")
    answer(designer, *ON_THE_BRIDGE)
    designer.sees("#feed", "follows his nose")

    press(designer, "Keep this turn")
    page.keyboard.type("He goes for Bram\n")
    designer.sees("#text", 'example "He goes for Bram"')
    write(designer, f"\n{EXAMPLE}", "Control+End")
    open_file(designer, "moods.rules")
    write(designer, MOODS.replace("| 5 ", "| 4 "))
    designer.sees("#problems summary", "1 failed example")
    designer.click("See why")
    designer.sees("#know-examples", "He walks 4")
    write(designer, MOODS)
    designer.sees("#know-examples .gist", "2 examples passed")
    designer.sees("#problems summary", "All is well")
    page.locator("#know summary", has_text="What are the chances?").click()
    page.locator("#know-odds").get_by_role("textbox", name="Hunger").fill("2")
    designer.sees("#know-odds .bars li", re.compile("bites.*1 in 3"))

    designer.tab("Publish")
    designer.sees(".readiness", "Ready for players")


def is_played(player):
    player.tap(*ON_THE_BRIDGE)
    mood, blow = player.orders
    return re.fullmatch("The troll is (Grumpy|Sleepy|Ravenous).", mood) and blow.endswith(" Bram.")


def test_on_this_computer_it_ends_in_a_link_that_plays(blank_page, local_link, tmp_path, axe):
    designer = Designer(page := blank_page(**LAPTOP))
    page.goto(local_link)
    designer.sees("#start", "Start a new bot")
    assert designer.faults_by_axe(axe) == []
    follow_the_tutorial(designer)
    assert (tmp_path / "the-troll" / "attack.rules").read_text(encoding="utf-8") == TABLE

    page.locator(".way > summary", has_text="A link").click()
    designer.click("Make the links")
    assert is_played(Player(blank_page()).arrive(page.get_by_label("The link to play").input_value()))


def test_offline_in_the_static_form_it_ends_in_a_site_that_plays(blank_page, static_link, tmp_path):
    designer = Designer(page := blank_page(**LAPTOP))
    page.goto(static_link)
    Player(page).stored_offline()
    page.context.set_offline(True)
    page.reload()
    follow_the_tutorial(designer)

    page.locator(".way > summary", has_text="A web site").click()
    with page.expect_download(timeout=STARTING) as download:
        designer.click("Download the site")
    ZipFile(io.BytesIO(download.value.path().read_bytes())).extractall(tmp_path / "site")
    page.close()
    with hosted(tmp_path) as root:
        assert is_played(Player(blank_page(service_workers="block")).arrive(f"{root}site/"))


def test_the_tour_can_be_done_as_it_says_on_a_tablet(blank_page, local_link):
    designer = Designer(page := blank_page(**TABLET))
    page.goto(local_link)
    designer.click("Take the tour")
    designer.sees("#tour", "This is a whole bot")
    designer.click("Next")
    designer.sees("#prompt", "Are the raiders outnumbered?")
    answer(designer, "No")
    designer.click("Next")
    expect(page.get_by_role("button", name="Next")).to_be_focused()
    designer.click("Do it for me")
    designer.sees(".order", "Horns sound!")
    designer.click("Next", "Do it for me", "Change lot to loot", "Next")
    page.reload()
    designer.sees("#tour", "Open as a grid")
    designer.click("Open as a grid", "Next", "Keep this turn", "Keep it")
    designer.sees("#text", 'expect said "Horns sound!')
    designer.click("Next")
    designer.sees("#know", "Who wins?")
    designer.click("Next")
    designer.sees(".readiness", "Ready for players")
    designer.click("Next", "Finish")
    expect(page.locator("#tour")).to_be_hidden()
