"""Runs the filter and both searches on the chosen data."""

from dataclasses import dataclass
from functools import partial

from mlviz.experiments.pool import at_once, in_batches
from mlviz.experiments.suspects import id_like
from mlviz.experiments.tables import capped_sample
from mlviz.frame import sources
from mlviz.frame.view import Numbers
from mlviz.lessons.feature_selection.compute.planted import PLANTED, planted
from mlviz.lessons.feature_selection.compute.selection import (
    SLOW_LEARNERS,
    Runner,
    Selection,
    select,
)
from mlviz.lessons.feature_selection.settings import Settings
from mlviz.settings import quoted
from mlviz.wording import capitalized, counted

# On a generated table, these finish everything in a few tenths of a second.
QUICK_LEARNERS = ("1-nn", "5-nn", "naive-bayes", "tree")
FITS_A_JOB = 8


@dataclass(frozen=True)
class Result:
    selection: Selection
    names: tuple[str, ...]
    about: str
    notes: tuple[str, ...]
    numbers: Numbers


def run(s: Settings) -> Result:
    known = PLANTED.get(s.data)
    data = planted(s.data, s.seed) if known else capped_sample(sources.dataset(s), s.seed)
    pooled = partial(in_batches, size=1 if s.learner in SLOW_LEARNERS else FITS_A_JOB)
    runner: Runner = at_once if known and s.learner in QUICK_LEARNERS else pooled
    selection = select(data, s.learner, s.keep, s.allowed_fits, s.seed, runner)

    names = tuple(map(str, data.X.columns))
    kept = {method: [names[j] for j in subset] for method, subset in selection.kept.items()}
    needs = known.needs if known else {}
    useful = {name for columns in needs.values() for name in columns}
    traces = selection.traces
    numbers = {
        "examples": dict(zip(("training", "tuning", "test"), selection.sizes, strict=True)),
        "classes": int(data.y.nunique()),
        "budget": s.allowed_fits,
        "gain": dict(zip(names, selection.ranking.gains, strict=True)),
        "kept": kept,
        "needed": list(needs),
        "useless": {
            method: [name for name in chosen if known and name not in useful]
            for method, chosen in kept.items()
        },
        "missed": {
            method: [need for need, columns in needs.items() if not {*columns} & {*chosen}]
            for method, chosen in kept.items()
        },
        "fits": {"filter": 0} | {id: trace.fits for id, trace in traces.items()},
        "out_of_fits": {id: trace.out_of_fits for id, trace in traces.items()},
        "tuning_accuracy": {id: trace.end.accuracy for id, trace in traces.items()},
        "test_accuracy": dict(selection.test_accuracy),
        "nodes": {
            id: [trace.start.accuracy, *(n.accuracy for r in trace.rounds for n in r.tried)]
            for id, trace in traces.items()
        },
    }
    ids = id_like(sources.dataset(s)) if sources.is_brought(s.data) else []
    notes = [f"Beware: {quoted(name)} looks like an id, which can fool a filter." for name in ids]
    about = known.rule if known else f"{capitalized(data.name)}: {counted(len(names), 'feature')}."
    return Result(selection, names, about, (*notes[:1], *data.notes, data.credit), numbers)
