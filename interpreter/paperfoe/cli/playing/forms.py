"""A form in the terminal: one line, and then a question for each field that the line left out."""

from paperfoe.cli.playing.screen import read_line, show
from paperfoe.cli.playing.vocabulary import spellings
from paperfoe.game.conversation.messages import Asking, FormField
from paperfoe.language import tr


def is_cancel(line: str, asked: Asking | FormField | None) -> bool:
    """A legal answer wins, as it does over any command."""
    is_command = line.casefold().removeprefix("/") in map(str.casefold, spellings("cancel"))
    return is_command and line.casefold() not in map(str.casefold, asked["options"] if asked else ())


def asking(text: str, legal: str, usual: str | None, can_cancel: bool = False) -> str:
    choices = tr("{answers}; or cancel", answers=legal) if can_cancel else legal
    return f"{text} ({choices}){'' if usual is None else f' [{usual}]'}"


def asked_for(field: FormField) -> str | None:
    """`None` if the player cancels."""
    usual = field["usual"]["words"] if field["usual"] else ""
    show(asking(field["text"], field["legal"], usual or None, can_cancel=True), "cyan")
    if field["about"]:
        show(field["about"], opening="  ")
    line = read_line(field["options"])
    return None if is_cancel(line, field) else line or usual


def show_fields(question: Asking) -> None:
    """What each part of the line may be. A new piece's first field is the question itself."""
    further = [field for field in question["fields"] if field["can_wait"]]
    if further:
        show(tr("You may go on, on the same line:"), opening="  ")
    for field in further or question["fields"]:
        show(f"{field['text']} ({field['legal']})", opening="    ")
