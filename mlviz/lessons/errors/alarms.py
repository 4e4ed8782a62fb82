"""What the parts about one class share: its scores, its names and colors, and the notes on them."""

from dataclasses import dataclass

from mlviz.data.plane import Plane
from mlviz.frame.learner_words import IN_A_SENTENCE, unsettled_note
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.sources import dataset
from mlviz.frame.view import Numbers
from mlviz.lessons.errors.compute.held_out import (
    OnPlane,
    OnTable,
    Scored,
    on_table,
    scored_plane,
    scored_table,
)
from mlviz.lessons.errors.compute.measures import Piles
from mlviz.lessons.errors.draw.sides import Sides
from mlviz.lessons.errors.settings import Settings
from mlviz.wording import capitalized, counted, named

NO_NUMBERS: Numbers = dict.fromkeys(["confusion", "precision", "recall", "auc"])
KINDS = {
    "probability": "",
    "squashed": "{} gives no probabilities, so its own scores are squashed to lie from 0 to 1.",
    "answer": "{} only names a class, so every score is 0 or 1.",
}


@dataclass(frozen=True)
class Alarms:
    scored: Scored
    piles: Piles
    sides: Sides
    # With its test set, if the scores are from a plane.
    plane: Plane | None
    notes: tuple[str, ...]
    numbers: Numbers


def run(settings: Settings) -> Alarms | NothingToLearn:
    positive, plane = settings.sought(), None
    if settings.on_plane:
        plane = settings.plane.with_test_set()
        if lacking := _lacking(settings.plane, plane, positive):
            return lacking
        scored = scored_plane(OnPlane.of(plane), positive, settings.learner)
        names, notes = plane.class_names, plane_notes(plane)
    else:
        table = on_table(dataset(settings), settings.seed)
        if len(table.names) < 2:
            return NothingToLearn(settings.plane, NO_NUMBERS)
        scored = scored_table(table, positive, settings.learner)
        names, notes = table.names, table_notes(table)
    piles = Piles(scored.scores, scored.is_positive)
    counts = piles.confusion(settings.threshold)
    numbers = {
        "confusion": counts._asdict(),
        "precision": counts.precision,
        "recall": counts.recall,
        "false_alarm_rate": counts.false_alarm_rate,
        "accuracy": counts.accuracy,
        "silent_accuracy": len(piles.negative) / sum(counts),
        "auc": piles.auc(),
    }
    learner = IN_A_SENTENCE[settings.learner]
    about = KINDS[scored.kind].format(capitalized(learner))
    stopped = unsettled_note(learner) if scored.unsettled else ""
    sides = Sides.of(names, positive)
    return Alarms(scored, piles, sides, plane, (about, stopped, *notes), numbers)


def _lacking(shown: Plane, plane: Plane, positive: int) -> NothingToLearn | None:
    if not plane.learnable:
        return NothingToLearn(shown, NO_NUMBERS)
    if all(len({*(c == positive)}) == 2 for c in (plane.classes, plane.test_classes)):
        return None
    name = named(plane.class_names[positive])
    need = f"It takes examples that are {name} and others, both to learn from and to test on."
    advice = "Add three of each." if plane.held_out else f"Add {name}, or look for another class."
    return NothingToLearn(shown, NO_NUMBERS, need, advice)


def plane_notes(plane: Plane) -> tuple[str, ...]:
    if plane.held_out:
        return plane.notes
    tested = counted(len(plane.test_points), "test example")
    return f"The learner saw none of the {tested} that it is judged on.", *plane.notes


def table_notes(table: OnTable) -> tuple[str, ...]:
    how = f"Each row is judged by a fit that never saw it, in {table.folds}-fold cross-validation."
    return how, *table.notes


def setup(settings: Settings, alarms: Alarms) -> str:
    learner = capitalized(IN_A_SENTENCE[settings.learner])
    return f"{learner} scores how much each new example looks like {alarms.sides.spoken}."
