"""`paperfoe fmt`"""

import os
from collections.abc import Iterator
from pathlib import Path

import click

from paperfoe.cli.exits import Exit
from paperfoe.cli.options import limit_option
from paperfoe.cli.output import show_problems, tell
from paperfoe.files.allowance import one_job, work
from paperfoe.files.finding import find_packs
from paperfoe.files.pack import is_rule_file
from paperfoe.files.stores import Folder, check_link
from paperfoe.files.text import missing, read_bytes
from paperfoe.files.writing import write_whole
from paperfoe.problems import Error, PathError, Problem, fail, problem
from paperfoe.problems.english import counted


@click.command(short_help="Tidy rule files into one layout.")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--check", "only_look", is_flag=True, help="Change nothing, and fail if a file is untidy.")
@limit_option
@one_job()
def command(paths: tuple[Path, ...], only_look: bool) -> None:
    """Tidy rule files: indent evenly, line up tables and keep every comment.

    PATH is a rule file, or a folder to search. A file with a mistake in it is left as it is.
    """
    from paperfoe.syntax.formatter.saved import format_saved

    files = {os.path.realpath(file): file for path in paths for file in _rule_files(path)}
    problems: list[Problem] = []
    untidy = refused = 0
    for file in files.values():
        try:
            if work().left < 0:
                fail("limits.not_reached", None, path=str(file))
            saved = read_bytes(file)
            tidy = format_saved(saved, str(file))
            if tidy != saved:
                if not only_look:
                    _save(file, tidy)
                tell(f"{'Would tidy' if only_look else 'Tidied'} {file}")
                untidy += 1
        except Error as error:
            problems += error.problems
            refused += 1
    show_problems(problems)
    tally = {"untidy" if only_look else "tidied": untidy, "left alone": refused}
    verdict = ", ".join(f"{count:,} {state}" for state, count in tally.items() if count)
    tell(f"Looked at {counted(len(files), 'file')}: {verdict or 'all tidy'}.")
    if refused or (untidy and only_look):
        raise click.exceptions.Exit(Exit.FAULT)


def _rule_files(path: Path) -> list[Path]:
    if not os.path.exists(path):
        raise missing(path)
    if path.is_dir():
        found = list(_files_under(path))
    else:
        found = [path] if is_rule_file(path.name.removesuffix(".txt")) else []
    if not found:
        raise PathError([problem("cli.no_rules", None, path=str(path))])
    return found


def _files_under(folder: Path) -> Iterator[Path]:
    """A link that leads out of the folder is refused, since the folder may be a stranger's."""
    files: list[Path] = []
    for target in find_packs(folder):
        root = folder if folder.resolve().is_relative_to(target.resolve()) else target
        if root.is_dir():
            files += (root / name for name in Folder(root).paths() if is_rule_file(name))
        else:
            files.append(root)
    for file in files:
        check_link(file, folder)
        yield file


def _save(file: Path, data: bytes) -> None:
    # Replacing a file needs no leave to write to it, but its owner marked it read-only for a reason.
    if not os.stat(file).st_mode & 0o222:
        fail("cli.cannot_use_file", None, path=str(file), reason="it is read-only")
    try:
        write_whole(file, data)
    except OSError as error:
        fail("cli.cannot_use_file", None, path=str(file), reason=error.strerror or str(error))
