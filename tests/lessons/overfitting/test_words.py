import re

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

import mlviz
from mlviz.data.drawing import encode_points
from mlviz.figures.scene import Label
from mlviz.lessons.overfitting import LESSON
from mlviz.lessons.overfitting.draw.truth_grids import formulas_panel, term
from mlviz.lessons.overfitting.words import choices_verdict, search_verdict

QUESTIONS = {question.id: question for question in LESSON.questions}


def outcome(**settings):
    return mlviz.lesson("overfitting", **settings)


def drawing(xs, classes):
    return encode_points(np.column_stack([xs, np.full(len(xs), 0.5)]), np.array(classes)) + ".~"


def labels(shown, panel=0):
    return [m.text for m in shown.view.picture.panels[panel].marks if isinstance(m, Label)]


def errors_of(plane, leaves):
    """The training and test error of scikit-learn's own tree of that size."""
    tree = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=leaves, random_state=0)
    tree.fit(plane.points, plane.classes)
    sets = (plane.points, plane.classes), (plane.test_points, plane.test_classes)
    return [np.mean(tree.predict(X) != y) for X, y in sets]


def test_the_lowest_error_that_is_named_is_a_point_on_this_chart():
    shown = outcome(part="chi-square")
    test, finding = shown.numbers["test_errors"], shown.view.finding
    points = {f"{error:.1%}" for error in [*test, shown.numbers["train_error"]]}
    assert set(re.findall(r"[\d.]+%", finding)) <= points
    assert not any("best size" in label for label in labels(shown))


def test_the_best_size_is_the_same_yardstick_in_every_part():
    parts = ["size", "penalty", "chi-square", "cross-validation"]
    assert len({outcome(part=part).numbers["best_test_error"] for part in parts}) == 1


@pytest.mark.parametrize(("leaves", "fault"), [(2, "underfits"), (50, "overfits")])
def test_a_tree_that_tests_clearly_worse_than_another_is_given_its_fault(leaves, fault):
    shown = outcome(leaves=leaves)
    (training, test), (its_training, lowest) = (
        errors_of(shown.settings.plane, size) for size in (leaves, 8)
    )
    assert test > lowest + 0.02
    assert (training < its_training) == (fault == "overfits")
    assert shown.view.finding == (
        f"With {leaves} leaves, the tree {fault}: {training:.1%} training error and {test:.1%} "
        f"test error. With 8 leaves, the test error is {lowest:.1%}."
    )


@pytest.mark.parametrize(
    ("settings", "ending", "above", "equals"),
    [
        ({"leaves": 8}, "is the lowest on this chart.", 0, 1),
        ({"leaves": 4, "n": 100, "seed": 1}, "is tied for the lowest on this chart.", 0, 2),
        ({"leaves": 10}, "is close to the lowest on this chart, 25.5%.", 18, 1),
        ({"data": "iris"}, "is one test example away from the lowest on this chart, 2.2%.", 1, 0),
    ],
)
def test_a_good_tree_is_ranked_among_the_charts_own(settings, ending, above, equals):
    shown = outcome(**settings)
    plane = shown.settings.plane
    mistakes = {
        size: round(errors_of(plane, size)[1] * len(plane.test_points))
        for size in shown.numbers["tried"][1:]
    }
    fewest = min(mistakes.values())
    assert mistakes[shown.numbers["leaves"]] - fewest == above
    assert not equals or min(list(mistakes.values()).count(fewest), 2) == equals
    error = mistakes[shown.numbers["leaves"]] / len(plane.test_points)
    assert shown.view.finding.endswith(f"Its test error, {error:.1%}, {ending}")


@pytest.mark.parametrize(
    ("settings", "place", "rival"),
    [
        ({"part": "penalty", "penalty": 0.1}, "At a penalty of 2 points", {"penalty": 0.02}),
        ({"part": "chi-square", "level": 1}, "At a level of 0.1", {"level": 0.1}),
    ],
)
def test_a_remedys_better_tree_is_named_by_the_column_to_click(settings, place, rival):
    shown, better = outcome(n=100, **settings), outcome(n=100, **settings | rival).numbers
    assert better["test_error"] == min(shown.numbers["test_errors"])
    assert shown.view.finding.endswith(f"{place}, the test error is {better['test_error']:.1%}.")


def test_a_remedy_that_fails_at_every_strength_is_held_against_a_drawn_line():
    shown = outcome(part="chi-square", data="xor", n=100)
    _, best = errors_of(shown.settings.plane, 13)
    assert min(shown.numbers["test_errors"]) > best + 0.02
    assert "underfits" in shown.view.finding
    assert shown.view.finding.endswith(f"“Grow too far” gets {best:.1%} with 13 leaves.")
    assert f"best size: {best:.1%}" in labels(shown)


def test_that_lines_name_stands_where_no_curve_runs_under_it():
    shown = outcome(part="penalty", data="heart")
    best, training = shown.numbers["best_test_error"], shown.numbers["train_errors"]
    assert training[0] < best < min(training[-3:])
    marks = shown.view.picture.panels[0].marks
    (name,) = (m for m in marks if isinstance(m, Label) and m.text.startswith("best size"))
    assert name.anchor == "end"


def test_a_smaller_tree_that_fits_better_than_its_rival_is_not_said_to_underfit():
    shown = outcome(part="penalty", data="xor", n=100, seed=2)
    its_training, lowest = errors_of(shown.settings.plane, 16)
    assert shown.numbers["train_error"] < its_training
    assert shown.numbers["test_error"] > lowest + 0.02
    assert shown.view.finding.startswith("With 15 leaves, the tree keeps the wrong cuts")


@pytest.mark.parametrize("part", ["size", "chi-square", "choices"])
def test_on_pure_noise_no_test_error_is_called_better_than_another(part):
    shown = outcome(part=part, noise=0.5, n=50)
    plane = shown.settings.plane
    truth = plane.truth.predict(plane.test_points)
    assert np.mean(truth != plane.test_classes) == pytest.approx(0.5, abs=0.02)
    assert shown.view.finding.endswith("On pure noise, nothing can expect to beat 50%.")
    assert "noise" not in outcome(part=part, noise=0.5, data="iris").view.finding


@pytest.mark.parametrize(
    ("n", "noise", "flipped", "note"),
    [
        (50, 0, 0, "None of the labels are wrong, here and in the 2,000 test examples."),
        (50, 0.1, 5, "10% of the labels are wrong, here and in the 2,000 test examples."),
        (50, 0.05, 2, "2 of the 50 training labels and 100 of the 2,000 test labels are wrong."),
    ],
)
def test_the_note_counts_the_labels_that_were_really_flipped(n, noise, flipped, note):
    shown, clean = outcome(n=n, noise=noise), outcome(n=n, noise=0)
    assert (shown.settings.plane.classes != clean.settings.plane.classes).sum() == flipped
    assert note in shown.view.notes


def test_the_note_on_labels_allows_for_edits_and_for_real_data():
    edit = encode_points(np.array([[0.5, 0.5]]), np.array([1]))
    assert "were wrong before your edits" in outcome(n=20, points=edit).view.notes[1]
    real = outcome(data="iris").view.notes[1]
    assert real == "No label is flipped. The test error comes from 45 test examples."


@pytest.mark.parametrize(
    ("penalty", "caption"), [(0.01, "1 point"), (0.010001, "1 point"), (0.002, "0.2 points")]
)
def test_a_penalty_is_given_in_points(penalty, caption):
    stepper = outcome(part="penalty", n=20, penalty=penalty).view.picture.stepper
    assert stepper.caption == f"penalty: {caption} a leaf"


@pytest.mark.parametrize(
    ("test", "ending"),
    [
        ([0.3], "The test error is 30.0%."),
        ([0.3, 0.25], "25.0%, and fewer choices do no better."),
        ([0.2496, 0.2504], "25.0%, and fewer choices do no better."),
        ([0.2, 0.25], "25.0%, up from 20.0% after 1 choice."),
        ([0.3, 0.2, 0.25], "25.0%, up from 20.0% after 2 choices."),
    ],
)
def test_more_choices_are_said_to_hurt_only_if_the_page_shows_it(test, ending):
    numbers = {
        "tried": [1, 2, 4, 8],
        "test_errors": [*test, 0],
        "choices": 2 ** (len(test) - 1),
        "test_error": test[-1],
        "cross_validation_error": 0.1,
    }
    assert choices_verdict(numbers, False).endswith(ending)


def test_the_rule_learners_false_alarms_count_in_the_finding():
    shown = outcome(part="memorizer", seen=20)
    # It misses no positive, but 32 negatives are called positive.
    assert (shown.numbers["missed"]["rules"], shown.result.answers["rules"].sum()) == (0, 128 + 32)
    assert shown.view.finding == (
        "The memorizer has 0% training error, yet misses all 118 positive test examples: "
        f"{118 / 236:.0%} test error. The rule learner's is {32 / 236:.0%}."
    )


def test_a_formula_without_terms_or_conditions_is_still_spelled_out():
    lines = [label.text for label in formulas_panel([], False, [term([])]).marks]
    assert lines == ["Memorizer: positive if", "never", "Rule learner: positive if", "always"]


@pytest.mark.parametrize("slack", [0, 0.1])
def test_cross_validation_takes_the_smallest_tree_within_the_slack_that_is_drawn(slack):
    shown = outcome(part="cross-validation", n=50, slack=slack)
    errors = dict(
        zip(shown.numbers["tried"], shown.numbers["cross_validation_errors"], strict=True)
    )
    size = min(size for size in errors if errors[size] <= min(errors.values()) + slack + 1e-9)
    assert shown.view.finding.startswith(f"With {size} lea")
    assert ("slack" in [key.label for key in shown.view.picture.legend]) == (slack > 0)


def searches(constant_error=0.5, **beam):
    greedy = {"bias": 0.1, "variance": 0.1, "error": 0.2}
    return {"greedy": greedy, "beam": greedy | beam, "constant_error": constant_error}


@pytest.mark.parametrize(
    ("bias", "variance", "words"),
    [
        (0.05, 0.15, "less bias and more variance, as claimed"),
        (0.0951, 0.1049, "less bias and more variance, as claimed"),
        (0.05, 0.104, "less bias and about the same variance, so the claim half holds"),
        (0.15, 0.15, "more bias and more variance, so the claim half holds"),
        (0.15, 0.05, "more bias and less variance, against the claim"),
        (0.1, 0.05, "about the same bias and less variance, against the claim"),
        (0.1, 0.101, "about the same variance, which neither backs nor refutes the claim"),
    ],
)
def test_the_verdict_on_beam_search_follows_the_bars_as_shown(bias, variance, words):
    assert words in search_verdict(searches(bias=bias, variance=variance))


@pytest.mark.parametrize(
    ("numbers", "ending"),
    [
        (searches(error=0.15), "Its error is 15.0%, against greedy's 20.0%."),
        (searches(error=0.2004), "Both searches have 20.0% error."),
        (searches(0.22), "the claim cannot be judged."),
        (searches(0.22, error=0.19), "Its error is 19.0%, against greedy's 20.0%."),
    ],
)
def test_the_searches_errors_are_compared_unless_both_only_guess(numbers, ending):
    assert search_verdict(numbers).endswith(ending)


def test_searches_are_held_against_the_commoner_answer_and_not_against_a_coin():
    # One spot for all, so that nothing can be learned. One test example in five is a B.
    shown = outcome(part="search", points=drawing([0.5] * 15, [0] * 12 + [1] * 3))
    assert shown.numbers["greedy"]["error"] == pytest.approx(1 / 5)
    assert shown.view.finding == (
        "Always giving the same answer has 20.0% error on these test examples. "
        "Neither search does much better, so the claim cannot be judged."
    )
    assert any("5 test examples, labeled as in the data" in note for note in shown.view.notes)


def test_a_test_set_of_one_class_cannot_judge_the_searches():
    shown = outcome(part="search", points=drawing([0.1, 0.2, 0.3, 0.9], [0, 0, 0, 1]))
    assert shown.settings.divided.test_classes.tolist() == [0]
    assert shown.view.finding.startswith("One answer is right for every test example, so")


def test_the_class_that_the_rules_are_for_is_named_as_none_need_be_commonest():
    shown = outcome(part="search", data="iris", width=2)
    assert len(set(np.bincount(shown.settings.plane.classes))) == 1
    assert "The rules tell one class, “setosa”, from all the rest." in shown.view.notes


def test_fresh_training_sets_are_scored_on_labels_without_noise():
    shown = outcome(part="search", data="clusters", n=20, noise=0.05, width=2, fit=3)
    assert shown.view.picture.stepper.caption == "training set 3 of 25"
    assert any("2,000 test examples, labeled without noise" in note for note in shown.view.notes)


@pytest.mark.parametrize(
    ("error", "answer"),
    [
        (79 / 200, "Under 40%"),
        (80 / 200, "From 40% to 60%"),
        (120 / 200, "From 40% to 60%"),
        (121 / 200, "Over 60%"),
    ],
)
def test_an_error_on_a_boundary_gets_the_option_that_names_it(error, answer):
    assert QUESTIONS["promise-on-noise"].answer({"cross_validation_error": error}) == answer


def test_the_memorizers_question_states_its_own_settings():
    question = QUESTIONS["memorizer-unseen"]
    shown = outcome(**question.settings)
    assert (len(shown.result.seen), len(shown.result.answers["memorizer"])) == (192, 256)
    assert question.answer({"test_error": {"memorizer": 0.1}}) == "From 10% to 40%"
