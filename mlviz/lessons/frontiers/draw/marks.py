"""What is drawn of a learner on the plane, and the legend for it."""

from collections.abc import Iterator, Mapping, Sequence

from sklearn.svm import SVC

from mlviz.data.plane import Plane
from mlviz.experiments.comparison import Fit
from mlviz.figures.planes import class_areas, class_dots, examples, ring_size
from mlviz.figures.scene import Area, Dots, Key, Label, Line, Mark
from mlviz.figures.theme import DASHES, FOCUS, INK, MUTED, PAPER, learner_style
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders, uncovered
from mlviz.learners.registry import LEARNER_NAMES
from mlviz.lessons.frontiers.compute.agreement import unanimous
from mlviz.lessons.frontiers.compute.confidence import LEVELS
from mlviz.lessons.frontiers.compute.panels import Work
from mlviz.lessons.frontiers.slots import Slot
from mlviz.wording import percent

SUPPORT_KEY = Key("support vector", INK, "ring")
MARGIN_KEY = Key("margin's edge", INK, "dot")
TRUTH_KEY = Key("true frontier", INK, "dash")
TEST_KEYS = [Key("test example", MUTED, "circle"), Key("test mistake", FOCUS, "x")]
# More rings than this are drawn fainter, or they would blot out the picture.
CLEAR_RINGS = 60


def work_marks(plane: Plane, work: Work, tests: bool, under: Sequence[Mark]) -> list[Mark]:
    fit = work.fit
    marks = class_areas(fit.regions, 0.07 if work.shading else 0.22)
    for layer in work.shading.layers if work.shading else ():
        marks += class_areas(layer, 0.12)
    if work.margin is not None:
        rim = plane.box.polygon.buffer(-1e-6 * plane.box.size.min())
        marks += [] if work.shading else [Area(work.margin, PAPER, 0.62)]
        marks.append(Line(work.margin.boundary.intersection(rim), width=1.8, dash="dot"))
    marks += [*under, Line(borders(fit.regions), width=1.8)]
    if tests:
        marks += class_dots(plane.test_points, plane.test_classes, 3.5, opacity=0.65)
    marks.append(examples(plane))
    if isinstance(fit.model, SVC):
        support = plane.points[fit.model.support_]
        size = min(14, ring_size(len(plane.points), panels=4))
        opacity = round(0.7 * min(1, (CLEAR_RINGS / len(support)) ** 0.5), 2)
        marks.append(Dots(support, size=size, hollow=True, opacity=opacity))
    if tests:
        marks.append(Dots(plane.test_points[fit.test_wrong], FOCUS, "x", 9))
    return marks


def tag(plane: Plane, text: str) -> list[Mark]:
    box = plane.box
    return (
        [Label(box.x_min, box.y_min, text, size=14, anchor="start", shift=(6, 11))] if text else []
    )


def truth_mark(truth: Regions) -> Line:
    return Line(borders(truth), width=2, dash="dash")


def legend(plane: Plane, works: Mapping[Slot, Work], tests: bool) -> list[Key]:
    keys = [SUPPORT_KEY] * any(isinstance(work.fit.model, SVC) for work in works.values())
    keys += [MARGIN_KEY] * any(work.margin is not None for work in works.values())
    keys += _shading_keys(works)
    return keys + TEST_KEYS * bool(tests and works and len(plane.test_points))


def _shading_keys(works: Mapping[Slot, Work]) -> Iterator[Key]:
    kinds = {slot.id: work.shading.kind for slot, work in works.items() if work.shading}
    for kind in dict.fromkeys(kinds.values()):
        steps = (
            percent(level) if kind == "probability" else f"{level:g}" for level in LEVELS[kind]
        )
        label = f"{kind} ≥ {', '.join(steps)}"
        if len(set(kinds.values())) > 1:
            scored = ", ".join(LEARNER_NAMES[id] for id in kinds if kinds[id] == "score")
            label += f" ({scored})" if kind == "score" else " (the others)"
        yield Key(label, MUTED, "ramp")


def _styles(slots: Sequence[Slot]) -> list[tuple[str, str]]:
    """Each learner's usual line, unless an earlier panel has taken that."""
    styles: list[tuple[str, str]] = []
    for slot in slots:
        color, usual = learner_style(slot.id)
        styles.append(next((color, d) for d in (usual, *DASHES) if (color, d) not in styles))
    return styles


def overlay_marks(plane: Plane, fits: Mapping[Slot, Fit], agreed: Regions) -> list[Mark]:
    agreed = agreed if len(fits) > 1 else next(iter(fits.values())).regions
    split = ~unanimous([fit.test_predictions for fit in fits.values()])
    lines = zip(fits.values(), _styles(list(fits)), strict=True)
    return [
        *class_areas(agreed, opacity=0.12),
        Area(uncovered(plane.box, agreed), MUTED, 0.35),
        *(Line(borders(fit.regions), color, 3, dash) for fit, (color, dash) in lines),
        examples(plane),
        Dots(plane.test_points[split], FOCUS, "x", 10),
    ]


def overlay_legend(slots: Sequence[Slot], tested: bool) -> list[Key]:
    return [
        *(Key(slot.name, *style) for slot, style in zip(slots, _styles(slots), strict=True)),
        Key("they disagree", MUTED, "area"),
        *([Key("test example they split on", FOCUS, "x")] if tested else []),
    ]
