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
from mlviz.learners.rules.rule_set import Condition, RuleSet, covers
from mlviz.learners.rules.scores import RULE_SCORES
from mlviz.learners.rules.search import TIE, conjunctions
from mlviz.lessons.components.draw.rule_rounds import (
    MOST_DRAWN,
    RULE_KEYS,
    coverage_panel,
    tree_panel,
)
from mlviz.lessons.components.mix_view import SETUP, accuracies, frontier_panel, mix_scene, scored
from mlviz.lessons.components.settings import END, Settings
from mlviz.wording import counted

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
        "rules": [_in_words(rule, plane) for rule in model.rules_],
        "tried": model.tried_,
        "first_tried": first.tried,
        "first_score": first.score,
        "best_score": _best_score(model, plane),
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


def _in_words(rule: Sequence[Condition], plane: Plane) -> str:
    tests = (
        f"{plane.features[j].name} {'>' if above else '≤'} {plane.features[j].in_units(cut):.4g}"
        for j, cut, above in rule
    )
    return " and ".join(tests) or "always"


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
        caption = "Done; rule 1 is in pink"
    elif r == len(model.rules_) and done == len(trace) - 1:
        caption = f"Rule {r + 1} would not help"
    stepper = Stepper("step", [*range(len(steps)), END], caption, seconds=1)
    finding = _finding(settings, result.numbers)
    scene = mix_scene(settings.mix, panels, finding, legend=RULE_KEYS, stepper=stepper)
    return View(SETUP, scene, finding, _notes(plane, result))


def _finding(settings: Settings, numbers: Numbers) -> str:
    score, best = numbers["first_score"], numbers["best_score"]
    finding = (
        f"For its first rule, {settings.mix.names[2].lower()} tried {numbers['first_tried']:,} of "
        f"{counted(numbers['conjunctions'], 'conjunction')}"
    )
    if best is None:
        finding += "."
    elif score < best - TIE:
        finding += f" and missed the best: {score:.3f} against {best:.3f}."
    else:
        finding += " and found the best."
    count = len(numbers["rules"])
    if numbers["ending"] == "out of budget":
        return f"{finding} It ran out of its budget of {count} rules, and gets {scored(numbers)}."
    return f"{finding} With {counted(count, 'rule')}, it gets {scored(numbers)}."


def _notes(plane: Plane, result: Result) -> list[str]:
    first, second = plane.class_names
    if rules := " OR ".join(f"({rule})" for rule in result.numbers["rules"]):
        notes = [f"Say {second} if {rules}."]
    else:
        notes = [f"The best rule found covers no more {second} than {first}, so none is kept."]
    most_kept = max(len(round.kept) for trace in result.model.traces_ for round in trace)
    if most_kept > BOXES_DRAWN:
        dots = f", and the best {MOST_DRAWN} as dots" if most_kept > MOST_DRAWN else ""
        notes.append(
            f"Of the rules that a round keeps, the best {BOXES_DRAWN} are drawn as boxes{dots}."
        )
    return notes
