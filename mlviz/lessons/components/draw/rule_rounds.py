"""A search for a rule: the boxes that it weighs, their scores, and the tree that it grows."""

from collections.abc import Sequence

import numpy as np
import shapely

from mlviz.figures.scene import Axis, Dots, Key, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED
from mlviz.geometry.box import NOTHING, Box
from mlviz.learners.rules.rule_set import Condition
from mlviz.learners.rules.scores import RuleScore
from mlviz.learners.rules.search import Round
from mlviz.lessons.components.draw.score_shading import shading

# Of the rules that a round keeps, this many of the best are drawn.
MOST_DRAWN = 150
RULE_KEYS = (Key("best rule so far", FOCUS, "circle"), Key("rule kept", MUTED, "circle"))


def rule_shape(rule: Sequence[Condition], box: Box) -> shapely.Geometry:
    low, high = list(box[:2]), list(box[2:])
    for j, threshold, above in rule:
        if above:
            low[j] = max(low[j], threshold)
        else:
            high[j] = min(high[j], threshold)
    return shapely.box(*low, *high) if low[0] < high[0] and low[1] < high[1] else NOTHING


def coverage_panel(rounds: Sequence[Round], evaluate: RuleScore, names: Sequence[str]) -> Panel:
    """Each rule is a spot, placed by the examples of each class that it covers."""
    P, N = rounds[0].best_counts.tolist()
    wide = max(N, 1)
    across, up = np.linspace(0, N, 31), np.linspace(0, P, 31)
    bests = np.array([round.best_counts[::-1] for round in rounds])
    marks: list[Mark] = [
        *(shading(across, up, evaluate(up[:, None], across, P, N)) if N else []),
        Dots(rounds[-1].kept_counts[:MOST_DRAWN, ::-1], MUTED, size=9),
        *([Line(bests, FOCUS, 2.5)] if len(bests) > 1 else []),
        Dots(bests, FOCUS, size=7),
        Dots(bests[-1], FOCUS, size=15),
        Dots([(0, P)], INK, "star", 13),
        Label(0, P, "perfect", size=17, anchor="start", shift=(-4, 17)),
        Label(N, P, "start" if N else "", size=17, anchor="end", shift=(4, 17)),
    ]
    box = Box(-0.06 * wide, -0.04 * P, 1.06 * wide, 1.13 * P)
    axes = (
        Axis(f"{names[0][:16]} covered", ticks=_whole_ticks(N)),
        Axis(f"{names[1][:16]} covered", ticks=_whole_ticks(P)),
    )
    return Panel("evaluation", "", box, marks, axes, "free")


def _whole_ticks(most: int) -> dict[float, str]:
    gap = next(gap for gap in (1, 2, 5, 10, 20, 50) if most <= 6 * gap)
    return {count: str(count) for count in range(0, most + 1, gap)}


def tree_panel(
    trace: Sequence[Round], done: int, evaluate: RuleScore, max_length: int, title: str
) -> Panel:
    """Rounds up to `done`. Each rule kept is joined to the shorter one that it refines."""
    totals = trace[0].best_counts.tolist()
    scores = [evaluate(*round.kept_counts.T, *totals) for round in trace]
    score_of = {
        tuple(rule): score
        for round, own in zip(trace[:-1], scores, strict=False)
        for rule, score in zip(round.kept.tolist(), own.tolist(), strict=True)
    }
    edges = [
        [(length - 1, score_of[tuple(rule[:-1])]), (length, score)]
        for length in range(1, done + 1)
        for rule, score in zip(
            trace[length].kept[:MOST_DRAWN].tolist(), scores[length], strict=False
        )
    ]
    now = trace[done]
    lineage = [score_of[now.best[:length]] for length in range(len(now.best))] + [now.score]
    best = np.array(list(enumerate(lineage)))

    drawn = np.concatenate([*(own[:MOST_DRAWN] for own in scores), [trace[-1].score], lineage])
    low, span = drawn.min(), max(np.ptp(drawn), 0.05)
    box = Box(-0.4, low - 0.06 * span, max_length + 0.5, low + 1.22 * span)
    few = len(edges) <= 40
    marks: list[Mark] = [
        Line(edges, MUTED, 1.5 if few else 1, opacity=0.8 if few else 0.35),
        Dots([end for _, end in edges], MUTED, size=9 if few else 5),
        *([Line(best, FOCUS, 3)] if len(best) > 1 else []),
        Dots(best, FOCUS, size=7),
        Dots(best[-1], FOCUS, size=15),
    ]
    for length in range(1, done + 1):
        marks.append(Label(length, low + 1.14 * span, f"{len(trace[length].kept):,}", size=17))
    marks.append(Label(-0.3, low + 1.14 * span, "Kept:", size=17, anchor="start"))
    ticks = {float(length): str(length) for length in range(max_length + 1)}
    axes = Axis("Conditions in the rule", ticks=ticks), Axis(title)
    return Panel("search", "", box, marks, axes, "free")
