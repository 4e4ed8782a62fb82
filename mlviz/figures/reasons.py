"""Why a fitted learner answers as it does at one spot: marks to draw, and a sentence."""

import math
from dataclasses import dataclass
from decimal import MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from functools import reduce
from typing import Any

import numpy as np
import shapely
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import Perceptron
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from mlviz.data.box import Box
from mlviz.data.plane import Plane
from mlviz.figures.committee_reasons import leaves_around, mixture, vote_count
from mlviz.figures.scene import Area, Dots, Line, Mark
from mlviz.figures.theme import CLASS_COLORS, FOCUS
from mlviz.geometry.voronoi import ball
from mlviz.learners.c45.rules import C45Rules
from mlviz.learners.c45.tree import C45Tree
from mlviz.learners.columns import Ints, Matrix
from mlviz.learners.ensembles.committee import Committee
from mlviz.learners.ensembles.stacking import Stacking
from mlviz.learners.evidence import svm_worst_pair, tree_path
from mlviz.learners.naive_bayes import GaussianFactor, NaiveBayes
from mlviz.learners.neighbors.knn import KNN
from mlviz.learners.own.guard import LearnerFault
from mlviz.learners.own.patience import hurried
from mlviz.wording import listed, percent

# For each rule that can settle k-NN's tied vote.
TIES = {
    "nearest": "A tie: {} has the nearer example.",
    "commoner": "A tie, and equally near: {} is the commoner class.",
    "name": "A tie, equally near and equally common: {} is listed first.",
}
# A pull that would show as 0.00 gets no line.
FAINT = 0.005
# What a user's learner gets to answer for one spot.
WHY_SECONDS = 1


@dataclass(frozen=True)
class Reason:
    marks: list[Mark]
    text: str


def reason(model: Any, plane: Plane, spot: Matrix) -> Reason:
    try:
        with hurried(WHY_SECONDS):
            return _reason(model, plane, spot)
    except LearnerFault as fault:
        return Reason([], str(fault))


def _reason(model: Any, plane: Plane, spot: Matrix) -> Reason:
    answer = int(model.predict([spot])[0])
    if isinstance(model, Stacking):
        found = Reason([], mixture(model, plane, spot, answer))
    elif isinstance(model, Committee):
        found = Reason(leaves_around(model, plane, spot), vote_count(model, plane, spot))
    elif isinstance(model, KNN):
        found = _neighbors(model, plane, spot)
    elif isinstance(model, NaiveBayes):
        found = _likelihoods(model, plane, spot)
    elif isinstance(model, DecisionTreeClassifier):
        found = _path(model, plane, spot)
    elif isinstance(model, SVC):
        found = _support(model, plane, spot, answer)
    elif isinstance(model, C45Rules):
        found = _rule(model, spot)
    elif isinstance(model, C45Tree):
        found = Reason([], "So does the leaf that this spot falls in.")
    elif isinstance(model, DummyClassifier):
        share = percent(model.class_prior_.max())
        found = Reason([], f"It does everywhere: that class has {share} of the examples.")
    elif isinstance(model, Perceptron):
        found = Reason([], _weighted_sum(model, spot))
    elif hasattr(model, "predict_proba"):
        found = Reason([], f"Probability {percent(model.predict_proba([spot]).max())}")
    else:
        found = Reason([], "")
    pin = Dots([spot], FOCUS, "x", 13)
    return Reason([*found.marks, pin], f"Says {plane.class_names[answer]}. {found.text}".strip())


def _spokes(spot: Matrix, points: Any, width: float = 1.5) -> Line:
    return Line([[spot, point] for point in points], FOCUS, width)


def _neighbors(model: KNN, plane: Plane, spot: Matrix) -> Reason:
    (vote,) = model.tallies([spot])
    rows, distances = vote.rows, vote.distances
    votes = np.bincount(plane.classes[rows])
    tally = ", ".join(f"{plane.class_names[c]} {votes[c]}" for c in np.flatnonzero(votes))
    if vote.decided_by in TIES:
        tally += "\n" + TIES[vote.decided_by].format(plane.class_names[model.classes_[vote.winner]])
    marks: list[Mark] = [
        Line(ball(spot, distances.max(), model.metric), FOCUS, 1.5, "dash"),
        _spokes(spot, plane.points[rows]),
        Dots(plane.points[rows], FOCUS, size=15, hollow=True),
    ]
    if len(rows) == 1:
        return Reason(marks, "So does the nearest example.")
    extra = ", as distances tie" if len(rows) > model.k_ else ""
    return Reason(marks, f"Votes of the {len(rows)} nearest{extra}: {tally}")


def _rule(model: C45Rules, spot: Matrix) -> Reason:
    if any(all(c.holds(spot[[c.feature]])[0] for c in rule.conditions) for rule in model.rules_):
        return Reason([], "So does the first rule that fits.")
    return Reason([], "No rule fits here, and that is the default class.")


def _likelihoods(model: NaiveBayes, plane: Plane, spot: Matrix) -> Reason:
    marks, logs, left_out = list[Mark](), [np.log(model.prior_)], []
    for j, bells in enumerate(model.factors_):
        if isinstance(bells, GaussianFactor) and not bells.tells_nothing:
            marks += _bells(bells, model.classes_, plane.box, spot, j)
            logs.append(bells.log_likelihood(spot[[j]])[0])
        else:
            left_out.append(plane.features[j].name)
    joint = model.predict_joint_log_proba([spot])[0]
    best_two = np.argsort(-joint, kind="stable")[:2]
    names = [plane.class_names[c] for c in model.classes_[best_two]]
    sums, tie = _products(np.transpose(logs)[best_two])
    heading = "Class's share × its bells' heights here" if marks else "Class's share"
    lines = [f"{heading}, top two:" if len(joint) > 2 else f"{heading}:"]
    lines += [f"{name}: {worked}" for name, worked in zip(names, sums, strict=True)]
    if left_out:
        lines.append(f"Left out, as alike in every class: {listed(left_out)}.")
    if np.ptp(joint[best_two]) == 0:
        lines.append(f"A tie: {names[0]} is listed first.")
    elif tie:
        lines.append("All but a tie.")
    return Reason(marks, "\n".join(lines))


def _bells(bells: GaussianFactor, classes: Ints, box: Box, spot: Matrix, j: int) -> list[Mark]:
    """Each class's bell along feature j, and its height at the spot."""
    peaks = np.clip(bells.mean, box[j], box[j + 2])
    along = np.sort([*np.linspace(box[j], box[j + 2], 80), *peaks, spot[j]])
    density = np.exp(bells.log_likelihood(along))
    here = density[np.searchsorted(along, spot[j])]
    scale, floor = 0.28 * box.size.min() / max(density.max(), 1e-300), box[1 - j]
    flip = slice(None, None, -1 if j else 1)
    marks: list[Mark] = [Line([spot, [spot[j], floor][flip]], FOCUS, 1.5, "dot")]
    for c, curve, height in zip(classes, density.T, here, strict=True):
        marks.append(Line(np.c_[along, floor + curve * scale][:, flip], CLASS_COLORS[c], 2.5))
        marks.append(Dots([[spot[j], floor + height * scale][flip]], FOCUS, size=7))
    return marks


def _products(logs: Matrix) -> tuple[list[str], bool]:
    """Two products written out from their factors' logarithms, and whether they look alike.

    Each is the product of its factors as shown, with enough digits for the first to be the larger.
    """
    for digits in (2, 3, 4, 5):
        # Far from a narrow bell, a height is too small for a float.
        rounded = Context(prec=digits, rounding=ROUND_HALF_UP, Emin=MIN_EMIN)
        # The shares get one more digit, so that 0.445 and 0.555 still add up to 1.
        exact, finer = Context(Emin=MIN_EMIN), Context(prec=digits + 1)
        factors = [
            [_exp(share, finer), *(_exp(height, rounded) for height in heights)]
            for share, *heights in logs
        ]
        products = [reduce(exact.multiply, row).normalize(rounded) for row in factors]
        if products[0] > products[1] or np.allclose(logs[0], logs[1], rtol=1e-12):
            break
    sums = [
        " × ".join(map(_figure, row)) + (f" = {_figure(product)}" if len(row) > 1 else "")
        for row, product in zip(factors, products, strict=True)
    ]
    return sums, products[0] <= products[1]


def _exp(log: float, rounded: Context) -> Decimal:
    return rounded.exp(Decimal(log)).normalize(rounded)


def _figure(value: Decimal) -> str:
    return f"{value:f}" if value.adjusted() >= -4 else f"{value:e}"


def in_own_units(plane: Plane, j: int, coordinate: float) -> str:
    """Feature j's value, to about a pixel."""
    feature = plane.features[j]
    value, span = feature.in_units(coordinate), feature.span * plane.box.size[j]
    # Far from zero, as with years, the first few digits are the same all over the picture.
    digits = 4 + int(math.log10(max(abs(value) / span, 1)))
    return _figure(Decimal(f"{value:.{digits}g}")).replace("-", "−")


def _path(model: Any, plane: Plane, spot: Matrix) -> Reason:
    edges, marks, tests = list(plane.bounds), list[Mark](), []
    for j, threshold, below in tree_path(model, spot):
        cut = [[threshold, edges[1 - j]], [threshold, edges[3 - j]]]
        marks.append(Line(np.array(cut)[:, :: -1 if j else 1], FOCUS, 1.5, "dash"))
        edges[j + 2 * below] = threshold
        shown = in_own_units(plane, j, threshold)
        tests.append(f"{plane.features[j].name} {'≤' if below else '>'} {shown}")
    if len(tests) > 4:
        tests[2:-1] = [f"{len(tests) - 3} more tests"]
    leaf = Area(shapely.box(*edges), FOCUS, 0.15, FOCUS, 2.5)
    return Reason([*marks, leaf], ", ".join(tests) or "The tree is one leaf, with no test.")


def _support(model: SVC, plane: Plane, spot: Matrix, answer: int) -> Reason:
    pair = svm_worst_pair(model, spot, answer)
    score, pulled = round(pair.score, 2), round(pair.pulls.sum(), 2)
    text = f"Score {_signed(score)} against {plane.class_names[pair.rival]}"
    if score == 0:
        text += ": as good as a tie"
    elif score < 0:
        text += ", but no class wins more pairs"
    if model.kernel != "rbf":
        # Its pulls depend on where the origin lies, so they would explain nothing.
        return Reason([], f"{text}.")
    if pulled <= 0 < score:
        text += f".\nThe pulls add up to {_signed(pulled)}, so the constant b decides"
    if np.abs(pair.pulls).max() < FAINT:
        return Reason([], f"{text}.")
    heaviest = np.argsort(-np.abs(pair.pulls))[:4]
    widths = 0.5 + 3.5 * np.abs(pair.pulls[heaviest]) / np.abs(pair.pulls).max()
    points = plane.points[pair.rows[heaviest]]
    marks: list[Mark] = [_spokes(spot, [p], w) for p, w in zip(points, widths, strict=True)]
    marks.append(Dots(points, FOCUS, size=15, hollow=True))
    return Reason(marks, f"{text}.\nLines lead to the strongest pulls.")


def _weighted_sum(model: Perceptron, spot: Matrix) -> str:
    sums = model.decision_function([spot])[0]
    if len(model.classes_) > 2:
        return f"Of the classes' weighted sums, its {_signed(round(sums.max(), 2))} is the largest."
    side = "above" if sums > 0 else "not above"
    return f"The weighted sum is {side} zero here: {_signed(round(sums, 2))}."


def _signed(score: float) -> str:
    return f"{score:+.2f}".replace("-", "−") if score else "0.00"
