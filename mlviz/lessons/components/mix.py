"""Runs a mix of three components, or says why it cannot run, and what would."""

from collections.abc import Mapping
from dataclasses import dataclass

from mlviz.errors import InputError
from mlviz.figures.planes import class_dots, class_legend, plane_panel
from mlviz.figures.scene import Button, Panel, Pick
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, View
from mlviz.lessons.components import rules, weights
from mlviz.lessons.components.compute.mixes import (
    EVALUATIONS,
    OPTIMIZERS,
    WORKING,
    Mix,
    nearest,
    objection,
)
from mlviz.lessons.components.draw.tiles import Tile, column_box, column_marks
from mlviz.lessons.components.mix_view import mix_scene
from mlviz.lessons.components.settings import Settings

MENUS = {"evaluation": EVALUATIONS, "optimizer": OPTIMIZERS}
SETUP = "This mix cannot run. Press a button for the nearest that can, or pick other parts."
SMALLER_SEARCHES: dict[str, Pick] = {
    "Switch to Beam search": {"optimizer": "beam"},
    f"Use {Settings.thresholds} thresholds": {"thresholds": Settings.thresholds},
}


@dataclass(frozen=True)
class Refusal:
    numbers: Numbers


Result = Refusal | rules.Result | weights.Result


def run(settings: Settings) -> Result | NothingToLearn:
    mix = settings.mix
    if reason := objection(mix):
        ways_out = {_switch(mix, other): other._asdict() for other in nearest(mix)}
        return Refusal(_refused(reason, ways_out))
    if not settings.plane.learnable:
        reason = "There is nothing to learn yet. Add examples of both classes."
        return NothingToLearn(settings.plane, _refused(reason, {}), "A mix needs both classes.")
    if mix.representation != "rules":
        return weights.run(settings)
    try:
        return rules.run(settings)
    except InputError as past_the_limit:
        return Refusal(_refused(str(past_the_limit), SMALLER_SEARCHES))


def _refused(reason: str, ways_out: Mapping[str, Pick]) -> Numbers:
    return {"ending": "refused", "reason": reason, "suggestions": dict(ways_out)}


def _switch(mix: Mix, other: Mix) -> str:
    return "Switch to " + " + ".join(name for name in other.names if name not in mix.names)


def show(settings: Settings, result: Result) -> View:
    match result:
        case rules.Result():
            return rules.show(settings, result)
        case weights.Result():
            return weights.show(settings, result)
    plane, reason = settings.plane, result.numbers["reason"]
    # Plain dots cannot be edited, so no drawing tools crowd the buttons.
    dots = class_dots(plane.points, plane.classes, 11)
    panels = [plane_panel("representation", "", plane, dots, aspect=1, fitted=None)]
    panels += [_menu(settings.mix, setting) for setting in MENUS]
    buttons = [Button(*way) for way in result.numbers["suggestions"].items()]
    legend = class_legend(plane.class_names)
    scene = mix_scene(settings.mix, panels, reason, legend=legend, buttons=buttons)
    note = "Faded names do not go with this representation."
    return View(SETUP, scene, reason, [note], offers_sample=False)


def _menu(mix: Mix, setting: str) -> Panel:
    fitting = {getattr(m, setting) for m in WORKING if m.representation == mix.representation}
    chosen = getattr(mix, setting)
    tiles = [
        Tile(name, "lit" if id == chosen else "plain" if id in fitting else "out", {setting: id})
        for id, name in MENUS[setting].items()
    ]
    return Panel(setting, "", column_box(len(EVALUATIONS)), column_marks(tiles), aspect="free")
