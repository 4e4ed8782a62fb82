"""The tour, and the challenge."""

from mlviz.figures.scene import Dots, Examples, Line
from mlviz.figures.theme import INK, MUTED
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, TITLE, Look, the
from mlviz.frame.step import Challenge, Step
from mlviz.wording import as_shown

EDGES = the(Line, color=MUTED)
FRONTIER = the(Line, color=INK)
BARE = [the(TITLE), the(CAPTION)]
CIRCLES = {"data": "circles", "noise": 0.1}

TOUR = [
    Step(
        "The learner 1-NN gives each spot the class of its nearest example. So "
        "[every example] owns the spots that are nearer to it than to any other: its "
        "cell.",
        {"n": 1, "step": 2},
        Look(mark=the(Examples), hide=BARE),
        free=["points"],
        do="A lone example owns everything. Click anywhere to add a second.",
        goal=lambda n: n["cells"] >= 2,
        done="The edge between two cells is equally far from their two examples.",
    ),
    Step(
        "With {n} examples, [the edges] cut the plane into Voronoi cells. Each has "
        "the color of its example's class, which is what 1-NN answers all over that "
        "cell.",
        {"n": 10, "step": 2},
        Look(mark=EDGES, hide=BARE),
    ),
    Step(
        "Some edges lie between cells of different classes. Together they are "
        "[1-NN's frontier]: the line where its answer changes.",
        {"n": 10},
        Look(mark=FRONTIER, hide=BARE),
        free=["points"],
        do="Click to add two more examples, and see which edges change.",
        goal=lambda n: n["examples"] >= 12,
        done="A new example takes land from its neighbors only.",
    ),
    Step(
        "The cells of [the ringed examples] do not touch the frontier. Throw those "
        "examples away, and 1-NN would give just the same answers here.",
        {"spare": True},
        Look(mark=the(Dots, hollow=True), hide=BARE),
        reads="That goes for {spare} of these {examples}.",
    ),
    Step(
        "Now one class forms a ring around the other, and [the frontier] is a loop. "
        "Suppose that we record the height in millimeters instead of centimeters, so "
        "that its numbers are ten times as large.",
        CIRCLES,
        Look(mark=FRONTIER, hide=BARE),
        ask=Question(
            "other-units",
            "The examples are the same. Will 1-NN still get over 95% of new ones right?",
            ["Yes", "No"],
            CIRCLES | {"stretch": 10},
            lambda n: int(as_shown(n["test_accuracy"]) <= 0.95),
            expected="No",
            because="Height now counts ten times as much in every distance. Squeezed back, in "
            "the second plot, the cells are flat strips and [the frontier] breaks up. "
            "1-NN gets {test_accuracy:%} right.",
        ),
        then=Look(mark=FRONTIER, hide=the(CAPTION)),
    ),
    Step(
        "[1-NN's frontier] is made of the edges between cells of different classes. "
        "Only the examples beside it shape it. What counts as nearest depends on "
        "your units, so put features on one scale first.",
        {},
        Look(mark=FRONTIER, hide=BARE),
    ),
]

CHALLENGES = [
    Challenge(
        "keep-a-dozen",
        "Erase examples until at most 12 are left, while 1-NN still gets 93% of the "
        "test examples right.",
        {"noise": 0.15, "spare": True},
        ["points"],
        lambda n: n["examples"] <= 12 and as_shown(n.get("test_accuracy") or 0) >= 0.93,
        hint="Choose Erase, and start with the ringed examples. Then keep a few spread "
        "along each moon, and its tips.",
        done="Just {examples} examples get {test_accuracy:%} right. Where they lie "
        "matters more than how many there are.",
    )
]
