"""A search for a rule: the boxes that it weighs, their scores, and the tree that it grows."""

from collections.abc import Sequence

import numpy as np

from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale, named_scale, numbered
from mlviz.figures.scene import Dots, Key, Line, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED
from mlviz.learners.rules.scores import RuleScore
from mlviz.learners.rules.search import Round
from mlviz.lessons.components.draw.search_marks import PLAIN, SHADING_KEY, shading, trail
from mlviz.wording import counted, shortened

# Of the rules that a round keeps, this many of the best are drawn.
MOST_DRAWN = 150
RULE_KEYS = (
    Key("best rule so far", FOCUS, "circle"),
    Key("rule kept", MUTED, "circle"),
    SHADING_KEY,
)


def score(value: float) -> str:
    return f"{value:z.3f}"


def tries(count: int) -> str:
    return counted(count, "try", "tries")


def coverage_panel(rounds: Sequence[Round], evaluate: RuleScore, names: Sequence[str]) -> Panel:
    """Each rule is a spot, placed by the examples of each class that it covers."""
    P, N = rounds[0].best_counts.tolist()
    plot = Plot(
        _covered(names[0], N).with_margins(0.06, 0.06),
        _covered(names[1], P).with_margins(0.04, 0.13),
    )
    if N:
        across, up = np.linspace(0, N, 31), np.linspace(0, P, 31)
        plot.marks += shading(across, up, evaluate(up[:, None], across, P, N))
        plot.label(N, P, "start", anchor="end", shift=(4, 17), **PLAIN)
    kept, bests = rounds[-1].kept_counts[:MOST_DRAWN], np.array([r.best_counts for r in rounds])
    plot.dots(kept[:, 1], kept[:, 0], MUTED)
    trail(plot, bests[:, 1], bests[:, 0])
    plot.dots(0, P, INK, "star", 13)
    plot.label(0, P, "perfect", anchor="start", shift=(-4, 17), **PLAIN)
    return plot.panel("evaluation", "", caption=f"score {score(rounds[-1].score)}")


def _covered(name: str, most: int) -> Scale:
    gap = next(gap for gap in (1, 2, 5, 10, 20, 50) if most <= 6 * gap)
    return Scale(
        f"{shortened(name, 16)} covered", 0, max(most, 1), numbered(range(0, most + 1, gap))
    )


def tree_panel(
    trace: Sequence[Round], done: int, evaluate: RuleScore, max_length: int, title: str
) -> Panel:
    """Rounds up to `done`. Each rule kept is joined to the shorter one that it refines."""
    totals = trace[0].best_counts.tolist()
    scores = [evaluate(*round.kept_counts.T, *totals) for round in trace]
    score_of = {
        tuple(rule): value
        for round, own in zip(trace[:-1], scores, strict=False)
        for rule, value in zip(round.kept.tolist(), own.tolist(), strict=True)
    }
    edges = [
        [(length - 1, score_of[tuple(rule[:-1])]), (length, value)]
        for length in range(1, done + 1)
        for rule, value in zip(
            trace[length].kept[:MOST_DRAWN].tolist(), scores[length], strict=False
        )
    ]
    now = trace[done]
    lineage = [score_of[now.best[:length]] for length in range(len(now.best))] + [now.score]

    drawn = np.concatenate([*(own[:MOST_DRAWN] for own in scores), [trace[-1].score], lineage])
    low, span = drawn.min(), max(np.ptp(drawn), 0.05)
    across = named_scale("Conditions in the rule", range(max_length + 1))
    plot = Plot(across, Scale(title, low, low + span, margins=(0.06, 0.22)))
    few = len(edges) <= 40
    plot.marks += [
        Line(edges, MUTED, 1.5 if few else 1, opacity=0.8 if few else 0.35),
        Dots([end for _, end in edges], MUTED, size=9 if few else 5),
    ]
    trail(plot, range(len(lineage)), lineage)
    for length in range(done + 1):
        count = f"{len(trace[length].kept):,}" if length else "Kept:"
        plot.label(length, low + 1.14 * span, count, rise=0, anchor="middle", **PLAIN)
    return plot.panel("search", "", caption=tries(now.tried))
