"""The arguments and options that several commands share, so that each is spelt and explained once.

A command under `@pack_options` takes `pack` and `addons`; one under `@input_options` takes `inputs`.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from paperfoe.problems import Error, PathError, closest, problem

if TYPE_CHECKING:
    from paperfoe.files.cells import Data
    from paperfoe.files.pack import Pack
    from paperfoe.meaning.program import Program, Supplied

Command = Callable[..., Any]


class Inputs(NamedTuple):
    """What the caller says about the game. `--set` wins over `--facts`, and that over `--scenario`."""

    scenario: str | None = None
    facts_file: Path | None = None
    settings: tuple[str, ...] = ()
    seed: int | None = None

    def documents(self, program: Program) -> list[Data]:
        """The scenario, then the facts file, not yet read by type."""
        from paperfoe.files.data import read_data
        from paperfoe.files.text import read_source

        found = []
        if self.scenario is not None:
            found.append(_scenario(program.packs, self.scenario))
        if self.facts_file is not None:
            found.append(read_data(read_source(self.facts_file)))
        return found

    def supplied(self, program: Program) -> Supplied:
        """The pieces and values of the scenario, the facts file and every `--set`."""
        from paperfoe.meaning.reading.reader import Reader

        reader = Reader(program, program.supplied.pieces)
        for document in self.documents(program):
            reader.facts(document)
        for setting in self.settings:
            reader.setting(setting)
        return reader.supplied


def load_program(pack: str | Path, addons: Sequence[str] = ()) -> Program:
    """The checked program, ready to run; else an `Error` with all of its problems."""
    from paperfoe.files.finding import open_packs
    from paperfoe.meaning.checker import check_packs

    program = check_packs(open_packs(pack, addons))
    if program.problems:
        raise Error(program.problems)
    return program


def limit_option(command: Command) -> Command:
    return click.option(
        "--limit",
        metavar="NAME=N",
        multiple=True,
        expose_value=False,
        callback=_raise_limits,
        help="Change one of the limits that keep a pack from running away. May be repeated.",
    )(command)


def addon_option(command: Command) -> Command:
    return click.option(
        "--with", "addons", metavar="ADDON", multiple=True, help="Load this add-on too. May be repeated."
    )(command)


def pack_options(command: Command) -> Command:
    """PACK, `--with` and `--limit`."""
    return click.argument("pack")(addon_option(limit_option(command)))


def input_options(command: Command) -> Command:
    """`--facts`, `--scenario`, `--set` and `--seed`, gathered as `inputs`."""

    @click.option(
        "--facts",
        "facts_file",
        metavar="FILE",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Take facts from a YAML or JSON file.",
    )
    @click.option("--scenario", metavar="NAME", help="Take facts from the pack's scenarios/NAME.yaml.")
    @click.option(
        "--set",
        "settings",
        metavar="NAME=VALUE",
        multiple=True,
        callback=_require_values,
        help="Give one fact, such as pips=5. May be repeated.",
    )
    @click.option("--seed", metavar="N", type=int, help="The same seed gives the same dice and shuffles.")
    @functools.wraps(command)
    def gathered(*arguments: object, **options: Any) -> Any:
        inputs = Inputs(*(options.pop(name) for name in Inputs._fields))
        return command(*arguments, inputs=inputs, **options)

    return gathered


def _require_values(ctx: click.Context, param: click.Parameter, settings: tuple[str, ...]) -> tuple[str, ...]:
    for setting in settings:
        if "=" not in setting:
            raise click.BadParameter(
                f"{setting!r} has no `=`. Write NAME=VALUE, as in pips=5, with no spaces."
            )
    return settings


def _raise_limits(ctx: click.Context, param: click.Parameter, settings: tuple[str, ...]) -> None:
    from paperfoe.files.limits import changed_limits, read_limits

    try:
        ctx.with_resource(changed_limits(**read_limits(settings)))
    except Error as error:
        found = error.problems[0]
        raise click.BadParameter(f"{found.message} {found.hint or ''}".strip()) from None


def _scenario(packs: Sequence[Pack], name: str) -> Data:
    """A later add-on's scenario hides an earlier pack's of the same name."""
    from paperfoe.files.data import read_data

    known = {PurePosixPath(path).stem: (pack, path) for pack in packs for path in pack.scenario_files}
    if name in known:
        pack, path = known[name]
        return read_data(pack.source(path))
    values = {"pack": packs[0].name, "name": name, "suggestion": closest(name, known)}
    if known:
        raise PathError([problem("cli.no_scenario", None, known=", ".join(sorted(known)), **values)])
    raise PathError([problem("cli.no_scenarios", None, **values)])
