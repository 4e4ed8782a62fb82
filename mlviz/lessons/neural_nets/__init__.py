"""What does a hidden unit do?"""

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.lessons.neural_nets import backprop, network, perceptron
from mlviz.lessons.neural_nets.settings import Settings
from mlviz.lessons.neural_nets.tour import CHALLENGES, SPIRALS, TOUR, XOR

PARTS = Parts(
    {
        "network": Part(network.run, network.show),
        "perceptron": Part(perceptron.run, perceptron.show),
        "backprop": Part(backprop.run, backprop.show),
    }
)
STRAIGHT = {"layers": 3, "units1": 8, "units2": 8, "units3": 8, "activation": "none"}
MEMORIZING = {
    "data": "moons",
    "n": 50,
    "noise": 0.7,
    "layers": 2,
    "units1": 8,
    "units2": 8,
    "epoch": 500,
}

LESSON = Lesson(
    slug="neural-nets",
    name="Neural networks",
    title="What does a hidden unit do?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(
        sidebar=["data", "x", "y", "layers", "units1", "units2", "units3", "activation", "rate"],
        folded=["decay", "n", "noise", "classes"],
        lecture=["part", "data", "layers"],
    ),
    presets=[
        Preset("Learn the spirals", SPIRALS),
        Preset("A perceptron on XOR", XOR | {"mistakes": 100}),
        Preset("Three kinds of penguin", {"data": "penguins", "activation": "relu"}),
        Preset("Fit the noise", MEMORIZING),
    ],
    claims=[
        Claim("Five hidden units learn the circles.", lambda n: n["test_accuracy"] > 0.95),
        Claim(
            "Two layers of eight units learn the spirals.",
            lambda n: n["test_accuracy"] > 0.95,
            SPIRALS,
        ),
        Claim(
            "A large network on few noisy examples does far better on those than on new ones.",
            lambda n: n["train_accuracy"] > n["test_accuracy"] + 0.1,
            MEMORIZING,
        ),
        Claim(
            "Weight decay keeps that network's weights small, and its test loss low.",
            lambda n: n["largest_weight"] < 2.5 and n["test_loss"] < 0.7,
            MEMORIZING | {"decay": 0.03},
        ),
        Claim(
            "On the blobs, the perceptron comes to get every example right.",
            lambda n: n["wrong"] == 0,
            {"part": "perceptron", "mistakes": 100},
        ),
        Claim(
            "One small step lowers an example's loss.",
            lambda n: n["new_loss"] < n["loss"],
            {"part": "backprop"},
        ),
    ],
    questions=[
        Question(
            "layers-without-bends",
            "Use three layers of eight units, but take away the activation, so that each unit "
            "passes on its sum unbent. Will it learn the circles?",
            ["Yes", "No"],
            STRAIGHT,
            lambda n: int(n["test_accuracy"] < 0.8),
            expected="No",
            because="A weighted sum of weighted sums is one more weighted sum. All {hidden_units} "
            "units together draw one straight line, and get {test_accuracy:%} right.",
        )
    ],
    builds_on=["features", "regression"],
    tour=TOUR,
    challenges=CHALLENGES,
)
