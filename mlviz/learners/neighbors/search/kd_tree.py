"""The k-d tree: halve the examples again and again, then skip the halves that are too far."""

import math
from collections import deque
from dataclasses import dataclass
from typing import Any

from mlviz.learners.neighbors.search.trace import ROUNDING, Point, Search, as_points

LEAF_SIZE = 3


@dataclass(eq=False)
class Node:
    """A cell, from its `low` corner to its `high` one, and the examples in it."""

    examples: list[int]
    low: Point
    high: Point
    depth: int = 0
    # Unless it is a leaf, it is cut where `feature` equals `threshold`: below, then above.
    feature: int = 0
    threshold: float = math.nan
    # Whether the examples spread just as widely along another feature.
    tied: bool = False
    children: tuple["Node", ...] = ()


def _moved(point: Point, feature: int, value: float) -> Point:
    return (*point[:feature], value, *point[feature + 1 :])


class KDTree:
    def __init__(self, examples: Any, leaf_size: int = LEAF_SIZE) -> None:
        self.points = as_points(examples)
        d = len(self.points[0])
        self.root = Node(list(range(len(self.points))), (-math.inf,) * d, (math.inf,) * d)
        # The nodes that were split, in order: the record of the building.
        self.splits: list[Node] = []
        waiting = deque([self.root])
        while waiting:
            node = waiting.popleft()
            if len(node.examples) > leaf_size:
                self._split(node)
                waiting.extend(node.children)

    def _split(self, node: Node) -> None:
        """Cuts at the median of the first feature along which the examples spread widest."""
        columns = zip(*(self.points[example] for example in node.examples), strict=True)
        spreads = [max(column) - min(column) for column in columns]
        if max(spreads) == 0:
            return  # No cut can part examples that share one spot.
        wide = max(spreads) * (1 - ROUNDING)
        feature, *others = (j for j, spread in enumerate(spreads) if spread >= wide)
        ordered = sorted(node.examples, key=lambda example: self.points[example][feature])
        below, above = ordered[: len(ordered) // 2], ordered[len(ordered) // 2 :]
        threshold = (self.points[below[-1]][feature] + self.points[above[0]][feature]) / 2
        node.feature, node.threshold, node.tied = feature, threshold, bool(others)
        node.children = (
            Node(below, node.low, _moved(node.high, feature, threshold), node.depth + 1),
            Node(above, _moved(node.low, feature, threshold), node.high, node.depth + 1),
        )
        self.splits.append(node)

    def search(self, query: Any) -> Search:
        search = Search(self.points, query)
        self._visit(self.root, search.query, search)
        return search

    def _visit(self, node: Node, closest: Point, search: Search) -> None:
        """`closest` is the spot of the node's cell that is closest to the query."""
        if not node.children:
            search.measure(node.examples)
            search.record("measure", node)
            return
        below, above = node.children
        is_below = search.query[node.feature] <= node.threshold
        near, far = (below, above) if is_below else (above, below)
        search.record("descend", near)
        self._visit(near, closest, search)

        # The far cell begins at the cut, so its closest spot lies on the cut.
        closest = _moved(closest, node.feature, node.threshold)
        if search.reaches(math.dist(search.query, closest)):
            search.record("cross", far)
            self._visit(far, closest, search)
        else:
            search.record("prune", far)
