"""1-NN and its rivals on each testbed, beside the lecture's figures."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import pandas as pd

from mlviz.data.bundled import bundled
from mlviz.data.dataset import Dataset
from mlviz.experiments.cross_validation import Scores, cross_validate, fold_count, rare_class_note
from mlviz.experiments.suspects import copies, giveaways, id_like
from mlviz.experiments.tables import capped_sample
from mlviz.figures.accuracies import ScoreBar, accuracy_chart
from mlviz.figures.scene import Chart, Table
from mlviz.frame import sources
from mlviz.frame.view import Numbers, View
from mlviz.lessons.testbeds import words
from mlviz.lessons.testbeds.compute import (
    STORED_REPEATS,
    STORED_SEED,
    STORED_SETS,
    stored_scores,
)
from mlviz.lessons.testbeds.settings import NAMES, NONE, TESTBEDS, Settings

LECTURE = {
    "wisconsin": {"1-nn": 0.98, "tree": 0.95, "neural-net": 0.96},
    "heart": {"1-nn": 0.78, "tree": 0.76},
    "tumor": {"1-nn": 0.37, "tree": 0.38},
    "appendicitis": {"1-nn": 0.83, "tree": 0.85, "neural-net": 0.86},
}
APPENDICITIS = "No license is known, so it is not bundled: we only quote the lecture."
LIVE_REPEATS = 2


@dataclass(frozen=True)
class Result:
    scores: Scores
    # By data set: what to call it, and its notes and credit.
    names: Mapping[str, str]
    about: Mapping[str, str]
    notes: tuple[str, ...]
    numbers: Numbers


def run(s: Settings) -> Result:
    sets = {name: bundled(name) for name in TESTBEDS}
    table_rows = {name: len(data.y) for name, data in sets.items()}
    notes: list[str] = []
    if s.data != NONE:
        table = sources.dataset(s)
        sets[s.data], table_rows[s.data] = capped_sample(table, s.seed), len(table.y)
        sample = sets[s.data]
        notes += words.cautions(giveaways(sample), id_like(table), int(copies(sample).sum()))
        notes += sample.notes
    stored = {
        name: {id: stored_scores()[name][id] for id in s.compared if id not in s.own}
        for name in sets
        if s.seed == STORED_SEED and name in STORED_SETS
    }
    names = {name: data.name for name, data in sets.items()}
    about = {name: _about(data, table_rows[name]) for name, data in sets.items()}
    facts = {
        "folds": {name: fold_count(data) for name, data in sets.items()},
        "classes": {name: int(data.y.nunique()) for name, data in sets.items()},
        "commonest_share": {
            name: float(data.y.value_counts(normalize=True).iloc[0]) for name, data in sets.items()
        },
    }

    def result(*computed: Scores) -> Result:
        scores: Scores = {name: {} for name in sets}
        for each in stored, *computed:
            for name, row in each.items():
                scores[name] |= row
        return Result(scores, names, about, tuple(notes), _numbers(scores, list(stored)) | facts)

    live = {name: data for name, data in sets.items() if name not in stored}
    found = cross_validate(live, s.compared, LIVE_REPEATS, s.seed, result) if live else {}
    if not (s.own and stored):
        return result(found)
    # The user's own learners take the very folds that were stored.
    rest, so_far = {name: sets[name] for name in stored}, partial(result, found)
    return so_far(cross_validate(rest, s.own, STORED_REPEATS, STORED_SEED, so_far))


def _about(data: Dataset, table_rows: int) -> str:
    told = [f"{table_rows:,} rows.", rare_class_note(data, table_rows), data.credit]
    return " ".join(filter(None, told))


def _numbers(scores: Scores, stored: list[str]) -> Numbers:
    accuracy = {name: {id: s.accuracy for id, s in row.items()} for name, row in scores.items()}
    return {
        "accuracy": accuracy,
        "interval": {
            name: {id: list(s.interval) for id, s in row.items()} for name, row in scores.items()
        },
        "behind_best": {
            name: max(row.values()) - row["1-nn"] for name, row in accuracy.items() if "1-nn" in row
        },
        "lecture": {name: dict(row) for name, row in LECTURE.items()},
        "repeats": {name: STORED_REPEATS if name in stored else LIVE_REPEATS for name in scores},
        "stored": stored,
    }


def show(s: Settings, result: Result) -> View:
    def bars(name: str) -> list[ScoreBar]:
        row, published = result.scores[name], LECTURE.get(name, {})
        return [ScoreBar(id, NAMES[id], row.get(id), published.get(id)) for id in s.compared]

    groups = [(result.names[name], bars(name)) for name in TESTBEDS]
    unbundled = [(id, LECTURE["appendicitis"].get(id)) for id in s.compared]
    quoted_only = [ScoreBar(id, NAMES[id], None, figure, "") for id, figure in unbundled if figure]
    groups.append(("Appendicitis: lecture only", quoted_only))
    columns = [dict(groups[:2]), dict(groups[2:])]
    lines = 2 * (len(s.compared) + 1)
    charts = [Chart(accuracy_chart(column, lines), _in_words(column)) for column in columns]
    if s.data != NONE:
        further = {result.names[s.data]: bars(s.data)}
        charts.insert(0, Chart(accuracy_chart(further), _in_words(further)))
    return View(
        words.setup(result.numbers),
        charts,
        words.finding(s, result.names, result.numbers),
        [
            *result.notes,
            words.sunken_default(result.numbers),
            words.own_rivals(s, result.numbers),
            words.against_the_lecture(result.numbers),
            "Appendicitis has no known license, so we cannot bundle or rerun it.",
            "Whiskers are 95% intervals, corrected for folds sharing training rows.",
        ],
        [_table(s, result), _credits(result)],
    )


def _in_words(column: Mapping[str, list[ScoreBar]]) -> str:
    return (
        " ".join(
            f"{heading}: {', '.join(f'{bar.name} {bar.text}' for bar in bars if bar.score)}."
            for heading, bars in column.items()
            if any(bar.score for bar in bars)
        )
        or "No accuracy has come in yet."
    )


def _table(s: Settings, result: Result) -> Table:
    def cell(name: str, id: str) -> str:
        parts = []
        if score := result.scores.get(name, {}).get(id):
            low, high = score.interval
            parts.append(f"{100 * score.accuracy:.1f} ({100 * low:.0f}–{100 * high:.0f})")
        if published := LECTURE.get(name, {}).get(id):
            parts.append(f"◆{100 * published:.0f}")
        return " ".join(parts)

    names = {**result.names, "appendicitis": "Appendicitis"}
    rows = [[shown, *(cell(name, id) for id in s.compared)] for name, shown in names.items()]
    return Table(
        "Accuracy in percent: ours (95% interval), and ◆ the lecture's",
        pd.DataFrame(rows, columns=["Data", *(NAMES[id] for id in s.compared)]),
    )


def _credits(result: Result) -> Table:
    rows = [(result.names[name], about) for name, about in result.about.items()]
    rows.append(("Appendicitis", APPENDICITIS))
    return Table("The data sets", pd.DataFrame(rows, columns=["Data", "Notes and credit"]))
