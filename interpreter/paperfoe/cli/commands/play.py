"""`paperfoe play`"""

from pathlib import Path

import click

from paperfoe.cli.options import Inputs, input_options, load_program, pack_options


@click.command(short_help="Play against a bot at your table.")
@pack_options
@click.option(
    "--save",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep the game in this file, and resume it if it exists.",
)
@click.option("--new", is_flag=True, help="Start a new game. A saved one is kept as a backup.")
@click.option("--own-dice/--no-own-dice", default=None, help="You roll the bot's dice, and say what came up.")
@click.option("--own-cards/--no-own-cards", default=None, help="You draw its cards, and say which they are.")
@input_options
def command(
    pack: str,
    addons: tuple[str, ...],
    inputs: Inputs,
    save: Path | None,
    new: bool,
    own_dice: bool | None,
    own_cards: bool | None,
) -> None:
    """Play against PACK at your table. It asks what it needs to know, and tells you its moves.

    The game is saved after every answer. Type `help` at any prompt to see what else you can do.
    """
    from paperfoe.cli.playing.opening import open_game
    from paperfoe.cli.playing.terminal import Terminal, offer_to_resume

    program = load_program(pack, addons)
    game, file = open_game(
        program, inputs, save, new=new, own_dice=own_dice, own_cards=own_cards, wants_resuming=offer_to_resume
    )
    raise click.exceptions.Exit(Terminal(game, file).play())
