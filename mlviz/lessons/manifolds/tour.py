"""The tour, and the challenge."""

import numpy as np

from mlviz.figures.scene import Dots, Key, Label, Line
from mlviz.figures.theme import FOCUS, MUTED
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, TITLE, Look, the
from mlviz.frame.step import Challenge, Step

NEIGHBORS = the(Label, text="nearest")
ROLL = {"part": "roll"}

TOUR = [
    Step(
        "An image is an example with one feature for each pixel: here, 64. In so "
        "many dimensions, nearest neighbors ought to be of little use. Yet look at "
        "[the five nearest] to this digit.",
        {},
        Look("digits", mark=NEIGHBORS, hide=the(CAPTION)),
        free=["example"],
        do="Click another digit, and see who its neighbors are.",
        goal=lambda n: n["example"] != 14,
        done="Copying the nearest neighbor gets {accuracy.digits:.1%} of all the digits right.",
    ),
    Step(
        "Now take as many images of random pixels, with classes set by a simple "
        "rule. They too have 64 features, and each has [its nearest neighbors].",
        {},
        Look("random", mark=NEIGHBORS, hide=the(CAPTION)),
        ask=Question(
            "on-random-images",
            "How often does the nearest one have the right class?",
            ["Over 90%", "50% to 90%", "Under 50%"],
            {},
            lambda n: 2 - int(np.digitize(n["accuracy"]["random"], [0.5, 0.9])),
            expected="Under 50%",
            because="Random images fill all 64 dimensions, so even the nearest is far away, and "
            "[1-NN's score] is {accuracy.random:.1%}. Digits must be different somehow.",
        ),
        then=Look(mark=the(CAPTION)),
    ),
    Step(
        "Digits vary in only a few ways, such as slant and thickness. To see that, "
        "describe each image by a few numbers, and draw it again from those: [the "
        "rebuilt rows].",
        {"part": "dimension", "components": 1},
        Look("rebuilt", mark=the(Label, text="rebuilt"), hide=the(Key)),
        free=["components"],
        do="Press ▶, and stop when you can read the digits: try 10 numbers or more.",
        goal=lambda n: n["components"] >= 10,
        done="{components} numbers hold {variance_held.digits:%} of the digits' "
        "variation, and {variance_held.random:%} of the random images'.",
    ),
    Step(
        "Data like that lies near a manifold: a surface with few dimensions, curled "
        "up among many. These examples have three features, but lie on [a rolled-up "
        "sheet].",
        ROLL,
        Look(
            "roll",
            mark=the(Line, color=MUTED),
            hide=[the(Line, color=FOCUS), the(Dots, color=FOCUS), the(TITLE)],
        ),
        free=["unroll", "turn", "tilt"],
        do="Slide Unroll all the way.",
        goal=lambda n: n["unroll"] == 1,
        done="Two numbers are enough to place each example.",
    ),
    Step(
        "Real data seldom fills its space. It lies near a manifold with far fewer "
        "dimensions, so examples do have close neighbors. That is why [1-NN works] "
        "on digits, though not on random images.",
        {},
        Look(mark=the(CAPTION, "digits")),
        holds=lambda n: n["accuracy"]["digits"] > 0.95 and n["accuracy"]["random"] < 0.5,
    ),
]

CHALLENGES = [
    Challenge(
        "fewest-numbers",
        "Describe each digit by fewer than 10 numbers, and still have 1-NN get 95% of them right.",
        {"part": "dimension"},
        ["components"],
        lambda n: n["components"] < 10 and n["digit_accuracy"] >= 0.95,
        hint="Step down one component at a time, and read 1-NN's score under the picture.",
        done="With {components} numbers in place of 64, it gets {digit_accuracy:.1%}.",
    )
]
