"""A site's start against bare Pyodide's, in Chromium: python tests/benchmarks/site_start.py [PACK]

Each round is a first visit in a new profile, then a return.
Bare Pyodide is loaded in a worker from the same host, and runs `1 + 1`. A site has started once Python has
given its first screen. PACK must have options.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright
from speed import verdict

sys.path.insert(0, str(Path(__file__).parents[1]))
from web.browsing import PHONE, Player, hosted
from web.conftest import FLAGS

ROUNDS, GOAL = 3, 1.15
BARE_PAGE = """<body><script>
new Worker("bare.js", { type: "module" }).onmessage = () => document.body.id = "started";
</script>"""
BARE_WORKER = """import { loadPyodide } from "./RUNTIME/pyodide.js";
import createPyodideModule from "./RUNTIME/pyodide.asm.js";
WebAssembly.instantiateStreaming = async (binary, imports) =>  // This host does not label WebAssembly.
    WebAssembly.instantiate(await (await binary).arrayBuffer(), imports);
postMessage((await loadPyodide({ indexURL: "RUNTIME/", createPyodideModule })).runPython("1 + 1"));
"""
IS_COMPILED = "async () => Boolean(await caches.match('engine-bytecode.zip'))"
STARTED = "#started, #enter, body:not(.waking) #prompt"
WATCH = """window.when = Object.fromEntries(Object.entries({shown: "#prompt", started: "STARTED"}).map(
    ([name, selector]) => [name, new Promise((seen, fail) => setTimeout(fail, 60000) && new MutationObserver(
        () => document.querySelector(selector) && seen(performance.now() / 1000)
    ).observe(document, {subtree: true, childList: true, attributes: true}))]
))""".replace("STARTED", STARTED)


def build(folder, pack):
    command = [sys.executable, "-m", "paperfoe", "site", pack, "-o", folder / "site", "--self-contained"]
    subprocess.run(command, check=True, capture_output=True)
    [copied] = (folder / "site").glob("pyodide-*")
    shutil.copytree(copied, folder / "bare" / copied.name)
    (folder / "bare/index.html").write_text(BARE_PAGE)
    (folder / "bare/bare.js").write_text(BARE_WORKER.replace("RUNTIME", copied.name))


def visit(browser, page, link):
    """Seconds by the clock, and of the processor in all of the browser's processes."""
    tools = browser.new_browser_cdp_session()

    def used():
        return {
            each["id"]: each["cpuTime"] for each in tools.send("SystemInfo.getProcessInfo")["processInfo"]
        }

    page.goto("about:blank")
    before = used()
    page.goto(link, wait_until="commit")
    page.wait_for_function("() => window.when")
    clock = page.evaluate("when.started")
    return clock, sum(seconds - before.get(process, 0) for process, seconds in used().items())


def main(folder, pack="dba-general"):
    build(folder, pack)
    times, shown = defaultdict(list), []
    with hosted(folder) as root, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        for _ in range(ROUNDS):
            for name in ("bare", "site"):
                with browser.new_context(**PHONE) as context:
                    context.set_default_timeout(60_000)
                    context.add_init_script(WATCH)
                    page = context.new_page()
                    times[name, "a first visit"].append(visit(browser, page, f"{root}{name}/"))
                    if name == "site":
                        page.locator("#enter").press("Enter")
                        Player(page).stored_offline().tap("Start")
                        while not page.evaluate(IS_COMPILED):
                            time.sleep(0.5)
                    times[name, "a return"].append(visit(browser, page, f"{root}{name}/"))
                    if name == "site":
                        shown.append(page.evaluate("when.shown"))
    print(f"The start of {pack}, as a multiple of bare Pyodide's")
    for occasion in ("a first visit", "a return"):
        for at, measure in enumerate(("clock", "processor")):
            site, bare = (min(each[at] for each in times[name, occasion]) for name in ("site", "bare"))
            ratio, seconds = site / bare, f"{site:.2f} s and {bare:.2f} s"
            print(f"  {occasion}, {measure}: {ratio:.2f} ({seconds}); {verdict(ratio, GOAL)}")
    print(f"  on a return, the question is in sight after {min(shown):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), *sys.argv[1:])
