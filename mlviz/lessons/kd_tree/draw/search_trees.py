"""A k-d tree drawn as a tree, with each leaf's examples hanging under it."""

from collections.abc import Collection, Sequence
from typing import Any

from mlviz.figures.bars import UNIT
from mlviz.figures.diagrams import Place, tree_places
from mlviz.figures.scene import Dots, Label, Line, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, FOCUS, INK, MUTED, SAMPLE
from mlviz.learners.neighbors.search.kd_tree import KDTree, Node
from mlviz.learners.neighbors.search.trace import Step

TOP, BOTTOM, HANGING = 0.9, 0.25, 0.19
# Deeper cuts have no room for their labels.
LABELED_LEVELS = 3


def _under(node: Node) -> dict[Node, Place]:
    """The node and all below it, leaves from left to right."""
    return tree_places(node, lambda each: each.children)


def cut_text(node: Node) -> str:
    return f"{'xy'[node.feature]} = {node.threshold:.1f}"


class Diagram:
    def __init__(self, tree: KDTree) -> None:
        self.tree, self.nodes = tree, _under(tree.root)
        self.leaves = [node for node in self.nodes if not node.children]
        self.parent = {child: node for node in self.nodes for child in node.children}
        drop = (TOP - BOTTOM) / max(2, *(leaf.depth for leaf in self.leaves))
        self.spot = {
            node: (place.middle / len(self.leaves), TOP - node.depth * drop)
            for node, place in self.nodes.items()
        }
        self.size = min(14, max(3, 230 / len(self.leaves)))

    def branches(self, nodes: Collection[Node], color: str, width: float) -> Line:
        """The branches that lead down to these nodes."""
        ends = [(self.spot[self.parent[n]], self.spot[n]) for n in nodes if n in self.parent]
        return Line(ends, color, width)

    def dots(self, nodes: Collection[Node], color: str, opacity: float = 1) -> Dots:
        return Dots([self.spot[node] for node in nodes], color, size=self.size, opacity=opacity)

    def examples(self, leaves: Collection[Node]) -> list[tuple[float, float]]:
        return [
            (self.spot[leaf][0], self.spot[leaf][1] - 0.07 - HANGING * i / max(3.4, count))
            for leaf in leaves
            for count in [len(leaf.examples)]
            for i in range(count)
        ]

    def example_dots(self, leaves: Collection[Node], opacity: float = 1) -> Dots:
        return Dots(self.examples(leaves), CLASS_COLORS[0], size=0.8 * self.size, opacity=opacity)

    def labels(self, splits: Collection[Node], color: str = INK) -> list[Label]:
        return [self._label(node, color) for node in splits if node.depth < LABELED_LEVELS]

    def _label(self, node: Node, color: str) -> Label:
        """It leans away from the branch that comes down to the node."""
        x, y = self.spot[node]
        text = cut_text(node).replace(" ", "")
        if node not in self.parent:
            return Label(x, y, text, color, 18, "middle", True, (0, 20))
        anchor: Any = "end" if node is self.parent[node].children[0] else "start"
        return Label(x, y, text, color, 17, anchor, True, (0, 17))

    def ring(self, node: Node) -> Dots:
        return Dots([self.spot[node]], FOCUS, size=self.size + 9)


def _panel(marks: Sequence[Mark], caption: str) -> Panel:
    return Panel("tree", "The tree", UNIT, marks, aspect=1.1, caption=caption)


def building_panel(tree: KDTree, splits: Sequence[Node], newest: Node | None) -> Panel:
    diagram, cut = Diagram(tree), set(splits)
    grown = [tree.root, *(child for node in splits for child in node.children)]
    # Cells that are still to be cut.
    crowded = [node for node in grown if node.children and node not in cut]
    marks: list[Mark] = [diagram.branches(grown, INK, 1.5)]
    if newest:
        marks += [diagram.branches(newest.children, FOCUS, 4), diagram.ring(newest)]
    marks += [
        diagram.dots([node for node in grown if node is not newest], INK),
        diagram.example_dots([node for node in grown if not node.children]),
        *diagram.labels(splits),
        *(
            Label(*diagram.spot[node], str(len(node.examples)), CLASS_COLORS[0], 18, shift=(0, -19))
            for node in crowded
            if node.depth <= 4
        ),
    ]
    return _panel(marks, "smaller values go left")


def searching_panel(tree: KDTree, steps: Sequence[Step], now: Step | None) -> Panel:
    diagram = Diagram(tree)
    entered = [tree.root, *(step.place for step in steps if step.action in ("descend", "cross"))]
    opened = [step.place for step in steps if step.action == "measure"]
    tops = [step.place for step in steps if step.action == "prune"]
    pruned = {node for top in tops for node in _under(top)}
    settled = pruned | set(entered)
    ahead = [node for node in diagram.nodes if node not in settled]
    marks: list[Mark] = [
        diagram.branches([node for node in diagram.nodes if node in pruned], MUTED, 0.8),
        diagram.branches(ahead, INK, 1.5),
        diagram.branches(entered, SAMPLE, 5),
        *([diagram.ring(now.place)] if now else []),
        diagram.dots([n for n in diagram.nodes if n in pruned and n not in tops], MUTED, 0.5),
        Dots([diagram.spot[node] for node in tops], INK, "x", max(9, diagram.size)),
        diagram.dots(ahead, INK),
        diagram.dots(entered, SAMPLE),
        diagram.example_dots([leaf for leaf in diagram.leaves if leaf in pruned], 0.25),
        diagram.example_dots([leaf for leaf in diagram.leaves if leaf not in pruned]),
        Dots(diagram.examples(opened), INK, size=1.15 * diagram.size, hollow=True),
        *diagram.labels([node for node in tree.splits if node not in pruned]),
        *diagram.labels([node for node in tree.splits if node in pruned], MUTED),
    ]
    if opened:
        spots = zip(
            (e for leaf in opened for e in leaf.examples), diagram.examples(opened), strict=True
        )
        nearest = [spot for example, spot in spots if example in steps[-1].tied]
        marks.append(Dots(nearest, FOCUS, size=1.7 * diagram.size, hollow=True))
    return _panel(marks, "× pruned, with all below it")
