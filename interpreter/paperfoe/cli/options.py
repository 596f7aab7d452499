"""The arguments and options that several commands share, so that each is spelt and explained once.

A command under `@pack_options` takes `pack` and `addons`; one under `@input_options` takes `inputs`.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from paperfoe.loading.inputs import Inputs
from paperfoe.problems import Error

if TYPE_CHECKING:
    pass

Command = Callable[..., Any]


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


def language_option(command: Command) -> Command:
    """The command takes `language`, a code or `None`, to give to `language_of`."""
    return click.option(
        "--language", metavar="CODE", help="Speak to the player in this language, such as de or pt-BR."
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
        help="Give one fact, such as score=5. May be repeated.",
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
                f"{setting!r} has no `=`. Write NAME=VALUE, as in score=5, with no spaces."
            )
    return settings


def _raise_limits(ctx: click.Context, param: click.Parameter, settings: tuple[str, ...]) -> None:
    from paperfoe.files.limits import changed_limits, read_limits

    try:
        ctx.with_resource(changed_limits(**read_limits(settings)))
    except Error as error:
        found = error.problems[0]
        raise click.BadParameter(f"{found.message} {found.hint or ''}".strip()) from None
