"""Shows part of a scene, with the thing to look at highlighted."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import shapely

from mlviz.data.box import Box
from mlviz.figures.scene import (
    Area,
    Button,
    Dots,
    Examples,
    Handle,
    HighlightedLabel,
    Key,
    Label,
    Line,
    Mark,
    Panel,
    Scene,
)
from mlviz.figures.scene_json import outlines
from mlviz.figures.theme import CLASS_COLORS, FOCUS, HIGHLIGHT

CAPTION, TITLE = "caption", "title"
MARGIN = 0.14
Labeled = TypeVar("Labeled", Key, Button)


@dataclass(frozen=True)
class Which:
    """Some of a scene's marks, keys, buttons, captions or titles. `the` makes one."""

    kind: Any
    panel: str
    where: Mapping[str, Any]
    nth: int | None

    def names(self, words: str, panel: Panel) -> bool:
        return self.kind == words and self.panel in ("", panel.id)

    def places(self, panel: Panel) -> list[int]:
        if isinstance(self.kind, str) or self.panel not in ("", panel.id):
            return []
        found = [place for place, mark in enumerate(panel.marks) if self._fits(mark)]
        return found if self.nth is None else found[self.nth :][:1]

    def _fits(self, mark: Mark) -> bool:
        return isinstance(mark, self.kind) and all(
            re.search(wanted, getattr(mark, name))
            if name in ("text", "name")
            else getattr(mark, name) == wanted
            for name, wanted in self.where.items()
        )


Some = Which | Sequence[Which]


def the(kind: Any, panel: str = "", nth: int | None = None, **where: Any) -> Which:
    """The marks of a kind whose fields are as given. `text` and `name` are patterns to find."""
    return Which(kind, panel, where, nth)


class Look:
    """The panels to show, by id, or all; what to highlight in them; and what to leave out.

    What is marked gets a halo. An area to `tint` is painted over instead. A panel without axes can
    be cut down to what lies `around` some areas. A narrow chart can be `widened` to fill the room.
    """

    def __init__(
        self,
        *panels: str,
        mark: Some = (),
        tint: Some = (),
        hide: Some = (),
        around: Which | None = None,
        widened: bool = False,
    ) -> None:
        self.panels, self.around, self.widened = panels, around, widened
        self.mark, self.tint, self.hide = (
            [some] if isinstance(some, Which) else some for some in (mark, tint, hide)
        )

    def of(self, scene: Scene) -> Scene:
        chosen = [panel for panel in scene.panels if panel.id in self.panels] or scene.panels
        panels = [self._highlighted(self._cut_down(self._less(panel))) for panel in chosen]
        if self.widened:
            panels = [replace(panel, aspect="free") for panel in panels]
        if not (self.panels or self.tint or self.hide):
            return replace(scene, panels=panels)
        marks = [mark for panel in panels for mark in panel.marks]
        legend = [key for key in scene.legend if any(_explains(key, mark) for mark in marks)]
        if len(panels) < len(scene.panels):
            # A panel that had most of the room keeps it, if it still has company.
            keeps = (scene.lead or 0) > 0.5 and len(panels) > 1 and chosen[0] is scene.panels[0]
            scene = scene if keeps else replace(scene, columns=None, lead=None)
        legend, buttons = self._wanted(legend), self._wanted(scene.buttons)
        return replace(scene, panels=panels, legend=legend, buttons=buttons)

    def _wanted(self, items: Sequence[Labeled]) -> list[Labeled]:
        return [
            item
            for item in items
            if not any(
                which.kind is type(item) and re.search(which.where.get("text", ""), item.label)
                for which in self.hide
            )
        ]

    def _cut_down(self, panel: Panel) -> Panel:
        if not self.around:
            return panel
        areas = (panel.marks[place] for place in self.around.places(panel))
        bounds = Box(*shapely.total_bounds([m.shape for m in areas if isinstance(m, Area)]))
        margin = MARGIN * bounds.size.min()
        box = Box(
            *(edge + side * margin for edge, side in zip(bounds, (-1, -1, 1, 1), strict=True))
        )
        # Labels are not clipped as the rest is.
        marks = [
            mark
            for mark in panel.marks
            if not isinstance(mark, Label) or shapely.contains_xy(box.polygon, mark.x, mark.y)
        ]
        return replace(panel, box=box, marks=marks, aspect="box")

    def _less(self, panel: Panel) -> Panel:
        hidden = {place for which in self.hide for place in which.places(panel)}
        tinted = {place for which in self.tint for place in which.places(panel)}
        marks = [
            Area(mark.shape, HIGHLIGHT, 0.75)
            if place in tinted and isinstance(mark, Area)
            else mark
            for place, mark in enumerate(panel.marks)
            if place not in hidden
        ]
        blank: dict[str, Any] = {
            words: "" for words in (CAPTION, TITLE) if any(w.names(words, panel) for w in self.hide)
        }
        return replace(panel, marks=marks, **blank)

    def _highlighted(self, panel: Panel) -> Panel:
        chosen = {place for which in self.mark for place in which.places(panel)}
        marks = [
            each
            for place, mark in enumerate(panel.marks)
            for each in (_with_halo(mark) if place in chosen else [mark])
        ]
        words = (w for w in (CAPTION, TITLE) if any(which.names(w, panel) for which in self.mark))
        return replace(panel, marks=marks, highlighted=next(words, None))


def _with_halo(mark: Mark) -> Iterator[Mark]:
    match mark:
        case Label():
            yield HighlightedLabel(**vars(mark))
            return
        case Area():
            yield Line(shapely.multilinestrings(outlines(mark.shape)), HIGHLIGHT, 9)
        case Line():
            yield Line(mark.path, HIGHLIGHT, mark.width + 8)
        case Dots():
            yield Dots(mark.points, HIGHLIGHT, size=mark.size + 12)
        case Examples():
            yield Dots(mark.points, HIGHLIGHT, size=28)
        case Handle():
            yield Dots([mark.x, mark.y], HIGHLIGHT, size=40)
    yield mark


def _explains(key: Key, mark: Mark) -> bool:
    match mark:
        case Line() | Area() if mark.shape.is_empty:
            return False
        case Area() if mark.pick and mark.color == FOCUS:
            # A band to click on.
            return False
        case Line():
            return (key.color, key.glyph) == (mark.color, mark.dash)
        case Area():
            fills = key.glyph in ("area", "ramp", "square") or key.color in CLASS_COLORS
            return fills and key.color == mark.color
        case Dots():
            glyph = "ring" if mark.hollow else mark.shape
            return len(mark.points) > 0 and (key.color, key.glyph) == (mark.color, glyph)
    return isinstance(mark, Examples) and key.color in CLASS_COLORS
