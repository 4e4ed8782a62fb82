import numpy as np
import pandas as pd
import pytest
import shapely

import mlviz
from mlviz.data.dataset import Dataset
from mlviz.data.drawing import ALL_ERASED, encode_points
from mlviz.errors import InputError
from mlviz.figures.scene import Area
from mlviz.figures.theme import CLASS_COLORS, PAPER
from mlviz.learners import IB1, IB2, IB3
from mlviz.learners.neighbors.clusters import Medoids
from mlviz.lessons.prototypes import LESSON, Settings


def test_the_default_view_catches_ib2_picking_up_a_flipped_label():
    outcome = mlviz.lesson("prototypes")
    assert outcome.view.finding.startswith("Example 200 has a flipped label, and IB2 picks it up.")
    ib3 = outcome.numbers["ib3"]
    assert f"stores {ib3['stored']} · uses {ib3['used']}" in outcome.view.picture.panels[2].caption


# The votes put many examples, some of unlike classes, on one spot.
@pytest.mark.parametrize("data", ["moons", "voting"])
def test_the_drawn_regions_are_the_learners_answers(data):
    settings = Settings(data=data, step=150, keep="medoids")
    result = LESSON.run(settings)
    plane = result.stream.plane
    spots = np.random.default_rng(0).uniform(plane.bounds[:2], plane.bounds[2:], (1000, 2))
    models = IB1(False), IB2(False), IB3(False), Medoids(12, False)
    for panel, model in zip(LESSON.show(settings, result).picture.panels, models, strict=True):
        answers = model.fit(plane.points[:150], plane.classes[:150]).predict(spots)
        drawn = np.full(len(spots), -1)
        for area in (m for m in panel.marks if isinstance(m, Area) and m.color != PAPER):
            drawn[shapely.contains_xy(area.shape, *spots.T)] = CLASS_COLORS.index(area.color)
        assert (drawn == answers).all()


@pytest.mark.parametrize("part", ["arrivals", "storage"])
@pytest.mark.parametrize("labels", ["aaaaa", "aabab"])
def test_a_tiny_table_of_duplicates_and_a_constant_shows(part, labels):
    X = pd.DataFrame({"flat": 1.0, "size": [1e9, 1e9, 0, 0, np.nan]})
    outcome = mlviz.lesson("prototypes", Dataset(X, pd.Series(list(labels))), part=part)
    assert outcome.numbers["ib1"]["accuracy"] == 1 or "b" in labels
    assert all(figure.data for figure in outcome.figures)


def test_one_example_can_be_shown_but_not_cross_validated():
    assert "stores the first" in mlviz.lesson("prototypes", n=1).view.finding
    with pytest.raises(InputError, match="at least 4"):
        mlviz.lesson("prototypes", n=1, part="storage")


def drawing(across, classes):
    spots = np.c_[across, np.full(len(across), 0.5)]
    return encode_points(spots, np.array(classes, int)) + f".{ALL_ERASED}"


def test_ib2_keeps_of_a_drawing_what_is_worked_by_hand():
    # Only the third and the fifth have a nearest stored example of the other class.
    points = drawing([0.1, 0.2, 0.9, 0.8, 0.6], [0, 0, 1, 1, 0])
    outcome = mlviz.lesson("prototypes", points=points, flipped=0)
    assert outcome.numbers["by_step"]["ib2"]["stored"] == [1, 1, 2, 2, 3]
    assert outcome.view.picture.editor.setting == "points"
    assert not any("test" in panel.caption for panel in outcome.view.picture.panels)
    assert not any("test" in note for note in outcome.view.notes)


@pytest.mark.parametrize("part", ["arrivals", "storage"])
@pytest.mark.parametrize(
    ("across", "classes"),
    [
        ([], []),
        ([0.5], [1]),
        ([0, 1], [0, 1]),
        ([0.1, 0.2, 0.3, 1], [1] * 4),
        ([0.5] * 4, [0, 1] * 2),
    ],
    ids=["none", "one", "two", "one class", "one spot"],
)
def test_a_tiny_drawing_shows_or_asks_for_more(part, across, classes):
    outcome = mlviz.lesson("prototypes", part=part, points=drawing(across, classes))
    assert outcome.numbers["examples" if part == "arrivals" else "rows"] == len(across)
    assert ("Click to add" in outcome.view.finding) == (
        len(across) < (1 if part == "arrivals" else 4)
    )
    assert outcome.figures


def test_real_data_is_cross_validated_without_the_drawing_and_says_so():
    plain = mlviz.lesson("prototypes", "iris", part="storage")
    drawn = mlviz.lesson("prototypes", "iris", part="storage", points=drawing([0.5], [0]))
    assert drawn.numbers == plain.numbers
    assert "drawing is left out" in drawn.view.notes[-1]


@pytest.mark.parametrize("step", [35, 1000])
def test_while_the_hand_moves_only_the_test_scores_are_missing(step):
    values = {"points": encode_points(np.ones((1, 2)), np.array([0])), "step": step}
    moving, still = (
        [panel.caption for panel in LESSON.show(s, LESSON.run(s)).picture.panels]
        for s in (Settings(draft=True, **values), Settings(**values))
    )
    assert moving == [caption.partition(" · test")[0] for caption in still]


def test_an_edit_goes_to_the_last_step_and_outlasts_a_new_sample():
    edited = Settings(step=5).after({"points": "MzJmQ"})
    assert edited.step == 1000
    assert edited.after({"n": 50, "noise": 0.5, "seed": 1}).points == "MzJmQ"


def test_a_drawing_too_small_for_a_flip_says_that_none_is_flipped():
    points = drawing([0.1, 0.2, 0.8, 0.9], [0, 0, 1, 1])
    setup = mlviz.lesson("prototypes", part="storage", points=points).view.setup
    assert setup.startswith("Your drawing: 4 examples, 2 features, none of the training labels")
