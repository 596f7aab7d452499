"""Grids of files in memory, and the edits that a designer makes to them."""

from functools import cached_property

from paperfoe.editor.grids.finding import Finder
from paperfoe.editor.grids.model import draft_of
from paperfoe.editor.grids.rewriting import rewritten
from paperfoe.editor.snapshot import Snapshot
from paperfoe.files.pack import Pack


class Bot:
    def __init__(self, files):
        self.files = {"bot.rules": files} if isinstance(files, str) else files
        self.pack = Pack.from_contents("bot", {path: text.encode() for path, text in self.files.items()})
        self.respellings = []

    @cached_property
    def program(self):
        return Snapshot([self.pack]).program

    def grid(self, words=""):
        """That of the first line with these words."""
        lines = self.files["bot.rules"].split("\n")
        line = next(number for number, text in enumerate(lines, 1) if words in text)
        return Finder(self.pack, lambda: self.program).at("bot.rules", line)

    def edited(self, words, *edits):
        grid = self.grid(words)
        draft = draft_of(grid)
        for edit in edits:
            edit(draft)
        new, respellings = rewritten(grid, draft)
        bot = Bot(self.files | {grid.setting["path"]: new.text})
        bot.text, bot.respellings = new.text, respellings
        return bot


def typed(row, column, text):
    return lambda draft: draft["cells"][row].__setitem__(column, text)


def pasted(row, column, text):
    return lambda draft: (typed(row, column, text)(draft), draft["pasted"].append([row, column]))


def new_row(at, cells):
    return lambda draft: (draft["cells"].insert(at, [*cells]), draft["rows"].insert(at, None))


def without_row(at):
    return lambda draft: (draft["cells"].pop(at), draft["rows"].pop(at))


def moved_row(at, to):
    return lambda draft: [rows.insert(to, rows.pop(at)) for rows in (draft["cells"], draft["rows"])]


def new_column(at, cells):
    def edit(draft):
        for row, cell in zip([draft["columns"], *draft["cells"]], [None, *cells], strict=True):
            row.insert(at, cell)
        draft["tests"] += at < draft["tests"]

    return edit


def without_column(at):
    def edit(draft):
        for row in (draft["columns"], *draft["cells"]):
            row.pop(at)
        draft["tests"] -= at < draft["tests"]

    return edit


def moved_column(at, to):
    return lambda draft: [row.insert(to, row.pop(at)) for row in (draft["columns"], *draft["cells"])]
