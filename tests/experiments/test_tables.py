import numpy as np
import pandas as pd
import pytest

from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.experiments.tables import capped_sample


def test_a_large_table_is_sampled_with_a_note_and_keeps_its_rarest_class():
    table = Dataset(pd.DataFrame({"x": range(9000)}), pd.Series(["a", "b"] * 4499 + ["a", "rare"]))
    sampled = capped_sample(table, seed=0)
    assert sampled.notes == ("This is a random sample of 3,000 of the 9,000 rows.",)
    assert len(sampled.X) == 3000
    assert "rare" in set(sampled.y)
    assert sampled.y.tolist() == table.y[sampled.X.x].tolist()


@pytest.mark.parametrize(
    ("x", "y", "says"), [([1, np.inf], [0, 1], "infinite"), (range(200), range(200), "at most 100")]
)
def test_a_table_that_no_learner_could_use_is_refused(x, y, says):
    with pytest.raises(InputError, match=says):
        capped_sample(Dataset(pd.DataFrame({"x": x}), pd.Series(y)), seed=0)


def test_a_wide_table_loses_rows_and_keeps_its_features():
    table = Dataset(pd.DataFrame(np.zeros((400, 2000))), pd.Series(["a", "b"] * 200))
    assert capped_sample(table, seed=0).X.shape == (300, 2000)


def test_features_are_sampled_with_a_note_when_coding_them_would_be_too_wide():
    X = pd.DataFrame({f"word{j}": [f"w{i}" for i in range(200)] for j in range(30)})
    sampled = capped_sample(Dataset(X, pd.Series(["a", "b"] * 100)), seed=0)
    assert sampled.X.shape == (200, 20)
    assert sampled.notes == ("The learners get a random 20 of the 30 features.",)
