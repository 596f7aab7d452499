"""What a typed line means: an answer, a command or an event."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from paperfoe.cli.playing.vocabulary import means, spellings, word_for
from paperfoe.game.conversation import views
from paperfoe.game.conversation.messages import Asking
from paperfoe.game.conversation.replies import go_on_words
from paperfoe.game.match import Match
from paperfoe.game.replay import events_of
from paperfoe.language import marked, spoken, tr
from paperfoe.meaning.labels import other_spellings
from paperfoe.meaning.reading.matching import loosely
from paperfoe.meaning.reading.scalars import none_words, truth_in
from paperfoe.meaning.telling import told_spellings

COMMANDS = {
    "why": marked("the reasons for the last orders and this question; `why 2`, `why more`, `why all`"),
    "undo": marked("take back an answer; `undo 3`, `undo turn`, `undo 2 turns`"),
    "redo": marked("put back what `undo` has just taken; `redo 3`"),
    "facts": marked("what the bot knows; `facts NAME` for some of it, `facts all` for more"),
    "board": marked("draw the board, if the bot has one"),
    "set": marked("correct a fact; `+2` or `-1` changes a count on the board"),
    "forget": marked("have a fact asked again"),
    "events": marked("list what you can tell the bot has happened"),
    "first": marked("let an event that is waiting happen before the bot's turn"),
    "log": marked("the game so far; `log 2` for the last two turns"),
    "help": marked("this list"),
    "quit": marked("stop for now; the game is already saved"),
}
TAKE_NOTHING = ("help", "quit", "first", "board")
OCCASIONAL = ("redo", "first", "board")
"""These give way to a pack's own events, must be typed in full, and are an answer unless they are `due`."""
USUAL = [command for command in COMMANDS if command not in OCCASIONAL]
MOST_LABEL_WORDS = 20


class Meaning(NamedTuple):
    """`kind` is "answer", "go", "event", "language", "unknown" or one of `COMMANDS`."""

    kind: str
    rest: str = ""
    names: tuple[str, ...] = ()
    """The event; or all that an unknown word might be short for."""


def usage_of(command: str) -> str:
    values = {"set": tr("NAME VALUE"), "forget": tr("NAME")}
    return f"{word_for(command)} {values.get(command, '')}".strip()


def help_on_commands(with_language: bool) -> list[tuple[str, str]]:
    rows = [(usage_of(command), tr(about)) for command, about in COMMANDS.items()]
    language = f"/{word_for('language')}", tr("list the languages, to go on in another")
    return [*rows[:-2], *[language] * with_language, *rows[-2:]]


def command_words(commands: Collection[str]) -> dict[str, str]:
    """All that may be typed for these, as `loosely` gives it. No translation displaces an English word."""
    found = {loosely(word): command for command in commands for word in spellings(command)}
    return found | {command: command for command in commands}


def event_words(game: Match) -> dict[str, str]:
    """The word that is offered for each event, with its name. A translation's first short word is best."""
    events, found = events_of(game.program), dict[str, str]()
    taken = {*map(loosely, events)}
    for name in (view["name"] for view in views.events(game)):
        translated = told_spellings(events[name])
        free = (
            word
            for word in (*translated[1:], *translated[:1])
            if loosely(word) not in taken - {loosely(name)}
        )
        offered = next(free, name)
        found[offered] = name
        taken.add(loosely(offered))
    return found


def spelt_in_full(game: Match) -> dict[str, str]:
    """The labels and translations of events, and the names of hidden ones."""
    return {
        words: name
        for name, event in events_of(game.program).items()
        for words in (*told_spellings(event), *other_spellings(event), *[name] * event.label.hidden)
    }


def meaning_of(
    line: str,
    question: Asking | None,
    events: Mapping[str, str],
    due: Collection[str] = (),
    in_full: Mapping[str, str] | None = None,
) -> Meaning:
    """A legal answer in full wins over a command, and a command in full over an answer's first letters.

    A line that starts with `/` is never an answer, and one in quotes always is.
    `events` has the words offered for each, and `in_full` has others, which may not be cut short.
    """
    if line.startswith("/"):
        line, question = line[1:].strip(), None
    elif question and _is_whole_answer(line, question):
        return Meaning("answer", line)
    word, rest = _first_word(line)
    if question and rest and line[0].isupper() and (question["open"] or question["control"] == "text"):
        return Meaning("answer", line)  # Such as `Log Cabin`.
    names = {loosely(word): (name, "event") for word, name in events.items() if " " not in word}
    names |= {loosely(name): (name, "event") for name in events.values()}
    names = {loosely(name.rpartition(":")[2]): (name, "event") for name in events.values()} | names
    commands = command_words(USUAL)
    names |= {word: (command, "command") for word, command in commands.items()}
    others = {loosely(words): name for words, name in (in_full or {}).items()}
    spelt, after = _spaced_event(line, others, MOST_LABEL_WORDS) or (word, rest)
    if spelt in others and spelt not in names:
        return Meaning("event", after, (others[spelt],))
    if word not in names and (longer := _spaced_event(line, names)):
        word, rest = longer
    occasional = command_words(OCCASIONAL).get(word)
    may_be_answer = question and occasional not in due and _may_begin_answer(line, question)
    if word not in names and occasional and not may_be_answer:
        names[word] = occasional, "command"
    is_go = loosely(line) in map(loosely, go_on_words()) or _is_shown_word(line, "turn")
    if word not in names and not question and is_go:
        return Meaning("go")
    found = {names[word]} if word in names else set()
    if not found and word and not (question and _may_begin_answer(line, question)):
        aliases = {each for each, command in commands.items() if not _is_shown_word(each, command)}
        found = {meant for name, meant in names.items() if name.startswith(word) and name not in aliases}
        # It takes only a line that has no other meaning.
        if not found and means(word, "language") and not (question and _may_begin_answer(word, question)):
            return Meaning("language", rest)
    if len(found) == 1:
        ((name, kind),) = found
        if kind == "event":
            return Meaning("event", rest, (name,))
        if name == "events" and rest:
            word, rest = _first_word(rest)
            return Meaning("event", rest, (word,))
        if not (rest and question and name in TAKE_NOTHING):
            return Meaning(name, rest)
    if question:
        return Meaning("answer", line)
    offered = {name: word for word, name in events.items()}
    near = (offered[name] if kind == "event" else word_for(name) for name, kind in found)
    return Meaning("unknown", line, tuple(sorted(near)))


def answer_begun(line: str, question: Asking | None) -> str | None:
    """The legal answer that a command's name also starts, as `log` does `Log cabin`."""
    options: list[str] = question["options"] if question and line else []
    return next((option for option in options if loosely(option).startswith(loosely(line))), None)


def ways_to_divide(rest: str) -> list[tuple[str, str]]:
    """`NAME = VALUE`, `NAME to VALUE` or `NAME VALUE`, where a name may hold spaces. Longest name first."""
    if "=" in rest:
        name, _, value = rest.partition("=")
        return [(name.strip(), value.strip())]
    to = "|".join(map(re.escape, spellings("to")))
    gaps = list(re.finditer(rf"\s+(?:(?:{to})\s+)?", rest, re.IGNORECASE))[:10]
    return [(rest, ""), *((rest[: gap.start()], rest[gap.end() :]) for gap in reversed(gaps))]


def _is_shown_word(typed: str, key: str) -> bool:
    return loosely(typed) in (key, loosely(word_for(key)))


def _first_word(line: str) -> tuple[str, str]:
    word = re.split(r"[\s(]", line, maxsplit=1)[0]
    return loosely(word.rstrip("?") or word), line[len(word) :].strip()


def _spaced_event(line: str, names: Collection[str], most_words: int = 5) -> tuple[str, str] | None:
    """`unit lost A` for `unit_lost A`."""
    words = line.split(maxsplit=most_words)
    for size in range(len(words), 1, -1):
        if (name := loosely("".join(words[:size]))) in names:
            return name, " ".join(words[size:])
    return None


def _is_whole_answer(line: str, question: Asking) -> bool:
    is_nameless_card = question["control"] == "cards" and line.startswith("?")
    known = [*question["options"], *question["also"]]
    return not line or is_nameless_card or loosely(line) in map(loosely, known)


def _may_begin_answer(line: str, question: Asking) -> bool:
    if question["open"] or question["control"] == "text":
        return True
    start = loosely(line.partition(",")[0])
    known = [
        *question["options"],
        *question["also"],
        "none",
        *none_words(),
        *(go_on_words() if question["control"] == "wait" else ()),
    ]
    is_truth = start in ("true", "false") or (
        question["control"] == "yes_no" and spoken() and truth_in(start) is not None
    )
    return bool(is_truth) or any(loosely(option).startswith(start) for option in known)
