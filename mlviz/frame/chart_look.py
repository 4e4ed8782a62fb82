"""A `Look` at Plotly charts. Their panels are "1", "2" and on, and their areas are bars."""

import re
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from mlviz.figures.scene import Area, Chart, Label, Line
from mlviz.figures.theme import HIGHLIGHT, INK
from mlviz.frame.look import Look, Which


def looked_at(look: Look, charts: Sequence[Chart]) -> list[Chart]:
    chosen = [c for number, c in enumerate(charts, 1) if str(number) in look.panels] or charts
    return [Chart(_figure(look, chart.figure), chart.description) for chart in chosen]


def _figure(look: Look, whole: go.Figure) -> go.Figure:
    figure = whole.to_dict()
    lines, labels = figure["data"], figure["layout"].get("annotations", [])
    for label in _among(labels, look.mark, Label, "text"):
        label |= {"bgcolor": HIGHLIGHT, "font": label.get("font", {}) | {"color": INK}}
    marked = {which.nth for which in look.mark if which.kind is Area}
    for bars in (line for line in lines if marked and line["type"] == "bar"):
        widths = [9 * bool(marked & {None, place}) for place in range(len(bars["y"]))]
        bars["marker"]["line"] = {"color": HIGHLIGHT, "width": widths}
    halos = [_halo(line) for line in _among(lines, look.mark, Line, "name")]
    hidden = [*_among(lines, look.hide, Line, "name"), *_among(labels, look.hide, Label, "text")]
    figure["data"] = [*halos, *(line for line in lines if line not in hidden)]
    figure["layout"]["annotations"] = [label for label in labels if label not in hidden]
    return go.Figure(figure)


def _among(items: list[Any], chosen: Sequence[Which], kind: type, field: str) -> list[Any]:
    found = []
    for which in (each for each in chosen if each.kind is kind):
        fit = [item for item in items if re.search(which.where.get(field, ""), item.get(field, ""))]
        found += fit if which.nth is None else fit[which.nth :][:1]
    return found


def _halo(line: dict[str, Any]) -> dict[str, Any]:
    look = {"mode": "lines", "line": {"color": HIGHLIGHT, "width": 14}}
    return {"x": line["x"], "y": line["y"], "hoverinfo": "skip", "showlegend": False, **look}
