"""Small Bayesian networks of yes-or-no variables: sampling from one, and exact inference in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from mlviz.learners.columns import Ints


class Node(NamedTuple):
    name: str
    parents: tuple[str, ...]
    # The chance of yes, with an axis for each parent: first if that is no, then if it is yes.
    chances: Any


@dataclass(frozen=True)
class BayesNet:
    # Parents come before their children.
    nodes: Mapping[str, Node]

    def sample(self, count: int, rng: np.random.Generator) -> dict[str, Ints]:
        values: dict[str, Ints] = {}
        for id, node in self.nodes.items():
            chances = np.asarray(node.chances)[tuple(values[parent] for parent in node.parents)]
            values[id] = (rng.random(count) < chances).astype(np.intp)
        return values

    def belief(self, asked: str, seen: Mapping[str, bool]) -> float:
        """P(yes | what is seen): all the tables multiplied, and every other variable summed out."""
        axis, factors = {id: place for place, id in enumerate(self.nodes)}, list[Any]()
        for id, node in self.nodes.items():
            yes = np.asarray(node.chances)
            factors += [np.stack([1 - yes, yes], axis=-1), [axis[v] for v in (*node.parents, id)]]
        for id, value in seen.items():
            factors += [np.eye(2)[int(value)], [axis[id]]]
        weights = np.einsum(*factors, [axis[asked]])
        return float(weights[1] / weights.sum())


# Both are made up. In this one, chills and sweats mostly repeat what the fever has told.
CLINIC = BayesNet(
    {
        "flu": Node("Flu", (), 0.35),
        "fever": Node("Fever", ("flu",), (0.2, 0.75)),
        "cough": Node("Cough", ("flu",), (0.25, 0.7)),
        "chills": Node("Chills", ("flu", "fever"), ((0.04, 0.88), (0.08, 0.92))),
        "sweats": Node("Sweats", ("flu", "fever"), ((0.08, 0.85), (0.1, 0.88))),
        "throat": Node("Sore throat", ("flu", "cough"), ((0.12, 0.72), (0.22, 0.82))),
    }
)
TWO_CAUSES = BayesNet(
    {
        "flu": Node("Flu", (), 0.1),
        "allergy": Node("Allergy", (), 0.15),
        "fever": Node("Fever", ("flu",), (0.05, 0.8)),
        "sneezing": Node("Sneezing", ("flu", "allergy"), ((0.03, 0.85), (0.75, 0.95))),
        "itching": Node("Itchy eyes", ("allergy",), (0.04, 0.7)),
    }
)
