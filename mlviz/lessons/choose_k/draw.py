"""Errors against k, and the frontier of one k."""

from collections.abc import Sequence

import numpy as np

from mlviz.data.plane import Plane
from mlviz.experiments.comparison import Fit
from mlviz.figures.errors import STYLES, Errors, error_plot
from mlviz.figures.planes import examples, held_out_legend, held_out_rings, region_marks
from mlviz.figures.plot import Plot
from mlviz.figures.scene import Dots, Key, Mark
from mlviz.figures.theme import FOCUS, TEST, TUNING
from mlviz.learners.columns import Bits
from mlviz.lessons.choose_k.compute import Sets

# Sideways, since equal errors must not hide each other.
SHIFTS = {"training": -0.2, "tuning": 0, "leave-one-out": 0, "test": 0.2}
LOOKS = STYLES | {"leave-one-out": STYLES["tuning"]}


def errors_by_k(
    ks: Sequence[int], errors: Errors, picked: int, flags: Sequence[tuple[str, int, str]]
) -> Plot:
    """A flag is words, the k that they stand over, and a color."""
    picks = [{"k": k} for k in ks]
    plot = error_plot("k, the neighbors that vote", ks, picks, ks.index(picked), errors, 0.36)
    for row, (words, k, color) in enumerate(flags):
        place, height = ks.index(k), (1.29 - 0.095 * row) * plot.y.high
        plot.upright(place, color, height)
        plot.dots(place, height, color, size=7)
        plot.label(place, height, words, color, rise=0, size=16)
    if "test" not in errors:
        words = "Test error: hidden until you commit"
        plot.label((len(ks) - 1) / 2, 1.2 * plot.y.high, words, TEST, 0, size=17, anchor="middle")
    for name, values in errors.items():
        plot.dots(np.arange(len(ks)) + SHIFTS[name], values, *LOOKS[name], 12)
    return plot


def frontier_marks(
    shown: Plane, sets: Sets, fitted: Fit, wrong: Bits, left_out: bool
) -> list[Mark]:
    """`shown` has the examples to edit. Of a drawing, those that do not train are ringed.

    `wrong` picks out tuning examples, or else training examples that were `left_out`.
    """
    few = wrong.sum() <= 100
    rings = [Dots(sets.tuning_points, TUNING, size=19, hollow=True)] if sets.plane.held_out else []
    if left_out:
        # A cross would hide the example under it.
        mistakes = Dots(sets.plane.points[wrong], FOCUS, size=19 if few else 13, hollow=True)
    else:
        mistakes = Dots(sets.tuning_points[wrong], FOCUS, "x", 8 if few else 5)
    return [
        *region_marks(fitted.regions, width=2.5),
        examples(shown),
        *held_out_rings(sets.plane),
        *rings,
        mistakes,
    ]


def legend(errors: Errors, plane: Plane, left_out: bool) -> list[Key]:
    keys = [Key(f"{name} error", *LOOKS[name]) for name in errors]
    if left_out:
        return [*keys, *held_out_legend(plane), Key("wrong when left out", FOCUS, "ring")]
    rings = [Key("held out to tune", TUNING, "ring")] if plane.held_out else []
    return [*keys, *rings, *held_out_legend(plane), Key("tuning mistake", FOCUS, "x")]
