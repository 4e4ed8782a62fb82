"""How many numbers an image really needs: its principal components."""

from mlviz.figures.scene import Key, Scene, Stepper
from mlviz.frame.view import Result, View
from mlviz.lessons.manifolds.compute.images import PIXELS, ImageSet, both_sets, digit_accuracy_on
from mlviz.lessons.manifolds.draw.images import SET_COLORS, rebuilt_panel, variance_panel
from mlviz.lessons.manifolds.images import CREDIT, TITLES
from mlviz.lessons.manifolds.settings import Settings
from mlviz.wording import as_shown, counted, percent

SETUP = (
    f"Describe each image by a few principal components in place of {PIXELS} pixels, and rebuild "
    "it. How few will do?"
)
ENOUGH = 0.9


def run(settings: Settings) -> Result[dict[str, ImageSet]]:
    sets, kept = both_sets(settings.seed), settings.components
    numbers = {
        "components_for_90": {id: images.components_for(ENOUGH) for id, images in sets.items()},
        "variance_held": {id: float(images.variance_held[kept]) for id, images in sets.items()},
        "digit_accuracy": digit_accuracy_on(kept),
        "digit_accuracy_on_pixels": sets["digits"].accuracy(sets["digits"].classes),
    }
    return Result(sets, numbers)


def _held(share: float) -> str:
    """A share that falls short of enough must not read as enough."""
    share, digits = round(share, 9), 0
    while share < ENOUGH <= as_shown(share, digits):
        digits += 1
    return percent(share, digits)


def show(settings: Settings, result: Result[dict[str, ImageSet]]) -> View:
    kept, sets, numbers = settings.components, result.value, result.numbers
    held = {id: _held(share) for id, share in numbers["variance_held"].items()}
    on_pixels = percent(numbers["digit_accuracy_on_pixels"], 1)
    count = counted(kept, "component")
    finding = (
        f"With {count}, you keep {held['digits']} of the digits' variation, and {held['random']} "
        f"of the random images'. 1-NN then gets {percent(numbers['digit_accuracy'], 1)} of the "
        f"digits right, against {on_pixels} on all {PIXELS} pixels."
    )
    scene = Scene(
        [
            rebuilt_panel(sets, kept),
            variance_panel(sets, kept, ENOUGH),
        ],
        f"Images rebuilt from their principal components, and the variation held. {finding}",
        [Key(TITLES[id].lower(), color) for id, color in SET_COLORS.items()],
        stepper=Stepper("components", range(1, PIXELS + 1), count, seconds=0.35),
    )
    notes = ["Variation is the images' mean squared distance from their average.", CREDIT]
    return View(SETUP, scene, finding, notes)
