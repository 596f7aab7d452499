"""The Know panel in a browser."""

import re

from playwright.sync_api import expect

from studio.designer import TABLET
from studio.knowing_bot import RAIDER, RULES
from web.browsing import STARTING


def ask(designer, title):
    designer.page.locator("#know summary", has_text=title).click()


def rewrite(designer, text):
    designer.page.locator(".cm-content").press("Control+a")
    designer.page.keyboard.insert_text(text)


def test_a_designer_asks_each_question(at_work, axe):
    """The two parts share a page, since starting its three Pythons is most of the cost."""
    designer = at_work(RAIDER, **TABLET)
    designer.tab("Know")
    answers_follow_edits(designer, axe)
    typing_and_play_go_on_until_a_long_simulation_is_stopped(designer)


def answers_follow_edits(designer, axe):
    page = designer.page
    designer.sees("#know-examples .card", 'but mood is "wary"')
    page.locator("#know-examples .reasons").get_by_role("button", name="line 18").click()
    rewrite(designer, bolder := RULES.replace("hits >= 2", "hits >= 1"))
    designer.sees("#know-examples .gist", "2 examples passed")

    ask(designer, "Is there a rule")
    designer.sees("#know-proofs .troubles", "cover is yes and level is Hard")
    expect(page.locator("#know-proofs").get_by_role("button", name="Play this case")).to_be_visible()
    designer.sees("#know-proofs .gist", "4 blocks and 1 claim proved")

    ask(designer, "What are the chances?")
    page.locator("#know-odds").get_by_label("No", exact=True).check()
    designer.sees("#know-odds .bars li", "Hit 33.3%")
    mended = bolder.replace(" AND level is not Hard", "")  # A bot with a broken claim cannot be published.
    rewrite(designer, mended.replace("ground = 4", "ground = 6"))
    designer.sees("#know-odds .bars li", "Hit 16.7%")
    designer.sees("#know-examples .gist", "Out of date")

    ask(designer, "Who wins?")
    page.get_by_label("Games", exact=True).fill("60")
    page.get_by_label("Try different values of").select_option("open_ground")
    designer.click("Play the games")
    page.get_by_label("Games in 100").fill("65")
    designer.click("Find the nearest")
    page.get_by_text("The chart as a table").click()
    expect(page.locator("#know-games tbody th")).to_have_text([*"3456789"])
    designer.click("Set open_ground to 4 in the rules")
    designer.sees(".cm-line", "define open_ground = 4")
    designer.sees("#know-games .notice", "Your rules have changed")
    faults = designer.faults_by_axe(axe)

    ask(designer, "What has changed?")
    designer.click("Go to Publish")
    page.locator(".way > summary", has_text="The bot's zip").click()
    with page.expect_download(timeout=STARTING):
        designer.click("Download the zip")
    designer.sees("#publish", "raider-1.0.0.zip")
    rewrite(designer, mended.replace("hits >= 1", "hits >= 3").replace("nerve", "courage"))
    designer.tab("Know")
    designer.sees("#know-changes .findings .card", re.compile('mood.*hits is 1.*Before"bold"Now"wary"'))
    designer.sees("#know-changes .troubles", "saved values are forgotten: nerve")
    assert faults + designer.faults_by_axe(axe) == []


def typing_and_play_go_on_until_a_long_simulation_is_stopped(designer):
    page, games = designer.page, designer.page.locator("#know-games")
    ask(designer, "Who wins?")
    games.get_by_label("Try different values of").select_option("")
    games.get_by_label("Games", exact=True).fill("1000000000")
    designer.click("Play the games")
    designer.sees("#know-games .working", "Played")

    page.locator(".cm-content").press("Control+End")
    page.keyboard.type("\ndefine spare = open_gr")
    designer.sees(".cm-tooltip-autocomplete", "open_ground")
    page.keyboard.type("ound")
    designer.tab("Try")
    page.locator("#try").get_by_role("button", name="Start", exact=True).click(timeout=STARTING)
    page.locator("#try").get_by_role("button", name="No", exact=True).click()
    designer.sees("#try .order", re.compile("Miss|Hit|Wreck"))

    designer.tab("Know")
    ask(designer, "What are the chances?")
    designer.sees("#know-odds .working", "Waiting its turn")
    designer.sees("#know-games .gist", "of 1,000,000,000 games")
    ask(designer, "Who wins?")
    games.get_by_role("button", name="Stop").press("Enter")
    designer.sees("#know-games .result", "Stopped.")
    expect(games.locator(".result")).to_be_focused()
    expect(games.locator(".result")).to_contain_text(re.compile(r"the first [\d,]+ of .*The raider wins"))
    designer.sees("#know-games .notice", "Your rules have changed")
    designer.sees("#know-odds .gist", re.compile("^The chances of shot"))  # Its turn has come.
