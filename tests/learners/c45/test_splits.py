import numpy as np
import pytest
from scipy.stats import entropy

from mlviz.learners.c45.splits import SplitChooser
from mlviz.learners.c45.table import TrainingSet
from mlviz.learners.columns import Column


def bits(values):
    return entropy(np.bincount(values), base=2)


def gain(branches, y):
    return bits(y) - sum(np.mean(branches == b) * bits(y[branches == b]) for b in set(branches))


def slow_best_test(data, rows):
    """The chosen feature and its first branch's code, straight from the definition."""
    y, n, offers = data.classes[rows], len(rows), []
    for j, column in enumerate(data.columns):
        x = data.matrix[rows, j]
        if column.kind == "nominal":
            x, averaged = x.astype(int), len(column.values) < 0.3 * len(data.classes)
            if (np.bincount(x) >= 2).sum() >= 2:
                offers.append((j, 0, gain(x, y), bits(x), averaged))
            continue
        least, values = np.clip(n / 10 / data.n_classes, 2, 25), np.unique(x)
        gaps = [m for m in (values[1:] + values[:-1]) / 2 if least <= (x <= m).sum() <= n - least]
        best = max(gaps, key=lambda m: round(gain(x > m, y), 11))
        if (rest := gain(x > best, y) - np.log2(len(gaps)) / n) > 0:
            threshold = max(v for v in data.matrix[:, j] if v <= best)
            offers.append((j, threshold, rest, bits(x > best), True))
    average = np.mean([offer[2] for offer in offers if offer[4]])
    good = [offer for offer in offers if offer[2] >= average - 0.001]
    return max(good, key=lambda offer: offer[2] / offer[3])[:2]


@pytest.mark.parametrize("seed", range(30))
def test_the_chosen_test_follows_the_definition(seed):
    rng = np.random.default_rng(seed)
    widths = [2, 3, 5, 50]
    matrix = np.column_stack([rng.integers(widths, size=(150, 4)), rng.integers(30, size=(150, 2))])
    score = matrix / matrix.std(axis=0) @ (rng.random(6) * [1, 1, 1, 0, 2, 2])
    classes = np.digitize(score, np.quantile(score, [0.3, 0.7]))
    columns = [Column(j, "nominal", tuple(range(width))) for j, width in enumerate(widths)]
    columns += [Column(4, "continuous"), Column(5, "continuous")]
    data = TrainingSet(matrix.astype(float), classes, 3, tuple(columns))
    rows = rng.permutation(150)[: rng.integers(20, 150)]

    first = SplitChooser(data).best_test(rows, data.class_counts(rows))[0]
    assert (first.feature, first.code) == slow_best_test(data, rows)
