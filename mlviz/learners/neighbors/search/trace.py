"""What every search keeps: the nearest example so far, and a record of its own steps."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from mlviz.errors import InputError

Point = tuple[float, ...]
# Distances that differ by less than this share of themselves may differ only by rounding.
ROUNDING = 1e-12


class Step(NamedTuple):
    action: str
    # Where it happened: a node of the tree, a cell of the grid, or an example on the walk.
    place: Any
    # How things stood afterwards.
    computed: int
    tied: tuple[int, ...]
    radius: float

    @property
    def nearest(self) -> int | None:
        return min(self.tied, default=None)


def as_points(examples: Any) -> list[Point]:
    rows = np.asarray(examples, dtype=float)
    if rows.ndim != 2 or not rows.size or not np.isfinite(rows).all():
        raise InputError("A search needs at least one example, each a row of finite numbers.")
    return [tuple(row) for row in rows.tolist()]


class Search:
    """One query's search. Anything nearer than the nearest so far lies within `radius` of it."""

    def __init__(self, points: Sequence[Point], query: Iterable[float]) -> None:
        self.points, self.query = points, tuple(map(float, query))
        if len(self.query) != len(points[0]) or not all(map(math.isfinite, self.query)):
            raise InputError("The query needs one finite number for each feature.")
        # By example, in the order measured. No distance is computed twice.
        self.distances: dict[int, float] = {}
        # The nearest so far and all that are as near, but for rounding, in the order measured.
        self.tied: tuple[int, ...] = ()
        self.radius = math.inf
        self.steps: list[Step] = []

    @property
    def nearest(self) -> int | None:
        """Of equally near examples, the first row wins, in whatever order they are met."""
        return min(self.tied, default=None)

    def measure(self, examples: Iterable[int]) -> None:
        for example in examples:
            if example in self.distances:
                continue
            distance = self.distances[example] = math.dist(self.query, self.points[example])
            if distance < self.radius:
                self.radius = distance
                self.tied = tuple(e for e in self.tied if self.reaches(self.distances[e]))
            if self.reaches(distance):
                self.tied += (example,)

    def reaches(self, distance: float) -> bool:
        """Whether something this far from the query could beat, or tie, the nearest so far."""
        return distance <= self.radius * (1 + ROUNDING)

    def record(self, action: str, place: Any) -> None:
        self.steps.append(Step(action, place, len(self.distances), self.tied, self.radius))
