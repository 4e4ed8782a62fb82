"""Many classes: which are taken for which."""

from dataclasses import dataclass

import numpy as np

from mlviz.data.plane import Plane
from mlviz.experiments.comparison import Fit, fit_plane
from mlviz.experiments.cross_validation import score_fold
from mlviz.experiments.pool import at_once, gather
from mlviz.experiments.tables import confusion
from mlviz.figures.planes import (
    examples,
    held_out_legend,
    held_out_rings,
    plane_panel,
    region_marks,
)
from mlviz.figures.scene import Key, Scene
from mlviz.figures.theme import FOCUS
from mlviz.frame.learner_words import IN_A_SENTENCE, coarse_notes, unsettled_note
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.sources import dataset
from mlviz.frame.view import Numbers, View, new_sample
from mlviz.geometry.lattice import Regions
from mlviz.learners.columns import Ints
from mlviz.learners.registry import ran_out_of_steps
from mlviz.lessons.errors import alarms
from mlviz.lessons.errors.compute.held_out import QUICK, knobs_of, on_table
from mlviz.lessons.errors.draw.matrices import full_matrix
from mlviz.lessons.errors.settings import Settings
from mlviz.wording import capitalized, counted, lowest, named, percent

GRID = 256


@dataclass(frozen=True)
class Result:
    plane: Plane | None
    regions: Regions
    notes: tuple[str, ...]
    numbers: Numbers


def run(settings: Settings) -> Result | NothingToLearn:
    id, plane, shapes = settings.learner, None, Regions()
    if settings.on_plane:
        plane = settings.plane.with_test_set()
        if not plane.learnable:
            return NothingToLearn(settings.plane, {"matrix": None})
        if not len(plane.test_points):
            need = "Every third example of a class is held out to test the learner."
            return NothingToLearn(settings.plane, {"matrix": None}, need, "Add more examples.")
        [(counts, shapes, unsettled)] = (at_once if id in QUICK else gather)(_fit, [(plane, id)])
        names, notes = plane.class_names, alarms.plane_notes(plane)
    else:
        table = on_table(dataset(settings), settings.seed)
        if len(table.names) < 2:
            return NothingToLearn(settings.plane, {"matrix": None})
        folds = gather(
            score_fold, [(table.coded, id, table.seed, 0, f) for f in range(table.folds)]
        )
        counts = np.sum([fold.confusion for fold in folds], axis=0)
        unsettled = any(fold.unsettled for fold in folds)
        names, notes = table.names, alarms.table_notes(table)
    totals = counts.sum(axis=1)
    numbers = {
        "class_names": list(names),
        "matrix": counts.tolist(),
        "accuracy": float(counts.trace() / counts.sum()),
        "recalls": [float(counts[c, c] / n) if n else None for c, n in enumerate(totals)],
    }
    stopped = unsettled_note(IN_A_SENTENCE[id]) if unsettled else ""
    return Result(plane, shapes, (stopped, *notes), numbers)


def _fit(plane: Plane, id: str) -> tuple[Ints, Regions, bool]:
    fit = Fit(plane, fit_plane(plane, id, knobs_of(id)).model, GRID)
    counts = confusion(plane.test_classes, fit.test_predictions, len(plane.class_names))
    return counts, fit.regions, bool(ran_out_of_steps(fit.model))


def show(settings: Settings, result: Result) -> View:
    counts, names = np.array(result.numbers["matrix"]), result.numbers["class_names"]
    mistakes = counts - np.diag(counts.diagonal())
    truly, said = divmod(int(mistakes.argmax()), len(names))
    panels = [full_matrix(counts, names, (truly, said) if mistakes.any() else None)]
    legend = [Key("the commonest mistake", FOCUS, "ring")] if mistakes.any() else []
    if plane := result.plane:
        marks = [*region_marks(result.regions), *held_out_rings(plane), examples(settings.plane)]
        panels.append(plane_panel("plane", "What it learned", plane, marks))
        legend += held_out_legend(plane)
    buttons = [] if plane else [new_sample(settings, "New folds")]
    scene = Scene(panels, "A confusion matrix of all the classes.", legend, buttons=buttons)
    learner = IN_A_SENTENCE[settings.learner]
    setup = f"{capitalized(learner)} names a class. Each row shows what one class was taken for."
    finding = f"All {counted(int(counts.sum()), 'answer')} lie on the diagonal, so all are right."
    if mistakes.any():
        tied = (mistakes == mistakes.max()).sum() > 1
        finding = (
            f"{_recalls(result.numbers)} {'One of the' if tied else 'The'} commonest "
            f"mistake{'s' * int(tied)} is to take {named(names[truly])} for {named(names[said])}: "
            f"{counted(int(mistakes.max()), 'time')}."
        )
    return View(setup, scene, finding, [*coarse_notes(learner, [result.regions]), *result.notes])


def _recalls(numbers: Numbers) -> str:
    recalls = {c: recall for c, recall in enumerate(numbers["recalls"]) if recall is not None}
    worst = lowest(recalls)
    which = named(numbers["class_names"][worst[0]]) if len(worst) == 1 else f"{len(worst)} classes"
    return (
        f"Accuracy is {percent(numbers['accuracy'])}, and the lowest recall is "
        f"{percent(recalls[worst[0]])}, for {which}."
    )
