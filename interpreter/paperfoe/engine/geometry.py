"""Points on the table. Bearings are degrees clockwise from +y."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from paperfoe.engine.numbers import APART, sized
from paperfoe.meaning.values import Point
from paperfoe.problems import Place

if TYPE_CHECKING:
    from paperfoe.engine.run import Run

_SQUARE_ON: dict[float, tuple[float, float]] = {0: (0, 1), 90: (1, 0), 180: (0, -1), 270: (-1, 0)}
"""Sine and cosine are not quite 0 at these bearings."""
_NOTHING = APART / 4


def bearing(start: Point, end: Point) -> float:
    if math.dist(start, end) < _NOTHING:
        return 0
    degrees = math.degrees(math.atan2(end.x - start.x, end.y - start.y)) % 360
    return 0 if 360 - degrees < _NOTHING else degrees


def toward(run: Run, place: Place, start: Point, end: Point, distance: float) -> Point:
    """A negative distance leads away from `end`."""
    gap = math.dist(start, end)
    if distance >= gap or gap < _NOTHING:
        return end
    return _moved(run, place, start, (end.x - start.x) / gap, (end.y - start.y) / gap, distance)


def ahead(run: Run, place: Place, start: Point, degrees: float, distance: float) -> Point:
    angle = math.radians(degrees % 360)
    across, up = _SQUARE_ON.get(degrees % 360) or (math.sin(angle), math.cos(angle))
    return _moved(run, place, start, across, up, distance)


def _moved(run: Run, place: Place, start: Point, across: float, up: float, distance: float) -> Point:
    return Point(sized(run, place, start.x + across * distance), sized(run, place, start.y + up * distance))
