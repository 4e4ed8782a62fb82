import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

import mlviz
from mlviz.data.drawing import ALL_ERASED, encode_points
from mlviz.errors import InputError
from mlviz.figures.scene import Area
from mlviz.lessons.neighbors import OUTVOTED, TIED
from mlviz.lessons.neighbors.settings import BITS, Settings


def seen(**values):
    outcome = mlviz.lesson("neighbors", **values)
    return outcome.result, outcome.view


def test_the_votes_shown_are_scikit_learns():
    result, _ = seen(weight_x=3, kernel="inverse")
    plane, weights = Settings().plane, np.array([3, 1])
    stock = KNeighborsClassifier(5, weights="distance").fit(plane.points * weights, plane.classes)
    shares = stock.predict_proba([result.query * weights])[0]
    assert list(result.numbers["shares"].values()) == pytest.approx(shares)


def test_the_button_puts_the_query_on_an_example_that_takes_the_whole_vote():
    (button,) = seen(**OUTVOTED)[1].picture.buttons
    result, view = seen(**OUTVOTED | button.pick)
    assert result.numbers["shares"] == {"A": 0, "B": 1}
    assert view.finding.startswith("One example is at distance 0")


@pytest.mark.parametrize("bits", BITS)
def test_the_distances_by_hand_count_the_bits_that_differ(bits):
    expected = [(int(bits, 2) ^ example).bit_count() for example in (0b001, 0b000, 0b111)]
    assert seen(part="hamming", bits=bits)[0].numbers["distances"] == expected


@pytest.mark.parametrize(("missing", "grams"), [("impute", 0.1), ("farthest", 0.75)])
def test_the_mixed_distances_are_those_worked_by_hand(missing, grams):
    expected = [1 + 0.5 + 1 + 0.75, 0.5 + grams, 1 + 0.1, 0.5 + 1 + 0.25]
    assert seen(part="types", missing=missing)[0].numbers["distances"] == pytest.approx(expected)


@pytest.mark.parametrize("part", ["vote", "classes", "regression", "local", "svm"])
def test_k_above_the_number_of_examples_is_limited_and_the_page_says_so(part):
    assert "k is limited to the 5 training examples." in seen(part=part, n=5, k=40)[1].notes


@pytest.mark.parametrize("part", ["vote", "local", "svm"])
def test_an_empty_plane_asks_for_examples(part):
    assert "add" in seen(part=part, points=f".{ALL_ERASED}")[1].finding.lower()


def test_both_weights_at_zero_are_refused_in_a_sentence():
    with pytest.raises(InputError, match="both weights at zero"):
        mlviz.lesson("neighbors", weight_x=0, weight_y=0)


@pytest.mark.parametrize("part", ["vote", "local", "svm"])
@pytest.mark.parametrize(
    ("spots", "classes"),
    [([0.2], [1]), ([0.2, 0.7], [0, 0]), ([0.2, 0.7], [0, 1]), ([0.5] * 4, [0, 0, 1, 1])],
    ids=["one", "one class", "two", "one spot"],
)
def test_a_tiny_drawing_is_learned_from_or_asks_for_a_second_class(part, spots, classes):
    points = encode_points(np.c_[spots, spots], np.array(classes)) + f".{ALL_ERASED}"
    _, view = seen(part=part, points=points)
    assert view.picture.panels[0].fitted == len(spots)
    assert ("second class" in view.finding) == (part != "vote" and len(set(classes)) == 1)
    assert "test examples" not in view.finding


@pytest.mark.parametrize("part", ["vote", "classes", "regression", "local", "svm"])
def test_new_sample_gives_other_numbers(part):
    result, view = seen(part=part)
    button = view.picture.buttons[0]
    assert button.label == "New sample"
    assert seen(part=part, **button.pick)[0].numbers != result.numbers


def test_a_drawing_waits_while_many_classes_are_shown():
    drawn, view = seen(part="classes", points=TIED["points"])
    assert drawn.numbers == seen(part="classes")[0].numbers
    assert view.picture.editor is None
    assert [button.label for button in view.picture.buttons] == ["New sample"]


@pytest.mark.parametrize("kernel", ["uniform", "gaussian"])
def test_each_pile_is_as_high_as_its_classes_vote(kernel):
    result, view = seen(part="classes", k=9, kernel=kernel)
    piles = [mark.shape for mark in view.picture.panels[-1].marks if isinstance(mark, Area)]
    heights = [0 if pile.is_empty else pile.bounds[3] for pile in piles]
    votes = result.numbers["counts" if kernel == "uniform" else "shares"]
    assert heights == pytest.approx(list(votes.values()))
