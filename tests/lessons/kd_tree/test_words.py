import re

import numpy as np
import pytest
import shapely

import mlviz
from mlviz.data.drawing import ALL_ERASED, encode_points
from mlviz.figures.scene import Area, Dots, Line
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.frame.view import Result
from mlviz.lessons.kd_tree import LESSON, RING, Settings, cost
from mlviz.lessons.kd_tree.compute.search_costs import costs_in

# Seven examples on a line, 1.2 apart.
ALONG = np.column_stack([1.2 * np.arange(7), np.ones(7)])
NOTHING_NEW = {
    "tree": ("Go down to", "The circle reaches this cell", "Out of reach"),
    "grid": "This square is empty",
    "walk": "No new neighbor to measure",
}


def drawing(points):
    unit_points = np.divide(points, (9, 6))
    return f"{encode_points(unit_points, np.zeros(len(points), int))}.{ALL_ERASED}"


def seen(**values):
    return mlviz.lesson("kd-tree", **values)


def marks(outcome, kind, color):
    plane = outcome.view.picture.panels[0]
    return [mark for mark in plane.marks if isinstance(mark, kind) and mark.color == color]


def ringed(outcome):
    return {tuple(point) for dots in marks(outcome, Dots, FOCUS) for point in dots.points}


@pytest.mark.parametrize("step", [7, 12])
def test_from_the_center_of_a_ring_each_example_ties_and_none_loses_its_ring(step):
    before, after = seen(**RING, step=step - 1), seen(**RING, step=step)
    assert ringed(before) < ringed(after)
    assert after.view.picture.stepper.caption == "Measure 3 examples: 3 tie with the nearest"
    assert np.hypot(*(np.array([*ringed(after)]) - (4.5, 3)).T) == pytest.approx(2.6)


def test_nothing_tints_the_visited_cells():
    outcome = seen(**RING, step=12)
    (visited,) = marks(outcome, Area, SAMPLE)
    cells = shapely.union_all(shapely.get_parts(visited.shape))
    others = [m for m in outcome.view.picture.panels[0].marks if isinstance(m, Area)]
    assert [m.color for m in others if m.shape.intersection(cells).area] == [SAMPLE]


def test_the_first_cut_is_worded_as_one_cut():
    finding = seen(part="build", step=1).view.finding
    assert finding == "With 1 cut, the 48 examples fall into 2 cells. The fullest still holds 24."


@pytest.mark.parametrize("part", ["tree", "grid", "walk"])
def test_a_search_that_has_not_begun_has_found_nothing(part):
    finding = seen(part=part, step=0).view.finding
    assert finding == f"So far the {part} has computed no distances. Brute force needs 48."


def test_the_building_finding_counts_the_cuts_on_show():
    findings = [seen(part="build", n=12, step=step).view.finding for step in (0, 2, 3, 999)]
    done = (
        "With 3 cuts, the 12 examples fall into 4 cells. Any cell is at most 2 steps down the tree."
    )
    assert findings == [
        "Before any cut, all 12 examples share one cell.",
        "With 2 cuts, the 12 examples fall into 3 cells. The fullest still holds 6.",
        done,
        done,
    ]


@pytest.mark.parametrize(
    ("values", "caption"),
    [
        ({"step": 0}, "One cell holds every example"),
        ({"points": drawing(ALONG)}, "Examples spread most along x: cut at x = 3.0, into 3 and 4"),
        # The cell itself is widest along x.
        (
            {"points": drawing(ALONG[:, ::-1] / 2)},
            "Examples spread most along y: cut at y = 1.5, into 3 and 4",
        ),
        ({"data": "ring"}, "Equal spreads: cut at x = 4.5, into 24 and 24"),
        ({"data": "ring", "seed": 1}, "Equal spreads: cut at x = 4.5, into 24 and 24"),
        ({"step": 16}, "Done: no cell is left to cut"),
    ],
)
def test_a_cut_is_called_widest_only_if_it_is(values, caption):
    assert seen(**{"part": "build", "step": 1} | values).view.picture.stepper.caption == caption


@pytest.mark.parametrize(("count", "crowded"), [(3, False), (4, True)])
def test_a_cell_that_cannot_be_cut_is_explained(count, crowded):
    view = seen(part="build", points=drawing([(1, 1)] * count)).view
    assert view.finding == "No cut is made: that takes over 3 examples, not all on one spot."
    assert any("all share one spot is not cut" in note for note in view.notes) == crowded


@pytest.mark.parametrize("part", ["tree", "grid", "walk"])
def test_each_steps_words_follow_from_the_examples_ringed_by_then(part):
    said = set()
    for query in (4.5, 3), (4.5, 3.4), (0, 0), (8, 3):
        values = {"part": part, "data": "ring", "n": 14, "query_x": query[0], "query_y": query[1]}
        before = np.empty(0)
        for step in seen(**values).view.picture.stepper.values[1:-1]:
            outcome = seen(**values, step=step)
            spots = [point for dots in marks(outcome, Dots, INK) for point in dots.points]
            now = np.hypot(*(np.reshape(spots, (-1, 2)) - query).T).round(9)
            caption, new = outcome.view.picture.stepper.caption, now[len(before) :]
            assert f"computed {len(now) or 'no'} distance" in outcome.view.finding
            assert len(ringed(outcome)) == (now == now.min(initial=99)).sum()
            if len(new) and len(before):
                ties = int((new == before.min()).sum())
                verdict = "it is farther" if len(new) == 1 else "none is nearer"
                verdict = f"{ties} tie{'s' * (ties == 1)} with the nearest" if ties else verdict
                verdict = "a new nearest" if new.min() < before.min() else verdict
                assert re.fullmatch(f"Measure {len(new)} .*: {verdict}", caption)
                said.add(verdict.split()[-1])
            elif len(new):
                assert caption.endswith("first example" if part == "walk" else "draw the circle")
            else:
                assert caption.startswith(NOTHING_NEW[part])
            before = now
    assert "nearest" in said
    assert said & {"nearer", "farther"}


def test_a_square_is_called_empty_if_it_is():
    outcome = seen(**RING, part="grid", step=1)
    (opened,) = marks(outcome, Area, SAMPLE)
    assert not shapely.contains_xy(opened.shape.geoms[0], outcome.result.plane.points).any()
    assert outcome.view.picture.stepper.caption == "This square is empty"


def test_the_trees_pruning_so_far_is_the_gray_on_show():
    outcome = seen(step=7)
    (pruned,) = marks(outcome, Area, MUTED)
    cells = shapely.get_parts(pruned.shape)
    inside = shapely.contains_xy(cells[-1], outcome.result.plane.points).sum()
    assert outcome.view.finding.startswith(f"So far the tree has pruned {len(cells)} subtrees and")
    assert outcome.view.picture.stepper.caption == f"Out of reach: prune {inside} examples"


@pytest.mark.parametrize(
    ("part", "query", "finding"),
    [
        ("tree", 0, "The tree prunes 1 subtree and finds the nearest example with 3 distances."),
        ("walk", 0, "The walk stays put and finds the nearest example with 2 distances."),
        ("walk", 2.5, "The walk makes 2 moves and finds the nearest example with 4 distances."),
        ("walk", 7, "No gain here: like brute force, the walk computes 7 distances."),
    ],
)
def test_a_search_along_a_line_ends_as_worked_by_hand(part, query, finding):
    view = seen(part=part, points=drawing(ALONG), query_x=query, query_y=1).view
    assert view.finding == finding + " Brute force needs 7." * ("No gain" not in finding)


def test_ties_for_nearest_are_owned_in_the_end():
    twins = drawing([*ALONG, ALONG[0]])
    assert "finds the 2 that tie for nearest" in seen(points=twins, query_x=0).view.finding
    assert seen(**RING).view.finding.endswith("equally near, so none can be skipped.")
    assert seen(n=1).view.finding == "No gain here: like brute force, the tree computes 1 distance."


@pytest.mark.parametrize(("data", "gray"), [("uniform", False), ("ring", True)])
def test_squares_that_the_grid_never_opens_are_shown_as_empty(data, gray):
    outcome = seen(part="grid", data=data, query_x=0, query_y=0)
    (beyond,), (opened,) = marks(outcome, Area, MUTED), marks(outcome, Area, SAMPLE)
    assert ("known empty" in [key.label for key in outcome.view.picture.legend]) == gray
    assert not shapely.contains_xy(beyond.shape, outcome.result.plane.points).any()
    settled = shapely.union_all([beyond.shape, *shapely.get_parts(opened.shape)]).buffer(1e-6)
    circle = marks(outcome, Line, FOCUS)[0].shape
    assert settled.contains(circle.intersection(shapely.box(0, 0, 9, 6)))
    assert outcome.view.picture.stepper.caption == "Done: no square in reach is left to open"
    squares = len(shapely.get_parts(opened.shape))
    assert outcome.view.finding.startswith(f"The grid opens {squares} square")


@pytest.mark.parametrize(
    ("mean", "ending"),
    [
        (900.4, "900 of brute force's 1,000 distances."),
        (999.4, "999 of brute force's 1,000 distances: the gain is almost gone."),
        (999.6, "1,000 of brute force's 1,000 distances: the gain is gone."),
    ],
)
def test_the_gain_is_gone_only_when_every_distance_is_computed(mean, ending):
    numbers = {"examples": 1000, "distances": {"tree": mean}}
    view = cost.show(Settings(part="cost"), Result({2: {"tree": [mean] * 5}}, numbers))
    assert view.finding == f"In 2 dimensions, the tree averages {ending}"


def test_the_grid_measures_every_example_once_halving_would_leave_its_cells_too_empty():
    assert "average 2 examples or more, so in many dimensions it has just one" in cost.NOTES[0]
    # 2⁸ cells would average 3.9 examples, and 2⁹ only 1.95.
    assert costs_in(8, 0)["grid"][-1] < 1000 == costs_in(9, 0)["grid"][-1]


def test_the_questions_options_meet_where_they_say():
    more, deeper = (question.decide for question in LESSON.questions)
    assert [more({"distances": {"tree": n}}) for n in (19, 20, 60, 61)] == [0, 1, 1, 2]
    costs = ({"sizes": [1000], "distances_by_size": {"tree": [n]}} for n in (99, 100, 500, 501))
    assert list(map(deeper, costs)) == [0, 1, 1, 2]
