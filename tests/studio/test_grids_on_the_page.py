"""A designer at a grid, dropping files, and placing spaces."""

from playwright.sync_api import expect

from studio.designer import TABLET, manifest

WEATHER = """\
choice Wind: Calm, Gale
fact wind: Wind = Calm

# Above.
table weather:
    | d6  | wind | sky: text |
    | 1-3 | any  | Clear     |
    # Seldom.
    | 4-6 | any  | Fog       |

steps turn:
    say roll weather
"""
BOT = {"pack.yaml": manifest(), "bot.rules": WEATHER}
PASTE = """flavours => {
    const clipboardData = new DataTransfer();
    for (const [type, data] of Object.entries(flavours)) clipboardData.setData(type, data);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""
DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.querySelector(".cm-content").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'


def comes_to_hold(designer, file, words):
    for _ in range(600):
        if file.exists() and words in (text := file.read_text("utf-8")):
            return text
        designer.page.wait_for_timeout(50)
    raise AssertionError(file.read_text("utf-8"))


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_table_is_edited_as_a_grid(at_work, tmp_path, axe):
    designer, file = at_work(BOT), tmp_path / "bot/bot.rules"
    page = designer.page
    designer.click("Open as a grid")
    chances = page.locator("#grid [role=gridcell].chance")
    expect(chances).to_have_text(["50%", "50%"], timeout=30_000)
    expect(page.locator("#grid .fired")).to_have_count(1, timeout=30_000)

    press(page, "1", "-", "2", "Tab", "g")
    press(page, "ArrowDown", "Enter", "ArrowRight")
    page.keyboard.type("a | b\n")
    comes_to_hold(designer, file, "| 4-6 | any  | a \\| b")
    expect(chances).to_have_text(["33.3%", "50%"], timeout=30_000)
    assert "| 1-2 | Gale | Clear" in file.read_text()

    # As Excel gives it: a header in another order, a column that is new, and a line break in quotes.
    copied = 'Sky\tD6\tNote\r\n"Hail\r\n""hard"""\t4\t{cold}\r\nSnow\t5-6\t#2\r\n'
    page.evaluate(PASTE, {"text/plain": copied})
    text = comes_to_hold(designer, file, "Snow")
    assert [" ".join(line.split()) for line in text.splitlines()[5:10]] == [
        "| d6 | wind || sky: text | Note: text |",
        "| 1-2 | Gale || Clear | |",
        "# Seldom.",
        '| 4 | any || Hail "hard" | {{cold}} |',
        "| 5-6 | || Snow | #2 |",
    ]
    page.locator("#grid [aria-invalid]").click()
    designer.sees("#grid .about", "any")
    assert designer.faults_by_axe(axe) == []

    press(page, *["Control+z"] * 4)
    assert comes_to_hold(designer, file, "1-3") == WEATHER
    press(page, "Control+y")
    comes_to_hold(designer, file, "1-2")

    # Another editor adds a row while a cell is being typed.
    page.get_by_role("gridcell", name="Fog").click()
    page.keyboard.type("Mist")
    file.write_text(
        "# New.\n" + file.read_text().replace("    # Seldom", "    | 3 | any | Rain |\n    # Seldom")
    )
    designer.sees("#grid", "Rain")
    press(page, "Enter")
    text = comes_to_hold(designer, file, "| 4-6 | any  | Mist")
    assert text.startswith("# New.") and "Rain" in text

    # Python hears of neither of these before the reload.
    page.route("**/lanes/*", lambda route: route.abort())
    press(page, "Alt+ArrowUp")
    page.keyboard.type("Half typed")
    page.unroute("**/lanes/*")
    page.reload()
    text = comes_to_hold(designer, file, "Half typed")
    assert text.index("# Seldom") < text.index("Half typed") < text.index("Rain")


def check_what_spreadsheets_copy(page):
    read = """async copies => {
        const { copiedFrom, flavoursOf } = await import("./grids/clipboard.js");
        const own = flavoursOf(copies[0].cells);
        const all = [[own["text/plain"], ""], ["", own["text/html"]], ...copies.slice(1)];
        return all.map((each) => copiedFrom(...each).cells);
    }"""
    cells = [['"Halt!"', "a\nb"], ['5" gun', "<b>&"]]
    excel = "<table><tr><td>&quot;Halt!&quot;</td><td>a<br>\r\n    b</td></tr>"
    excel += "<tr><td>5&quot;\r\n  gun<td>&lt;b>&amp;</table>"
    sheets = '"Halt!"\t"a\nb"\n5" gun\t<b>&'
    merged = "<table><tr><td rowspan=2>1<comment>Note</comment><td colspan=2>a<tr><td>b<td><br></table>"
    *alike, spread = page.evaluate(read, [{"cells": cells}, ["", excel], [sheets, ""], ["", merged]])
    assert alike == [cells] * 4
    assert spread == [["1", "a", "a"], ["1", "b", ""]]


def test_dropped_files_are_added_or_imported(at_work, tmp_path, axe):
    designer, folder = at_work(BOT), tmp_path / "bot"
    page = designer.page
    designer.sees(".cm-content", "weather")
    page.evaluate(
        DROP, {"foes.csv": "Name,Qty,Art\nScout,3,fox.svg\n", "fox.svg": SVG, "bot.rules": "# Other."}
    )
    designer.sees("dialog", "has a bot.rules already")
    designer.click("Keep both")
    designer.sees("dialog pre", "img/fox.svg")
    assert designer.faults_by_axe(axe) == []
    designer.click("Add to the bot")
    assert "cards in foes:" in comes_to_hold(designer, folder / "foes.rules", "Scout")
    assert [(folder / name).read_text() for name in ("bot.rules", "bot-2.rules", "img/fox.svg")] == [
        WEATHER,
        "# Other.",
        SVG,
    ]

    check_what_spreadsheets_copy(page)
    designer.click("Paste a table")
    page.keyboard.insert_text("d6 Weather\n1-3 Clear\n4-6 Fog")
    designer.sees("dialog .warning", "weather")
    designer.click("Cancel")

    page.evaluate(DROP, {"wind.csv": "d6;Wind\n1-6;Calm\n"})
    page.get_by_role("radio", name="A file of the bot").check()
    designer.click("Add to the bot", "Open as a grid")
    page.get_by_role("gridcell", name="Calm").dblclick()
    page.keyboard.type("; mild\n")
    assert comes_to_hold(designer, folder / "wind.csv", "mild") == 'd6;Wind\n1-6;"Calm; mild"\n'
    assert not (folder / "new-table.rules").exists()


def test_a_map_with_no_places_is_given_them_by_dragging(at_work, tmp_path, axe):
    rules = (
        "piece Town, fixed:\n    roads: list of Town, both ways\n\n"
        "pieces of Town:\n    | name | roads |\n    | Ayr | Bude |\n"
        "    | Bude | Cork |\n    | Cork | Ayr |\n\n"
        "board:\n    SIZE point(60, 40)\n    SHOW Town LINKED BY roads\n"
    )
    designer, file = (
        at_work({"pack.yaml": manifest(), "bot.rules": rules}, **TABLET),
        tmp_path / "bot/bot.rules",
    )
    page = designer.page
    designer.click("Place the spaces")
    designer.sees("#grid .about", "laid out for you")
    table = page.locator("#grid .table").bounding_box()
    page.get_by_role("button", name="Ayr").hover()
    page.mouse.down()
    page.mouse.move(table["x"] + table["width"] / 4, table["y"] + table["height"] / 4, steps=3)
    page.mouse.up()
    text = comes_to_hold(designer, file, "| Ayr  | Bude  | [15, 30]")
    assert "SHOW Town AT at, LINKED BY roads" in text and text.count("[") == 3
    press(page, "ArrowRight", "Shift+ArrowDown")
    comes_to_hold(designer, file, "[16, 25]")
    assert designer.faults_by_axe(axe) == []
    while page.locator("#grid").get_by_role("button", name="Undo").is_enabled():
        page.locator("#grid").get_by_role("button", name="Undo").click()
        page.wait_for_timeout(200)
    assert comes_to_hold(designer, file, "Town LINKED") == rules
