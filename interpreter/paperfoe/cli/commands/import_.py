"""`paperfoe import`"""

from pathlib import Path

import click

from paperfoe.cli.options import limit_option
from paperfoe.cli.output import complain, tell
from paperfoe.problems import PathError, problem
from paperfoe.problems.english import counted

MOST_NAMES = 12


@click.command("import", short_help="Turn tables made elsewhere into rules.")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file.",
)
@limit_option
def command(file: Path, output: Path | None) -> None:
    """Turn the tables in FILE into rules, and say what was left out.

    FILE may be CSV, xlsx, Markdown, a Foundry VTT RollTable or Datasworn.
    """
    from paperfoe.files.writing import write_whole
    from paperfoe.sharing.importing import import_tables

    imported = import_tables(file)
    if output is None:
        tell(imported.text.removesuffix("\n"))
    elif output.exists() and output.samefile(file):
        raise PathError([problem("importing.same_file", None, file=str(output))])
    else:
        write_whole(output, imported.text.encode())
    for note in imported.notes:
        complain(f"{note.place or file}: note: {note.message} [{note.code}]")
    if output is not None:
        names = ", ".join(imported.names[:MOST_NAMES])
        if len(imported.names) > MOST_NAMES:
            names += " and more"
        complain(f"Wrote {counted(len(imported.names), 'table')} to {output}: {names}.")
