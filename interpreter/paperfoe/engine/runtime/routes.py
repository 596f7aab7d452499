"""The cheapest way between two stops. Compiled code supplies links and costs as they are reached."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import TYPE_CHECKING

from paperfoe.functions.equality import as_key
from paperfoe.functions.numbers import PLACES, sized
from paperfoe.functions.routes import Way
from paperfoe.meaning.code import Route
from paperfoe.meaning.reading.wording import brief
from paperfoe.meaning.shapes import shape_of
from paperfoe.meaning.values import Value
from paperfoe.problems import fail

if TYPE_CHECKING:
    from paperfoe.engine.runtime.machine import Machine

STEPS_PER_LINK = 25


class Search:
    """Dijkstra's search. A way is known by which link it takes at each stop, so earlier links win ties."""

    def __init__(self, run: Machine, route: Route, start: Value, goal: Value) -> None:
        self.run, self.route, self._shape = run, route, shape_of(route.here.type)
        run.spend(2 * STEPS_PER_LINK, route.place)
        self._start, self._goal = self._key(start), self._key(goal)
        self._best: dict[Value, tuple[Value, tuple[int, ...], Value]] = {self._start: (0, (), None)}
        """For each stop: the cost, the links taken (until it is done), and the stop before."""
        self._waiting: list[tuple[Value, tuple[int, ...], Value]] = [(0, (), self._start)]
        self._done: set[Value] = set()
        self._here, self._link = self._start, 0

    def stops(self) -> Iterator[Value]:
        """Each stop whose links are needed, nearest first."""
        while self._waiting and not self._arrived():
            self._here = heappop(self._waiting)[2]
            if self._here == self._goal:
                return
            if self._here not in self._done:
                self._done.add(self._here)
                yield self._here
                cost, _, before = self._best[self._here]
                self._best[self._here] = cost, (), before

    def onward(self, links: tuple[Value, ...]) -> Iterator[Value]:
        """Those of the current stop's links that may lead anywhere new."""
        self.run.spend(4 * len(links), self.route.place)
        for self._link, there in enumerate(links):
            if (key := self._key(there)) not in self._done:
                yield key

    def offer(self, there: Value, cost: float | None) -> None:
        run, place = self.run, self.route.place
        if cost is None:
            return
        if round(cost, PLACES) < 0:
            fail("engine.negative_cost", place, cost=brief(cost), here=brief(self._here), there=brief(there))
        run.spend(STEPS_PER_LINK, place)
        if isinstance(there, tuple):
            run.allow_key(there, place)
        so_far, links, _ = self._best[self._here]
        way = round(sized(run, place, so_far + cost), PLACES), run.made((*links, self._link), place)
        if there not in self._best or way < self._best[there][:2]:
            self._best[there] = (*way, self._here)
            heappush(self._waiting, (*way, there))

    def result(self) -> Value:
        if self._goal not in self._best:
            return None
        stops, stop = [], self._goal
        while stop != self._start:
            stops.append(stop)
            stop = self._best[stop][2]
        function, way = self.route.function, Way(stops[::-1], self._best[self._goal][0])
        return function.implementation(*((self.run, self.route.place) if function.needs_run else ()), way)

    def _arrived(self) -> bool:
        """Where every link costs the same, the first way found is the best, and no more need be asked."""
        return self.route.cost is None and self._goal in self._best

    def _key(self, stop: Value) -> Value:
        if self._shape.small and not self._shape.inexact:
            return stop
        return as_key(self.run, self.route.place, self._shape.inexact, stop)
