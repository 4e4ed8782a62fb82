"""What a learner remembers of the examples that have arrived, and the regions that follow."""

from typing import Any

import numpy as np

from mlviz.data.box import Box
from mlviz.data.plane import Plane
from mlviz.figures.planes import class_dots, examples, region_marks
from mlviz.figures.scene import Area, Dots, Label, Line, Mark
from mlviz.figures.theme import FOCUS, MUTED, PAPER
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import regions
from mlviz.geometry.voronoi import distinct
from mlviz.learners.columns import Matrix, Rows
from mlviz.learners.neighbors.instance_based import Step
from mlviz.learners.neighbors.knn import KNN
from mlviz.lessons.prototypes.compute.arrivals import Clustering, Stream


def nearest_regions(points: Matrix, classes: Rows, box: Box) -> Regions:
    """Where each class has the nearest point. Of several on one spot, the first counts."""
    first = np.unique(distinct(points)[1], return_index=True)[1]
    return regions(KNN(1, scale=False).fit(points[first], classes[first]), box)


def _forgotten(points: Matrix) -> Dots:
    return Dots(points, MUTED, size=3, opacity=0.55)


def pale_examples(plane: Plane) -> list[Mark]:
    """All the examples, to edit. Those that have arrived are drawn again over them."""
    return [examples(plane), Area(plane.box.polygon, PAPER, 0.7)]


def memory_marks(stream: Stream, step: Step, arrived: int) -> list[Mark]:
    """Solid if it predicts, hollow if it is only stored, and ringed if its label was flipped."""
    points, classes = stream.plane.points, stream.plane.classes
    size = 9 if arrived <= 60 else 7 if arrived <= 300 else 5
    on_trial = np.setdiff1d(step.kept, step.used)
    flipped = step.kept[stream.flipped[step.kept]]
    box = stream.plane.box
    return [
        *region_marks(nearest_regions(points[step.used], classes[step.used], box), 1.4),
        _forgotten(np.delete(points[:arrived], step.kept, axis=0)),
        *class_dots(points[on_trial], classes[on_trial], size - 1, hollow=True),
        *class_dots(points[step.used], classes[step.used], size),
        Dots(points[flipped], size=2 * size, hollow=True, opacity=0.8),
    ]


def arrival_marks(plane: Plane, row: int, step: Step, fate: str) -> list[Mark]:
    """The newest example, the stored one whose class was the guess, and what became of it."""
    spot = plane.points[row]
    marks: list[Mark] = []
    if step.neighbor is not None:
        # The guess came before the update, which may have put the guesser out of use.
        dash = "solid" if step.neighbor in step.used else "dot"
        marks.append(Line(plane.points[[row, step.neighbor]], FOCUS, 2.5, dash))
    look: dict[str, Any] = (
        {"hollow": row not in step.used} if row in step.kept else {"opacity": 0.45}
    )
    across, up = plane.box.to_unit(spot)
    anchor: Any = "start" if across < 0.25 else "end" if across > 0.75 else "middle"
    label = Label(spot[0], spot[1], fate, FOCUS, 19, anchor, True, (0, 24 if up < 0.8 else -24))
    return [
        *marks,
        Dots(spot, FOCUS, size=28, opacity=0.3),
        Dots(spot, FOCUS, size=28, hollow=True),
        *class_dots([spot], [plane.classes[row]], 11, **look),
        label,
    ]


def cluster_marks(plane: Plane, clusters: Clustering, arrived: int) -> list[Mark]:
    return [
        *region_marks(nearest_regions(clusters.points, clusters.classes, plane.box), 1.4),
        _forgotten(plane.points[:arrived]),
        *class_dots(clusters.points, clusters.classes, 12),
    ]
