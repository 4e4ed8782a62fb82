"""How far apart two values of an is-a tree are."""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import shortest_path

from mlviz.errors import InputError
from mlviz.learners.columns import Matrix


def path_gaps(parents: Mapping[Any, Any], values: Sequence[Any]) -> Matrix:
    """Between each two values, the path's length over the tree's longest; 1 outside the tree.

    One more row and column, the last, stand for a value never seen.
    """
    parent = {str(child): str(above) for child, above in parents.items()}
    try:
        nodes = list(TopologicalSorter({c: [p] for c, p in parent.items()}).static_order())
    except CycleError as error:
        circle = " → ".join(reversed(error.args[1]))
        raise InputError(f"The hierarchy goes in a circle: {circle}. Remove one link.") from None
    place = {node: number for number, node in enumerate(nodes)}
    # Separate trees meet in one more node above them all.
    top = len(nodes)
    above = [place[parent[node]] if node in parent else top for node in nodes]
    links = coo_array((np.ones(top), (np.arange(top), above)), shape=(top + 1, top + 1))
    steps = shortest_path(links.tocsr(), directed=False)[:top, :top]

    gaps = np.ones((len(values) + 1, len(values) + 1))
    inside = [code for code, value in enumerate(values) if str(value) in place]
    rows = [place[str(values[code])] for code in inside]
    gaps[np.ix_(inside, inside)] = steps[np.ix_(rows, rows)] / steps.max(initial=1)
    gaps[np.diag_indices(len(values))] = 0
    return gaps
