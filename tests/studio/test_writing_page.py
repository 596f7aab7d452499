"""The text, its problems and the manual, in a browser."""

from playwright.sync_api import expect

from studio.designer import TABLET, manifest, shelve
from web.browsing import STARTING

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9z"/></svg>'
FACTS = 'fact wounds: 0 to 5, each turn, ask "How many?"\nfact size: whole number = 2\n'
TURN = 'rules turn:\n    IF wounds > size THEN say "😀 e\u0301 {wuonds}"\n'
GAP = "rules speed:\n    IF wounds > 2 THEN 1\n"
NESTED = "steps a:\n    IF b THEN:\n        do c\n    do d"
CELLS = "d6\tWeather\n1-3\tClear\n4-6\tRain\n"
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.querySelector("#text .cm-content").dispatchEvent(new ClipboardEvent("paste", {clipboardData}));
}"""
WATCH = """() => {
    window.listed = new Set();
    const list = document.querySelector("#problems");
    const note = () => listed.add(list.querySelectorAll("li").length);
    new MutationObserver(note).observe(list, {subtree: true, childList: true});
}"""


def lines(page):
    return page.locator("#text .cm-line").all_text_contents()


def checked(designer, words):
    designer.sees("#problems[data-awaiting=nothing] summary", words)


def open_file(page, name):
    page.locator("#files").get_by_role("button", name=name).first.click()
    expect(page.locator("#text h2")).to_contain_text(name)


def test_writing_with_help(at_work, tmp_path, axe):
    designer = at_work({"pack.yaml": manifest(), "bot.rules": TURN, "facts.rules": FACTS, "fox.svg": SVG})
    page, keys = designer.page, designer.page.keyboard
    assert page.locator("#text .tok-keyword").all_text_contents() == ["rules", "    IF", " THEN say"]

    # The mark and its fix fall right after an emoji and a loose accent.
    checked(designer, "1 error")
    assert page.locator(".cm-lintRange-error").all_text_contents() == ["wuonds"]
    designer.click("Change wuonds to wounds")
    checked(designer, "No problems")
    assert lines(page)[1].endswith(' {wounds}"')

    # Enter indents after a colon, and a second one goes back to the edge. Tab takes a suggestion.
    keys.press("Control+End")
    keys.type("rules speed:\nIF wou")
    designer.sees(".cm-tooltip-autocomplete", "fact wounds")
    keys.press("Tab")
    keys.type(" > 2 THEN 1\n\ndefine pace = speed\n")
    assert "\n".join(lines(page)).endswith(f"{GAP}\ndefine pace = speed\n")

    # What the proofs found stays in the list while they run again, and moves with its line.
    checked(designer, "warning")
    found = page.locator("#problems li").count()
    page.evaluate(WATCH)
    keys.press("Control+Home")
    keys.type("# A note\n")
    designer.sees("#problems[data-awaiting=nothing]", "bot.rules, line 4")
    assert page.evaluate("[...listed]") == [found]
    assert designer.faults_by_axe(axe) == []

    # A change from elsewhere leaves the cursor with its words.
    designer.sees("#kept", "Saved")
    (tmp_path / "bot/bot.rules").write_text("# Outside\n" + "\n".join(lines(page)), encoding="utf-8")
    designer.sees("#text .cm-line", "# Outside")
    keys.type("# Here\n")
    assert lines(page)[:3] == ["# Outside", "# A note", "# Here"]

    # A new name reaches a file that is not open, and a name that is taken is refused.
    page.locator("#text .cm-line", has_text="> 2 THEN").click(position={"x": 90, "y": 8})
    designer.click("More for this text", "Rename it everywhere")
    page.locator("dialog input").fill("size")
    designer.click("Rename")
    designer.sees("dialog", "already declared")
    page.locator("dialog input").fill("hurt")
    designer.click("Rename")
    designer.sees("#notices", "4 places in 2 files")
    designer.click("More for this text", "Go to where it is declared")
    designer.sees("#text .sought", "fact hurt")

    open_file(page, "fox.svg")
    designer.sees("#text .other", 'picture("fox.svg", "fox")')
    open_file(page, "bot.rules")
    designer.click("Undo in the text")
    assert lines(page)[6] == "    IF wounds > 2 THEN 1"
    designer.click("Redo in the text", "Insert")
    page.get_by_label("Recipes").select_option(label="Fallback tiers")
    designer.sees("#recipes", "write do fallback_turn")
    designer.click("Insert")
    designer.sees("#text .sought", "piece Town")
    designer.click("Outline")
    page.get_by_label("Narrow the list").fill("speed")
    keys.press("Enter")
    designer.sees("#text .sought", "rules speed")
    keys.press("Escape")
    keys.press("Tab")
    expect(page.locator("#text .cm-content")).not_to_be_focused()

    # Tab passes through the text on its way elsewhere.
    before = lines(page)
    page.get_by_role("button", name="More for this text").press("Tab")
    expect(page.locator("#text .cm-content")).to_be_focused()
    keys.press("Tab")
    expect(page.locator("#text .cm-content")).not_to_be_focused()
    assert lines(page) == before

    # A text may be typed with its own spaces.
    page.locator("#text .cm-content").press("Control+a")
    keys.type(NESTED)
    assert "\n".join(lines(page)) == NESTED

    # A spreadsheet's cells are offered as a table. Rules that have tabs are only pasted.
    page.evaluate(PASTE, tabbed := "\n\tIF a THEN 1\t# one\n\tIF b THEN 2\t# two\n")
    page.evaluate(PASTE, CELLS)
    designer.click("Paste it into the text as it is")
    assert "\n".join(lines(page)) == NESTED + tabbed + CELLS
    page.evaluate(PASTE, CELLS)
    designer.sees("dialog", "This makes 1 table")
    designer.click("Add to the bot")
    designer.sees("#text .cm-line", "| 4-6 | Rain")


def test_a_host_s_file_and_the_manual_on_a_tablet(at_work, tmp_path, axe):
    shelve(tmp_path / "host", {"pack.yaml": manifest("host"), "bot.rules": FACTS})
    own = {"pack.yaml": manifest() + 'extends: {host: ">=1"}\n', "bot.rules": "define a = nil2 + wounds"}
    designer = at_work(own, **TABLET)
    page = designer.page
    page.locator("#text .cm-line").tap(position={"x": 300, "y": 8})
    designer.click("More for this text", "Go to where it is declared")
    designer.sees("#text .top", "belongs to host")
    page.locator("#text .cm-content").press("x")
    assert "\n".join(lines(page)) == FACTS

    designer.click("Read about this")
    expect(page.get_by_role("heading", name="unknown-name")).to_be_in_viewport(timeout=STARTING)
    page.get_by_label("Search the manual").fill("reshuffle icon")
    page.get_by_role("link", name="A reshuffle icon").first.tap()
    later = page.get_by_role("heading", name="Optional traits")
    expect(page.get_by_role("heading", name="A reshuffle icon")).to_be_in_viewport(timeout=STARTING)
    later.evaluate("(heading) => new Promise((done) => [heading.scrollIntoView(), setTimeout(done, 100)])")
    designer.click("Manual", "Manual")
    expect(later).to_be_in_viewport()
    page.reload()
    expect(later).to_be_in_viewport(timeout=STARTING)
    designer.click("Contents")
    page.get_by_role("link", name="The built-in bots").wait_for()
    assert designer.faults_by_axe(axe) == []
