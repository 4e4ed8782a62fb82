import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit
from scipy.stats import entropy
from sklearn.metrics import hinge_loss, log_loss, mean_squared_error

from mlviz.learners.weights.losses import Objective, losses
from mlviz.learners.weights.models import Hyperplane, Network

LOSSES = losses(cost=3)
rng = np.random.default_rng(0)
X, SIGNS = rng.normal(size=(30, 3)), rng.choice([-1.0, 1.0], 30)


def test_losses_equal_the_libraries():
    weights = np.array([0.5, -1, 2, 0.3])
    outputs, penalty = X @ weights[:3] + 0.3, (0.25 + 1 + 4) / 2 / 30
    prices, chances, targets = 2 + SIGNS, expit(outputs), 0.5 + 0.4 * SIGNS
    expected = {
        "squared-error": mean_squared_error(SIGNS, outputs) / 2,
        "likelihood": log_loss(SIGNS, chances),
        "posterior": log_loss(SIGNS, chances) + penalty,
        "kl-divergence": entropy([targets, 1 - targets], [chances, 1 - chances]).mean(),
        "cost": hinge_loss(SIGNS, outputs, sample_weight=prices) * prices.mean(),
        "margin": hinge_loss(SIGNS, outputs) + penalty,
    }
    ours = {id: Objective(Hyperplane(3), loss, X, SIGNS)(weights)[0] for id, loss in LOSSES.items()}
    assert ours == pytest.approx(expected)


@pytest.mark.parametrize("model", [Hyperplane(3), Network(3, 1), Network(3, 4)])
def test_gradients_equal_finite_differences(model):
    weights = np.random.default_rng(1).normal(size=len(model.offsets))
    for loss in LOSSES.values():
        objective = Objective(model, loss, X, SIGNS)
        slopes = approx_fprime(weights, lambda w, objective=objective: objective(w)[0])
        assert objective(weights)[1] == pytest.approx(slopes, abs=1e-6)


def test_a_networks_offsets_are_all_that_matter_at_the_origin():
    network = Network(3, 4)
    weights = np.random.default_rng(2).normal(size=21)
    inner, outer = weights[network.offsets][:4], weights[network.offsets][4]
    (output,), _ = network.forward(weights, np.zeros((1, 3)))
    assert output == pytest.approx(np.tanh(inner) @ weights[-5:-1] + outer)
