"""Four learners side by side, as the examples arrive."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from mlviz.data.plane import Plane
from mlviz.figures.planes import plane_panel
from mlviz.figures.scene import Button, Dots, Key, Mark, Scene, Stepper
from mlviz.figures.theme import FOCUS, INK, MUTED
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, View
from mlviz.learners.neighbors.instance_based import IB2
from mlviz.lessons.prototypes import words
from mlviz.lessons.prototypes.compute.arrivals import (
    Clustering,
    Stream,
    Trace,
    clustering,
    clustering_steps,
    stream_of,
    traces,
)
from mlviz.lessons.prototypes.draw.memories import (
    arrival_marks,
    cluster_marks,
    memory_marks,
    pale_examples,
)
from mlviz.lessons.prototypes.settings import KEEP, MOST_EXAMPLES, Settings
from mlviz.wording import counted, percent

TITLES = {"ib1": "IB1 keeps all", "ib2": "IB2 keeps its mistakes", "ib3": "IB3 tries them out"}


@dataclass(frozen=True)
class Result:
    stream: Stream
    traces: Mapping[str, Trace]
    # By the number of examples. While the hand moves there is only the last.
    clusterings: Mapping[int, Clustering]
    numbers: Numbers


def _clustering(s: Settings, plane: Plane, examples: int) -> Clustering:
    return clustering(plane, s.keep, s.clusters, s.seed, examples)


def run(s: Settings) -> Result | NothingToLearn:
    stream = stream_of(s.base_plane(), s.points, MOST_EXAMPLES, s.flipped, s.order, s.seed)
    plane, flipped = stream.plane, stream.flipped
    if not len(flipped):
        return NothingToLearn(s.plane, {"examples": 0}, "No example is there to arrive.")
    steps = clustering_steps(len(flipped))
    if s.draft and s.points:
        # Testing, and clustering at earlier steps, can wait until the hand has stopped.
        plane, steps = replace(plane, test_points=plane.test_points[:0]), steps[-1:]
    traced = traces(plane, s.seed)
    clustered = {step: _clustering(s, plane, step) for step in steps}
    by_step = {
        id: {
            "stored": [len(step.kept) for step in trace.steps],
            "used": [len(step.used) for step in trace.steps],
            "flipped_stored": [int(flipped[step.kept].sum()) for step in trace.steps],
            "flipped_used": [int(flipped[step.used].sum()) for step in trace.steps],
            "accuracy": list(trace.accuracy) or [None] * len(trace.steps),
        }
        for id, trace in traced.items()
    }
    fits = [
        {"examples": each.examples, "stored": len(each.points), "accuracy": each.accuracy}
        for each in clustered.values()
    ]
    numbers: Numbers = {"examples": len(flipped), "flipped": int(flipped.sum())}
    numbers |= {id: _at(series, -1) for id, series in by_step.items()} | {"clusters": fits[-1]}
    if s.order:
        first = stream_of(s.base_plane(), s.points, MOST_EXAMPLES, s.flipped, 0, s.seed).plane
        before = IB2(scale=False).fit(first.points, first.classes).kept_
        now = stream.identity[traced["ib2"].steps[-1].kept]
        numbers["ib2_first_order"] = {
            "stored": len(before),
            "in_common": len(np.intersect1d(before, now)),
        }
    numbers["by_step"] = by_step | {"clusters": fits}
    return Result(stream, traced, clustered, numbers)


def _at(series: Numbers, row: int) -> Numbers:
    return {name: values[row] for name, values in series.items()}


def _caption(counts: str, accuracy: float | None) -> str:
    return counts if accuracy is None else f"{counts} · test {percent(accuracy)}"


def _instance_marks(result: Result, id: str, row: int) -> list[Mark]:
    plane, steps = result.stream.plane, result.traces[id].steps
    step = steps[row]
    fate = "stored"
    if step.neighbor is not None:
        fate = "wrong: stored" if row in step.kept else "right: forgotten"
    marks = memory_marks(result.stream, step, row + 1)
    if row:
        dropped = np.setdiff1d(steps[row - 1].kept, step.kept)
        marks.append(Dots(plane.points[dropped], FOCUS, "x", 14))
    return marks + arrival_marks(plane, row, step, fate)


def show(s: Settings, result: Result) -> View:
    plane, flipped = result.stream.plane, result.stream.flipped
    total = len(flipped)
    arrived = min(s.step, total)
    now = {id: _at(result.numbers["by_step"][id], arrived - 1) for id in TITLES}
    panels = []
    for id, title in TITLES.items():
        counts = f"stores {now[id]['stored']:,}"
        counts += f" · uses {now[id]['used']:,}" if id == "ib3" else ""
        caption = _caption(counts, now[id]["accuracy"])
        marks = _instance_marks(result, id, arrived - 1)
        if id == "ib1":
            title, marks = f"{title} (draw here)", [*pale_examples(s.plane), *marks]
        note = words.trial_note(result.traces[id].steps[arrived - 1]) if id == "ib3" else ""
        panels.append(
            plane_panel(id, title, plane, marks, caption=caption, note=note, fitted=arrived)
        )
    step = max(n for n in clustering_steps(total) if n <= arrived)
    untested = replace(plane, test_points=plane.test_points[:0])
    clusters = result.clusterings.get(step) or _clustering(s, untested, step)
    panels.append(
        plane_panel(
            "clusters",
            KEEP[s.keep],
            plane,
            cluster_marks(plane, clusters, arrived),
            caption=_caption(f"stores {len(clusters.points)}", clusters.accuracy),
            note=f"Clustered at example {clusters.examples}" * (clusters.examples < arrived),
            fitted=clusters.examples,
            chooser="keep",
        )
    )
    # Only once all have arrived do two orders hold the same examples.
    buttons = [Button("Shuffle", {"order": s.next_order, "step": MOST_EXAMPLES})]
    if flips := (np.flatnonzero(flipped) + 1).tolist():
        coming = next((step for step in flips if step > arrived), flips[0])
        buttons.insert(0, Button("Next flipped label", {"step": coming}))
    finding = words.finding(result.stream, result.traces, result.numbers, now, arrived)
    scene = Scene(
        panels,
        f"What IB1, IB2, IB3 and clustering keep of {counted(arrived, 'example')}. {finding}",
        [
            Key("flipped label", INK, "ring"),
            Key("forgotten", MUTED, "circle"),
            Key("just dropped", FOCUS, "x"),
        ],
        stepper=Stepper("step", range(1, total + 1), f"{arrived:,} of {total:,}", seconds=0.5),
        buttons=buttons,
    )
    setup = (
        "Examples arrive one by one; pink marks the newest. "
        "IB3's hollow ones are on trial: stored, but not used for the next guess."
    )
    notes = [
        "The pink line leads to the example that made the guess; it is dotted if that one "
        "is not used now." + " No test example has a flipped label." * bool(len(plane.test_points)),
        "In IB1's panel, examples are pale until they arrive."
        + " Those that you draw come last." * (not s.order),
    ]
    if (there := len(s.plane.points)) > total:
        notes.append(f"Only {total:,} of the {there:,} training examples arrive.")
    return View(setup, scene, finding, notes)
