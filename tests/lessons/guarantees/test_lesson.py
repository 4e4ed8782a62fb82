import json
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
import shapely

import mlviz
from mlviz.errors import InputError
from mlviz.figures.scene import Area, Dots, Line
from mlviz.figures.scene_json import scene_json
from mlviz.figures.theme import INK, MUTED, SAMPLE


def outcome(**settings):
    return mlviz.lesson("guarantees", **settings)


def test_the_default_view_reports_the_papers_half_million():
    default = outcome()
    assert default.numbers["examples_needed"] == 542_548
    assert "542,548" in " ".join(default.view.notes)


def test_the_tree_bound_follows_its_four_settings():
    # 5 * (5 * 2^2)^2 = 2,000 trees, and ln(2,000 / 0.05) / 0.1 = 105.97.
    assert outcome(features=5, depth=2, epsilon=0.1, delta=0.05).numbers["examples_needed"] == 106


@pytest.mark.parametrize(("n", "epsilon"), [(5, 0.01), (40, 0.01), (20, 0.1)])
def test_each_step_of_the_argument_is_looser_than_the_last(n, epsilon):
    numbers = outcome(n=n, epsilon=epsilon).numbers
    exact = (1 - numbers["followed_error"]) ** n
    assert numbers["one_measured"] == pytest.approx(exact, abs=0.05)
    assert exact < numbers["one_bound"]
    steps = ["one_measured", "any_measured", "summed", "union_bound", "simple_bound"]
    assert sorted(steps, key=numbers.get) == steps


def test_enough_is_the_first_size_whose_measured_risk_is_within_delta():
    enough = outcome(delta=0.1).numbers["enough"]
    before, at = (outcome(n=n).numbers["any_measured"] for n in (enough - 1, enough))
    assert before > 0.1 >= at


@pytest.mark.parametrize("part", ["union", "demand", "fine-print"])
@pytest.mark.parametrize(
    "extremes",
    [
        {"features": 10_000, "depth": 30, "epsilon": 0.0001, "delta": 1e-9, "n": 2000},
        {"features": 1, "depth": 0, "epsilon": 0.5, "delta": 0.5, "n": 1, "x1": 8, "y1": 7},
    ],
)
def test_the_most_extreme_settings_stay_finite(part, extremes):
    shown = outcome(part=part, stage="solve", space="functions", **extremes)
    drawn = json.dumps([shown.numbers, scene_json(shown.view.picture, shown.settings)])
    assert "Infinity" not in drawn
    assert "NaN" not in drawn


def test_the_limit_refuses_fewer_features_than_its_concept_uses():
    with pytest.raises(InputError, match="from 4 to 200 features"):
        outcome(part="limit", features=3)


def areas(panel, color):
    drawn = [mark.shape for mark in panel.marks if isinstance(mark, Area) and mark.color == color]
    return [shape for shape in drawn if shape.area]


def test_the_histogram_counts_the_rectangles_at_each_true_error():
    spans, truth = list(combinations(range(11), 2)), shapely.box(2, 2, 8, 7)
    boxes = [shapely.box(x[0], y[0], x[1], y[1]) for x, y in product(spans, spans)]
    wrong = shapely.area(shapely.symmetric_difference([shapely.Polygon(), *boxes], truth))
    (bars,) = areas(outcome().view.picture.panels[1], MUTED)
    drawn = {round(100 * bar.centroid.x): round(10 ** bar.bounds[3]) for bar in bars.geoms}
    assert drawn == Counter(wrong)


def test_the_histogram_calls_bad_only_what_is_over_epsilon():
    # As floats, 0.29 * 100 is a hair under 29.
    marks = outcome(epsilon=0.29).view.picture.panels[1].marks
    (edge,) = (mark.path for mark in marks if isinstance(mark, Line) and mark.dash == "dot")
    assert edge[0][0] == pytest.approx(0.295)


def test_a_demands_bar_ends_at_its_place_on_the_axis_or_points_past_the_end():
    panel = outcome(part="demand").view.picture.panels[0]
    conjunctions, trees, functions, tip = (shape.bounds for shape in areas(panel, INK))
    assert trees[0] == pytest.approx(0, abs=1e-9)
    ends = 10 ** np.array([conjunctions[2], trees[2], functions[2]])
    assert ends == pytest.approx([11_447, 542_548, 1e10])
    assert (tip[0], tip[2]) == pytest.approx((functions[2], panel.box.x_max))


@pytest.mark.parametrize("features", [20, 200, 1030, 10_000])
def test_the_error_chart_reaches_a_demand_of_any_size(features):
    shown = outcome(part="demand", space="functions", features=features, depth=1)
    panel = shown.view.picture.panels[1]
    xs = [mark.points[0, 0] for mark in panel.marks if isinstance(mark, Dots)]
    # 2^features times ln(1 / (2 epsilon)) for the table, and times ln 2 / epsilon for the bound.
    expected = features * np.log10(2) + np.log10([np.log(50), 100 * np.log(2)])
    assert xs == pytest.approx(expected, abs=1e-4)
    assert max(xs) < panel.box.x_max
    curves = [mark.path.T for mark in panel.marks if isinstance(mark, Line) and mark.width == 3]
    heights = [np.interp(x, *curve) for x, curve in zip(xs[::-1], curves, strict=True)]
    assert heights == pytest.approx([0.01, 0.01], rel=0.05)


def test_a_table_learns_even_where_a_coin_is_within_epsilon():
    shown = outcome(part="demand", space="functions", features=20, depth=1, epsilon=0.5)
    marks = shown.view.picture.panels[1].marks
    (table,) = (mark.path for mark in marks if isinstance(mark, Line) and mark.color == SAMPLE)
    assert np.interp(np.log10(2**20), *table.T) == pytest.approx(0.5 / np.e, rel=0.01)
