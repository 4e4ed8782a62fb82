"""k-NN and an SVM with the same kernel: only the SVM gives each example a weight of its own."""

from dataclasses import dataclass

import numpy as np
from sklearn.svm import SVC

from mlviz.data.box import Box
from mlviz.data.plane import Plane
from mlviz.figures.planes import class_areas, class_dots, class_legend, plane_panel
from mlviz.figures.scene import Key, Line, Mark, Panel, Scene
from mlviz.figures.theme import FOCUS, MUTED
from mlviz.frame.learner_words import k_notes, unsettled_note
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, View
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders, regions
from mlviz.learners.columns import Matrix
from mlviz.learners.evidence import PairScore, svm_worst_pair
from mlviz.learners.neighbors.knn import KNN, Tally
from mlviz.learners.registry import last_step, make_learner, ran_out_of_steps
from mlviz.lessons.neighbors.draw.votes import spokes, weighted_dots
from mlviz.lessons.neighbors.query import finest_grid, query_handle, query_in, whatever_the_query
from mlviz.lessons.neighbors.settings import Settings
from mlviz.lessons.neighbors.words import all_of

# The most weight that one example can get.
C = 10
SAY = (
    "An example's say is its weight times the Gaussian of its distance. "
    "In k-NN, only the neighbors have a say."
)


@dataclass(frozen=True)
class Fits:
    box: Box
    knn: KNN
    svm: SVC
    # Each example's weight in the SVM; among several classes, its largest against any other.
    weights: Matrix
    regions: dict[str, Regions]


@dataclass(frozen=True)
class Result:
    fits: Fits
    query: Matrix
    tally: Tally
    pair: PairScore
    numbers: Numbers


def _around(plane: Plane) -> Box:
    """The part of the plane that has examples, so that two panels fit side by side."""
    box = plane.box
    left, right = plane.points[:, 0].min(), plane.points[:, 0].max()
    margin = max(0.06 * box.size[1], (box.size[1] - (right - left)) / 2)
    return box._replace(x_min=max(box.x_min, left - margin), x_max=min(box.x_max, right + margin))


def _fit(settings: Settings) -> Fits:
    plane = settings.plane
    knn = KNN(settings.k, scale=False, kernel="gaussian", width=settings.width)
    svm = last_step(make_learner("svm", C=C, gamma=0.5 / settings.width**2))
    box = _around(plane)
    shapes = {
        id: regions(model.fit(plane.points, plane.classes), box, finest_grid(settings))
        for id, model in (("knn", knn), ("svm", svm))
    }
    weights = np.zeros(len(plane.points))
    weights[svm.support_] = np.abs(svm.dual_coef_).max(axis=0)
    return Fits(box, knn, svm, weights, shapes)


def run(settings: Settings) -> Result | NothingToLearn:
    plane = settings.plane
    if not plane.learnable:
        return NothingToLearn(plane, {"examples": len(plane.points)})
    fits = whatever_the_query(settings, _fit)
    query, names = query_in(fits.box, settings), plane.class_names
    (tally,), answer = fits.knn.tallies(query[None]), fits.svm.predict(query[None])[0]
    numbers = {
        "examples": len(fits.weights),
        "support_vectors": len(fits.svm.support_),
        "lightest": float(fits.weights[fits.svm.support_].min()),
        "heaviest": float(fits.weights.max()),
        "answers": {"knn": names[fits.knn.classes_[tally.winner]], "svm": names[answer]},
    }
    return Result(fits, query, tally, svm_worst_pair(fits.svm, query, answer), numbers)


def show(settings: Settings, result: Result) -> View:
    fits, plane, numbers = result.fits, settings.plane, result.numbers
    size = 10 if len(plane.points) <= 100 else 6

    def panel(id: str, title: str, rows: np.ndarray, says: Matrix, dots: list[Mark]) -> Panel:
        marks = [
            *class_areas(fits.regions[id], 0.12),
            Line(borders(fits.regions[id]), MUTED, 1),
            *spokes(result.query, plane.points[rows], plane.classes[rows], says),
            *dots,
            query_handle(result.query),
        ]
        caption, knob = f"says {numbers['answers'][id]}", "k" if id == "knn" else None
        return plane_panel(id, title, plane, marks, box=fits.box, caption=caption, knob=knob)

    equal: list[Mark] = [*class_dots(plane.points, plane.classes, size)]
    weighted = weighted_dots(plane.points, plane.classes, fits.weights, 2 * size)
    knn = panel("knn", "k-NN: equal weights", result.tally.rows, result.tally.votes, equal)
    svm = panel("svm", "SVM: learned weights", result.pair.rows, abs(result.pair.pulls), weighted)
    scene = Scene(
        [knn, svm],
        "The same examples twice: of one size for k-NN, and sized by their weights for an SVM.",
        [
            *class_legend(plane.class_names),
            Key("weight 0", MUTED, "ring"),
            Key("query", FOCUS, "circle"),
        ],
    )
    notes = [SAY, *k_notes(settings.k, len(plane.points))]
    if len(fits.svm.classes_) > 2:
        notes.append(
            "The SVM judges classes in pairs. An example's weight here is its largest in any pair, "
            "and the lines show the winner's closest contest."
        )
    if ran_out_of_steps(fits.svm):
        notes.append(unsettled_note("the SVM"))
    setup = (
        "Drag the pink query. A larger marker has more weight; a thicker line has more say here."
    )
    return View(setup, scene, _finding(numbers), notes)


def _finding(numbers: Numbers) -> str:
    examples, kept = numbers["examples"], numbers["support_vectors"]
    lightest, heaviest = (
        np.format_float_positional(numbers[end], 2, fractional=False, trim="-")
        for end in ("lightest", "heaviest")
    )
    weights = f"with weights from {lightest} to {heaviest}"
    if lightest == heaviest:
        weights = f"and here each weighs {heaviest}"
    keeps = "them too," if kept == examples else f"{kept:,}"
    return (
        f"k-NN keeps {all_of(examples, 'example')} as equals. "
        f"The SVM keeps {keeps} as support vectors, {weights}."
    )
