"""Add a feature by hand, and see the examples lifted by it."""

from collections.abc import Sequence
from dataclasses import dataclass

from mlviz.figures.camera import Camera, edge_on
from mlviz.figures.planes import region_marks
from mlviz.figures.scene import Button, Scene
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, View
from mlviz.geometry.contours import sides_of
from mlviz.geometry.lattice import Regions
from mlviz.learners.registry import make_learner
from mlviz.learners.weights.constructed_features import LinearOnFormulas
from mlviz.lessons.features.compute import SQUARE, Lifting, accuracy, scored_on
from mlviz.lessons.features.draw import REACH, lifted_marks, square_panel
from mlviz.lessons.features.settings import ADDABLE, Settings
from mlviz.wording import percent

SETUP = (
    "A linear learner can only make one flat cut. Add a feature computed from x and y, "
    "and it lifts each example to a height."
)
RIVALS = ("svm", "tree")


@dataclass(frozen=True)
class Result:
    model: LinearOnFormulas
    regions: Regions
    numbers: Numbers


def run(settings: Settings) -> Result | NothingToLearn:
    plane = settings.plane
    if not plane.learnable:
        return NothingToLearn(plane, {"examples": len(plane.points)})
    model = LinearOnFormulas([name for id, name in ADDABLE.items() if id in settings.features])
    learners = {"linear": LinearOnFormulas(), "with_features": model}
    learners |= {id: make_learner(id, scale=False) for id in RIVALS}
    scores = {id: accuracy(learner, plane) for id, learner in learners.items()}
    numbers = {"examples": len(plane.points), "scored_on": scored_on(plane), "accuracy": scores}
    return Result(model, sides_of(model.decision_function, SQUARE), numbers)


def show(settings: Settings, result: Result) -> View:
    plane, added = settings.plane, result.model.added
    lifting = Lifting(result.model, settings.lift)
    camera = Camera(settings.turn, settings.tilt, REACH)
    score = percent(result.numbers["accuracy"]["with_features"])
    caption = f"{scored_on(plane)} {score}"
    flat = square_panel("Seen from above", plane, region_marks(result.regions, 3), caption=caption)
    height = f"a weighted mix of {', '.join(added)}" if len(added) > 1 else "".join(added)
    lifted = camera.panel(
        "lifted",
        _title(lifting, result.regions),
        lifted_marks(camera, plane, result.regions, lifting, height),
        knob="lift" if added else None,
    )
    buttons = [_toggle(settings, id) for id in ADDABLE]
    if lifting.plane:
        buttons.append(Button("Edge on", edge_on(lifting.plane[0])))
    finding = _finding(added, result.numbers)
    description = f"The examples on their plane, and in three dimensions. {finding}"
    scene = Scene([flat, lifted], description, buttons=buttons)
    return View(SETUP, scene, finding)


def _title(lifting: Lifting, regions: Regions) -> str:
    if len(regions) == 1:
        return "No cut: one class everywhere"
    if not lifting.model.added:
        return "Nothing lifts them, so the cut is a wall"
    return "Lifted, and cut by a flat plane" if lifting.stretch else "Not lifted: they lie flat"


def _toggle(settings: Settings, id: str) -> Button:
    features = [other for other in ADDABLE if (other in settings.features) != (other == id)]
    verb = "Use" if id in features else "Drop"
    return Button(f"{verb} {ADDABLE[id]}", {"features": ",".join(features)})


def _finding(added: Sequence[str], numbers: Numbers) -> str:
    score = {id: percent(value) for id, value in numbers["accuracy"].items()}
    plain = f"On x and y alone, the linear learner gets {score['linear']} of the"
    plain += f" {numbers['scored_on']} examples right"
    rivals = f"Learners that can bend, on x and y alone: SVM {score['svm']}, tree {score['tree']}."
    if not added:
        return f"{plain}. {rivals}"
    given = " and ".join(added) if len(added) < 3 else f"{len(added)} more features"
    return f"{plain}; with {given}, {score['with_features']}. {rivals}"
