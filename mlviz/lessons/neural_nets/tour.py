"""The tour, and the challenge."""

from mlviz.figures.scene import Button, Dots, Label, Line
from mlviz.figures.theme import FOCUS, INK
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, Look, the
from mlviz.frame.step import Challenge, Step

XOR = {"part": "perceptron", "data": "xor", "n": 50, "noise": 0}
SPIRALS = {"data": "spirals", "noise": 0.05, "layers": 2, "units1": 8, "units2": 8, "epoch": 400}
FRONTIER = the(Line, "plane", color=INK)
# By their heading, since on a phone a highlight would cover their small pictures.
UNITS = the(Label, "network", text="Hidden units")

TOUR = [
    Step(
        "A perceptron is one unit: it weighs x and y, adds an offset, and says B if the sum is "
        "above zero. That draws a line. [Each example that it gets wrong] pulls the weights its "
        "own way.",
        {"part": "perceptron", "mistakes": 0},
        Look("plane", mark=the(Dots, color=FOCUS)),
        free=["mistakes"],
        do="Step forward until it makes no more mistakes.",
        goal=lambda n: n["wrong"] == 0,
        done="That took {corrected:#mistake}. If any line parts the classes, a perceptron finds "
        "one.",
    ),
    Step(
        "In XOR data, each class has two opposite corners. Here is [the line] after one mistake.",
        XOR,
        Look("plane", mark=FRONTIER, hide=[the(Dots, hollow=True), the(CAPTION)]),
        ask=Question(
            "perceptron-on-xor",
            "Let the perceptron correct 100 mistakes. Will it get all these examples right?",
            ["Yes", "No"],
            XOR | {"mistakes": 100},
            lambda n: int(n["wrong"] > 0),
            expected="No",
            because="It still has {wrong} wrong. Wherever [one line] goes, it cannot cut off two "
            "opposite corners, so the corrections never end.",
        ),
        then=Look(mark=FRONTIER),
    ),
    Step(
        "A network puts [hidden units] between the inputs and the answer. Each is a perceptron "
        "with a soft edge, and its picture is tinted where it answers high. The classes weigh "
        "those answers.",
        {"epoch": 0},
        Look("network", "plane", mark=UNITS, hide=the(Button)),
        free=["epoch"],
        do="Press play, and wait until it gets 95% of its examples right.",
        goal=lambda n: n["train_accuracy"] >= 0.95,
        done="Each unit has one straight edge. Together, those edges fence in the middle.",
    ),
    Step(
        "How does a hidden unit know which way to turn? Backpropagation hands [the blame] for an "
        "error back along the weights. Each weight then moves so as to lower the loss.",
        {"part": "backprop", "stage": 4},
        Look("numbers", mark=the(Label, text="blame")),
    ),
    Step(
        "A hidden unit is a feature that the network makes for itself. The first layer draws "
        "straight edges, and [the next] joins them into shapes.",
        SPIRALS,
        Look("network", "plane", mark=the(Label, "network", text="Layer 2")),
    ),
]

CHALLENGES = [
    Challenge(
        "fewest-units",
        "Get at least 95% of the test examples right, with as few hidden units as will do: at most "
        "three.",
        {"units1": 1, "noise": 0.1, "epoch": 200},
        ["units1", "activation", "rate", "epoch"],
        lambda n: n["test_accuracy"] >= 0.95 and n["hidden_units"] <= 3,
        hint="Each unit draws one straight edge. How many edges does it take to fence in a circle? "
        "If the training is stuck, try another step size or activation.",
        done="Three edges are enough to fence in the middle: {test_accuracy:.1%} right.",
    )
]
