"""One threshold, and all that follows from it."""

from mlviz.figures.planes import held_out_legend
from mlviz.figures.scene import Key, Scene
from mlviz.figures.theme import MUTED
from mlviz.frame.view import Numbers, View, new_sample
from mlviz.lessons.errors import alarms
from mlviz.lessons.errors.alarms import Alarms
from mlviz.lessons.errors.draw.curves import precision_panel, roc_panel
from mlviz.lessons.errors.draw.frontier import frontier_panel
from mlviz.lessons.errors.draw.matrices import two_by_two
from mlviz.lessons.errors.draw.piles import piles_panel
from mlviz.lessons.errors.settings import Settings
from mlviz.wording import as_shown, counted, percent


def show(settings: Settings, result: Alarms) -> View:
    piles, sides, numbers, plane = result.piles, result.sides, result.numbers, result.plane
    panels = [
        piles_panel(piles, sides, settings.threshold),
        two_by_two(piles.confusion(settings.threshold), sides),
        roc_panel(piles, numbers),
        precision_panel(piles, numbers),
    ]
    legend = [Key("guessing", MUTED, "dash")]
    if plane and (grid := result.scored.grid) is not None:
        panels.insert(2, frontier_panel(plane, settings.plane, grid, settings.threshold, sides))
        legend += held_out_legend(plane)
    scene = Scene(
        panels,
        "Two piles of scores cut by a threshold, its confusion matrix, and two curves.",
        legend,
        buttons=[] if plane else [new_sample(settings, "New folds")],
        columns=2,
        lead=0.33 if plane else None,
    )
    setup = f"{alarms.setup(settings, result)} Drag the threshold."
    return View(setup, scene, _finding(settings, sides.spoken, numbers), result.notes)


def _finding(settings: Settings, name: str, numbers: Numbers) -> str:
    tp, fp, fn, _ = numbers["confusion"].values()
    accuracy, silent = (percent(numbers[key], 1) for key in ("accuracy", "silent_accuracy"))
    opening = f"At {settings.threshold:g} it"
    if not tp + fp:
        return (
            f"{opening} raises no alarm, so recall is 0%, and precision, 0 out of 0, is undefined. "
            f"It finds no {name} at all, and its accuracy is {accuracy}."
        )
    same = as_shown(numbers["accuracy"], 1) == as_shown(numbers["silent_accuracy"], 1)
    return (
        f"{opening} finds {tp:,} of {tp + fn:,} {name} with {counted(tp + fp, 'alarm')}: recall "
        f"{percent(numbers['recall'])}, precision {percent(numbers['precision'])}. Accuracy is "
        f"{accuracy}, and {'also ' * same}{silent} with no alarms."
    )
