"""True rules on the left, and on the right the learned rule most like each."""

import math
from collections.abc import Sequence

import shapely

from mlviz.data.box import Box
from mlviz.figures.scene import Area, Key, Label, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, learner_style
from mlviz.learners.c45.table import Condition
from mlviz.lessons.learning_curves.compute.rule_matching import Match

# A line holds this many conditions, and a page this many lines, even on a phone.
SLOTS, LINES = 6, 13
PADDING = 0.5
FOUND = learner_style("rules")[0]
LEGEND = (
    Key("Shared", INK, "square"),
    Key("Missed", MUTED, "square"),
    Key("Added", FOCUS, "square"),
    Key("Exact", FOUND, "area"),
)

# The rules on a page: each one's place in the list, and its height in lines.
Page = dict[int, float]


def pages(steps: Sequence[Sequence[Match]]) -> list[Page]:
    """Gives a rule the room that it needs at any step, so that stepping never moves it."""
    found: list[Page] = [{}]
    for place, over_steps in enumerate(zip(*steps, strict=True)):
        longest = max(len(r.conditions) for m in over_steps for r in (m.true, m.learned) if r)
        height = math.ceil(longest / SLOTS) + PADDING
        if found[-1] and sum(found[-1].values()) + height > LINES:
            found.append({})
        found[-1][place] = height
    return found


def rule_panels(matches: Sequence[Match], page: Page, size: int) -> list[Panel]:
    true_marks: list[Mark] = []
    learned_marks: list[Mark] = []
    top = 0.0
    for place, height in page.items():
        match, middle = matches[place], top - height / 2
        band = shapely.box(-0.6, top - height + 0.08, SLOTS, top - 0.08)
        for marks in (true_marks, learned_marks):
            marks.append(Area(band, FOUND, 0.25) if match.exact else Area(band, MUTED, 0.07))
            marks.append(Label(-0.3, middle, str(place + 1), MUTED, 15))
        true, learned = match.true.conditions, match.learned.conditions if match.learned else ()
        both = [c for c in true if c in learned]
        true_marks += _words(true, both, MUTED, middle)
        learned_marks += _words(both + [c for c in learned if c not in true], both, FOCUS, middle)
        if not learned:
            learned_marks.append(Label(0.1, middle, "nothing like it", MUTED, 20, "start"))
        top -= height
    box = Box(-0.6, min(top, -7), SLOTS, 0)
    span = " to ".join(str(place + 1) for place in sorted({min(page), max(page)}))
    caption = f"{span} of {len(matches)}, shortest first" if matches[1:] else ""
    return [
        Panel("true", "True rules", box, true_marks, aspect="free", caption=caption),
        Panel("rules", "Closest learned rule", box, learned_marks, aspect="free", fitted=size),
    ]


def _words(
    conditions: Sequence[Condition], both: Sequence[Condition], otherwise: str, middle: float
) -> list[Label]:
    first_line = middle + (math.ceil(len(conditions) / SLOTS) - 1) / 2
    return [
        Label(
            i % SLOTS + 0.5,
            first_line - i // SLOTS,
            f"{c.name}={c.value}",
            INK if c in both else otherwise,
            size=20,
            bold=c in both,
        )
        for i, c in enumerate(conditions)
    ]
