"""Runs a page of the manual as a reader would: from the top, in one folder. A fence's first line says how.

rules                 a whole file: it has no error, and its examples pass
rules continues       the same, joined to the rules before it
rules problem=CODE    it gives that code and no other, from `check` or else from its examples. `A,B` is two
... name=PATH         also written to that path; `append=PATH` adds to it. In a pack, the pack is checked
console               `$ command` lines, each followed by its output, in which `...` matches anything.
                      What follows a `>` at the start of a line is typed. `shell.py` lists the commands
python                a doctest if it has `>>>`, else a program
text, sh              not run: `sh` is for installing, which a test cannot do
"""

import doctest
import re
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from paperfoe.analysis.checking import check_program
from paperfoe.analysis.examples import run_examples
from paperfoe.cli.targets import load_target
from paperfoe.files.finding import find_packs
from paperfoe.files.limits import changed_limits
from paperfoe.problems import Error
from paperfoe.problems.render import render
from support.shell import Shell
from support.systems import slashed

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
OPTIONS = {"name", "append", "continues", "problem"}


class Snippet(NamedTuple):
    language: str
    options: dict[str, str]
    text: str
    line: int


def snippets_of(markdown):
    for token in MarkdownIt().parse(markdown):
        if token.type == "fence":
            language, *options = token.info.split() or [""]
            pairs = (option.partition("=")[::2] for option in options)
            yield Snippet(language, dict(pairs), token.content, token.map[0] + 1)


def problems_at(path):
    """What `check` finds there and, if the rules can run, what their examples do."""
    try:
        program, packs = load_target(find_packs(path)[0], ())
        found = check_program(program)
    except Error as error:
        return list(error.problems)
    if not program.problems:
        found += (one for outcome in run_examples(program, packs) for one in outcome.problems)
    return found


def matches(expected, printed):
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line).replace(r"\.\.\.", ".*") + "\n"
        for line in _lines(expected)
    )
    return re.fullmatch(pattern, "".join(f"{line}\n" for line in _lines(printed))) is not None


def _lines(text):
    return [line.rstrip() for line in text.rstrip().splitlines()]


def _typed(transcript):
    return "".join(f"{line}\n" for line in re.findall(r"^> ?(.*)", transcript, re.MULTILINE))


class Reader:
    """`strict` also refuses warnings in rules that are meant to be right."""

    def __init__(self, folder, strict=False):
        self.folder = folder / "page"
        self.unnamed = folder / "unnamed" / "snippet.rules"
        self.strict = strict
        self.rules = ""
        self.names = {}
        self.folder.mkdir()
        self.unnamed.parent.mkdir()

    def failures(self, markdown):
        """A description of each snippet that does not do what the page says."""
        found = []
        with changed_limits():
            for snippet in snippets_of(markdown):
                with chdir(self.folder):
                    found += (f"line {snippet.line}: {failure}" for failure in self._read(snippet))
        return found

    def _read(self, snippet):
        if unknown := snippet.options.keys() - OPTIONS:
            return [f"unknown options {sorted(unknown)}"]
        path = self._write(snippet)
        if snippet.language == "rules" or (path and "problem" in snippet.options):
            return self._rules(snippet, path)
        if snippet.language == "console":
            return self._console(snippet.text)
        if snippet.language == "python" and not path:
            return self._python(snippet.text)
        return [] if path or snippet.language in ("text", "sh") else ["nothing runs this: give it a name="]

    def _write(self, snippet):
        name = snippet.options.get("name") or snippet.options.get("append")
        if name is None:
            return None
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        before = path.read_text(encoding="utf-8") if "append" in snippet.options else ""
        gap = "\n" if before and snippet.language == "rules" else ""
        path.write_text(before + gap + snippet.text, encoding="utf-8")
        return path

    def _rules(self, snippet, path):
        code, text = snippet.options.get("problem"), snippet.text
        if "continues" in snippet.options:
            text = f"{self.rules}\n{text}"
        if not code:
            self.rules = path.read_text(encoding="utf-8") if "append" in snippet.options else text
        if path is None or (text != snippet.text and find_packs(path) == [path]):
            # It stands beside the page's data files, but never inside a pack.
            path = self.unnamed if Path("pack.yaml").exists() else Path(self.unnamed.name)
            path.write_text(text, encoding="utf-8")
        found = problems_at(path)
        Path(self.unnamed.name).unlink(missing_ok=True)
        if code is None:
            return [render(one) for one in found if self.strict or one.severity == "error"]
        if {one.code for one in found} != {*code.split(",")}:
            return [f"wanted only [{code}], and got:\n" + "\n".join(map(render, found))]
        return []

    def _console(self, text):
        before, *parts = re.split(r"^\$ ((?:.*\\\n)*.*)\n", text, flags=re.MULTILINE)
        if before or not parts:
            return ["a console snippet starts with `$ `"]
        commands, outputs = parts[0::2], parts[1::2]
        shell = Shell(self.folder)
        printed = list(map(shell.run, commands, map(_typed, outputs)))
        self.folder = shell.folder
        return [
            f"`{command}` printed:\n{output}"
            for command, expected, output in zip(commands, outputs, printed, strict=True)
            if not matches(slashed(expected), slashed(output))
        ]

    def _python(self, text):
        if ">>>" not in text:
            exec(text, self.names)
            return []
        test, report = doctest.DocTestParser().get_doctest(text, self.names, "page", None, 0), []
        runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
        runner.run(test, out=report.append, clear_globs=False)
        self.names = test.globs
        return report
