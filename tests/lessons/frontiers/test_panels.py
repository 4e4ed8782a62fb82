"""Each panel has its own learner and knobs."""

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import mlviz
from mlviz.data.drawing import encode_points
from mlviz.errors import InputError
from mlviz.figures.scene import Area, Dots, Label, Line
from mlviz.figures.theme import FOCUS
from mlviz.lessons.frontiers import Settings
from mlviz.lessons.frontiers.knobs import BY_LEARNER, KNOBS

ENTROPY = {"criterion": "entropy", "random_state": 0}


@pytest.mark.parametrize(
    ("knobs", "stock"),
    [
        ({"panel": "svm", "cost": 30, "gamma": 3}, SVC(C=30, gamma=3)),
        ({"panel": "svm", "kernel": "poly", "degree": 2}, SVC(kernel="poly", degree=2, coef0=1)),
        ({"panel": "svm", "kernel": "linear", "cost": 0.01}, SVC(kernel="linear", C=0.01)),
        ({"panel": "knn", "k": 7, "metric": "manhattan"}, KNeighborsClassifier(7, p=1)),
        (
            {"panel": "tree", "depth": 4, "leaf": 9},
            DecisionTreeClassifier(max_depth=4, min_samples_leaf=9, **ENTROPY),
        ),
        (
            {"panel": "forest", "trees": 3, "depth": 2},
            RandomForestClassifier(3, max_depth=2, **ENTROPY),
        ),
    ],
)
def test_a_panels_knobs_are_scikit_learns_and_no_other_panels(knobs, stock):
    usual = mlviz.lesson("frontiers", data="moons", noise=0.5)
    turned = mlviz.lesson(
        "frontiers", data="moons", noise=0.5, **{f"{k}2": v for k, v in knobs.items()}
    )
    plane, (first, second, *others) = turned.result.plane, turned.result.fits.values()
    expected = stock.fit(plane.points, plane.classes).predict(plane.test_points)
    assert np.array_equal(second.test_predictions, expected)
    untouched = [usual.numbers["test_accuracy"][id] for id in ("svm", "knn", "tree")]
    assert [fit.test_accuracy for fit in (first, *others)] == untouched


def test_a_shared_setting_holds_in_each_panel_that_has_not_set_its_own():
    shown = mlviz.lesson("frontiers", panel1="knn", panel2="forest", k=9, k3=3, depth=2)
    knn, forest, other_knn, tree = (fit.model for fit in shown.result.fits.values())
    assert (knn.k, other_knn.k, tree.max_depth, forest.max_depth) == (9, 3, 2, None)
    assert list(shown.numbers["test_accuracy"]) == ["knn@1", "forest", "knn@3", "tree"]
    assert Settings(k3="auto") == Settings(k3=None) == Settings()


@pytest.mark.parametrize(
    ("id", "knob"), [(id, k) for id, own in BY_LEARNER.items() for k in own if KNOBS[k].spread]
)
def test_a_spread_copies_the_panel_and_runs_one_knob_from_low_to_high(id, knob):
    before = Settings(panel3=id, kernel3="poly", metric3="chebyshev", k1=5, leaf4=7, enlarged=3)
    spread = before.after({"spread": f"{knob}3"})
    values = [slot.knobs[knob] for slot in spread.slots]
    assert values == sorted(set(values)) and len(values) == 4
    for slot in spread.slots:
        assert (slot.id, slot.in_sight) == (id, knob)
        assert slot.knobs == before.slots[2].knobs | {knob: slot.knobs[knob]}
    assert spread.after({"spread": f"{knob}3"}) == spread == Settings(**spread.link())
    assert not spread.enlarged


def test_two_panels_get_a_spreads_ends_and_one_becomes_four():
    assert [s.knobs["cost"] for s in Settings(panels=2).after({"spread": "cost1"}).slots] == [
        0.01,
        100,
    ]
    assert len(Settings(panels=1).after({"spread": "cost1"}).slots) == 4
    for setting in "k1", "kernel1", "seed", ["cost1"]:
        with pytest.raises(InputError, match="No panel has a knob"):
            Settings().after({"spread": setting})


def test_another_learner_starts_with_its_usual_knobs():
    assert Settings(depth4=2, cost1=3).after({"panel4": "forest"}).link() == {
        "panel4": "forest",
        "cost1": "3",
    }


def test_overlaid_twins_have_lines_and_names_of_their_own():
    scene = mlviz.lesson(
        "frontiers", **Settings().after({"spread": "k3"}).link(), part="overlay"
    ).view.picture
    lines = [(mark.color, mark.dash) for mark in scene.panels[0].marks if isinstance(mark, Line)]
    assert len(set(lines)) == 4
    assert [(key.color, key.glyph) for key in scene.legend[:4]] == lines
    assert [key.label for key in scene.legend[:4]] == [f"k-NN, k = {k}" for k in (1, 5, 25, 99)]


def test_a_knob_that_was_turned_out_of_sight_is_named_in_its_panel():
    panels = mlviz.lesson("frontiers", kernel1="poly", leaf4=5).view.picture.panels
    tags = [[mark.text for mark in panel.marks if isinstance(mark, Label)] for panel in panels]
    assert tags == [["polynomial kernel, degree = 3"], [], [], ["leaf size = 5"]]


def test_the_crosses_are_the_test_mistakes():
    shown = mlviz.lesson("frontiers", data="moons", noise=0.5, tests=True)
    plane = shown.result.plane
    for panel, fit in zip(shown.view.picture.panels, shown.result.fits.values(), strict=True):
        (crosses,) = (m for m in panel.marks if isinstance(m, Dots) and m.color == FOCUS)
        wrong = fit.model.predict(plane.test_points) != plane.test_classes
        assert np.array_equal(crosses.points, plane.test_points[wrong])


def test_the_reason_of_a_polynomial_svm_quotes_its_score():
    shown = mlviz.lesson("frontiers", data="moons", kernel1="poly", degree1=5, why="1.5,0.3")
    score = abs(shown.result.fits["svm"].model.decision_function([[1.5, 0.3]])[0])
    assert f"Score +{score:.2f} against" in shown.view.picture.panels[0].note


@pytest.mark.parametrize("learner", ["tree", "c45-tree"])
@pytest.mark.parametrize("data", ["spirals", "penguins"])
def test_each_node_of_a_diagram_leads_to_its_box(learner, data):
    settings = {"data": data, "panels": 1, "panel1": learner}
    waiting, seen, leaves = ["-"], set(), []
    while waiting:
        seen.add(path := waiting.pop())
        shown = mlviz.lesson("frontiers", **settings, branch=path)
        plane, (picture, diagram) = shown.result.plane, shown.view.picture.panels
        (box,) = (m.shape for m in picture.marks if isinstance(m, Area) and m.outline == FOCUS)
        left, bottom, right, top = box.bounds
        x, y = plane.points.T
        inside = (left < x) & (x <= right) & (bottom < y) & (y <= top)
        assert f"holds {inside.sum()} training example" in shown.view.finding
        if "It is a leaf" in shown.view.finding:
            said = shown.result.fits[learner].model.predict([box.centroid.coords[0]])[0]
            assert plane.class_names[said] in shown.view.finding.split("says")[1]
            leaves.append(box.area)
        nodes = [mark for mark in diagram.marks if isinstance(mark, Area) and mark.pick]
        assert not any(a.shape.intersects(b.shape) for a in nodes for b in nodes if a is not b)
        waiting += {node.pick["branch"] for node in nodes} - {"", *seen, *waiting}
    assert sum(leaves) == pytest.approx(plane.box.area)
    assert diagram.caption.startswith(f"{len(leaves)} leaves")


def test_a_spot_lights_its_path_in_the_diagram():
    shown = mlviz.lesson("frontiers", data="moons", enlarged=4, depth=3, why="0.5,0")
    lit = [
        m for m in shown.view.picture.panels[1].marks if isinstance(m, Line) and m.color == FOCUS
    ]
    assert len(lit) == shown.result.fits["tree"].model.decision_path([[0.5, 0]]).sum() - 1


def test_two_learners_that_draw_one_line_by_different_means_match():
    drawing = encode_points([[0.3, 0.4], [0.6, 0.55]], np.array([0, 1])) + ".~"
    shown = mlviz.lesson("frontiers", part="match", points=drawing, panel2="1-nn")
    assert shown.view.finding.endswith("no difference was found on the plane.")
