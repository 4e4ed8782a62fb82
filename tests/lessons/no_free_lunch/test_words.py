import itertools

import numpy as np
import pytest

import mlviz
from mlviz.figures.scene import Label
from mlviz.lessons.no_free_lunch import LESSON
from mlviz.lessons.no_free_lunch.compute import NAMES
from mlviz.lessons.no_free_lunch.words import WORDINGS, leaders_sentence

QUESTIONS = {question.id: question for question in LESSON.questions}


def lunch(**settings):
    return mlviz.lesson("no-free-lunch", **settings)


def averages(outcome):
    """By learner, the figure that stands under its name."""
    texts = [m.text for m in outcome.view.picture.panels[1].marks if isinstance(m, Label)]
    return {name: under for name, under in itertools.pairwise(texts) if name in NAMES.values()}


def test_learners_whose_averages_read_the_same_share_the_lead():
    outcome = lunch(limit=8, seed=3)
    means, shown = outcome.numbers["kept_accuracy"], averages(outcome)
    assert means["1-nn"] > means["tree"]
    assert shown["1-NN"] == shown["Decision tree"] == max(shown.values()) == "52%"
    assert "1-NN and the tree lead with 52%, and the contrarian trails" in outcome.view.finding


@pytest.mark.parametrize(
    ("means", "words"),
    [
        ([0.7, 0.6, 0.6, 0.6, 0.3], "1-NN leads with 70%, and the contrarian trails with 30%."),
        (
            [0.296, 0.304, 0.4, 0.4, 0.704],
            "the contrarian leads with 70%, and 1-NN and naive Bayes trail with 30%.",
        ),
        (
            [0.4, 0.4, 0.4, 0.4, 0.6],
            "the contrarian leads with 60%, and 4 learners trail with 40%.",
        ),
        (
            [0.5011, 0.50096, 0.5, 0.5, 0.4989],
            "1-NN and naive Bayes lead with 50.1%, and the contrarian trails with 49.9%.",
        ),
        ([0.5] * 5, "every learner averages exactly 50%, as a coin would."),
    ],
)
def test_the_ends_of_the_field_are_named_with_their_ties(means, words):
    numbers = {"kept_accuracy": dict(zip(NAMES, means, strict=True)), "kept": 18, "functions": 256}
    sentence = leaders_sentence(numbers, WORDINGS["smooth"])
    assert sentence == f"Over the 18 smoothest functions, {words}"


@pytest.mark.parametrize(
    ("settings", "caption", "functions"),
    [
        ({}, "Keep all 256", "all 256"),
        # The two constants, and eight odd corners of either class.
        ({"limit": 3}, "Keep 18 of 256: at most 3 clashes", "the 18 smoothest"),
        # Parity and its opposite.
        ({"assumption": "rough", "limit": 2}, "Keep 2 of 256: no matches", "the 2 roughest"),
        ({"assumption": "simple", "limit": 1}, "Keep 2 of 256: at most 1 leaf", "the 2 simplest"),
    ],
)
def test_caption_and_finding_count_the_same_functions(settings, caption, functions):
    view = lunch(**settings).view
    assert view.picture.stepper.caption == caption
    assert view.finding.startswith(f"Over {functions} functions, ")


def test_only_a_wall_that_is_sampled_says_so():
    said = ["Long rows show only a sample." in lunch(features=f, n=1).view.notes for f in (3, 4)]
    assert said == [False, True]


def test_the_guesses_that_are_counted_right_are_those_that_match():
    outcome = lunch(part="guess", guess="0110")
    right = np.sum(np.array(list(itertools.product((0, 1), repeat=4))) == [0, 1, 1, 0])
    assert f"the 16 functions, {right} of your 64 guesses are right" in outcome.view.finding


@pytest.mark.parametrize(
    ("id", "numbers", "answer"),
    [
        ("last-example", {"mean_accuracy": {"tree": 0.5}}, "Half the time"),
        ("last-example", {"mean_accuracy": {"tree": 0.75, "1-nn": 0.5}}, "Up to 3 times in 4"),
        ("last-example", {"mean_accuracy": {"tree": 0.7505}}, "More often than that"),
        ("simple-functions", {"kept_accuracy": {"tree": 0.7, "1-nn": 0.8}}, "1-NN"),
        ("simple-functions", {"kept_accuracy": {"tree": 0.8, "1-nn": 0.8}}, "They will tie"),
        ("simple-functions", {"kept_accuracy": {"tree": 0.9, "1-nn": 0.8}}, "The decision tree"),
    ],
)
def test_each_option_is_the_answer_to_the_numbers_that_it_describes(id, numbers, answer):
    assert QUESTIONS[id].answer(numbers) == answer
