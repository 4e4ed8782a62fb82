from itertools import combinations, product

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.metrics import accuracy_score, f1_score, mutual_info_score

from mlviz.errors import InputError
from mlviz.learners.c45.rowsets import pack
from mlviz.learners.rules.rule_set import RuleSet
from mlviz.learners.rules.scores import RULE_SCORES, accuracy
from mlviz.learners.rules.search import Problem, beam_search, branch_and_bound, greedy_search

SEARCHES = ["greedy", "beam", "branch-and-bound"]


def random_problem(seed, evaluation):
    rng = np.random.default_rng(seed)
    meets = rng.random((9, 70)) < 0.7
    # From a clean rule, where the bound prunes much, to pure noise.
    y = meets[:2].all(axis=0) ^ (rng.random(70) < seed / 24)
    problem = Problem(pack(meets), pack(y), pack(~y), RULE_SCORES[evaluation], 3)

    def score(rule):
        covered = meets[list(rule)].all(axis=0)
        p, n = (covered & y).sum(), (covered & ~y).sum()
        return problem.evaluate(p, n, y.sum(), (~y).sum()) if p else -np.inf

    return problem, score


def test_scores_equal_scikit_learns():
    y, covered = [1] * 10 + [0] * 20, [1] * 7 + [0] * 3 + [1] * 4 + [0] * 16
    assert RULE_SCORES["accuracy"](7, 4, 10, 20) == pytest.approx(accuracy_score(y, covered))
    assert RULE_SCORES["precision-recall"](7, 4, 10, 20) == pytest.approx(f1_score(y, covered))
    bits = mutual_info_score(y, covered) / np.log(2)
    assert RULE_SCORES["information-gain"](7, 4, 10, 20) == pytest.approx(bits)
    assert RULE_SCORES["information-gain"](3, 16, 10, 20) == pytest.approx(-bits)


@pytest.mark.parametrize("evaluation", RULE_SCORES)
def test_branch_and_bound_equals_exhaustive_search(evaluation):
    every = [rule for length in range(4) for rule in combinations(range(9), length)]
    saved = 0
    for seed in range(12):
        problem, score = random_problem(seed, evaluation)
        best = max(map(score, every))
        exact, greedy = branch_and_bound(problem)[-1], greedy_search(problem)[-1]
        assert exact.score == pytest.approx(best) == score(exact.best)
        assert beam_search(problem, len(every))[-1].score == pytest.approx(best)
        assert greedy.score == pytest.approx(score(greedy.best))
        assert exact.tried <= len(every)
        saved += len(every) - exact.tried
    assert saved


def test_greedy_search_falls_for_a_decoy_and_a_beam_of_two_does_not():
    y = np.arange(20) < 10
    decoy = np.isin(np.arange(20), [*range(8), 10])
    halves = [y | (np.arange(20) % 2 == parity) for parity in (0, 1)]
    problem = Problem(pack(np.array([decoy, *halves])), pack(y), pack(~y), accuracy, 2)
    greedy, beam = greedy_search(problem), beam_search(problem, 2)
    assert [round.tried for round in greedy] == [1, 1 + 3, 1 + 3 + 2]
    assert (greedy[-1].best, greedy[-1].score) == ((0, 2), 0.9)
    assert beam[1].kept_counts.tolist() == [[8, 1], [10, 5]]
    assert (beam[-1].best, beam[-1].best_counts.tolist()) == ((1, 2), [10, 0])


@pytest.mark.parametrize("search", SEARCHES)
def test_covering_recovers_a_boolean_concept(search):
    X = np.array(list(product([False, True], repeat=6)))
    y = np.where(X[:, 0] & ~X[:, 1] | X[:, 2] & X[:, 3] & X[:, 4], "yes", "no")
    model = clone(RuleSet(search)).fit(X, y)
    assert model.score(X, y) == 1
    assert [sorted(c.feature for c in rule) for rule in model.rules_] == [[0, 1], [2, 3, 4]]


@pytest.mark.parametrize("search", SEARCHES)
def test_thresholds_close_in_on_a_box(search):
    X = np.array(list(product(range(10), repeat=2)))
    (rule,) = RuleSet(search).fit(X, ((X > 2) & (X < 7)).all(axis=1)).rules_
    assert set(rule) == {(f, *side) for f in (0, 1) for side in [(2.5, True), (6.5, False)]}


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("y", [[0, 0, 0], [1, 1, 1], [0, 1, 1], [0, 0, 1]])
def test_identical_examples_get_their_commonest_class(search, y):
    assert RuleSet(search).fit(np.ones((3, 2)), y).predict([[1, 1]]) == [y[1]]


def test_branch_and_bound_refuses_past_its_limit():
    X = np.random.default_rng(0).random((50, 30))
    with pytest.raises(InputError, match="at most 1,000,000"):
        RuleSet("branch-and-bound").fit(X, X[:, 0] > 0.5)
