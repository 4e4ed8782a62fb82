"""What every part on the plane says of its examples."""

from mlviz.frame.plane_view import NothingToLearn
from mlviz.lessons.overfitting.compute.mislabeled import TEST_EXAMPLES, wrong_labels
from mlviz.lessons.overfitting.settings import Settings
from mlviz.wording import counted, exact_percent


def too_few_examples(settings: Settings) -> NothingToLearn | None:
    if not settings.on_plane:
        return None
    numbers = {"examples": len(settings.plane.points)}
    if not settings.plane.learnable:
        return NothingToLearn(settings.plane, numbers)
    if not len(settings.divided.test_points):
        need = "Some of your examples must be held out for testing."
        return NothingToLearn(settings.plane, numbers, need, "Draw at least three of one class.")
    return None


def example_notes(settings: Settings) -> list[str]:
    plane = settings.divided
    tests = counted(len(plane.test_points), "test example")
    if not plane.truth:
        return [f"No label is flipped. The test error comes from {tests}.", *plane.notes]
    are = "were wrong before your edits" if settings.points else "are wrong"
    # Only whole labels can be flipped, so a small sample may fall short of the share.
    flipped, in_test = (wrong_labels(n, settings.noise) for n in (settings.n, TEST_EXAMPLES))
    if flipped / settings.n != settings.noise:
        return [
            f"{flipped} of the {settings.n} training labels and {in_test:,} of the "
            f"{TEST_EXAMPLES:,} test labels {are}."
        ]
    share = exact_percent(settings.noise) if flipped else "None"
    return [f"{share} of the labels {are}, here and in the {tests}."]
