"""A mix that cannot run: why not, and what would."""

from dataclasses import dataclass

from mlviz.figures.planes import class_dots, class_legend
from mlviz.figures.scene import Button, Panel, Pick, Scene
from mlviz.frame.view import Numbers, View
from mlviz.lessons.components.compute.component_mixes import (
    EVALUATIONS,
    OPTIMIZERS,
    WORKING,
    Mix,
    nearest,
)
from mlviz.lessons.components.draw.component_map import Tile, column_box, column_marks
from mlviz.lessons.components.settings import Settings
from mlviz.lessons.components.stage import Stage

MENUS = {"evaluation": EVALUATIONS, "optimizer": OPTIMIZERS}
SETUP = "This mix cannot run. Press a button for the nearest that can, or pick other parts."


@dataclass(frozen=True)
class Result:
    stage: Stage
    numbers: Numbers


def _refused(stage: Stage, reason: str, ways_out: dict[str, Pick]) -> Result:
    return Result(stage, {"ending": "refused", "reason": reason, "suggestions": ways_out})


def senseless(stage: Stage, reason: str) -> Result:
    def label(other: Mix) -> str:
        return " + ".join(name for name in other.names if name not in stage.mix.names)

    return _refused(
        stage, reason, {f"Switch to {label(mix)}": mix._asdict() for mix in nearest(stage.mix)}
    )


def too_many_rules(stage: Stage, reason: str) -> Result:
    ways_out: dict[str, Pick] = {
        "Switch to Beam search": {"optimizer": "beam"},
        f"Use {Settings.thresholds} thresholds": {"thresholds": Settings.thresholds},
    }
    return _refused(stage, reason, ways_out)


def nothing_to_learn(stage: Stage) -> Result:
    return _refused(stage, "There is nothing to learn yet. Add examples of both classes.", {})


def show(result: Result) -> View:
    stage, reason = result.stage, result.numbers["reason"]
    evaluations, optimizers = (_menu(stage.mix, setting) for setting in MENUS)
    notes = ["Faded names do not go with this representation."]
    buttons = [Button(*way) for way in result.numbers["suggestions"].items()]
    if not buttons:
        return stage.view([], (evaluations, optimizers), reason, notes=notes)
    # Without the drawing tools, the buttons stand alone.
    plane = stage.plane
    examples = stage.panel(class_dots(plane.points, plane.classes, 11))
    panels = stage.headed([examples, evaluations, optimizers])
    scene = Scene(panels, reason, class_legend(plane.class_names), buttons=buttons, columns=3)
    return View(SETUP, scene, reason, notes)


def _menu(mix: Mix, setting: str) -> Panel:
    fitting = {getattr(m, setting) for m in WORKING if m.representation == mix.representation}
    chosen = getattr(mix, setting)
    tiles = [
        Tile(name, "lit" if id == chosen else "plain" if id in fitting else "out", {setting: id})
        for id, name in MENUS[setting].items()
    ]
    return Panel(setting, "", column_box(len(EVALUATIONS)), column_marks(tiles), aspect="free")
