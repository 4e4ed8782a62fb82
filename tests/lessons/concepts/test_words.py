from itertools import product

import pytest

import mlviz
from mlviz.figures.scene import Area, Label
from mlviz.lessons.concepts.compute.ovals import sample
from mlviz.lessons.concepts.compute.shapes import FEATURES, SHAPES


def test_a_join_that_lacks_its_third_condition_says_so():
    two = mlviz.lesson("concepts", part="forms", join="and-or")
    assert two.view.setup.startswith("“(A AND B) OR C” needs three conditions.")
    assert "“blue AND large”" in two.view.setup
    assert two.result.value.labels.tolist() == [{"blue", "large"} <= set(s) for s in SHAPES]
    three = mlviz.lesson("concepts", part="forms", join="and-or", conditions="blue,large,solid")
    assert three.view.setup.startswith("Four learners got the same 30 examples of “(blue AND")


def test_a_third_value_keeps_the_join_that_was_shown_as_chosen():
    space, venn = mlviz.lesson("concepts", join="and-or").view.picture.panels
    assert "AND, chosen" in [m.name for m in venn.marks if isinstance(m, Area)]
    pick = next(m.pick for m in space.marks if isinstance(m, Area) and m.name == "circle")
    after = mlviz.lesson("concepts", **{"join": "and-or", **pick})
    assert after.numbers["concept"] == "blue AND large AND circle"


@pytest.mark.parametrize(
    ("conditions", "join", "says"),
    [
        ("blue", "one", "“blue” holds 12 of the 36 shapes. Click another value"),
        ("blue,green", "and", "holds 0 of the 36 shapes. No shape can have two values"),
        ("blue,large", "and", "holds 6 of the 36 shapes. A conjunction keeps only the overlap."),
        ("blue,large", "or", "holds 24 of the 36 shapes. A disjunction needs at least one"),
        ("blue,large", "one", "holds 18 of the 36 shapes. The overlap is left out."),
        ("blue,circle,large", "one", "holds 16 of the 36 shapes. The overlaps are left out."),
        ("blue,circle,large", "and-or", "holds 20 of the 36 shapes. It is the overlap of A and B,"),
    ],
)
def test_a_built_concept_is_counted_and_explained(conditions, join, says):
    assert says in mlviz.lesson("concepts", conditions=conditions, join=join).view.finding


def test_a_region_is_called_the_true_concept_only_if_it_is():
    ovals, truth = sample(0)
    (a, b), (c, d) = truth.tall, truth.flat

    def finding(**moved):
        corners = {"tall_width": a, "tall_height": b, "flat_width": c, "flat_height": d} | moved
        return mlviz.lesson("concepts", part="region", **corners).view.finding

    assert finding() == "Your region fits all 72 examples. It is exactly the true concept."
    widths, heights = ovals.T
    edge = widths[(widths > c) & (heights < d)].min() - 0.001
    assert finding(flat_width=edge).endswith(f"on {(edge - c) * d / 200:.0%} of the space.")
    tall, flat = ((widths < a) & (heights > b)).sum(), ((widths > c) & (heights < d)).sum()
    assert finding(flat_width=20).endswith(
        f"{tall} of the {tall + flat} ovals that belong, and no others."
    )
    assert finding(tall_width=20, tall_height=0).endswith(f"and {72 - tall - flat} others.")


@pytest.mark.parametrize("hidden", ["and", "or"])
def test_every_step_of_the_game_counts_the_conjunctions_that_fit(hidden):
    game = mlviz.lesson("concepts", part="guess", hidden=hidden).result.value
    left = [set(h) - {""} for h in product(*(("", *values) for values in FEATURES.values()))]
    for step, shape in enumerate(game.order[:14]):
        asked, told = (
            mlviz.lesson("concepts", part="guess", hidden=hidden, step=step, answer=answer).view
            for answer in ("none", "yes")
        )
        before = len(left)
        standing = {144: "all 144", 1: "just one of", 0: "no conjunction fits"}
        assert standing.get(before, f", {before} of the 144") in asked.finding
        left = [h for h in left if (h <= set(SHAPES[shape])) == game.labels[shape]]
        if not left:
            assert "No conjunction is left" in told.finding
        elif len(left) < before:
            assert f"rules out {before - len(left)} of the {before} " in told.finding
        else:
            assert ("The one hypothesis" if before == 1 else "none is ruled out") in told.finding
        # Once it is labeled, the new shape counts in the picture and in its caption.
        assert told.picture.panels[1].title.endswith(f": {len(left)} of 144")
        assert told.picture.stepper.caption == f"{asked.picture.stepper.caption} + 1"


@pytest.mark.parametrize(
    ("settings", "short", "says"),
    [
        ({}, [], "Four forms, one concept: each gets all 36 shapes right."),
        ({"n": 12, "seed": 1}, ["linear", "network"], "the linear threshold and network did not"),
        ({"n": 4}, ["tree", "rules", "linear", "network"], "from 4 examples none of them got all"),
    ],
)
def test_the_forms_that_fall_short_are_named(settings, short, says):
    outcome = mlviz.lesson("concepts", part="forms", **settings)
    truth = [{"blue", "large"} <= set(shape) for shape in SHAPES]
    answers = outcome.result.value.answers
    assert [id for id, said in answers.items() if said.tolist() != truth] == short
    assert says in outcome.view.finding


@pytest.mark.parametrize(
    ("n", "signs", "says"),
    [
        (4, "++++", "all four said +"),
        (30, "−−+−", "the linear threshold said +"),
        (36, "−−−−", "all four said so"),
    ],
)
def test_the_trace_names_the_panels_that_are_wrong(n, signs, says):
    view = mlviz.lesson("concepts", part="forms", join="one", n=n).view
    assert "".join(panel.title[-1] for panel in view.picture.panels[1:]) == signs
    assert view.notes == [f"The large solid blue circle is −, and {says}."]


def test_an_output_shown_as_a_half_is_only_a_hair_above_it():
    view = mlviz.lesson("concepts", part="forms", n=2, seed=2, shape="small-solid-blue-circle").view
    labels = [m.text for m in view.picture.panels[-1].marks if isinstance(m, Label)]
    assert labels[-2:] == ["0.50", "a hair above 0.5"]
