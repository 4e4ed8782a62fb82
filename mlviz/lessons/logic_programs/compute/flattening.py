"""A family as a flat table, with a row for each ordered pair of people, and a tree grown on it."""

import numpy as np

from mlviz.learners.columns import Bits, Ints
from mlviz.learners.quick_fit import quick_fit
from mlviz.learners.registry import bare_learner
from mlviz.lessons.logic_programs.compute.families import Family


def columns(family: Family, links: int) -> dict[str, Ints]:
    """Each as a square by X and Y. Up to `links`, there is a column for each length of chain."""
    own = {
        "children": family.parent.sum(axis=1),
        "known parents": family.parent.sum(axis=0),
        "spouses": family.married.sum(axis=1),
    }
    table = {
        **{f"X's {name}": counts[:, None] for name, counts in own.items()},
        **{f"Y's {name}": counts[None, :] for name, counts in own.items()},
        "X is Y's parent": family.parent,
        **{f"X is {n} links above Y": family.links_down(n) for n in range(2, links + 1)},
    }
    return {
        name: np.broadcast_to(c, family.parent.shape).astype(np.intp) for name, c in table.items()
    }


def rows(family: Family, links: int) -> Ints:
    return np.column_stack([column.ravel() for column in columns(family, links).values()])


def tree_answers(known: Family, other: Family, target: str, links: int) -> Bits:
    tree = quick_fit(
        bare_learner("tree"), rows(known, links).astype(float), known.truth(target).ravel()
    )
    return tree.predict(rows(other, links)).reshape(other.parent.shape)


def twins(
    family: Family, target: str, links: int
) -> tuple[tuple[int, int], tuple[int, int]] | None:
    """A true pair and a false one whose rows are the same, so that no learner could get both."""
    kinds = np.unique(rows(family, links), axis=0, return_inverse=True)[1].ravel()
    truth = family.truth(target).ravel()
    clashes = np.argwhere(truth[:, None] & ~truth & (kinds[:, None] == kinds)).tolist()
    pairs = [(divmod(true, len(family)), divmod(false, len(family))) for true, false in clashes]
    # Four different people make the clearest case.
    return max(pairs, key=lambda both: len({*both[0], *both[1]}), default=None)
