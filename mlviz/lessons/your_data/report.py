"""A table's facts, and whether any learner beats its default accuracy."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlencode

import numpy as np
import pandas as pd

from mlviz.data.dataset import WIDE, Dataset
from mlviz.experiments.cross_validation import (
    Score,
    Scores,
    cross_validate,
    fold_count,
    rare_class_note,
)
from mlviz.experiments.pool import at_once, gather
from mlviz.experiments.suspects import copies, giveaways, id_like
from mlviz.experiments.tables import capped_sample
from mlviz.figures.accuracies import ScoreBar, accuracy_chart, mark_default, warn
from mlviz.figures.scene import Chart, Table
from mlviz.frame import sources
from mlviz.frame.learner_words import IN_A_SENTENCE, unsettled_note
from mlviz.frame.view import Numbers, Onward, View
from mlviz.lessons.your_data import words
from mlviz.lessons.your_data.compute import clear_winners, digits_beside, luck, rare_class
from mlviz.lessons.your_data.confusion import confusion_table
from mlviz.lessons.your_data.draw import FEWEST_LINES, class_chart, missing_chart
from mlviz.lessons.your_data.settings import LEARNERS, Settings
from mlviz.wording import counted, named, percent

MOST_LISTED = 30


@dataclass(frozen=True)
class Result:
    name: str
    scores: Mapping[str, Score]
    finished: bool
    ignored: Mapping[str, str]
    notes: tuple[str, ...]
    numbers: Numbers


def run(s: Settings) -> Result:
    whole_table = sources.dataset(s)
    data = capped_sample(whole_table, s.seed)
    if s.shuffle:
        order = np.random.default_rng(s.seed).permutation(len(data.y))
        data = replace(data, y=data.y.iloc[order].set_axis(data.y.index))
    facts = _facts(whole_table) | {"tested_rows": len(data.y), "folds": fold_count(data)}
    # Only luck can tie a feature, or a row's copy, to shuffled classes.
    runner = gather if data.X.shape[1] > WIDE else at_once
    [(copied, alone)] = [(0, {})] if s.shuffle else runner(_suspects, [(data,)])
    facts |= {"copied_rows": copied, "giveaways": alone}
    facts |= {"tested_classes": sorted(set(data.y.astype(str)))}
    default = facts["default_accuracy"]
    notes = (*data.notes, rare_class_note(data, facts["rows"]), data.credit)

    def result(by_set: Scores, finished: bool = False) -> Result:
        scores = by_set[s.data]
        chances = {
            id: luck(score.accuracy, default, len(data.y), len(s.learners))
            for id, score in scores.items()
        }
        measured = {
            "accuracy": {id: score.accuracy for id, score in scores.items()},
            "interval": {id: list(score.interval) for id, score in scores.items()},
            "confusion": {id: np.asarray(score.confusion).tolist() for id, score in scores.items()},
            "luck": chances,
            "beat_default": clear_winners(scores, chances, default),
        }
        return Result(data.name, scores, finished, data.ignored, notes, facts | measured)

    scores = cross_validate({s.data: data}, s.learners, s.repeats, s.seed, result)
    return result(scores, finished=True)


def _suspects(data: Dataset) -> tuple[int, dict[str, float]]:
    return int(copies(data).sum()), giveaways(data)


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
        "numeric_target": data.measure is not None,
    }


def show(s: Settings, result: Result) -> View:
    n = result.numbers
    finding, warnings = words.finding(s, n, result.finished), words.warnings(n)
    default = n["default_accuracy"]
    digits = digits_beside(default)
    bars = [ScoreBar(id, LEARNERS[id], result.scores.get(id), digits=digits) for id in s.learners]
    accuracies = accuracy_chart({"": bars}, FEWEST_LINES)
    mark_default(accuracies, default, f"Default: {percent(default, digits)}")
    if warnings:
        warn(accuracies, warnings)
    return View(
        words.setup(s, result.name, n),
        [
            Chart(class_chart(n["class_counts"]), words.balance(n)),
            Chart(accuracies, " ".join(["Accuracy by learner.", finding, *warnings])),
        ],
        finding,
        _notes(s, result),
        _details(result),
        onward=_onward(s, n),
    )


def _onward(s: Settings, n: Numbers) -> list[Onward]:
    links, kept = [], {name: value for name, value in s.link().items() if name == "seed"}
    address = urlencode({"data": s.data, **kept})
    if (rare := rare_class(n["class_counts"])) and not s.shuffle:
        label = f"{named(rare)} is rare: is accuracy the right score?"
        place = n["tested_classes"].index(rare) + 1
        links.append(Onward(label, f"errors?{address}&positive={place}"))
    if n["numeric_target"]:
        links.append(Onward("Predict the number itself", f"regression?{address}"))
    return links


def _notes(s: Settings, result: Result) -> list[str]:
    n = result.numbers
    sample = " on a sample of the rows" if n["tested_rows"] < n["rows"] else ""
    unsettled = [IN_A_SENTENCE[id] for id, score in result.scores.items() if score.unsettled]
    times = "" if s.repeats == 1 else f", repeated {s.repeats} times"
    set_aside = f"Set aside: {counted(len(result.ignored), 'column')}, listed below."
    return [
        f"{n['folds']}-fold cross-validation{sample}{times}. Whiskers are 95% intervals, "
        "corrected for folds sharing training rows.",
        "" if s.repeats == 1 else "A confusion matrix counts each row once in each repeat.",
        *(unsettled_note(name, "in at least one fold") for name in unsettled),
        words.COPIES if n["copied_rows"] else "",
        set_aside if result.ignored else "",
        *result.notes,
    ]


def _details(result: Result) -> list[Chart | Table]:
    n = result.numbers
    advice = words.advice(n)
    details: list[Chart | Table] = [
        _listing(title, rows)
        for title, rows in (("Columns to check", advice), ("Set aside", [*result.ignored.items()]))
        if rows
    ]
    if n["missing"]:
        gaps = f"Missing values in {counted(len(n['missing']), 'feature')}."
        details.append(Chart(missing_chart(n["missing"]), gaps))
    if result.finished and len(names := n["tested_classes"]) > 1:
        details += [confusion_table(LEARNERS[id], names, own) for id, own in n["confusion"].items()]
    return details


def _listing(title: str, rows: list[tuple[str, str]]) -> Table:
    if len(rows) > MOST_LISTED:
        title += f" (the first {MOST_LISTED} of {len(rows):,})"
    return Table(title, pd.DataFrame(rows[:MOST_LISTED], columns=["Column", "Why"]))
