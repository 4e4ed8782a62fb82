import re

import numpy as np
import pandas as pd
import pytest
import shapely
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

import mlviz
from mlviz.data.box import Box
from mlviz.data.drawing import encode_points
from mlviz.data.patterns import BOUNDS
from mlviz.figures.scene import Area, Dots, Line
from mlviz.figures.theme import FOCUS, INK, MUTED
from mlviz.learners import KNN
from mlviz.lessons.voronoi import LESSON, Settings


def drawn(rows, **settings):
    rows = np.reshape(rows, (-1, 3))
    points = encode_points(Box(*BOUNDS).to_unit(rows[:, :2]), rows[:, 2].astype(int))
    return mlviz.lesson("voronoi", points=f"{points}.~", **settings)


def marks(outcome, kind, color):
    found = outcome.view.picture.panels[0].marks
    return [mark for mark in found if isinstance(mark, kind) and mark.color == color]


def share_off_the_edges(outcome):
    (frontier,), (edges,) = marks(outcome, Line, INK), marks(outcome, Line, MUTED)
    edges = shapely.multilinestrings(shapely.get_parts(shapely.boundary(edges.shape.geoms)))
    along = shapely.line_interpolate_point(frontier.shape, np.linspace(0, 1, 200), normalized=True)
    return (shapely.distance(along, edges) > 1e-5).mean()


def spots_in(outcome, count=4000):
    return outcome.result.space.box.from_unit(np.random.default_rng(0).random((count, 2)))


def caption(outcome):
    return outcome.view.picture.stepper.caption


@pytest.mark.parametrize(
    "settings",
    [
        {"metric": "chebyshev", "points": "a4QAAlHwAB.~"},
        {"metric": "chebyshev", "data": "iris"},
        {"metric": "manhattan", "data": "wisconsin"},
    ],
)
def test_the_frontier_runs_along_the_drawn_edges_and_tied_ground_is_gray(settings):
    outcome = mlviz.lesson("voronoi", **settings)
    assert share_off_the_edges(outcome) == 0
    spots, sites = spots_in(outcome), np.unique(outcome.result.space.points, axis=0)
    metric = settings["metric"].replace("manhattan", "cityblock")
    distances = np.sort(cdist(spots, sites, metric))
    (gray,) = marks(outcome, Area, MUTED)
    inside = shapely.contains_xy(shapely.union_all(gray.shape.geoms), spots)
    assert (inside == np.isclose(distances[:, 0], distances[:, 1], rtol=1e-9, atol=0)).all()
    assert outcome.numbers["tied_area"] == pytest.approx(inside.mean(), abs=0.02)
    assert outcome.view.picture.legend[0].label.startswith("tied")
    assert any("all of them vote" in note for note in outcome.view.notes)


def test_without_ties_nothing_is_gray():
    outcome = mlviz.lesson("voronoi", metric="chebyshev")
    assert not marks(outcome, Area, MUTED)
    assert (outcome.view.picture.legend, outcome.view.notes) == ([], [])


def assert_the_ringed_can_go(outcome):
    space, spots = outcome.result.space, spots_in(outcome, 20_000)
    (rings,) = marks(outcome, Dots, INK)
    kept, model = ~outcome.result.spare, KNN(1, False, outcome.settings.metric)
    assert len(rings.points) == outcome.numbers["spare"] == (~kept).sum()
    before = model.fit(space.points, space.classes).predict(spots)
    assert (model.fit(space.points[kept], space.classes[kept]).predict(spots) == before).all()


@pytest.mark.parametrize(
    ("data", "metric"),
    [("iris", "chebyshev"), ("penguins", "chebyshev"), ("wisconsin", "euclidean")],
)
def test_dropping_the_ringed_examples_changes_no_answer(data, metric):
    outcome = mlviz.lesson("voronoi", data=data, metric=metric, spare=True)
    assert_the_ringed_can_go(outcome)
    assert f"The other {outcome.numbers['spare']} could be dropped" in outcome.view.finding


def test_examples_that_make_their_class_the_commoner_are_not_spare():
    # An A and a B share a spot, which B wins 4 to 2. It needs 3 to stay ahead.
    rows = [(-3, 0, 0), (-1, 0, 0), (-1, 0, 1), (1, 0, 1), (2, 0, 1), (3, 0, 1)]
    outcome = drawn(rows, spare=True)
    assert_the_ringed_can_go(outcome)
    assert outcome.view.finding == (
        "Of 6 examples, 3 have a cell on the frontier, and 2 more could sway a tie. "
        "The other one could be dropped without moving the frontier."
    )
    assert drawn(rows[:5]).view.finding == (
        "Of 5 examples, 3 have a cell on the frontier, and 2 more could sway a tie."
    )
    assert "Examples on one spot share a cell." in outcome.view.notes


@pytest.mark.parametrize(
    ("classes", "finding"),
    [
        ([], "There is no frontier yet. Click to add an example."),
        ([0], "There is no frontier yet. Add an example of a second class."),
        ([0, 1], "Both examples have a cell on the frontier."),
        ([0, 1, 0], "All 3 examples have a cell on the frontier."),
        (
            [0, 0, 1, 1],
            "Of 4 examples, 2 have a cell on the frontier. "
            "The other 2 could be dropped without moving the frontier.",
        ),
    ],
)
def test_a_row_of_examples_is_counted(classes, finding):
    outcome = drawn([(x, 0, c) for x, c in enumerate(classes)])
    assert outcome.view.finding == finding
    assert caption(outcome) == (
        "Unlike cells meet at the frontier" if 1 in classes else "No frontier"
    )


def test_one_cell_is_singular_and_two_classes_on_it_are_not_asked_for_again():
    view = drawn([(0, 0, 0), (0, 0, 1)]).view
    assert view.picture.description == "1 Voronoi cell colored by class."
    assert view.finding.startswith("There is no frontier: one class wins every cell.")


def test_when_every_vote_ties_the_frontier_stays_on_the_edges():
    outcome = mlviz.lesson("voronoi", n=20, k=25)
    assert caption(outcome) == "With k = 25, the frontier stays on the cell edges"
    assert np.bincount(outcome.result.space.classes).tolist() == [10, 10]
    assert share_off_the_edges(outcome) == 0
    assert outcome.view.finding == (
        "With all 20 voting, every vote ties and the nearest decides: the frontier is 1-NN's."
    )


def test_two_voters_answer_as_one_does():
    outcome = mlviz.lesson("voronoi", k=2)
    assert outcome.view.finding == "With k = 2, the frontier is the same as 1-NN's."
    assert share_off_the_edges(outcome) == 0


def test_more_voters_leave_the_edges():
    outcome = mlviz.lesson("voronoi", k=5)
    assert caption(outcome) == "With k = 5, the frontier leaves the cell edges"
    assert share_off_the_edges(outcome) > 0.9
    one = mlviz.lesson("voronoi")
    ratio = marks(outcome, Line, INK)[0].shape.length / marks(one, Line, INK)[0].shape.length
    assert outcome.view.finding == f"With k = 5, the frontier is {ratio:.0%} as long as 1-NN's."
    assert outcome.view.picture.description.endswith("between the classes at k = 5.")


def test_a_majority_of_all_the_examples_leaves_no_frontier():
    outcome = drawn([(-1, 0, 0), (0, 0, 1), (1, 0, 0)], k=5)
    assert caption(outcome) == "No frontier"
    assert outcome.view.finding.startswith("With all 3 voting, one class wins all over the plot")


def test_a_frontier_among_three_classes_is_measured_once():
    numbers = drawn([(-2, 0, 0), (0, 0, 1), (2, 0, 2)], classes=3).numbers
    assert numbers["frontier_length"] == pytest.approx(2 * 4, rel=1e-4)


def test_each_step_speaks_of_what_it_shows():
    # The lone B is the nearest example to the spot, but is outvoted there.
    rows = [(-1, 0, 0), (0, 0, 1), (1, 0, 0)]
    first, second, third = (drawn(rows, k=3, why="0,1", step=step) for step in (1, 2, 3))
    assert second.view.picture.panels[0].note == "Says B. So does the nearest example."
    assert third.view.picture.panels[0].note.startswith("Says A. Votes of the 3 nearest")
    assert first.view.finding.startswith("1-NN only stores these 3 examples.")
    assert first.view.picture.description == "3 examples on a plane."
    assert second.view.finding.startswith("The 3 examples make 3 cells. 1-NN gives one answer")
    assert (caption(first), caption(second)) == (
        "The examples",
        "Each owns the spots nearest to it",
    )
    assert mlviz.lesson("voronoi", k=9, step=2).view.picture.panels[0].caption == ""


def test_the_tied_share_is_two_cones():
    # Each starts 0.5 to the side, fills the box's height of 4 after 2 more, and runs on for 1.5.
    share = 2 * (2 * 4 / 2 + 1.5 * 4) / 32
    finding = drawn([(0, -0.5, 0), (0, 0.5, 1)], metric="chebyshev", step=2).view.finding
    said = re.fullmatch(r"The 2 examples make 2 cells. On the gray (\d+)% of the plot, .*", finding)
    assert int(said[1]) == pytest.approx(100 * share, abs=0.6)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"stretch": 10, "data": "circles"}, "Test accuracy is {now}; unstretched, {before}."),
        ({"stretch": 1.001}, "Test accuracy is {before}, the same as unstretched."),
        ({"stretch": 10, "scale": True}, "test accuracy is {before}, as before."),
    ],
)
def test_stretching_quotes_scikit_learns_accuracies(settings, words):
    outcome = mlviz.lesson("voronoi", **settings)
    plane = outcome.settings.plane

    def accuracy(stretch):
        model = KNeighborsClassifier(1).fit(plane.points * [1, stretch], plane.classes)
        return f"{model.score(plane.test_points * [1, stretch], plane.test_classes):.0%}"

    now, before = accuracy(settings["stretch"]), accuracy(1)
    assert outcome.view.finding.endswith(words.format(now=now, before=before))


def test_a_pinned_spot_keeps_its_place_among_the_examples_when_the_axis_is_stretched():
    def place(settings):
        panel = LESSON.view(settings, LESSON.run(settings)).picture.panels[0]
        pin = next(m for m in reversed(panel.marks) if m.color == FOCUS)
        return pytest.approx(panel.box.to_unit(pin.points[0]))

    settings = Settings(why="1,1.5")
    for change in [{"stretch": 10}, {"stretch": 3}, {"scale": True}, {"scale": False}]:
        settings = settings.after(change)
        assert place(settings) == [5 / 8, 3.5 / 4]
    # A link's spot is in the stretched picture's own units.
    assert place(Settings().having({"stretch": 10, "why": "1,15"})) == [5 / 8, 3.5 / 4]
    assert Settings(why="1,1").after({"stretch": 2, "why": "0,3"}).why == "0,3"


@pytest.mark.parametrize("n", [80, 200, 500, 2000])
def test_rings_are_wider_than_the_markers_on_a_laptop(n):
    (rings,) = marks(mlviz.lesson("voronoi", n=n, spare=True), Dots, INK)
    # As ui/assets/panel.js sizes a marker. A triangle's tip lies 1.3 radii out.
    marker = np.clip(0.36 * np.sqrt(1000 * 500 / n), 4.5, 12)
    assert rings.size > 1.3 * marker + 2


def test_the_legend_says_whose_rings_they_are():
    def legend(**settings):
        view = mlviz.lesson("voronoi", spare=True, **settings).view
        return [key.label for key in view.picture.legend]

    assert (legend(), legend(k=5), legend(step=1)) == (["spare example"], ["spare for 1-NN"], [])


def test_a_table_of_one_class_has_no_frontier():
    data = mlviz.Dataset(pd.DataFrame({"u": [1, 2, 3], "v": [3, 1, 2]}), pd.Series(["a"] * 3))
    assert "only one class" in mlviz.lesson("voronoi", data).view.finding


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("xs", [(-1, 0, 1), (-3, -1.5, 0)])
def test_a_tie_along_one_line_makes_no_region_and_flips_no_cell(xs, metric):
    # On the upright line through the B, and only there, both As vote and outnumber it.
    outcome = drawn([(x, 0, c) for x, c in zip(xs, (0, 1, 0), strict=True)], k=2, metric=metric)
    assert outcome.view.finding == "With k = 2, the frontier is the same as 1-NN's."
    assert outcome.result.voted[1].area == pytest.approx(4 * (xs[1] - xs[0]), rel=0.01)


def test_an_example_may_reach_the_frontier_by_tied_ground_alone():
    outcome = mlviz.lesson("voronoi", data="iris", metric="chebyshev")
    (frontier,), points = marks(outcome, Line, INK), outcome.result.space.points
    along = shapely.get_coordinates(shapely.segmentize(frontier.shape, 0.02)).repeat(40, axis=0)
    # Just off the frontier, so that a tie on the line alone does not count.
    along += np.random.default_rng(0).normal(0, 1e-4, along.shape)
    distances = cdist(along, points, "chebyshev")
    reaching = (distances <= distances.min(axis=1, keepdims=True) + 1e-12).any(axis=0).sum()
    assert f", {reaching} have a cell or tied ground on the frontier" in outcome.view.finding


@pytest.mark.parametrize(
    ("k", "answer", "rule"),
    [(1, "A", "goes to the commoner class,"), (2, "B", "goes to the class with the nearest ex")],
)
def test_the_note_gives_the_tie_rule_that_comes_first(k, answer, rule):
    # A is the commoner class. It shares a spot with a B, and has the runner-up to another B.
    rows = [(-3, 0, 0), (-3, 0, 1), (1, 0, 1), (2, 0, 0), (3.5, 0, 0)]
    view = drawn(rows, k=k, why="-3,1" if k == 1 else "1.2,0").view
    assert view.picture.panels[0].note.startswith(f"Says {answer}. Votes of the 2 nearest")
    assert rule in view.notes[1]
