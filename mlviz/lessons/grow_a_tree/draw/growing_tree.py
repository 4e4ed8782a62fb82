"""A decision tree part-way grown, with each example in the node that it has reached so far."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from mlviz.data.box import Box
from mlviz.figures.diagrams import tree_places
from mlviz.figures.piles import pile
from mlviz.figures.scene import Area, Label, Line, Mark, Panel, Pick
from mlviz.figures.theme import CLASS_COLORS, FOCUS, INK, MUTED, PAPER
from mlviz.figures.tiles import card
from mlviz.learners.trees.learn_dt import LearnDT, Node, Path, Step
from mlviz.wording import counted

BOX = Box(0, 0, 580, 420)
# An example's size, in a tree of no question, of one level of them, and of more.
LARGEST_PITCHES = (44, 36, 27)
LONGEST_DROP = 150
QUESTION_HEIGHT, NAME_HEIGHT = 32, 24
# A card's padding, and the room that it takes with the gap around it, in examples.
PADDING, MARGIN = 0.5, 1.0
# In type sizes. It is generous, because on a phone the type shrinks less than the tree does.
LETTER_WIDTH = 0.62
# Branches that are closer together than this have no room for their answers.
NARROWEST_FORK = 90


def _columns(count: int) -> int:
    return max(math.ceil(count / 3), min(count, 2))


def nodes_of(node: Node, path: Path = ()) -> dict[Path, Node]:
    """Parents before their children, and no before yes."""
    found = {path: node}
    for side, child in enumerate(node.children):
        found |= nodes_of(child, (*path, side))
    return found


class GrowingTree:
    """Laid out for the finished tree, so that nothing moves while it grows."""

    def __init__(
        self, model: LearnDT, y: Any, names: Sequence[str], class_names: Sequence[str]
    ) -> None:
        self.nodes, self.names, self.class_names = nodes_of(model.tree_), names, class_names
        self.classes = {step.path: y[step.rows] for step in model.trace_}
        self.model_classes = model.classes_
        leaves = [path for path, node in self.nodes.items() if not node.children]
        places = tree_places(
            (),
            lambda path: [(*path, side) for side in range(len(self.nodes[path].children))],
            lambda leaf: _columns(self._count(leaf)) + MARGIN,
        )
        depth, unit = max(map(len, leaves)), BOX.x_max / places[()].right
        self.pitch = min(LARGEST_PITCHES[min(depth, 2)], unit)
        self.spans = {path: (unit * at.left, unit * at.right) for path, at in places.items()}
        last = self._card_size(max((p for p in leaves if len(p) == depth), key=self._count))[1]
        room = BOX.y_max - 8 - NAME_HEIGHT - last
        self.drop = min(LONGEST_DROP, room / max(depth, 1))
        self.top = BOX.y_max - 6 - (room - self.drop * depth) / 3

    def _count(self, path: Path) -> int:
        return len(self.classes[path])

    def _card_size(self, path: Path) -> tuple[float, float]:
        columns = _columns(self._count(path))
        rows = math.ceil(self._count(path) / columns)
        return (columns + PADDING) * self.pitch, (rows + PADDING) * self.pitch

    def _top_of(self, path: Path) -> tuple[float, float]:
        return sum(self.spans[path]) / 2, self.top - self.drop * len(path)

    def _type_size(self, path: Path, word: str, largest: float) -> float:
        left, right = self.spans[path]
        return min(largest, (right - left) / (LETTER_WIDTH * len(word) + 0.9))

    def panel(self, done: Sequence[Step], focus: Path, picks: Mapping[Path, Pick]) -> Panel:
        """The tree after the steps that are `done`. Nodes in `picks` can be clicked."""
        split = [step.path for step in done if step.action == "split"]
        settled = {step.path for step in done if step.action in ("pure", "stuck")}
        marks: list[Mark] = []
        for path in [(), *((*parent, side) for parent in split for side in (0, 1))]:
            if path:
                marks += self._branch(path, focus[: len(path)] == path)
            if path in split:
                marks += self._question(path, path == focus, picks[path])
            else:
                marks += self._examples(path, path == focus, path in settled, picks[path])
        return Panel("tree", "The tree", BOX, marks, caption="Click a node to see how it was made")

    def _branch(self, path: Path, lit: bool) -> list[Mark]:
        ends = np.array([self._top_of(path[:-1]), self._top_of(path)])
        ends[0, 1] -= QUESTION_HEIGHT
        word, side = ("yes", 1) if path[-1] else ("no", -1)
        marks: list[Mark] = [Line(ends, FOCUS if lit else MUTED, 3 if lit else 1.8)]
        if np.ptp(self.spans[path[:-1]]) >= NARROWEST_FORK:
            x, y = ends.mean(axis=0)
            marks.append(Label(x, y, word, MUTED, 16, shift=(side * 16, 7)))
        return marks

    def _question(self, path: Path, lit: bool, pick: Pick) -> list[Mark]:
        (x, top), word = self._top_of(path), f"{self.names[self.nodes[path].feature]}?"
        y, size = top - QUESTION_HEIGHT / 2, self._type_size(path, word, 20)
        pill = card(x, y, size * (LETTER_WIDTH * len(word) + 0.6), QUESTION_HEIGHT, 12)
        color = FOCUS if lit else INK
        return [
            Area(pill, PAPER, 1, color, 3 if lit else 1.5, pick, f"Go to the question {word}"),
            Label(x, y, word, color, size, bold=True),
        ]

    def _examples(self, path: Path, lit: bool, settled: bool, pick: Pick) -> list[Mark]:
        (x, top), (width, height) = self._top_of(path), self._card_size(path)
        y, label = top - height / 2, self.model_classes[self.nodes[path].label]
        color = CLASS_COLORS[label] if settled else MUTED
        name = f"Go to the node with {counted(self._count(path), 'example')}"
        outline, weight = (FOCUS, 3) if lit else (color, 1.5)
        tint = 0.14 if settled else 0
        marks = [
            Area(card(x, y, width, height), color, tint, outline, weight, pick, name),
            *pile(self.classes[path], x, y, _columns(self._count(path)), self.pitch),
        ]
        if settled:
            word = self.class_names[label]
            size = self._type_size(path, word, 19)
            marks.append(Label(x, top - height - 13, word, color, size, bold=True))
        return marks
