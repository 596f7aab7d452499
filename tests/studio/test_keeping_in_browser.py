"""The browser's shelf, and the parts of keeping that both forms share. None of it needs Python to start."""

import json
import os
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest

from studio.designer import LAPTOP, Designer, manifest
from studio.keeping_steps import BAD_NAMES, GOOD_NAMES, RULES, downloaded, saved, shows, type_at

HERE = Path(__file__).parent
BOT = {"pack.yaml": manifest(), "bot.rules": RULES}
PASTE = """(editor, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""
DAY = 86_400_000


def without_python(blank_page):
    page = blank_page(**LAPTOP, service_workers="block", timezone_id="UTC")
    page.context.add_init_script("window.Worker = class { postMessage() {} terminate() {} }")
    return page


def bare(page, link):
    """At the studio's address, but with none of it loaded yet."""
    page.route("**/main.js", lambda route: route.fulfill(content_type="text/javascript"), times=1)
    page.goto(f"{link}?bare")
    return page


@pytest.fixture
def page(blank_page, static_link):
    return bare(without_python(blank_page), static_link)


def run(page, script, given=None):
    """The script has `shelf`, `Project` and `given`."""
    opening = """const { browserShelf: shelf } = await import("./static/shelf.js");
        const { Project } = await import("./keeping/project.js");"""
    return page.evaluate(f"async (given) => {{ {opening} {script} }}", given)


def create(page, files, name="bot"):
    return run(page, "return shelf.create(given[0], new Map(Object.entries(given[1])))", [name, files])


def stored(page, name="bot"):
    return run(page, "return Object.fromEntries(await shelf.read(given))", name)


def test_two_tabs_a_reload_and_full_storage_lose_nothing(blank_page, static_link):
    page = without_python(blank_page)
    # Before the database is first used, since Chromium remembers how much room there was.
    tools = page.context.new_cdp_session(page)
    origin = urlsplit(static_link)._replace(path="").geturl()
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 200_000})
    create(bare(page, static_link), BOT)
    one = Designer(page).open(static_link, "bot")
    type_at(one, "end", "# one")
    page.reload()
    shows(one, "# one")
    other = Designer(page.context.new_page()).open(static_link, "bot")
    type_at(other, "start", "# other\n")
    shows(one, "# other")
    other.page.close()

    large = "".join(f"\n# {os.urandom(40).hex()}" for _ in range(5000))
    type_at(one, "end", "")
    one.page.locator("#text .cm-content").evaluate(PASTE, large)
    one.sees("#notices", "no room left")
    one.click("Not saved")
    with ZipFile(downloaded(one, "Download a copy")) as copy:
        assert copy.read("bot/bot.rules").decode() == f"# other\n{RULES}# one{large}"
    assert stored(page)["bot.rules"] == f"# other\n{RULES}# one"
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    saved(one)
    assert stored(page)["bot.rules"].endswith(large)
    one.click("Saved in this browser")
    one.sees("dialog", "Your last is from")


def test_no_line_is_lost_among_unreliable_tabs(page):
    script = (HERE / "keeping_tabs.js").read_text().rstrip(";\n")
    results = [page.evaluate(script, seed) for seed in (1, 2)]
    assert [result["lost"] for result in results] == [[], []]
    assert all(result["conflicts"] for result in results)


def test_the_shelf_lists_marks_and_removes_and_follows_the_manifest(page, static_link):
    strangers = {".git/config": "x", "run.bat": "x", "Bot.rules": "x"}
    assert [create(page, BOT | strangers), create(page, {"bot.rules": ""})] == ["bot", "bot-2"]
    Designer(page).sees("#notices", "run.bat, Bot.rules")
    assert (stored(page), list(stored(page, "bot-2"))) == (BOT, ["bot.rules", "pack.yaml"])
    create(
        page,
        {"pack.yaml": manifest("host") + 'title: "The \\"Host\\""  # x\nuses:\n  - dice\n'},
        "its-folder",
    )
    create(page, {"pack.yaml": manifest("dice") + "description: no host of spare\n"}, "dice")
    create(page, {"pack.yaml": manifest("spare")}, "spare")
    assert run(page, "return (await shelf.list()).map(({ title }) => title)")[:3] == [
        "spare",
        "dice",
        'The "Host"',
    ]

    script = """const project = await Project.open(shelf, "bot", new AbortController().signal, null);
        const before = await project.marked("published");
        project.change([["bot.rules", "published"]]);
        project.mark("published", "Version 1");
        project.change([["bot.rules", "later"], ["pack.yaml", given]]);
        await new Promise((resolve) => project.signals.on("changed", resolve));
        const { label, files } = await project.marked("published");
        return [before, label, files.get("bot.rules"), [...project.neighbours.keys()]];"""
    extending = manifest() + 'extends: {host: ">=1"}  # not spare\n'
    assert run(page, script, extending) == [None, "Version 1", "published", ["its-folder", "dice"]]

    removing = """const { removeBot } = await import("./keeping/removing.js");
        window.removing = removeBot(shelf, { folder: "spare", title: "Spare" });"""
    run(page, removing)
    Designer(page).click("Remove")
    assert page.evaluate("removing")
    assert run(page, "return [(await shelf.list()).length, await shelf.steps('spare')]") == [4, []]
    elsewhere = f"{static_link}elsewhere/"
    script = """history.replaceState(null, "", given[0]);
        return (await import(`${given[1]}static/shelf.js?again`)).browserShelf.list();"""
    assert run(page, script, [elsewhere, static_link]) == []


def test_rules_follow_a_renamed_file(page):
    create(page, BOT | {"a.csv": "x", "bot.rules": 'table a from "a.csv"\r\ntable b from "data.csv"\r\n'})
    script = """const project = await Project.open(shelf, "bot", AbortSignal.abort(), null);
        project.rename("a.csv", "$&.csv");
        return new TextDecoder().decode(project.keeper.held.get("bot.rules").bytes);"""
    assert run(page, script) == 'table a from "$&.csv"\r\ntable b from "data.csv"\r\n'


def test_a_copy_is_urged_once(page, static_link, axe):
    create(page, BOT)
    steps = """const project = await Project.open(shelf, "bot", AbortSignal.abort(), null);
        for (let count = 0; count < 8; count++) await project.mark("tried", "A step");"""
    run(page, steps)
    designer = Designer(page).open(static_link, "bot")
    type_at(designer, "end", "#")
    designer.sees("#notices", "only in this browser")
    designer.click("Close this notice")
    designer.click("New file")
    page.get_by_label("README").check()
    designer.click("Make it")
    designer.tab("History")
    designer.sees("#history", "Made README.md")
    assert page.locator("#notices > *").count() == 0
    assert designer.faults_by_axe(axe) == []


def test_the_first_storage_format_opens(page, static_link):
    fixture = json.loads((HERE.parent / "fixtures/studio-storage-1.json").read_text())
    restoring = """
        await new Promise((resolve) => { indexedDB.deleteDatabase(given.database).onsuccess = resolve; });
        const opening = indexedDB.open(given.database, given.version);
        opening.onupgradeneeded = () => {
            for (const [name, { keyPath, records }] of Object.entries(given.stores)) {
                const store = opening.result.createObjectStore(name, { keyPath });
                for (const one of records)
                    store.put(one.bytes ? { ...one, bytes: Uint8Array.from(one.bytes) } : one);
            }
        };
        await new Promise((resolve) => { opening.onsuccess = resolve; });
        opening.result.close();
        Object.assign(localStorage, given.localStorage);"""
    run(page, restoring, fixture)
    designer = Designer(page).open(static_link, "bot")
    shows(designer, "define unsaved = 4")
    saved(designer)
    assert stored(page)["bot.rules"] == "define unsaved = 4\n"
    designer.tab("History")
    page.locator("#history button", has_text="Version 1").click()
    designer.sees("dialog .cm-merge-a", "define a = 1")
    designer.sees("dialog .cm-merge-b", "define a = 3")


def test_names_merging_and_thinning(page):
    def call(module, name, cases):
        script = f'const {{ {name} }} = await import("./keeping/{module}.js");'
        return run(
            page, f"{script} return JSON.parse(given).map((each) => {name}(...each));", json.dumps(cases)
        )

    names = (*BAD_NAMES, *GOOD_NAMES)
    faults = call("names", "nameFault", [[name, list(BOT)] for name in names])
    assert [name for name, fault in zip(names, faults, strict=True) if not fault] == list(GOOD_NAMES)

    merges = {
        ("Abcde", "abcdE"): "AbcdE",
        ("bcde", "abcdef"): "bcdef",
        ("aBcde", "aBcdE"): "aBcdE",
        ("aBcde", "aXcde"): None,
        ("aBcde", "abCde"): None,
        ("abcdex", "abcdey"): None,
        ("ae", "abCde"): None,
    }
    cases = [["\n".join(text) for text in ("abcde", *sides)] for sides in merges]
    assert call("merging", "merged", cases) == [text and "\n".join(text) for text in merges.values()]

    def kept(times, size=1):
        script = """const { unwanted } = await import("./keeping/thinning.js");
            const steps = given.times.map((when, at) => ({
                when, mark: at ? "" : "published",
                files: new Map([["a", { tag: `${when}`, size: given.size }]]),
            }));
            const gone = unwanted(steps, given.times.at(-1));
            return steps.filter((step) => !gone.includes(step)).map(({ when }) => when);"""
        return run(page, script, {"times": times, "size": size})

    every_ten_minutes = list(range(0, 10 * DAY, 600_000))
    thinned = kept(every_ten_minutes)
    assert thinned[-100:] == every_ten_minutes[-100:]
    assert thinned[:3] == [0, DAY - 600_000, 2 * DAY - 600_000]
    assert sum(8 * DAY <= when < 9 * DAY for when in thinned) == 24
    daily = list(range(0, 400 * DAY, DAY))
    assert kept(daily) == [0, *daily[-300:]]
    assert kept(daily, 30_000_000) == [0, *daily[-3:]]
    assert kept(daily, 300_000_000) == [0, *daily[-2:]]
