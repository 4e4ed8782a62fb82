import numpy as np
import pandas as pd
import pytest

from mlviz.data.dataset import Dataset
from mlviz.learners import IB1, IB2
from mlviz.lessons.prototypes.compute.storage import tradeoffs

# Two far-apart groups: one example of each is all that a learner needs.
SIDES = np.arange(100) % 2
DATA = Dataset(pd.DataFrame({"x": 100 * SIDES + np.linspace(0, 1, 100)}), pd.Series(SIDES))


def test_storage_is_a_share_of_the_training_rows():
    found = tradeoffs(DATA, {"ib1": IB1(), "ib2": IB2()}, 0, 0, 0)
    assert (found["ib1"].stored, found["ib2"].stored) == (1, pytest.approx(2 / 90))
    assert found["ib2"].score.accuracy == 1


def test_only_training_labels_are_flipped():
    # Were the test labels flipped too, the two flips would cancel.
    assert tradeoffs(DATA, {"ib1": IB1()}, 1, 0, 0)["ib1"].score.accuracy == 0
