"""A file's declarations, as the editor lists them."""

from collections.abc import Iterator

from lsprotocol import types as lsp

from paperfoe.editor.mending import BLANK, mended
from paperfoe.editor.page import Page
from paperfoe.problems import Source
from paperfoe.syntax import tree
from paperfoe.syntax.parser import parse_file

Kind = lsp.SymbolKind
KINDS = {
    tree.Choice: Kind.Enum,
    tree.Fact: Kind.Property,
    tree.Block: Kind.Function,
    tree.Bundle: Kind.Class,
    tree.Deck: Kind.Module,
    tree.Card: Kind.Object,
    tree.Bulk: Kind.Array,
    tree.Example: Kind.Event,
}


def outline(page: Page) -> list[lsp.DocumentSymbol]:
    return list(_symbols(parse_file(Source(page.uri, mended(page.source.text))).declarations, page))


def _symbols(nodes: tuple[tree.Declaration, ...], page: Page) -> Iterator[lsp.DocumentSymbol]:
    for whole in nodes:
        node = whole.declaration if isinstance(whole, tree.Amendment) else whole
        if isinstance(node, tree.Broken):
            continue
        name = node.title if isinstance(node, tree.Example) else node.name
        if name.place.words != BLANK:
            opening = whole.place._replace(end_line=name.place.line, end_column=name.place.column).words
            yield lsp.DocumentSymbol(
                name=name.place.words.strip('"“”„ ') or name.place.words,
                detail=opening.lower(),
                kind=KINDS[type(node)],
                range=page.range(whole.place),
                selection_range=page.range(name.place),
                children=_children(node, page),
            )


def _children(node: tree.Declaration, page: Page) -> list[lsp.DocumentSymbol]:
    if isinstance(node, tree.Choice):
        ranges = ((name.text, page.range(name.place)) for name in node.members)
        return [lsp.DocumentSymbol(name, Kind.EnumMember, where, where) for name, where in ranges]
    if isinstance(node, tree.Bundle | tree.Deck):
        return list(_symbols((*node.fields, *node.blocks), page))
    return list(_symbols(node.blocks, page)) if isinstance(node, tree.Card) else []
