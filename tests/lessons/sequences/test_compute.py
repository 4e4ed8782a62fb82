from itertools import product

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import logsumexp, softmax

from mlviz.lessons.sequences.compute.crf import CRF
from mlviz.lessons.sequences.compute.recordings import backgrounds, record


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("length", [1, 2, 8])
def test_viterbi_the_partition_function_and_the_chances_are_what_enumeration_gives(seed, length):
    rng = np.random.default_rng(seed)
    crf, readings = CRF(*rng.normal(0, 1 + 5 * (seed % 2), 3)), rng.normal(0, 2, (4, length))
    every = np.array(list(product((0, 1), repeat=length)))
    repeats = np.diff(every) == 0
    scores = (crf.weight * readings + crf.offset) @ (2 * every.T - 1) + crf.bonus * repeats.sum(
        axis=1
    )

    lattice = crf.viterbi(readings)
    np.testing.assert_array_equal(lattice.best_path(), every[scores.argmax(axis=1)])
    np.testing.assert_allclose(lattice.totals[-1].max(axis=0), scores.max(axis=1))
    chances = softmax(scores, axis=1)
    expected = logsumexp(scores, axis=1), chances @ every, chances @ repeats
    for found, enumerated in zip(crf.forward_backward(readings), expected, strict=True):
        np.testing.assert_allclose(found, enumerated, atol=1e-12)


def test_the_gradient_is_the_finite_difference():
    data, numbers = record(5, 12, 0.7, 1, np.random.default_rng(0)), np.array([0.4, -0.2, 1.1])
    differences = approx_fprime(numbers, lambda each: CRF(*each).loss(data)[0], 1e-7)
    np.testing.assert_allclose(CRF(*numbers).loss(data)[1], differences, atol=1e-4)


@pytest.mark.parametrize(("dependence", "noise"), [(0, 1), (0.8, 1.5)])
def test_with_much_data_it_learns_the_generators_own_numbers(dependence, noise):
    crf = CRF.fit(record(2000, 30, dependence, noise, np.random.default_rng(0)))
    true = 1 / noise**2, 0, np.log((1 + dependence) / (1 - dependence))
    assert (crf.weight, crf.offset, crf.bonus) == pytest.approx(true, abs=0.04)


def test_labels_and_backgrounds_are_as_correlated_with_the_last_as_the_dependence():
    rng = np.random.default_rng(0)
    for series in record(1, 50_000, 0.8, 1, rng).labels[0], backgrounds(50_000, 1, 0.8, rng)[:, 0]:
        assert np.corrcoef(series[1:], series[:-1])[0, 1] == pytest.approx(0.8, abs=0.015)
