"""The kernel (u · v)², and the three features that it stands for."""

from dataclasses import dataclass

import numpy as np

from mlviz.figures.camera import Camera, edge_on
from mlviz.figures.planes import examples, plane_panel, region_marks
from mlviz.figures.scene import Button, Dots, Key, Scene
from mlviz.figures.theme import INK
from mlviz.frame.learner_words import unsettled_note
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, View
from mlviz.geometry.contours import sides_of
from mlviz.learners.columns import Matrix
from mlviz.lessons.svm import draw
from mlviz.lessons.svm.compute import Machine, lifted
from mlviz.lessons.svm.settings import Settings
from mlviz.wording import counted

SETUP = (
    "Squaring the dot product of two examples acts as if each had the features x², y² and √2 xy."
)
CENTERED = (
    "Here x and y are measured from the cross, in the middle of the plane. Spots on opposite sides "
    "of it are lifted to the same place, so this kernel cannot tell them apart."
)


@dataclass(frozen=True)
class Result:
    machine: Machine
    # Of the flat plane in the lifted space.
    normal: Matrix
    offset: float
    numbers: Numbers


def run(settings: Settings) -> Result | NothingToLearn:
    plane = settings.plane
    if not plane.learnable:
        return NothingToLearn(plane, {"support_vectors": 0})
    points = plane.centered(plane.points)
    machine = Machine.fit(points, plane.classes, kernel="poly", degree=2, gamma=1, C=settings.cost)
    model = machine.model
    normal, offset = (
        model.dual_coef_[0] @ lifted(model.support_vectors_),
        float(model.intercept_[0]),
    )
    by_plane = lifted(points) @ normal + offset
    numbers = {
        "support_vectors": int(machine.supports.sum()),
        "right_by_kernel": int(machine.is_right.sum()),
        "right_by_plane": int(((by_plane >= 0) == plane.classes).sum()),
        "normal": normal.tolist(),
    }
    return Result(machine, normal, offset, numbers)


def show(settings: Settings, result: Result) -> View:
    plane, numbers = settings.plane, result.numbers
    raised = lifted(plane.centered(plane.points))
    high = np.maximum(np.abs(raised).max(axis=0), 1e-3) * 1.05
    middle, (x, y, z) = high * (0.5, 0.5, 0), high * (0.5, 0.5, 1)
    camera = Camera(settings.turn, settings.tilt, (x, y, z))
    offset = result.offset + result.normal @ middle
    sides = sides_of(
        lambda xy: lifted(plane.centered(xy)) @ result.normal + result.offset, plane.box
    )
    marks = [*region_marks(sides, 3), Dots([plane.box.from_unit((0.5, 0.5))], INK, "cross", 11)]
    scene = Scene(
        [
            plane_panel("svm", "The SVM's frontier", plane, [*marks, examples(plane)]),
            draw.space_panel(camera, raised - middle, plane.classes, result.normal, offset),
        ],
        "A curved frontier, and the same examples in three dimensions with a flat plane between.",
        [Key("frontier", INK)],
        buttons=[Button("See the plane edge-on", edge_on(result.normal))],
    )
    finding = (
        f"Among the lifted examples, a flat plane gets {numbers['right_by_plane']:,} of "
        f"{counted(len(plane.points), 'example')} right. The SVM found that plane without lifting "
        "any, and its frontier is that same plane, seen in x and y."
    )
    return View(
        SETUP, scene, finding, [CENTERED, unsettled_note("the SVM") * result.machine.unsettled]
    )
