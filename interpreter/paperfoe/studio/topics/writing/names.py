"""What the editor can tell of a name, and where. A `pack` is given only for a file of another pack."""

from typing import TypedDict

from paperfoe.editor import hover as hovering
from paperfoe.editor import navigation
from paperfoe.editor import outline as outlining
from paperfoe.editor.offering import offer
from paperfoe.files.text import decode
from paperfoe.problems import Error
from paperfoe.studio.desk import Desk
from paperfoe.studio.messages import FileContent, Spot
from paperfoe.studio.service import content_of, offered
from paperfoe.studio.topics.writing.rewriting import cursor_at, file_id
from paperfoe.web.messages import Markup


class Suggestion(TypedDict):
    label: str
    kind: str
    detail: str | None
    help: str | None


class Suggestions(TypedDict):
    """The likeliest come first. If it `is_partial`, another letter may bring others."""

    items: list[Suggestion]
    is_partial: bool


class Use(TypedDict):
    spot: Spot
    line: str


class Heading(TypedDict):
    keyword: str
    name: str
    line: int
    is_inner: bool


@offered
def borrowed(desk: Desk, pack: str, path: str) -> FileContent:
    """A file of the bot's host, or of a pack that it uses."""
    owner = desk.snapshot.packs[file_id(desk, path, pack).pack]
    try:
        return {"text": owner.source(path).text}
    except Error:
        return content_of(owner.read(path))


@offered
def complete(desk: Desk, path: str, line: int, column: int) -> Suggestions:
    found = offer(desk.packs, file_id(desk, path, None), line, column)
    items = [
        Suggestion(label=each.label, kind=each.kind, detail=each.detail, help=each.help)
        for each in found.completions
    ]
    return Suggestions(items=items, is_partial=found.is_partial)


@offered
def hover(desk: Desk, pack: str | None, path: str, line: int, column: int) -> list[Markup | str] | None:
    from paperfoe.studio.manual import markup_of

    found = hovering.hover(desk.snapshot, cursor_at(desk, path, line, column, pack))
    return markup_of(found.markdown) if found else None


@offered
def definition(desk: Desk, pack: str | None, path: str, line: int, column: int) -> Spot | None:
    return desk.spot(navigation.definition(desk.snapshot, cursor_at(desk, path, line, column, pack)))


@offered
def uses(desk: Desk, pack: str | None, path: str, line: int, column: int) -> list[Use]:
    places = navigation.references(desk.snapshot, cursor_at(desk, path, line, column, pack))
    by_line = {(place.file, place.line, id(place.source)): place for place in places}
    return [
        Use(spot=spot, line=place.source.lines[place.line - 1].strip())
        for _, place in sorted(by_line.items())
        if (spot := desk.spot(place))
    ]


@offered
def outline(desk: Desk, pack: str | None, path: str) -> list[Heading]:
    """The bot's own files have one even while its `pack.yaml` cannot be read."""
    source = desk.snapshot.source(file_id(desk, path, pack)) if pack else decode(desk.files[path], path)
    return [
        Heading(keyword=each.keyword, name=each.name, line=each.name_place.line, is_inner=each is not symbol)
        for symbol in outlining.outline(source)
        for each in (symbol, *(child for child in symbol.children if child.kind == "block"))
    ]
