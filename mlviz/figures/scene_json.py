"""A Scene as the small JSON that the live canvas draws."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from mlviz.data.box import Box
from mlviz.data.drawing import STEPS
from mlviz.figures.control_json import control_json, slider_json
from mlviz.figures.scene import Area, Dots, Examples, Handle, Label, Line, Mark, Panel, Scene
from mlviz.figures.theme import CLASS_COLORS, CLASS_SHAPES, HIGHLIGHT, INK, PAPER
from mlviz.learners.columns import Ints, Matrix
from mlviz.settings import BaseSettings

PAGE_COLORS = {INK: "currentColor", PAPER: "var(--paper)", HIGHLIGHT: "var(--highlight)"}


def scene_json(scene: Scene, settings: BaseSettings) -> dict[str, Any]:
    drawn = [(m, p.box) for p in scene.panels for m in p.marks if isinstance(m, Area | Line)]
    paths = iter(svg_paths([mark.shape for mark, _ in drawn], [box for _, box in drawn]))
    data: dict[str, Any] = {
        "description": scene.description,
        "panels": [_panel(panel, settings, paths) for panel in scene.panels],
        "legend": [{**vars(key), "color": _color(key.color)} for key in scene.legend],
        "buttons": [{"label": b.label, "pick": _pick(b.pick)} for b in scene.buttons],
        "probe": scene.probe,
        "pinned": scene.probe and getattr(settings, scene.probe),
        "columns": scene.columns or (len(scene.panels) if len(scene.panels) <= 3 else None),
        "lead": scene.lead,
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
            "value": settings.value(stepper.setting),
            "label": settings.declared()[stepper.setting].label,
        }
    return data


def _subject(drawing: str, settings: BaseSettings) -> list[Any]:
    """What a drawing is on: whatever it does not outlast. Each subject has its own Undo history."""
    names = _outdating(type(settings), drawing)  # type: ignore[arg-type]
    values = [getattr(settings, name) for name in names]
    return [*values, settings.table and hash(settings.table)]


@cache
def _outdating(kind: type[BaseSettings], drawing: str) -> list[str]:
    return [name for name in kind.declared() if drawing in kind.outdated_by(name)]


def _panel(panel: Panel, settings: BaseSettings, paths: Iterator[str]) -> dict[str, Any]:
    data = {name: value for name, value in vars(panel).items() if value is not None}
    data["box"] = [float(edge) for edge in panel.box]
    data["marks"] = [_mark(mark, panel.box, paths) for mark in panel.marks]
    if panel.axes:
        data["axes"] = [
            vars(axis)
            | {
                "ticks": None
                if axis.ticks is None
                else [[float(c), t] for c, t in axis.ticks.items()]
            }
            for axis in panel.axes
        ]
    if panel.knob:
        data["knob"] = slider_json(settings, panel.knob)
    if panel.chooser:
        data["chooser"] = control_json(settings, panel.chooser)
    data["knobs"] = [
        control_json(settings, name) | {"spread": spread} for name, spread in panel.knobs.items()
    ]
    data["tools"] = [vars(tool) | {"pick": _pick(tool.pick)} for tool in panel.tools]
    return data


def _mark(mark: Mark, box: Box, paths: Iterator[str]) -> dict[str, Any]:
    """An area or a line takes the next of `paths`."""
    if isinstance(mark, Examples):
        return {"kind": "examples"}
    data = {"kind": type(mark).__name__.lower(), **vars(mark)}
    match mark:
        case Area():
            data |= {"shape": next(paths), "pick": mark.pick and _pick(mark.pick)}
            data["outline"] = _color(mark.outline)
        case Line():
            data["path"] = next(paths)
        case Dots():
            data["points"] = _steps(box.to_unit(np.reshape(mark.points, (-1, 2)))).ravel().tolist()
            data["picks"] = [_pick(pick) for pick in mark.picks]
        case Label() | Handle():
            data["x"], data["y"] = _steps(box.to_unit([mark.x, mark.y])).tolist()
    if "color" in data:
        data["color"] = _color(data["color"])
    return {name: v.item() if isinstance(v, np.generic) else v for name, v in data.items()}


def _color(color: str | None) -> str | None:
    return color and PAGE_COLORS.get(color, color)


def _pick(pick: Mapping[str, Any]) -> dict[str, str]:
    return {name: str(value) for name, value in pick.items()}


def _steps(unit_points: Matrix) -> NDArray[np.int64]:
    """Places in a box, in the whole steps that the canvas counts."""
    return np.rint(unit_points.clip(-100, 100) * STEPS).astype(np.int64)


def outlines(shape: shapely.Geometry) -> NDArray[np.object_]:
    """A shape's lines and rings, one by one."""
    return _all_outlines([shape])[0]


def _all_outlines(shapes: Sequence[shapely.Geometry]) -> tuple[NDArray[np.object_], Ints]:
    """Each shape's in turn, and which shape each is from."""
    parts, owner = shapely.get_parts(shapes, return_index=True)
    kinds = shapely.get_type_id(parts)
    if (kinds > shapely.GeometryType.POLYGON).any():
        parts, whole = shapely.get_parts(parts, return_index=True)
        owner, kinds = owner[whole], shapely.get_type_id(parts)
    is_line = (kinds == 1) | (kinds == 2)
    rings, polygon = shapely.get_rings(parts, return_index=True)
    owner = np.concatenate([owner[is_line], owner[polygon]])
    order = owner.argsort(kind="stable")
    return np.concatenate([parts[is_line], rings])[order], owner[order]


def svg_paths(shapes: Sequence[shapely.Geometry], boxes: Sequence[Box]) -> list[str]:
    """Whole relative steps across each shape's box, which compress well.

    A whole scene's are made together, since a shapely call's fixed cost is most of its work.
    """
    if not shapes:
        return []
    edges = np.array(boxes, dtype=float)
    corners, sizes = edges[:, :2], edges[:, 2:] - edges[:, :2]
    lines, owner = _all_outlines(shapes)
    lines = shapely.simplify(lines, sizes.min(axis=1)[owner] / STEPS, preserve_topology=False)
    points, line = shapely.get_coordinates(lines, return_index=True)
    shape = owner[line]
    moves = _steps((points - corners.take(shape, axis=0)) / sizes.take(shape, axis=0))
    # A path's first move is from the origin.
    moves[1:] -= moves[:-1] * (shape[1:] == shape[:-1])[:, None]
    forms: list[list[str]] = [[] for _ in shapes]
    for own, count in zip(owner.tolist(), np.bincount(line).tolist(), strict=False):
        if count:
            # After a relative "m", further pairs are relative lines.
            forms[own].append("m%d %d" + " %d %d" * (count - 1))
    return ("\n".join(map(" ".join, forms)) % tuple(moves.ravel().tolist())).split("\n")
