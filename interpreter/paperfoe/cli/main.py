"""The entry point. A command's module is imported only when it is used, so each starts quickly."""

import importlib
import pkgutil

import click

from paperfoe.cli import commands
from paperfoe.version import VERSION


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        # `import` and its like are Python's words, so their modules end in an underscore.
        return sorted(module.name.rstrip("_") for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in pkgutil.iter_modules(commands.__path__):
            if module.name.rstrip("_") == cmd_name:
                found: click.Command = importlib.import_module(f"{commands.__name__}.{module.name}").command
                return found
        return None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="paperfoe", message="%(prog)s %(version)s")
def main() -> None:
    """Write, check and play solo opponents for tabletop games."""
