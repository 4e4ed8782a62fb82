"""Shows part of a scene, with the thing to look at highlighted."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import shapely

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
from mlviz.figures.theme import CLASS_COLORS, HIGHLIGHT

CAPTION, TITLE = "caption", "title"


@dataclass(frozen=True)
class Which:
    """Some of a scene's marks or buttons, or its panels' captions or titles. `the` makes one."""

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

    What is marked gets a halo. An area to `tint` is painted over instead.
    """

    def __init__(self, *panels: str, mark: Some = (), tint: Some = (), hide: Some = ()) -> None:
        self.panels = panels
        self.mark, self.tint, self.hide = (
            [some] if isinstance(some, Which) else some for some in (mark, tint, hide)
        )

    def of(self, scene: Scene) -> Scene:
        chosen = [panel for panel in scene.panels if panel.id in self.panels] or scene.panels
        panels = [self._highlighted(self._less(panel)) for panel in chosen]
        if not (self.panels or self.tint or self.hide):
            return replace(scene, panels=panels)
        marks = [mark for panel in panels for mark in panel.marks]
        legend = [key for key in scene.legend if any(_explains(key, mark) for mark in marks)]
        columns = scene.columns if len(panels) == len(scene.panels) else None
        unwanted = [which.where.get("text", "") for which in self.hide if which.kind is Button]
        buttons = [b for b in scene.buttons if not any(re.search(t, b.label) for t in unwanted)]
        return replace(scene, panels=panels, legend=legend, columns=columns, buttons=buttons)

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
        case Line():
            return (key.color, key.glyph) == (mark.color, mark.dash)
        case Area():
            fills = key.glyph in ("area", "ramp", "square") or key.color in CLASS_COLORS
            return fills and key.color == mark.color
        case Dots():
            return (key.color, key.glyph) == (mark.color, "ring" if mark.hollow else mark.shape)
    return isinstance(mark, Examples) and key.color in CLASS_COLORS
