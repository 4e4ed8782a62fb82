"""The tour, and the challenge."""

import numpy as np

from mlviz.figures.scene import Area, Button, Dots, Handle, Line
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, TITLE, Look, the
from mlviz.frame.step import Challenge, Step

FEW = {"n": 16}
BUILD = FEW | {"part": "build"}
MEASURED = the(Dots, "plane", color=INK, hollow=True)
TREE_COST = the(Line, color=FOCUS)
OTHER_WAYS = [the(kind, color=color) for kind in (Line, Dots) for color in (INK, SAMPLE)]

TOUR = [
    Step(
        "Which of these {n} examples is nearest to [the pink query]? The plain way, "
        "brute force, measures the distance to every one. With millions of examples, "
        "that is slow.",
        FEW | {"step": 0},
        Look("plane", mark=the(Handle), hide=[the(Area), the(Line), the(CAPTION), the(TITLE)]),
    ),
    Step(
        "A k-d tree sorts the examples ahead of time. It starts with [one cut], "
        "which puts half of them on each side.",
        BUILD | {"step": 1},
        Look("plane", mark=the(Line), hide=[the(TITLE), the(Area)]),
    ),
    Step(
        "It then cuts each half in two, and so on. [The tree] records the cuts, so "
        "that a few questions lead to any cell.",
        BUILD | {"step": 1},
        Look(mark=the(TITLE, "tree"), hide=[the(Button), the(CAPTION)]),
        free=["step"],
        do="Press ▶, and let it finish cutting.",
        goal=lambda n: n["step"] >= n["splits"],
        done="{splits} cuts make {leaves} cells, each at most {depth} questions from the top.",
    ),
    Step(
        "To search, it goes to the query's own cell and measures [those examples] "
        "first. It draws a circle through the nearest so far, and a cell that is "
        "outside the circle when its turn comes is skipped, and turns gray.",
        {},
        Look("plane", mark=MEASURED, hide=the(TITLE)),
        reads="It measures {distances.tree} of the {examples} examples.",
        free=["query_x", "query_y"],
        do="Drag the query to a spot where it has to measure 9 or more. Try where "
        "several cuts meet.",
        goal=lambda n: n["distances"]["tree"] >= 9 and (n["query_x"], n["query_y"]) != (2.1, 3.4),
        done="The circle crosses into other cells, so they have to be opened too.",
    ),
    Step(
        "On a plane, [the tree's cost] barely grows as the examples multiply, while "
        "brute force's grows in step.",
        {"part": "cost"},
        Look("size", mark=TREE_COST, hide=OTHER_WAYS),
        reads="Of {examples} examples, it measures about {distances.tree:.0f}.",
        holds=lambda n: n["distances"]["tree"] < 10,
        ask=Question(
            "twenty-features",
            "With 20 features instead of 2, how many will it measure?",
            ["Under 100", "About half", "Nearly all"],
            {"part": "cost", "d": 20},
            lambda n: int(np.digitize(n["distances"]["tree"], [100, 800])),
            expected="Nearly all",
            because="In 20 dimensions even the nearest example is far away, so its circle "
            "reaches almost every cell. [The tree's cost] climbs to "
            "{distances.tree:,.0f}.",
        ),
        then=Look("dimension", mark=TREE_COST, hide=OTHER_WAYS),
    ),
    Step(
        "A k-d tree finds the exact nearest neighbor, while [skipping whole cells] "
        "that cannot hold it. With few features that saves nearly all the work. With "
        "many, it saves almost none.",
        {},
        Look("plane", tint=the(Area, color=MUTED), hide=the(TITLE)),
    ),
]

CHALLENGES = [
    Challenge(
        "defeat-the-tree",
        "Choose a layout and place the query so that the tree has to measure at "
        "least three quarters of the examples.",
        {},
        ["data", "query_x", "query_y"],
        lambda n: n["distances"]["tree"] >= 0.75 * n["examples"],
        hint="A cell is skipped only if it is farther off than the nearest example. Where "
        "is every example about equally far away?",
        done="It measures {distances.tree} of the {examples}. With many independent "
        "features, every query is like this one.",
    )
]
