"""The tour, and the challenge."""

from mlviz.figures.scene import Area, Dots, Handle, Label, Line
from mlviz.figures.theme import FOCUS, INK, MUTED
from mlviz.frame.lesson import Question
from mlviz.frame.look import Look, the
from mlviz.frame.step import Challenge, Step
from mlviz.lessons.svm.settings import ENDS

RINGS = the(Dots, "svm", color=INK, hollow=True)
EDGES = the(Line, dash="dash")

TOUR = [
    Step(
        "Many lines can part two classes. A line's margin is the empty strip around it, out to "
        "the nearest example. The wider it is, the further a new example can stray before it "
        "crosses [the line].",
        {"part": "yours", "x1": 1.2, "y1": -1.4, "x2": 1.0, "y2": 1.4},
        Look(mark=the(Line, color=FOCUS, dash="solid")),
        free=ENDS,
        no_control=ENDS,
        do="Drag the pink dots until your margin is at least 85% as wide as the widest.",
        goal=lambda n: bool(n["widest_width"]) and n["your_width"] >= 0.85 * n["widest_width"],
        done="Yours is {your_width:.2f} wide. A support vector machine, or SVM, seeks the widest.",
    ),
    Step(
        "This is the SVM's line. It depends on [the ringed examples] alone, which are called "
        "support vectors.",
        {},
        Look(mark=RINGS),
        free=["points"],
        do="Drag an example with no ring a little way. Then drag one with a ring.",
        goal=lambda n: bool(n["moved"]),
        done="Now the strip has changed. An example matters only once it reaches the strip.",
    ),
    Step(
        "When classes overlap, no strip is empty. An example may then fall short of its own edge, "
        "and the SVM pays a price, C, for [that slack].",
        {"noise": 0.9, "n": 50, "cost": 10},
        Look(mark=the(Line, color=FOCUS)),
        ask=Question(
            "cheap-slack",
            "Make slack a thousand times cheaper, with C = 0.01. What will the margin do?",
            ["Get narrower", "Get wider"],
            {"noise": 0.9, "n": 50, "cost": 0.01},
            lambda n: int(n["margin_width"] > 3),
            expected="Get wider",
            because="[The margin] is now {margin_width:.1f} wide, and rests on {support_vectors} "
            "examples. A small C makes a steadier line, which fits its examples less closely.",
        ),
        then=Look(mark=EDGES),
    ),
    Step(
        "No line can part these circles. But give each example the features x², y² and √2\u00a0xy, "
        "and [a flat plane] can. A kernel lets the SVM find that plane without working out any of "
        "them.",
        {"part": "lift", "noise": 0.1},
        Look(mark=the(Area, "space", color=MUTED), hide=[the(Label, text="drag"), the(Handle)]),
        holds=lambda n: n["right_by_plane"] == 100,
    ),
    Step(
        "With the RBF kernel, each of [the support vectors] votes for its class by a bump that "
        "fades with distance. The larger γ is, the narrower the bumps.",
        {"part": "kernels", "gamma": 0.01},
        Look("svm", mark=RINGS),
        reads="It gets {train_accuracy:%} of its examples right.",
        free=["gamma"],
        do="Raise γ until it gets at least 97% right.",
        goal=lambda n: n["train_accuracy"] >= 0.97,
        done="Narrower bumps let the frontier bend more sharply.",
    ),
    Step(
        "An SVM seeks the widest margin, and only [its support vectors] have a say. C sets the "
        "price of slack, and the kernel sets how the frontier can bend.",
        {"part": "kernels"},
        Look("svm", mark=RINGS),
    ),
]

CHALLENGES = [
    Challenge(
        "few-votes",
        "Get at least 97% of the spirals' test examples right, with at most 40 support vectors.",
        {"part": "kernels", "data": "spirals", "n": 200, "noise": 0.1, "gamma": 0.02, "cost": 1},
        ["gamma", "cost"],
        lambda n: n["test_accuracy"] >= 0.97 and n["support_vectors"] <= 40,
        hint="A wide margin holds many examples, and so do narrow bumps. Try a high C, and raise γ "
        "only as far as you must.",
        done="{support_vectors} examples are enough to get {test_accuracy:.1%} right.",
    )
]
