import numpy as np
import pytest
from scipy.stats import chi2_contingency
from sklearn.tree import DecisionTreeClassifier

from mlviz.learners.trees.pruning import FullTree, chi_square_p
from mlviz.lessons.overfitting.compute.mislabeled import mislabeled_plane


def grown(seed, n=40):
    plane = mislabeled_plane("moons", n, 0.2, seed)
    return FullTree(plane.points, plane.classes)


def prunings(tree, node=0):
    yield [node]
    if tree.left[node] > 0:
        for left in prunings(tree, tree.left[node]):
            yield from (left + right for right in prunings(tree, tree.right[node]))


@pytest.mark.parametrize("seed", range(3))
def test_the_penalized_tree_is_the_cheapest_of_all_prunings(seed):
    tree = grown(seed)
    for penalty in (0, 0.0125, 0.025, 0.07, 0.5):

        def cost(leaves, penalty=penalty):
            mistakes = tree.counts[leaves].min(axis=1).sum()
            return round(mistakes / 40 + penalty * len(leaves), 9), len(leaves)

        assert cost(tree.penalized(penalty)) == min(map(cost, prunings(tree)))


def test_a_tree_of_some_size_is_the_one_that_scikit_learn_stops_at():
    plane = mislabeled_plane("circles", 100, 0.2, 0)
    X, y = plane.points, plane.classes
    tree = FullTree(X, y)
    for size in (2, 5, 11, tree.size):
        stopped = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=size, random_state=0)
        assert tree.of_size(size).tolist() == sorted(set(stopped.fit(X, y).apply(X)))


def test_p_values_equal_scipys():
    tables = np.random.default_rng(0).integers(1, 30, (10, 2, 2)).astype(float)
    expected = [chi2_contingency(table, correction=False).pvalue for table in tables]
    assert chi_square_p(tables) == pytest.approx(expected)


@pytest.mark.parametrize("level", [1, 0.1, 0.01, 0])
def test_growth_stops_at_the_first_cut_that_fails_the_test(level):
    tree = grown(0, 100)

    def leaves(node):
        sides = [tree.left[node], tree.right[node]]
        if sides[0] < 0 or chi2_contingency(tree.counts[sides], correction=False).pvalue > level:
            return [node]
        return leaves(sides[0]) + leaves(sides[1])

    assert tree.significant(level).tolist() == sorted(leaves(0))
