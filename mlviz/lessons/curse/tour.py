"""The tour, and the challenge."""

import numpy as np

from mlviz.figures.scene import Area, Label, Line
from mlviz.figures.theme import FOCUS, learner_style
from mlviz.frame.lesson import Question
from mlviz.frame.look import TITLE, Look, the
from mlviz.frame.step import Challenge, Step
from mlviz.wording import as_shown

ORANGE = {"part": "orange"}
DISTANCES = {"part": "distances"}
SKIN = the(Area, color=FOCUS)
NEAREST_AND_FARTHEST = the(Label, text="nearest|farthest")

TOUR = [
    Step(
        "Here are 1,000 examples with two features, such as height and age. Each "
        "feature follows a bell curve, so the examples crowd around [the center], "
        "which is the average.",
        {"d": 2},
        Look(
            "shell",
            mark=the(Label, text="center"),
            hide=[the(TITLE), the(Line), the(Label, text=r"\d")],
        ),
    ),
    Step(
        "Each further feature is one more dimension, with its own bell curve. We "
        "cannot draw many dimensions, but we can put each example at its true "
        "distance from the center. [The dashed ring] is their average distance.",
        {"d": 2},
        Look("shell", mark=the(Line, dash="dash"), hide=the(TITLE)),
        free=["d"],
        do="Press ▶, or slide to 20 dimensions or more. Watch the center.",
        goal=lambda n: n["d"] >= 20,
        done="Nobody is average in all {d} features at once. The closest example is "
        "{closest_sample:.1f} from the center.",
    ),
    Step(
        "Peel an orange whose [skin] is the outer 5% of its radius. In our three "
        "dimensions, you lose little.",
        ORANGE | {"d": 3},
        Look("volume", mark=SKIN),
        reads="The skin is {skin_fraction:%} of the volume.",
        ask=Question(
            "skin-in-a-hundred",
            "How much of a 100-dimensional orange is skin?",
            ["Under a third", "About half", "Nearly all"],
            ORANGE | {"d": 100},
            lambda n: int(np.digitize(n["skin_fraction"], [1 / 3, 0.9])),
            expected="Nearly all",
            because="To be pulp, a spot must stay clear of the edge, and every dimension makes "
            "that harder. [The skin] is {skin_fraction:.1%} of the volume, and the pulp "
            "is the speck in the middle.",
        ),
    ),
    Step(
        "Why does it matter? The learner 1-NN copies the class of the nearest "
        "example. Here a new example sits in the middle, and all the others are at "
        "their true distance, from [the nearest to the farthest].",
        DISTANCES | {"d": 2},
        Look("neighbors", mark=NEAREST_AND_FARTHEST),
        free=["d"],
        do="Slide to 100 dimensions or more.",
        goal=lambda n: n["d"] >= 100,
        done="The nearest is now {shown_nearest:.3g} away, and the farthest "
        "{shown_farthest:.3g}. Being nearest says little.",
    ),
    Step(
        "When many features vary independently, every example is far from the center "
        "and about equally far from all the others. So learners that rely on "
        "nearness fade toward a coin flip: see [1-NN's accuracy]. That is the curse "
        "of dimensionality.",
        DISTANCES | {"d": 1000},
        Look("accuracy", mark=the(Line, color=learner_style("knn")[0])),
        holds=lambda n: n["knn_accuracy"] < 0.6 and n["nearest_over_farthest"] > 0.85,
    ),
]

CHALLENGES = [
    Challenge(
        "half-skin",
        "Find a number of dimensions at which the orange is about half skin: from 45% to 55%.",
        ORANGE | {"d": 1},
        ["d"],
        lambda n: 0.45 <= as_shown(n["skin_fraction"]) <= 0.55,
        hint="Each dimension multiplies the pulp's share by 0.95. Follow the curve to its middle.",
        done="It takes only {d} dimensions. Real data often has hundreds.",
        look=Look("volume", "curve"),
    )
]
