"""Digits beside random images: what they look like, and how far apart they lie."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from mlviz.data.bundled import SOURCES
from mlviz.data.patterns import Classes
from mlviz.figures.scene import Button, Key, Scene
from mlviz.figures.theme import FOCUS, INK, SAMPLE
from mlviz.frame.view import Numbers, View
from mlviz.lessons.manifolds.compute.image_spaces import ImageSpace, digit_space, random_space
from mlviz.lessons.manifolds.compute.images import (
    COUNT,
    DIGITS,
    PIXELS,
    digits,
    nearest_average_digit,
)
from mlviz.lessons.manifolds.draw.image_spaces import (
    NEIGHBORS,
    WALL_ROWS,
    distances_panel,
    wall_panel,
)
from mlviz.lessons.manifolds.settings import Settings
from mlviz.wording import percent

TITLES = {"digits": "Handwritten digits", "random": "Random images"}
CREDIT = SOURCES["digits"].credit
NOTES = ["A random image's class is the digit whose average image is nearest to it.", CREDIT]
LEGEND = [
    Key("same class", FOCUS, "circle"),
    Key("another class", SAMPLE, "circle"),
    Key(f"nearest {NEIGHBORS}", INK, "ring"),
]


@dataclass(frozen=True)
class Result:
    spaces: dict[str, ImageSpace]
    numbers: Numbers


def both_spaces(seed: int) -> dict[str, ImageSpace]:
    return {"digits": digit_space(), "random": random_space(seed)}


def run(settings: Settings) -> Result:
    spaces, example = both_spaces(settings.seed), settings.example
    others = {id: np.delete(space.distances_from(example), example) for id, space in spaces.items()}
    numbers = {
        "accuracy": {id: space.accuracy(space.classes) for id, space in spaces.items()},
        "default_accuracy": {
            id: float(np.bincount(space.classes).max() / COUNT) for id, space in spaces.items()
        },
        "digit_accuracy_by_rule": _digit_accuracy_by_rule(),
        "nearest_distance": {id: float(each.min()) for id, each in others.items()},
        "median_distance": {id: float(np.median(each)) for id, each in others.items()},
    }
    return Result(spaces, numbers)


@cache
def _digit_accuracy_by_rule() -> float:
    """With the digits' classes set by the rule that sets the random images'."""
    return digit_space().accuracy(nearest_average_digit(digits().pixels))


def show_walls(settings: Settings, result: Result) -> View:
    accuracy, default = result.numbers["accuracy"], result.numbers["default_accuracy"]
    panels = [
        wall_panel(id, TITLES[id], space, _wall(), settings.example, f"1-NN {accuracy[id]:.1%}")
        for id, space in result.spaces.items()
    ]
    finding = (
        f"1-NN gets {accuracy['digits']:.1%} of {COUNT:,} digits right. On as many random images "
        f"it gets {accuracy['random']:.1%}, where the default accuracy is "
        f"{percent(default['random'])}."
    )
    description = f"Digits and random images, and the neighbors of one of each. {finding}"
    return View(
        f"Each image is an example with {PIXELS} features, one for each pixel. "
        "Click one to see its nearest neighbors.",
        Scene(panels, description, buttons=_buttons(settings.example), columns=2),
        finding,
        NOTES,
    )


def show_distances(settings: Settings, result: Result) -> View:
    nearest, median = result.numbers["nearest_distance"], result.numbers["median_distance"]
    panels = [
        distances_panel(id, TITLES[id], space, settings.example)
        for id, space in result.spaces.items()
    ]
    share = {id: percent(nearest[id] / median[id]) for id in nearest}
    finding = (
        f"This digit's nearest neighbor is {share['digits']} as far away as a typical digit. "
        f"The random image's is {share['random']} as far as a typical random image."
    )
    description = f"Every image at its distance from the picked one. {finding}"
    return View(
        "Each dot is an image, at its true distance from the one in the center, and in the slice "
        "of its class. Click a dot.",
        Scene(panels, description, LEGEND, buttons=_buttons(settings.example), columns=2),
        finding,
        NOTES,
    )


def _wall() -> Classes:
    """The first few of each digit, with a column for each."""
    classes = digits().classes
    return np.transpose([np.flatnonzero(classes == c)[:WALL_ROWS] for c in range(DIGITS)]).ravel()


def _buttons(example: int) -> list[Button]:
    space = digit_space()
    mistakes = np.flatnonzero(space.classes[space.nearest] != space.classes)
    following = mistakes[np.searchsorted(mistakes, example, "right") % len(mistakes)]
    return [
        Button("Next image", {"example": (example + 1) % COUNT}),
        Button("Next digit that 1-NN gets wrong", {"example": int(following)}),
    ]
