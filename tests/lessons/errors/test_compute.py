import numpy as np
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.model_selection import PredefinedSplit, cross_val_predict

import mlviz
from mlviz.data.bundled import bundled
from mlviz.experiments.cross_validation import assign_folds
from mlviz.experiments.tables import class_codes
from mlviz.lessons.errors.compute.held_out import on_table, scored_table
from mlviz.lessons.errors.compute.measures import THRESHOLDS, Piles, Reliability
from mlviz.lessons.errors.compute.rarity import uneven_plane


def scored(seed, levels):
    """With few levels, most scores tie."""
    rng = np.random.default_rng(seed)
    truth = np.r_[True, False, rng.random(rng.integers(1, 200)) < rng.random()]
    scores = (0.3 * truth + 0.7 * rng.random(len(truth))) * levels
    return scores.round() / levels, truth


every_sample = pytest.mark.parametrize(
    ("scores", "truth"), [scored(seed, levels) for seed in range(5) for levels in (1, 5, 10**6)]
)


@every_sample
def test_the_curves_and_their_area_are_scikit_learns(scores, truth):
    piles = Piles(scores, truth)
    np.testing.assert_allclose(
        piles.roc(), metrics.roc_curve(truth, scores, drop_intermediate=False)[:2]
    )
    precisions, recalls, _ = metrics.precision_recall_curve(truth, scores)
    np.testing.assert_allclose(piles.precision_recall(), [recalls[-2::-1], precisions[-2::-1]])
    assert piles.auc() == pytest.approx(metrics.roc_auc_score(truth, scores))


@every_sample
def test_the_counts_at_a_threshold_are_scikit_learns(scores, truth):
    for threshold in 0, 0.4, 0.6, scores[0], 1:
        counts, said = Piles(scores, truth).confusion(threshold), scores >= threshold
        tn, fp, fn, tp = metrics.confusion_matrix(truth, said).ravel()
        assert counts == (tp, fp, fn, tn)
        assert counts.recall == pytest.approx(metrics.recall_score(truth, said))
        theirs = metrics.precision_score(truth, said, zero_division=np.nan)
        assert counts.precision == (None if np.isnan(theirs) else pytest.approx(theirs))


@every_sample
def test_no_threshold_is_cheaper_than_the_cheapest(scores, truth):
    def bill(threshold):
        return 3 * (truth & (scores < threshold)).sum() + (~truth & (scores >= threshold)).sum()

    assert bill(Piles(scores, truth).cheapest(3)) == min(map(bill, THRESHOLDS))


def test_the_groups_are_scikit_learns_and_honest_scores_are_seldom_accused():
    rng, accused = np.random.default_rng(0), 0
    for _ in range(200):
        scores = rng.beta(0.6, 1.2, 500)
        truth = rng.random(500) < scores
        accused += Reliability.of(scores, truth).luck.min() <= 0.05
    assert accused <= 10
    bins = Reliability.of(scores, truth)
    np.testing.assert_allclose(
        [bins.found, bins.promised], calibration_curve(truth, scores, n_bins=10)
    )
    skewed = Reliability.of(scores**1.7, truth)
    (lows, highs), is_accused = skewed.intervals, skewed.luck <= 0.05
    assert 0 < is_accused.sum() < len(lows)
    np.testing.assert_array_equal((skewed.promised < lows) | (skewed.promised > highs), is_accused)


@pytest.mark.parametrize("id", ["clusters", "checkerboard"])
@pytest.mark.parametrize(("classes", "share"), [(2, 0.01), (2, 0.5), (5, 0.01), (5, 0.5)])
def test_the_last_class_has_its_share(id, classes, share):
    plane = uneven_plane(id, 2000, classes, 0.5, 0, share)
    assert (len(plane.classes), len(plane.test_classes)) == (2000, 1000)
    assert (
        np.mean(plane.classes == classes - 1) == np.mean(plane.test_classes == classes - 1) == share
    )


def test_a_tables_scores_are_out_of_fold():
    heart = bundled("heart")
    y = class_codes(heart)
    folds = PredefinedSplit(assign_folds(y, 3, 0))
    theirs = cross_val_predict(
        mlviz.make_learner("naive-bayes"), heart.X, y, cv=folds, method="predict_proba"
    )
    ours = scored_table(on_table(heart, 3), 0, "naive-bayes")
    np.testing.assert_allclose(ours.scores, theirs[:, 0], atol=1e-9)
