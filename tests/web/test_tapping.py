"""Double taps and held keys. The page's clock is stopped, so a busy machine cannot stretch a double tap."""

import pytest

from web.browsing import served

ASKER = """\
fact range: 0 to 100, each turn, ask "What range?"
fact is_angry: yes/no = no

steps turn:
    IF ask "One?" THEN say "First."
    IF ask "Two?" THEN say "Second."
    IF ask "Three?" THEN say "Third."
    say "{range}, {is_angry}."
    IF ask "Four?" THEN say "Fourth."

event shot "A shot":
    say "He ducks."
"""


@pytest.fixture
def link(tmp_path):
    (path := tmp_path / "asker.rules").write_text(ASKER)
    with served(path) as link:
        yield link


@pytest.fixture
def player(visit, link):
    player = visit(link)
    player.page.clock.install(time=0)
    player.page.clock.pause_at(60)
    return player


def double_tap(player, name):
    page = player.page
    within = page.locator("dialog[open]") if page.locator("dialog[open]").count() else page
    box = within.get_by_role("button", name=name, exact=True).bounding_box()
    for milliseconds in (150, 400):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.locator("body:not(.busy)").wait_for()
        page.clock.run_for(milliseconds)


def test_a_double_tap_acts_once_but_counts_twice(player):
    for name, question in [
        ("Yes", "Two?"),
        ("Yes", "Three?"),
        ("Undo", "Two?"),
        ("Undo", "One?"),
        ("Redo", "Two?"),
        ("Yes", "Three?"),
        ("No", "What range?"),
    ]:
        double_tap(player, name)
        assert player.question == question
    player.dock.locator("input").fill("10")
    double_tap(player, "One more")
    double_tap(player, "OK")
    double_tap(player, "Yes")
    assert (player.orders, player.question) == (["First.", "Second.", "12, no.", "Fourth."], "Bot's turn 2")
    double_tap(player, "Bot's turn 2")
    assert player.question == "One?"


def test_a_double_tap_goes_neither_into_a_sheet_nor_through_it(player):
    sheet = player.page.locator("dialog")
    double_tap(player, "Events")
    assert sheet.is_visible()
    double_tap(player, "Close")
    assert (sheet.is_visible(), player.question) == (False, "One?")
    double_tap(player, "Events")
    double_tap(player, "A shot")
    assert (player.orders, player.question) == (["He ducks."], "One?")
    double_tap(player, "More")
    double_tap(player, "New game")
    assert sheet.is_visible()
    double_tap(player, "Start")
    assert (player.orders, player.question) == ([], "One?")


def test_the_pause_is_plain_to_see_and_a_quick_driver_loses_no_click(visit, link, player):
    player.page.get_by_role("button", name="Yes").tap()
    player.sees("#prompt", "Two?")
    assert not any(button.is_enabled() for button in player.page.get_by_role("button").all())
    tree = player.page.context.new_cdp_session(player.page).send("Accessibility.getFullAXTree")["nodes"]
    yes = next(
        n for n in tree if not n["ignored"] and (n["role"]["value"], n["name"]["value"]) == ("button", "Yes")
    )
    assert "disabled" in [found["name"] for found in yes["properties"]]

    driver = visit(link)
    for name in ("No", "Yes", "Undo", "Undo", "Yes", "No"):
        driver.page.get_by_role("button", name=name, exact=True).click()
    driver.sees("#prompt", "What range?")
    assert driver.orders == ["First.", "Second."]


def test_a_held_key_is_one_press(player):
    def hold_enter(name):
        player.page.get_by_role("button", name=name, exact=True).focus()
        for _ in range(3):
            player.page.keyboard.down("Enter")
            player.page.locator("body:not(.busy)").wait_for()
            player.page.clock.run_for(500)
        player.page.keyboard.up("Enter")

    for name, question in [("Yes", "Two?"), ("Yes", "Three?"), ("Undo", "Two?"), ("Events", "Two?")]:
        hold_enter(name)
        assert player.question == question
    assert player.page.locator("dialog").is_visible()
