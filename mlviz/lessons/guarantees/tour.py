"""The tour, and the challenge."""

import numpy as np

from mlviz.figures.scene import Area, Button, Handle, Key, Label, Line
from mlviz.figures.theme import FOCUS, INK, SAMPLE
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, TITLE, Look, the
from mlviz.frame.step import Challenge, Step

TRUTH = the(Line, "plane", color=INK)
BAD = the(Line, "plane", color=FOCUS)
GOOD = the(Line, "plane", color=SAMPLE)
CORNERS = the(Handle)
SOLVED = {"stage": "solve", "n": 60}

TOUR = [
    Step(
        "The truth is [a rectangle]: examples inside it are “yes”, and those outside "
        "are “no”. The learner cannot see it. It picks any rectangle on the grid "
        "that fits its examples, and each such candidate is a hypothesis.",
        {"n": 12},
        Look("plane", mark=TRUTH, hide=[BAD, GOOD, CORNERS, the(CAPTION), the(TITLE)]),
    ),
    Step(
        "Call a hypothesis bad if it gets over 1% of the square wrong. The pink ones "
        "are bad, yet fit every example so far, so the learner might pick one. Each "
        "new example can knock some out, and lower [the count].",
        {},
        Look("plane", mark=the(CAPTION), hide=[CORNERS, the(TITLE), the(Button)]),
        free=["n"],
        do="Press ▶ to add examples, until no bad one is left.",
        goal=lambda n: n["bad_standing"] == 0,
        done="With these {n} examples, whatever fits is good.",
    ),
    Step(
        "One bad hypothesis survives only if every example misses [the strip where "
        "it is wrong]. The chart shows how fast that chance shrinks as examples are "
        "added.",
        {"stage": "one"},
        Look(mark=the(Area, "plane", color=FOCUS), hide=CORNERS),
        reads="After {n} examples we measure {one_measured:%}.",
    ),
    Step(
        "This chart counts all [the bad hypotheses] by their error. Add up their "
        "chances of surviving, assuming the worst for each, and you get a bound: a "
        "number of examples that is enough to knock them all out, 99 times in 100.",
        {},
        Look("argument", mark=the(Label, text="bad"), hide=the(Button)),
        reads="It demands {demanded} examples.",
        ask=Question(
            "really-needed",
            "How many does it really take?",
            ["About as many", "About half", "Under a fifth"],
            SOLVED,
            lambda n: 2 - int(np.digitize(n["enough"] / n["demanded"], [0.2, 0.75])),
            expected="Under a fifth",
            because="[The measured risk] is down to 1% after {enough} examples. The bound treats "
            "every bad hypothesis as barely bad, but most are very wrong and fall at "
            "once.",
        ),
        then=Look("argument", mark=the(Line, color=FOCUS), hide=the(Key)),
    ),
    Step(
        "A bound is a true promise, but a very cautious one: [what it demands] is "
        "often far more than a real learner needs. Use it to understand why fewer "
        "hypotheses need less data, not to pick a learner.",
        {"part": "demand"},
        Look("bars", mark=the(Area, color=INK)),
        holds=lambda n: (
            20 * n["measured"]["conjunctions"] < 10 ** n["demanded_log10"]["conjunctions"]
        ),
    ),
]

CHALLENGES = [
    Challenge(
        "a-cheaper-promise",
        "Bring the bound's demand under 200 examples, while the risk that its "
        "promise fails, δ, stays at 1% or less.",
        SOLVED,
        ["epsilon", "delta"],
        lambda n: n["demanded"] < 200 and n["delta"] <= 0.01,
        hint="You can allow more error (ε), or more risk (δ) that the promise fails. "
        "Doubling the error allowed halves the demand.",
        done="Allowing {epsilon:%} error cuts it to {demanded}. Accuracy is costly, and "
        "confidence is cheap.",
        look=Look("argument", hide=the(Key)),
    )
]
