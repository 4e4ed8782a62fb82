"""A table's facts, and whether any learner beats its default accuracy."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from mlviz.data.dataset import Dataset
from mlviz.experiments.cross_validation import (
    Score,
    Scores,
    cross_validate,
    fold_count,
    rare_class_note,
)
from mlviz.experiments.suspects import giveaways, id_like
from mlviz.experiments.tables import capped_sample
from mlviz.figures.accuracies import ScoreBar, accuracy_chart, mark_default, warn
from mlviz.figures.scene import Chart, Table
from mlviz.frame import sources
from mlviz.frame.view import Numbers, View
from mlviz.learners.registry import unsettled_notes
from mlviz.lessons.your_data.draw import FEWEST_LINES, class_chart, missing_chart
from mlviz.lessons.your_data.settings import LEARNERS, Settings
from mlviz.settings import quoted
from mlviz.wording import counted, percent, shortened

MOST_LISTED = 30


@dataclass(frozen=True)
class Result:
    name: str
    scores: Mapping[str, Score]
    ignored: Mapping[str, str]
    notes: tuple[str, ...]
    numbers: Numbers


def run(s: Settings) -> Result:
    whole_table = sources.dataset(s)
    data = capped_sample(whole_table, s.seed)
    if s.shuffle:
        order = np.random.default_rng(s.seed).permutation(len(data.y))
        data = replace(data, y=data.y.iloc[order].set_axis(data.y.index))
    facts: Numbers = _facts(whole_table) | {
        "tested_rows": len(data.y),
        "folds": fold_count(data),
        "giveaways": giveaways(data),
    }
    notes = (*data.notes, rare_class_note(data), data.credit)

    def result(by_set: Scores) -> Result:
        scores = by_set[s.data]
        measured = {
            "accuracy": {id: score.accuracy for id, score in scores.items()},
            "interval": {id: list(score.interval) for id, score in scores.items()},
            "beat_default": [
                id for id, score in scores.items() if score.interval[0] > facts["default_accuracy"]
            ],
        }
        return Result(data.name, scores, data.ignored, notes, facts | measured)

    return result(cross_validate({s.data: data}, s.learners, s.repeats, s.seed, result))


def _facts(data: Dataset) -> Numbers:
    counts = data.y.astype(str).value_counts()
    return {
        "rows": len(data.y),
        "features": data.X.shape[1],
        "class_counts": {name: int(count) for name, count in counts.items()},
        "default_class": counts.index[0],
        "default_accuracy": float(counts.iloc[0] / len(data.y)),
        "missing": {str(name): int(gaps) for name, gaps in data.X.isna().sum().items() if gaps},
        "id_like": id_like(data),
    }


def show(s: Settings, result: Result) -> View:
    n, finding = result.numbers, _finding(s, result.numbers)
    default, classes = percent(n["default_accuracy"]), len(n["class_counts"])
    bars = [ScoreBar(id, LEARNERS[id], result.scores.get(id)) for id in s.learners]
    accuracies = accuracy_chart({"": bars}, FEWEST_LINES)
    mark_default(accuracies, n["default_accuracy"], f"Default: {default}")
    warnings = [
        f"{_first_of(list(n[kind]))}: {words}"
        for kind, words in (("giveaways", "gives the class away"), ("id_like", "looks like an id"))
        if n[kind]
    ]
    if warnings:
        warn(accuracies, warnings)
    balance = f"Rows in each class. The commonest, {quoted(n['default_class'])}, has {default}."
    setup = (
        f"{shortened(result.name, 40)}{', classes shuffled' if s.shuffle else ''}: "
        f"{counted(n['rows'], 'row')}, {counted(n['features'], 'feature')}, "
        f"{counted(classes, 'class', 'classes')}, "
        f"{counted(sum(n['missing'].values()), 'missing value')}. "
        f"The default is always to guess {quoted(n['default_class'])}."
    )
    return View(
        setup,
        [
            Chart(class_chart(n["class_counts"]), balance),
            Chart(accuracies, " ".join(["Accuracy by learner.", finding, *warnings])),
        ],
        finding,
        _notes(s, result),
        _details(result),
    )


def _first_of(names: list[str]) -> str:
    return f'"{shortened(names[0], 16)}"' + (f" +{len(names) - 1:,}" if len(names) > 1 else "")


def _finding(s: Settings, n: Numbers) -> str:
    accuracy, default = n["accuracy"], percent(n["default_accuracy"])
    if len(n["class_counts"]) == 1:
        return "Every row has the same class, so there is nothing to learn."
    if n["giveaways"]:
        name, alone = next(iter(n["giveaways"].items()))
        return (
            f"Too good to trust: {quoted(name)} alone gets {percent(alone)} right. "
            "Would you know it before you knew the class?"
        )
    if not accuracy:
        return f"A learner must beat the default's {default}. The first is being tested."
    best = max(n["beat_default"] or accuracy, key=accuracy.get)
    low, high = map(percent, n["interval"][best])
    scored = f"{LEARNERS[best]} gets {percent(accuracy[best])} right ({low} to {high})"
    if n["beat_default"]:
        verdict = "By luck alone" if s.shuffle else "Perhaps" if n["id_like"] else "Yes"
        doubt = ", but an id may be helping" if verdict == "Perhaps" else ""
        return f"{verdict}: {scored}, clearly above the default's {default}{doubt}."
    if len(accuracy) < len(s.learners):
        return f"So far, {scored}, against the default's {default}."
    if accuracy[best] > n["default_accuracy"]:
        return f"Not clearly: {scored}, which could be luck beside the default's {default}."
    return f"Not by these learners: at best, {scored}, no more than the default's {default}."


def _notes(s: Settings, result: Result) -> list[str]:
    times = "" if s.repeats == 1 else f", repeated {s.repeats} times"
    set_aside = f"Set aside: {counted(len(result.ignored), 'column')}, listed below."
    return [
        f"{result.numbers['folds']}-fold cross-validation{times}. Whiskers are 95% intervals, "
        "corrected for folds sharing training rows.",
        *unsettled_notes(id for id, score in result.scores.items() if score.unsettled),
        set_aside if result.ignored else "",
        *result.notes,
    ]


def _details(result: Result) -> list[Chart | Table]:
    n = result.numbers
    advice = [
        (name, f"Alone it gets {percent(alone)} right. Ignore it if it follows from the class.")
        for name, alone in n["giveaways"].items()
    ] + [
        (name, "It looks like an id, which says nothing about a new example. Ignore it.")
        for name in n["id_like"]
    ]
    details: list[Chart | Table] = [
        _listing(title, rows)
        for title, rows in (("Columns to check", advice), ("Set aside", [*result.ignored.items()]))
        if rows
    ]
    if n["missing"]:
        gaps = f"Missing values in {counted(len(n['missing']), 'feature')}."
        details.append(Chart(missing_chart(n["missing"]), gaps))
    return details


def _listing(title: str, rows: list[tuple[str, str]]) -> Table:
    if len(rows) > MOST_LISTED:
        title += f" (the first {MOST_LISTED} of {len(rows):,})"
    return Table(title, pd.DataFrame(rows[:MOST_LISTED], columns=["Column", "Why"]))
