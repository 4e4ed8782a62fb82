"""A tree's leaves on the plane."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from mlviz.figures.planes import class_areas, class_dots, class_legend
from mlviz.figures.scene import Area, Axis, Key, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, MUTED, PAPER
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders
from mlviz.learners.trees.pruning import Nodes
from mlviz.lessons.overfitting.compute.tiled_trees import Patchwork
from mlviz.lessons.overfitting.compute.tree_sizes import Study

CLASS_KEYS = class_legend("AB")
REFUTED_KEY = Key("leaf wrong on most of its test examples", FOCUS, "area")
AXES = Axis("x"), Axis("y")


def grid_lines(patchwork: Patchwork) -> Line:
    columns, rows = patchwork.picks.shape
    upright = [[(x, 0), (x, 1)] for x in np.linspace(0, 1, columns + 1)]
    level = [[(0, y), (1, y)] for y in np.linspace(0, 1, rows + 1)]
    return Line(patchwork.box.from_unit(upright + level), MUTED, 1, opacity=0.35)


def leaf_marks(study: Study, leaves: Nodes) -> list[Mark]:
    refuted = shapely.union_all(study.cells[study.test.refuted(leaves)])
    outlines = Line(shapely.multipolygons(study.cells[leaves]), MUTED, 1, opacity=0.6)
    # Bare paper first, or the class's color would change the pink.
    return [Area(refuted, PAPER, 1), Area(refuted, FOCUS, 0.4), outlines]


def tree_panel(
    study: Study, regions: Regions, over: Sequence[Mark], title: str, errors: Mapping[str, float]
) -> Panel:
    marks = [
        *class_areas(regions),
        *over,
        Line(borders(regions), width=2.2),
        *class_dots(study.points, study.classes, 8 if len(study.points) <= 300 else 6),
    ]
    caption = "error: " + " · ".join(f"{name} {error:.1%}" for name, error in errors.items())
    return Panel("tree", title, study.box, marks, AXES, caption=caption, fitted=len(study.points))
