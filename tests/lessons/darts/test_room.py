import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor

import mlviz
from mlviz.catalog import LESSONS
from mlviz.lessons.darts.compute.curve_refits import CurveTrial
from mlviz.outcome import run_lesson


def room(**values):
    return run_lesson(LESSONS["darts"], {"part": "room", **values})


def test_a_dart_is_its_own_fits_two_misses_whoever_throws_later():
    darts = np.array(room(darts=23, k=5, n=50, seed=4).numbers["spots"])
    for run, dart in enumerate(darts):
        x, y = CurveTrial("knn", 5, 50, 0.4, 4).training_set(run)
        fit = KNeighborsRegressor(5).fit(x[:, None], y).predict([[0.25], [0.75]])
        assert dart == pytest.approx(fit - [1, -1])
    assert room(darts=300, k=5, n=50, seed=4).numbers["spots"][:23] == darts.tolist()


def test_bias_and_sd_are_distances_on_the_board_and_1_nn_scatters_as_its_noise_does():
    numbers = mlviz.lesson("darts", part="room", darts=1000, k=1, n=500).numbers
    darts = np.array(numbers["spots"])
    assert numbers["root_bias"] == pytest.approx(np.linalg.norm(darts.mean(axis=0)))
    assert numbers["sd"] == pytest.approx(darts.var(axis=0).sum() ** 0.5)
    assert numbers["sd"] == pytest.approx(0.4 * 2**0.5, rel=0.05)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"darts": 0}, "No dart has been thrown yet."),
        ({"darts": 1, "k": 100}, "too low at the crest, and"),
        ({"darts": 5, "dart": 3, "k": 100}, "Dart 3's fit is"),
        ({"darts": 1, "learner": "polynomial", "degree": 15, "noise": 0}, "spot on at the crest"),
        ({"darts": 30, "k": 100}, "from the bullseye (bias)."),
        ({"darts": 30, "k": 1}, "could be luck."),
        ({"learner": "polynomial", "degree": 15, "noise": 0}, "is on the bullseye."),
        ({"darts": 3, "k": 100}, "too few darts"),
    ],
)
def test_each_finding(values, words):
    assert words in room(**values).view.finding


def test_it_says_when_the_examples_limit_the_degree():
    view = mlviz.lesson("darts", part="room", learner="polynomial", degree=15, n=4).view
    assert "4 examples limit the degree to 3." in view.notes
