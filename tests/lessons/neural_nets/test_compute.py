import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.metrics import log_loss

from mlviz.caching import storing_in
from mlviz.data.plane import generated_plane
from mlviz.experiments.pool import listening
from mlviz.lessons.neural_nets.compute.network import ACTIVATIONS, Network, log_probabilities
from mlviz.lessons.neural_nets.compute.one_example import trace
from mlviz.lessons.neural_nets.compute.perceptron import learn
from mlviz.lessons.neural_nets.compute.training import Training, trained

PLANE = generated_plane("clusters", 60, 3, 0.8, 0)


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("hidden", [(), (1,), (4, 3), (8, 2, 5)])
def test_the_gradient_is_the_finite_difference(activation, hidden):
    network, inputs = Network((2, *hidden, 3), activation), PLANE.points.T

    def penalized(numbers):
        squares = sum(np.square(weights).sum() for weights, _ in network.layers(numbers))
        return network.loss(numbers, inputs, PLANE.classes) + 0.05 * squares / 2

    start = network.random_start(1)
    found = network.gradient(start, inputs, PLANE.classes, 0.05)
    np.testing.assert_allclose(found, approx_fprime(start, penalized, 1e-7), atol=2e-6)


def test_with_no_hidden_layer_it_ends_at_logistic_regression():
    network = Network((2, 3), "tanh")
    state = trained(Training.of(PLANE, 1000, network, 0.03, 0.01, 0))
    ours = np.exp(log_probabilities(network.forward(state.numbers, PLANE.test_points.T)[-1])).T
    stock = LogisticRegression(C=1 / (0.01 * 60), tol=1e-9).fit(PLANE.points, PLANE.classes)
    np.testing.assert_allclose(ours, stock.predict_proba(PLANE.test_points), atol=2e-3)
    assert state.losses[-1][2] == pytest.approx(log_loss(PLANE.test_classes, ours))


def test_an_epoch_is_the_same_however_it_is_reached():
    network = Network((2, 4, 3), "tanh")
    numbers, mean, square = network.random_start(7), 0, 0
    for epoch in range(1, 124):
        slopes = network.gradient(numbers, PLANE.points.T, PLANE.classes)
        mean, square = 0.9 * mean + 0.1 * slopes, 0.999 * square + 0.001 * slopes**2
        numbers = numbers - 0.02 * (mean / (1 - 0.9**epoch)) / (
            np.sqrt(square / (1 - 0.999**epoch)) + 1e-8
        )
    for aim in 300, 61, 123:
        state = trained(Training.of(PLANE, aim, network, 0.02, 0, 7))
    np.testing.assert_allclose(state.numbers, numbers, atol=1e-9)
    assert [row[0] for row in state.losses[-3:]] == [115, 120, 123]


def test_a_long_run_reports_progress_and_playing_on_starts_from_its_last_checkpoint():
    heard, computed = [], []

    def store(key, compute):
        computed.append(key)
        return compute()

    with listening(lambda done, _: heard.append(done)), storing_in(store):
        trained(Training.of(PLANE, 200, Network((2, 2, 3), "relu"), 0.01, 0, 11))
        assert (heard, len(computed)) == ([0.25, 0.5, 0.75], 5)
        trained(Training.of(PLANE, 255, Network((2, 2, 3), "relu"), 0.01, 0, 11))
        assert len(computed) == 6


@pytest.mark.parametrize("seed", range(5))
def test_the_perceptron_ends_at_scikit_learns_weights(seed):
    plane = generated_plane("_blobs", 100, 2, 0.2, seed)
    run = learn(plane.points, plane.classes)
    stock = Perceptron(shuffle=False, tol=None, max_iter=100).fit(plane.points, plane.classes)
    assert run.is_done
    np.testing.assert_allclose(run.weights[-1], np.r_[stock.coef_[0], stock.intercept_])


def test_on_xor_the_perceptron_comes_back_to_where_it_began():
    run = learn(np.array([(1.0, 1), (1, -1), (-1, -1), (-1, 1)]), np.array([0, 1, 0, 1]))
    assert not run.is_done
    assert run.weights[4].tolist() == [0, 0, 0]


@pytest.mark.parametrize("seed", range(3))
def test_one_examples_numbers_follow_from_each_other_as_the_page_says(seed):
    found = trace(np.array([0.74, -1.26]), 1, "tanh", 0.3, seed)
    first, second = found.layers
    np.testing.assert_allclose(found.hidden, np.tanh(first.weights @ [0.7, -1.3] + first.offsets))
    np.testing.assert_allclose(found.blames[1], found.probabilities - [0, 1])
    np.testing.assert_allclose(
        found.blames[0], found.blames[1] @ second.weights / np.cosh(found.sums[0]) ** 2
    )
    np.testing.assert_allclose(found.slopes[0].weights, np.outer(found.blames[0], found.inputs))
    assert found.loss == pytest.approx(-np.log(found.probabilities[1]))
