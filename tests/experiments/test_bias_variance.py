from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier

from mlviz import decompose
from mlviz.errors import InputError

LABELS = [[0, 1], [False, True], [-4, 10, 250], ["oak", "elm"], ["oak", "elm", "fir", "None", "a"]]


def shapes(rng):
    return [(1, 1), (1, 5), (2, 7), *rng.integers(1, 12, (30, 2)).tolist()]


def by_the_definitions(predictions, truth):
    """Domingos (2000), point by point: error, bias, and variance times its factor."""
    terms = []
    for answers, right in zip(predictions.T.tolist(), truth.tolist(), strict=True):
        votes = Counter(answers)
        main = min(votes, key=lambda label: (-votes[label], label))
        strays = [answer for answer in answers if answer != main]
        factor = 1 if main == right else -strays.count(right) / max(len(strays), 1)
        error = 1 - votes[right] / len(answers)
        terms.append((error, main != right, factor * len(strays) / len(answers)))
    return np.mean(terms, axis=0)


@pytest.mark.parametrize("scale", [1e-6, 1, 1e9])
def test_squared_loss_adds_up_and_matches_brute_force(scale):
    rng = np.random.default_rng(0)
    for runs, points in shapes(rng):
        predictions, truth = rng.normal(1, 2, (runs, points)), rng.normal(size=points)
        split = decompose(scale * predictions, scale * truth, "squared")
        # Without any mean: variance is half the squared gap between two runs, and squared bias
        # is the product of two runs' misses.
        pairs = list(product(predictions - truth, repeat=2))
        assert split.variance / scale**2 == pytest.approx(
            np.mean([(a - b) ** 2 / 2 for a, b in pairs])
        )
        assert split.bias / scale**2 == pytest.approx(np.mean([a * b for a, b in pairs]))
        assert split.error == pytest.approx(split.bias + split.variance, rel=1e-9, abs=0)


@pytest.mark.parametrize("labels", LABELS, ids=str)
def test_zero_one_loss_adds_up_and_matches_the_definitions(labels):
    rng = np.random.default_rng(0)
    for runs, points in shapes(rng):
        predictions, truth = rng.choice(labels, (runs, points)), rng.choice(labels, points)
        split = decompose(predictions, truth, "zero-one")
        expected = by_the_definitions(predictions, truth)
        assert (split.error, split.bias, split.variance) == pytest.approx(expected)
        assert split.error == pytest.approx(split.bias + split.variance)


def test_a_stray_to_another_wrong_class_neither_hurts_nor_helps():
    answers = pd.DataFrame({"point": ["oak", "oak", "oak", "elm", "fir"]})
    split = decompose(answers, pd.Series(["fir"]), "zero-one")
    assert (split.error, split.bias, split.variance) == pytest.approx((0.8, 1, -0.2))


def test_variance_on_biased_points_is_subtracted(case):
    X, y = case("bias_variance_01")
    rng = np.random.RandomState(0)
    resamples = [rng.choice(9, 9) for _ in range(200)]
    model = KNeighborsClassifier(1)
    predictions = [model.fit(X[::2][rows], y[::2][rows]).predict(X[1::2]) for rows in resamples]
    split = decompose(predictions, y[1::2], "zero-one")
    harmful = split.variance + split.lucky
    assert (split.bias, harmful, split.lucky, split.error) == pytest.approx(
        (0.444, 0.141, 0.115, 0.471), abs=6e-4
    )
    assert split.bias + split.variance == pytest.approx(split.error)


@pytest.mark.parametrize(
    ("predictions", "truth", "loss", "advice"),
    [
        ([1, 2], [1, 2], "squared", "runs x points"),
        ([[1, 2]], [1], "squared", "runs x points"),
        ([[1, 2], [1]], [1, 2], "squared", "runs x points"),
        ([[]], [], "zero-one", "runs x points"),
        ([[1, np.nan]], [1, 2], "squared", "missing"),
        ([["oak", None]], ["oak", "elm"], "zero-one", "missing"),
        ([[1, np.inf]], [1, 2], "squared", "finite"),
        ([["oak"]], ["elm"], "squared", "needs numbers"),
        ([[1]], [1], "absolute", "must be"),
    ],
)
def test_what_cannot_be_split_is_refused_with_advice(predictions, truth, loss, advice):
    with pytest.raises(InputError, match=advice):
        decompose(predictions, truth, loss)
