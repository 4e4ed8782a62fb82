import json

import numpy as np
import pandas as pd
import pytest

import mlviz
from mlviz import export
from mlviz.frame.markup import table_html


def lesson(X, y, **more):
    table = mlviz.Dataset(pd.DataFrame(X), pd.Series(y), **more)
    return mlviz.lesson("your-data", table, learners="tree")


def test_the_penguins_are_counted_as_published():
    n = mlviz.lesson("your-data", learners="naive-bayes").numbers
    assert n["class_counts"] == {"Adelie": 152, "Gentoo": 124, "Chinstrap": 68}
    assert n["default_accuracy"] == 152 / 344
    assert (n["missing"]["sex"], sum(n["missing"].values())) == (11, 19)


@pytest.mark.parametrize(
    ("x", "y", "says"),
    [
        ([0] * 20 + [1] * 20, "b" + "a" * 19 + "b" * 19 + "a", "Yes: the tree gets 95%"),
        ([0] * 8 + [1] * 6, "aaaaaaabbbbbaa", "Not clearly"),
        ([0] * 14, "a" * 9 + "b" * 5, "Not by this learner"),
        ([0] * 9 + [1] * 5, "a" * 9 + "b" * 5, 'Too good to trust: "x" alone gets 100%'),
        (range(60), "a" * 20 + "b" * 20 + "a" * 20, "Perhaps"),
        ([1, 2, 3, 4], "aaaa", "Every row has the same class"),
    ],
)
def test_the_finding_answers_the_question(x, y, says):
    assert lesson({"x": x}, list(y)).view.finding.startswith(says)


def test_one_telling_feature_among_2000_is_found_in_a_sample_of_the_rows():
    X, y = np.random.default_rng(0).integers(0, 2, (320, 2000)), np.arange(320) % 2
    X[:, 1777] = y
    shown = lesson(X, y)
    assert shown.numbers["giveaways"] == {"1777": 1}
    assert shown.numbers["accuracy"] == {"tree": 1}
    assert "This is a random sample of 300 of the 320 rows." in shown.view.notes
    assert shown.view.notes[0].startswith("10-fold cross-validation on a sample of the rows.")


def test_a_tables_own_words_stay_text_and_its_notes_are_passed_on():
    y = ["<b>x</b>", "**x**", "$5 to $9", "=1+1"] * 5
    X = {"<i>leak</i>": y, "<u>gap</u>": [None, *[1.0] * 19]}
    shown = lesson(X, y, ignored={"<s>when</s>": "A date."}, notes=("Read as Latin.",))
    classes, accuracies, gaps = shown.figures
    matrix = table_html(shown.view.details[-1])
    assert (matrix.count("<th>&lt;b&gt;x&lt;/b&gt;</th>"), matrix.count("<td><b>5</b></td>")) == (
        2,
        4,
    )
    assert {text.strip() for text in classes.layout.yaxis.ticktext} == {
        "&lt;b&gt;x&lt;/b&gt;",
        "**x**",
        "&#36;5 to &#36;9",
        "=1+1",
    }
    assert "&lt;i&gt;leak&lt;/i&gt;" in accuracies.layout.title.text
    drawn = json.dumps([json.loads(f.to_json()) for f in (classes, accuracies, gaps)])
    words = export.closing_html(shown.view)
    assert not any(raw in drawn + words for raw in ("<b>x", "<i>", "<u>", "<s>"))
    assert all(text in words for text in ("&lt;s&gt;when", "A date.", "Read as Latin."))


def test_many_long_class_names_stay_apart_and_every_row_is_in_a_bar():
    y = [f"{'a very long name ' * 5}{i}" for i in range(30)] * 2
    chart = lesson({"x": [0] * 60}, y).figures[0]
    assert len(set(chart.layout.yaxis.ticktext)) == 21
    assert max(map(len, chart.layout.yaxis.ticktext)) <= 25
    assert sum(chart.data[0].x) == 60
    # They are no rarer than those that are named.
    assert chart.layout.yaxis.ticktext[-1] == "10 other classes "
