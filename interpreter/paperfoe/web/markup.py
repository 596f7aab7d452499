"""HTML as a tree of plain tags, which the page builds element by element. It never writes markup itself."""

from collections.abc import Callable
from html.parser import HTMLParser

from paperfoe.web.messages import Markup

EMPTY = {"br", "hr", "img"}
TAGS = EMPTY | {
    *("h1", "h2", "h3", "h4", "h5", "h6", "p", "blockquote", "pre", "div", "section", "figure", "figcaption"),
    *("ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "thead", "tbody", "tr", "th", "td"),
    *("a", "b", "strong", "i", "em", "s", "code", "small", "span", "sub", "sup"),
}
ATTRIBUTES = {"class", "alt", "colspan", "rowspan", "scope", "start"}
ADDRESSES = {("img", "src"): ("data:image/",), ("a", "href"): ("https://", "http://")}


def tree_of(html: str, own: Callable[[str], str | None] = lambda _: None) -> list[Markup | str]:
    """Of any other tag only the text is kept, and other attributes go.

    `own` may give an address that is safe in place of a link's or picture's that would go.
    """
    builder = _Builder(own)
    builder.feed(html)
    builder.close()
    return builder.open[0]["children"]


class _Builder(HTMLParser):
    def __init__(self, own: Callable[[str], str | None]) -> None:
        super().__init__()
        self.own = own
        self.open = [Markup(tag="", attributes={}, children=[])]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in TAGS:
            return
        kept = {
            name: value
            for name, value in attrs
            if value and (name in ATTRIBUTES or value.startswith(ADDRESSES.get((tag, name), ())))
        }
        for name, value in attrs:
            if value and (tag, name) in ADDRESSES and name not in kept and (address := self.own(value)):
                kept[name] = address
        made = Markup(tag=tag, attributes=kept, children=[])
        self.open[-1]["children"].append(made)
        if tag not in EMPTY:
            self.open.append(made)

    def handle_endtag(self, tag: str) -> None:
        if tag == self.open[-1]["tag"]:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1]["children"].append(data)
