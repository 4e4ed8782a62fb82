import numpy as np
import pytest

from mlviz.lessons.juntas.compute import answer_queries, coin_flips, concept, one_repeat


def test_more_features_extend_the_same_examples():
    for few, many in zip(coin_flips(30, 4, 0, 0), coin_flips(30, 98, 0, 0), strict=True):
        assert (few.shape[1], many.shape[1]) == (6, 100)
        assert (few == many[:, :6]).all()


@pytest.mark.parametrize("irrelevant", [0, 8, 98])
def test_the_cases_and_the_scores_are_a_brute_force_hamming_vote(irrelevant):
    train, test = coin_flips(60, irrelevant, 0, 0)
    scored = one_repeat(60, [irrelevant], 0, 0)[0, 0]
    for query, case, right in zip(test, answer_queries(train, test, 5), scored, strict=True):
        distances = (train != query).sum(axis=1)
        votes = concept(train[distances == distances.min()])
        assert sorted(case.votes) == sorted(votes)
        # A split vote goes to no, the commoner class.
        assert case.says_yes == (votes.mean() > 0.5)
        assert right == (case.says_yes == (query[0] and query[1]))
        assert (case.nearest != query).sum(axis=1).tolist() == sorted(distances)[:5]
        alike = np.all(train[:, :2] == query[:2], axis=1)
        assert (case.alike[:2] == query[:2]).all()
        assert (case.alike != query).sum() == distances[alike].min()
