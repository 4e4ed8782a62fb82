"""Who gets a vote?"""

import numpy as np

from mlviz.data.box import Box
from mlviz.data.drawing import ALL_ERASED, encode_points
from mlviz.data.patterns import BOUNDS
from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.lessons.neighbors import hamming, local, mixed, regression, svm, vote
from mlviz.lessons.neighbors.settings import Settings
from mlviz.lessons.neighbors.tour import CHALLENGES, TOUR

PARTS = Parts(
    {
        "vote": Part(vote.run, vote.show),
        "hamming": Part(hamming.run, hamming.show),
        "types": Part(mixed.run, mixed.show),
        "classes": Part(vote.run, vote.show),
        "regression": Part(regression.run, regression.show),
        "local": Part(local.run, local.show),
        "svm": Part(svm.run, svm.show),
    }
)


def _drawn(*classes: list[tuple[float, float]]) -> str:
    """A drawing of just these examples, which no seed changes."""
    labels = np.repeat(np.arange(len(classes)), [len(points) for points in classes])
    return f"{encode_points(Box(*BOUNDS).to_unit(np.vstack(classes)), labels)}.{ALL_ERASED}"


ONE_NEAR_TWO_FAR = _drawn(
    [(-0.9, 0.8), (-0.9, -1.1), (-2.2, 0.1), (-2.8, 1.3), (-2.6, -1.2)],
    [(0.85, 0.25), (2.6, 1.2), (2.4, -1.0), (3.3, 0.1)],
)
STRETCHED = {"weight_x": 3}
BETWEEN = {"points": ONE_NEAR_TWO_FAR, "query_x": 0.4, "query_y": 0.1}
OUTVOTED = BETWEEN | {"k": 3, "kernel": "inverse"}
TIED = BETWEEN | {"k": 2}
LOCAL = {"part": "local", "data": "circles", "noise": 0.15, "n": 80, "k": 12, "query_x": 0.9}

LESSON = Lesson(
    slug="neighbors",
    name="The neighbors' vote",
    title="Who gets a vote?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(
        sidebar=["kernel", "width", "weight_x", "weight_y", "classes", "learner", "missing"],
        folded=["metric", "data", "x", "y", "n", "noise"],
        lecture=["part", "kernel", "width", "weight_x", "learner", "missing"],
    ),
    presets=[
        Preset("Reshape the ball", STRETCHED),
        Preset("One near, two far", OUTVOTED),
        Preset("Force a tie", TIED),
        Preset("Lines that learn a circle", LOCAL),
    ],
    claims=[
        Claim(
            "Tripling a feature's weight makes the ball a third as long in that direction.",
            lambda n: bool(np.isclose(3 * n["reach"][0], n["reach"][1])),
            STRETCHED,
            ["three times the other, and the ball that holds the neighbors is a third as long"],
        ),
        Claim(
            "Under 1 / distance, one near neighbor outvotes two far ones.",
            lambda n: n["counts"] == {"A": 2, "B": 1} and n["answer"] == "B",
            OUTVOTED,
            ["one near neighbor can outvote two far ones"],
        ),
        Claim(
            "With equal votes, the two far ones win.",
            lambda n: n["answer"] == "A",
            OUTVOTED | {"kernel": "uniform"},
        ),
        Claim(
            "A tied vote goes to the class with the nearest example.",
            lambda n: (n["decided_by"], n["answer"]) == ("nearest", "B"),
            TIED,
        ),
        Claim(
            "Between two classes, five votes never tie.",
            lambda n: (len(n["counts"]), n["k"], n["tied_share"]) == (2, 5, 0),
            quotes=["Between two classes, five equal votes never tie"],
        ),
        Claim(
            "Among five classes, five votes can tie.",
            lambda n: (len(n["counts"]), n["k"]) == (5, 5) and n["tied_share"] > 0.01,
            {"part": "classes"},
            ["among five classes they can"],
        ),
        Claim(
            "The query 010 is at distances 2, 1 and 2 from 001, 000 and 111.",
            lambda n: n["distances"] == [2, 1, 2] and n["nearest"] == [2],
            {"part": "hamming"},
        ),
        Claim(
            "Local straight lines learn circles that one straight line cannot.",
            lambda n: n["local_accuracy"] > 0.9 and n["global_accuracy"] < 0.8,
            LOCAL,
        ),
        Claim(
            "The SVM gives many examples no weight, and the rest unequal weights.",
            lambda n: (
                n["support_vectors"] < 0.8 * n["examples"] and n["heaviest"] > 2 * n["lightest"]
            ),
            {"part": "svm"},
        ),
    ],
    questions=[
        Question(
            "tied-votes",
            "Between two classes, three equal votes cannot tie. Take five classes and k = 3. "
            "On how much of the plane is the vote tied?",
            ["None of it", "Some, but under half", "More than half"],
            {"part": "classes", "k": 3},
            lambda n: int(n["tied_share"] > 0) + int(n["tied_share"] > 0.5),
            expected="Some, but under half",
            because="Three voters can come from three different classes, but only where several "
            "classes meet. Those are the gray patches: {tied_share:%} of the plane.",
        ),
        Question(
            "all-vote",
            "k-NN predicts a wave from 40 examples, with equal votes. What does it draw at k = 40?",
            ["The wave, almost exactly", "A lower, smoother wave", "A flat line"],
            {"part": "regression", "k": 40},
            lambda n: 2 if n["curve_range"] < 1e-9 else int(n["error"] > 0.1),
            expected="A flat line",
            because="With k = 40, all 40 examples vote on every query, so the answer is always "
            "their mean. That is the level red line.",
        ),
    ],
    builds_on=["voronoi"],
    why_values={"examples": Settings.n, "width": f"{Settings.width:g}"},
    tour=TOUR,
    challenges=CHALLENGES,
)
