"""Isomap (Tenenbaum, de Silva and Langford, 2000), keeping its links and paths for drawing."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import triu
from scipy.sparse.csgraph import connected_components, dijkstra
from scipy.sparse.linalg import eigsh
from sklearn.neighbors import kneighbors_graph

from mlviz.data.patterns import Classes
from mlviz.learners.columns import Matrix


@dataclass(frozen=True, eq=False)
class Isomap:
    # Pairs of examples, of which one is among the other's k nearest.
    links: Classes
    pieces: int
    # The examples of the largest piece. No path leads to the others, so they have no place.
    placed: Classes
    flat: Matrix
    # For each example, the next one on its shortest path to the first placed one.
    toward_first: Classes

    def path_from(self, example: int) -> list[int]:
        path = [example]
        while self.toward_first[path[-1]] >= 0:
            path.append(int(self.toward_first[path[-1]]))
        return path


def isomap(points: Matrix, k: int) -> Isomap:
    """Links neighbors, measures along the links, and lays those distances out on a plane."""
    graph = kneighbors_graph(points, k, mode="distance")
    graph = graph.maximum(graph.T)
    pieces, piece = connected_components(graph)
    placed = np.flatnonzero(piece == np.bincount(piece).argmax())
    distances, previous = dijkstra(graph, indices=placed, return_predecessors=True)
    links = np.column_stack(triu(graph).nonzero())
    return Isomap(links, int(pieces), placed, _laid_flat(distances[:, placed]), previous[0].copy())


def _laid_flat(distances: Matrix) -> Matrix:
    """Classical scaling: the two strongest directions of the inner products that they imply."""
    products = -(distances**2) / 2
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    strengths, directions = eigsh(products, 2, which="LA", v0=distances[0])
    return (directions * np.sqrt(strengths.clip(0)))[:, ::-1]
