"""The Manual panel's requests. They need no open bot. An address is like `language.md#tables`."""

from typing import TypedDict

from paperfoe.files.finding import shipped
from paperfoe.files.text import shortened
from paperfoe.problems import fail
from paperfoe.studio import manual
from paperfoe.studio.desk import Desk
from paperfoe.studio.service import offered
from paperfoe.web.messages import Markup

FIRST = "tutorial.md"
MOST_FOUND = 30
EXCERPT = 160


class Entry(TypedDict):
    address: str
    title: str


class Chapter(TypedDict):
    title: str
    pages: list[Entry]


class ManualPage(TypedDict):
    """It has one of the `headings` for each in its `markup`."""

    headings: list[Entry]
    markup: list[Markup | str]


class Found(TypedDict):
    address: str
    title: str
    page: str
    excerpt: str


@offered
def contents(desk: Desk) -> list[Chapter]:
    """As the README groups the pages, but with a designer's first."""
    readme = shipped("README.md").read_text(encoding="utf-8")
    groups = sorted(manual.groups_in(readme, "../README.md"), key=lambda group: FIRST not in group[1])
    listed = {address for _, addresses in groups for address in addresses}
    groups.append(("More", [page for page in manual.pages() if page not in listed and "/" not in page]))
    return [
        Chapter(title=title, pages=[Entry(address=address, title=_title(address)) for address in addresses])
        for title, addresses in groups
        if addresses
    ]


@offered
def page(desk: Desk, name: str) -> ManualPage:
    if name not in manual.pages():
        fail("editor.no_page", None, name=name)
    return ManualPage(
        headings=[Entry(address=each.address, title=each.title) for each in manual.sections_of(name)],
        markup=manual.markup_of(manual.pages()[name].read_text(encoding="utf-8"), name),
    )


@offered
def search(desk: Desk, words: str) -> list[Found]:
    return [
        Found(
            address=section.address,
            title=section.title,
            page=_title(section.page),
            excerpt=shortened(manual.plain(sentence).strip("|- "), EXCERPT),
        )
        for section, sentence in manual.search(words)[:MOST_FOUND]
    ]


def _title(address: str) -> str:
    return manual.sections_of(address.partition("#")[0])[0].title
