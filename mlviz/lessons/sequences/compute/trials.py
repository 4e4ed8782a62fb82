"""The CRF against labeling each position alone, and two ways to split one long recording."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.linear_model import LogisticRegression

from mlviz.caching import kept
from mlviz.learners.columns import Bits, Ints
from mlviz.learners.quick_fit import quick_fit
from mlviz.learners.quick_predict import quick_predict
from mlviz.learners.registry import bare_learner
from mlviz.lessons.sequences.compute.crf import CRF
from mlviz.lessons.sequences.compute.recordings import LENGTH, Recordings, backgrounds, record

TRAINING, TEST = 40, 200
LONG, FRESH, BACKGROUNDS = 900, 3000, 12
NEAR = 3


@dataclass(frozen=True)
class Contest:
    crf: CRF
    test: Recordings
    # Each one's labels for the test sequences.
    answers: dict[str, Ints]

    @property
    def accuracy(self) -> dict[str, float]:
        return {id: float((said == self.test.labels).mean()) for id, said in self.answers.items()}


@kept(64)
def contest(dependence: float, noise: float, seed: int) -> Contest:
    train, test = (
        record(count, LENGTH, dependence, noise, np.random.default_rng([seed, stream]))
        for stream, count in enumerate((TRAINING, TEST))
    )
    crf = CRF.fit(train)
    alone = quick_fit(LogisticRegression(), train.readings.reshape(-1, 1), train.labels.ravel())
    answers = {
        "alone": quick_predict(alone, test.readings.reshape(-1, 1)).reshape(test.labels.shape),
        "crf": crf.viterbi(test.readings).best_path(),
    }
    return Contest(crf, test, answers)


@dataclass(frozen=True)
class Split:
    is_test: Bits
    accuracy: float
    # The same fit's accuracy on another recording.
    fresh_accuracy: float
    # The share of test positions whose nearest training example is at most `NEAR` steps away.
    twins: float

    @property
    def flatters(self) -> bool:
        """By over three standard errors."""
        spread = self.fresh_accuracy * (1 - self.fresh_accuracy) / self.is_test.sum()
        return bool(self.accuracy - self.fresh_accuracy > max(3 * np.sqrt(spread), 0.02))


def splits(dependence: float, noise: float, seed: int) -> dict[str, Split]:
    """1-NN learns from two thirds of a recording: picked at random, or the first two."""
    rng = np.random.default_rng([seed, 2])

    def recording(length: int) -> tuple[np.ndarray, Ints]:
        (labels,), (readings,) = record(1, length, dependence, noise, rng)
        return np.column_stack(
            [readings, backgrounds(length, BACKGROUNDS, dependence, rng)]
        ), labels

    (X, y), (fresh_X, fresh_y) = recording(LONG), recording(FRESH)
    last_third = np.arange(LONG) >= 2 * LONG // 3

    def tested(is_test: Bits) -> Split:
        model = quick_fit(bare_learner("1-nn"), X[~is_test], y[~is_test])
        own, fresh = (
            quick_predict(model, X[is_test]) == y[is_test],
            quick_predict(model, fresh_X) == fresh_y,
        )
        nearest = np.flatnonzero(~is_test)[cdist(X[is_test], X[~is_test]).argmin(axis=1)]
        twins = np.abs(nearest - np.flatnonzero(is_test)) <= NEAR
        return Split(is_test, float(own.mean()), float(fresh.mean()), float(twins.mean()))

    return {"shuffled": tested(rng.permutation(last_third)), "in_order": tested(last_third)}
