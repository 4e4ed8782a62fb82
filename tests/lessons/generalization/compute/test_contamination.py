import numpy as np
import pytest
from sklearn.metrics import mutual_info_score
from sklearn.neighbors import KNeighborsClassifier

from mlviz.learners.information import boolean_gains
from mlviz.learners.naive_bayes import NaiveBayes
from mlviz.lessons.generalization.compute import contamination as noise
from mlviz.lessons.generalization.compute.contamination import alternating_classes


def test_a_try_scores_what_scikit_learns_k_nn_does():
    tuning = noise.tune_on_noise(30, seed=0)
    for at in tuning.order[:8]:
        weighting, k = divmod(at, len(noise.KS))
        weights = tuning.weightings[weighting]
        model = KNeighborsClassifier(noise.KS[k], algorithm="kd_tree")
        model.fit(tuning.train * weights, alternating_classes(len(tuning.train)))
        assert tuning.test_accuracy[at] == model.score(
            tuning.test * weights, alternating_classes(30)
        )
        assert tuning.sealed_accuracy[at] == model.score(
            tuning.sealed * weights, alternating_classes(1000)
        )


def test_gains_equal_mutual_information():
    table, classes = noise.coin_table(20, seed=0), alternating_classes(40)
    table[:, 0], table[:, 1] = True, classes
    expected = [mutual_info_score(classes, column) / np.log(2) for column in table.T]
    assert boolean_gains(table, classes) == pytest.approx(expected, abs=1e-12)


def test_the_learner_after_selection_is_naive_bayes_on_the_training_rows_alone():
    selection = noise.select_on_noise(200, 15, seen=40, seed=0)
    model = NaiveBayes().fit(selection.train.flips, selection.train.classes)
    for scored in (selection.test, selection.sealed):
        decided = abs(model.predict_proba(scored.flips)[:, 0] - 0.5) > 1e-9
        assert decided.mean() > 0.9
        assert (scored.wrong == (model.predict(scored.flips) != scored.classes))[decided].all()
