"""A designer with a browser, and the studio on their computer."""

import subprocess
from contextlib import contextmanager

from paperfoe.studio.desk import Desk
from web.browsing import PAPERFOE, STARTING

LAPTOP = {"viewport": {"width": 1440, "height": 900}}
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}


def desk_of(files, bot="bot", beside=None):
    """`files` are texts or bytes by their paths, or a folder. `beside` has other bots' by their names."""
    desk = Desk()
    for name, some in {**(beside or {}), bot: files}.items():
        desk.update(bot, {f"{name}/{path}": data for path, data in contents_of(some).items()})
    return desk


def contents_of(files):
    if isinstance(files, dict):
        return {path: data.encode() if isinstance(data, str) else data for path, data in files.items()}
    return {
        path.relative_to(files).as_posix(): path.read_bytes() for path in files.rglob("*") if path.is_file()
    }


def manifest(name="bot"):
    return f"format: 1\nname: {name}\nversion: 1.0.0\n"


def shelve(folder, files):
    for path, data in contents_of(files).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    return folder


@contextmanager
def local_studio(folder, port=0):
    """`paperfoe studio`, as its link and its process."""
    command = [*PAPERFOE, "studio", folder, "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield (
                next(line.split()[-1] for line in server.stdout if line.startswith("The page is at")),
                server,
            )
        finally:
            server.terminate()


class Designer:
    def __init__(self, page):
        self.page = page

    def open(self, link, bot):
        self.page.goto(f"{link}#bot={bot}")
        self.page.locator("#workbench").wait_for(timeout=STARTING)
        return self

    def click(self, *names):
        """Buttons, in the dialog if one is open."""
        for name in names:
            dialog = self.page.locator("dialog[open]")
            (dialog.last if dialog.count() else self.page).get_by_role(
                "button", name=name, exact=True
            ).click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()

    def sees(self, selector, words):
        self.page.locator(selector, has_text=words).first.wait_for(timeout=STARTING)

    def faults_by_axe(self, axe):
        """On this screen, by day and by night."""
        self.page.evaluate(f"window.axe || (() => {{ {axe} }})(); null")
        faults = []
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
            faults += [(scheme, fault["id"], fault["nodes"][0]["html"]) for fault in found]
        return faults
