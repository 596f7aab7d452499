"""A scene in plain letters: a map, and a table of what is on it."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from rich.cells import cell_len

from paperfoe.game.board.geometry import HEX_COLUMN
from paperfoe.game.board.parts import Pair, Scene, Thing
from paperfoe.language import tr_in, tr_number

MOST_LINES = 30
TALLNESS = 2
"""A letter is about this many times as high as it is wide."""
MARKS = "#%&@"
GROUNDS = ".~:^\"='"
LONGEST_NAME = 12
CELL = 4
"""Letters across, besides any name."""


class Page:
    """Lines of letters that can be written on anywhere. Row 0 is at the top."""

    def __init__(self) -> None:
        self._letters: dict[tuple[int, int], str] = {}
        self._kept: set[tuple[int, int]] = set()

    def write(self, column: int, row: int, words: str) -> None:
        cells: list[str] = []
        for letter in words:
            if cell_len(letter) or not cells:
                cells += [letter, *[""] * (cell_len(letter) - 1)]
            else:
                cells[-1] += letter  # An accent takes no room.
        self._letters |= {(column + at, row): letter for at, letter in enumerate(cells)}

    def label(self, column: int, row: int, words: str) -> None:
        """Centred there, or on the nearest row where it covers no other label."""
        left = column - cell_len(words) // 2
        rows = (row + way * far for far in count() for way in (1, -1))
        columns = range(left - 1, left + cell_len(words) + 1)
        row = next(one for one in rows if self._kept.isdisjoint((each, one) for each in columns))
        self._kept.update((each, row) for each in columns[1:-1])
        self.write(left, row, words)

    def join(self, start: Sequence[int], end: Sequence[int]) -> None:
        across, down = end[0] - start[0], end[1] - start[1]
        steps = abs(down) or abs(across)
        letter = (
            "-" if not down else "|" if abs(across) * 2 <= abs(down) else "\\" if across * down > 0 else "/"
        )
        if down and abs(across) > 3 * abs(down):
            steps, letter = abs(across), "-"
        for step in range(1, steps):
            self.write(start[0] + round(across * step / steps), start[1] + round(down * step / steps), letter)

    def lines(self) -> list[str]:
        if not self._letters:
            return []
        columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*self._letters, strict=True))
        return ["".join(self._letters.get((column, row), " ") for column in columns).rstrip() for row in rows]


def tags_of(scene: Scene) -> dict[str, str]:
    """A letter or two for each figure, by its id."""
    tags: dict[str, str] = {}
    for figure in scene["figures"]:
        first = figure["name"][:1].upper()
        wishes = (
            f"{first}{words[:1]}" for words in (*figure["name"].split()[1:][-1:], "", figure["name"][1:])
        )
        spare = (f"{first}{number}" for number in count(2))
        taken = set(tags.values())
        tags[figure["id"]] = next(tag for some in (wishes, spare) for tag in some if tag not in taken)
    return tags


def map_of(scene: Scene, width: int) -> list[str]:
    """A grid that is wider than `width` is drawn as a measured table is."""
    columns = len({cell["at"][0] for cell in scene["cells"]})
    longest = max((cell_len(space["name"]) for space in scene["spaces"]), default=0)
    name_room = longest if columns < width // (CELL + longest) else 0
    is_grid = 0 < columns < width // CELL
    page, key = (_cells(scene, name_room) if is_grid else _plot(scene, width)), _key(scene, is_grid)
    return [*page.lines(), *["  ".join(key)] * bool(key)]


def _grounds(scene: Scene) -> dict[str | None, str]:
    colours = dict.fromkeys(colour["key"] for colour in scene["colours"])
    used = [key for key in colours if any(space["colour"] == key for space in scene["spaces"])]
    return {key: GROUNDS[at % len(GROUNDS)] for at, key in enumerate(used)}


def _key(scene: Scene, is_grid: bool) -> list[str]:
    marks = [
        f"{MARKS[at % len(MARKS)]} {one['label']}" for at, one in enumerate(scene["marks"]) if one["spots"]
    ]
    grounds = _grounds(scene) if is_grid else {}
    return marks + [
        f"{grounds[one['key']]} {one['label']}" for one in scene["colours"] if one["key"] in grounds
    ]


def _cells(scene: Scene, name_room: int) -> Page:
    """Each has its ground, its mark or its figure, after the name of its space if there is room."""
    page, tags, grounds = Page(), tags_of(scene), _grounds(scene)

    def place(centre: Pair | None) -> tuple[int, int]:
        x, y = centre or (0, 0)
        x, y = (x / HEX_COLUMN, y * 2) if scene["grid"] == "hexes" else (x, y)
        return round(x) * (CELL + name_room), -round(y)

    cells = {place(cell["centre"]): cell["at"] for cell in scene["cells"]}
    names = {place(space["centre"]): f"{space['name']} " for space in scene["spaces"] if name_room}
    signs = {place(space["centre"]): grounds.get(space["colour"], ".") for space in scene["spaces"]}
    for at, marks in enumerate(scene["marks"]):
        signs |= {place(spot["centre"]): MARKS[at % len(MARKS)] for spot in marks["spots"]}
    standing: dict[tuple[int, int], list[str]] = {}
    for figure in scene["figures"]:
        standing.setdefault(place(figure["centre"]), []).append(tags[figure["id"]])
    signs |= {at: first + "+" * bool(others) for at, (first, *others) in standing.items()}
    left, bottom = min(column for column, _ in cells), max(row for _, row in cells)
    needs_axes = not names.keys() >= cells.keys()
    for (column, row), (x, y) in cells.items():
        page.write(column, row, names.get((column, row), "") + signs.get((column, row), "."))
        if needs_axes:
            page.write(column, bottom + 1, f"{x:g}")
        if needs_axes and column == left:
            page.write(left - CELL - 1, row, f"{y:3g}")
    return page


def _plot(scene: Scene, width: int) -> Page:
    box, tags, page = scene["extent"], tags_of(scene), Page()
    across, up = box["right"] - box["left"], box["top"] - box["bottom"]
    # A map of a few spaces needs less room than a measured table.
    is_map = bool(scene["spaces"]) and not scene["edges"]
    lines = min(MOST_LINES, 2 + len(scene["spaces"]) ** 2 // 12) if is_map else MOST_LINES * 2 // 3
    wide = (width - LONGEST_NAME) / across
    high = min(lines / up, wide / TALLNESS)
    wide = min(wide, high * TALLNESS * (2 if is_map else 1))

    def place(centre: Pair) -> tuple[int, int]:
        return round((centre[0] - box["left"]) * wide), round((box["top"] - centre[1]) * high)

    if edges := scene["edges"]:
        left, top = place([edges["left"], edges["top"]])
        right, bottom = place([edges["right"], edges["bottom"]])
        for row in range(top - 1, bottom + 2):
            side, between = "| " if top <= row <= bottom else "+-"
            page.write(left - 1, row, side + between * (right - left + 1) + side)
        if not scene["grid"]:
            page.write(left - 1, bottom + 2, "0")
            page.label(right + 1, bottom + 2, f"{edges['right']:g}")
            page.write(right + 3, top - 1, f"{edges['top']:g}")
    places = {one["id"]: place(one["centre"] or []) for one in (*scene["spaces"], *scene["figures"])}
    for link in scene["links"]:
        page.join(places[link["start"]], places[link["end"]])
    for at, marks in enumerate(scene["marks"]):
        for spot in marks["spots"]:
            page.write(*place(spot["centre"]), MARKS[at % len(MARKS)])
    for space in scene["spaces"]:
        guests = [tags[one["id"]] for one in scene["figures"] if one["inside"] == space["id"]]
        name = space["name"][:LONGEST_NAME]
        page.label(*places[space["id"]], f"[{name}: {' '.join(guests)}]" if guests else f"[{name}]")
    for figure in scene["figures"]:
        if not figure["inside"]:
            page.label(*places[figure["id"]], tags[figure["id"]])
    return page


def tables_of(scene: Scene) -> Iterator[list[list[str]]]:
    """One for each type of piece, with its headings first. What is not known is `?`."""
    things = [*scene["spaces"], *scene["figures"], *scene["unplaced"]]
    names, tags = {thing["id"]: thing["name"] for thing in things}, tags_of(scene)
    colours = {colour["key"]: colour["label"] for colour in scene["colours"]}
    # A grid's own cells have been drawn, and are too many to list.
    cells = {space["id"] for space in scene["spaces"] if scene["cells"] and not space["kept"]}

    def row(thing: Thing) -> dict[str, str]:
        colour, tag = colours.get(thing["colour"] or "", ""), tags.get(thing["id"], "")
        return {
            "": f"{tag}{' ' * (2 - cell_len(tag))} {thing['name']}" if thing["id"] in tags else thing["name"],
            tr_in("a column", "where"): _where(thing, names),
            tr_in("a column", "facing"): _facing(thing),
            tr_in("a column", "is"): "" if any(kept["words"] == colour for kept in thing["kept"]) else colour,
            **{f" {kept['label']}": kept["words"] if kept["known"] else "?" for kept in thing["kept"]},
        }

    for type_ in dict.fromkeys(thing["type"] for thing in things):
        rows = [row(thing) for thing in things if thing["type"] == type_ and thing["id"] not in cells]
        headings = [heading for heading in (rows[0] if rows else ()) if any(each[heading] for each in rows)]
        if headings[1:]:
            yield [_shortened(headings), *([each[one] for one in headings] for each in rows)]


def _shortened(headings: list[str]) -> list[str]:
    """`forces (Police)` is `Police`, unless that could be another column too."""
    short = [re.sub(r".* \((\D.*)\)$", r"\1", heading).strip() for heading in headings]
    return [
        one if short.count(one) == 1 else whole.strip() for one, whole in zip(short, headings, strict=True)
    ]


def _where(thing: Thing, names: dict[str, str]) -> str:
    if thing["centre"] is None:
        return "?"
    if thing["inside"]:
        return names[thing["inside"]]
    return (
        ", ".join(tr_number(f"{round(each, 2):g}") for each in thing["at"] or ()) if thing["moved_by"] else ""
    )


def _facing(thing: Thing) -> str:
    facing, facings, turnings = thing["facing"], thing["facings"], thing["turnings"]
    if facing is None or facings is None:
        return "?" if facings else ""
    steps = facing * facings / 360
    return turnings[round(steps) % facings] if len(turnings) == facings else tr_number(f"{round(steps, 2):g}")
