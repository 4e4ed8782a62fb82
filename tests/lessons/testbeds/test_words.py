from dataclasses import replace

import pandas as pd
import pytest

import mlviz
from mlviz.data.bundled import bundled
from mlviz.lessons.testbeds import LESSON, words
from mlviz.lessons.testbeds.compute import STORED_PATH
from mlviz.lessons.testbeds.settings import TESTBEDS, Settings

TWO_RIVALS = {"learners": ("tree", "naive-bayes")}
IDS = ("majority", "1-nn", "tree", "naive-bayes")


def stored(name, id):
    """Added up from the file, as a percentage."""
    rows = pd.read_csv(STORED_PATH).query("set == @name and learner == @id")
    right, tested = (sum(map(int, " ".join(rows[c]).split())) for c in ("right", "tested"))
    return round(100 * right / tested)


def own(x, y):
    table = mlviz.Dataset(pd.DataFrame({"x": x}), pd.Series(list(y)))
    return mlviz.lesson("testbeds", table, learners="tree").view


def test_the_default_view_names_the_widest_gap_on_the_chart():
    gaps = {
        (name, id): stored(name, id) - stored(name, "1-nn")
        for name in TESTBEDS
        for id in Settings().learners
    }
    assert max(gaps, key=gaps.get) == ("tumor", "naive-bayes")
    assert mlviz.lesson("testbeds").view.finding.endswith(
        f"{stored('tumor', '1-nn')}% (tumor), and lags most on Primary tumor, "
        f"where naive Bayes gets {stored('tumor', 'naive-bayes')}%."
    )


def test_the_tree_alone_does_no_better_on_any_testbed():
    assert all(stored(name, "tree") <= stored(name, "1-nn") for name in TESTBEDS)
    finding = mlviz.lesson("testbeds", learners="tree").view.finding
    assert finding.endswith("no rival shown does better on any of the three.")


@pytest.mark.parametrize(
    ("heart", "tumor", "says"),
    [
        ((0.5, 0.751, 0.754, 0.7), (0.2, 0.4, 0.3, 0.4), "does more than tie it on any"),
        ((0.5, 0.75, 0.801, 0.7), (0.2, 0.4, 0.3, 0.454), "lags equally far on heart and tumor."),
        (
            (0.5, 0.7, 0.8, 0.8),
            (0.2, 0.4, 0.3, 0.4),
            "heart, where the tree and naive Bayes get 80%",
        ),
    ],
)
def test_testbeds_are_compared_as_shown(heart, tumor, says):
    rows = {"wisconsin": (0.6, 0.9, 0.9, 0.9), "heart": heart, "tumor": tumor}
    accuracy = {name: dict(zip(IDS, row, strict=True)) for name, row in rows.items()}
    names = {name: name for name in rows}
    assert says in words.finding(Settings(**TWO_RIVALS), names, {"accuracy": accuracy})


@pytest.mark.parametrize(
    ("row", "says"),
    [
        ((0.5, 0.976, 0.984, 0.9), "1-NN gets 98% and the default 50%; the tree ties with 1-NN."),
        ((0.5, 0.9, 0.9, 0.9), "; the tree and naive Bayes tie with 1-NN."),
        ((0.5, 0.98, 0.97, 0.9), "1-NN gets 98% and the default 50%; no rival shown does better."),
        ((0.5, 0.9, 0.95, 0.9), "1-NN gets 90% and the default 50%; the tree gets 95%."),
        ((0.7, 0.6, 0.6, 0.6), "1-NN gets 60%; the default gets 70%."),
        ((0.7, 0.6, 0.7, 0.6), "1-NN gets 60%; the default and the tree get 70%."),
        ((0.5, 0.9), "1-NN and its rivals are being tested."),
    ],
)
def test_a_further_set_is_judged_as_shown_once_every_rival_is_in(row, says):
    numbers = {"accuracy": {"own": dict(zip(IDS, row, strict=False))}, "classes": {"own": 2}}
    settings = Settings(data="own", **TWO_RIVALS)
    assert words.finding(settings, {"own": "yours"}, numbers).endswith(says)


def test_a_tiny_table_of_one_class_has_fewer_folds_and_nothing_to_learn():
    view = own([1, 2, 3, 4, 5], "aaaaa")
    assert "5 stored repeats, and 2 live repeats of 5 folds on your table." in view.setup
    assert view.finding.endswith("there is nothing to learn.")
    assert not any("The default scores less" in note for note in view.notes)


def test_copied_rows_are_warned_of():
    X = pd.DataFrame({"x": [*range(0, 24, 2)] * 2, "z": [*range(36, 0, -3)] * 2})
    shown = mlviz.lesson("testbeds", mlviz.Dataset(X, pd.Series([*"ab"] * 12)), learners="tree")
    assert shown.view.notes[0].startswith("Beware: many rows are copies")
    assert not any("copies" in note for note in own(range(10), "ab" * 5).notes)


def test_an_id_is_only_suspected():
    assert own(range(10), "ababababab").notes[0] == 'Beware: "x" looks like an id.'


@pytest.mark.parametrize(
    ("folds", "says"), [(10, ""), (6, ", and 2 live repeats of 6 folds on your table")]
)
def test_at_another_seed_everything_is_live(folds, says):
    numbers = {"repeats": {"wisconsin": 2, "own": 2}, "stored": [], "folds": {"own": folds}}
    assert f"cross-validation: 2 live repeats{says}. " in words.setup(numbers)


@pytest.mark.parametrize(("top", "contradicted"), [(0.979, True), (0.981, False)])
def test_the_lecture_is_contradicted_only_beyond_our_whisker(top, contradicted):
    ours = {"accuracy": 0.96, "interval": [0.94, top], "lecture": 0.98}
    numbers = {key: {"wisconsin": {"1-nn": value}} for key, value in ours.items()}
    assert ("does not reproduce: we get 96%" in words.against_the_lecture(numbers)) == contradicted


def test_a_chart_that_is_still_empty_says_so():
    shown = mlviz.lesson("testbeds", learners="tree")
    waiting = replace(shown.result, scores={name: {} for name in TESTBEDS})
    assert LESSON.show(shown.settings, waiting).picture[0].description.startswith("No accuracy")


def test_many_votes_in_congress_say_nearly_the_same_thing():
    votes = bundled("voting").X.apply(
        lambda vote: pd.Series(pd.factorize(vote)[0]).replace(-1, None)
    )
    alike = votes.astype(float).corr().abs() > 0.7
    assert (alike.sum() > 1).sum() >= 6
