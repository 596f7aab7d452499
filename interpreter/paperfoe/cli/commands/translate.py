"""`paperfoe translate`"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from paperfoe.cli.options import limit_option
from paperfoe.cli.output import show_problems, tell
from paperfoe.cli.shells import as_typed

if TYPE_CHECKING:
    from paperfoe.files.pack import Pack
    from paperfoe.meaning.program import Program


@click.command(short_help="Start or update a translation.")
@click.argument("pack")
@click.argument("language")
@click.option(
    "--addon",
    metavar="NAME",
    type=click.Path(path_type=Path),
    help="Leave PACK as it is, and start an add-on in the folder NAME that holds the translation.",
)
@limit_option
def command(pack: str, language: str, addon: Path | None) -> None:
    """Write words/LANGUAGE.po, with all that PACK says to players. LANGUAGE is a code, such as de or pt-BR.

    If the file is there, finished work is kept, and what has changed in the rules is marked.
    """
    from paperfoe.checker.packs import check_packs
    from paperfoe.files.finding import open_pack, open_packs
    from paperfoe.files.writing import write_whole
    from paperfoe.loading.packs import load_program
    from paperfoe.sharing.scaffold import start_translation
    from paperfoe.translating.renewing import code_meant, path_for, renewed

    opened = open_pack(pack)
    code = code_meant(language, opened)
    if addon:
        start_translation(addon, opened, code)
        tell(f"Made {addon}, an add-on that translates {opened.name}.")
        pack = str(addon)
        opened = open_pack(addon)
    else:
        _check_writable(opened, pack, code)
        program = load_program(opened)
        path, text = path_for(opened, code), renewed(program, opened, code)
        file, is_new = Path(opened.shown(path)), not opened.has(path)
        if not is_new and text == opened.source(path).text:
            tell(f"{file} is up to date.")
        else:
            has_windows_ends = not is_new and b"\r\n" in opened.read(path)
            write_whole(file, (text.replace("\n", "\r\n") if has_windows_ends else text).encode())
            tell(f"{'Wrote' if is_new else 'Updated'} {file}.")
            opened = open_pack(pack)
    _tell_progress(check_packs(open_packs(opened)), opened, pack, code)


def _check_writable(pack: Pack, written: str, code: str) -> None:
    """An update of paperfoe, or of the pack, would replace such a file."""
    from paperfoe.files.finding import built_in, folder_named, host_of
    from paperfoe.problems import fail

    what = None
    if pack.location and pack.location.suffix.lower() == ".zip" and pack.location.is_file():
        what = "a zip"
    elif pack.location == folder_named(written):
        what = "built in" if written in built_in() else "an installed copy"
    if what and host_of(pack):
        fail("translating.addon_not_yours", None, pack=pack.name, what=what)
    if what:
        command = as_typed("paperfoe", "translate", written, code, "--addon", f"{pack.name}-{code.lower()}")
        fail("translating.not_yours", None, pack=pack.name, what=what, command=command)


def _tell_progress(program: Program, pack: Pack, written: str, code: str) -> None:
    from paperfoe.translating.faults import check_translation
    from paperfoe.translating.renewing import path_for

    problems, progress = check_translation(program, pack, path_for(pack, code))
    show_problems(problems)
    assert progress
    tell(str(progress))
    if progress.words.left or progress.own.left:
        tell("Fill it in with Poedit, a text editor or the studio. The rest stays in the original.")
    if progress.words.changed or progress.own.changed:
        tell("Those to look at again are marked `fuzzy`, and are not used until you take that mark off.")
    tell(f"To try it: {as_typed('paperfoe', 'play', written, '--language', code)}")
