from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score

from mlviz.data.dataset import Dataset
from mlviz.figures.scene import Label
from mlviz.lessons.feature_selection import LESSON
from mlviz.lessons.feature_selection.compute.planted import planted
from mlviz.lessons.feature_selection.compute.selection import split_in_three
from mlviz.outcome import run_lesson

BAYES_ON_XOR = {"data": "xor", "learner": "naive-bayes"}
CLASS = np.arange(40) % 2


@cache
def ran(**settings):
    return run_lesson(LESSON, settings)


def on_table(columns, **settings):
    return run_lesson(LESSON, settings, Dataset(pd.DataFrame(columns), pd.Series(CLASS)))


def view_at(outcome, **values):
    return LESSON.show(outcome.settings.having(values), outcome.result)


def labels(panel):
    return [mark.text for mark in panel.marks if isinstance(mark, Label)]


def bars(view):
    """The test panel's readings, by the first two words of their names."""
    words = labels(view.picture.panels[2])
    return {name.split(":")[0]: score for name, score in zip(words[::2], words[1::2], strict=True)}


def shown(node):
    return f"{100 * node.accuracy:g}%"


@pytest.mark.parametrize(
    ("settings", "search", "rare"),
    [
        ({}, "forward", ["where exam and exam copy tie", "best move tried", "No single addition"]),
        (BAYES_ON_XOR, "backward", ["5 moves tie", "with fewer features", "Every drop falls"]),
    ],
)
def test_each_step_tells_of_its_own_fits(settings, search, rare):
    outcome = ran(**settings)
    trace, names = outcome.result.selection.traces[search], outcome.result.names
    findings = (view_at(outcome, search=search, step=step).finding for step in range(999))
    start = "every feature" if search == "backward" else "no features, guessing the commonest class"
    assert (
        next(findings) == f"The search starts with {start}: {shown(trace.start)} on the tuning set."
    )
    said = []
    for round in trace.rounds:
        for node in round.tried:
            word = "Without" if search == "backward" else "With"
            assert next(findings).startswith(
                f"{word} {names[node.feature]}, tuning accuracy is {shown(node)}, "
                f"against {shown(round.origin)}"
            )
        said.append(finding := next(findings))
        top, before = max(node.accuracy for node in round.tried), round.origin.accuracy
        best = [node for node in round.tried if node.accuracy == top]
        moves = top > before or (top == before and search == "backward")
        assert shown(best[0]) in finding
        assert ("stops" in finding) != moves
        assert (" tie." in finding) == (moves and len(best) > 1)
        assert ("the same" in finding) == (moves and top == before)
        if moves:
            name = names[best[0].feature]
            assert (f"the first, {name}." if len(best) > 1 else f" {name}: ") in finding
    assert [words for words in rare if words not in " ".join(said)] == []


def test_a_budget_spent_in_the_middle_of_a_round_is_the_reason_given():
    late = on_table({f"c{j}": CLASS * (j == 7) for j in range(8)}, budget=5)
    assert view_at(late, step=5).finding == (
        "The budget is spent, and no move tried in this round improves on 50%."
    )
    assert view_at(late, search="backward", step=5).finding.endswith("The budget is now spent.")
    assert late.view.finding == (
        "Forward search stops at its budget of 5 fits: 50% on the test set, "
        "against 100% with every feature."
    )
    limits = [
        "Both searches ran out of fits at 5.",
        "Only the first 4 of the 8 features were tried.",
    ]
    assert late.view.notes[-2:] == limits
    assert not {*limits} & {*view_at(late, step=1).notes}


def test_the_search_that_ran_out_is_named_and_a_slow_learners_limit_explained():
    # Forward search needs 1 + 4 + 3 fits here, and backward search 1 + 4 + 3 + 2 + 1.
    outcome = on_table({f"c{j}": CLASS * (j == 3) for j in range(4)}, budget=8)
    assert "Backward search ran out of fits at 8." in outcome.view.notes
    limited = "Backward search ran out of fits at 8, the most that so slow a learner gets."
    assert limited in view_at(outcome, budget=400).notes


@pytest.mark.parametrize(
    ("settings", "kept", "finding"),
    [
        (
            {},
            ["exam", "homework"],
            "Forward search keeps {{exam, homework}}: {Forward} on the test set. "
            "The filter keeps {{exam, exam copy}}: {Filter}.",
        ),
        (
            {"data": "xor"},
            ["hint"],
            "Forward search misses x1 and x2, and scores {Forward} on the test set; "
            "backward search scores {Backward}.",
        ),
        (
            {"data": "area"},
            ["age", "length", "width"],
            "Forward search finds length and width, but also keeps age (not needed): "
            "{Forward} on the test set.",
        ),
        (
            {"data": "area", "learner": "tree"},
            ["length", "width"],
            "Forward search and the filter both keep {{length, width}}: {Forward} on the test set, "
            "against {Keep all 6} with every feature.",
        ),
    ],
    ids=["apart", "misses", "useless", "alike"],
)
def test_the_outcome_names_what_was_kept_with_the_scores_in_the_picture(settings, kept, finding):
    outcome = ran(**settings)
    end = outcome.result.selection.traces["forward"].end
    assert [outcome.result.names[j] for j in end.subset] == kept
    assert outcome.view.finding == finding.format(**bars(outcome.view))


def test_every_feature_is_not_set_against_itself():
    view = on_table({"only": CLASS}).view
    assert view.finding.endswith("the filter both keep every feature: 100% on the test set.")
    assert bars(view)["Keep the only one"] == "100%"


def test_a_name_that_the_axis_must_cut_is_whole_in_the_finding():
    outcome = on_table({"cell_shape_uniformity": CLASS, "blank": 0 * CLASS})
    for step in 1, 3, 999:
        assert "cell_shape_uniformity" in view_at(outcome, step=step).finding


def test_the_note_counts_the_examples_behind_the_tuning_and_the_test_scores():
    assert ran().view.notes == [
        "A search fits 5-NN on 400 examples, and scores each fit on a tuning set of 200. "
        "The test refits on all 600, and scores on 200 more that neither search nor filter saw."
    ]


def test_a_filters_choice_between_gains_that_read_alike_is_explained():
    tie = "In the filter, a and b tie, and the earlier column is kept."
    assert tie in on_table({"a": CLASS, "b": 1 - CLASS}, keep=1).view.notes
    data = planted("xor", 0)
    seen = np.concatenate(split_in_three((data.y == "yes").to_numpy(int), 0)[:2])
    gains = {name: mutual_info_score(x[seen], data.y[seen]) for name, x in data.X.items()}
    _, kept, dropped, *_ = sorted(gains, key=gains.get, reverse=True)
    assert 0 < gains[dropped] < gains[kept] < 0.005 * np.log(2)
    close = f"In the filter, {kept} gains more than {dropped}, by too little to show."
    assert close in ran(data="xor").view.notes


def test_a_learner_that_did_not_settle_is_named():
    outcome = ran()
    result = replace(outcome.result, selection=replace(outcome.result.selection, unsettled=True))
    notes = LESSON.show(outcome.settings.having({"learner": "logistic"}), result).notes
    assert notes[-1].startswith("Logistic regression used up its steps")


def test_an_id_column_is_warned_of():
    notes = on_table({"patient id": [f"p{row}" for row in range(40)], "a": CLASS}).view.notes
    assert any("patient id" in note and "looks like an id" in note for note in notes)


def test_the_questions_map_numbers_to_their_options():
    bayes, third = LESSON.questions
    scores = ({"test_accuracy": {"backward": score}} for score in (0.905, 0.9))
    assert [bayes.decide(numbers) for numbers in scores] == [0, 1]
    kept = ({"kept": {"filter": ["exam", "exam copy", name]}} for name in ("homework", "height"))
    assert [third.decide(numbers) for numbers in kept] == [0, 1]
