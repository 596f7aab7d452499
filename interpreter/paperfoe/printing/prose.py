"""An aid's Markdown as passages. Only its words are kept, so nothing in it is ever read as markup."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from paperfoe.meaning.aid import Mention
from paperfoe.meaning.aid_words import BREAKS, told_tokens
from paperfoe.meaning.telling import told
from paperfoe.printing.sheet import Grid, Passage, SheetEntry, Span, Style, Words, styled, words
from paperfoe.printing.vocabulary import told_picture

if TYPE_CHECKING:
    from markdown_it.token import Token

EMPHASIS: dict[str, Style] = {"strong": "strong", "em": "name"}


class Prose:
    """`named` gives the words for a `{{name}}` in a sentence, and `drawn` the passage for one alone."""

    def __init__(self, named: Callable[[Mention], Words], drawn: Callable[[Mention], Passage]) -> None:
        self.named, self.drawn = named, drawn

    def passages(self, tokens: Iterator[Token]) -> list[Passage]:
        """Up to the token that closes what is open."""
        found = []
        for token in tokens:
            if token.nesting < 0:
                break
            if not (token.type == "drawn" and token.hidden):
                found.append(self._passage(token, tokens))
        return found

    def _passage(self, token: Token, rest: Iterator[Token]) -> Passage:
        match token.type:
            case "heading_open":
                return Passage("heading", self._words(_only(rest)), int(token.tag[1]))
            case "paragraph_open":
                return self._paragraph(_only(rest))
            case "bullet_list_open" | "ordered_list_open":
                items = []
                while next(rest).type == "list_item_open":
                    items.append(self.passages(rest))
                first = int(token.attrs.get("start", 1)) if token.tag == "ol" else None
                return Passage("list", number=first, items=items)
            case "blockquote_open":
                return Passage("box", items=[self.passages(rest)])
            case "table_open":
                return Passage("table", entry=SheetEntry((), grid=self._grid(rest)))
            case "hr":
                return Passage("rule")
            case "drawn" if "mention" in token.meta:
                return self.drawn(token.meta["mention"])
        return Passage("paragraph", words(Span(told(token.content.rstrip("\n")), "code")))

    def _paragraph(self, inline: Token) -> Passage:
        match inline.children:
            case [only] if "picture" in only.meta:
                caption = words(told(str(only.attrs.get("title", ""))))
                return Passage("picture", caption, picture=told_picture(only.meta["picture"]))
        return Passage("paragraph", self._words(inline))

    def _grid(self, tokens: Iterator[Token]) -> Grid:
        rows: list[list[Words]] = []
        aligned = []
        while (token := next(tokens)).type != "table_close":
            if token.type == "tr_open":
                rows.append([])
            elif token.type == "th_open":
                aligned.append(str(token.attrs.get("style", "left")).removeprefix("text-align:"))
            elif token.type == "inline":
                rows[-1].append(self._words(token))
        return Grid(rows[0] if any(rows[0]) else [], rows[1:], aligned=aligned)

    def _words(self, inline: Token) -> Words:
        found: list[Words] = []
        styles: list[Style] = []
        for token in told_tokens(inline):
            if token.tag not in EMPHASIS:
                found.append(styled(self._part(token), styles[-1]) if styles else self._part(token))
            elif token.nesting > 0:
                styles.append(EMPHASIS[token.tag])
            else:
                styles.pop()
        return words(*found)

    def _part(self, token: Token) -> Words:
        if "mention" in token.meta:
            return self.named(token.meta["mention"])
        if "picture" in token.meta:
            picture = told_picture(token.meta["picture"])
            return words(Span(picture.words, picture=picture))
        return words(Span(BREAKS.get(token.type, token.content), "code" if token.tag == "code" else "plain"))


def _only(tokens: Iterator[Token]) -> Token:
    """The line of text in a heading or a paragraph."""
    inline, _closing = next(tokens), next(tokens)
    return inline
