"""`paperfoe play`"""

from functools import partial
from pathlib import Path

import click

from paperfoe.cli.exits import no_traceback
from paperfoe.cli.options import input_options, language_option, pack_options
from paperfoe.language import marked, speaking
from paperfoe.loading.inputs import Inputs

RESUMING = {
    (False, False): marked("Play the pack again to resume it."),
    (True, False): marked("Play the pack again with the same --save to resume it."),
    (False, True): marked("Play the pack again without --new to resume it."),
    (True, True): marked("Play the pack again with the same --save and without --new to resume it."),
}
"""By whether --save and --new were given."""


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
@click.option("--web", is_flag=True, help="Play on a page in your browser. It reloads the pack as you edit.")
@click.option(
    "--host",
    metavar="[ADDRESS]",
    is_flag=False,
    flag_value="0.0.0.0",
    help="Open the page to a phone on your network, at one address of this computer or at all of them.",
)
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), help="Serve the page on this port.")
@click.option("--no-browser", is_flag=True, help="Print the page's link without opening it.")
@language_option
@input_options
def command(
    pack: str,
    addons: tuple[str, ...],
    inputs: Inputs,
    save: Path | None,
    new: bool,
    own_dice: bool | None,
    own_cards: bool | None,
    web: bool,
    host: str | None,
    port: int | None,
    no_browser: bool,
    language: str | None,
) -> None:
    """Play against PACK at your table. It asks what it needs to know, and tells you its moves.

    The game is saved after every answer. Type `help` at any prompt to see what else you can do.
    """
    from paperfoe.cli.playing.opening import offer_to_resume, open_game, saved_language
    from paperfoe.cli.playing.screen import at_keyboard
    from paperfoe.loading.packs import load_program
    from paperfoe.meaning.languages import language_of

    program = load_program(pack, addons)
    on_page = web or no_browser or host is not None or port is not None
    # A script hears the original unless it asks, and the page follows its browser.
    if language is None and at_keyboard() and not on_page:
        language = saved_language(program, save)
    opened = partial(
        open_game, program, inputs, save, new=new, language=language, own_dice=own_dice, own_cards=own_cards
    )
    # Whatever stops the game is reported while the language is still being spoken.
    with speaking(language_of(program, language)), no_traceback():
        if on_page:
            from paperfoe.cli.playing.serving import play_on_page

            opened = partial(opened, offers_options=True)
            play_on_page(opened, pack, addons, inputs, host, port, language, open_browser=not no_browser)
        else:
            from paperfoe.cli.playing.terminal import Terminal

            game, file = opened(offers_options=at_keyboard(), wants_resuming=offer_to_resume)
            terminal = Terminal(game, file, RESUMING[bool(save), new])
            raise click.exceptions.Exit(terminal.play(mention_languages=language is None))
