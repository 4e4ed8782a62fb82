from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import mlviz
from mlviz.data.bundled import bundled
from mlviz.experiments.cross_validation import Score
from mlviz.experiments.pool import listening
from mlviz.lessons.your_data import LESSON, words
from mlviz.lessons.your_data.compute import clear_winners, luck
from mlviz.lessons.your_data.settings import Settings


def lesson(x, y, **settings):
    X = pd.DataFrame(x if isinstance(x, dict) else {"x": x})
    return mlviz.lesson("your-data", mlviz.Dataset(X, pd.Series(list(y))), **settings)


def in_pairs(classes):
    """Two close rows for each letter, so that 1-NN gets every row right."""
    x = [10.5 * place + step for place in range(len(classes)) for step in (0, 1)]
    return x, "".join(2 * letter for letter in classes)


def test_four_rows_all_right_are_not_clearly_above_the_default():
    shown = lesson([1, 2, 8, 9], "aabb")
    assert shown.view.finding == (
        "Not clearly: naive Bayes gets 100% right (51% to 100%), but on 4 rows, luck could lift "
        "the best of 4 learners that far above the default's 50%."
    )
    assert shown.numbers["beat_default"] == []


def test_a_score_that_is_clear_for_one_learner_is_not_for_the_best_of_four():
    # Six pairs come out right by luck once in 64 times, and four tries make that over 5%.
    x, y = in_pairs("ababab")
    X = {"x": x, "twin": x}
    assert lesson(X, y, learners="1-nn").view.finding == (
        "Yes: 1-NN gets 100% right (76% to 100%), clearly above the default's 50%."
    )
    four = lesson(X, y)
    assert four.numbers["luck"]["1-nn"] == pytest.approx(4 / 64)
    assert "on 12 rows, luck could lift the best of 4 learners" in four.view.finding


def test_one_learner_on_too_few_rows_is_not_called_the_best():
    finding = lesson(*in_pairs("abab"), learners="1-nn").view.finding
    assert "on 8 rows, luck could lift it that far" in finding


@pytest.mark.parametrize(("right", "rows", "default"), [(30, 40, 0.5), (18, 20, 0.7), (0, 8, 0.5)])
def test_luck_is_a_binomial_tail_over_pairs_of_rows(right, rows, default):
    tail = stats.binomtest(right // 2, rows // 2, default, "greater").pvalue
    assert luck(right / rows, default, rows, 3) == pytest.approx(min(3 * tail, 1))


@pytest.mark.parametrize("rows", [4, 6, 8, 10, 12])
def test_of_all_ways_to_deal_classes_to_twin_rows_at_most_one_in_twenty_is_clear(rows):
    clear = []
    for chosen in combinations(range(rows), rows // 2):
        y = np.isin(range(rows), chosen)
        # Each row is left out in turn, and 1-NN answers with its twin's class.
        right = (y == y[np.arange(rows) ^ 1]).astype(int)[None]
        score = Score(right, np.ones_like(right))
        chance = luck(score.accuracy, 0.5, rows, 1)
        clear.append(bool(clear_winners({"1-nn": score}, {"1-nn": chance}, 0.5)))
    assert np.mean(clear) <= 0.05


def test_a_whisker_that_seems_to_touch_the_default_is_not_clear():
    score = Score(np.full((1, 10), 600), np.full((1, 10), 1000))
    assert 0.59 < score.interval[0] < 0.591
    assert clear_winners({"tree": score}, {"tree": 0}, 0.588) == []
    assert clear_winners({"tree": score}, {"tree": 0}, 0.58) == ["tree"]


NUMBERS = {"class_counts": {"a": 54, "b": 46}, "default_accuracy": 0.54, "tested_rows": 100}
NUMBERS |= {"giveaways": {}, "id_like": [], "copied_rows": 0, "beat_default": []}


@pytest.mark.parametrize(
    ("tree", "more", "shuffle", "says"),
    [
        (0.544, {}, False, "Not by these learners: at best, the tree gets 54% right (44% to"),
        (0.56, {}, False, "(46% to 66%), which could be luck beside the default's 54%."),
        (0.8, {"beat_default": ["tree"]}, True, "By luck alone: the tree gets 80% right"),
        (0.8, {"beat_default": ["tree"], "id_like": ["x"]}, False, "but an id may be helping."),
    ],
)
def test_the_verdict_follows_the_figures_as_shown(tree, more, shuffle, says):
    accuracy = {"1-nn": 0.5, "tree": tree}
    interval = {id: [a - 0.1, a + 0.1] for id, a in accuracy.items()}
    numbers = NUMBERS | {"accuracy": accuracy, "interval": interval} | more
    assert says in words.finding(Settings(shuffle=shuffle), numbers, finished=True)


def test_noise_entered_twice_is_blamed_on_its_copies_and_not_on_a_feature():
    noise = np.random.default_rng(0).random((2, 30))
    X, y = {"x": np.tile(noise[0], 2), "z": np.tile(noise[1], 2)}, "ab" * 30
    shown = lesson(X, y, learners="1-nn")
    assert shown.view.finding.startswith("Perhaps: 1-NN gets")
    assert shown.view.finding.endswith("but copied rows may be helping.")
    assert shown.figures[1].layout.title.text == "⚠ 30 rows are copies of others"
    assert words.COPIES in shown.view.notes
    once = lesson({"x": noise[0], "z": noise[1]}, y[:30], learners="1-nn").view
    assert once.finding.startswith("Not")
    assert words.COPIES not in once.notes
    assert lesson(X, y, learners="1-nn", shuffle=True).numbers["copied_rows"] == 0


def test_an_id_that_gives_the_class_away_is_blamed_on_the_order_of_the_rows():
    y = "a" * 10 + "b" * 10
    assert lesson(range(20), y, learners="tree").view.finding.endswith("sorted by class.")
    measured = lesson(np.arange(20) / 7, y, learners="tree")
    assert measured.view.finding.endswith("Would you know it before you knew the class?")


def test_a_lead_over_a_default_near_100_is_not_rounded_away():
    # 42 of 3,000 rows are rare. The tree finds the 27 that are marked, and misses the other 15.
    shown = lesson([1] * 27 + [0] * 2973, "b" * 42 + "a" * 2958, learners="tree")
    assert shown.numbers["accuracy"]["tree"] == 1 - 15 / 3000
    assert shown.view.finding.startswith("Yes: the tree gets 99.5% right (99.")
    assert shown.view.finding.endswith("clearly above the default's 98.6%.")
    assert {"99.5%", "Default: 98.6%"} <= {a.text for a in shown.figures[1].layout.annotations}


def test_no_verdict_is_given_before_the_last_repeat_is_in():
    partials = []
    with listening(lambda done, so_far: so_far and partials.append(so_far())):
        shown = lesson([0] * 6, "aaaabb", learners="tree", repeats=2)
    assert {LESSON.show(shown.settings, partial).finding[:31] for partial in partials} == {
        "A learner must beat the default",
        "So far, the tree gets 67% right",
    }
    assert shown.view.finding.startswith("Not by this learner: the tree gets 67% right")
    assert shown.view.notes[0].startswith("6-fold cross-validation, repeated 2 times.")


def test_no_feature_is_said_to_give_shuffled_classes_away():
    # Every way to mark half of the rows is a feature, so one matches any shuffle.
    halves = combinations(range(8), 4)
    X = {f"f{i}": np.isin(range(8), half).astype(int) for i, half in enumerate(halves)}
    assert lesson(X, "aaaabbbb", learners="tree").view.finding.startswith("Too good to trust")
    shuffled = lesson(X, "aaaabbbb", learners="tree", shuffle=True).view
    assert shuffled.setup.startswith("your table, classes shuffled: 8 rows, 70 features")
    assert shuffled.finding.startswith("Not clearly")


@pytest.mark.parametrize(
    ("y", "says"),
    [
        ("aabbc", "2 classes tie for commonest, with 40% each."),
        ("abbbc", 'The commonest, "b", has 60%.'),
    ],
)
def test_a_class_is_called_the_commonest_only_if_it_is(y, says):
    assert lesson([0] * 5, y, learners="tree").view.picture[0].description.endswith(says)


def test_long_lists_say_how_much_of_them_is_shown():
    X = {f"n{j}": [np.nan, *range(j, j + 9)] for j in range(31)}
    shown = lesson(X, "ab" * 5, learners="tree")
    ids, gaps, *_ = shown.view.details
    assert (ids.title, len(ids.rows)) == ("Columns to check (the first 30 of 31)", 30)
    assert ids.rows["Why"][0].startswith("It looks like an id. If it is one,")
    assert "(the worst 12 of 31)" in gaps.figure.layout.xaxis.title.text
    assert shown.figures[1].layout.title.text.endswith("+30: looks like an id")


def test_a_learner_that_ran_out_of_steps_is_named():
    shown = lesson([0] * 5, "aabbb", learners="svm")
    assert not any("used up" in note for note in shown.view.notes)
    stopped = replace(
        shown.result, scores={"svm": replace(shown.result.scores["svm"], unsettled=True)}
    )
    notes = LESSON.show(shown.settings, stopped).notes
    assert "The SVM used up its steps before it settled, in at least one fold." in notes


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_net_that_is_still_learning_at_its_last_pass_is_named():
    notes = lesson([1, 2, 8, 9], "aabb", learners="neural-net").view.notes
    assert "The neural net used up its steps before it settled, in at least one fold." in notes


def test_the_preset_counts_the_kinds_of_tumor():
    counts = bundled("tumor").y.value_counts()
    assert LESSON.presets[1].label == f"{len(counts)} classes, some rare"
    assert counts.min() == 1


@pytest.mark.parametrize(("accuracy", "place"), [(0.24, 0), (0.25, 1), (0.7, 1), (0.71, 2)])
def test_the_question_is_decided_at_its_edges(accuracy, place):
    assert LESSON.questions[0].decide({"accuracy": {"tree": accuracy}}) == place
