"""The mixes that search for rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import shapely
from sklearn.base import clone

from mlviz.data.plane import Plane
from mlviz.errors import InputError
from mlviz.figures.planes import region_marks
from mlviz.figures.scene import Area, Line, Stepper
from mlviz.figures.theme import FOCUS, MUTED
from mlviz.frame.view import Numbers, View
from mlviz.learners.rules.rule_set import RuleSet, covers
from mlviz.learners.rules.scores import RULE_SCORES
from mlviz.learners.rules.search import Round, conjunctions
from mlviz.lessons.components import rule_words as words
from mlviz.lessons.components.draw.rule_rounds import (
    MOST_DRAWN,
    RULE_KEYS,
    coverage_panel,
    tree_panel,
)
from mlviz.lessons.components.mix_view import (
    SETUP,
    accuracies,
    frontier_panel,
    mix_scene,
)
from mlviz.lessons.components.settings import END, Settings
from mlviz.wording import named

# Four conditions close a box.
MAX_LENGTH, MAX_RULES, BOXES_DRAWN = 4, 6, 10
SCORE_NAMES = {"accuracy": "Accuracy", "precision-recall": "F1", "information-gain": "Bits gained"}


@dataclass(frozen=True)
class Result:
    model: RuleSet
    numbers: Numbers


def run(settings: Settings) -> Result:
    """Raises InputError if branch-and-bound is past its limit."""
    plane = settings.plane
    model = RuleSet(
        settings.optimizer,
        settings.width,
        settings.evaluation,
        MAX_LENGTH,
        MAX_RULES,
        settings.thresholds,
    ).fit(plane.points, plane.classes)
    train, first = model.predict(plane.points), model.traces_[0][-1]
    unfinished = len(model.rules_) == MAX_RULES and (train < plane.classes).any()
    numbers = accuracies(plane, train, model.predict(plane.test_points)) | {
        "ending": "out of budget" if unfinished else "finished",
        "rules": [words.in_words(rule, plane) for rule in model.rules_],
        "tried": model.tried_,
        "first_tried": first.tried,
        "first_score": first.score,
        "best_score": _best_score(model, plane),
        # For each search, its best rule after each round.
        "rounds": [
            [{"score": round.score, "covers": round.best_counts.tolist()} for round in trace]
            for trace in model.traces_
        ],
        "conjunctions": conjunctions(len(model.conditions_), MAX_LENGTH),
    }
    return Result(model, numbers)


def _best_score(model: RuleSet, plane: Plane) -> float | None:
    """The best that a first rule can score, if branch-and-bound will take the question on."""
    if model.search != "branch-and-bound":
        model = clone(model).set_params(search="branch-and-bound", max_rules=1)
        try:
            model.fit(plane.points, plane.classes)
        except InputError:
            return None
    return model.traces_[0][-1].score


def show(settings: Settings, result: Result) -> View:
    model, plane = result.model, settings.plane
    box, evaluate = plane.box, RULE_SCORES[settings.evaluation]
    steps = [(r, done) for r, trace in enumerate(model.traces_) for done in range(len(trace))]
    finished = settings.step >= len(steps)
    # At the end, the side panels go back to the first search, which the finding is about.
    r, done = (0, len(model.traces_[0]) - 1) if finished else steps[settings.step]
    trace, now = model.traces_[r], model.traces_[r][done]

    def shape(conjunction: Sequence[int]) -> shapely.Geometry:
        return box.meeting(model.conditions_[i] for i in conjunction)

    rules = model.rules_ if finished else model.rules_[:r]
    covered = shapely.union_all([box.meeting(rule) for rule in rules])
    regions = {0: box.polygon.difference(covered), 1: covered}
    marks = region_marks({c: area for c, area in regions.items() if area.area > 0}, 2.5)
    if not finished:
        marks += [Line(shape(rule), MUTED, 1.5) for rule in now.kept[:BOXES_DRAWN]]
    marks.append(Area(shape(now.best), FOCUS, 0 if finished else 0.15, FOCUS, 3.5))

    score_name = SCORE_NAMES[settings.evaluation]
    knob = "width" if settings.optimizer == "beam" else None
    panels = [
        frontier_panel(plane, marks, covers(plane.points, rules)),
        coverage_panel(trace[: done + 1], evaluate, plane.class_names),
        replace(tree_panel(trace, done, evaluate, MAX_LENGTH, score_name), knob=knob),
    ]
    caption = f"Rule {r + 1}, round {done}" if done else f"Rule {r + 1}: no conditions"
    if finished:
        caption = "Done; rule 1 is in pink" if rules else "Done; no rule helps"
    elif r == len(model.rules_) and done == len(trace) - 1:
        caption = f"Rule {r + 1} would not help"
    stepper = Stepper("step", [*range(len(steps)), END], caption, seconds=1)
    names = [named(name) for name in plane.class_names]
    if finished:
        finding = words.outcome(settings, result.numbers)
    else:
        finding = words.under_way(result.numbers, r, done, names)
    scene = mix_scene(settings.mix, panels, finding, legend=RULE_KEYS, stepper=stepper)
    notes = _notes(result, len(rules), names[1], trace[: done + 1], not finished)
    if len(now.best) < len(trace) - 1 and not now.best_counts[1]:
        notes.append(
            f"The pink rule covers no {names[0]}, so another condition cannot improve it. "
            "Later rounds build only on rules that might beat it."
        )
    return View(SETUP, scene, finding, notes)


def _notes(result: Result, rules: int, name: str, shown: Sequence[Round], boxes: bool) -> list[str]:
    """Of the first `rules` rules, and of the rounds that are `shown`."""
    numbers = result.numbers
    notes = [words.rule_list(numbers["rules"][:rules], name)] if rules else []
    if boxes and len(shown[-1].kept) > BOXES_DRAWN:
        notes.append(f"Of the rules that this round keeps, the best {BOXES_DRAWN} get a box.")
    if any(len(round.kept) > MOST_DRAWN for round in shown):
        notes.append(f"Of the rules that a round keeps, the best {MOST_DRAWN} get a dot.")
    if shown[-1].tried > numbers["conjunctions"]:
        notes.append("A beam can reach one conjunction by several routes, and each is a try.")
    return notes
