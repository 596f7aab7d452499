"""The set-up screen in a terminal: all the options together, and one line to change one or to start."""

from typing import Any

from paperfoe.cli.playing.commands import command_words, ways_to_divide
from paperfoe.cli.playing.forms import asking
from paperfoe.cli.playing.queries import show_about
from paperfoe.cli.playing.screen import read_line, show, warn
from paperfoe.cli.playing.vocabulary import means
from paperfoe.game.conversation.forms import option_fields
from paperfoe.game.conversation.messages import FormField
from paperfoe.game.conversation.replies import go_on_words
from paperfoe.game.match import Match
from paperfoe.game.options import HEADING, find_option
from paperfoe.language import marked, tr
from paperfoe.meaning.reading.matching import loosely
from paperfoe.meaning.telling import told, told_name
from paperfoe.problems import Error

HELP = marked(
    "Enter starts the game. To change an option, type its number or name, alone or with the new value."
)


def next_action(game: Match) -> dict[str, Any] | None:
    """`None` if the player quits. Raises `EOFError` when there is no more input.

    Besides the conversation's actions, it may be to change the `language`.
    """
    fields = option_fields(game.program, game.position)
    _show_options(game, fields)
    while True:
        show(tr("Start with these? (Enter; or an option's number or name to change it; or quit)"), "cyan")
        line = read_line(_name_of(game, field) for field in fields)
        word = line.removeprefix("/").casefold()
        if word in go_on_words() or means(word, "start"):
            return {"do": "start"}
        if word == "q" or means(word, "quit"):
            return None
        if command := command_words(["undo", "redo"]).get(loosely(word)):
            return {"do": command}
        found = None if means(word, "help") else _option_in(game, fields, line)
        first, _, rest = word.partition(" ")
        if found is None and means(first, "language"):
            return {"do": "language", "words": rest.strip()}
        if found is None:
            warn(tr(HELP))
        elif words := found[1] or _asked(found[0]):
            return {"do": "choose", "values": {found[0]["name"]: words}}


def _name_of(game: Match, field: FormField) -> str:
    return told_name(find_option(game.program, field["name"]), field["name"])


def _show_options(game: Match, fields: list[FormField]) -> None:
    show()
    show(f"== {told(HEADING)} ==", "magenta")
    for number, field in enumerate(fields, 1):
        name = _name_of(game, field)
        aside = "" if loosely(field["text"]) == loosely(name) else f" ({name})"
        show(f"{field['text']}{aside} [{_held(field)}]", opening=f"{number:2}. ")
        if field["about"]:
            show(field["about"], opening="      ")


def _option_in(game: Match, fields: list[FormField], line: str) -> tuple[FormField, str] | None:
    """From `2`, `level`, `2 Hard` or `set level Hard`: the option, and any words for its value."""
    by_name = {field["name"]: field for field in fields}
    by_number = {str(number): field for number, field in enumerate(fields, 1)}
    by_text = {loosely(field["text"].rstrip("?")): field for field in fields}
    first, _, rest = line.partition(" ")
    for name, words in (
        *ways_to_divide(line),
        *ways_to_divide(rest if rest and means(first, "set") else line),
    ):
        try:
            field = by_number.get(name.rstrip(".")) or by_text.get(loosely(name.rstrip("?")))
            return field or by_name[find_option(game.program, name, by_start=True).key], words
        except Error:
            continue
    return None


def _asked(field: FormField) -> str:
    """No words leave it as it is."""
    show(asking(field["text"], field["legal"], _held(field)), "cyan")
    show_about(field)
    return read_line(field["options"])


def _held(field: FormField) -> str:
    return field["usual"]["words"] if field["usual"] else tr("not known")
