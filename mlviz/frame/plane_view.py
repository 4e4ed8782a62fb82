"""What the frame adds to every view of the plane, and shows when there is nothing to learn."""

from dataclasses import dataclass, replace

from mlviz.data.plane import Plane
from mlviz.figures.planes import examples, plane_editor, plane_panel
from mlviz.figures.scene import Examples, Scene
from mlviz.frame.plane_settings import PlaneSettings
from mlviz.frame.sources import dataset
from mlviz.frame.view import Numbers, View, new_sample
from mlviz.settings import BaseSettings


def what_to_add(plane: Plane) -> str:
    if not len(plane.points):
        return "Click to add an example."
    if len(plane.class_names) == 1:
        # The drawing tools offer only the classes that the data has.
        return "This data has only one class. Pick other data, or load a table with more."
    return "Add an example of a second class."


@dataclass(frozen=True)
class NothingToLearn:
    """What any `run` may return when the plane has too few examples. The frame shows it."""

    plane: Plane
    numbers: Numbers
    need: str = "A learner needs examples of two classes."
    advice: str = ""

    def show(self) -> View:
        advice = self.advice or what_to_add(self.plane)
        panel = plane_panel("examples", "", self.plane, [examples(self.plane)], note=advice)
        setup = "There is nothing to learn yet."
        if len(self.plane.class_names) > 1:
            setup += " Choose a class, and click to add examples."
        return View(
            setup, Scene([panel], "Too few examples to learn from."), f"{self.need} {advice}"
        )


def with_plane_tools(settings: BaseSettings, view: View) -> View:
    """Makes any `Examples` editable, offers another sample, and says where the data is from."""
    scene = view.picture
    if not (isinstance(settings, PlaneSettings) and settings.on_plane and isinstance(scene, Scene)):
        return view
    if any(isinstance(mark, Examples) for panel in scene.panels for mark in panel.marks):
        base = replace(settings.base_plane(), bounds=settings.plane.bounds)
        scene = replace(scene, editor=plane_editor("points", base))
    if view.offers_sample and not settings.drawn_from_scratch:
        # Real rows cannot be drawn afresh, only divided again into training and test examples.
        again = new_sample(settings, "New sample" if settings.generated else "New split")
        scene = replace(scene, buttons=[again, *scene.buttons])
    credit = "" if settings.generated else dataset(settings).credit
    notes = dict.fromkeys([*view.notes, *settings.plane.notes, credit])
    return replace(view, picture=scene, notes=list(filter(None, notes)))
