import numpy as np
import pandas as pd
import pytest

from mlviz.data.bundled import SOURCES, bundled
from mlviz.data.dataset import Dataset
from mlviz.experiments.suspects import giveaways, id_like


@pytest.mark.parametrize("id", SOURCES)
def test_no_bundled_feature_is_accused(id):
    assert (id_like(bundled(id)), giveaways(bundled(id))) == ([], {})


def test_ids_are_told_from_measurements_that_all_differ():
    rng = np.random.default_rng(0)
    large = rng.choice(10**6, 40, replace=False)
    X = pd.DataFrame({"n": rng.permutation(40) + 101, "who": [f"p{i}" for i in range(40)]})
    X = X.assign(patientId=large, paid=large, weight=rng.random(40))
    data = Dataset(X, pd.Series(["a", "b"] * 20))
    assert id_like(data) == ["n", "who", "patientId"]
    assert giveaways(data) == {}


@pytest.mark.parametrize("sizes", [(9, 5), (990, 10)])
def test_a_class_is_given_away_by_a_word_a_code_a_threshold_or_a_gap(sizes):
    rng, y = np.random.default_rng(0), np.repeat([0, 1], sizes)
    noise = rng.random(len(y))
    leaks = {
        "word": np.where(y, "treated", "sent home"),
        "code": np.where(y, 2, 1 + 2 * (np.arange(len(y)) % 2)),
        "score": noise - y,
        "gap": np.where(y, np.nan, noise),
    }
    X = pd.DataFrame(leaks).assign(noise=noise, same=1, empty=np.nan)
    assert giveaways(Dataset(X, pd.Series(y))) == dict.fromkeys(leaks, 1.0)
