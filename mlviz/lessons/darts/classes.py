"""Two classifiers on the same training sets, with their errors split under zero-one loss."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import shapely

from mlviz.figures.scene import Axis, Key, Panel, Scene
from mlviz.figures.theme import FOCUS, INK, VARIANCE
from mlviz.frame.view import Numbers, View
from mlviz.learners.registry import LEARNER_NAMES
from mlviz.lessons.darts import throwing
from mlviz.lessons.darts.compute.frontier_refits import (
    BOX,
    RUNS,
    TEST_POINTS,
    FrontierRefits,
    FrontierTrial,
    refit_frontiers,
    true_frontier,
)
from mlviz.lessons.darts.draw.boards import Scale, Throws, board_panel, frontier_marks
from mlviz.lessons.darts.draw.error_splits import zero_one_panel
from mlviz.lessons.darts.settings import KNOBS, Settings

SLOTS = ("learner1", "learner2")


@dataclass(frozen=True)
class Result:
    refits: Sequence[FrontierRefits]
    truth: shapely.Geometry
    numbers: Numbers


def _trial(s: Settings, id: str) -> FrontierTrial:
    params = tuple((name, getattr(s, knob)) for name, knob in KNOBS.get(id, {}).items())
    return FrontierTrial(id, params, s.data, s.n, s.noise, s.seed)


def run(settings: Settings) -> Result:
    refits = [refit_frontiers(_trial(settings, getattr(settings, slot))) for slot in SLOTS]
    # The test labels are noise-free, so noise has no share in this error.
    terms = [{"noise": 0.0, **asdict(each.zero_one)} for each in refits]
    numbers: Numbers = dict(terms[0])
    for slot, each, split in zip(SLOTS, refits, terms, strict=True):
        numbers[slot] = split | {"errors": (each.board.misses**2).round(6).tolist()}
    return Result(refits, true_frontier(settings.data, settings.noise), numbers)


def show(settings: Settings, result: Result) -> View:
    shown = throwing.throws(settings, min(settings.thrown, RUNS))
    boards = [each.board for each in result.refits]
    ring = 0.1 if max(abs(board.darts).max() for board in boards) < 0.6 else 0.2
    scale = Scale.shared_by(boards, ring)
    widest = max(each.zero_one.error + each.zero_one.lucky for each in result.refits)
    panels = []
    for slot, each in zip(SLOTS, result.refits, strict=True):
        marks = frontier_marks(each, result.truth, shown)
        name, axes = LEARNER_NAMES[each.trial.learner], (Axis("x"), Axis("y"))
        panels += [
            board_panel(f"board-{slot}", name, each.board, scale, shown),
            Panel(f"fits-{slot}", "Its frontiers", BOX, marks, axes, fitted=settings.n),
            zero_one_panel(f"split-{slot}", each.zero_one, widest),
        ]
    legend = [Key("true frontier", INK, "dash"), Key("one fit", VARIANCE, "circle")]
    if shown.picked is not None:
        legend.append(Key(f"dart {settings.dart}", FOCUS))
    scene = Scene(
        panels,
        "Two classifiers, each with a dartboard, the frontiers behind it and its error split.",
        legend,
        buttons=throwing.buttons(shown, RUNS),
        columns=3,
    )
    setup = f"Two classifiers, refitted on the same {RUNS} training sets. Click a dart to see one."
    return View(setup, scene, _finding(settings, result, shown), _notes(settings, result, scale))


def _finding(settings: Settings, result: Result, shown: Throws) -> str:
    first, second = (LEARNER_NAMES[getattr(settings, slot)] for slot in SLOTS)
    one, two = (result.numbers[slot] for slot in SLOTS)
    if shown.picked is not None:
        return (
            f"Dart {settings.dart} misclassifies {one['errors'][shown.picked]:.1%} of the test "
            f"points ({first}), and {two['errors'][shown.picked]:.1%} ({second})."
        )

    def words(name: str, split: Numbers) -> str:
        net = f"{split['variance']:.1%}".replace("-0.0%", "0.0%").replace("-", "−")
        return f"{name} has {split['bias']:.1%} bias and {net} net variance."

    return f"{words(first, one)} {words(second, two)}"


def _notes(settings: Settings, result: Result, scale: Scale) -> list[str]:
    notes = [
        f"The bars score all {RUNS} fits on {TEST_POINTS:,} test examples with noise-free labels, "
        "so there is no noise term. Bias is the share on which most fits are wrong. A fit that "
        "strays from the rest hurts where they are right, and helps where they are wrong; net "
        "variance is the difference.",
        "The boards take the classes as 0 and 1 under squared loss, which splits the same error "
        f"differently. {throwing.placement(scale.ring)}",
    ]
    if "knn" in (settings.learner1, settings.learner2) and settings.k > settings.n:
        notes.append(f"k is limited to the {settings.n} examples there are.")
    notes += throwing.off_board(sum(scale.beyond(each.board).sum() for each in result.refits))
    notes += [
        f"{LEARNER_NAMES[each.trial.learner]} used up its steps in {count} of its fits."
        for each in result.refits
        if (count := sum(fit.unsettled for fit in each.fits))
    ]
    return notes
