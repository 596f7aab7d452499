"""A player with a browser, and the servers that they visit. Every server is our own, on loopback."""

import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PATIENCE = 60_000
"""Milliseconds."""
STARTING = 3 * PATIENCE
"""Starting Python in a browser is slow on a busy machine."""
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
EVERY_CONTROL = Path(__file__).parent / "every-control"
PATROL = Path(__file__).parent / "patrol"
PAPERFOE = [sys.executable, "-m", "paperfoe"]


@contextmanager
def served(*arguments):
    """`paperfoe play --web`, as the link that it prints."""
    command = [*PAPERFOE, "play", "--web", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield next(line.split()[-1] for line in server.stdout if line.startswith("The page is at"))
        finally:
            server.terminate()


class PlainHost(SimpleHTTPRequestHandler):
    """It knows only the oldest kinds of file, and lets other sites read them, as a CDN does."""

    def guess_type(self, path):
        known = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
        is_cdn = Path(path).parent.name.startswith("pyodide") and path.endswith(".mjs")
        return known.get(".js" if is_cdn else Path(path).suffix, "application/octet-stream")

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 64
    """A site asks for all its files at once, and those that the queue drops are retried seconds later."""


@contextmanager
def hosted(folder):
    with Host(("127.0.0.1", 0), partial(PlainHost, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def in_terminal(arguments, lines):
    """The orders that `paperfoe play` gives."""
    command = [*PAPERFOE, "play", *map(str, arguments)]
    typed = "".join(f"{line}\n" for line in [*lines, "quit"])
    played = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8")
    assert (played.returncode, played.stderr) == (0, ""), played.stderr
    return re.findall(r"(?m)^ ?\d+\. (.*)$", played.stdout)


class Player:
    def __init__(self, page):
        self.page = page
        self.dock = page.locator("#dock")

    def arrive(self, link=None, enter=True):
        """At this link, or else by reloading. Then past the start screen, if there is one."""
        self.page.goto(link) if link else self.page.reload()
        self.page.locator("#prompt:visible, #enter, #trouble p").first.wait_for(timeout=STARTING)
        self.page.locator("#waking").wait_for(state="hidden", timeout=STARTING)
        assert not (trouble := self.text("#trouble")), trouble
        if enter and self.page.locator("#enter").count():
            # A key gets through the pause that a notice may just have begun.
            self.page.locator("#enter").press("Enter")
            self.settle()
        return self

    def text(self, selector):
        return self.page.locator(selector).inner_text()

    @property
    def question(self):
        return self.text("#prompt")

    @property
    def orders(self):
        return self.page.locator("#feed .order > p").all_text_contents()

    def settle(self):
        """A key press ends the pause after a tap, which would add minutes to these tests."""
        self.page.locator("body:not(.busy)").wait_for()
        self.page.keyboard.press("Shift")

    def tap(self, *names):
        for name in names:
            dialog = self.page.locator("dialog[open]")
            within = dialog if dialog.count() else self.page
            within.get_by_role("button", name=name, exact=True).click()
            self.settle()

    def type(self, *values):
        dialog = self.page.locator("dialog[open]")
        fields = (dialog if dialog.count() else self.dock).locator("form input").all()
        for field, value in zip(fields, values, strict=True):
            field.fill(value)
        self.tap("OK")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def play(self, turns):
        """Gives the orders, and what a terminal's player would have typed for them."""
        orders, typed = [], []
        for _ in range(turns):
            self.dock.get_by_role("button", name="Bot's turn").click()
            self.settle()
            typed.append("")
            while not self.question.startswith("Bot's turn"):
                typed.append(self._answer(len(typed)))
            orders += self.orders
        return orders, typed

    def _answer(self, count):
        keys = self.dock.locator(".keys button").all_text_contents()[:2]
        if keys:
            self.tap(words := keys[count % len(keys)])
            if self.dock.locator("[aria-pressed=true]").count():
                self.tap("OK")
            return words
        values = ["12"] * self.dock.locator("input").count()
        self.type(*values) if values else self.tap("Done")
        return ", ".join(values)

    def export(self, path):
        self.tap("More")
        with self.page.expect_download() as download:
            self.tap("Export save")
        download.value.save_as(path)
        self.tap("Play")

    def import_(self, path):
        self.tap("More")
        with self.page.expect_file_chooser() as chooser:
            self.tap("Import save")
        chooser.value.set_files(path)

    def stored_offline(self):
        self.page.evaluate("navigator.serviceWorker.ready")
        self.page.wait_for_function("() => navigator.serviceWorker.controller")
        return self

    def sees(self, selector, words):
        self.page.locator(selector, has_text=words).first.wait_for()
