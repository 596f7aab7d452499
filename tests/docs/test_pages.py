"""The manual says what the product does. tests/support/snippets.py has the conventions."""

import re
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from support.snippets import PAGES, ROOT, Reader

pytestmark = pytest.mark.usefixtures("parsing_once")

PACK_PAGES = sorted(ROOT.glob("rules/*/README.md"))


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors_of(page):
    tokens = tokens_of(page)
    headings = (tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_snippet_does_what_the_page_says(page, tmp_path):
    failures = Reader(tmp_path, strict=page.stem == "problems").failures(page.read_text(encoding="utf-8"))
    if failures:
        pytest.fail("\n\n".join(f"{page.name}, {failure}" for failure in failures), pytrace=False)


@pytest.mark.parametrize("page", PAGES + PACK_PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    parts = (part for token in tokens_of(page) for part in token.children or ())
    broken = []
    for link in filter(None, (part.attrGet("href") or part.attrGet("src") for part in parts)):
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        if "://" not in link and not (target.exists() and (not anchor or anchor in anchors_of(target))):
            broken.append(link)
    assert broken == []
