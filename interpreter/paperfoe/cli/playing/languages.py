"""Telling a player of the pack's other languages, and choosing one in mid-game."""

from contextlib import suppress

from paperfoe.cli.playing.screen import at_keyboard, show, show_columns
from paperfoe.cli.playing.vocabulary import word_for
from paperfoe.language import Language, speaking, spoken, tr
from paperfoe.language.codes import own_name
from paperfoe.meaning.languages import language_codes, language_of, languages_of
from paperfoe.meaning.program import Program
from paperfoe.meaning.reading.matching import loosely
from paperfoe.problems import Error


def code_of(language: Language | None) -> str | None:
    return language.code if language else None


def has_a_choice(program: Program) -> bool:
    """Whether `help` should mention it. What a script reads stays the same when its pack is translated."""
    return spoken() is not None or (at_keyboard() and len(language_codes(program)) > 1)


def mention_languages(program: Program) -> None:
    """Each in its own words, for someone who cannot read the rest. A script is told nothing."""
    for code in language_codes(program)[1:] if at_keyboard() else ():
        # A damaged translation is for `check` to report.
        with suppress(Error), speaking(language_of(program, code)):
            name, command, option = own_name(code), f"/language {code}", f"--language {code}"
            offer = tr(
                "This bot also speaks {language}: type `{command}`, or start it with {option}.",
                language=name,
                command=command,
                option=option,
            )
            show(offer, "yellow")


def show_languages(program: Program) -> None:
    offered, now = languages_of(program), spoken()
    offered |= {now.code: now.name} if now else {}
    show(tr("To change the language, type:"))
    show_columns((f"/{word_for('language')} {code}", name) for code, name in offered.items())


def language_called(program: Program, words: str) -> Language | None:
    """By its code, or by what it calls itself. Raises `Error`."""
    by_name = {loosely(name): code for code, name in languages_of(program).items()}
    return language_of(program, by_name.get(loosely(words), words))
