"""The studio under Pyodide, on a plain host."""

import ast
import io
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
DECK = 'deck events:\n    threat: 0 to 3 = 0\ncards in events from "events.yaml"\n'
CLAIM = 'fact gold: 0 to 2000\nclaim "Never so rich":\n    expect gold * 3 is not 5001\n'
SHOWN = 'steps turn:\n    say "{picture("a.png", "a fox")}"\n'


def png(side):
    Image.new("1", (side, side)).save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


FAULTY = [
    ("syntax", {"bot.rules": "fact range: 0 to 24\nrules turn:\n    IF range is under 6 inches THEN charge\n"}),
    ("wrong-type", {"bot.rules": 'define a = 1 + "b"\n'}),
    ("unknown-name", {"bot.rules": "steps turn:\n    say ordr\n"}),
    ("bad-pack", {"pack.yaml": manifest("Not a name!"), "bot.rules": GAP}),
    ("bad-file", {"pack.yaml": manifest() + "authors: [a, ~]\n", "bot.rules": "steps turn:\n    say 1\n"}),
    ("bad-value", {"bot.rules": DECK, "events.yaml": "- {name: Raid, threat: 9}\n"}),
    ("bad-file", {"bot.rules": DECK, "events.yaml": "- {name: Raid, copies: 2.0}\n- ~\n"}),
    ("bad-value", {"bot.rules": DECK.replace("yaml", "xlsx"), "events.xlsx": workbook(A=[["threat"], [7]])}),
    ("rolled-twice", {"bot.rules": 'rules a:\n    IF d6 < 3 THEN 1\n    IF d6 < 5 THEN 2\n    OTHERWISE 3\n'}),
    ("gap", {"bot.rules": GAP}),
    ("claim-fails", {"bot.rules": CLAIM}),
    ("bad-file", {"bot.rules": SHOWN, "a.png": "Not a picture."}),
    ("bad-file", {"bot.rules": SHOWN, "a.png": png(5001)}),
    ("bad-file", {"bot.rules": SHOWN.replace("png", "svg"), "a.svg": "<svg>"}),
]
NOT_IN_THE_BROWSER = {
    *("PIL", "typst"),  # The browser opens pictures, and prints.
    *("filelock", "platformdirs", "flask", "werkzeug", "waitress", "ifaddr"),  # There is no disk or server.
}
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


def test_it_works_offline_and_takes_a_new_edition_when_no_other_tab_needs_the_old(
    blank_page, static_folder, tmp_path
):
    write_site(tmp_path / "studio", contents_of(static_folder))
    designer, asked = Designer(page := blank_page(**LAPTOP)), []
    page.context.on("request", lambda request: asked.append(request.url))
    with hosted(tmp_path) as root:
        page.goto(link := f"{root}studio/")
        ask(page, "bot.about", {"pack.yaml": manifest()})
        assert any("engine.zip" in url for url in asked)
        page.wait_for_function("navigator.serviceWorker.controller", timeout=STARTING)
        shelve_in_browser(page, {"pack.yaml": manifest(), "bot.rules": GAP})

        (tmp_path / "studio").rename(tmp_path / "gone")
        page.reload()
        designer.open(link, "bot").sees("#problems", "range is 4")
        deadline = time.monotonic() + STARTING / 1000
        while not page.evaluate(IS_COMPILED):
            assert time.monotonic() < deadline, "No bytecode was kept."
            page.wait_for_timeout(200)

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
    assert all(url.startswith((link, "blob:", "data:")) for url in asked)


def edition_of(page):
    return page.locator("[data-edition]").get_attribute("data-edition")


def test_the_bundle_has_each_library_that_its_python_imports():
    files, imported = unzipped(bundle.engine_zip({})), set()
    for path, source in files.items():
        if path.startswith("python/paperfoe/") and path.endswith(".py"):
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Import):
                    imported |= {each.name for each in node.names}
                elif isinstance(node, ast.ImportFrom):
                    imported.add(node.module)
    there = {path.split("/")[1] for path in files if "/" in path}.union(*bundle.SPARE, bundle.WHEELS)
    assert {name.partition(".")[0] for name in imported} - sys.stdlib_module_names - there == NOT_IN_THE_BROWSER


@pytest.mark.parametrize("more", ["my-bots", "--port 0"])
def test_a_site_takes_no_folder_of_bots_and_no_port(more, tmp_path):
    ran = paperfoe(f"studio -o '{tmp_path}/out' {more}")
    assert (ran.code, "keeps bots in the browser" in ran.err) == (2, True)
    assert not (tmp_path / "out").exists()
