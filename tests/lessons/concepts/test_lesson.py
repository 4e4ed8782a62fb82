import re

import pytest

import mlviz
from mlviz.errors import InputError
from mlviz.figures.scene import Label
from mlviz.figures.theme import FOCUS
from mlviz.lessons.concepts import LESSON
from mlviz.lessons.concepts.compute.ovals import sample
from mlviz.lessons.concepts.settings import SHAPE_IDS


@pytest.mark.parametrize(
    ("join", "count"),
    [("and", 2), ("or", 36 - 2 * 2 * 2), ("and-or", 18 + 2), ("one", 4 + 4 + 8)],
)
def test_a_concept_holds_as_many_shapes_as_counting_says(join, count):
    outcome = mlviz.lesson("concepts", conditions="blue,circle,large", join=join)
    assert outcome.numbers["members"] == count


def test_a_region_is_scored_by_its_examples_and_by_its_area():
    (a, b), (c, d) = sample(0)[1].tall, sample(0)[1].flat
    corners = {"part": "region", "tall_width": a, "tall_height": b, "flat_height": d}
    assert "fits all 72" in mlviz.lesson("concepts", flat_width=c, **corners).view.finding
    half = mlviz.lesson("concepts", flat_width=20, **corners).numbers
    assert half["space_mislabeled"] == pytest.approx((20 - c) * d / 200)
    assert 0 < half["positives_covered"] < half["positives"]


@pytest.mark.parametrize(("step", "right", "wrong"), [(0, "no", "yes"), (1, "yes", "no")])
def test_a_label_is_judged_against_the_hidden_concept(step, right, wrong):
    for answer, opening in (right, "Right:"), (wrong, "No:"):
        view = mlviz.lesson("concepts", part="guess", step=step, answer=answer).view
        assert view.finding.startswith(opening)


def test_each_drawn_trace_ends_in_its_learners_answer():
    outcome = mlviz.lesson("concepts", part="forms", conditions="blue,circle,large", join="one")
    answers = outcome.result.value.answers
    for i, id in enumerate(SHAPE_IDS):
        panels = LESSON.show(outcome.settings.having({"shape": id}), outcome.result).picture.panels
        tree, rules, linear, network = (
            [mark for mark in panel.marks if isinstance(mark, Label)] for panel in panels[1:]
        )
        lit = [m.points[0] for m in panels[1].marks if hasattr(m, "points") and m.color == FOCUS]
        assert [m.text for m in tree if (m.x, m.y) in lit] == ["+" if answers["tree"][i] else "−"]
        assert {m.text[0] == "+" for m in rules if m.color == FOCUS} == {answers["rules"][i]}
        written = linear[-1].text.replace("− ", "-").replace("−", "-")
        *terms, total, threshold = map(int, re.findall(r"-?\d+", written))
        assert sum(terms) == total
        assert (total > threshold) == ("not" not in written) == answers["linear"][i]
        assert network[-1].text.startswith("above") == answers["network"][i]


def test_too_few_examples_are_not_blamed_on_the_form():
    assert mlviz.lesson("concepts", part="forms", n=2).view.finding.startswith("Each form can")
    assert mlviz.lesson("concepts", part="forms", join="one").view.finding.startswith("No linear")


@pytest.mark.parametrize(("join", "holds"), [("and", "no shape"), ("or", "every shape")])
def test_a_concept_with_one_class_gets_a_sentence(join, holds):
    with pytest.raises(InputError, match=holds):
        mlviz.lesson("concepts", part="forms", conditions="small,large", join=join)
