"""The hash grid: file each example under its square, then open squares outward from the query."""

import heapq
import math
from collections.abc import Iterator
from typing import Any

from mlviz.errors import InputError
from mlviz.learners.neighbors.search.trace import Point, Search, as_points

Cell = tuple[int, ...]


class HashGrid:
    """Empty cells take no room, but take time to look up: let `width` give a few examples each."""

    def __init__(self, examples: Any, width: float) -> None:
        if not 0 < width < math.inf:
            raise InputError("The width of a cell must be a finite number above 0.")
        self.points, self.width = as_points(examples), width
        self.table: dict[Cell, list[int]] = {}
        for example, point in enumerate(self.points):
            self.table.setdefault(self.cell_of(point), []).append(example)
        # No example lies outside the block of cells between these two.
        self.first = tuple(map(min, zip(*self.table, strict=True)))
        self.last = tuple(map(max, zip(*self.table, strict=True)))

    def cell_of(self, point: Point) -> Cell:
        return tuple(int(value // self.width) for value in point)

    def corners(self, cell: Cell) -> tuple[Point, Point]:
        return tuple(i * self.width for i in cell), tuple((i + 1) * self.width for i in cell)

    def search(self, query: Any) -> Search:
        search = Search(self.points, query)
        start = _clamped(self.cell_of(search.query), self.first, self.last)
        # The cells beside those already opened, nearest first.
        waiting, seen = [(0.0, start)], {start}
        while waiting:
            gap, cell = heapq.heappop(waiting)
            if not search.reaches(gap):
                break  # Every other cell is at least as far.
            search.measure(self.table.get(cell, ()))
            search.record("measure", cell)
            for other in self._beside(cell):
                if other not in seen:
                    seen.add(other)
                    closest = _clamped(search.query, *self.corners(other))
                    heapq.heappush(waiting, (math.dist(search.query, closest), other))
        return search

    def _beside(self, cell: Cell) -> Iterator[Cell]:
        for feature, place in enumerate(cell):
            for other in (place - 1, place + 1):
                if self.first[feature] <= other <= self.last[feature]:
                    yield (*cell[:feature], other, *cell[feature + 1 :])


def _clamped(point: tuple[Any, ...], low: tuple[Any, ...], high: tuple[Any, ...]) -> Any:
    """The spot between the two corners that is closest to `point`."""
    return tuple(map(min, map(max, point, low), high))
