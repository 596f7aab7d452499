"""The studio under Pyodide, on a plain host."""

import io
import re
import sys
import time

import pytest
from PIL import Image

from paperfoe.studio.static import bundle
from paperfoe.web.site import write_site
from studio.designer import LAPTOP, Designer, contents_of, manifest, shelve
from studio.static_form import ask, shelve_in_browser, unzipped
from support.command_line import paperfoe
from support.workbooks import workbook
from web.browsing import STARTING, hosted

GAP = 'fact range: 0 to 9\nrules order:\n    IF range < 4 THEN "Charge."\n    IF range > 4 THEN "Shoot."\n'
DECK = 'deck events of Event:\n    threat: 0 to 3 = 0\ncards in events from "events.yaml"\n'
CLAIM = 'fact gold: 0 to 2000\nclaim "Never so rich":\n    expect gold * 3 is not 5001\n'
SHOWN = 'steps turn:\n    say "{picture("a.png", "a fox")}"\n'


def png(side):
    Image.new("1", (side, side)).save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


FAULTY = [
    (
        "syntax",
        {"bot.rules": "fact range: 0 to 24\nrules turn:\n    IF range is under 6 inches THEN charge\n"},
    ),
    ("type-mismatch", {"bot.rules": 'define a = 1 + "b"\n'}),
    ("unknown-name", {"bot.rules": "steps turn:\n    say ordr\n"}),
    ("manifest", {"pack.yaml": manifest("Not a name!"), "bot.rules": GAP}),
    ("bad-file", {"pack.yaml": manifest("1e5"), "bot.rules": "steps turn:\n    say 1\n"}),
    ("bad-value", {"bot.rules": DECK, "events.yaml": "- {name: Raid, threat: 9}\n"}),
    ("bad-file", {"bot.rules": DECK, "events.yaml": "- {name: Raid, copies: ２}\n"}),
    ("bad-value", {"bot.rules": DECK.replace("yaml", "xlsx"), "events.xlsx": workbook(A=[["threat"], [7]])}),
    (
        "rolled-twice",
        {"bot.rules": "rules a:\n    IF d6 < 3 THEN 1\n    IF d6 < 5 THEN 2\n    OTHERWISE 3\n"},
    ),
    ("gap", {"bot.rules": GAP}),
    ("claim-fails", {"bot.rules": CLAIM}),
    ("bad-file", {"bot.rules": SHOWN, "a.png": "Not a picture."}),
    ("limit", {"bot.rules": SHOWN, "a.png": png(5001)}),
    ("bad-file", {"bot.rules": SHOWN.replace("png", "svg"), "a.svg": "<svg>"}),
]
"""Each has a problem of that code. Only a schema finds the `1e5` and the `２`."""
NOT_IN_THE_BROWSER = {
    *("PIL", "typst"),  # The browser opens pictures, and prints.
    *("filelock", "platformdirs", "flask", "waitress", "ifaddr"),  # There is no disk or server.
}
IMPORT = re.compile(r"^ *(?:import (\w+)\S*$|from (\w+)\S* import )", re.MULTILINE)
IS_COMPILED = "async () => Boolean(await caches.match('static/library-bytecode.zip'))"


def test_it_finds_the_same_problems_as_check(blank_page, static_link, tmp_path):
    page = blank_page(**LAPTOP, service_workers="block")
    page.goto(static_link)
    sound = (None, {"bot.rules": SHOWN, "a.png": png(9)})
    for at, (code, files) in enumerate([*FAULTY, sound]):
        files = {"pack.yaml": manifest(), **files}
        folder = shelve(tmp_path / str(at) / "bot", files)
        wanted = paperfoe(f"check --format json '{folder}'").json["problems"]
        assert code in ([each["code"] for each in wanted] or [None]), wanted
        found = [each["trouble"] for each in ask(page, "writing.check", files, stage="proofs")["findings"]]
        keys = ("code", "severity", "message", "line", "column")
        assert [[((each["spot"] or {}) | each).get(key) for key in keys] for each in found] == [
            [each[key] for key in keys] for each in wanted
        ]
    assert ask(page, "manual.contents", {})[0]["pages"][0]["address"] == "tutorial.md"


def test_it_works_offline_and_takes_a_new_edition_when_no_other_tab_needs_the_old(
    blank_page, static_folder, tmp_path
):
    write_site(tmp_path / "studio", contents_of(static_folder))
    designer, asked = Designer(page := blank_page(**LAPTOP)), []
    page.context.on("request", lambda request: asked.append(request))
    with hosted(tmp_path) as root:
        page.goto(link := f"{root}studio/")
        shelve_in_browser(page, {"pack.yaml": manifest(), "bot.rules": "fcat range\n"})
        shelve_in_browser(page, {"pack.yaml": manifest(), "bot.rules": GAP}, "gap")
        designer.open(link, "bot").sees("#problems", "1 error")
        wait_until(page, "() => Boolean(navigator.serviceWorker.controller)")
        by_lanes = " ".join(request.url for request in asked if not request.service_worker)
        assert ("engine.zip" in by_lanes, "/z3-" in by_lanes) == (True, False)

        (tmp_path / "studio").rename(tmp_path / "gone")
        page.goto("about:blank")
        designer.open(link, "gap").sees("#problems", "range is 4")
        wait_until(page, IS_COMPILED)

        (tmp_path / "gone").rename(tmp_path / "studio")
        assert paperfoe(f"studio -o '{tmp_path / 'studio'}'").code == 0
        old = edition_of(page)
        (other := page.context.new_page()).goto(link)
        designer.sees("#notices", "There is a new edition")
        designer.click("Reload")
        designer.sees("#notices", "Close the studio's other tabs")
        assert edition_of(other) == old
        assert old in page.evaluate("async () => (await fetch('settings.js')).text()")
        other.close()
        with page.expect_navigation():
            designer.click("Reload")
        designer.sees("#text", "Charge.")
        assert edition_of(page) != old
    assert all(request.url.startswith((link, "blob:", "data:")) for request in asked)


def wait_until(page, function):
    deadline = time.monotonic() + STARTING / 1000
    while not page.evaluate(function):
        assert time.monotonic() < deadline, function
        page.wait_for_timeout(200)


def edition_of(page):
    return page.locator("[data-edition]").get_attribute("data-edition")


def test_the_bundle_has_each_library_that_its_python_imports():
    files = unzipped(bundle.engine_zip({}))
    ours = b"\n".join(data for path, data in files.items() if re.fullmatch(r"python/paperfoe/.*\.py", path))
    imported = {plain or part for plain, part in IMPORT.findall(ours.decode())}
    there = {path.split("/")[1] for path in files if "/" in path}.union(
        *bundle.SPARE, bundle.WHEELS, ["babel"]
    )
    assert imported - sys.stdlib_module_names - there == NOT_IN_THE_BROWSER


@pytest.mark.parametrize("more", ["my-bots", "--port 0"])
def test_a_site_takes_no_folder_of_bots_and_no_port(more, tmp_path):
    ran = paperfoe(f"studio -o '{tmp_path}/out' {more}")
    assert (ran.code, "keeps bots in the browser" in ran.err) == (2, True)
    assert not (tmp_path / "out").exists()
