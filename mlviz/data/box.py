"""The box that a picture shows. Shapes are built in a unit square, where rounding is kind."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np
import shapely

from mlviz.data.patterns import Floats
from mlviz.errors import InputError

UNIT_SQUARE = shapely.box(0, 0, 1, 1)
NOTHING = shapely.Polygon()


class Box(NamedTuple):
    x_min: float
    y_min: float
    x_max: float
    y_max: float

    @classmethod
    def of(cls, bounds: Any) -> Self:
        edges = np.asarray(bounds, dtype=float)
        if edges.shape != (4,) or not np.isfinite(edges).all() or (edges[2:] <= edges[:2]).any():
            raise InputError(
                "The bounds must be four finite numbers (x_min, y_min, x_max, y_max), "
                "each minimum below its maximum."
            )
        return cls(*edges.tolist())

    @property
    def corner(self) -> Floats:
        return np.array([self.x_min, self.y_min])

    @property
    def size(self) -> Floats:
        return np.array([self.x_max - self.x_min, self.y_max - self.y_min])

    @property
    def area(self) -> float:
        return float(self.size.prod())

    @property
    def polygon(self) -> shapely.Polygon:
        return shapely.box(*self)

    def to_unit(self, points: Any) -> Floats:
        return (np.asarray(points, dtype=float) - self.corner) / self.size

    def from_unit(self, points: Any) -> Floats:
        return self.corner + np.asarray(points, dtype=float) * self.size

    def meeting(self, conditions: Iterable[tuple[int, float, bool]]) -> shapely.Polygon:
        """The part that a rule covers. Each condition is (feature, threshold, whether above it)."""
        low, high = list(self[:2]), list(self[2:])
        for feature, threshold, above in conditions:
            if above:
                low[feature] = max(low[feature], threshold)
            else:
                high[feature] = min(high[feature], threshold)
        return shapely.box(*low, *high) if low[0] < high[0] and low[1] < high[1] else NOTHING


def areas_only(shape: shapely.Geometry) -> shapely.Geometry:
    """Drops the stray lines and points that clipping leaves where shapes merely touch."""
    if isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        return shape
    parts = shapely.get_parts(shapely.get_parts(shape))
    return shapely.MultiPolygon([part for part in parts if isinstance(part, shapely.Polygon)])


def valid(shape: shapely.Geometry) -> shapely.Geometry:
    """Mends the pinches that rounding leaves, which would make later set operations fail."""
    return shape if shape.is_valid else areas_only(shapely.make_valid(shape))
