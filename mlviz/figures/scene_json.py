"""A Scene as the small JSON that the live canvas draws."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from mlviz.data.box import Box
from mlviz.data.drawing import STEPS
from mlviz.figures.scene import Area, Dots, Examples, Handle, Label, Line, Mark, Panel, Scene
from mlviz.figures.theme import CLASS_COLORS, CLASS_SHAPES, INK, PAPER
from mlviz.settings import BaseSettings, Choice, Number

PAGE_COLORS = {INK: "currentColor", PAPER: "var(--paper)"}


def scene_json(scene: Scene, settings: BaseSettings) -> dict[str, Any]:
    data: dict[str, Any] = {
        "description": scene.description,
        "panels": [_panel(panel, settings) for panel in scene.panels],
        "legend": [{**vars(key), "color": _color(key.color)} for key in scene.legend],
        "buttons": [{"label": b.label, "pick": _pick(b.pick)} for b in scene.buttons],
        "probe": scene.probe,
        "pinned": scene.probe and getattr(settings, scene.probe),
        "columns": scene.columns or (len(scene.panels) if len(scene.panels) <= 3 else None),
    }
    if editor := scene.editor:
        styles = zip(editor.class_names, CLASS_COLORS, CLASS_SHAPES, strict=False)
        data["editor"] = {
            "setting": editor.setting,
            "value": getattr(settings, editor.setting),
            "base": editor.base,
            "subject": _subject(editor.setting, settings),
            "width": editor.width,
            "classes": [{"label": n, "color": color, "glyph": shape} for n, color, shape in styles],
        }
    if stepper := scene.stepper:
        data["stepper"] = vars(stepper) | {
            "values": np.asarray(stepper.values).tolist(),
            "value": getattr(settings, stepper.setting),
            "label": settings.declared()[stepper.setting].label,
        }
    return data


def _subject(drawing: str, settings: BaseSettings) -> list[Any]:
    """What a drawing is on: whatever it does not outlast. Each subject has its own Undo history."""
    values = [v for name, v in settings.values().items() if drawing in settings.outdated_by(name)]
    return [*values, settings.table and hash(settings.table)]


def _panel(panel: Panel, settings: BaseSettings) -> dict[str, Any]:
    data = {name: value for name, value in vars(panel).items() if value is not None}
    data["box"] = [float(edge) for edge in panel.box]
    data["marks"] = [_mark(mark, panel.box) for mark in panel.marks]
    if panel.axes:
        data["axes"] = [
            asdict(axis)
            | {
                "ticks": None
                if axis.ticks is None
                else [[float(c), t] for c, t in axis.ticks.items()]
            }
            for axis in panel.axes
        ]
    for part in ("knob", "chooser"):
        if name := data.get(part):
            setting = settings.declared()[name]
            data[part] = {"setting": name, "value": getattr(settings, name)}
            data[part] |= {"label": setting.label, "help": setting.help}
            if isinstance(setting.kind, Number):
                data[part]["values"] = setting.kind.positions()
            elif isinstance(setting.kind, Choice):
                data[part]["options"] = list(setting.kind.options.items())
    return data


def _mark(mark: Mark, box: Box) -> dict[str, Any]:
    if isinstance(mark, Examples):
        return {"kind": "examples"}
    data = {"kind": type(mark).__name__.lower(), **vars(mark)}
    match mark:
        case Area():
            data |= {"shape": svg_path(mark.shape, box), "pick": mark.pick and _pick(mark.pick)}
            data["outline"] = _color(mark.outline)
        case Line():
            data["path"] = svg_path(mark.shape, box)
        case Dots():
            data["points"] = _steps(np.reshape(mark.points, (-1, 2)), box).ravel().tolist()
            data["picks"] = [_pick(pick) for pick in mark.picks]
        case Label() | Handle():
            data["x"], data["y"] = _steps([mark.x, mark.y], box).tolist()
    if "color" in data:
        data["color"] = _color(data["color"])
    return {name: v.item() if isinstance(v, np.generic) else v for name, v in data.items()}


def _color(color: str | None) -> str | None:
    return color and PAGE_COLORS.get(color, color)


def _pick(pick: Mapping[str, Any]) -> dict[str, str]:
    return {name: str(value) for name, value in pick.items()}


def _steps(points: Any, box: Box) -> NDArray[np.int64]:
    return np.rint(np.clip(box.to_unit(points), -100, 100) * STEPS).astype(np.int64)


def outlines(shape: shapely.Geometry) -> NDArray[np.object_]:
    """A shape's lines and rings, one by one."""
    parts = shapely.get_parts(shape)
    if shape.geom_type == "GeometryCollection":
        parts = shapely.get_parts(parts)
    kinds = shapely.get_type_id(parts)
    return np.concatenate([parts[(kinds == 1) | (kinds == 2)], shapely.get_rings(parts)])


def svg_path(shape: shapely.Geometry, box: Box) -> str:
    """Whole relative steps across the box, which compress well."""
    lines = shapely.simplify(outlines(shape), box.size.min() / STEPS, preserve_topology=False)
    points, line = shapely.get_coordinates(lines, return_index=True)
    if not len(points):
        return ""
    # After a relative "m", further pairs are relative lines.
    moves = np.diff(_steps(points, box), axis=0, prepend=[[0, 0]]).ravel().tolist()
    words = list(map(str, moves))
    for start in np.flatnonzero(np.diff(line, prepend=-1)):
        words[2 * start] = "m" + words[2 * start]
    return " ".join(words)
