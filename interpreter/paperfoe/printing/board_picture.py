"""The board as the game starts, drawn as an SVG picture."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations, islice
from math import ceil, dist, hypot
from pathlib import Path
from typing import NamedTuple

from paperfoe.files.allowance import work
from paperfoe.files.templates import filled_in
from paperfoe.game.board.parts import Image, Pair, Scene, Thing
from paperfoe.game.board.scene import starting_scene
from paperfoe.meaning.pictures import picture_file
from paperfoe.meaning.program import Program, Supplied
from paperfoe.printing.entries import data_address
from paperfoe.problems.render import harmless

WIDTH = 340
"""In the picture's own units, of which a column has about four to the millimetre."""
LARGEST_SPACE, LARGEST_FIGURE = 24, 9
LETTER, LINE = 6, 12
MOST_MEASURED = 20_000
STEPS_PER_THING = 2_000
COLOURS = ("#1d6f8c", "#b4500f", "#6b46a8", "#3a7328", "#a3281c", "#8a6d00", "#b03a7a", "#555555")
NO_COLOUR = "#1d3557"


class Spot(NamedTuple):
    x: float
    y: float


class Counter(NamedTuple):
    """A space or a figure, with the lines that are written under it."""

    at: Spot
    radius: float
    colour: str
    lines: list[str]
    facing: float | None
    picture: str | None
    is_cell: bool = False
    """A space on a grid colours its cell, and has its lines in the middle of that."""


def board_picture(program: Program, supplied: Supplied) -> bytes:
    scene = starting_scene(program, supplied)
    work().spend(STEPS_PER_THING * (len(scene["spaces"]) + len(scene["figures"])))
    box = scene["extent"]
    scale = WIDTH / max(box["right"] - box["left"], box["top"] - box["bottom"])

    def spot(centre: Pair | None) -> Spot:
        assert centre
        return Spot(round((centre[0] - box["left"]) * scale, 2), round((box["top"] - centre[1]) * scale, 2))

    def address(image: Image | None) -> str | None:
        file = image and picture_file(program, program.pictures[image["pack"], image["path"]])
        return data_address(*file) if file else None

    colours = {each["key"]: COLOURS[index % len(COLOURS)] for index, each in enumerate(scene["colours"])}
    counters = dict(_counters(scene, spot, scale, colours, address))
    used = {thing["colour"] for thing in (*scene["spaces"], *scene["figures"]) if not thing["inside"]}
    legend = [(colours[each["key"]], each["label"]) for each in scene["colours"] if each["key"] in used]
    marks = [
        (each["label"], [spot(at["centre"]) for at in each["spots"]])
        for each in scene["marks"]
        if each["spots"]
    ]
    corner = spot([box["right"], box["bottom"]])
    left, top, right, bottom = _bounds(corner, list(counters.values()))
    edges = scene["edges"]
    drawn = filled_in(
        Path(__file__).with_name("board_svg.html"),
        view=(left, top, right - left, bottom - top + LINE * ceil((len(legend) + len(marks)) / 3 + 0.3)),
        foot=bottom,
        line_height=LINE,
        table=edges and (spot([edges["left"], edges["top"]]), spot([edges["right"], edges["bottom"]])),
        backdrop=address(scene["picture"]),
        grid=scene["grid"],
        scale=scale,
        cells=[spot(cell["centre"]) for cell in scene["cells"]],
        links=[
            (*_between(counters[link["start"]], counters[link["end"]]), link["both_ways"])
            for link in scene["links"]
        ],
        marks=marks,
        counters=counters.values(),
        legend=legend,
    )
    return "\n".join(map(harmless, drawn.split("\n"))).encode()


def _counters(
    scene: Scene,
    spot: Callable[[Pair | None], Spot],
    scale: float,
    colours: dict[str, str],
    address: Callable[[Image | None], str | None],
) -> Iterator[tuple[str, Counter]]:
    """A figure inside a space is a line of that space's."""
    pairs = islice(combinations((spot(space["centre"]) for space in scene["spaces"]), 2), MOST_MEASURED)
    nearest = min(filter(None, (dist(*pair) for pair in pairs)), default=WIDTH)
    inside: defaultdict[str | None, list[str]] = defaultdict(list)
    for figure in scene["figures"]:
        inside[figure["inside"]].append(figure["name"])

    def counter(thing: Thing, radius: float) -> Counter:
        kept = (each for each in thing["kept"] if each["value"])
        values = [
            each["label"] if each["value"] is True else f"{each['label']} {each['words']}" for each in kept
        ]
        lines = [thing["name"], *values, *inside[thing["id"]]]
        colour = colours.get(thing["colour"] or "", NO_COLOUR)
        return Counter(
            spot(thing["centre"]), radius, colour, lines, thing["facing"], address(thing["picture"])
        )

    for space in scene["spaces"]:
        drawn = counter(space, min(LARGEST_SPACE, nearest / 5))
        yield space["id"], drawn._replace(radius=0, is_cell=True) if scene["grid"] else drawn
    for figure in scene["figures"]:
        drawn = counter(figure, scale * 0.38 if scene["grid"] else LARGEST_FIGURE)
        yield figure["id"], drawn._replace(radius=0, lines=[]) if figure["inside"] else drawn


def _between(start: Counter, end: Counter) -> tuple[Spot, Spot]:
    """From rim to rim, so that an arrow's head shows."""
    across, down = end.at.x - start.at.x, end.at.y - start.at.y
    length = hypot(across, down) or 1

    def along(steps: float) -> Spot:
        return Spot(start.at.x + across * steps / length, start.at.y + down * steps / length)

    return along(start.radius), along(length - end.radius)


def _bounds(corner: Spot, counters: list[Counter]) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of the board with all that is written on it."""
    across, down = [-2.0, corner.x + 2], [-2.0, corner.y + 2]
    for each in counters:
        half = max([each.radius + 2, *(LETTER * len(line) / 2 for line in each.lines)])
        across += each.at.x - half, each.at.x + half
        down += each.at.y - each.radius - 2, each.at.y + each.radius + LINE * len(each.lines) + 3
    return min(across), min(down), max(across), max(down)
