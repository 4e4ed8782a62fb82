"""Why a fitted learner answers as it does at one spot: marks to draw, and a sentence."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from mlviz.data.plane import Plane
from mlviz.figures.scene import Area, Dots, Line, Mark
from mlviz.figures.theme import CLASS_COLORS, FOCUS
from mlviz.geometry.voronoi import ball
from mlviz.learners.columns import Matrix
from mlviz.learners.evidence import svm_worst_pair, tree_path
from mlviz.learners.naive_bayes import NaiveBayes
from mlviz.learners.neighbors.knn import KNN
from mlviz.wording import percent


@dataclass(frozen=True)
class Reason:
    marks: list[Mark]
    text: str


def reason(model: Any, plane: Plane, spot: Matrix) -> Reason:
    answer = int(model.predict([spot])[0])
    if isinstance(model, KNN):
        found = _neighbors(model, plane, spot)
    elif isinstance(model, NaiveBayes):
        found = _likelihoods(model, plane, spot)
    elif isinstance(model, DecisionTreeClassifier):
        found = _path(model, plane, spot)
    elif isinstance(model, SVC):
        found = _support(model, plane, spot, answer)
    elif hasattr(model, "predict_proba"):
        found = Reason([], f"Probability {percent(model.predict_proba([spot]).max())}")
    else:
        found = Reason([], "So does the first rule that fits.")
    pin = Dots([spot], FOCUS, "x", 13)
    return Reason([*found.marks, pin], f"Says {plane.class_names[answer]}. {found.text}")


def _spokes(spot: Matrix, points: Any, width: float = 1.5) -> Line:
    return Line([[spot, point] for point in points], FOCUS, width)


def _neighbors(model: KNN, plane: Plane, spot: Matrix) -> Reason:
    ((rows, distances),) = model.neighbors([spot])
    votes = np.bincount(plane.classes[rows])
    tally = ", ".join(f"{plane.class_names[c]} {votes[c]}" for c in np.flatnonzero(votes))
    if (votes == votes.max()).sum() > 1:
        tally += " (a tie: the nearer, then the commoner class wins)"
    marks: list[Mark] = [
        Line(ball(spot, distances.max(), model.metric), FOCUS, 1.5, "dash"),
        _spokes(spot, plane.points[rows]),
        Dots(plane.points[rows], FOCUS, size=15, hollow=True),
    ]
    if len(rows) == 1:
        return Reason(marks, "So does the nearest example.")
    return Reason(marks, f"Votes of the {len(rows)} nearest: {tally}")


def _likelihoods(model: NaiveBayes, plane: Plane, spot: Matrix) -> Reason:
    box, marks = plane.box, list[Mark]()
    heights = []
    for j, factor in enumerate(model.factors_):
        along = np.sort([*np.linspace(box[j], box[j + 2], 80), spot[j]])
        density = np.exp(factor.log_likelihood(along))
        here = density[np.searchsorted(along, spot[j])]
        scale, floor = 0.28 * box.size.min() / max(density.max(), 1e-300), box[1 - j]
        flip = slice(None, None, -1 if j else 1)
        marks.append(Line([spot, [spot[j], floor][flip]], FOCUS, 1.5, "dot"))
        for c, curve, height in zip(model.classes_, density.T, here, strict=True):
            marks.append(Line(np.c_[along, floor + curve * scale][:, flip], CLASS_COLORS[c], 2.5))
            marks.append(Dots([[spot[j], floor + height * scale][flip]], FOCUS, size=7))
        heights.append(here)
    best_two = np.argsort(-model.predict_joint_log_proba([spot])[0], kind="stable")[:2]
    products = [
        f"{plane.class_names[model.classes_[c]]}: {model.prior_[c]:.2g} × {heights[0][c]:.2g} × "
        f"{heights[1][c]:.2g} = {model.prior_[c] * heights[0][c] * heights[1][c]:.2g}"
        for c in best_two
    ]
    return Reason(marks, "Class's share × its bells' heights here:\n" + "\n".join(products))


def _path(model: Any, plane: Plane, spot: Matrix) -> Reason:
    edges, marks, tests = list(plane.bounds), list[Mark](), []
    for j, threshold, below in tree_path(model, spot):
        cut = [[threshold, edges[1 - j]], [threshold, edges[3 - j]]]
        marks.append(Line(np.array(cut)[:, :: -1 if j else 1], FOCUS, 1.5, "dash"))
        edges[j + 2 * below] = threshold
        feature = plane.features[j]
        tests.append(f"{feature.name} {'≤' if below else '>'} {feature.in_units(threshold):.4g}")
    if len(tests) > 4:
        tests[2:-1] = [f"{len(tests) - 3} more tests"]
    leaf = Area(shapely.box(*edges), FOCUS, 0.15, FOCUS, 2.5)
    return Reason([*marks, leaf], ", ".join(tests) or "No test")


def _support(model: SVC, plane: Plane, spot: Matrix, answer: int) -> Reason:
    pair = svm_worst_pair(model, spot, answer)
    text = f"Score {pair.score:+.2f} against {plane.class_names[pair.rival]}"
    if model.kernel == "linear":
        # Its pulls depend on where the origin lies, so they would explain nothing.
        return Reason([], f"{text}.")
    heaviest = np.argsort(-np.abs(pair.pulls))[:4]
    widths = 0.5 + 3.5 * np.abs(pair.pulls[heaviest]) / max(np.abs(pair.pulls).max(), 1e-300)
    points = plane.points[pair.rows[heaviest]]
    marks: list[Mark] = [_spokes(spot, [p], w) for p, w in zip(points, widths, strict=True)]
    marks.append(Dots(points, FOCUS, size=15, hollow=True))
    return Reason(marks, f"{text}.\nLines lead to the strongest pulls.")
