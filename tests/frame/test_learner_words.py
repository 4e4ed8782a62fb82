import pytest

from mlviz.frame.learner_words import IN_A_SENTENCE, k_notes, learners_except
from mlviz.learners.registry import LEARNER_NAMES
from mlviz.wording import capitalized


@pytest.mark.parametrize(
    ("k", "examples", "notes"),
    [
        (5, 5, []),
        (5, 0, []),
        (5, 4, ["k is limited to the 4 training examples."]),
        (2, 1, ["k is limited to the 1 training example."]),
    ],
)
def test_k_is_said_to_be_limited_only_when_it_is(k, examples, notes):
    assert k_notes(k, examples) == notes


def test_leaving_learners_out_keeps_the_others_in_order():
    assert [*learners_except("svm", "majority").items()] == [*LEARNER_NAMES.items()][1:-1]


def test_a_name_keeps_its_capitals_at_the_start_of_a_sentence():
    openings = [capitalized(IN_A_SENTENCE[id]) for id in ("svm", "naive-bayes", "1-nn")]
    assert openings == ["The SVM", "Naive Bayes", "1-NN"]
