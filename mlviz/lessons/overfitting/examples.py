"""What every part on the plane says of its examples."""

from mlviz.frame.plane_view import NothingToLearn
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
    share = f"{exact_percent(settings.noise)} of the" if settings.noise else "None of the"
    if settings.points:
        return [f"{share} labels were wrong before your edits, here and in the {tests}."]
    return [f"{share} labels are wrong, here and in the {tests}."]
