"""A table's rows as boxes, one side for each input: which overlap, which are hidden, what is left bare.

This takes the inputs to be independent, and then needs no solver.
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from operator import or_

from paperfoe.analysis.effort import NODE
from paperfoe.analysis.proofs.axes import Axis, Region, Span
from paperfoe.engine.runtime.table_index import bits

BITS_PER_UNIT = 1_000
"""One unit of effort pays for so many bits of a mask."""
KEPT_PER_UNIT = 50
"""Masks that are kept cost more, since it is memory that they run out of."""


class Side:
    """One input, cut into cells that no test tells apart. `masks` holds each row's cells as bits."""

    def __init__(self, axis: Axis, regions: Sequence[Region], spend: Callable[[int], None]) -> None:
        self._spend = spend
        distinct = {*regions, axis.everything}
        cuts = sorted({cut for region in distinct for low, high in region.spans for cut in (low, high + 1)})
        self.cells: list[Span] = [(low, high - 1) for low, high in pairwise(cuts)]
        self.count = len(self.cells) + axis.everything.absent
        spans = sum(len(region.spans) for region in distinct)
        spend(spans + spans * self.count // BITS_PER_UNIT + len(regions) * self.count // KEPT_PER_UNIT)
        self.full = (1 << self.count) - 1
        masks = {region: region.absent << len(self.cells) for region in distinct}
        for region in distinct:
            for low, high in region.spans:
                masks[region] |= (1 << bisect_left(cuts, high + 1)) - (1 << bisect_left(cuts, low))
        self.masks = [masks[region] for region in regions]
        starting, ending = [0] * self.count, [0] * self.count
        for row, mask in enumerate(self.masks):
            if mask:
                starting[next(bits(mask))] |= 1 << row
                ending[mask.bit_length() - 1] |= 1 << row
        self._started_by = list(accumulate(starting, or_))
        self._ending_from = list(accumulate(reversed(ending), or_))[::-1]

    def near(self, row: int) -> int:
        """As bits, the rows that reach in between this row's first and last cell."""
        mask = self.masks[row]
        return self._started_by[mask.bit_length() - 1] & self._ending_from[next(bits(mask))] if mask else 0

    def groups(self, rows: list[int]) -> Iterator[tuple[int, list[int]]]:
        """Each cell at which the matching rows change, with those rows."""
        changes: dict[int, list[int]] = {0: []}
        for row in rows:
            for cell in bits((self.masks[row] ^ (self.masks[row] << 1)) & self.full):
                changes.setdefault(cell, []).append(row)
        self._spend(sum(map(len, changes.values())))
        matching: set[int] = set()
        for cell in sorted(changes):
            matching.symmetric_difference_update(changes[cell])
            yield cell, sorted(matching)

    def region(self, mask: int) -> Region:
        present = mask & ((1 << len(self.cells)) - 1)
        edges = list(bits(present ^ (present << 1)))
        runs = zip(edges[::2], edges[1::2], strict=True)
        return Region(
            tuple((self.cells[first][0], self.cells[end - 1][1]) for first, end in runs), mask != present
        )


class Boxes:
    def __init__(
        self, axes: Sequence[Axis], rows: Sequence[Sequence[Region]], spend: Callable[[int], None]
    ) -> None:
        self.spend = spend
        self.sides = [Side(axis, [row[at] for row in rows], spend) for at, axis in enumerate(axes)]
        self.rows = range(len(rows))

    def is_empty(self, row: int) -> bool:
        return not all(side.masks[row] for side in self.sides)

    def rivals(self, row: int) -> Iterator[int]:
        """The rows above this one that share some input with it."""
        near = (1 << row) - 1
        for side in self.sides:
            near &= side.near(row)
        for other in bits(near):
            self.spend(2 + len(self.sides) + len(self.rows) // (4 * BITS_PER_UNIT))
            if all(side.masks[row] & side.masks[other] for side in self.sides):
                yield other

    def bare(self) -> list[list[Region]]:
        """Boxes that do not overlap, and together hold all that no row does."""
        known: dict[tuple[int, ...], list[tuple[int, ...]]] = {}

        def from_side(at: int, rows: list[int]) -> list[tuple[int, ...]]:
            """Each box as its cells, in bits, on this side and the later ones."""
            self.spend(NODE + len(rows))
            if not rows or at == len(self.sides):
                return [] if rows else [tuple(side.full for side in self.sides[at:])]
            if (key := (at, *rows)) not in known:
                side, cells_by_rest = self.sides[at], defaultdict[tuple[int, ...], int](int)
                groups = [(cell, from_side(at + 1, matching)) for cell, matching in side.groups(rows)]
                for (first, rests), (end, _) in pairwise([*groups, (side.count, [])]):
                    self.spend(len(rests) * len(self.sides))
                    for rest in rests:
                        cells_by_rest[rest] |= (1 << end) - (1 << first)
                known[key] = [(cells, *rest) for rest, cells in cells_by_rest.items()]
            return known[key]

        found = from_side(0, [row for row in self.rows if not self.is_empty(row)])
        self.spend(NODE * len(found) * len(self.sides))
        return [list(map(Side.region, self.sides, box)) for box in found]

    def contains(self, outer: int, inner: int) -> bool:
        return all(side.masks[inner] & side.masks[outer] == side.masks[inner] for side in self.sides)


class Sweep:
    """Goes through the cells one input after another, keeping the rows that still match.

    `deciding` gathers the rows that come first somewhere, each with such a place. `hole` has no row.
    """

    def __init__(self, boxes: Boxes) -> None:
        self.deciding: dict[int, list[int]] = {}
        self.hole: list[Region] | None = None
        self._spend = boxes.spend
        # Cutting by the coarsest inputs first leaves the fewest groups.
        self._order = sorted(range(len(boxes.sides)), key=lambda at: boxes.sides[at].count)
        self._sides = [boxes.sides[at] for at in self._order]
        self._seen: set[tuple[int, tuple[int, ...]]] = set()
        self._tests = [self._depth_of_last_test(row) for row in boxes.rows]
        self._visit([row for row in boxes.rows if not boxes.is_empty(row)], [])

    def _depth_of_last_test(self, row: int) -> float:
        tested = (depth for depth, side in enumerate(self._sides) if side.masks[row] != side.full)
        return max(tested, default=-math.inf)

    def _visit(self, rows: list[int], cells: list[int]) -> None:
        depth = len(cells)
        self._spend(NODE + len(rows) // 2)
        sure = next((at for at, row in enumerate(rows) if self._tests[row] < depth), None)
        if sure is not None:
            rows = rows[: sure + 1]
        if not rows:
            self._found_hole(cells)
        elif sure == 0:
            self.deciding.setdefault(rows[0], cells)
        elif (sure is not None or self.hole) and all(row in self.deciding for row in rows):
            return
        elif depth == len(self._sides) - 1:
            self._last_input(rows, cells)
        elif (group := (depth, tuple(rows))) not in self._seen:
            self._seen.add(group)
            for cell, matching in self._sides[depth].groups(rows):
                self._visit(matching, [*cells, 1 << cell])

    def _last_input(self, rows: list[int], cells: list[int]) -> None:
        masks, bare = self._sides[-1].masks, self._sides[-1].full
        for row in rows:
            if won := masks[row] & bare:
                self.deciding.setdefault(row, [*cells, won])
                bare ^= won
                if not bare:
                    return
        self._found_hole([*cells, bare & -bare])

    def _found_hole(self, cells: list[int]) -> None:
        self.hole = self.hole or self.box(cells)

    def box(self, cells: list[int]) -> list[Region]:
        """`cells` are as bits, for the first few inputs in the sweep's order. The others may be anything."""
        masks = [*cells, *(side.full for side in self._sides[len(cells) :])]
        regions = {
            at: side.region(mask) for at, side, mask in zip(self._order, self._sides, masks, strict=True)
        }
        return [regions[at] for at in sorted(regions)]
