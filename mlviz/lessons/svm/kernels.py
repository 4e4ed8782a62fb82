"""A frontier as the weighted vote of the support vectors, by one kernel or another."""

from dataclasses import dataclass

import numpy as np

from mlviz.figures.planes import examples, plane_panel
from mlviz.figures.reasons import reason
from mlviz.figures.scene import Key, Line, Scene
from mlviz.figures.theme import FOCUS, INK
from mlviz.figures.tiles import disc
from mlviz.frame.learner_words import unsettled_note
from mlviz.frame.plane_settings import spot
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, View
from mlviz.geometry.contours import svm_scores
from mlviz.learners.columns import Matrix
from mlviz.lessons.svm import draw
from mlviz.lessons.svm.compute import Machine
from mlviz.lessons.svm.settings import KERNELS, Settings
from mlviz.wording import counted, figure, named, percent

SETUPS = {
    "linear": "Support vectors vote for their classes. The linear kernel makes that vote a line.",
    "poly": "Support vectors vote for their classes. The polynomial kernel lets that vote bend.",
    "rbf": "Support vectors vote for their classes. With the RBF kernel, each vote fades with "
    "distance.",
}


@dataclass(frozen=True)
class Result:
    machine: Machine
    scores: Matrix
    numbers: Numbers


def run(settings: Settings) -> Result | NothingToLearn:
    plane = settings.plane
    if not plane.learnable:
        return NothingToLearn(plane, {"support_vectors": 0})
    knobs = {"gamma": settings.value("gamma"), "degree": settings.degree, "coef0": 1}
    machine = Machine.fit(
        plane.points, plane.classes, kernel=settings.kernel, C=settings.cost, **knobs
    )
    # Those are the first class's scores.
    (scores,) = svm_scores(machine.model, plane.box, draw.TICKS, draw.TICKS)
    numbers = {
        "support_vectors": int(machine.supports.sum()),
        "weights": sorted(machine.weights[machine.supports].tolist(), reverse=True),
        "train_accuracy": float(machine.is_right.mean()),
        "test_accuracy": machine.test_accuracy(plane),
    }
    return Result(machine, -scores, numbers)


def show(settings: Settings, result: Result) -> View:
    plane, machine, numbers = settings.plane, result.machine, result.numbers
    rows = np.argsort(-machine.weights, kind="stable")[: numbers["support_vectors"]]
    picked = settings.picked if settings.picked <= len(rows) else 0
    marks = [*draw.curved_marks(plane.box, result.scores), *draw.weighted_rings(plane, machine)]
    legend = [Key("support vector, by weight", INK, "ring"), draw.EDGE]
    finding = _finding(numbers, len(plane.points))
    if picked:
        row = rows[picked - 1]
        marks.append(draw.pin(plane.points[row]))
        name, weight = named(plane.class_names[plane.classes[row]]), figure(machine.weights[row])
        finding = (
            f"The support vector in the pink ring votes for {name}, with a weight of {weight}."
        )
        if settings.kernel == "rbf":
            half = np.sqrt(np.log(2) / settings.value("gamma"))
            marks.append(Line(disc(half, plane.points[row]).exterior, FOCUS, 2, "dot"))
            legend.append(Key("where its vote has faded to half", FOCUS, "dot"))
    why = reason(machine.model, plane, np.array(spot(settings.why))) if settings.why else None
    marks += [examples(plane), *(why.marks if why else ())]
    title = f"{KERNELS[settings.kernel]} kernel"
    scene = Scene(
        [
            plane_panel("svm", title, plane, marks, note=why.text if why else ""),
            draw.weights_panel(machine.weights[rows], plane.classes[rows], settings.cost, picked),
        ],
        "An SVM's frontier and margin, and the weight of each support vector.",
        legend,
        probe="why",
        columns=1,
        lead=0.7,
    )
    return View(
        SETUPS[settings.kernel], scene, finding, [unsettled_note("the SVM") * machine.unsettled]
    )


def _finding(numbers: Numbers, count: int) -> str:
    voters = f"{numbers['support_vectors']:,} of the {counted(count, 'example')} have a vote."
    told = f"{voters} It gets {percent(numbers['train_accuracy'])} of the training examples right"
    if numbers["test_accuracy"] is None:
        return f"{told}."
    return f"{told}, and {percent(numbers['test_accuracy'])} of the test examples."
