"""The Try panel in a browser."""

from playwright.sync_api import expect

from studio.designer import TABLET
from studio.trier import RAIDERS, bot_of


def lit(designer, kind, *lines):
    """Waits until just these lines have that mark in the margin."""
    designer.page.wait_for_function(
        """([kind, wanted]) => {
            const top = (part) => Math.round(part.getBoundingClientRect().top);
            const marks = [...document.querySelectorAll(`.lit.${kind}`)].map((it) => top(it.parentElement));
            const numbers = [...document.querySelectorAll(".cm-lineNumbers .cm-gutterElement")];
            const lit = numbers.filter((each) => each.offsetHeight && marks.includes(top(each)));
            return lit.map((each) => each.textContent).join() === wanted.join();
        }""",
        arg=[kind, lines],
    )


def leads(designer, words, line, how="click"):
    link = designer.page.locator("#try").get_by_role("link", name=words).first
    expect(designer.page.locator("#try [aria-disabled].paperfoe")).to_have_count(0)
    link.press("Enter") if how == "key" else getattr(link, how)()
    expect(designer.page.locator(".cm-line.sought").first).to_contain_text(line)


def answer(designer, words):
    field = designer.page.locator("#dock input").first
    field.fill(words)
    field.press("Enter")


def test_playing_editing_and_keeping_a_turn(at_work, axe):
    designer = at_work(bot_of(RAIDERS.replace("0 to 20", "0 to 99")))
    page = designer.page
    designer.sees("#prompt", "How many losses?")
    lit(designer, "asking", 3, 7)
    leads(designer, "How many losses?", "fact losses")
    answer(designer, "5")
    lit(designer, "fired", 7, 18)
    leads(designer, "because it has lost too many", "IF losses >= 3", "key")
    page.locator("#feed summary", has_text="Every step").click()
    leads(designer, "bot.rules:18", "OTHERWISE say")
    assert designer.faults_by_axe(axe) == []

    leads(designer, "Stay Flee.", "OTHERWISE say")
    for key in ("End", "ArrowLeft"):
        page.keyboard.press(key)
    page.keyboard.type(" Now.")
    designer.sees(".order", "Stay Flee. Now.")
    designer.sees("#try .status", "has changed this turn")
    page.keyboard.press("Control+Home")
    page.keyboard.type("oops\n")
    designer.sees("#try .status", "last working rules")
    lit(designer, "fired", 8, 19)

    page.reload()
    designer.sees(".order", "Stay Flee. Now.")
    leads(designer, "Stay Flee.", "OTHERWISE say")
    designer.click("Keep this turn", "Keep it")
    designer.sees("dialog", "while the rules have a problem")
    designer.click("Cancel")
    page.locator(".cm-line", has_text="oops").dblclick(position={"x": 15, "y": 8})
    page.keyboard.press("Delete")
    designer.click("Keep this turn")
    page.keyboard.type("It flees\n")
    designer.sees("#text", 'expect said "Stay Flee. Now."')
    designer.sees("body > #notices", "It passes")

    designer.click("Start again")
    designer.sees("#prompt", "How many losses?")
    designer.click("More", "Resume")
    designer.sees(".order", "Stay Flee. Now.")


def test_a_gap_is_played_and_mended_by_touch_and_the_game_is_still_there(at_work, axe):
    rules = RAIDERS.replace("0 to 20", "0 to 99").replace("    OTHERWISE Hold\n", "")
    designer = at_work(bot_of(rules), **TABLET)
    page = designer.page
    designer.sees("#prompt", "How many losses?")
    answer(designer, "5")
    leads(designer, "Stay Flee.", "OTHERWISE say", "tap")
    designer.click("Play this case")
    lit(designer, "failed", 6)
    lit(designer, "passed", 7, 8)
    leads(designer, "bot.rules, line 6", "rules stance:", "tap")
    assert designer.faults_by_axe(axe) == []

    page.locator(".cm-line").nth(8).tap()
    page.keyboard.insert_text("    OTHERWISE Hold\n")
    designer.sees("#try .said", "stance gives Hold.")
    lit(designer, "fired", 9)
    designer.click("Keep this case", "Keep it")
    designer.sees("#text", "expect result = Hold")
    designer.click("← Back to the game")
    expect(page.locator(".order:visible")).to_contain_text("Stay Flee.")
