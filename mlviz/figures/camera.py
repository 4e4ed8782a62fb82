"""Three dimensions drawn into a flat panel, as seen from an eye that the visitor drags."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.data.patterns import Classes
from mlviz.figures.scene import Dots, Handle, Label, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, CLASS_SHAPES, FOCUS
from mlviz.learners.columns import Matrix

# The panel's coordinates are degrees of turn and tilt, so that its handle sets both directly.
ANGLES = Box(0, -10, 360, 90)
ASPECT = 1.2
MARGIN = 1.06
DEPTH_LAYERS = 6
CORNERS = np.array(list(product([-1.0, 1.0], repeat=3)))
EDGES = np.array([(a, b) for a, b in combinations(CORNERS, 2) if (a != b).sum() == 1])


@dataclass(frozen=True)
class Camera:
    """A parallel projection of the block from `-reach` to `reach`, whose third axis is up."""

    turn: float
    tilt: float
    reach: tuple[float, float, float]

    @property
    def axes(self) -> Matrix:
        """Unit vectors: to the right of the screen, up it, and out of it toward the eye."""
        turn, tilt = np.radians([self.turn, self.tilt])
        right = [np.cos(turn), np.sin(turn), 0]
        out = [np.sin(turn) * np.cos(tilt), -np.cos(turn) * np.cos(tilt), np.sin(tilt)]
        return np.array([right, np.cross(out, right), out])

    def project(self, points: Any) -> Matrix:
        """Panel coordinates of an array of any shape whose last axis is x, y, z."""
        # The scale ignores the turn, so that the picture keeps its size as it spins.
        radius, tilt = np.hypot(*self.reach[:2]), np.radians(self.tilt)
        half = max(radius / ASPECT, radius * abs(np.sin(tilt)) + self.reach[2] * np.cos(tilt))
        screen = np.asarray(points) @ self.axes[:2].T / (MARGIN * half * np.array([ASPECT, 1]))
        return ANGLES.from_unit((screen + 1) / 2)

    def cloud(self, points: Matrix, classes: Classes, size: float) -> list[Mark]:
        """Dots in their class's color and shape. Nearer ones are larger, and drawn on top."""
        nearness = (points @ self.axes[2] / np.linalg.norm(self.reach) + 1) / 2
        layers, spots = (nearness * DEPTH_LAYERS).astype(int), self.project(points)
        return [
            Dots(
                spots[(layers == layer) & (classes == c)],
                CLASS_COLORS[c],
                CLASS_SHAPES[c],
                size * (0.75 + 0.5 * layer / DEPTH_LAYERS),
            )
            for layer, c in sorted(set(zip(layers.tolist(), classes.tolist(), strict=True)))
        ]

    def drape(self, lines: shapely.Geometry, place: Callable[[Matrix], Matrix]) -> shapely.Geometry:
        """Flat shapely lines laid on a surface: `place` takes n x 2 points to n x 3."""
        return shapely.transform(lines, lambda flat: self.project(place(flat)))

    def plane(self, normal: Matrix, offset: float) -> shapely.Geometry:
        """The part of the plane normal · point + offset = 0 that lies inside the block."""
        edges = EDGES * self.reach
        sides = edges @ normal + offset
        crossed = (sides[:, 0] > 0) != (sides[:, 1] > 0)
        (start, end), (before, after) = edges[crossed].swapaxes(0, 1), sides[crossed].T
        corners = start + (before / (before - after))[:, None] * (end - start)
        return shapely.MultiPoint(self.project(corners)).convex_hull

    def label(self, point: Any, text: str, **style: Any) -> Label:
        x, y = self.project(point)
        return Label(x, y, text, **style)

    def panel(self, id: str, title: str, marks: Sequence[Mark], **more: Any) -> Panel:
        """Dragging in it changes the settings `turn` and `tilt`."""
        inward = (0, 24 if self.tilt < 0 else -24)
        hint = Label(np.clip(self.turn, 30, 330), self.tilt, "drag to turn", FOCUS, shift=inward)
        eye = Handle(self.turn, self.tilt, ("turn", "tilt"))
        return Panel(id, title, ANGLES, [*marks, hint, eye], aspect=ASPECT, **more)


def edge_on(normal: Matrix) -> dict[str, float]:
    """The level view from which a plane looks like a line."""
    return {"turn": round(float(np.degrees(np.arctan2(normal[1], normal[0]))) % 180, 1), "tilt": 0}
