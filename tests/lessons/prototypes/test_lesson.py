import numpy as np
import pandas as pd
import pytest
import shapely

import mlviz
from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.figures.scene import Area
from mlviz.figures.theme import CLASS_COLORS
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
        for area in (mark for mark in panel.marks if isinstance(mark, Area)):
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
