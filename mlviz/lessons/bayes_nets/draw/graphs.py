"""Networks as cards and arrows: a classifier's, and one with a belief on each card."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.figures.diagrams import arrow
from mlviz.figures.scene import Area, Label, Line, Mark, Panel, Pick
from mlviz.figures.theme import CLASS_COLORS, FOCUS, INK, MUTED, PAPER, SAMPLE
from mlviz.figures.tiles import card
from mlviz.learners.augmented_bayes import Arrow
from mlviz.lessons.bayes_nets.compute.cases import Cases
from mlviz.lessons.bayes_nets.compute.networks import BayesNet
from mlviz.wording import percent, shortened

PLACES = {
    "flu": (4.6, 5.9),
    "allergy": (9.4, 5.9),
    "fever": (2.3, 1.6),
    "sneezing": (7, 1.6),
    "itching": (11.7, 1.6),
}


def _between(start: shapely.Polygon, end: shapely.Polygon, width: float) -> shapely.Polygon:
    """An arrow from one card's edge to another's."""
    way = shapely.LineString([start.centroid, end.centroid]).difference(
        start.union(end).buffer(0.08)
    )
    return arrow(shapely.get_coordinates(way)[[0, -1]], width)


def classifier_panel(
    cases: Cases, arrows: Sequence[Arrow], tail: int, picks: Sequence[Pick]
) -> Panel:
    """The features stand in a ring around the class, so that any two can be joined."""
    turns = np.pi / 2 - 2 * np.pi * np.arange(len(cases.features)) / 5
    spots = np.column_stack([4.4 * np.cos(turns), 3.3 * np.sin(turns)])
    cards, hub = [card(x, y, 2.7, 0.9, 0.25) for x, y in spots], card(0, 0, 1.35, 0.8, 0.3)
    marks: list[Mark] = [Area(_between(hub, each, 0.06), MUTED, 0.7) for each in cards]
    marks += [Area(_between(cards[a], cards[b], 0.11), FOCUS, 0.95) for a, b in arrows]
    marks += [Area(hub, CLASS_COLORS[1], 0.35), Label(0, 0, "Class", INK, 19, bold=True)]
    for j, (name, shape, pick) in enumerate(zip(cases.features, cards, picks, strict=True)):
        color = FOCUS if j == tail else SAMPLE
        marks.append(Area(shape, color, 0.25, color, 2, pick, name))
        marks.append(Label(spots[j, 0], spots[j, 1], shortened(name, 14), INK, 19, bold=j == tail))
    return Panel("graph", "What depends on what", Box(-5.7, -3.3, 5.7, 3.9), marks)


def beliefs_panel(
    network: BayesNet,
    beliefs: Mapping[str, float],
    usual: Mapping[str, float],
    seen: Mapping[str, bool],
    picks: Mapping[str, Pick],
) -> Panel:
    cards = {id: card(*spot, 4, 2.6, 0.25) for id, spot in PLACES.items()}
    marks: list[Mark] = [
        Area(_between(cards[parent], cards[id], 0.11), INK, 0.75)
        for id, node in network.nodes.items()
        for parent in node.parents
    ]
    for id, (x, y) in PLACES.items():
        color, name, left = FOCUS if id in seen else SAMPLE, network.nodes[id].name, x - 1.55
        words = ("seen: yes" if seen[id] else "seen: no") if id in seen else percent(beliefs[id])
        tick = left + 3.1 * usual[id]
        marks += [
            Area(cards[id], PAPER, 1),
            Area(shapely.box(left, y - 1.05, left + 3.1, y - 0.65), MUTED, 0.25),
            Area(shapely.box(left, y - 1.05, left + 3.1 * beliefs[id], y - 0.65), color, 0.9),
            Line([(tick, y - 1.15), (tick, y - 0.55)], INK, 2),
            Area(cards[id], color, 0.1, color, 3 if id in seen else 1.5, picks[id], name),
            Label(x, y + 0.75, name, INK, 23, bold=True),
            Label(x, y - 0.05, words, INK, 23),
        ]
    return Panel("beliefs", "", Box(0, 0, 14, 7.4), marks)
