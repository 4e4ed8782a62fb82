import numpy as np
import pytest
import shapely

from mlviz.data.box import Box
from mlviz.data.patterns import BOUNDS
from mlviz.learners.rules.rule_set import RuleSet
from mlviz.lessons.overfitting.compute.mislabeled import mislabeled_plane
from mlviz.lessons.overfitting.compute.search_refits import Fit, measured, refit


def test_bias_and_variance_of_a_worked_example():
    answers = [[1, 1, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0]]
    refits = measured([Fit([], 0, 0, np.array(row)) for row in answers], np.ones(4, dtype=int))
    assert refits.biased.tolist() == [False, False, True, True]
    assert refits.disagreement == pytest.approx([0, 1 / 3, 1 / 3, 0])
    assert refits.error == 0.5


def test_a_width_of_one_is_greedy_search_and_the_boxes_drawn_are_the_rules():
    plane = mislabeled_plane("moons", 60, 0.15, 0)
    sample = plane.points, plane.classes
    greedy, beam = (refit(sample, 1, plane.test_points, "laplace", width) for width in (1, 8))
    assert greedy.rules == RuleSet("greedy", evaluation="laplace").fit(*sample).rules_
    assert beam.tried > greedy.tried
    covered = shapely.union_all([Box(*BOUNDS).meeting(rule) for rule in beam.rules])
    assert (shapely.contains_xy(covered, *plane.test_points.T) == beam.predictions).all()
