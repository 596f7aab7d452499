"""The part of a pack's README that tells players how to play."""

from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from paperfoe.files.pack import Pack
from paperfoe.language import Entry, spoken
from paperfoe.language.entries import escaped, split
from paperfoe.problems import Error, Place

README = "readme.md"
SECTION = "how to play"
COMMANDS = ("sh", "shell", "bash", "console", "powershell")
"""The kinds of code block that tell how to start the bot, which a player has done already."""
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def readme_of(pack: Pack) -> str | None:
    return next((path for path in pack.paths() if path.lower() == README), None)


def how_to_play(pack: Pack, *, or_opening: bool) -> list[Token]:
    """The README's section of that name. Failing that, what stands between its title and its next heading.

    It is in the language that is being spoken.
    """
    tokens, language = _section(pack, or_opening), spoken()
    for at, token in enumerate(tokens):
        if language and token.type == "inline" and (words := language.find(_entry_of(token))):
            (tokens[at],) = MARKDOWN.parseInline(split(words)[0])
    return tokens


def readme_entries(pack: Pack, *, or_opening: bool) -> Iterator[tuple[Place, Entry]]:
    """A paragraph, heading, list item or cell to each, as Markdown."""
    line = 0
    for token in _section(pack, or_opening):
        line = token.map[0] if token.map else line
        if token.type == "inline":
            yield Place.of_line(pack.source(readme_of(pack) or README), line + 1), _entry_of(token)


def _entry_of(inline: Token) -> Entry:
    return Entry(escaped(" ".join(inline.content.split())), None, "how to play")


def _section(pack: Pack, or_opening: bool) -> list[Token]:
    try:
        tokens = MARKDOWN.parse(pack.source(path).text) if (path := readme_of(pack)) else []
    except Error:
        return []  # A game does not need its README.
    tokens = [token for token in tokens if token.type != "fence" or token.info.strip() not in COMMANDS]
    headings = [at for at, token in enumerate(tokens) if token.type == "heading_open" and not token.level]
    for at in headings:
        if tokens[at + 1].content.casefold().strip("*_:. ") == SECTION:
            ends = (later for later in headings if later > at and tokens[later].tag <= tokens[at].tag)
            return tokens[at + 3 : next(ends, None)]
    start = 3 if headings[:1] == [0] else 0
    return tokens[start : next((at for at in headings if at >= start), None)] if or_opening else []
