"""`play --web`, in a real browser."""

import pytest

from web.browsing import EVERY_CONTROL, in_terminal, served

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
IMAGE = "<img src=x onerror=alert(1)>"
SENTRY = """\
fact noise: 0 to 3, each turn, ask "How much noise?"
fact alert: whole number = 0

steps turn:
    add noise to alert
    IF alert < 99 THEN say "Alert is {alert}." BECAUSE "he listens"
    IF ask "Are you in sight?" THEN say "He fires."
"""


@pytest.fixture
def sentry(tmp_path):
    (path := tmp_path / "sentry.rules").write_text(SENTRY)
    return path


@pytest.mark.parametrize("pack", [["dba-general"], ["robot-ships", "--scenario", "duel"]], ids=lambda p: p[0])
def test_turns_are_played_undone_and_resumed_as_in_the_terminal(visit, tmp_path, pack):
    arguments = [*pack, "--seed", "7", "--save", tmp_path / "game.json"]
    with served(*arguments) as link:
        player = visit(link)
        opening = player.orders
        orders, typed = player.play(2)
        last = player.orders
        assert len(orders) > 3
        assert in_terminal([*pack, "--seed", "7"], typed) == opening + orders
        assert player.arrive().orders == last
        player.tap("Undo")
        undone = player.question, player.orders
        assert player.question != "Bot's turn 3"
    player.sees("#trouble", "not answering")
    with served(*arguments) as link:
        player.arrive(link)
        assert (player.question, player.orders) == undone
        player.tap("More", "Undo the bot's turn")
        assert player.question == "Bot's turn 2"


def test_every_control_gives_its_answer_and_markup_stays_text(visit):
    with served(EVERY_CONTROL, "--own-dice", "--own-cards") as link:
        player = visit(link)
        player.tap("Bot's turn 1")
        player.type("<u>Ash</u>, Birch")
        player.type("3", "-4.5")
        player.type("20", "")
        player.sees("#dock .complaint", "point")
        player.type("20", "8")
        player.tap("Wild", "Wary", "Weary", "Wary", "OK", "Weary")
        assert player.question == "Is it <b>dark</b>?"
        player.tap("Yes", "3")
        player.type("101")
        player.sees("#dock .complaint", "101")
        player.tap("One less", "One less", "OK")
        player.type("<h1>Onward</h1>")
        player.tap("None", "Birch", "Done", "Crow, flying")
        assert player.text("#dock [role=status]") == '1 of 2: "Crow, flying"'
        player.tap(IMAGE, "OK", "5", "6", "2", "OK")
        assert player.orders == [
            "<u>Ash</u> is at (3, -4.5).",
            "Birch is at (20, 8).",
            "Wild and Weary; Weary; yes; 3; 99; <h1>Onward</h1>; none.",
            "Birch leads.",
            "Shuffle.",
            f"Crow, flying and {IMAGE}: 5 and 8.",
        ]
        player.tap("Undo", "Roll for me")
        assert "Rolled 2d6" in player.text("#feed")
        assert "<a href=x>Run</a>" in player.text(".hand")
        assert player.page.title() == player.text("#title") == "<script>alert(1)</script> & $policy"
        player.page.get_by_text("Why?").first.click()
        player.sees(".order .reasons", "<u>Ash</u>")
        for panel in ("Table", "Facts", "Log"):
            player.tap(panel)
            assert "<u>Ash</u>" in player.page.locator("#panel").text_content()
            assert player.page.locator("body :is(img, script, a, u, i), main h1, #prompt b").count() == 0
        player.tap("Events", "<i>Caught</i>", "<u>Ash</u>")
        assert player.question == "The game is over. <u>Ash</u> is caught."


def test_a_double_tap_on_the_last_answer_does_not_start_another_turn(visit, sentry):
    with served(sentry) as link:
        player = visit(link)
        player.tap("2", "Yes")
        player.page.dispatch_event("#prompt", "click", {"detail": 2})
        player.settle()
        assert player.orders == ["Alert is 2.", "He fires."]


def test_a_fact_is_corrected_and_forgotten(visit, sentry):
    with served(sentry) as link:
        player = visit(link)
        player.tap("2", "Facts", "noise 2", "3")
        player.sees("#notes", "No longer stands: Alert is 2.")
        player.tap("Play")
        assert player.orders == ["Alert is 3."]
        player.tap("Facts", "noise 3", "Forget it", "Play")
        assert player.question == "How much noise?"


def test_edits_are_reloaded_with_their_problems_and_the_game_is_kept(visit, sentry):
    with served(sentry) as link:
        player = visit(link)
        player.tap("2", "No", "Bot's turn 2", "1")
        sentry.write_text(SENTRY.replace("add noise", "add nose"))
        player.sees(".mistakes", "Did you mean noise?")
        assert "sentry.rules:5" in player.text(".mistakes")
        assert player.text(".mistakes mark") == "nose"
        assert player.orders == ["Alert is 3."]
        sentry.write_text(SENTRY.replace("He fires", "He shouts") + "fact spare: text\n")
        player.sees(".mistakes", "unused")
        player.tap("Yes")
        assert player.orders == ["Alert is 3.", "He shouts."]
        sentry.write_text(SENTRY)
        player.page.locator(".mistakes").wait_for(state="detached")
        assert player.question == "Bot's turn 3"


def test_a_phone_with_the_link_follows_the_terminal(visit, sentry, tmp_path):
    save = tmp_path / "game.json"
    with served(sentry, "--save", save, "--host", "127.0.0.1") as link:
        player = visit(link)
        player.tap("2")
        assert in_terminal([sentry, "--save", save], ["yes"]) == ["Alert is 2.", "He fires."]
        player.sees(".order", "He fires.")


def test_a_game_needs_only_the_keyboard(visit, sentry):
    with served(sentry) as link:
        player = visit(link, **DESKTOP)
        player.press("2", "Enter")
        assert player.text("#spoken") == "Alert is 2."
        player.press("n", "Enter", "Enter", "Enter", "ArrowLeft", "Space")
        assert player.orders == ["Alert is 4.", "He fires."]
        player.press("Shift+Tab", "Shift+Tab", "Enter")
        player.sees(".reasons", "he listens")
        player.press("Shift+Tab", "Shift+Tab", "Enter")
        assert player.question == "Are you in sight?"


def test_every_screen_fits_and_passes_axe(visit, axe):
    faults = []

    def inspect(name):
        for scheme in ("light", "dark"):
            player.page.emulate_media(color_scheme=scheme)
            found = player.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
            faults.extend((name, scheme, f["id"], f["nodes"][0]["html"]) for f in found)
        too_wide = "[...document.querySelectorAll('html, #feed, #dock, #panel, dialog')]"
        faults.extend(
            [(name, "too wide")]
            * player.page.evaluate(f"{too_wide}.some(e => e.scrollWidth > e.clientWidth)")
        )

    with served("robot-ships", "--scenario", "demo", "--seed", "7") as link:
        player = visit(link)
        player.page.evaluate(axe)
        player.tap("Bot's turn 1")
        player.page.get_by_text("Why?").first.click()
        player.sees(".order .reasons", "said")
        inspect("orders")
        for name in (
            "Table",
            "Facts",
            "Log",
            "More",
            "New game",
            "Close",
            "Events",
            "A robot's drive is hit",
        ):
            player.tap(name)
            if name != "Close":
                inspect(name)
        player.page.set_viewport_size(DESKTOP["viewport"])
        inspect("desktop")
    assert faults == []


def test_a_remark_after_a_question_is_not_shown_as_the_answer(visit, sentry):
    sentry.write_text(SENTRY.replace("How much noise?", "How much noise? (0 if still)"))
    with served(sentry) as link:
        player = visit(link)
        player.tap("2")
        assert player.text(".happening.answer b") == "2"


def test_an_event_in_mid_turn_sweeps_no_orders_away(visit, sentry):
    sentry.write_text(SENTRY + 'event shot "A shot":\n    IF alert < 9 THEN say "He ducks." BECAUSE "fear"\n')
    with served(sentry) as link:
        player = visit(link)
        player.tap("Events", "A shot")
        assert (player.orders, player.question) == (["He ducks."], "How much noise?")
        player.tap("2", "Events", "A shot", "Yes")
        assert player.arrive().orders == ["He ducks.", "Alert is 2.", "He fires.", "He ducks."]
        assert player.page.locator("#feed .heading").all_text_contents() == ["A shot", "Turn 1", "A shot"]
        for number, reason in ((2, "he listens"), (4, "fear")):
            player.page.get_by_text(f"(order {number})").locator("..").click()
            player.sees(f".order:nth-of-type({number}) .reasons", reason)
        player.tap("Bot's turn 2", "1")
        assert player.orders == ["Alert is 3."]
