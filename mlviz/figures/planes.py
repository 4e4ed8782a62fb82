"""The marks that every picture of classes on a plane is made of."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlviz.data.box import Box
from mlviz.data.drawing import encode_points
from mlviz.data.plane import Plane
from mlviz.figures.scene import Area, Axis, Dots, Editor, Examples, Key, Line, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, CLASS_SHAPES, TEST
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders

# In square pixels, as on a lecture hall's screen.
LARGE_PICTURE = 1400 * 700


def class_dots(points: Any, classes: Any, size: float = 8, **style: Any) -> list[Dots]:
    points, classes = np.asarray(points), np.asarray(classes)
    return [
        Dots(points[classes == c], CLASS_COLORS[c], CLASS_SHAPES[c], size, **style)
        for c in np.unique(classes).astype(int)
    ]


def class_legend(names: Sequence[str]) -> list[Key]:
    return [Key(*style) for style in zip(names, CLASS_COLORS, CLASS_SHAPES, strict=False)]


def class_areas(shapes: Regions, opacity: float = 0.22) -> list[Mark]:
    """Regions whose labels are class numbers."""
    return [Area(shape, CLASS_COLORS[int(c)], opacity) for c, shape in shapes.items()]


def class_tiles(tiles: Any, classes: Any, opacity: float) -> list[Mark]:
    """An array of polygons, each in its class's color."""
    return class_areas({c: tiles[classes == c] for c in np.unique(classes)}, opacity)


def region_marks(shapes: Regions, width: float = 1.8) -> list[Mark]:
    """Tinted regions and the frontier between them."""
    return [*class_areas(shapes), Line(borders(shapes), width=width)]


def plane_axes(plane: Plane) -> tuple[Axis, Axis]:
    x, y = (Axis(f.name, float(f.low), float(f.span)) for f in plane.features)
    return x, y


def examples(plane: Plane) -> Examples:
    return Examples(plane.points, plane.classes)


def marker_size(count: int, panels: int = 1) -> float:
    """As the canvas draws examples, which shrink as their count grows."""
    return float(np.clip(0.36 * np.sqrt(LARGE_PICTURE / panels / max(count, 1)), 4.5, 12))


def ring_size(count: int, panels: int = 1) -> float:
    """Wide enough to show around a marker."""
    return round(1.3 * marker_size(count, panels) + 4)


def held_out_rings(plane: Plane) -> list[Dots]:
    """Marks the examples on show that `Plane.with_test_set` kept out of training."""
    return [Dots(plane.test_points, TEST, size=19, hollow=True)] if plane.held_out else []


def held_out_legend(plane: Plane) -> list[Key]:
    return [Key("held out to test", TEST, "ring")] if plane.held_out else []


def plane_panel(id: str, title: str, plane: Plane, marks: Sequence[Mark], **more: Any) -> Panel:
    """`more` goes to the Panel, and may override its box or the count of examples fitted."""
    more = {"box": plane.box, "axes": plane_axes(plane), "fitted": len(plane.points), **more}
    return Panel(id, title, marks=marks, **more)


def plane_editor(setting: str, base: Plane) -> Editor:
    """Lets the visitor edit `base`, the plane before any drawing."""
    unit_points = base.box.to_unit(base.points)
    own = encode_points(unit_points, base.classes)
    width = base.box.size[0] / Box(*base.untrimmed or base.bounds).size[0]
    return Editor(setting, own, base.class_names, lambda text: base.edited(text).table(), width)
