import math
import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
import shapely

import mlviz
from mlviz.figures.scene import Area, Label, Line
from mlviz.figures.theme import FOCUS
from mlviz.lessons.guarantees import ALL_BAD, LESSON, demand, fine_print, union
from mlviz.lessons.guarantees.compute.measured_needs import Attempt, Goal, Trials
from mlviz.lessons.guarantees.compute.rectangles import training_sets


def outcome(**settings):
    return mlviz.lesson("guarantees", **settings)


def rectangles(grid=10):
    """Left, bottom, right and top of each, with an empty one first."""
    spans = list(combinations(range(0, 11, 10 // grid), 2))
    return np.array([(0, 0, 0, 0), *((x[0], y[0], x[1], y[1]) for x, y in product(spans, spans))])


def errors(edges, truth=(2, 2, 8, 7)):
    boxes, true = shapely.box(*edges.T), shapely.box(*truth)
    both = np.minimum(edges[:, 2:], truth[2:]) - np.maximum(edges[:, :2], truth[:2])
    return (shapely.area(boxes) + true.area - 2 * both.clip(0).prod(axis=1)) / 100


def fitting(edges, run, n, truth=(2, 2, 8, 7)):
    points, positive = training_sets(0).examples(run, n, truth)
    inside = ((edges[:, None, :2] <= points) & (points < edges[:, None, 2:])).all(axis=2)
    return (inside == positive).all(axis=1)


def survivals(edges, n):
    """The training sets that some one of these rectangles fits."""
    return sum(fitting(edges, run, n).any() for run in range(1000))


def shares(text):
    return [float(share.replace(",", "")) / 100 for share in re.findall(r"([\d.,]+)%", text)]


@pytest.mark.parametrize(
    ("n", "words"),
    [
        (
            15,
            "{left} of the 3,025 bad hypotheses still fit. A learner could pick one that is {top}",
        ),
        (
            50,
            "{left} of the 3,025 bad hypotheses still fits. A learner could pick one that is {top}",
        ),
        (60, "all 3,025 bad hypotheses are knocked out"),
    ],
)
def test_the_survivors_are_counted(n, words):
    standing = errors(rectangles())[fitting(rectangles(), 0, n)]
    left, view = (standing > 0.01).sum(), outcome(n=n).view
    assert words.format(left=left, top=f"{standing.max():.0%}") in view.finding
    assert ("knocked out" in view.finding) == (left == 0)
    assert view.picture.panels[0].caption == f"{left} bad left"


@pytest.mark.parametrize(("n", "empty_fits"), [(1, True), (15, False)])
def test_a_survivor_without_an_outline_is_pointed_out(n, empty_fits):
    assert fitting(rectangles(), 0, n)[0] == empty_fits
    notes = " ".join(outcome(n=n).view.notes)
    assert ("One hypothesis that still fits is the empty rectangle" in notes) == empty_fits


@pytest.mark.parametrize(("x2", "y2", "empty"), [(3, 4, True), (8, 7, False)])
def test_the_followed_hypothesis_is_called_empty_only_if_it_has_no_outline(x2, y2, empty):
    view = outcome(stage="one", x2=x2, y2=y2).view
    marks = view.picture.panels[0].marks
    (outline,) = (mark for mark in marks if isinstance(mark, Line) and mark.width == 6)
    assert outline.path.is_empty == empty
    assert any(note.startswith("It is the empty rectangle") for note in view.notes) == empty


def test_a_rectangle_that_was_knocked_out_is_not_described_as_fitting():
    assert "still fit" in outcome(n=80).view.picture.description
    assert "Examples and one bad rectangle" in outcome(stage="one", n=80).view.picture.description


def test_the_need_and_the_demand_are_labeled_away_from_each_other():
    shown = outcome(stage="solve", epsilon=0.2)
    labels = {m.text: m for m in shown.view.picture.panels[1].marks if isinstance(m, Label)}
    need, demanded = labels[str(shown.numbers["enough"])], labels["64"]
    assert (need.color, need.anchor, demanded.anchor) == (FOCUS, "end", "start")
    assert need.shift[1] < 0 < demanded.shift[1]
    # The line at n keeps out of the words above 100% and below 0%.
    marks = shown.view.picture.panels[1].marks
    (upright,) = (mark.path for mark in marks if isinstance(mark, Line) and mark.width == 1.5)
    assert [y for _, y in upright] == [0, 1]


def test_a_survival_above_the_bound_is_put_down_to_luck():
    shown = outcome(stage="one", epsilon=0.2, n=25)
    survived = survivals(shown.result.followed[None], 25)
    assert survived / 1000 > 0.8**25 > 0.79**25
    assert shown.view.finding == (
        f"This one is 21% wrong, and survives 25 examples in {survived / 10}% of 1,000 training "
        f"sets. The excess is luck: its exact chance is {0.79**25:.1%}, and no bad one's is above "
        "0.4%."
    )


@pytest.mark.parametrize(
    ("epsilon", "n", "bound"),
    [
        (0.01, 15, "86.1%"),
        (0.01, 1, "99%"),
        (0.001, 1, "99.9%"),
        (0.0001, 1, "99.99%"),
        (0.02, 2, "96.1%"),
        (0.5, 2000, "0.1%"),
    ],
)
def test_a_bound_on_one_chance_is_rounded_up(epsilon, n, bound):
    finding = outcome(stage="one", epsilon=epsilon, n=n).view.finding
    assert finding.endswith(f"No bad one has a chance above {bound}.")
    exact, stated = (1 - Fraction(str(epsilon))) ** n, Fraction(bound[:-1]) / 100
    assert exact <= stated < exact + Fraction(1, 1000)
    assert shares(finding)[1] <= shares(finding)[2]


@pytest.mark.parametrize(("n", "caption"), [(27, "it still fits"), (28, "example 28 knocked it")])
def test_the_followed_hypothesis_is_the_least_bad_and_its_key_has_its_color(n, caption):
    shown = outcome(stage="one", n=n)
    followed, scene, every = shown.result.followed[None], shown.view.picture, errors(rectangles())
    assert errors(followed) == every[every > 0.01].min()
    assert fitting(followed, 0, n) == (caption == "it still fits")
    assert scene.panels[0].caption.startswith(caption)
    (wrong,) = (mark for mark in scene.panels[0].marks if isinstance(mark, Area))
    assert scene.legend[-1].color == wrong.color


@pytest.mark.parametrize(("n", "words"), [(60, "Their"), (80, "The excess is luck: their")])
def test_more_survivals_than_the_sum_of_the_chances_are_put_down_to_luck(n, words):
    every = errors(rectangles())
    summed = ((1 - every[every > 0.01]) ** n).sum()
    # A rectangle that is 20% wrong lasts this long about once in a million sets.
    measured = survivals(rectangles()[(every > 0.01) & (every < 0.2)], n) / 1000
    assert ("luck" in words) == (measured > summed)
    assert (
        f"in {100 * measured:g}% of 1,000 training sets. {words} exact chances add up to "
        f"{summed:.1%}, and their bounds to {3025 * 0.99**n:,.0%}."
    ) in outcome(stage="any", n=n).view.finding


def test_no_survivor_is_not_called_a_share():
    assert 3025 * 0.99**2000 < 0.001
    assert outcome(stage="any", n=2000).view.finding == (
        "No bad hypothesis survives 2,000 examples in any of 1,000 training sets. Their exact "
        "chances add up to under 0.1%, and their bounds to under 0.1%."
    )


@pytest.mark.parametrize(
    ("delta", "allowed", "sets"), [(0.01, 10, "at least 990 of 1,000"), (1e-9, 0, "all 1,000")]
)
def test_what_was_enough_is_enough_in_the_sets_that_it_names(delta, allowed, sets):
    shown = outcome(stage="solve", delta=delta)
    enough, every = shown.numbers["enough"], errors(rectangles())
    assert shown.view.finding.endswith(
        f"= {math.ceil(100 * math.log(3026 / delta)):,} examples. In fact {enough} knocked out "
        f"every bad hypothesis in {sets} training sets."
    )
    nearly_good = rectangles()[(every > 0.01) & (every < 0.1)]
    assert survivals(nearly_good, enough) <= allowed < survivals(nearly_good, enough - 1)


@pytest.mark.parametrize(
    ("settings", "opening", "ending"),
    [
        ({"n": 15}, "With fewer", "holds no good one, so every one that fits is bad."),
        ({"n": 200}, "With fewer", "But nothing fits at all: this grid holds no good one."),
        (ALL_BAD, "Promise kept", "holds no good one, so every one that fits is bad."),
        ({"n": 60, "epsilon": 0.2}, "Promise kept", "nothing fits: the truth is off the grid."),
        ({"n": 1, "epsilon": 0.2}, "With fewer", "holds a good one, which the bound could not"),
        ({"n": 15, "y2": 8}, "With fewer", "holds the truth, which the bound could not"),
    ],
)
def test_the_fine_print_counts_what_fits_and_what_is_bad(settings, opening, ending):
    shown = outcome(**{"part": "fine-print"} | settings)
    s, finding = shown.settings, shown.view.finding
    edges = rectangles(int(s.grid))
    edges = edges[np.argsort(shapely.area(shapely.box(*edges.T)), kind="stable")]
    wrong = errors(edges, s.truth)
    # With this many examples, only nearly right rectangles can fit.
    near = wrong < (0.2 if s.n > 150 else 2)
    fits = np.array([fitting(edges[near], run, s.n, s.truth) for run in range(1000)])
    bad = (fits.any(axis=1) & (wrong[near][fits.argmax(axis=1)] > s.epsilon)).sum()
    assert finding.startswith(opening)
    assert f" {bad:,} of 1,000 training sets gave a bad hypothesis that fits" in finding
    assert ending in finding
    assert (opening == "With fewer") == (s.n < math.log(len(edges) / s.delta) / s.epsilon)
    assert ("no good one" in ending) == (wrong.min() > s.epsilon)
    assert ("holds the truth" in ending) == (wrong.min() == 0)
    assert ("at all" in ending) == (not fits.any())
    if "off the grid" in ending:
        assert f"For {(~fits.any(axis=1)).sum()}, nothing fits" in finding


@pytest.mark.parametrize(("bad", "verdict"), [(200, "Promise kept"), (201, "An unlucky batch")])
def test_the_promise_is_kept_up_to_delta(bad, verdict):
    shown = outcome(**ALL_BAD)
    numbers = shown.numbers | {"runs": {"good": 0, "none": 1000 - bad, "bad": bad}}
    finding = fine_print.show(shown.settings, replace(shown.result, numbers=numbers)).finding
    assert finding.startswith(f"{verdict}: {bad} of 1,000")
    assert "with 20% allowed" in finding


def test_a_greedy_tree_that_cannot_fit_says_nothing_of_how_loose_the_bound_is():
    shown = outcome(part="demand", depth=4, epsilon=0.1)
    assert shown.view.finding == (
        "For trees of up to 4 levels the bound demands 848 examples. With a tree of 16 leaves as "
        "the truth, a real tree learner was still over 10% wrong at our limit of 16,384, in 3 of "
        "3 runs. It failed to fit its examples, so the bound does not apply."
    )
    attempts = [at for run in shown.result.value["trees"].trials.runs for at in run if at.n >= 848]
    assert all(at.error > 0.1 and not at.fits for at in attempts)
    assert "keeps to 4 levels" in shown.view.notes[1]


@pytest.mark.parametrize(("features", "depth"), [(4, 1), (4, 3), (4, 4)])
def test_the_tree_learner_is_said_to_miss_a_fit_only_where_it_can(features, depth):
    shown = outcome(part="demand", features=features, depth=depth)
    missed = not all(at.fits for run in shown.result.value["trees"].trials.runs for at in run)
    assert any("can miss a tree that fits" in note for note in shown.view.notes) == missed


GOOD, BAD = 0.1, 0.3
UNFIT = " It failed to fit its examples, so the bound does not apply."
UNLUCKY = " That is the bad luck that δ allows."
STUCK = "was still over 10% wrong at our limit of {}, in 1 of 2 runs."


@pytest.mark.parametrize(
    ("attempts", "words"),
    [
        ([(8, GOOD)], "took 8: about one for every 106 demanded."),
        ([(84, GOOD)], "took 84: about one for every 10 demanded."),
        ([(85, GOOD)], "took 85, or 10% of that."),
        ([(600, GOOD)], "took 600, or 71% of that."),
        ([(848, GOOD)], "took 848, or 100% of that."),
        ([(848, BAD, False), (1024, GOOD)], "took more: 1,024." + UNFIT),
        ([(848, BAD, True), (1024, GOOD)], "took more: 1,024." + UNLUCKY),
        ([(512, BAD, True)], STUCK.format(512)),
        ([(512, BAD, False)], STUCK.format(512) + UNFIT),
        ([(848, BAD, True), (1024, BAD, False)], STUCK.format("1,024") + UNFIT),
    ],
)
def test_a_need_is_set_beside_a_demand_of_848(attempts, words):
    trials = Trials([[Attempt(1, 0)], [Attempt(*at) for at in attempts]], Goal(0.1, 848))
    assert demand._measured(trials, math.log10(848)) == words


@pytest.mark.parametrize(
    ("space", "features", "words"),
    [
        ("conjunctions", 2, "a conjunction of 2 conditions as the truth"),
        ("conjunctions", 201, "To measure a conjunction learner, choose at most 200 features."),
        ("trees", 200, "a tree of 2 leaves as the truth"),
        ("functions", 16, "With a random function as the truth, a real lookup table took"),
        # 2^17 ln 50 = 512,757.
        ("functions", 17, "works out to need about 510,000. We run one only up to 16 features."),
    ],
)
def test_a_learner_is_said_to_be_measured_only_where_it_is_drawn(space, features, words):
    view = outcome(part="demand", space=space, features=features, depth=1).view
    assert words in view.finding
    assert ("truth" in words) == view.picture.panels[1].title.startswith("3 runs")
    assert any("slowest of 3 runs" in note for note in view.notes) == (features <= 200)


@pytest.mark.parametrize(("epsilon", "said"), [(0.125, True), (0.12, False)])
def test_a_need_of_one_example_is_explained(epsilon, said):
    shown = outcome(part="demand", space="conjunctions", features=10, depth=1, epsilon=epsilon)
    note = "Always saying no is within ε already: it is 12.5% wrong."
    assert (note in shown.view.notes) == (shown.numbers["measured"]["conjunctions"] == 1) == said


@pytest.mark.parametrize(("depth", "trees"), [(1, 8), (2, 128)])
def test_trees_outnumber_the_16_functions_of_two_features_only_when_they_do(depth, trees):
    notes = outcome(part="demand", features=2, depth=depth).view.notes
    assert any("trees outnumber all functions" in note for note in notes) == (trees > 16)


@pytest.mark.parametrize(
    ("features", "words", "least", "most"),
    [
        (22, "about 5,300,000 examples, which is within reach", 5.25e6, 5.35e6),
        (23, "about 11,000,000 examples, which few data sets reach", 1.05e7, 1.15e7),
        (39, "about 6.9 × 10¹¹ examples, which few data sets reach", 6.85e11, 6.95e11),
        (40, "about 1.4 × 10¹² examples, beyond any practical size", 1.35e12, 1.45e12),
    ],
)
def test_the_overtaking_is_within_reach_only_when_it_is_small(features, words, least, most):
    # The table is wrong on 7/16 of what it has not seen, and naive Bayes on 2/16 of everything.
    assert least < 2**features * math.log(7 / 2) < most
    assert words in outcome(part="limit", features=features).view.finding


@pytest.mark.parametrize(("features", "lucky"), [(4, True), (100, False)])
def test_a_score_above_where_naive_bayes_settles_is_put_down_to_luck(features, lucky):
    shown = outcome(part="limit", features=features)
    answers = shown.result.value
    # It ends up wrong on 1100 and 0011 alone.
    assert ((answers.bayes == answers.truth).mean(axis=1).max() > 14 / 16) == lucky
    assert "naive Bayes settles at 87.5%" in shown.view.finding
    assert ("sample was lucky" in shown.view.notes[-1]) == lucky


def test_a_table_that_has_seen_no_test_example_scores_by_guessing():
    shown = outcome(part="limit")
    assert not shown.result.value.known.any()
    assert not shown.result.value.table[-1].any()
    assert f"the table {(3 / 4) ** 2:.0%}" in shown.view.finding
    assert "the table guesses the commoner class" in shown.view.notes[1]


def test_the_questions_map_numbers_to_options():
    risk, eight = LESSON.questions
    base = union.run(LESSON.settings()).numbers["demanded"]
    assert [risk.decide({"demanded": base * times}) for times in (1.24, 1.25, 2, 10)] == [
        0,
        1,
        1,
        2,
    ]
    scores = [{"accuracy": {"naive-bayes": [0.8], "table": [table]}} for table in (0.7, 0.9)]
    assert [eight.answer(numbers) for numbers in scores] == ["Naive Bayes", "The lookup table"]
