"""The mixes that search through weights: hyperplanes and networks."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from mlviz.figures.planes import region_marks
from mlviz.figures.scene import Key, Line, Stepper
from mlviz.figures.theme import FOCUS, INK, MUTED
from mlviz.frame.view import Numbers, View
from mlviz.geometry.regions import borders
from mlviz.learners.weights.losses import losses
from mlviz.learners.weights.models import Hyperplane, Network
from mlviz.learners.weights.optimizers import BUDGET, Descent
from mlviz.lessons.components import weight_words as words
from mlviz.lessons.components.compute.mixes import DOWNHILL, HINGES
from mlviz.lessons.components.compute.weight_fits import WeightProblem, weight_problem
from mlviz.lessons.components.draw.search_marks import SHADING_KEY
from mlviz.lessons.components.draw.weight_descents import (
    landscape_panel,
    losses_panel,
    progress_panel,
)
from mlviz.lessons.components.mix_view import SETUP, accuracies, frontier_panel, mix_scene
from mlviz.lessons.components.settings import END, Settings

# What the stepper stops at: every early step, where most happens, and ever fewer later.
STOPS = sorted({*range(12), *np.geomspace(12, BUDGET, 22).round().astype(int).tolist()})
KNOBS = {"cost": "cost", "gradient-descent": "rate"}


@dataclass(frozen=True)
class Result:
    problem: WeightProblem
    descent: Descent
    # A hyperplane's other optimizers, from the same start.
    others: dict[str, Descent]
    numbers: Numbers


def run(settings: Settings) -> Result:
    plane, flat = settings.plane, settings.representation == "hyperplane"
    model = Hyperplane(2) if flat else Network(2, settings.units)
    loss = losses(settings.cost)[settings.evaluation]
    problem = weight_problem(plane, model, loss, settings.seed)
    descent = problem.solve(settings.optimizer, settings.rate)
    rivals = [id for id in DOWNHILL if flat and id != settings.optimizer]
    # A rival gradient descent takes the usual step, for the knob of its size is hidden.
    others = {id: problem.solve(id, Settings.rate) for id in rivals}
    train, test = (
        problem.outputs(descent.path[-1], points) > 0
        for points in (plane.points, plane.test_points)
    )
    every = {settings.optimizer: descent, **others}
    numbers = accuracies(plane, train, test) | {
        "ending": descent.ending,
        "weight_count": len(problem.start),
        "steps": {id: len(found.path) - 1 for id, found in every.items()},
        "loss": {id: float(found.losses[-1]) for id, found in every.items()},
        "endings": {id: found.ending for id, found in every.items()},
        "losses": descent.losses.tolist(),
        "bounces": descent.bounces,
        "called_second": int(train.sum()),
        "in_second": int(plane.classes.sum()),
    }
    return Result(problem, descent, others, numbers)


def show(settings: Settings, result: Result) -> View:
    problem, descent, plane = result.problem, result.descent, settings.plane
    last, box = len(descent.path) - 1, plane.box
    step = min(settings.step, last)
    weights = descent.path[step]
    outputs = problem.outputs(weights, plane.points)

    marks, legend = region_marks(problem.regions(weights, box), 2.5), [Key("search", FOCUS)]
    if settings.evaluation in HINGES:
        edges = (borders(problem.regions(weights, box, level)) for level in (-1, 1))
        marks += [Line(edge, INK, 1.2, "dash") for edge in edges]
        legend.append(Key("margin", INK, "dash"))
    if result.others:
        # A diverging search's offset runs off too, and says nothing of where the valley is.
        offset = descent.path[descent.losses.argmin(), -1]
        paths = [other.path for other in result.others.values()]
        names = [feature.name for feature in plane.features]
        search = landscape_panel(
            descent, step, paths, partial(problem.landscape, offset=offset), names
        )
        legend += [Key("other optimizers", MUTED, "dash"), SHADING_KEY]
    else:
        search = progress_panel(descent.losses, step)
    losses_now = losses_panel(problem.objective.loss, outputs, plane.classes, plane.class_names)
    loss = f"loss {words.loss(descent.losses[step])}"
    panels = [
        frontier_panel(plane, marks, outputs > 0),
        replace(losses_now, caption=loss, knob=KNOBS.get(settings.evaluation)),
        replace(search, caption=f"step {step}", knob=KNOBS.get(settings.optimizer)),
    ]
    legend.append(Key("off the scale", MUTED, "ring"))

    caption = f"Step {step} of {last}" if step else "A random start"
    if step == last:
        caption = descent.ending.capitalize()
    stops = [*(stop for stop in STOPS if stop < last), END]
    stepper = Stepper("step", stops, caption, seconds=0.3 if last > 20 else 0.7)
    numbers, ended = result.numbers, step == last
    finding = words.outcome(settings, numbers) if ended else words.under_way(numbers, step)
    scene = mix_scene(settings.mix, panels, finding, legend=legend, stepper=stepper)
    return View(SETUP, scene, finding, words.notes(settings, numbers, ended))
