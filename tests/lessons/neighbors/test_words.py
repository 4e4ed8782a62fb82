import re
from collections import defaultdict
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import SVC

import mlviz
from mlviz.data.box import Box
from mlviz.data.dataset import Dataset
from mlviz.data.drawing import ALL_ERASED, encode_points
from mlviz.data.patterns import BOUNDS
from mlviz.figures.scene import Area, Label
from mlviz.figures.theme import FOCUS
from mlviz.lessons.neighbors import LESSON, OUTVOTED, TIED, Settings, local, svm, words


def seen(**values):
    return mlviz.lesson("neighbors", **values)


def drawn(*classes):
    """Settings for examples at these places on a level line, and a query at 0 on it."""
    spots = [(x, -2) for places in classes for x in places]
    labels = np.repeat(np.arange(len(classes)), [len(places) for places in classes])
    points = f"{encode_points(Box(*BOUNDS).to_unit(spots), labels)}.{ALL_ERASED}"
    return {"points": points, "query_x": 0, "query_y": -2}


def ledger_lines(outcome):
    lines = defaultdict(list)
    for mark in outcome.view.picture.panels[1].marks:
        if isinstance(mark, Label):
            lines[mark.y].append(mark.text)
    return list(lines.values())[1:]


@pytest.mark.parametrize(
    ("values", "title", "kernel"),
    [
        ({}, "Each weighs 1", np.ones_like),
        (OUTVOTED, "Weight = 1 / distance", np.reciprocal),
        ({"kernel": "inverse", "k": 15, "weight_x": 3}, "Weight = 1 / distance", np.reciprocal),
        ({"kernel": "gaussian", "width": 0.5}, "Gaussian weights", lambda d: np.exp(-2 * d**2)),
    ],
)
def test_each_voters_distance_and_weight_can_be_checked_by_hand(values, title, kernel):
    outcome = seen(**values)
    s, voters = outcome.settings, [line for line in ledger_lines(outcome) if len(line) == 3]
    gaps = (s.plane.points - (s.query_x, s.query_y)) * (s.weight_x, s.weight_y)
    distances = np.sort(np.hypot(*gaps.T))[: s.k]
    ranks, shown, weights = np.array(sorted([float(w.strip("#")) for w in v] for v in voters)).T
    assert outcome.view.picture.panels[1].title == title
    assert ranks.tolist() == list(range(1, s.k + 1))
    assert shown == pytest.approx(distances, rel=5e-4)
    assert weights == pytest.approx(kernel(distances), abs=0.005)
    assert not outcome.view.details


@pytest.mark.parametrize("kernel", ["inverse", "gaussian"])
@pytest.mark.parametrize("values", [{"k": 7}, {"part": "classes", "k": 40, "weight_x": 2}])
def test_the_weights_shown_add_up_to_totals_that_give_the_winner_and_its_share(values, kernel):
    outcome = seen(**values, kernel=kernel)
    totals, running, voters = [], 0, 0
    for *_, name, weight in ledger_lines(outcome):
        if name == "total":
            assert Decimal(weight) == running
            totals, running = [*totals, running], 0
        else:
            running += Decimal(weight)
            voters += int(name.split()[0]) if name.endswith("more") else 1
    assert voters == values["k"]
    assert len(ledger_lines(outcome)) <= 17
    assert totals.count(max(totals)) == 1
    assert outcome.view.finding.startswith("ABCDE"[totals.index(max(totals))])
    assert f"with {max(totals) / sum(totals):.0%} of the vote" in outcome.view.finding


@pytest.mark.parametrize(
    ("values", "by_hand"),
    [
        ({"kernel": "inverse", "query_x": 0.0001}, np.reciprocal),
        (
            {"kernel": "gaussian", "width": 0.1, "query_x": 0.00137},
            lambda d: np.exp(-(d**2 - d.min() ** 2) / 0.02),
        ),
    ],
)
def test_a_distance_gets_the_digits_that_its_weight_depends_on(values, by_hand):
    _, distances, weights = zip(*ledger_lines(seen(**drawn([-4], [4]) | values))[::2], strict=True)
    decimals = len(weights[0].partition(".")[2])
    assert [f"{w:.{decimals}f}" for w in by_hand(np.array(distances, float))] == list(weights)


@pytest.mark.parametrize("width", [0.02, 0.1])
def test_rivals_whose_weights_show_as_zero_still_have_a_little_of_the_vote(width):
    outcome = seen(kernel="gaussian", width=width)
    assert [line[1] for line in ledger_lines(outcome) if line[0] == "total"] == ["0.00", "1.00"]
    assert "yet wins with nearly all of the vote" in outcome.view.finding


ALONE = "One example is at distance 0, so it takes the whole vote: B wins."
SHARED = "The 3 examples at distance 0 share the whole vote: B wins with 2 of them."


@pytest.mark.parametrize(
    ("values", "finding"),
    [
        (drawn([1, 1], [4]) | {"k": 2}, ALONE),
        # With one feature ignored, they need not lie under the query.
        (drawn([4, 1], [4, 4]) | {"k": 4, "weight_y": 0, "query_y": 2}, SHARED),
        (drawn([4], [4, 4]) | {"k": 1}, f"{SHARED} A tie in distance lets 3 vote, not 1."),
    ],
)
def test_only_the_examples_at_distance_zero_are_said_to_vote(values, finding):
    assert seen(**values | {"query_x": 4}, kernel="inverse").view.finding == finding


@pytest.mark.parametrize(
    ("values", "finding"),
    [
        ({"k": 3}, "“1” wins with all 3 votes."),
        ({"k": 1}, "The nearest example alone decides: the answer is “1”."),
        ({"k": 99}, "“0” and “1” tie at 7 votes each. The tie rule picks “1”:"),
        ({"k": 3, "part": "local", "learner": "tree"}, "The ball holds only “1”:"),
    ],
)
def test_a_class_named_by_a_number_does_not_read_as_a_count(values, finding):
    rows = pd.DataFrame({"a": np.arange(20.0), "b": np.arange(20.0)})
    table = Dataset(rows, pd.Series(["1"] * 10 + ["0"] * 10))
    assert seen(data=table, query_x=0, query_y=0, **values).view.finding.startswith(finding)


def test_a_close_vote_gets_the_decimals_that_show_who_won():
    outcome = seen(**drawn([-4], [4]) | {"query_x": 0.0001}, k=2, kernel="inverse")
    assert [line[-1] for line in ledger_lines(outcome)[1::2]] == ["0.24999", "0.25001"]
    assert (
        outcome.view.finding == "B wins by a hair with 50% of the vote, from 1 of the 2 neighbors."
    )


@pytest.mark.parametrize(
    ("values", "note", "weights"),
    [
        ({"kernel": "gaussian", "width": 0.1}, "The weights are too small", [1, np.exp(-0.8)]),
        ({"kernel": "inverse", "query_x": 3.99999}, "The weights are too large", [1, 0]),
        ({"kernel": "inverse", "query_x": 4}, "1 / 0 has no value", [1, 0]),
    ],
)
def test_weights_that_cannot_be_printed_are_multiples_of_the_nearest_ones(values, note, weights):
    outcome = seen(**drawn([-4], [4]) | {"query_x": 0.001} | values, k=2)
    assert outcome.view.picture.panels[1].title == "Weights, with #1's as 1"
    assert outcome.view.notes[-1].startswith(note)
    assert outcome.numbers["weights"] == pytest.approx(weights, abs=0.005)


def test_the_notes_say_what_it_takes_to_get_the_distances_and_weights():
    assert seen().view.notes == []
    outcome = seen(data="iris", weight_y=2, kernel="gaussian", query_x=0.5, query_y=0.5)
    assert outcome.view.notes[:3] == [
        "Distances are measured with each feature's training range scaled to 1.",
        "In a distance, gaps across are multiplied by 1, and up by 2.",
        "At distance d, the Gaussian is exp(−d² / (2 × 0.7²)).",
    ]
    raw = outcome.settings.plane.table().to_numpy()[:, :2].astype(float)
    gaps = ((raw - raw.min(axis=0)) / np.ptp(raw, axis=0) - 0.5) * (1, 2)
    assert outcome.numbers["distances"][:5] == pytest.approx(np.sort(np.hypot(*gaps.T))[:5])


PICKS = "The tie rule picks"


@pytest.mark.parametrize(
    ("values", "finding"),
    [
        (drawn([1], [2]) | {"k": 1}, "The nearest example alone decides: the answer is A."),
        (drawn([3], [2]) | {"k": 1, "kernel": "gaussian"}, "The nearest example alone decides"),
        (drawn([1], [2, 3]), "B wins with 2 of the 3 votes."),
        (drawn([1, 2], [3]) | {"k": 2}, "A wins with both votes."),
        (
            drawn([1, 2, 3]) | {"kernel": "inverse"},
            "A wins with 100% of the vote, from all 3 neigh",
        ),
        (
            drawn([1, 2], [2]) | {"kernel": "inverse"},
            "A wins with 75% of the vote, from 2 of the 3",
        ),
        (
            drawn([4, -4], [1]) | {"kernel": "inverse"},
            "B has 1 neighbor to A's 2, yet wins with 67% of the vote: nearer ones count for more.",
        ),
        (TIED, f"A and B tie at 1 vote each. {PICKS} B: of those, it has the nearest example."),
        (
            drawn([1], [1, 3]) | {"k": 1},
            f"A and B tie at 1 vote each. {PICKS} B: as near as its rival, it is the commoner "
            "class. A tie in distance lets 2 vote, not 1.",
        ),
        (
            drawn([4], [-4]) | {"kernel": "inverse"},
            f"A and B tie at 50% each. {PICKS} A: as near and common as its rival, it is listed",
        ),
    ],
)
def test_a_vote_is_worded_as_worked_by_hand(values, finding):
    assert seen(**values).view.finding.startswith(finding)


def test_the_tie_rule_does_not_credit_the_winner_with_a_losers_nearest_example():
    numbers = {"answer": "B", "voters": 5, "k": 5, "decided_by": "nearest"}
    numbers |= {"counts": {"A": 1, "B": 2, "C": 2}, "shares": {"A": 0.2, "B": 0.4, "C": 0.4}}
    assert words.vote_finding("uniform", numbers) == (
        f"B and C tie at 2 votes each. {PICKS} B: of those, it has the nearest example."
    )


@pytest.mark.parametrize(
    ("values", "ending", "tall"),
    [
        (
            {"weight_x": 3},
            "Gaps across count for more, so the ball is 3 times as tall as it is wide.",
            3,
        ),
        (
            {"weight_y": 2},
            "Gaps up count for more, so the ball is 2 times as wide as it is tall.",
            0.5,
        ),
        ({"weight_x": 1.001}, "votes.", 1),
    ],
)
def test_the_balls_shape_is_as_drawn(values, ending, tall):
    view = seen(**values).view
    (ball,) = (m for m in view.picture.panels[0].marks if isinstance(m, Area) and m.color == FOCUS)
    wide, high = Box(*ball.shape.bounds).size
    assert high / wide == pytest.approx(tall, rel=0.01)
    assert view.finding.endswith(ending)


def test_an_extreme_ball_is_a_stripe_or_a_plain_number_and_no_ball_has_no_shape():
    pair = drawn([1], [2]) | {"k": 1}
    assert seen(**pair, weight_y=0).view.finding.endswith("ignored, the ball is a stripe.")
    assert "is 1,000 times as tall" in seen(**pair, weight_x=10, weight_y=0.01).view.finding
    on_it = drawn([-4], [4]) | {"query_x": 4, "k": 1, "weight_y": 0}
    assert "ball" not in seen(**on_it).view.finding


def test_a_crowd_of_voters_is_counted_instead_of_numbered():
    marks = seen(**drawn([1] * 4, [-1] * 2), k=6).view.picture.panels[0].marks
    texts = sorted(mark.text for mark in marks if isinstance(mark, Label))
    assert re.fullmatch(r"\d,\d 4 here|4 here \d,\d", " ".join(texts))


def test_a_number_that_would_hide_a_nearer_ones_is_left_out():
    def numbers(**values):
        return [m.text for m in seen(**values).view.picture.panels[0].marks if isinstance(m, Label)]

    assert numbers() == list("12345")
    assert numbers(**drawn([1, 1, 1], [1.2, 3])) == ["1,2,3", "5"]


def test_the_widths_help_holds_for_the_gaussian():
    one, two = np.exp(-np.array([1, 4]) / 2)
    assert f"{one:.0%}; at twice this, to {two:.0%}" in Settings.declared()["width"].help


@pytest.mark.parametrize(
    ("bits", "finding"),
    [
        ("010", "The distances are 2, 1 and 2. Example 2 is nearest, so 1-NN says negative."),
        (
            "011",
            "The distances are 1, 2 and 1. Examples 1 and 3 tie, so each votes, and 1-NN says ",
        ),
    ],
)
def test_the_nearest_bits_are_named(bits, finding):
    assert seen(part="hamming", bits=bits).view.finding.startswith(finding)


def test_toys_of_two_classes_that_tie_go_to_the_first_class():
    # The first differs by 1 in color and 0.5 in size; the fourth by 0.5 in size and 1 in grams.
    assert seen(part="types", shape="circle", grams="500").view.finding == (
        "The least distance is 1.50. Examples 1 and 4 tie, so each votes. "
        f"{PICKS} “disliked”: as near and common as its rival, it is listed first."
    )


def test_the_tree_of_shapes_counts_the_path_unless_a_shape_is_missing():
    known, missing = (
        seen(part="types", **values).view.picture.panels[1].title
        for values in ({}, {"shape": "missing", "missing": "farthest"})
    )
    assert known == "From square to triangle: 2 of 4 steps"
    assert missing == "A missing value has no place here"


@pytest.mark.parametrize(
    ("values", "source"),
    [
        ({"k": 1}, "one neighbor's value"),
        ({"k": 5}, "mean of 5 neighbors"),
        ({"k": 5, "kernel": "inverse"}, "weighted mean of 5 neighbors"),
    ],
)
def test_the_number_predicted_is_scikit_learns(values, source):
    outcome = seen(part="regression", query_x=2, **values)
    x, y = outcome.result.examples.T
    weights = "distance" if "kernel" in values else "uniform"
    model = KNeighborsRegressor(values["k"], weights=weights).fit(x[:, None], y)
    grid = np.linspace(-4, 4, 801)
    miss = np.sqrt(np.mean((model.predict(grid[:, None]) - np.sin(np.pi * grid / 4)) ** 2))
    assert outcome.view.finding == (
        f"The {source} is {model.predict([[2]])[0]:.2f}; the truth is 1.00. "
        f"Overall, the root-mean-square miss is {miss:.2f}."
    )


def test_a_local_fit_is_made_only_on_a_mixed_ball():
    examples = drawn([-0.5, 1], [2, 3]) | {"part": "local", "learner": "tree"}
    assert seen(**examples, k=2).view.finding == "The ball holds only A: nothing to fit."
    assert seen(**examples, k=3).view.finding == "Fitted on 3 neighbors, it says A."


def test_more_neighbors_than_k_are_explained():
    view = seen(**drawn([1, 3], [1]), part="local", learner="tree", k=1).view
    assert view.finding.startswith("Fitted on 2 neighbors")
    assert view.notes == ["A tie in distance puts 2 neighbors in the ball, not 1."]


def test_the_fit_on_all_scores_as_scikit_learns():
    outcome = seen(part="local", k=40)
    plane = outcome.settings.plane
    model = local.make_learner("linear-svm", C=30).fit(plane.points, plane.classes)
    score = model.score(plane.test_points[:200], plane.test_classes[:200])
    assert outcome.view.finding.endswith(
        f"On 200 test examples, local fits score {score:.0%}; one fit on all, {score:.0%}."
    )


@pytest.mark.parametrize(("part", "module", "count"), [("local", local, 2), ("svm", svm, 1)])
def test_a_fit_that_did_not_settle_is_owned(part, module, count, monkeypatch):
    assert "settled" not in " ".join(seen(part=part, n=5).view.notes)
    monkeypatch.setattr(module, "ran_out_of_steps", lambda model: True)
    notes = seen(part=part, n=5, **drawn([1, 2], [3, 4, -1])).view.notes
    assert sum("used up its steps before it settled" in note for note in notes) == count


def test_the_svms_support_vectors_and_weights_are_scikit_learns():
    outcome = seen(part="svm")
    plane = outcome.settings.plane
    weights = abs(SVC(C=10, gamma=0.5 / 0.49).fit(plane.points, plane.classes).dual_coef_[0])
    assert outcome.view.finding == (
        f"k-NN keeps all 40 examples as equals. The SVM keeps {len(weights)} as support vectors, "
        f"with weights from {weights.min():.2g} to {weights.max():.2g}."
    )


def test_beside_the_svm_a_say_is_a_weight_times_the_gaussian():
    outcome = seen(part="svm")
    result, points = outcome.result, outcome.settings.plane.points
    gaussian = np.exp(-((points - result.query) ** 2).sum(axis=1) / (2 * 0.7**2))
    nearest = np.sort(gaussian)[:-6:-1]
    assert result.tally.votes == pytest.approx(nearest / nearest[0])
    says = (result.fits.weights * gaussian)[result.pair.rows]
    assert abs(result.pair.pulls) == pytest.approx(says)
    assert outcome.view.notes[0].startswith("An example's say is its weight times the Gaussian")


def test_an_svm_that_drops_nothing_and_weighs_all_alike_says_so():
    # Two examples too far apart to feel each other each need a weight of 1.
    assert seen(part="svm", **drawn([-4], [4])).view.finding == (
        "k-NN keeps both examples as equals. "
        "The SVM keeps them too, as support vectors, and here each weighs 1."
    )


def test_among_many_classes_the_svms_weights_are_explained():
    assert "weight here is its largest in any pair" in seen(part="svm", data="iris").view.notes[1]


def test_the_questions_options_meet_where_they_say():
    tied, curve = (question.decide for question in LESSON.questions)
    assert [tied({"tied_share": share}) for share in (0, 0.001, 0.49, 0.51)] == [0, 1, 1, 2]
    shapes = (2, 0.05), (1, 0.3), (0, 0.7)
    assert [curve({"curve_range": span, "error": error}) for span, error in shapes] == [0, 1, 2]
