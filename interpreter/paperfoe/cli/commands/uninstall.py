"""`paperfoe uninstall`"""

import click

from paperfoe.cli.output import show_problems, tell


@click.command(short_help="Remove an installed pack.")
@click.argument("name")
def command(name: str) -> None:
    """Remove the installed pack called NAME. Its add-ons and your saved games are kept."""
    from paperfoe.sharing.installed import remove
    from paperfoe.sharing.listing import stranded_addons

    remove(name)
    tell(f"Removed {name}.")
    show_problems(stranded_addons(name))
