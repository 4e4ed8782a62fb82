import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score

from mlviz.data.bundled import bundled
from mlviz.experiments.feature_filter import rank
from mlviz.experiments.tables import class_codes


def test_gains_are_scikit_learns_mutual_information_in_bits():
    data = bundled("voting")
    bits = [mutual_info_score(data.y, c.fillna("?")) / np.log(2) for _, c in data.X.items()]
    ranking = rank(data.X, class_codes(data), 3)
    assert ranking.gains == pytest.approx(bits)
    assert ranking.kept == tuple(sorted(np.argsort(bits)[-3:]))


def test_numbers_are_cut_into_fifths_whatever_their_scale():
    rng = np.random.default_rng(0)
    x = rng.normal(size=200)
    y = (x + rng.normal(size=200) > 0).astype(int)
    X = pd.DataFrame({"small": x * 1e-6, "large": x * 1e9, "constant": 1.0, "empty": np.nan})
    bits = mutual_info_score(y, pd.qcut(x, 5).codes) / np.log(2)
    assert rank(X, y, 9).gains == pytest.approx([bits, bits, 0, 0])
