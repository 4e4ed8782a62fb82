"""Generated families. A relation is a square of bits: [x, y] says whether it holds of x and y."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mlviz.learners.columns import Bits, Ints


@dataclass(frozen=True, eq=False)
class Family:
    parent: Bits
    married: Bits
    generation: Ints

    def __len__(self) -> int:
        return len(self.generation)

    @property
    def facts(self) -> dict[str, Bits]:
        """All that a learner is told."""
        return {"parent": self.parent, "married": self.married}

    def links_down(self, count: int) -> Bits:
        """Whether y is just so many parent links below x."""
        return np.linalg.matrix_power(self.parent, count)

    def truth(self, target: str) -> Bits:
        counts = [2] if target == "grandparent" else range(1, self.generation.max() + 1)
        return np.any([self.links_down(count) for count in counts], axis=0)


@lru_cache(maxsize=64)
def family(generations: int, seed: int, stream: int) -> Family:
    """One couple's descendants and their spouses, numbered from the top left."""
    rng = np.random.default_rng([seed, stream])
    generation, parents, couples = [0, 0], list[tuple[int, int]](), [(0, 1)]
    fertile = [(0, 1)]
    for depth in range(1, generations):
        born = [
            couple for couple in fertile for _ in range(rng.integers(1, 3) + (len(fertile) == 1))
        ]
        # At least two marry. Some couples have no children, so that marriage does not imply them.
        marrying = rng.permutation(len(born))[: rng.integers(2, 4) * (depth < generations - 1)]
        wed = []
        for place, couple in enumerate(born):
            child = len(generation)
            parents += [(each, child) for each in couple]
            generation += [depth] * (1 + (place in marrying))
            wed += [(child, child + 1)] * (place in marrying)
        couples += wed
        count = 1 if depth == 1 and len(wed) == 2 else 2
        fertile = [wed[i] for i in sorted(rng.permutation(len(wed))[:count])]
    parent, married = np.zeros((2, len(generation), len(generation)), dtype=bool)
    parent[tuple(np.transpose(parents))] = married[tuple(np.transpose(couples))] = True
    return Family(parent, married | married.T, np.array(generation))
