"""The entries under which an aid is translated: a paragraph, heading, list item or cell to each."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from paperfoe.language import spoken
from paperfoe.language.entries import Entry, escaped, split
from paperfoe.meaning.aid import Aid, aid_path
from paperfoe.meaning.entries import text_entry
from paperfoe.problems import Place

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

CONTEXT = "aid"
BREAKS = {"softbreak": " ", "hardbreak": "\n"}
MARKUP = re.compile(r"[*`\\]|(?<!\w)_|_(?!\w)")
GAP = "\ufdd0"
"""Holds a place while the Markdown around it is read. Unicode keeps it for such uses, so no text has it."""


class Run(NamedTuple):
    """A run of prose, with its emphasis as Markdown. Each `{{name}}` and icon is one of its `places`."""

    entry: Entry
    places: dict[str, Token]

    @property
    def has_words(self) -> bool:
        return any(letter.isalpha() for part in split(self.entry.id)[::2] for letter in part)


def aid_entries(aid: Aid) -> Iterator[tuple[Place, Entry]]:
    """In the order of the file. A picture's words and its caption are texts of their own."""
    path, line = aid_path(aid.pack), 0
    if not (path and aid.tokens):
        return
    source = aid.pack.source(path)
    for token in aid.tokens:
        line = token.map[0] if token.map else line
        place = Place.of_line(source, line + 1)
        if token.type == "inline":
            if (run := run_of(token)).has_words:
                yield place, run.entry
            for image in (each for each in run.places.values() if "picture" in each.meta):
                texts = image.meta["picture"].words, str(image.attrs.get("title", ""))
                yield from ((place, text_entry(text)) for text in texts if text)
        elif token.type in ("fence", "code_block") and token.content.strip():
            yield place, text_entry(token.content.rstrip("\n"))


def run_of(inline: Token) -> Run:
    parts: list[str] = []
    places: dict[str, Token] = {}
    for token in inline.children or ():
        if name := _place_name(token):
            if name in places and places[name].content != token.content:
                name = f"{name} #{len(places) + 1}"
            places[name] = token
            parts.append(f"{{{name}}}")
        elif token.tag in ("em", "strong"):
            parts.append(token.markup)
        elif token.type == "code_inline":
            gap = " " if "`" in token.content else ""
            parts += token.markup, gap, escaped(token.content), gap, token.markup
        else:
            parts.append(BREAKS.get(token.type) or escaped(MARKUP.sub(r"\\\g<0>", token.content)))
    return Run(Entry("".join(parts), None, CONTEXT), places)


def told_tokens(inline: Token) -> list[Token]:
    """Its parts in the language that is being spoken. A translation has emphasis and code, and no more."""
    if not (language := spoken()):
        return inline.children or []
    entry, places = run_of(inline)
    if not (translation := language.find(entry)):
        return inline.children or []
    parts = split(translation)
    waiting = (places[name] for name in parts[1::2])
    (parsed,) = _emphasis_only().parseInline(GAP.join(part.replace(GAP, "") for part in parts[::2]))
    found = []
    for token in parsed.children or ():
        first, *rest = token.content.split(GAP)
        found.append(token.copy(content=first))
        for text in rest:
            found += next(waiting), token.copy(content=text)
    return found


@cache
def _emphasis_only() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["emphasis", "backticks", "escape"])


def _place_name(token: Token) -> str | None:
    if "mention" in token.meta:
        return token.content[2:-2].strip()
    if "picture" in token.meta:
        return re.sub("[{}]", "", unquote(str(token.attrs["src"])))
    return None
