import copy
import pickle

import numpy as np
import pandas as pd
import pytest

from mlviz.learners.c45.table import Condition, TrainingSet
from mlviz.learners.c45.tree import C45Tree, Node, prune
from mlviz.learners.columns import Column
from tests.paths import SAMPLES

FIGURE2 = SAMPLES / "figure2"
EXPECTED = list(pd.read_csv(FIGURE2 / "expected.csv").itertuples())


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda row: row.problem)
def test_accuracy_is_in_release_8s_range(expected):
    with np.load(FIGURE2 / f"{expected.problem}.npz") as data:
        model = C45Tree().fit(data["X_train"], data["y_train"])
        accuracy = 100 * model.score(data["X_test"], data["y_test"])
    assert expected.c45_tree_low <= accuracy <= expected.c45_tree_high


def test_the_golf_data_gives_quinlans_tree():
    X = pd.DataFrame(
        {
            "outlook": ["sunny"] * 5 + ["overcast"] * 4 + ["rain"] * 5,
            "temperature": [75, 80, 85, 72, 69, 72, 83, 64, 81, 71, 65, 75, 68, 70],
            "humidity": [70, 90, 85, 95, 70, 90, 78, 65, 75, 80, 70, 80, 80, 96],
            "windy": np.array([1, 1, 0, 0, 0, 1, 0, 1, 0, 1, 1, 0, 0, 0], dtype=bool),
        }
    )
    play = [1, 0, 0, 0, 1, 1, 1, 1, 1, 0, 0, 1, 1, 1]
    assert [str(condition) for condition in C45Tree().fit(X, play).tree_.conditions()] == [
        "outlook = overcast",
        "outlook = rain",
        "outlook = sunny",
        "windy = False",
        "windy = True",
        "humidity ≤ 75",
        "humidity > 75",
    ]


def branches(feature):
    column = Column(feature, "nominal", (0, 1))
    return tuple(Condition.on(feature, column, "=", value) for value in (0, 1))


def pruned(tree, X, y):
    data = TrainingSet(np.array(X, dtype=float), np.array(y), 2, columns=())
    return prune(tree, data, np.arange(len(y)))


def test_a_test_that_saves_nothing_becomes_a_leaf():
    stump = Node(0, branches(0), (Node(0), Node(1)))
    tree, errors = pruned(stump, [[0]] * 15 + [[1]], [0] * 14 + [1, 0])
    assert tree == Node(0)
    assert errors == pytest.approx(2.507, abs=5e-4)


def test_a_branch_that_serves_all_rows_takes_its_parents_place():
    inner = Node(0, branches(1), (Node(0), Node(1)))
    X = [[0, 0]] * 10 + [[0, 1]] * 10 + [[1, 0]] * 3
    tree, _ = pruned(Node(0, branches(0), (inner, Node(0))), X, [second for _, second in X])
    assert tree == inner


def test_a_tree_that_would_be_hundreds_deep_can_be_fitted_copied_and_pickled():
    X, y = np.arange(9000.0)[:, None], np.arange(9000) // 30 % 2
    model = pickle.loads(pickle.dumps(copy.deepcopy(C45Tree().fit(X, y))))
    assert model.score(X[:2000], y[:2000]) == 1
