"""Which examples 1-NN could do without, and where k-NN's frontier runs among the cells."""

import numpy as np
import shapely
from scipy.spatial import cKDTree

from mlviz.data.plane import Plane
from mlviz.experiments.comparison import fit_plane
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders
from mlviz.geometry.tiling import Tiling
from mlviz.geometry.voronoi import on_frontier
from mlviz.learners.columns import Bits, Ints
from mlviz.learners.neighbors.distance import METRICS, SAME

# As a share of the box: twice what a frontier's corner can be off by, even on the draft's grid.
ON_AN_EDGE = 1e-3
# More would take minutes and gigabytes, to draw patches that are far smaller than a pixel.
MOST_TIES = 100_000


class Cells:
    """A plane's tiles, with the examples that vote in each and 1-NN's answer there."""

    def __init__(self, plane: Plane, metric: str) -> None:
        self.plane, self.metric = plane, metric
        self.tiling = Tiling.of(plane.points, plane.box, metric, MOST_TIES)
        self.fit = fit_plane(plane, "knn", {"k": 1, "metric": metric})
        self.labels: Ints = self.fit.model.predict(self.tiling.spots)

    @property
    def count(self) -> int:
        """Examples on one spot share a cell."""
        return int((~self.tiling.tied).sum())

    def regions(self) -> Regions:
        # Euclidean cells fit together exactly, and the fit has a quicker way to merge those.
        return self.fit.regions if self.metric == "euclidean" else self.tiling.merged(self.labels)

    def _voters(self, tiles: Bits | Ints) -> list[list[int]]:
        """For each of these tiles, the rows that vote there."""
        tree, spots = cKDTree(self.plane.points), self.tiling.spots[tiles]
        power = METRICS[self.metric]
        return list(tree.query_ball_point(spots, tree.query(spots, p=power)[0] * SAME, p=power))

    def on_frontier(self) -> Bits:
        voters = self._voters(on_frontier(self.tiling.tiles, self.labels))
        return np.isin(np.arange(len(self.plane.points)), [row for own in voters for row in own])

    def needed(self, on_frontier: Bits) -> Bits:
        """Those on the frontier, and enough others that 1-NN answers as it did everywhere.

        Dropping the rest can bare tied ground that they covered, or change the commoner class.
        """
        kept, classes = on_frontier.copy(), self.plane.classes
        while kept.any() and not kept.all():
            changed, now = self._changes(kept)
            if not changed.size:
                break
            voters, more = self._voters(changed), np.zeros_like(kept)
            same_voters = [bool(kept[own].all()) for own in voters]
            if any(same_voters):
                # So it is the head count that has changed.
                first = same_voters.index(True)
                right, wrong = self.labels[changed[first]], now[first]
                short = (classes[kept] == wrong).sum() - (classes[kept] == right).sum()
                more[np.flatnonzero(~kept & (classes == right))[: short + (wrong < right)]] = True
            else:
                more[np.concatenate(voters)] = True
            # Keeping them all is the last resort, and ends the loop.
            kept |= more if more.any() else True
        return kept

    def _changes(self, kept: Bits) -> tuple[Ints, Ints]:
        """Tiles where the kept examples would give another answer, and those answers.

        As the frontier's examples are kept, that can happen only where unlike examples tie.
        """
        fewer = self.plane.subset(kept)
        ties = Tiling.contested(fewer.points, fewer.classes, fewer.box, self.metric, MOST_TIES)
        if not ties.tiles.size and self.count == len(self.plane.points):
            return np.empty(0, dtype=np.intp), np.empty(0, dtype=np.intp)
        model = fit_plane(fewer, "knn", {"k": 1, "metric": self.metric}).model
        answers = model.predict(np.vstack([self.tiling.spots, ties.spots]))
        at_spots, on_ties = np.split(answers, [len(self.labels)])
        tie, tile = shapely.STRtree(self.tiling.tiles).query(ties.tiles, "intersects")
        unlike = self.labels[tile] != on_ties[tie]
        tie, tile = tie[unlike], tile[unlike]
        overlap = shapely.area(shapely.intersection(self.tiling.tiles[tile], ties.tiles[tie]))
        real, flipped = overlap > 1e-9 * fewer.box.area, np.flatnonzero(at_spots != self.labels)
        return np.r_[flipped, tile[real]], np.r_[at_spots[flipped], on_ties[tie[real]]]

    def has_on_its_edges(self, shapes: Regions) -> bool:
        """Whether these regions' frontier runs along the tiles' edges all the way."""
        corners = shapely.points(shapely.get_coordinates(borders(shapes)))
        tiles, reach = self.tiling.tiles, ON_AN_EDGE * self.plane.box.size.max()
        edges = shapely.STRtree(shapely.boundary(tiles))
        # Most frontiers leave the edges, and a few of their corners are enough to show it.
        return all(
            np.unique(edges.query(some, "dwithin", distance=reach)[0]).size == len(some)
            for some in (corners[::20], corners)
        )
