"""How many numbers an image really needs: its principal components."""

from dataclasses import dataclass

import numpy as np

from mlviz.figures.scene import Key, Scene, Stepper
from mlviz.frame.view import Numbers, View
from mlviz.lessons.manifolds.compute.image_spaces import ImageSpace, digit_accuracy_on
from mlviz.lessons.manifolds.compute.images import PIXELS
from mlviz.lessons.manifolds.draw.image_spaces import SET_COLORS, rebuilt_panel, variance_panel
from mlviz.lessons.manifolds.images import CREDIT, TITLES, both_spaces
from mlviz.lessons.manifolds.settings import Settings
from mlviz.wording import counted, percent

SETUP = (
    f"Describe each image by a few principal components in place of {PIXELS} pixels, and rebuild "
    "it. How few will do?"
)
ENOUGH = 0.9
SHOWN = np.arange(5)


@dataclass(frozen=True)
class Result:
    spaces: dict[str, ImageSpace]
    numbers: Numbers


def run(settings: Settings) -> Result:
    spaces, kept = both_spaces(settings.seed), settings.components
    numbers = {
        "components_for_90": {id: space.components_for(ENOUGH) for id, space in spaces.items()},
        "variance_held": {id: float(space.variance_held[kept]) for id, space in spaces.items()},
        "digit_accuracy": digit_accuracy_on(kept),
        "digit_accuracy_on_pixels": spaces["digits"].accuracy(spaces["digits"].classes),
    }
    return Result(spaces, numbers)


def show(settings: Settings, result: Result) -> View:
    kept, numbers = settings.components, result.numbers
    held = {id: percent(round(share, 9)) for id, share in numbers["variance_held"].items()}
    count = counted(kept, "component")
    finding = (
        f"With {count}, you keep {held['digits']} of the digits' variation, and {held['random']} "
        f"of the random images'. 1-NN then gets {numbers['digit_accuracy']:.1%} of the digits "
        f"right, against {numbers['digit_accuracy_on_pixels']:.1%} on all {PIXELS} pixels."
    )
    scene = Scene(
        [
            rebuilt_panel(
                f"Rebuilt from {counted(kept, 'number')} each", result.spaces, SHOWN, kept
            ),
            variance_panel(result.spaces, kept, ENOUGH),
        ],
        f"Images rebuilt from their principal components, and the variation held. {finding}",
        [Key(TITLES[id].lower(), color) for id, color in SET_COLORS.items()],
        stepper=Stepper("components", range(1, PIXELS + 1), count, seconds=0.35),
        columns=2,
    )
    notes = ["Variation is the images' mean squared distance from their average.", CREDIT]
    return View(SETUP, scene, finding, notes)
