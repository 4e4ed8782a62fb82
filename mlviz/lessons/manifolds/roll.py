"""A manifold that you can see, and Isomap's attempt to lay it flat."""

from dataclasses import dataclass

import numpy as np

from mlviz.figures.scene import Scene
from mlviz.frame.view import Numbers, View
from mlviz.lessons.manifolds.compute.swiss_roll import EXAMPLES, Unrolling, unrolling
from mlviz.lessons.manifolds.draw.rolls import LEGEND, flat_panel, roll_panel
from mlviz.lessons.manifolds.settings import Settings
from mlviz.wording import counted, percent

SETUP = (
    "These examples lie on a manifold: a rolled-up sheet. Isomap links each to its k nearest, "
    "and measures along the links."
)
# The most links that are drawn while the hand is still moving.
DRAFT_LINKS = 2200


@dataclass(frozen=True)
class Result:
    unrolled: Unrolling
    path: list[int]
    numbers: Numbers


def run(settings: Settings) -> Result:
    unrolled = unrolling(settings.k, settings.seed)
    # The path needs two ends that the links join. Examples are numbered along the sheet.
    ends = unrolled.map.placed[1:]
    path = unrolled.map.path_from(int(ends[np.abs(ends - settings.end).argmin()]))
    stops, on_sheet = unrolled.roll.points[path], unrolled.roll.sheet[path]
    numbers = {
        "pieces": unrolled.map.pieces,
        "placed": len(unrolled.map.placed),
        "shortcuts": int(unrolled.roll.jumps_a_layer(unrolled.map.links).sum()),
        "distance_error": {"isomap": unrolled.isomap_error, "pca": unrolled.pca_error},
        "path": {
            "straight": float(np.linalg.norm(stops[-1] - stops[0])),
            "along_links": float(np.linalg.norm(np.diff(stops, axis=0), axis=1).sum()),
            "along_sheet": float(np.linalg.norm(on_sheet[-1] - on_sheet[0])),
        },
    }
    return Result(unrolled, path, numbers)


def show(settings: Settings, result: Result) -> View:
    unrolled, path = result.unrolled, result.path
    finding = f"{_verdict(result.numbers)} {_lengths(result.numbers['path'], settings.unroll)}"
    links = unrolled.map.links
    if settings.draft:
        links = links[:: 1 + len(links) // DRAFT_LINKS]
    scene = Scene(
        [
            roll_panel(unrolled, links, path, settings.turn, settings.tilt, settings.unroll),
            flat_panel(unrolled, links, path),
        ],
        f"A Swiss roll, beside the flat map that Isomap makes of it. {finding}",
        LEGEND,
    )
    notes = [
        "The colors are classes, which Isomap never sees.",
        "A map made of two principal components (not shown) has its distances off by "
        f"{percent(result.numbers['distance_error']['pca'])}.",
    ]
    return View(SETUP, scene, finding, notes)


def _verdict(numbers: Numbers) -> str:
    error = percent(numbers["distance_error"]["isomap"])
    if numbers["pieces"] > 1:
        return (
            f"The links fall into {numbers['pieces']} pieces, and the map holds just one, with "
            f"{numbers['placed']} of the {EXAMPLES} examples."
        )
    if numbers["shortcuts"]:
        shortcuts = counted(numbers["shortcuts"], "shortcut")
        return f"With {shortcuts} between layers, the map's distances are off by {error}."
    return f"The map's distances are off by {error} from those on the true sheet."


def _lengths(path: Numbers, unroll: float) -> str:
    digits = 0 if path["straight"] >= 3 else 1 if path["straight"] >= 0.1 else 2
    straight, links, sheet = (
        f"{path[name]:.{digits}f}" for name in ("straight", "along_links", "along_sheet")
    )
    # Unrolling moves the ends apart, so the dashed line is no longer the one measured.
    ends = "Rolled up, the path's ends were" if unroll else "The path's ends are"
    return (
        f"{ends} {straight} apart in a straight line, {links} along the links, and {sheet} on the "
        "sheet."
    )
