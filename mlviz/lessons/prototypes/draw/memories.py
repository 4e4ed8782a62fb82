"""What a learner remembers of the examples that have arrived, and the regions that follow."""

import numpy as np
import shapely

from mlviz.data.plane import Plane
from mlviz.figures.planes import class_dots, region_marks
from mlviz.figures.scene import Dots, Label, Line, Mark
from mlviz.figures.theme import FOCUS, MUTED
from mlviz.geometry.box import Box, areas_only, valid
from mlviz.geometry.lattice import Regions
from mlviz.geometry.voronoi import distinct, euclidean_cells
from mlviz.learners.columns import Matrix, Rows
from mlviz.learners.neighbors.instance_based import Step
from mlviz.lessons.prototypes.compute.arrivals import Clustering, Stream


def nearest_regions(points: Matrix, classes: Rows, box: Box) -> Regions:
    """Where each class has the nearest point. Of several on one spot, the first counts."""
    sites, owner = distinct(points)
    labels = classes[np.unique(owner, return_index=True)[1]]
    frame = box.polygon
    cells = euclidean_cells(sites, frame)
    merged = {c: shapely.coverage_union_all(cells[labels == c]) for c in set(labels.tolist())}
    clipped = {c: areas_only(valid(shape).intersection(frame)) for c, shape in merged.items()}
    return {c: shape for c, shape in clipped.items() if shape.area > 0}


def _forgotten(points: Matrix) -> Dots:
    return Dots(points, MUTED, size=3, opacity=0.55)


def memory_marks(stream: Stream, step: Step, arrived: int) -> list[Mark]:
    """Solid if it predicts, hollow if it is only stored, and ringed if its label was flipped."""
    points, classes = stream.plane.points, stream.plane.classes
    size = 9 if arrived <= 60 else 7 if arrived <= 300 else 5
    on_trial = np.setdiff1d(step.kept, step.used)
    flipped = step.kept[stream.flipped[step.kept]]
    box = Box(*stream.plane.bounds)
    return [
        *region_marks(nearest_regions(points[step.used], classes[step.used], box), 1.4),
        _forgotten(np.delete(points[:arrived], step.kept, axis=0)),
        *class_dots(points[on_trial], classes[on_trial], size - 1, hollow=True),
        *class_dots(points[step.used], classes[step.used], size),
        Dots(points[flipped], size=2 * size, hollow=True, opacity=0.8),
    ]


def arrival_marks(plane: Plane, row: int, judge: int | None, fate: str, used: Rows) -> list[Mark]:
    """The newest example, the stored one that judged it, and what became of it."""
    spot = plane.points[row]
    marks: list[Mark] = [] if judge is None else [Line(plane.points[[row, judge]], FOCUS, 2.5)]
    across, up = Box(*plane.bounds).to_unit(spot)
    label = Label(
        spot[0],
        spot[1],
        fate,
        FOCUS,
        19,
        "start" if across < 0.25 else "end" if across > 0.75 else "middle",
        bold=True,
        shift=(0, 24 if up < 0.8 else -24),
    )
    return [
        *marks,
        Dots(spot, FOCUS, size=28, opacity=0.3),
        Dots(spot, FOCUS, size=28, hollow=True),
        *class_dots([spot], [plane.classes[row]], 11, hollow=row not in used),
        label,
    ]


def dropped_marks(points: Matrix) -> list[Mark]:
    return [Dots(points, FOCUS, "x", 14)]


def cluster_marks(plane: Plane, clusters: Clustering, arrived: int) -> list[Mark]:
    return [
        *region_marks(nearest_regions(clusters.points, clusters.classes, Box(*plane.bounds)), 1.4),
        _forgotten(plane.points[:arrived]),
        *class_dots(clusters.points, clusters.classes, 12),
    ]
