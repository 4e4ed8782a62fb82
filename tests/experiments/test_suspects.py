import numpy as np
import pandas as pd
import pytest

from mlviz.data.bundled import SOURCES, bundled
from mlviz.data.dataset import Dataset
from mlviz.experiments.suspects import copies, giveaways, id_like


@pytest.mark.parametrize("id", SOURCES)
def test_no_bundled_feature_is_accused(id):
    assert (id_like(bundled(id)), giveaways(bundled(id))) == ([], {})
    assert not copies(bundled(id)).any()


def test_a_table_pasted_in_twice_has_copies_and_they_vouch_for_no_feature():
    heart, rows = bundled("heart"), [*range(303), *range(100)]
    pasted = Dataset(heart.X.iloc[rows], heart.y.iloc[rows])
    assert np.flatnonzero(copies(pasted)).tolist() == list(range(303, 403))
    noise = np.random.default_rng(0).random((30, 2))
    assert giveaways(Dataset(pd.DataFrame(np.tile(noise, (2, 1))), pd.Series([*"ab"] * 30))) == {}


@pytest.mark.parametrize("values", [(60, 2), (2,) * 8, (500,)])
def test_rows_that_meet_by_chance_in_a_small_space_are_not_copies(values):
    X = pd.DataFrame(np.random.default_rng(0).integers(0, values, (300, len(values))))
    assert X.duplicated().mean() > 0.1
    assert not copies(Dataset(X, X[0] % 2)).any()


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
