"""Routes: go on from the cheapest way so far, until that is one to the goal."""

from typing import NamedTuple

from engine.twin.slow.values import require, settled


class Way(NamedTuple):
    cost: float
    links: tuple
    """Which link it takes at each stop. Of equally cheap ways, the one by earlier links wins."""
    stops: tuple


GIVES = {
    "route": lambda way: way.stops[1:],
    "route_cost": lambda way: way.cost,
    "next_step": lambda way: way.stops[1] if way.links else None,
}


def result(twin, route, names):
    start, goal = settled(twin.value(route.start, names)), settled(twin.value(route.goal, names))
    way = cheapest(twin, route, names, start, goal)
    return way and GIVES[route.function.name](way)


def cheapest(twin, route, names, start, goal):
    ways, visited = [Way(0, (), (start,))], []
    while ways := sorted(way for way in ways if way.stops[-1] not in visited):
        # Where every step costs the same, no way that is found later can be better.
        for way in ways[:1] if route.cost else ways:
            if way.stops[-1] == goal:
                return way
        way, here = ways[0], ways[0].stops[-1]
        visited.append(here)
        for link, there in enumerate(settled(twin.value(route.links, names | {route.here: here}))):
            if there in visited:
                continue
            cost = twin.value(route.cost, names | {route.here: here, route.there: there}) if route.cost else 1
            if cost is not None:
                require(settled(cost) >= 0)
                ways.append(Way(settled(way.cost + cost), (*way.links, link), (*way.stops, there)))
    return None
