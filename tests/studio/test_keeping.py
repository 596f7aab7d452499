"""A designer loses no work in the studio on their own computer, whatever happens round it."""

import time
from urllib.parse import urlsplit
from zipfile import ZipFile

from studio.designer import LAPTOP, Designer, local_studio, manifest, shelve
from studio.keeping_steps import RULES, downloaded, open_file, saved, shows, type_at

BOT = {"pack.yaml": manifest(), "bot.rules": RULES}
WITHOUT_LANES = """const fetching = fetch;
    fetch = (address, ...more) =>
        String(address).startsWith("lanes/") ? new Promise(() => {}) : fetching(address, ...more);"""


def without_lanes(blank_page):
    page = blank_page(**LAPTOP)
    page.context.add_init_script(WITHOUT_LANES)
    return page


def until(holds):
    for _ in range(1200):
        if holds():
            return
        time.sleep(0.05)
    raise AssertionError("It never came about.")


def test_files_are_made_renamed_deleted_and_got_back(at_work, tmp_path, axe):
    odd = {
        "bad.rules": b"no such line\n",
        "crlf.rules": b"\xef\xbb\xbf# one\r\n# two\r\n",
        "wide.rules": "# Überfall\r\n".encode("utf-16"),
        "western.csv": "name,note\r\nCafé,Le général est très près de la forêt\r\n".encode("cp1252"),
    }
    designer, bot = at_work(BOT | odd), tmp_path / "bot"
    page = designer.page
    page.get_by_role("button", name="bad.rules 1 problem").focus()
    for key in ("End", "Enter"):
        page.keyboard.press(key)
    shows(designer, "name: bot")
    for path, words in {"wide.rules": "Überfall", "western.csv": "Café", "crlf.rules": "# two"}.items():
        open_file(designer, path)
        shows(designer, words)
    type_at(designer, "end", "# three\n")
    saved(designer)
    assert (bot / "crlf.rules").read_bytes() == odd["crlf.rules"] + b"# three\r\n"

    open_file(designer, "wide.rules")
    designer.click("Rename, download or delete wide.rules", "Rename")
    field = page.get_by_label("Its new name")
    for name, words in {
        "BOT.rules": "same name as bot.rules",
        "aux": "Windows keeps",
        "a?": "allow ?",
    }.items():
        field.fill(name)
        assert words in field.evaluate("field => field.validationMessage")
    field.fill("raid")
    designer.click("Rename")
    designer.sees("#files [aria-current]", "raid.rules")
    saved(designer)
    assert not (bot / "wide.rules").exists()
    assert (bot / "raid.rules").read_bytes() == odd["wide.rules"]
    assert (bot / "western.csv").read_bytes() == odd["western.csv"]
    type_at(designer, "end", "#\n")
    saved(designer)
    assert (bot / "raid.rules").read_bytes() == "# Überfall\r\n#\r\n".encode("utf-8-sig")

    designer.click("New file")
    page.get_by_label("Scenario").check()
    page.get_by_label("Its name").fill("ambush")
    designer.click("Make it")
    shows(designer, "A position to start from")
    designer.click("Rename, download or delete scenarios/ambush.yaml", "Delete")
    until(lambda: page.locator("#kept .saved").count() and not (bot / "scenarios").exists())
    designer.click("Bring it back")
    until((bot / "scenarios/ambush.yaml").exists)

    designer.tab("History")
    page.locator("#history button", has_text="Edited").last.click()
    designer.sees("dialog .cm-merge-b", "# three")
    assert designer.faults_by_axe(axe) == []
    designer.click("Use the version from before")
    until(lambda: (bot / "crlf.rules").read_bytes() == odd["crlf.rules"])
    assert (bot / "raid.rules").exists()
    page.locator("#history button", has_text="The start").click()
    designer.click("Take the whole bot back to this step")
    designer.sees("#history button", "Went back to")
    assert {path.name for path in bot.iterdir()} == {*BOT, *odd, ".paperfoe"}
    assert all((bot / path).read_bytes() == data for path, data in odd.items())
    page.locator("#history button", has_text="Brought back").click()
    designer.click("Take the whole bot back to this step")
    until((bot / "raid.rules").exists)


def test_changes_from_outside_appear_and_a_clash_keeps_both_sides(blank_page, local_link, tmp_path):
    page, file = without_lanes(blank_page), shelve(tmp_path / "bot", BOT) / "bot.rules"
    designer = Designer(page).open(local_link, "bot")
    file.write_text(RULES + "from Notepad\n")
    shows(designer, "from Notepad")

    def meanwhile(typed, outside):
        """The typing is still unsaved when the other change is made."""
        page.route("**/shelf/*", lambda route: route.abort())
        type_at(designer, "start", typed)
        designer.sees("#kept", "Not saved")
        outside()
        page.unroute("**/shelf/*")

    meanwhile("# mine\n", lambda: file.write_text(RULES + "# from git\n"))
    saved(designer)
    assert file.read_text() == f"# mine\n{RULES}# from git\n"

    renamed = file.with_name("moved.rules")
    meanwhile("# moved\n", lambda: file.rename(renamed))
    designer.sees("#files [aria-current]", "moved.rules")
    saved(designer)
    assert renamed.read_text().startswith("# moved\n# mine\n") and not file.exists()

    meanwhile("# spared\n", renamed.unlink)
    designer.sees("#notices", "has been kept")
    saved(designer)
    assert renamed.read_text().startswith("# spared\n# moved\n")

    meanwhile("# left\n", lambda: renamed.write_text("# right\n"))
    designer.click("Choose a version")
    designer.sees("dialog .cm-merge-a", "# left")
    designer.sees("dialog .cm-merge-b", "# right")
    assert renamed.read_text() == "# right\n"
    designer.click("Keep the other")
    shows(designer, "# right")
    saved(designer)
    designer.tab("History")
    page.locator("#history button", has_text="Set aside your version").click()
    designer.click("Use the version from after")
    until(lambda: renamed.read_text().startswith("# left\n# spared\n"))

    (file.parent / "taken.rules").mkdir()
    designer.click("New file")
    page.get_by_label("Its name").fill("taken")
    designer.click("Make it")
    open_file(designer, "moved.rules")
    type_at(designer, "end", "# goes on")
    until(lambda: renamed.read_text().endswith("# goes on"))
    (file.parent / "taken.rules").rmdir()
    designer.click("Not all saved", "Try again")
    until((file.parent / "taken.rules").is_file)

    saved(designer)
    (tmp_path / "bot").rename(tmp_path / ".bin")
    designer.click("Not saved", "Keep it as a new bot")
    until(lambda: renamed.exists() and renamed.read_text().startswith("# left\n"))


def test_a_closed_tab_or_a_killed_server_loses_no_keystroke(libraries, blank_page, tmp_path):
    shelf = tmp_path / "shelf"
    file = shelve(shelf / "bot", BOT) / "bot.rules"
    with local_studio(shelf) as (link, server):
        page, port = without_lanes(blank_page), urlsplit(link).port
        designer = Designer(page).open(link, "bot")
        # The save gets there, but its answer does not, and then more is typed on the same line.
        page.route("**/shelf/save", lambda route: route.fetch())
        type_at(designer, "end", "# a")
        until(lambda: page.wait_for_timeout(1) or file.read_text() != RULES)
        page.keyboard.type("b")
        designer.sees("#kept", "Saving")
        page.close()
        designer = Designer(page.context.new_page()).open(link, "bot")
        until(lambda: file.read_text() == f"{RULES}# ab")
        saved(designer)
        server.kill()

    type_at(designer, "end", "cd")
    designer.click("Not saved")
    with ZipFile(downloaded(designer, "Download a copy")) as copy:
        assert copy.testzip() is None
        assert copy.read("bot/bot.rules").decode() == f"{RULES}# abcd"
    with local_studio(shelf) as (new_link, _):
        designer.click("Not saved", "New link")
        designer.page.get_by_label("The link").fill(new_link)
        with designer.page.context.expect_page() as opening:
            designer.click("Go there")
        Designer(opening.value).sees("dialog", "# abcd")
        assert file.read_text() == f"{RULES}# ab"
        Designer(opening.value).click("Bring them in")
        until(lambda: file.read_text() == f"{RULES}# abcd")
        opening.value.close()
    type_at(designer, "start", "# e\n")
    with local_studio(shelf, port):
        saved(designer)
    assert file.read_text() == f"# e\n{RULES}# abcd"
