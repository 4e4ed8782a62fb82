import re

import numpy as np
import pytest
from sklearn.metrics import mutual_info_score

import mlviz
from mlviz.figures.scene import Label
from mlviz.lessons.grow_a_tree import LESSON
from mlviz.lessons.grow_a_tree.draw.split_gains import bits

COMMUTE = {"data": "commute", "sample": "full"}


def grown(**settings):
    return mlviz.lesson("grow-a-tree", **settings)


def gains_of(result, rows=slice(None)):
    columns = zip(result.table.features, result.X[rows].T, strict=True)
    return {name: mutual_info_score(x, result.y[rows]) / np.log(2) for name, x in columns}


def labels(view):
    return [mark.text for mark in view.picture.panels[0].marks if isinstance(mark, Label)]


def test_a_tie_at_the_root_is_called_one():
    outcome = grown(**COMMUTE)
    gains = gains_of(outcome.result)
    assert gains["dry"] == pytest.approx(gains["friend"]) == max(gains.values())
    tie = f"“dry?” and “friend?” tie for the most gain: {gains['dry']:.2f} bits."
    assert f"{tie} LearnDT takes the first." in outcome.view.finding
    assert outcome.numbers["root"] == "dry"


def test_gains_that_round_alike_get_another_digit_in_words_and_picture():
    outcome = grown(data="xor", n=48)
    *_, second, first = sorted(gains_of(outcome.result).values())
    assert f"{second:.2f}" == f"{first:.2f}"
    assert f"gains most: {first:.3f} bits" in outcome.view.finding
    assert {f"{first:.3f}", f"{second:.3f}"} <= {*labels(outcome.view)}


def test_a_tiny_gain_is_written_out():
    assert bits(np.array([0.5, 0.0049, 2e-6, 0])) == ["0.50", "0.005", "0.000002", "0"]


@pytest.mark.parametrize(
    ("settings", "finding"),
    [
        (
            COMMUTE | {"splits": "3"},
            "You chose “friend”, which ties for the most gain: {friend:.2f} bits. "
            "LearnDT would take the first in the tie, “dry”.",
        ),
        (
            COMMUTE | {"splits": "1"},
            "You chose “workday”, which gains nothing. "
            "LearnDT would take “dry”, with {dry:.2f} bits.",
        ),
        (
            {"sample": "full", "splits": "2"},
            "You chose “link”, which gains {link:.2f} bits. "
            "LearnDT would take “stranger”, with {stranger:.2f} bits.",
        ),
        (
            {"data": "xor", "sample": "full", "splits": "3"},
            "You chose “x3”, which gains nothing. LearnDT would have stopped here.",
        ),
    ],
)
def test_your_choice_is_set_against_learndts(settings, finding):
    outcome = grown(**settings, step=2)
    assert outcome.view.finding == finding.format(**gains_of(outcome.result))


def test_every_step_of_a_noisy_tree_tells_the_truth_about_its_examples():
    outcome = grown(data="commute", n=48, flipped=0.2, seed=1)
    result, said = outcome.result, []
    for place, step in enumerate(result.model.trace_):
        view = LESSON.show(outcome.settings.having({"step": place}), result)
        X, y, finding = result.X[step.rows], result.y[step.rows], view.finding
        counts = {"bus": sum(y == 0), "bike": sum(y == 1)}
        mix = " and ".join(f"{count} {name}" for name, count in counts.items() if count)
        commonest = max(counts, key=counts.get)
        said += [finding, view.picture.stepper.caption]
        assert ("information gain" in view.picture.description) == ("gain, in bits" in labels(view))
        if step.action == "enter":
            assert re.match(rf"This node has {len(y)} examples?: {mix}\.", finding)
            assert ("The one example here" in labels(view)) == (len(y) == 1)
        elif step.action == "pure":
            assert f"has the class “{commonest}”" in finding
            assert counts[commonest] == len(y)
        elif step.action == "weigh":
            assert finding.startswith(f"With {mix},")
            assert ("no feature tells" in finding) == (len(np.unique(X, axis=0)) == 1)
        elif step.action == "stuck":
            assert max(gains_of(result, step.rows).values()) < 1e-12
            assert f"says “{commonest}”" in finding
            assert ("two tied classes" in finding) == (counts["bus"] == counts["bike"])
        elif step.action == "choose":
            gains = gains_of(result, step.rows)
            best = [name for name in gains if gains[name] > max(gains.values()) - 1e-12]
            assert re.findall(r"“(\w+)\?”", finding) == best
            assert ("gains most" in finding) == (len(best) == 1)
            assert labels(view).count(re.search(r"([\d.]+) bits", finding)[1]) == len(best)
        else:
            yes = X[:, result.table.features.index(best[0])].sum()
            assert finding == f"Asking “{best[0]}?” sends {len(y) - yes} to no and {yes} to yes."
    rare = ["no feature tells", "two tied", "tie for", "gains most", "1 example:", "the yes side"]
    assert [words for words in rare if words not in " ".join(said)] == []


@pytest.mark.parametrize(
    ("settings", "reason", "classes"),
    [
        ({"n": 1}, "There is only one example", 1),
        ({"n": 4}, "The examples share one class", 1),
        ({"data": "xor", "sample": "full"}, "No feature gains anything alone", 2),
    ],
)
def test_a_tree_of_one_leaf_gives_its_reason(settings, reason, classes):
    outcome = grown(**settings)
    y, truth = outcome.result.y, outcome.result.table.y
    assert len({*y}) == classes
    right = sum(truth == np.bincount(y).argmax())
    assert outcome.view.finding.startswith(
        f"{reason}, so LearnDT stops at the root and gets {right}"
    )
    assert ("click a feature" in outcome.view.setup) == (classes == 2)


def test_your_tree_is_set_against_learndts():
    assert grown(**COMMUTE, splits="1").view.finding == (
        "Your tree has 4 leaves and gets 16 of the 16 combinations right. "
        "LearnDT's own has 6 leaves and gets 16."
    )


@pytest.mark.parametrize(("n", "words"), [(4, ""), (8, "1 was"), (48, "9 were")])
def test_examples_that_break_the_stated_rule_are_counted(n, words):
    outcome = grown(n=n, flipped=0.2)
    _, link, stranger, prize = outcome.result.X.T
    assert sum((stranger & (link | prize)) != outcome.result.y) == int(words[:1] or 0)
    expected = [f"Of the {n} examples, {words} given the wrong class."] if words else []
    assert outcome.view.notes[:-1] == expected


def test_the_questions_map_leaves_to_their_options():
    noisy, irrelevant = LESSON.questions
    assert [noisy.decide({"leaves": leaves}) for leaves in (4, 5, 7, 8)] == [0, 1, 1, 2]
    outcome = grown(**irrelevant.settings)
    assert not any(child.children for child in outcome.result.model.tree_.children)
    assert irrelevant.answer(outcome.numbers) == irrelevant.expected == "Stop on both sides"
