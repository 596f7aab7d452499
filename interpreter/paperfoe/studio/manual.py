"""The manual's pages, cut into sections and turned into plain tags for the page."""

import mimetypes
import posixpath
import re
from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from paperfoe.files.finding import built_in, shipped
from paperfoe.web.markup import tree_of
from paperfoe.web.messages import Markup

LINK = "#manual="
"""What the address of a page of the manual starts with."""
ON_WRITING = ("language", "recipes", "functions", "words")
"""A search favours these, since it is made beside the rules."""
FENCE = re.compile(r"^(`{3,}).*?^\1$", re.MULTILINE | re.DOTALL)
SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n(?=[\n|-])")
OURS = MarkdownIt("commonmark").enable("table")
BLOCKS = MarkdownIt("commonmark").disable("inline")
"""Far quicker, for finding headings."""
AUTHORS = MarkdownIt("commonmark", {"html": False})


class Section(NamedTuple):
    """A heading, and what stands under it up to the next of any level."""

    page: str
    level: int
    title: str
    anchor: str
    markdown: str

    @property
    def address(self) -> str:
        return f"{self.page}#{self.anchor}"


@cache
def pages() -> dict[str, Path]:
    """By their paths from `docs`. The manual leads to the built-in bots' own pages, so those are here too."""
    found = {path.name: path for path in sorted(shipped("docs").glob("*.md"))}
    bots = {f"../rules/{folder.name}/README.md": folder / "README.md" for folder in built_in().values()}
    return found | {name: path for name, path in bots.items() if path.is_file()}


@cache
def sections_of(page: str) -> list[Section]:
    text = pages()[page].read_text(encoding="utf-8")
    lines = text.split("\n")
    heads = [(head, words) for head, words in pairwise(BLOCKS.parse(text)) if head.type == "heading_open"]
    spans = [head.map or [0, 0] for head, _ in heads] + [[len(lines)]]
    return [
        Section(
            page,
            int(head.tag[1]),
            plain(words.content),
            _anchor(words.content),
            "\n".join(lines[own[1] : later[0]]),
        )
        for (head, words), (own, later) in zip(heads, pairwise(spans), strict=True)
    ]


def groups_in(markdown: str, page: str) -> Iterator[tuple[str, list[str]]]:
    """Each row of a table of contents: what its first cell says, and where its links lead."""
    for row in re.finditer(r"(?m)^\| ([^|\[]+) \|(.+)", markdown):
        links = (address_of(href, page) for href in re.findall(r"\]\((.+?)\)", row[2]))
        if addresses := list(filter(None, links)):
            yield row[1], addresses


def address_of(href: str, page: str) -> str | None:
    """Where a link on that page leads, if that is in the manual."""
    path, mark, anchor = href.partition("#")
    whole = posixpath.normpath(posixpath.join("/docs", posixpath.dirname(page), path))
    target = posixpath.relpath(whole, "/docs") if path else page
    return target + mark + anchor if target in pages() else None


def markup_of(markdown: str, page: str | None = None) -> list[Markup | str]:
    """Only what is from a `page` of the manual has pictures, and links to the other pages."""
    if page is None:
        return tree_of(AUTHORS.render(markdown))

    def own(address: str) -> str | None:
        if target := address_of(address, page):
            return LINK + target
        picture, kind = pages()[page].parent / address, mimetypes.guess_type(address)[0] or ""
        is_picture = kind.startswith("image/") and picture.is_file()
        return f"data:{kind};base64,{b64encode(picture.read_bytes()).decode()}" if is_picture else None

    tokens = [each for token in OURS.parse(markdown) for each in _captioned(token)]
    return tree_of(OURS.renderer.render(tokens, OURS.options, {}), own)


def _captioned(token: Token) -> list[Token]:
    """A fence's first line may say that it shows a mistake, or which file it is."""
    if token.type != "fence":
        return [token]
    file = re.search(r"\b(name|append)=(\S+)", token.info)
    caption = "" if not file else file[2] if file[1] == "name" else f"At the end of {file[2]}"
    kind = "snippet file" if file else "snippet"
    if "problem=" in token.info:
        kind, caption = f"{kind} wrong", f"{caption}, with a mistake" if file else "With the mistake"
    opening = f'<figure class="{kind}">' + (f"<figcaption>{escape(caption)}</figcaption>" if caption else "")
    start, end = (Token("html_block", "", 0, content=html) for html in (opening, "</figure>"))
    return [start, token, end]


def fences_in(markdown: str) -> list[Token]:
    return [token for token in BLOCKS.parse(markdown) if token.type == "fence"]


def plain(markdown: str) -> str:
    """A line's words, without its marks."""
    parts = OURS.parseInline(markdown)[0].children or ()
    return "".join(" " if "break" in part.type else part.content for part in parts if "html" not in part.type)


def search(typed: str) -> list[tuple[Section, str]]:
    """The sections that have the start of every word, the best first, each with its most telling sentence."""
    stems = [
        word[:-1] if len(word) > 3 and word.endswith("s") else word for word in re.findall(r"\w+", typed)
    ]
    words = [re.compile(rf"(?<![^\W_]){stem}", re.IGNORECASE) for stem in stems]
    phrase = " ".join(typed.casefold().split())

    def worth(section: Section) -> tuple[int, bool, bool, int]:
        in_title = sum(bool(word.search(section.title)) for word in words)
        mentions = min(len(word.findall(section.markdown)) for word in words)
        return (
            in_title,
            section.page.removesuffix(".md") in ON_WRITING,
            phrase in section.markdown.casefold(),
            mentions,
        )

    def excerpt(section: Section) -> str:
        sentences = SENTENCE_END.split(FENCE.sub("", section.markdown).strip())
        return max(sentences, key=lambda each: sum(bool(word.search(each)) for word in words))

    every = (section for page in pages() if "/" not in page for section in sections_of(page))
    found = (
        each
        for each in every
        if words and all(word.search(f"{each.title} {each.markdown}") for word in words)
    )
    return [(section, excerpt(section)) for section in sorted(found, key=worth, reverse=True)]


def _anchor(heading: str) -> str:
    """As GitHub makes it, so that the same links work there and here."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
