from itertools import product

import numpy as np

from mlviz.data.drawing import DIGITS, encode_points
from mlviz.figures.scene import Handle, HighlightedLabel, Scene
from mlviz.figures.theme import HIGHLIGHT
from mlviz.frame.places import Place
from mlviz.outcome import run_lesson
from mlviz.settings import Number, Several
from mlviz.ui.controls import Offer


def highlights(view):
    """Whether anything that can be seen in the picture is highlighted."""
    if not isinstance(view.picture, Scene):
        return any(HIGHLIGHT in chart.figure.to_json() for chart in view.picture)
    panels = view.picture.panels
    words = any(panel.highlighted and getattr(panel, panel.highlighted) for panel in panels)
    return words or any(_is_halo(mark) for panel in panels for mark in panel.marks)


def _is_halo(mark):
    if isinstance(mark, HighlightedLabel):
        return bool(mark.text)
    if getattr(mark, "color", None) != HIGHLIGHT:
        return False
    return len(mark.points) > 0 if hasattr(mark, "points") else not mark.shape.is_empty


def told(lesson, step, changes=None):
    outcome = run_lesson(lesson, {**step.settings, **(changes or {})})
    return step.tell(outcome.settings, outcome.result, outcome.view)


def drawing(*examples, erased=""):
    """Each example is (across, up, class), with places as shares of the plot."""
    rows = np.array(examples, dtype=float).reshape(-1, 3)
    return encode_points(rows[:, :2], rows[:, 2].astype(int)) + erased


def erasing(gone):
    bits = np.pad(gone, (0, -len(gone) % 6)).reshape(-1, 6)
    return "." + DIGITS[bits @ 2 ** np.arange(6)].tobytes().decode()


def spots(panel, handle):
    left, bottom, right, top = panel.box
    for x, y in product(np.linspace(left, right, 15)[1:-1], np.linspace(bottom, top, 11)[1:-1]):
        spot = zip(handle.settings, (round(x, 3), round(y, 3)), strict=True)
        yield {name: value for name, value in spot if name}


def moves(lesson, step):
    """What one touch of the step's picture or controls can change, on the page."""
    start = lesson.settings(**step.settings)
    return [move for move in _touches(lesson, step) if not start.salvage(move)[1]]


def _touches(lesson, step):
    telling, declared = told(lesson, step), lesson.settings.declared()
    for name in Offer.at(Place(step), lesson).main:
        kind, now = declared[name].kind, lesson.settings(**step.settings).value(name)
        if name in telling.in_picture:
            continue
        if isinstance(kind, Number):
            yield from ({name: value} for value in reversed(kind.positions()))
        elif isinstance(kind, Several):
            yield from ({name: (*now, id)} for id in kind.options)
        else:
            yield from ({name: id} for id in kind.options if id != "own")
    if not isinstance(scene := telling.view.picture, Scene):
        return
    if scene.editor:
        yield {"points": drawing((0.2, 0.2, 1), (0.8, 0.3, 0), (0.5, 0.9, 1))}
        yield {"points": ".~"}
    if scene.stepper:
        yield from ({scene.stepper.setting: value} for value in reversed(scene.stepper.values))
    yield from (button.pick for button in scene.buttons)
    for panel in scene.panels:
        for mark in panel.marks:
            if isinstance(mark, Handle):
                yield from spots(panel, mark)
            yield from filter(None, [getattr(mark, "pick", None), *getattr(mark, "picks", ())])
