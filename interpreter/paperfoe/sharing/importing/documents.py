"""Finding one's way in the JSON and YAML that other programs write."""

from collections.abc import Iterator

from paperfoe.files.allowance import work
from paperfoe.files.cells import Cell, Data, Entries, Items
from paperfoe.files.data import is_blank, read_data
from paperfoe.problems import Place, Source


class Thing:
    """A mapping whose keys may be missing, or hold something other than was hoped."""

    def __init__(self, data: Data, parent: "Thing | None" = None, key: str = "") -> None:
        self.place: Place = data.place
        self.parent = parent
        self.key = key
        self.parts = {name.text: part for name, part in data.entries} if isinstance(data, Entries) else {}
        work().spend(20 + 2 * len(self.parts), self.place)

    def text(self, key: str) -> str:
        return text_of(self.parts.get(key))

    def items(self, key: str) -> tuple[Data, ...]:
        part = self.parts.get(key)
        return part.items if isinstance(part, Items) else ()

    def things(self, key: str) -> list["Thing"]:
        return [Thing(item, self, key) for item in self.items(key) if isinstance(item, Entries)]

    def thing(self, key: str) -> "Thing":
        return Thing(self.parts.get(key, Cell("", self.place)), self, key)


def text_of(data: Data | None) -> str:
    return data.text if isinstance(data, Cell) and not is_blank(data) else ""


def things_in(data: Data, parent: Thing | None = None, key: str = "") -> Iterator[Thing]:
    """Every mapping, at any depth, in written order."""
    if isinstance(data, Items):
        for item in data.items:
            yield from things_in(item, parent, key)
    elif isinstance(data, Entries):
        thing = Thing(data, parent, key)
        yield thing
        for name, part in thing.parts.items():
            if not isinstance(part, Cell):
                yield from things_in(part, thing, name)


def read_documents(source: Source) -> list[Data]:
    """One document or, as in a Foundry v10 compendium, one JSON object on each line."""
    lines = [line.strip() for line in source.lines if line.strip()]
    if len(lines) < 2 or not all(line.startswith("{") and line.endswith("}") for line in lines):
        return [read_data(source)]
    joined = "\n".join(line + "," * bool(line.strip()) for line in source.lines).rstrip().removesuffix(",")
    listed = read_data(Source(source.name, f"[{joined}]"))
    # A compendium is a log: a later line with the same id replaces an earlier one, or deletes it.
    entries = listed.items if isinstance(listed, Items) else ()
    latest = {Thing(entry).text("_id") or at: entry for at, entry in enumerate(entries)}
    return list(latest.values())
