"""A Scene as Plotly figures, one for each panel: for notebooks and exported pages."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
import shapely

from mlviz.figures.planes import class_dots, class_legend
from mlviz.figures.scene import (
    Area,
    Axis,
    Dots,
    Examples,
    Handle,
    Key,
    Label,
    Line,
    Mark,
    Panel,
    Scene,
)
from mlviz.figures.scene_json import outlines
from mlviz.figures.theme import DASHES, FOCUS, PAPER, blank, faded, plain

ANCHORS = {"start": "left", "middle": "center", "end": "right"}
# A scatter trace. Plotly would check an object of its own twice, which is slow.
Trace = dict[str, Any]


def scene_figures(scene: Scene) -> list[go.Figure]:
    legend = [*class_legend(scene.editor.class_names if scene.editor else ()), *scene.legend]
    return [_figure(panel, legend) for panel in scene.panels]


def _figure(panel: Panel, legend: Sequence[Key]) -> go.Figure:
    box, (x_axis, y_axis) = panel.box, panel.axes or (None, None)
    subtitle = " · ".join(filter(None, [panel.caption, panel.note]))
    figure = blank(
        title={"text": plain(panel.title), "subtitle": {"text": plain(subtitle)}, "x": 0.02},
        margin={"t": 80},
        legend={"y": 0, "yref": "container"},
        xaxis=_axis(x_axis, box.x_min, box.x_max),
        yaxis=_axis(y_axis, box.y_min, box.y_max)
        | ({"scaleanchor": "x"} if panel.aspect == "box" else {}),
        annotations=[_annotation(mark) for mark in panel.marks if isinstance(mark, Label)],
    )
    traces = [trace for mark in panel.marks for trace in _traces(mark)]
    return figure.add_traces([*traces, *map(_key, legend)])


def _axis(axis: Axis | None, low: float, high: float) -> dict[str, Any]:
    layout = {"range": [low, high], "constrain": "domain", "showgrid": False}
    if axis is None:
        return layout | {"visible": False}
    ticks = axis.ticks
    if ticks is None and (axis.low, axis.span) != (0, 1):
        ticks = {c: f"{axis.low + c * axis.span:.4g}" for c in np.linspace(low, high, 7)[1:-1]}
    if ticks is not None:
        layout |= {"tickvals": list(ticks), "ticktext": [plain(text) for text in ticks.values()]}
    return layout | {"title": {"text": plain(axis.title)}}


def _xy(lines: Any) -> dict[str, Any]:
    """Several lines as one trace, with a gap after each."""
    gap = [[np.nan, np.nan]]
    points = np.vstack([gap, *(part for line in lines for part in (line.coords, gap))])[1:]
    return {"x": points[:, 0], "y": points[:, 1], "mode": "lines"}


def _without_holes(shape: shapely.Geometry) -> list[shapely.LineString]:
    """Plotly fills each ring by itself, so a hole is joined to its outer ring, there and back."""
    rings = []
    for polygon in shapely.get_parts(shapely.orient_polygons(shape)):
        if isinstance(polygon, shapely.Polygon) and not polygon.is_empty:
            outer = list(polygon.exterior.coords)
            holes = [point for hole in polygon.interiors for point in (*hole.coords, outer[0])]
            rings.append(shapely.LineString(outer + holes))
    return rings


def _traces(mark: Mark) -> list[Trace]:
    quiet = {"showlegend": False, "hoverinfo": "skip"}
    match mark:
        case Area():
            fill = {"fill": "toself", "fillcolor": faded(mark.color, mark.opacity)}
            area = dict(**_xy(_without_holes(mark.shape)), **fill, **quiet, line_width=0)
            edge = _traces(Line(mark.shape, mark.outline, mark.width)) if mark.outline else []
            return [area, *edge]
        case Line():
            line = {"color": mark.color, "width": mark.width, "dash": mark.dash}
            return [dict(**_xy(outlines(mark.shape)), line=line, opacity=mark.opacity, **quiet)]
        case Dots():
            x, y = np.reshape(mark.points, (-1, 2)).T
            marker = {
                "color": mark.color,
                "size": mark.size,
                "symbol": mark.shape + "-open" * mark.hollow,
                "line": {"color": PAPER, "width": 1.5 if mark.hollow else 0.5},
            }
            return [dict(x=x, y=y, mode="markers", marker=marker, opacity=mark.opacity, **quiet)]
        case Examples():
            return [t for dots in class_dots(mark.points, mark.classes) for t in _traces(dots)]
        case Handle():
            return _traces(Dots([mark.x, mark.y], FOCUS, size=16))
    return []


def _annotation(label: Label) -> dict[str, Any]:
    return {
        "x": label.x,
        "y": label.y,
        "text": plain(label.text),
        "font": {"color": label.color, "size": label.size, "weight": 700 if label.bold else 400},
        "xanchor": ANCHORS[label.anchor],
        "xshift": label.shift[0],
        "yshift": label.shift[1],
        "showarrow": False,
    }


def _key(key: Key) -> Trace:
    entry = {"x": [None], "y": [None], "name": plain(key.label), "showlegend": True}
    if key.glyph in DASHES:
        return dict(**entry, mode="lines", line={"color": key.color, "dash": key.glyph})
    symbol = {"ring": "circle-open", "area": "square", "ramp": "square"}.get(key.glyph, key.glyph)
    marker = {"color": key.color, "symbol": symbol, "size": 10}
    return dict(**entry, mode="markers", marker=marker)
