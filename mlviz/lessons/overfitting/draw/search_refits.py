"""One search's row: the rules of one fit, where all its fits go wrong, and by how much."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from mlviz.data.patterns import Classes, Floats
from mlviz.figures.planes import class_areas, class_dots
from mlviz.figures.scene import Area, Dots, Key, Label, Line, Mark, Panel
from mlviz.figures.theme import BIAS, INK, MUTED, VARIANCE
from mlviz.geometry.box import Box
from mlviz.learners.rules.rule_set import Condition
from mlviz.lessons.overfitting.compute.search_refits import Refits

MAP_KEYS = (Key("most fits wrong", BIAS, "x"), Key("fits disagree", VARIANCE, "circle"))
BAR_COLORS = {"bias": BIAS, "variance": VARIANCE, "error": INK}
SHADES = 5


def rule_box(rule: Sequence[Condition], box: Box) -> shapely.Polygon:
    edges = list(box)
    for feature, threshold, above in rule:
        side, tighter = (feature, max) if above else (feature + 2, min)
        edges[side] = tighter(edges[side], threshold)
    return shapely.box(*edges)


def rules_marks(
    rules: Sequence[Sequence[Condition]], points: Floats, classes: Classes, box: Box
) -> list[Mark]:
    boxes = [rule_box(rule, box) for rule in rules]
    covered = shapely.union_all(boxes)
    return [
        *class_areas({0: box.polygon - covered, 1: covered}),
        Line(shapely.MultiPolygon(boxes), width=1.2),
        *class_dots(points, classes, 6),
    ]


def map_marks(refits: Refits, points: Floats) -> list[Mark]:
    """A test point is the bluer the more evenly the fits split on it."""
    shades = np.rint(2 * SHADES * refits.straying)
    return [
        Dots(points[shades == 0], MUTED, size=3, opacity=0.25),
        *(
            Dots(points[shades == shade], VARIANCE, size=5, opacity=(shade / SHADES) ** 1.5)
            for shade in range(1, SHADES + 1)
        ),
        Dots(points[refits.biased], BIAS, "x", 5.5),
    ]


def bars_panel(id: str, shares: Mapping[str, float], widest: float) -> Panel:
    marks: list[Mark] = []
    for row, (name, color) in enumerate(reversed(BAR_COLORS.items())):
        marks += [
            Area(shapely.box(0, row + 0.1, shares[name], row + 0.5), color, 0.85),
            Label(0, row + 0.73, f"{shares[name]:.1%} {name}", INK, 22, "start", shift=(5, 0)),
        ]
    marks.append(Line([[0, 0], [0, len(BAR_COLORS)]], MUTED, 2))
    box = Box(0, 0, max(1.03 * widest, 0.01), len(BAR_COLORS))
    return Panel(id, "Over all the test examples", box, marks, aspect=1.35)
