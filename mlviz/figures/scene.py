"""Pictures as plain data. A Scene is drawn live by the canvas, and by Plotly in exports.

Everything that a visitor does to a scene changes a setting, so a scene names the settings that
its parts stand for. Positions are in the panel's own coordinates; sizes are in pixels.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import shapely

from mlviz.data.box import Box
from mlviz.figures.theme import INK

# The settings that a click on a mark changes.
Pick = Mapping[str, Any]


@dataclass(frozen=True)
class Area:
    """`shape` is a shapely geometry, or an array of polygons that are joined into one."""

    shape: Any
    color: str
    opacity: float = 0.22
    outline: str | None = None
    width: float = 1
    pick: Pick | None = None
    # Read aloud, and shown on hover. An area that can be picked needs one.
    name: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.shape, shapely.Geometry):
            object.__setattr__(self, "shape", shapely.multipolygons(np.ravel(self.shape)))


@dataclass(frozen=True)
class Line:
    """`path` is a shapely geometry, n x 2 points, or m x n x 2 for m lines."""

    path: Any
    color: str = INK
    width: float = 2
    dash: str = "solid"  # one of theme.DASHES
    opacity: float = 1

    @property
    def shape(self) -> shapely.Geometry:
        if isinstance(self.path, shapely.Geometry):
            return self.path
        if len(self.path) == 0:
            return shapely.MultiLineString()
        lines = shapely.linestrings(self.path)
        return lines if isinstance(lines, shapely.Geometry) else shapely.multilinestrings(lines)


@dataclass(frozen=True)
class Dots:
    points: Any
    color: str = INK
    shape: str = "circle"  # one of theme.CLASS_SHAPES
    size: float = 8
    hollow: bool = False
    opacity: float = 1
    picks: Sequence[Pick] = ()


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    text: str
    color: str = INK
    size: float = 15
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    # Pixels to the right and up.
    shift: tuple[float, float] = (0, 0)


@dataclass(frozen=True)
class HighlightedLabel(Label):
    pass


@dataclass(frozen=True)
class Handle:
    """A point to drag. Its number settings must allow the panel's whole box, or its `limits`.

    It stays put along an axis whose setting is None.
    """

    x: float
    y: float
    settings: tuple[str | None, str | None]
    limits: Box | None = None

    @property
    def names(self) -> set[str]:
        return set(filter(None, self.settings))


@dataclass(frozen=True)
class Examples:
    """Where, among a panel's marks, the scene's editable examples are drawn."""

    points: Any
    classes: Any


Mark = Area | Line | Dots | Label | Handle | Examples


@dataclass(frozen=True)
class Axis:
    """Ticks are round values of `low + coordinate * span`, unless given as {coordinate: text}."""

    title: str
    low: float = 0
    span: float = 1
    ticks: Mapping[float, str] | None = None


@dataclass(frozen=True)
class Tool:
    """A small button beside a panel."""

    icon: Literal["spread", "enlarge", "shrink"]
    label: str
    pick: Pick


@dataclass(frozen=True)
class Panel:
    id: str
    title: str
    box: Box
    marks: Sequence[Mark]
    axes: tuple[Axis, Axis] | None = None
    # Width over height. Geometry keeps its box's own; a chart is "free" to fill the room there is.
    aspect: float | Literal["box", "free"] = "box"
    caption: str = ""
    # Shown over the picture: why a learner answers as it does, or what to do next.
    note: str = ""
    # The number of examples that what is drawn was fitted on.
    fitted: int | None = None
    # A number setting with a live slider here, and a choice setting that stands in for the title.
    knob: str | None = None
    chooser: str | None = None
    # Settings whose controls are a click away, each with what its Spread button picks, if anything.
    knobs: Mapping[str, Pick | None] = field(default_factory=dict)
    tools: Sequence[Tool] = ()
    # "title" or "caption", if a step points at it.
    highlighted: str | None = None


@dataclass(frozen=True)
class Key:
    """A legend entry. `glyph` is a marker shape, a dash, or "ring", "area" or "ramp"."""

    label: str
    color: str
    glyph: str = "solid"


@dataclass(frozen=True)
class Editor:
    """Makes the examples editable: `setting` holds the changes to the data set's own `base`."""

    setting: str
    base: str
    class_names: Sequence[str]
    # The examples under a given drawing, for saving.
    table: Callable[[str], pd.DataFrame]
    # The panels show the middle of the drawing's box: this share of its width.
    width: float = 1


@dataclass(frozen=True)
class Stepper:
    """Play, pause, back, forward and scrub through `values` of a number setting."""

    setting: str
    values: Sequence[float]
    caption: str = ""
    seconds: float = 0.7


@dataclass(frozen=True)
class Button:
    label: str
    pick: Pick


@dataclass(frozen=True)
class Scene:
    panels: Sequence[Panel]
    description: str
    legend: Sequence[Key] = ()
    editor: Editor | None = None
    # The text setting that takes "x,y" of the spot under the pointer.
    probe: str | None = None
    stepper: Stepper | None = None
    buttons: Sequence[Button] = ()
    # Panels in a row on a wide screen. By default up to three share one, and more are arranged in
    # whatever way makes them largest.
    columns: int | None = None
    # If given, the first panel has this share of a wide screen, and the others stand beside it.
    lead: float | None = None


@dataclass(frozen=True)
class Chart:
    figure: go.Figure
    description: str


@dataclass(frozen=True)
class Table:
    """Cells are shown as plain text, so format numbers first."""

    title: str
    rows: pd.DataFrame = field(repr=False)
    # After a column of names, it is a square of counts whose diagonal is to stand out.
    is_matrix: bool = False
