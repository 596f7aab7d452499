"""Where a game meets the terminal: wrapped text out, and one line at a time in."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from rich.cells import cell_len

from paperfoe.cli.output import complain, tell
from paperfoe.problems.render import harmless

WIDEST = 120


def at_keyboard() -> bool:
    return bool(sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty())


def show(text: str = "", colour: str | None = None, opening: str = "", hang: int = 0) -> None:
    for line in _laid_out(text, opening, hang):
        tell(line, colour)


def warn(text: str, colour: str = "yellow") -> None:
    """A complaint, wrapped as `show` would."""
    for line in _laid_out(text):
        complain(line, colour)


def _laid_out(text: str, opening: str = "", hang: int = 0) -> list[str]:
    """Later lines hang under the text. A pipe gets whole lines, which are easier to search."""
    hanging = " " * (cell_len(opening) + hang)
    lines = text.split("\n")
    if at_keyboard():
        width = max(min(shutil.get_terminal_size().columns - 1, WIDEST) - len(hanging), 20)
        lines = [part for line in lines for part in _wrapped(line, width) or [""]]
    return [(hanging if at else opening) + line for at, line in enumerate(lines)]


def _wrapped(line: str, width: int) -> list[str]:
    """`textwrap` counts letters, but some take two columns and some none. Rich is slower to load."""
    if cell_len(line) == len(line):
        return textwrap.wrap(line, width, break_on_hyphens=False)
    from rich.console import Console
    from rich.text import Text

    return [part.plain.rstrip() for part in Text(harmless(line)).wrap(Console(), width)]


def padded(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def show_columns(rows: Iterable[tuple[str, str]]) -> None:
    rows = list(rows)
    width = min(max((cell_len(name) for name, _ in rows), default=0), 44)
    for name, text in rows:
        show(text, opening=f"  {padded(name, width)}  ")


def object_to(problems: Iterable[Mapping[str, Any]]) -> None:
    """A slip at the table needs no file, line or code."""
    for found in problems:
        warn(f"{found['message']} {found.get('hint', '')}".strip())


def read_line(completions: Iterable[str] = ()) -> str:
    """Raises `EOFError` when there is no more input."""
    if at_keyboard():
        _offer(list(completions))
        return input("> ").strip()
    line = sys.stdin.readline() if sys.stdin else ""
    if not line:
        raise EOFError
    line = line.removeprefix("\ufeff").strip()
    tell(f"> {line}".rstrip())
    return line


def _offer(completions: list[str]) -> None:
    """Tab completes a line. Windows has no readline, and its console edits lines by itself."""

    def complete(start: str, number: int) -> str | None:
        matching = [words for words in completions if words.casefold().startswith(start.casefold())]
        return matching[number] if number < len(matching) else None

    with suppress(ImportError):
        import readline

        readline.set_completer_delims("")
        readline.set_completer(complete)
        readline.parse_and_bind(
            "bind ^I rl_complete" if "libedit" in (readline.__doc__ or "") else "tab: complete"
        )
