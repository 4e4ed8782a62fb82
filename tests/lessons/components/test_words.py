import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, mutual_info_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import mlviz
from mlviz.data.drawing import ALL_ERASED, encode_points
from mlviz.figures.scene import Area, Label, Line
from mlviz.figures.theme import MUTED
from mlviz.lessons.components import LESSON, rule_words, weight_words
from mlviz.lessons.components.compute.mixes import WORKING, Mix
from mlviz.lessons.components.compute.table import ENTRIES, EVALUATION
from mlviz.outcome import run_lesson

DOWNHILL = {"gradient-descent", "conjugate-gradient", "quasi-newton"}
PROGRAMS = {"linear-programming", "quadratic-programming"}
SEARCHES = {"greedy", "beam", "branch-and-bound"}
# For each entry that can be mixed, the parts that a mix must have: one from each set.
NEEDS = {id: [{id}] for id in [*EVALUATION, *DOWNHILL, *PROGRAMS, *SEARCHES]} | {
    "svm": [{"hyperplane"}, {"margin"}],
    "logistic": [{"hyperplane"}, {"likelihood"}],
    "hyperplane": [{"hyperplane"}],
    "network": [{"network"}],
    "rules": [{"rules"}],
    "propositional": [{"rules"}],
    "combinatorial": [SEARCHES],
    "continuous": [DOWNHILL | PROGRAMS],
    "unconstrained": [DOWNHILL],
    "constrained": [PROGRAMS],
}
RULES = {"representation": "rules", "evaluation": "information-gain"}
XOR = [(0.3, 0.3, 0), (0.7, 0.7, 0), (0.3, 0.7, 1), (0.7, 0.3, 1)]


def mixed(**settings):
    return mlviz.lesson("components", part="mix", **settings)


def at(outcome, step):
    return LESSON.view(outcome.settings.having({"step": step}), outcome.result)


def drawn(rows):
    rows = np.array(rows)
    return f"{encode_points(rows[:, :2], rows[:, 2].astype(int))}.{ALL_ERASED}"


def log_losses(outcome):
    """Scikit-learn's, for each of a hyperplane's steps."""
    plane = outcome.settings.plane
    X = StandardScaler().fit_transform(plane.points)
    outputs = (X @ weights[:2] + weights[2] for weights in outcome.result.descent.path)
    return (log_loss(plane.classes, 1 / (1 + np.exp(-output))) for output in outputs)


def meets(rule, points):
    tests = [(points[:, j] > cut) == above for j, cut, above in rule]
    return np.all([np.ones(len(points), dtype=bool), *tests], axis=0)


def gain(covered, classes):
    return mutual_info_score(covered, classes) / np.log(2)


@pytest.mark.parametrize(
    ("entry", "reference", "last"),
    [
        ("svm", SVC(kernel="linear", tol=1e-6), {}),
        ("logistic", LogisticRegression(C=np.inf, tol=1e-8), {"evaluation": "margin"}),
    ],
    ids=["svm", "logistic"],
)
def test_use_it_in_a_mix_fits_the_weights_of_the_learner_that_it_names(entry, reference, last):
    on_map = mlviz.lesson("components", entry=entry, **last)
    (button,) = on_map.view.picture.buttons
    outcome = run_lesson(LESSON, on_map.settings.after(button.pick).link())
    plane = outcome.settings.plane
    make_pipeline(StandardScaler(), reference).fit(plane.points, plane.classes)
    weights = [*reference.coef_[0], *reference.intercept_]
    assert outcome.result.descent.path[-1] == pytest.approx(weights, abs=0.01)


@pytest.mark.parametrize(
    "last",
    [
        ("hyperplane", "likelihood", "gradient-descent"),
        ("hyperplane", "margin", "quadratic-programming"),
        ("network", "cost", "quasi-newton"),
        ("rules", "accuracy", "beam"),
        ("rules", "margin", "linear-programming"),
    ],
    ids=" ".join,
)
def test_every_entrys_button_runs_what_it_names_whatever_was_mixed_last(last):
    for id in ENTRIES:
        outcome = mlviz.lesson("components", entry=id, **Mix(*last)._asdict())
        (button,) = outcome.view.picture.buttons
        assert button.label == ("Use it in a mix" if id in NEEDS else "Mix your own"), id
        said = "cannot be mixed" in outcome.view.finding
        assert said == (id not in NEEDS), id
        mix = outcome.settings.after(button.pick).mix
        assert id not in NEEDS or (mix in WORKING and all(need & {*mix} for need in NEEDS[id])), id


@pytest.mark.parametrize(
    ("settings", "label", "ending"),
    [
        ({"learner": "svm"}, "Watch these three parts learn", "their vote is a hyperplane."),
        ({"learner": "tree"}, "Mix your own", "It cannot be mixed here."),
        ({"entry": "kl-divergence"}, "Use it in a mix", "No learner listed here uses it."),
        ({"entry": "margin"}, "Use it in a mix", "examples inside it."),
    ],
)
def test_the_map_says_what_can_be_run_and_what_no_learner_uses(settings, label, ending):
    outcome = mlviz.lesson("components", **settings)
    assert outcome.view.finding.endswith(ending)
    assert outcome.view.picture.buttons[0].label == label


@pytest.mark.parametrize(
    ("mix", "reason"),
    [
        (("hyperplane", "accuracy", "quasi-newton"), "has no slope to follow"),
        (("hyperplane", "accuracy", "linear-programming"), "needs a loss without jumps"),
        (("hyperplane", "likelihood", "beam"), "weights have endlessly many values"),
        (("hyperplane", "margin", "linear-programming"), "squares the weights"),
        (("hyperplane", "squared-error", "linear-programming"), "squares the errors"),
        (("hyperplane", "cost", "quadratic-programming"), "only a linear program"),
        (("network", "margin", "quadratic-programming"), "and squares, and a network's hidden"),
        (("rules", "margin", "beam"), "say only yes or no"),
        (("rules", "accuracy", "quasi-newton"), "a rule has none"),
    ],
)
def test_a_refusal_gives_the_reason_that_applies(mix, reason):
    assert reason in mixed(**Mix(*mix)._asdict()).view.finding


def test_a_drawing_of_one_class_is_asked_for_the_other():
    assert "both classes" in mixed(points=drawn([(0.5, 0.5, 1)])).view.finding


def test_each_step_through_weights_states_its_own_loss():
    outcome = mixed(rate=10, data="circles")
    losses = log_losses(outcome)
    before = next(losses)
    assert at(outcome, 0).finding.endswith(f"random weights, whose loss is {before:.3f}.")
    verbs = set()
    for step, now in zip(range(1, 6), losses, strict=False):
        verbs.add(verb := "lowers" if now < before else "raises")
        view = at(outcome, step)
        assert view.finding == f"Step {step} {verb} the loss from {before:.3f} to {now:.3f}."
        assert view.picture.panels[1].caption.endswith(f"loss {now:.3f}")
        before = now
    assert verbs == {"lowers", "raises"}


def test_a_step_too_small_to_see_is_not_said_to_lower_the_loss():
    outcome = mixed(optimizer="quasi-newton")
    *_, before, now, _ = losses = list(log_losses(outcome))
    assert f"{before:.3f}" == f"{now:.3f}"
    finding = at(outcome, len(losses) - 2).finding
    assert finding.endswith(f"too little to show: it is still {now:.3f}.")


@pytest.mark.parametrize(
    ("optimizer", "rivals", "pick"),
    [
        ("gradient-descent", ["conjugate-gradient", "quasi-newton"], min),
        ("quasi-newton", ["conjugate-gradient", "gradient-descent"], max),
    ],
)
def test_a_rival_takes_as_many_steps_as_it_does_when_it_is_picked(optimizer, rivals, pick):
    # The step size in the link is not the one that a rival gradient descent is given.
    outcome = mixed(optimizer=optimizer, rate=3)
    alone = [mixed(optimizer=id) for id in rivals]
    rival = pick(alone, key=lambda other: len(other.result.descent.path))
    own, theirs = (found.result.descent for found in (outcome, rival))
    assert theirs.losses[-1] == pytest.approx(own.losses[-1], abs=1e-5)
    size = ", at a step size of 1," if pick is max else ""
    said = (
        f"{rival.settings.mix.names[2]}{size} settles on the same loss in {len(theirs.path) - 1}."
    )
    assert outcome.view.finding.endswith(said)
    assert f"converged in {len(own.path) - 1} steps" in outcome.view.finding


def test_no_rival_is_named_that_settled_elsewhere_or_not_at_all():
    outcome = mixed(optimizer="quasi-newton")
    for change in [
        {"loss": outcome.numbers["loss"] | {"quasi-newton": 0.1}},
        {"endings": dict.fromkeys(DOWNHILL, "stalled")},
    ]:
        finding = weight_words.outcome(outcome.settings, outcome.numbers | change)
        assert finding.endswith("of test examples right.")


def test_squared_error_diverges_just_where_its_curvature_says():
    limit = 2 / (1 + abs(np.corrcoef(mixed().settings.plane.points.T)[0, 1]))
    under, over = (mixed(evaluation="squared-error", rate=limit * by) for by in (0.9, 1.1))
    assert "converged" in under.view.finding
    first, *_, last = over.result.descent.losses
    assert "diverged" in over.view.finding
    assert f"grew from {first:.3f} to {last:,.0f}." in over.view.finding


@pytest.mark.parametrize(
    ("settings", "ending"),
    [
        ({"rate": 0.01}, "examples right."),
        ({"evaluation": "cost", "rate": 10}, "overshooting: try a smaller step size."),
        (
            {"evaluation": "cost", "rate": 0.01, "data": "circles", "cost": 10},
            "even at the smallest size.",
        ),
    ],
)
def test_a_spent_budget_is_put_down_to_overshooting_only_if_the_loss_keeps_rising(settings, ending):
    outcome = mixed(**settings)
    losses = outcome.result.descent.losses
    assert f"ran out of its budget of {len(losses) - 1} steps" in outcome.view.finding
    assert outcome.view.finding.endswith(ending)
    assert ("overshooting" in outcome.view.finding) == (sum(losses[-9:] > losses[-10:-1]) > 1)


def test_only_a_downhill_search_on_a_hinge_is_said_to_stall_on_corners():
    stalled = mixed(evaluation="margin", optimizer="quasi-newton")
    _, slope = stalled.result.problem.objective(stalled.result.descent.path[-1])
    assert abs(slope).max() > 1e-3
    assert re.search(r"stalled after \d+ steps on a loss with corners", stalled.view.finding)
    for change in {"evaluation": "likelihood"}, {"optimizer": "quadratic-programming"}:
        finding = weight_words.outcome(stalled.settings.having(change), stalled.numbers)
        assert re.search(r"stalled after \d+ steps, and", finding)


def test_a_search_that_starts_on_flat_ground_says_so():
    outcome = mixed(points=drawn([(0.5, 0.5, 0), (0.5, 0.5, 1)]))
    assert outcome.view.finding == (
        "Gradient descent found no way down from its random start, "
        "which gets 50% of its training examples right."
    )


def test_a_linear_program_finds_a_cost_that_no_downhill_search_beats():
    outcome = mixed(evaluation="cost", optimizer="linear-programming", data="heart", cost=2)
    assert "the lowest cost outright" in outcome.view.finding
    lowest = outcome.result.descent.losses[-1]
    assert all(lowest <= other.losses.min() + 1e-9 for other in outcome.result.others.values())
    assert outcome.view.notes[0].endswith("2 a unit for “no disease”, and 1 for “disease”.")
    plane, end = outcome.settings.plane, outcome.result.descent.path[-1]
    outputs = StandardScaler().fit_transform(plane.points) @ end[:2] + end[2]
    charges = np.where(plane.classes, 2 * (1 - outputs), 1 + outputs).clip(0)
    assert outcome.view.picture.panels[1].caption.endswith(f"loss {charges.mean():.3f}")
    assert "drawn as one jump" in outcome.view.notes[1]


@pytest.mark.parametrize(
    ("data", "cost", "names"), [("xor", 10, ["B"]), ("xor", 0.1, ["A"]), ("moons", 10, [])]
)
def test_a_price_that_leaves_one_answer_for_every_example_says_so(data, cost, names):
    view = mixed(evaluation="cost", optimizer="linear-programming", data=data, cost=cost).view
    said = re.findall(r"saying (.) for every training example", " ".join(view.notes))
    assert said == names
    regions = [mark for mark in view.picture.panels[0].marks if isinstance(mark, Area)]
    assert len(regions) == 2 - len(names)


def test_a_networks_weights_are_counted():
    outcome = mixed(representation="network", units=3, optimizer="quasi-newton", n=10)
    assert f"The network's {3 * 3 + 3 + 1} weights" in outcome.view.notes[0]


@pytest.mark.parametrize(("optimizer", "flat"), [("quasi-newton", 1), ("gradient-descent", 0)])
def test_no_weights_are_best_only_once_every_example_is_right(optimizer, flat):
    outcome = mixed(data="iris", optimizer=optimizer)
    objective, end = outcome.result.problem.objective, outcome.result.descent.path[-1]
    assert objective(2 * end)[0] < objective(end)[0]
    assert "none are best" in outcome.view.notes[0]
    assert ("nearly flat" in outcome.view.notes[0]) == (abs(objective(end)[1]).max() < 1e-4) == flat
    assert "none are best" not in " ".join([*at(outcome, 0).notes, *mixed().view.notes])


def test_a_class_name_is_not_cut_into_another():
    marks = mixed(data="wine").view.picture.panels[1].marks
    assert "← says not class_1" in [mark.text for mark in marks if isinstance(mark, Label)]


def test_each_round_of_a_rule_search_tells_of_the_rule_on_screen():
    outcome = mixed(**RULES, optimizer="beam")
    model, plane = outcome.result.model, outcome.settings.plane
    X, y, step, said = plane.points, plane.classes, 0, []
    for r, trace in enumerate(model.traces_):
        best = 0
        for done, round in enumerate(trace):
            view, step = at(outcome, step), step + 1
            covered = meets([model.conditions_[i] for i in round.best], X)
            b, a, score = sum(y[covered] == 1), sum(y[covered] == 0), gain(covered, y)
            assert f"{b} B and {a} A" in view.finding
            assert (" left" in view.finding.split(".")[0]) == (r > 0)
            assert ("finds a better rule" in view.finding) == (score > best + 1e-9)
            assert f"scores {score:.3f}" in view.finding if done else "no cond" in view.finding
            last = done == len(trace) - 1
            assert (f"becomes rule {r + 1}" in view.finding) == (last and b > a)
            assert ("left out" in view.finding) == (last and b <= a)
            assert ("would not help" in view.picture.stepper.caption) == (last and b <= a)
            assert " ".join(view.notes).count("(") == r
            best = score
            said.append(view.finding)
        X, y = X[~covered], y[~covered]
    assert "no better rule" in " ".join(said)


def test_greedy_search_says_when_it_goes_on_from_another_rule_than_its_best():
    outcome = mixed(**RULES, optimizer="greedy")
    trace = outcome.result.model.traces_[0]
    elsewhere = [round.best != tuple(round.kept[0]) for round in trace[:-1]]
    views = [at(outcome, step) for step in range(len(trace))]
    fork = elsewhere.index(True)
    said = ["covers no A" in " ".join(view.notes) for view in [*views, outcome.view]]
    assert said == [step >= fork for step in range(len(said))]
    assert all("and 0 A" in view.finding for view in views[fork:])


def test_classes_named_by_numbers_do_not_run_into_their_counts():
    X = pd.DataFrame({"a": np.arange(20) / 3, "b": np.arange(20) % 7 / 3})
    table = mlviz.Dataset(X, (X.a > 3).astype(int))
    outcome = mixed(data=table, **RULES, optimizer="greedy", step=0)
    zeros, ones = np.bincount(outcome.settings.plane.classes)
    assert outcome.view.finding.endswith(f"every example: {ones} “1” and {zeros} “0”.")


def test_too_large_a_search_names_a_control_that_shrinks_it():
    refused = mixed(**RULES, optimizer="branch-and-bound", thresholds=32)
    assert "Use fewer thresholds" in refused.view.finding
    assert refused.settings.after(refused.view.picture.buttons[1].pick).thresholds < 32


def test_a_rule_that_would_do_harm_is_left_out():
    outcome = mixed(
        **RULES,
        optimizer="greedy",
        points=drawn([(0.2, 0.5, 0), *[(0.8, 0.5, c) for c in (0, 0, 1)]]),
    )
    *_, last, _ = outcome.view.picture.stepper.values
    view = at(outcome, last)
    assert "covers 1 B and 2 A" in view.finding
    assert view.finding.endswith("That is no more B than A, so it is left out.")
    assert view.picture.stepper.caption == "Rule 1 would not help"
    assert outcome.view.picture.stepper.caption == "Done; no rule helps"
    assert outcome.view.finding.endswith("says A, and gets 75% of its training examples right.")


def test_a_rule_with_no_conditions_is_put_in_words():
    outcome = mixed(**RULES, optimizer="greedy", points=drawn([(0.5, 0.5, c) for c in (0, 1, 1)]))
    assert "made 1 try among 1 conjunction," in outcome.view.finding
    assert "With 1 rule, it gets 67%" in outcome.view.finding
    assert outcome.view.notes == ["Rule 1 has no conditions, so say B everywhere."]


@pytest.mark.parametrize(("optimizer", "finds"), [("greedy", False), ("branch-and-bound", True)])
def test_the_best_rule_is_that_of_trying_every_conjunction(optimizer, finds):
    outcome = mixed(**RULES, optimizer=optimizer, data="xor", n=20, thresholds=3, seed=2)
    model, plane = outcome.result.model, outcome.settings.plane
    every = [rule for length in range(5) for rule in combinations(model.conditions_, length)]
    covers, y = np.unique([meets(rule, plane.points) for rule in every], axis=0), plane.classes
    best = max(gain(c, y) for c in covers if c.any() and y[c].mean() > y.mean())
    own = gain(meets(model.rules_[0], plane.points), y)
    assert (own == pytest.approx(best)) == finds
    verdict = f"missed the best: it scores {own:.3f} to branch-and-bound's {best:.3f}"
    verdict = "found the best" if finds else verdict
    assert f"among {len(every)} conjunctions, and {verdict}." in outcome.view.finding


def test_a_miss_too_small_to_show_and_an_unknown_best_are_not_called_misses():
    outcome = mixed(**RULES, optimizer="greedy", thresholds=32)
    assert "11,017,633 conjunctions. With" in outcome.view.finding
    close = outcome.numbers | {"first_score": 0.5016, "best_score": 0.5024}
    assert "within 0.001 of the best" in rule_words.outcome(outcome.settings, close)


def test_more_tries_than_conjunctions_are_explained():
    wide, narrow = (
        mixed(**RULES, optimizer="beam", width=width, thresholds=1, points=drawn(XOR)).view
        for width in (50, 1)
    )
    # Four conditions alone, then each with the three others, after the empty rule.
    assert f"{1 + 4 + 4 * 3} tries among {2**4} conjunctions" in wide.finding
    assert "several routes" in wide.notes[-1]
    assert "several routes" not in narrow.notes[-1]


def test_a_spent_budget_of_rules_leaves_examples_uncovered():
    outcome = mixed(**RULES, optimizer="beam", data="checkerboard", n=160)
    plane, rules = outcome.settings.plane, outcome.result.model.rules_
    assert f"ran out of its budget of {len(rules)} rules" in outcome.view.finding
    assert not np.any([meets(rule, plane.points) for rule in rules], axis=0)[
        plane.classes == 1
    ].all()


def test_the_notes_on_rules_not_drawn_come_only_with_them():
    outcome = mixed(**RULES, optimizer="branch-and-bound", data="circles")
    kept = [len(round.kept) for round in outcome.result.model.traces_[0]]
    for step, rounds in [(0, kept[:1]), (1, kept[:2]), (2, kept[:3]), (999, kept)]:
        view = at(outcome, step)
        marks, notes = view.picture.panels[0].marks, " ".join(view.notes)
        boxes = sum(isinstance(mark, Line) and mark.color == MUTED for mark in marks)
        assert (
            (f"the best {boxes} get a box" in notes) == (0 < boxes < rounds[-1]) == (step in (1, 2))
        )
        assert ("150 get a dot" in notes) == (max(rounds) > 150) == (step > 1)


def test_a_threshold_among_large_values_still_falls_between_them():
    X = pd.DataFrame(
        {"stamp": 1_000_000.0 + np.repeat([1, 2, 5, 6], 6), "age": np.arange(24) % 6 / 7}
    )
    table = mlviz.Dataset(X, pd.Series(np.where(X.stamp > 1_000_003, "late", "early")))
    outcome = mixed(data=table, **RULES, optimizer="greedy")
    assert outcome.view.notes[0] == "Say “late” if (stamp > 1000003.5)."


def test_the_questions_bands_hold_their_own_ends():
    flat, tried = LESSON.questions
    shares = (0.694, 0.696, 0.9, 0.904, 0.906)
    assert [flat.decide({"test_accuracy": share}) for share in shares] == [0, 1, 1, 1, 2]
    counts = ({"first_tried": count, "conjunctions": 100} for count in (9, 10, 50, 51))
    assert [tried.decide(numbers) for numbers in counts] == [0, 1, 1, 2]
