import numpy as np
import pandas as pd
import pytest

from mlviz.learners.columns import CodedFrame, median, numbered
from mlviz.learners.neighbors.knn import KNN
from mlviz.learners.scaling import Prepare


@pytest.mark.parametrize("count", [1, 2, 3, 50, 51])
def test_the_median_and_the_numbering_are_numpys(count):
    rng = np.random.default_rng(count)
    values, labels = rng.normal(size=count).round(1), rng.integers(-2, 3, count)
    assert median(values) == np.median(values)
    for kind in (labels, labels > 0, labels.astype(str), labels.astype(str).astype(object)):
        np.testing.assert_equal(numbered(kind), tuple(np.unique(kind, return_inverse=True)))


@pytest.mark.parametrize("train", [[0, 1, 2, 3, 4], [1, 2], [2], [4, 0]])
def test_rows_of_a_coded_frame_are_to_a_learner_what_the_frames_own_are(train):
    texts = ["b", "c", None, "a", "b"]
    frame = pd.DataFrame(
        {
            "number": [1.5, np.nan, 3, 0, 2],
            "text": texts,
            "objects": pd.Series([2, "x", None, 10, 2], dtype=object),
            "nominal": pd.Categorical(texts, ["z", "c", "b", "a"]),
            "ordered": pd.Categorical(texts, ["z", "c", "b", "a"], ordered=True),
            "flag": [True, False, False, True, True],
            "gappy flag": pd.array([True, None, False, True, True]),
            "empty": pd.Series([None] * 5, dtype="string"),
        }
    )
    hierarchies = {"text": {"a": "early", "b": "early", "early": "any", "c": "any"}}

    def made_of(X):
        rows = X.take(train, axis=0)
        prepare, knn = Prepare().fit(rows), KNN(hierarchies=hierarchies).fit(rows, train)
        return prepare.columns_, prepare.transform(X), knn.columns_, knn.differences(X)

    np.testing.assert_equal(made_of(CodedFrame.of(frame)), made_of(frame))
