"""The tour, and the challenge."""

from mlviz.figures.scene import Button, Handle, Label, Line
from mlviz.figures.theme import INK
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, TITLE, Look, the
from mlviz.frame.step import Challenge, Step
from mlviz.wording import as_shown

PLAIN = {"features": ""}
XOR = {"data": "xor"}
CUT = the(Line, "plane", color=INK)
BARE = [the(TITLE), the(Button)]

TOUR = [
    Step(
        "A linear learner can only make [one straight cut]. When one class forms a "
        "ring around the other, no such cut can separate them.",
        PLAIN,
        Look("plane", mark=CUT, hide=BARE),
        reads="It gets {accuracy.linear:%} of new examples right.",
        holds=lambda n: n["accuracy"]["linear"] < 0.7,
    ),
    Step(
        "Keep the learner, and give it one more feature: each example's distance "
        "from the center, or [radius]. We can show that as a height.",
        {"lift": 0},
        Look("lifted", mark=the(Label, text="radius"), hide=BARE),
        free=["lift", "turn", "tilt"],
        do="Slide Lift all the way up.",
        goal=lambda n: n["lift"] == 1,
        done="The ring rises above the middle, and one flat cut fits between them.",
    ),
    Step(
        "Seen from above, that flat cut is [a closed curve]. The learner is as "
        "simple as before, but the new feature has done the hard part.",
        {},
        Look("plane", mark=CUT, hide=BARE),
        reads="It now gets {accuracy.with_features:%} right.",
        holds=lambda n: n["accuracy"]["with_features"] > 0.95,
    ),
    Step(
        "Here is another pattern, XOR, where opposite corners share a class. Again "
        "[a straight cut] fails.",
        XOR | PLAIN,
        Look("plane", mark=CUT, hide=BARE),
        holds=lambda n: n["accuracy"]["linear"] < 0.75,
        ask=Question(
            "radius-on-xor",
            "Will adding the radius solve this one too?",
            ["Yes", "No"],
            XOR,
            lambda n: int(n["accuracy"]["with_features"] < 0.9),
            expected="No",
            because="Both classes are equally far from the center, so [the cut] still gets only "
            "{accuracy.with_features:%} right. A feature has to suit the problem.",
        ),
    ),
    Step(
        "What do opposite corners have in common? Think about the signs of x and y, "
        "and watch [the test score].",
        XOR | PLAIN,
        Look("plane", mark=the(CAPTION), hide=the(TITLE)),
        free=["features"],
        do="Use the buttons to find a feature that brings it to 90% or more.",
        goal=lambda n: (
            "product" in n["features"] and as_shown(n["accuracy"]["with_features"]) >= 0.9
        ),
        done="x × y is positive in two opposite corners, and negative in the other two.",
    ),
    Step(
        "The right feature can turn a hard problem into [an easy one], even for the "
        "simplest learner. Finding it takes knowledge of the problem, and is often "
        "where most of the work goes.",
        XOR | {"features": "product"},
        Look(mark=CUT, hide=[the(Handle), the(Label, text="drag")]),
        holds=lambda n: n["accuracy"]["with_features"] > 0.9,
    ),
]

CHALLENGES = [
    Challenge(
        "untangle-the-moons",
        "With just one added feature, get the linear learner to 95% on the two moons.",
        PLAIN | {"data": "moons"},
        ["features", "lift", "turn", "tilt"],
        lambda n: len(n["features"]) == 1 and as_shown(n["accuracy"]["with_features"]) >= 0.95,
        hint="The frontier has to bend one way and then the other, like an S. Which power "
        "of x does that?",
        done="One well-chosen feature takes it from {accuracy.linear:%} to "
        "{accuracy.with_features:%}.",
    )
]
