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
    nearest: int | None
    radius: float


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
        self.nearest: int | None = None
        self.radius = math.inf
        self.steps: list[Step] = []

    def measure(self, examples: Iterable[int]) -> None:
        """Of equally near examples, the first row wins, in whatever order they are met."""
        for example in examples:
            if example in self.distances:
                continue
            distance = self.distances[example] = math.dist(self.query, self.points[example])
            if self.nearest is None or (distance, example) < (self.radius, self.nearest):
                self.nearest, self.radius = example, distance

    def reaches(self, distance: float) -> bool:
        """Whether something this far from the query could beat, or tie, the nearest so far."""
        return distance <= self.radius * (1 + ROUNDING)

    def record(self, action: str, place: Any) -> None:
        self.steps.append(Step(action, place, len(self.distances), self.nearest, self.radius))
