import numpy as np
import pytest
from sklearn.naive_bayes import BernoulliNB

from mlviz.lessons.guarantees.compute import large_samples
from mlviz.lessons.guarantees.compute.large_samples import PATTERNS, SIZES, concept


def test_naive_bayes_stops_where_scikit_learns_does_on_the_true_shares():
    model = BernoulliNB(alpha=1e-9).fit(PATTERNS, concept(PATTERNS))
    assert large_samples.bayes_limit() == model.score(PATTERNS, concept(PATTERNS)) == 14 / 16


def test_a_real_table_follows_its_worked_out_curve():
    answers = large_samples.answers_of_both(9, seed=0)
    measured = (answers.table == answers.truth).mean(axis=1)
    expected = large_samples.table_accuracy(9, np.log10(SIZES))
    # The smallest samples may mistake which class is the commoner.
    assert measured[2:] == pytest.approx(expected[2:], abs=0.05)


@pytest.mark.parametrize("features", [4, 20, 200])
def test_the_table_overtakes_where_its_curve_meets_the_limit(features):
    overtakes = large_samples.log10_overtaking(features)
    assert large_samples.table_accuracy(features, overtakes) == pytest.approx(14 / 16)
