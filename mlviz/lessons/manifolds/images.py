"""Digits beside random images: what they look like, and how far apart they lie."""

import numpy as np

from mlviz.data.bundled import SOURCES
from mlviz.figures.scene import Button, Key, Scene
from mlviz.figures.theme import FOCUS, INK, SAMPLE
from mlviz.frame.view import Result, View
from mlviz.lessons.manifolds.compute.images import (
    COUNT,
    PIXELS,
    ImageSet,
    both_sets,
    digit_accuracy_by_rule,
    digits,
)
from mlviz.lessons.manifolds.draw.images import NEIGHBORS, distances_panel, gallery_panel
from mlviz.lessons.manifolds.settings import Settings
from mlviz.wording import percent

TITLES = {"digits": "Handwritten digits", "random": "Random images"}
CREDIT = SOURCES["digits"].credit
TESTED = "Each image in turn is the test example, and all the others are the training examples."
LEGEND = [
    Key("same class", FOCUS, "circle"),
    Key("another class", SAMPLE, "circle"),
    Key(f"nearest {NEIGHBORS}", INK, "ring"),
    Key("typical (median) distance", INK, "dash"),
]


def run(settings: Settings) -> Result[dict[str, ImageSet]]:
    sets, example = both_sets(settings.seed), settings.example
    others = {id: np.delete(each.distances_from(example), example) for id, each in sets.items()}
    numbers = {
        "accuracy": {id: images.accuracy(images.classes) for id, images in sets.items()},
        "default_accuracy": {
            id: float(np.bincount(images.classes).max() / COUNT) for id, images in sets.items()
        },
        "digit_accuracy_by_rule": digit_accuracy_by_rule(),
        "nearest_distance": {id: float(each.min()) for id, each in others.items()},
        "median_distance": {id: float(np.median(each)) for id, each in others.items()},
    }
    return Result(sets, numbers)


def show_galleries(settings: Settings, result: Result[dict[str, ImageSet]]) -> View:
    accuracy = {id: percent(share, 1) for id, share in result.numbers["accuracy"].items()}
    panels = [
        gallery_panel(id, TITLES[id], images, settings.example, f"1-NN {accuracy[id]}")
        for id, images in result.value.items()
    ]
    finding = (
        f"1-NN gets {accuracy['digits']} of {COUNT:,} digits right. On as many random images "
        f"it gets {accuracy['random']}, where always guessing the commonest class gets "
        f"{percent(result.numbers['default_accuracy']['random'], 1)}."
    )
    description = f"Digits and random images, and the neighbors of one of each. {finding}"
    return View(
        f"Each image is an example with {PIXELS} features, one for each pixel. "
        "Click one to see its nearest neighbors.",
        Scene(panels, description, buttons=_buttons(settings.example)),
        finding,
        [TESTED, *_notes(result.value, settings.example)],
    )


def show_distances(settings: Settings, result: Result[dict[str, ImageSet]]) -> View:
    nearest, median = result.numbers["nearest_distance"], result.numbers["median_distance"]
    panels = [
        distances_panel(id, TITLES[id], images, settings.example, median[id])
        for id, images in result.value.items()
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
        Scene(panels, description, LEGEND, buttons=_buttons(settings.example)),
        finding,
        _notes(result.value, settings.example),
    )


def _notes(sets: dict[str, ImageSet], example: int) -> list[str]:
    notes = ["A random image's class is the digit whose average image is nearest to it."]
    # One more than are shown, since the last place may be shared too.
    near = [s.distances_from(example)[s.neighbors(example, NEIGHBORS + 1)] for s in sets.values()]
    if not np.diff(near).all():
        notes.append("Some neighbors here are equally near. The one earlier in the set goes first.")
    return [*notes, CREDIT]


def _buttons(example: int) -> list[Button]:
    images = digits()
    mistakes = np.flatnonzero(images.classes[images.nearest] != images.classes)
    following = mistakes[np.searchsorted(mistakes, example, "right") % len(mistakes)]
    return [
        Button("Next image", {"example": (example + 1) % COUNT}),
        Button("Next digit that 1-NN gets wrong", {"example": int(following)}),
    ]
