"""How soon the studio shows problems, against the same check outside it: python tests/benchmarks/studio.py

In robot-ships, a letter is typed that spoils a name. A space in its place then takes the whole check, with
its proofs: rubbing it out would give a text whose proofs the page still has. The page's time runs from its
asking for the check until the last of it is drawn. Outside, one Python is given the same edits, and checks
each once. They take turns, and the best round of each counts. These are times by the clock, so the machine
must be quiet.
"""

import gc
import json
import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from string import ascii_lowercase

from playwright.sync_api import sync_playwright
from speed import verdict

sys.path.remove(str(Path(__file__).resolve().parent))  # Or `studio` would be this file.
sys.path.insert(0, str(Path(__file__).parents[1]))
from paperfoe.files.finding import built_in
from paperfoe.studio.static.building import static_files
from studio.designer import LAPTOP, Designer, local_studio, shelve
from studio.static_form import packed, shelve_in_browser
from web.browsing import hosted
from web.conftest import FLAGS, NO_OPTIMISING

WARM_UP, ROUNDS, GOAL, PATIENCE = 1, 3, 1.5, 600_000
BOT, FILE, AFTER = "robot-ships", "turn.rules", "do check_for_the_end"
EDITS = ("a slip", "its mending")
OUTSIDE = """
import json, time
import paperfoe.studio.topics.writing
from paperfoe.studio.desk import Desk
from paperfoe.studio.service import OFFERED, bytes_of

desk = Desk()

def checked(changes):
    changes = {f"bot/{path}": bytes_of(content) for path, content in json.loads(changes).items()}
    start = time.perf_counter()
    desk.update("bot", changes)
    findings = OFFERED["writing.check"](desk, "proofs")["findings"]
    return json.dumps({"seconds": time.perf_counter() - start, "problems": len(findings)})
"""
BARE_PAGE = """<script>
const worker = new Worker("bare.js", { type: "module" });
const answer = () => new Promise((resolve) => worker.onmessage = ({ data }) => resolve(data));
const started = answer();
window.checked = async (changes) => { await started; worker.postMessage(changes); return answer(); };
</script>"""
BARE_WORKER = """import { FOLDER, loadEngine } from "./runtime.js";
const { pyodide, main } = await loadEngine("paperfoe.studio.static.in_browser");
main.open_service(FOLDER, null, (address) => {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", address, false);
  request.send();
  return request.response;
});
const checked = pyodide.runPython(OUTSIDE + "checked");
onmessage = ({ data }) => postMessage(checked(data));
postMessage("started");
""".replace("OUTSIDE", json.dumps(OUTSIDE))
WATCH = """async (after) => {
    const { Lane } = await import("./shell/lane.js");
    const { EditorView } = await import("@codemirror/view");
    const view = EditorView.findFromDOM(document.querySelector("#text .cm-editor"));
    view.dispatch({ selection: { anchor: view.state.doc.toString().indexOf(after) + after.length } });
    view.focus();
    const now = () => performance.now() / 1000, problems = document.querySelector("#problems");
    const { ask } = Lane.prototype;
    let typed, asked, finish;
    Lane.prototype.ask = function (name, ...rest) {
        if (name === "writing.check") asked ??= now();
        return ask.call(this, name, ...rest);
    };
    addEventListener("keydown", () => {
        [typed, asked] = [now(), undefined];
        window.timing = new Promise((resolve) => finish = resolve);
    }, true);
    const drawn = () => requestAnimationFrame(() => finish({
        seconds: now() - asked, pause: asked - typed, problems: problems.querySelectorAll("li").length,
    }));
    new MutationObserver(() => asked && problems.dataset.awaiting === "nothing" && drawn())
        .observe(problems, { attributeFilter: ["data-awaiting"] });
}"""
IS_SETTLED = """async () => {
    const { edition } = document.querySelector("[data-edition]").dataset;
    const { held } = await navigator.locks.query();
    return navigator.serviceWorker.controller && !held.some(({ name }) => name.endsWith(edition));
}"""


def new_page(browser, link):
    context = browser.new_context(**LAPTOP)
    context.set_default_timeout(PATIENCE)
    (page := context.new_page()).goto(link)
    return page


def typist(page, link):
    """A function that presses keys in the bot's text, and gives what the page then took."""
    Designer(page).open(link, BOT)
    page.locator("#problems[data-awaiting=nothing]").wait_for()
    page.evaluate(WATCH, AFTER)

    def pressed(keys):
        for key in keys:
            page.keyboard.press(key)
        timing = page.evaluate("timing")
        page.wait_for_timeout(2500)  # The game and the examples follow the edit, too.
        return timing

    return pressed


def rounds(pages, pythons):
    """The least seconds, by where and what."""
    folder, times = built_in()[BOT], defaultdict(list)
    text = (folder / FILE).read_text(encoding="utf-8")
    for checked in pythons.values():
        checked(json.dumps(packed(folder)))
    for at, letter in enumerate(ascii_lowercase[: WARM_UP + ROUNDS]):
        texts = [text.replace(AFTER, AFTER + typed + " " * at, 1) for typed in (letter, " ")]
        typing = ["ArrowLeft", letter] if at else [letter], ["Shift+ArrowLeft", "Space"]
        for edit, keys, edited in zip(EDITS, typing, texts, strict=True):
            results = {where: pressed(keys) for where, pressed in pages.items()}
            changes = json.dumps(packed({FILE: edited}))
            results |= {where: json.loads(checked(changes)) for where, checked in pythons.items()}
            assert {result["problems"] for result in results.values()} == {edit == EDITS[0]}, results
            for where, result in results.items() if at >= WARM_UP else ():
                times[where, edit].append(result["seconds"])
                times[where, "pause"].append(result.get("pause", 0))
    return {key: min(some) for key, some in times.items()}


def main(scratch):
    gc.set_threshold(50_000)
    exec(OUTSIDE, outside := {})
    shelve(scratch / "site", static_files() | {"bare.html": BARE_PAGE, "bare.js": BARE_WORKER})
    shelve(scratch / "shelf" / BOT, built_in()[BOT])
    with (
        hosted(scratch / "site") as static_link,
        local_studio(scratch / "shelf") as (local_link, _),
        sync_playwright() as playwright,
    ):
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        flags = [flag for flag in FLAGS if NO_OPTIMISING not in flag]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        static, bare = new_page(browser, static_link), new_page(browser, f"{static_link}bare.html")
        shelve_in_browser(static, built_in()[BOT], BOT)
        pages = {
            "local": typist(new_page(browser, local_link), local_link),
            "static": typist(static, static_link),
        }
        static.wait_for_timeout(5000)
        while not static.evaluate(IS_SETTLED):  # A first visit goes on to compile what it has imported.
            static.wait_for_timeout(1000)
        pythons = {
            "CPython": outside["checked"],
            "bare Pyodide": lambda given: bare.evaluate("checked", given),
        }
        best = rounds(pages, pythons)
    print(f"Problems of {BOT} in the page, as a multiple of the same check outside it")
    for form, python in (("local", "CPython"), ("static", "bare Pyodide"), ("static", "CPython")):
        for edit in EDITS:
            inside, apart = best[form, edit], best[python, edit]
            ratio, seconds = inside / apart, f"{inside:.3f} s and {apart:.3f} s"
            print(f"  {form} against {python}, {edit}: {ratio:.2f} ({seconds}); {verdict(ratio, GOAL)}")
    for form in pages:
        print(f"  {form}: before that, the pause after typing takes {best[form, 'pause']:.3f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
