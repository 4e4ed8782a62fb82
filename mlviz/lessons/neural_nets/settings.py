"""The settings of the lesson's three parts."""

from dataclasses import dataclass

from mlviz.data.plane import Plane
from mlviz.frame.plane_settings import PlaneSettings, data_setting, noise_setting, size_setting
from mlviz.frame.sources import GENERATED_WITH_BLOBS
from mlviz.lessons.neural_nets.compute.perceptron import MOST_MISTAKES
from mlviz.lessons.neural_nets.compute.training import EPOCHS
from mlviz.settings import choice, during, matching, number, text, whole

PARTS = {"network": "A network", "perceptron": "One perceptron", "backprop": "Backpropagation"}
ACTIVATIONS = {"tanh": "tanh", "relu": "ReLU", "sigmoid": "Sigmoid", "none": "None (straight)"}
RATES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3)
DECAYS = (0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1)
USUAL_EXAMPLES = {"network": 200, "perceptron": 100, "backprop": 20}
MOST_UNITS, STAGES = 8, 7


def _units(layer: int) -> int:
    label = f"Units in layer {layer}"
    return whole(
        5,
        1,
        MOST_UNITS,
        label,
        when=lambda s: s.part == "network" and s.layers >= layer,
        resets=("unit",),
    )


@dataclass(frozen=True, kw_only=True)
class Settings(PlaneSettings):
    part: str = choice("network", PARTS, "Part", resets=("rate",))
    data: str = data_setting(
        "circles",
        GENERATED_WITH_BLOBS,
        follows=lambda s: "circles" if s.part == "network" else "_blobs",
    )
    n: int = size_setting(
        200,
        (10, 20, 50, 100, 200, 500, 1000),
        follows=lambda s: USUAL_EXAMPLES[s.part],
    )
    noise: float = noise_setting(0.15)
    layers: int = whole(1, 0, 3, "Hidden layers", when=during("network"), resets=("unit",))
    units1: int = _units(1)
    units2: int = _units(2)
    units3: int = _units(3)
    activation: str = choice(
        "tanh",
        ACTIVATIONS,
        "Activation",
        help="How a hidden unit bends its weighted sum.",
        when=lambda s: s.part == "backprop" or (s.part == "network" and s.layers > 0),
    )
    rate: float = number(
        0.03,
        RATES[0],
        RATES[-1],
        "Step size",
        stops=RATES,
        when=during("network", "backprop"),
        follows=lambda s: 0.3 if s.part == "backprop" else 0.03,
    )
    decay: float = number(
        0,
        DECAYS[0],
        DECAYS[-1],
        "Weight decay",
        stops=DECAYS,
        help="A penalty on large weights, which smooths the frontier.",
        when=during("network"),
    )
    epoch: int = whole(100, 0, EPOCHS[-1], "Epoch", EPOCHS)
    unit: str = text(
        "Unit shown",
        "a layer and a unit in it, such as 1.3",
        matching(r"[1-3]\.[1-8]"),
        view_only=True,
    )
    mistakes: int = whole(1, 0, MOST_MISTAKES, "Mistakes")
    example: int = whole(1, 1, 3000, "Example")
    stage: int = whole(2, 0, STAGES - 1, "Stage", view_only=True)

    tied_to_plane = ("example",)
    follow_the_part = ("data", "n")
    most_examples = 3000

    @property
    def hidden(self) -> tuple[int, ...]:
        return (self.units1, self.units2, self.units3)[: self.layers]

    @property
    def two_class_plane(self) -> Plane:
        return self.plane.two_classes()
