"""The entry point. A command's module is imported only when it is used, so each starts quickly.

A command just raises `Error`; it is printed here and becomes the exit code.
"""

import atexit
import gc
import importlib
import pkgutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from paperfoe.cli import commands
from paperfoe.cli.exits import no_traceback
from paperfoe.cli.output import prepare_streams, show_problems
from paperfoe.files.code_pages import CodePageGuessed
from paperfoe.problems import closest
from paperfoe.version import VERSION

VETTING = ("check", "import", "pack", "translate")


@contextmanager
def telling_of_guesses(ctx: click.Context) -> Iterator[None]:
    """Western letters are the usual guess, so only a command that vets files mentions those."""
    told: set[str] = set()

    def show(message: Warning | str, *where: Any, **more: Any) -> None:
        if not isinstance(message, CodePageGuessed):
            usual(message, *where, **more)
        elif str(message) not in told and (not message.is_western or ctx.invoked_subcommand in VETTING):
            told.add(str(message))
            show_problems([message.note])

    with warnings.catch_warnings(action="always", category=CodePageGuessed):
        usual, warnings.showwarning = warnings.showwarning, show
        yield


class Commands(click.Group):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Start as the whole process. Loading makes many objects and no garbage, so look for it seldom."""
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
        return super().__call__(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        # `import` and its like are Python's words, so their modules end in an underscore.
        return sorted(module.name.rstrip("_") for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in pkgutil.iter_modules(commands.__path__):
            if module.name.rstrip("_") == cmd_name:
                found: click.Command = importlib.import_module(f"{commands.__name__}.{module.name}").command
                return found
        return None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, known = args[0], self.list_commands(ctx)
        if name not in known and not name.startswith("-") and not ctx.resilient_parsing:
            meant = closest(name, known)
            way_out = f"Did you mean `{meant}`?" if meant else f"The commands are {', '.join(known)}."
            ctx.fail(f"No such command {name!r}. {way_out}")
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        prepare_streams()
        with no_traceback():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with no_traceback(), telling_of_guesses(ctx):
            return super().invoke(ctx)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="paperfoe", message="%(prog)s %(version)s")
def main() -> None:
    """Write, check and play solo opponents for tabletop games.

    To see the opponents that come with paperfoe, try `paperfoe list`.
    """
