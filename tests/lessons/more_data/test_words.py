from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import binom
from sklearn.neighbors import KNeighborsClassifier

import mlviz
from mlviz.figures.scene import Label
from mlviz.frame.view import Result
from mlviz.lessons.more_data import LESSON, budget, duel, network, size
from mlviz.lessons.more_data.compute.data_supply import STEPS


def lesson(**values):
    return mlviz.lesson("more-data", **values)


def stand_in(id, n, mistakes, first=0):
    """A fit that gets a run of the 1,000 test examples wrong."""
    wrong = np.roll(np.arange(1000) < mistakes, first)
    return SimpleNamespace(id=id, n=n, wrong=wrong, mistakes=mistakes, accuracy=1 - mistakes / 1000)


def beats(wrong, other):
    """By McNemar's exact test, at 5%."""
    return 2 * binom.cdf((wrong & ~other).sum(), (wrong != other).sum(), 0.5) <= 0.05


@pytest.mark.parametrize(
    ("values", "verdict", "beating"),
    [
        ({}, "More data wins", {("more", "clever"), ("clever", "start")}),
        (
            {"more": 25},
            "That is less data, not more. The clever learner wins",
            {("clever", "more")},
        ),
        ({"more": 100}, "The clever learner wins on the same examples", {("clever", "more")}),
        ({"n": 400}, "Too close to call", set()),
        (
            {"clever": "forest"},
            "The simple learner wins, with or without more data",
            {("more", "clever"), ("start", "clever")},
        ),
    ],
)
def test_the_duel_credits_more_data_only_when_it_made_the_difference(values, verdict, beating):
    shown = lesson(**values)
    s, plane = shown.settings, shown.settings.supply.plane
    models = {
        way: KNeighborsClassifier(5).fit(plane.points[:n], plane.classes[:n])
        for way, n in (("start", s.n), ("more", s.more))
    } | {"clever": shown.result.fits["clever"].model}
    wrong = {way: m.predict(plane.test_points) != plane.test_classes for way, m in models.items()}
    assert shown.view.finding.startswith(
        f"{verdict}: 5-NN makes {wrong['more'].sum()} mistakes with {s.more:,} examples"
    )
    assert shown.view.finding.endswith(f"makes {wrong['clever'].sum()} with {s.n}.")
    for pair in {("more", "clever"), ("clever", "more"), *beating}:
        assert beats(wrong[pair[0]], wrong[pair[1]]) == (pair in beating)


@pytest.mark.parametrize(("more", "gathers"), [(25, False), (100, True)])
def test_fewer_examples_are_not_offered_as_more(more, gathers):
    setup = lesson(more=more).view.setup
    assert ("do you gather more" in setup) == gathers != ("keeps only 25" in setup)


@pytest.mark.parametrize(
    ("more", "mistakes", "verdict"),
    [
        (200, 89, "More data wins"),
        (200, 90, "The simple learner wins, though more data did not help"),
        (100, 90, "The simple learner wins on the same examples"),
        (50, 90, "That is less data, not more. The simple learner wins"),
    ],
)
def test_a_win_is_not_put_down_to_data_that_did_not_help(more, mistakes, verdict):
    numbers = {
        "winner": "more",
        "won_at_start": False,
        "examples": {"start": 100, "more": more},
        "mistakes": {"start": 90, "more": mistakes},
    }
    assert duel._verdict(numbers) == verdict


@pytest.mark.parametrize(
    ("bayes", "tree", "svm", "finding"),
    [
        # Of mistakes that only one makes, 6 to 0 is telling. 5 to 0 and 110 to 100 are not.
        (
            400,
            100,
            106,
            "The tree wins, with 90.0% right from 800 examples. The SVM gets through 200,",
        ),
        (400, 100, 105, "The tree leads, perhaps by luck, with 90.0% right from 800 examples."),
        (110, 100, 106, "The tree leads, perhaps by luck, with 90.0% right from 800 examples."),
        (400, 100, 100, "The tree and the SVM tie, with 90.0% right from 800 and 200 examples."),
        (
            0,
            0,
            0,
            "Naive Bayes, the tree and the SVM tie, with 100.0% right from 6,400, 800 and 200",
        ),
    ],
)
def test_a_budget_is_won_only_by_beating_both_others(bayes, tree, svm, finding):
    fits = {
        "naive-bayes": stand_in("naive-bayes", 6400, bayes, first=500),
        "tree": stand_in("tree", 800, tree),
        "svm": stand_in("svm", 200, svm),
    }
    result = budget.Result(fits, {}, {"winners": budget._winners(fits)})
    assert budget._finding(result).startswith(finding)


def test_a_tie_on_as_many_examples_names_their_number_once():
    fits = {id: stand_in(id, 6400, 0) for id in ("tree", "svm")}
    finding = budget._finding(budget.Result(fits, {}, {"winners": list(fits)}))
    assert finding == "The tree and the SVM tie, with 100.0% right from 6,400 examples each."


def test_the_smallest_budget_buys_naive_bayes_alone():
    # It reads 25 examples of 2 features twice.
    view = lesson(part="budget", budget=100).view
    assert view.finding.startswith("Only naive Bayes can afford to learn at all.")
    assert view.finding.endswith("right from 25 examples.")
    assert [panel.caption for panel in view.picture.panels] == ["100 operations", "", ""]


def test_the_budgets_finding_gives_the_scores_of_its_panels():
    view = lesson(part="budget").view
    bayes, tree, svm = (panel.title.split(": ")[1] for panel in view.picture.panels)
    assert float(bayes[:-1]) < float(svm[:-1]) < float(tree[:-1])
    assert view.finding.startswith(f"The tree wins, with {tree} right")
    assert view.finding.endswith(f"and scores {svm}.")


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ([4], "starts with 4 parameters"),
        ([4, 4, 4], "stays at 4 parameters"),
        ([4, 7, 4], "is back at the 4 parameters that it started with"),
        ([4, 4, 7], "grows from 4 to 7 parameters"),
        ([7, 4], "shrinks from 7 to 4 parameters"),
    ],
)
def test_a_models_size_is_told_up_to_the_step_shown(counts, words):
    fit = SimpleNamespace(id="tree", n=STEPS[len(counts) - 1], parameters=counts[-1], accuracy=0.9)
    numbers = {"parameters_by_size": {"growing": [*counts, 100]}}
    assert size._sentence("growing", fit, numbers) == f"The tree {words}, and gets 90% right."


def test_without_noise_nothing_is_said_to_cap_accuracy():
    view = lesson(part="size", fixed="logistic", growing="1-nn", noise=0, more=100).view
    assert "Logistic regression stays at 3 parameters" in view.finding
    assert "1-NN grows from 75 to 300 parameters" in view.finding
    assert view.notes[-1] == (
        "Both start from 25 examples. Accuracy is on 1,000 test examples, of which the true "
        "frontier gets 100% right."
    )


@pytest.mark.parametrize(("pattern", "lucky"), [("clusters", True), ("checkerboard", False)])
def test_fewer_mistakes_than_the_true_frontier_are_put_down_to_luck(pattern, lucky):
    shown = lesson(pattern=pattern)
    plane = shown.settings.supply.plane
    model = KNeighborsClassifier(5).fit(plane.points[:1600], plane.classes[:1600])
    own, true = (
        (each.predict(plane.test_points) != plane.test_classes).sum()
        for each in (model, plane.truth)
    )
    assert (own < true) == lucky == ("was lucky" in shown.view.notes[-1])


@pytest.mark.parametrize(("score", "lucky"), [(0.874, False), (0.876, True)])
def test_a_score_that_shows_as_above_the_true_frontiers_is_put_down_to_luck(score, lucky):
    scores = {"fixed": [0.5, 0.5], "growing": [score, 0.8]}
    numbers = {"best_accuracy": 0.87, "test_examples": 1000, "accuracy_by_size": scores}
    assert ("was lucky" in size._notes(size.Result({}, {}, numbers))[-1]) == lucky


def test_the_rule_that_is_named_is_the_one_in_bold():
    shown = lesson(part="network", query_x=1, query_y=0.3)
    assert shown.view.finding == (
        "Rule 3 says “Gentoo”, and the network says “Gentoo”. They agree on every possible input."
    )
    marks = shown.view.picture.panels[1].marks
    assert next(m.text for m in marks if isinstance(m, Label) and m.bold).startswith("3. ")
    assert shown.numbers["rules"][2].endswith("then Gentoo")
    assert shown.view.setup.startswith("Each rule that C4.5 learned")
    # The glossary's query is a spot whose neighbors are wanted.
    assert "query" not in shown.view.setup


def test_agreement_is_not_claimed_where_a_spot_differs():
    shown = lesson(part="network")
    models = replace(shown.result.value, spots_agreed=8, spots_checked=9)
    view = network.show(shown.settings, Result(models, shown.numbers))
    assert view.finding.endswith("They agree on 8 of 9 spots.")


def test_no_rules_are_not_called_these_rules():
    shown = lesson(part="network", points="AAAAB.~")
    assert shown.numbers["rules"] == []
    assert shown.view.setup.startswith("C4.5 found no rule")
    assert shown.view.finding.startswith("No rule is met, so the default says “Chinstrap”")
    assert not any("every threshold" in note for note in shown.view.notes)
    assert lesson(part="network", points=".~").view.finding.startswith("There are no examples")


def test_a_long_list_says_how_much_of_it_is_drawn():
    shown = lesson(part="network", data="moons", classes=4)
    marks = shown.view.picture.panels[1].marks
    drawn = sum(isinstance(mark, Label) and mark.text[0].isdigit() for mark in marks)
    assert drawn < len(shown.numbers["rules"])
    assert shown.view.notes[0].startswith(
        f"Only {drawn} of the {len(shown.numbers['rules'])} rules"
    )


def test_the_questions_map_numbers_to_options():
    with_400, circles = LESSON.questions
    mistakes = [{"mistakes": {"more": more, "clever": 200}} for more in (149, 150, 250, 251)]
    assert [with_400.decide(numbers) for numbers in mistakes] == [0, 1, 1, 2]
    scores = [{"accuracy": {"fixed": 0.8, "growing": tree}} for tree in (0.7, 0.9)]
    assert [circles.answer(numbers) for numbers in scores] == ["Naive Bayes", "The tree"]
