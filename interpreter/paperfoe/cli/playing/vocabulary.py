"""The words that a player types to the terminal itself. The English ones work in every language."""

from functools import lru_cache

from paperfoe.language import Language, speaking, spoken, tr_in
from paperfoe.meaning.entries import ALSO
from paperfoe.meaning.reading.matching import loosely


def _words() -> dict[str, str]:
    """Each is written as the translation of a name is: the word that is shown, then others that will do."""
    return {
        "why": tr_in("a command to type", "why"),
        "undo": tr_in("a command to type", "undo"),
        "redo": tr_in("a command to type", "redo"),
        "facts": tr_in("a command to type", "facts"),
        "board": tr_in("a command to type", "board"),
        "set": tr_in("a command to type", "set"),
        "forget": tr_in("a command to type", "forget"),
        "events": tr_in("a command to type", "events | event"),
        "first": tr_in("a command to type", "first"),
        "log": tr_in("a command to type", "log"),
        "language": tr_in("a command to type", "language"),
        "help": tr_in("a command to type", "help | ?"),
        "quit": tr_in("a command to type", "quit | exit"),
        "cancel": tr_in("a command to type", "cancel"),
        "start": tr_in("a command to type", "start"),
        "more": tr_in("typed after why", "more"),
        "all": tr_in("typed after why or facts", "all"),
        "hidden": tr_in("typed after facts", "hidden"),
        "turn": tr_in("typed after undo", "turn | turns, t"),
        "answer": tr_in("typed after undo", "answer | answers"),
        "to": tr_in("typed between a name and its new value", "to"),
    }


@lru_cache(maxsize=16)
def _words_in(language: Language | None) -> dict[str, list[str]]:
    with speaking(language):
        written = {key: words.replace(ALSO, ",").split(",") for key, words in _words().items()}
    return {key: [word.strip() for word in words if word.strip()] or [key] for key, words in written.items()}


def word_for(key: str) -> str:
    """The one to show. `key` is the English word."""
    return _words_in(spoken())[key][0]


def spellings(key: str) -> list[str]:
    """All that will do for it."""
    return [*_words_in(spoken())[key], *_words_in(None)[key]]


def means(typed: str, key: str) -> bool:
    return loosely(typed) in map(loosely, spellings(key))


def begins(typed: str, key: str) -> bool:
    return bool(start := loosely(typed)) and any(loosely(word).startswith(start) for word in spellings(key))
