"""Which game `play` goes on with: the one in the save, or a new one."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from textwrap import shorten

from paperfoe.cli.exits import Exit
from paperfoe.cli.playing.forms import asking
from paperfoe.cli.playing.languages import code_of
from paperfoe.cli.playing.save_file import SaveFile, usual_path
from paperfoe.cli.playing.screen import at_keyboard, read_line, show, warn
from paperfoe.cli.playing.vocabulary import means
from paperfoe.game.conversation import views
from paperfoe.game.conversation.actions import begun
from paperfoe.game.match import Match
from paperfoe.game.options import Choices, options_of
from paperfoe.game.replay import block_named
from paperfoe.game.saves.format import read_save
from paperfoe.game.suggestion import DEMO, offering
from paperfoe.language import tr, tr_list
from paperfoe.loading.inputs import Inputs
from paperfoe.meaning.languages import language_of
from paperfoe.meaning.phrases import phrase
from paperfoe.meaning.program import Program, Supplied
from paperfoe.meaning.reading.scalars import truth_in
from paperfoe.meaning.telling import told
from paperfoe.problems import Error, fail
from paperfoe.web.earlier import is_untouched

LONGEST_INTRODUCTION = 900
"""Letters: about half of a small terminal."""


def open_game(
    program: Program,
    inputs: Inputs,
    save: Path | None,
    *,
    new: bool = False,
    language: str | None = None,
    own_dice: bool | None = None,
    own_cards: bool | None = None,
    offers_options: bool = False,
    wants_resuming: Callable[[Match], bool] = lambda game: True,
) -> tuple[Match, SaveFile]:
    """The game has been saved once, so a file that cannot be written is found out before any play.

    `wants_resuming` is asked only about the usual save. What the player should know is in the file's `notes`.
    Without `offers_options` there is no set-up screen, as for a script that could not know of a new option.
    The save remembers any `language`.
    """
    if block_named(program, "turn") is None:
        fail("game.no_turn", None, pack=program.packs[0].name)
    file = SaveFile(save or usual_path(program))
    supplied = inputs.supplied(program)
    game = file.open(program) if file.exists() and not new else None
    if game and (save or (game.finished is None and wants_resuming(game))):
        file.notes += [_resuming(game), *(m.message for m in game.misfits)]
        if inputs._replace(seed=None) != Inputs() or inputs.seed not in (None, game.seed):
            file.notes.append(
                phrase("--facts, --scenario, --set and --seed apply only to a new game (--new).")
            )
        game.set_own(
            game.own_dice if own_dice is None else own_dice,
            game.own_cards if own_cards is None else own_cards,
        )
        if game.is_choosing and not offers_options:
            game.start()
    else:
        offered = None
        if offers_options:
            offered = offering(program, supplied, _last_choices(program, file, supplied), inputs.scenario)
        own = bool(own_dice), bool(own_cards)
        game = begun(Match.new(program, supplied, inputs.seed, *own, offered), inputs.scenario)
        file.set_aside()
    if language:
        game.language = code_of(language_of(program, language))
    file.keep(game)
    return game, file


def saved_language(program: Program, save: Path | None) -> str | None:
    """That of the game in the save, if the pack still has it. A save that will not open has none."""
    file = SaveFile(save or usual_path(program))
    if file.exists():
        with suppress(Error):
            return code_of(language_of(program, read_save(file.text(), "").language))
    return None


def _last_choices(program: Program, file: SaveFile, supplied: Supplied) -> Choices:
    """Those of the game in the file, unless the command gives others. A save that will not open has none,
    and those of a demonstration were not the player's.
    """
    given = {fact.key for fact, _ in supplied.values if fact.option}
    if options_of(program) and file.exists():
        with suppress(Error):
            last = file.open(program)
            choices = {} if last.scenario == DEMO else last.choices
            return {key: value for key, value in choices.items() if key not in given}
    return {}


def introduce(game: Match) -> None:
    """What the page's start screen says, in brief, to someone at a keyboard who is about to begin."""
    if not (at_keyboard() and is_untouched(game)):
        return
    from paperfoe.meaning.readme import how_to_play, readme_of
    from paperfoe.web.about import description_of, plain_paragraphs

    for description in filter(None, map(description_of, game.program.packs)):
        show(told(description))
    host, room = game.program.packs[0], LONGEST_INTRODUCTION
    show()
    for marker, words in plain_paragraphs(how_to_play(host, or_opening=True)):
        if room <= 0:
            show(tr("The rest is in {path}", path=host.shown(readme_of(host) or "")))
            break
        show(shorten(words, LONGEST_INTRODUCTION, placeholder="…"), opening=marker)
        room -= len(words)
    if room < LONGEST_INTRODUCTION:
        show()


def _resuming(game: Match) -> str:
    if number := game.played.turn.number:
        return phrase("Resuming the game at turn {number}.", number=number)
    return phrase("Resuming the game at its start.")


def offer_to_resume(game: Match) -> bool:
    title, number = views.title(game), game.played.turn.number
    if number:
        question = tr("You have a game of {title} at turn {number}. Resume it?", title=title, number=number)
    else:
        question = tr("You have a game of {title} at its start. Resume it?", title=title)
    answers = [told(True), told(False)]
    while True:
        show(asking(question, tr_list(answers, "or"), answers[0]), "cyan")
        try:
            word = read_line(answers).casefold() or "yes"
        except EOFError:
            return True
        if word == "q" or means(word, "quit"):
            raise SystemExit(Exit.DONE)
        if word.isalpha() and (truth := truth_in(word)) is not None:
            return truth
        warn(tr("Answer yes to go on with it, or no for a new game. The old one is kept either way."))
