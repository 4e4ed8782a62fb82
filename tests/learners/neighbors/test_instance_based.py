import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_moons
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from mlviz.data.bundled import bundled
from mlviz.learners import IB1, IB2, IB3


def noisy_moons(n, seed):
    X, y = make_moons(n, noise=0.15, random_state=seed)
    flipped = np.random.default_rng(seed).choice(n, n // 10, replace=False)
    y[flipped] = 1 - y[flipped]
    return X, y


def test_ib1_is_scikit_learns_scaled_nearest_neighbor():
    X, y = noisy_moons(200, 0)
    X *= [1e9, 1e-6]
    stock = make_pipeline(MinMaxScaler(), KNeighborsClassifier(1)).fit(X[:100], y[:100])
    ours = IB1().fit(X[:100], y[:100])
    assert ours.kept_.tolist() == list(range(100))
    assert (ours.predict(X[100:]) == stock.predict(X[100:])).all()


def test_ib2_stores_exactly_the_rows_that_those_stored_before_get_wrong():
    X, y = noisy_moons(250, 1)
    kept = [0]
    for row in range(1, len(X)):
        if y[min(kept, key=lambda other: np.linalg.norm(X[other] - X[row]))] != y[row]:
            kept.append(row)
    assert IB2(scale=False).fit(X, y).kept_.tolist() == kept


def interval(hits, n, z):
    if not n:
        return 0, 1
    p = hits / n
    reach = z * (p * (1 - p) / n + z * z / (4 * n * n)) ** 0.5
    return [(p + z * z / (2 * n) + sign * reach) / (1 + z * z / n) for sign in (-1, 1)]


def plain_ib3(X, y, rng):
    records, seen = {0: [0, 0]}, [y[0]]

    def both(i, z):
        return interval(*records[i], z), interval(seen.count(y[i]), len(seen), z)

    def acceptable():
        return [i for i in records for own, luck in [both(i, 1.645)] if own[0] > luck[1]]

    for row in range(1, len(X)):
        far = np.abs(X - X[row]) ** 2 @ [1, 1]
        good = acceptable()
        judge = min(good, key=far.item) if good else list(records)[rng.randint(len(records))]
        seen.append(y[row])
        for i in [i for i in records if far[i] <= far[judge]]:
            records[i] = [records[i][0] + (y[i] == y[row]), records[i][1] + 1]
            own, luck = both(i, 1.15)
            if own[1] < luck[0]:
                del records[i]
        if y[judge] != y[row]:
            records[row] = [0, 0]
    return list(records), acceptable()


@pytest.mark.parametrize("seed", range(2))
def test_ib3_equals_its_description_followed_word_for_word_ties_included(seed):
    X, y = noisy_moons(230, seed)
    X, y = (X * 6).round(), y.tolist()
    ours = IB3(scale=False, random_state=seed).fit(X, y)
    kept, accepted = plain_ib3(X, y, np.random.RandomState(seed))
    assert (ours.kept_.tolist(), ours.accepted_.tolist()) == (kept, accepted)


def test_with_nothing_acceptable_ib3_predicts_with_all_that_it_stores():
    model = IB3().fit([[0], [1]], ["a", "b"])
    assert model.kept_.tolist() == model.accepted_.tolist() == [0, 1]
    assert model.predict([[0.1], [0.9]]).tolist() == ["a", "b"]


def test_of_two_equally_near_the_first_stored_wins_whatever_the_rounding():
    for rows in [[0.1], [0.3]], [[0.3], [0.1]]:
        assert IB1().fit(rows, ["b", "a"]).predict([[0.2]]) == ["b"]


def test_a_missing_value_is_as_different_as_it_could_be():
    # From 2, the gap is 0.8 to a missing value, so even 9 is nearer.
    X = pd.DataFrame({"size": [np.nan, 9, 0, 10], "color": ["red", "red", "blue", "blue"]})
    query = pd.DataFrame({"size": [2.0], "color": ["red"]})
    assert IB1().fit(X, list("abcd")).predict(query) == ["b"]


def test_the_voting_data_gives_the_figures_of_our_reference_prototype():
    data, runs = bundled("voting"), []
    X, y = data.X.astype(object), pd.factorize(data.y)[0]
    for seed in range(50):
        train, test = np.split(np.random.default_rng(seed).permutation(435), [350])
        models = [m.fit(X.iloc[train], y[train]) for m in (IB1(), IB2(), IB3(random_state=seed))]
        accuracies = [(m.predict(X.iloc[test]) == y[test]).mean() for m in models]
        counts = [*(len(m.kept_) for m in models), len(models[2].accepted_)]
        runs.append([*accuracies, *np.divide(counts, 350)])
    means = 100 * np.mean(runs, axis=0)
    assert means[:3] == pytest.approx([91.8, 90.5, 90.9], abs=1.5)
    assert means[3:] == pytest.approx([100, 11.7, 15.8, 7.1], abs=3)


@pytest.mark.parametrize("n", [500, 1000])
def test_on_noisy_moons_ib3_stores_fewer_than_ib2_and_is_more_accurate(n):
    test = make_moons(500, noise=0.15, random_state=99)
    runs = [[m.fit(*noisy_moons(n, seed)) for m in (IB2(), IB3())] for seed in range(4)]
    stored = np.mean([[len(m.kept_) for m in run] for run in runs], axis=0)
    accuracy = np.mean([[m.score(*test) for m in run] for run in runs], axis=0)
    assert stored[1] < stored[0]
    assert accuracy[1] > accuracy[0]
