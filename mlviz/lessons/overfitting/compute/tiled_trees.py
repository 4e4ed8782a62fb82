"""Cross-validation given ever more to decide: the tree's size, chosen anew for each tile."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from mlviz.data.box import Box, areas_only
from mlviz.data.patterns import Floats
from mlviz.geometry.lattice import Regions
from mlviz.learners.columns import Bits
from mlviz.lessons.overfitting.compute.tree_sizes import GrownTree

# Columns and rows. Each grid halves the tiles of the one before, across and up in turns.
GRIDS = tuple((2 ** ((halvings + 1) // 2), 2 ** (halvings // 2)) for halvings in range(11))
CHOICES = tuple(columns * rows for columns, rows in GRIDS)


@dataclass(frozen=True)
class Tiling:
    box: Box
    # Columns x rows: the place, among the sizes tried, of the one that each tile uses.
    picks: NDArray[np.intp]

    def tile_of(self, points: Floats) -> tuple[NDArray[np.intp], ...]:
        shape = np.array(self.picks.shape)
        return tuple(np.clip((self.box.to_unit(points) * shape).astype(int), 0, shape - 1).T)

    def wrong(self, points: Floats, mistakes: Bits) -> Bits:
        """`mistakes` is sizes x examples, and each example is judged at its own tile's size."""
        return mistakes[self.picks[self.tile_of(points)], np.arange(len(points))]

    def error(self, points: Floats, mistakes: Bits) -> float:
        return float(self.wrong(points, mistakes).mean())

    def tiles(self) -> Any:
        """Polygons, in the order of `picks.ravel()`."""
        corners = np.indices(self.picks.shape).reshape(2, -1).T
        low, high = (self.box.from_unit((corners + far) / self.picks.shape) for far in (0, 1))
        return shapely.box(*low.T, *high.T)

    def regions(self, grown: GrownTree) -> Regions:
        """Each tile shows its own part of the tree of its own size."""
        tiles, picks, pieces = self.tiles(), self.picks.ravel(), defaultdict(list)
        for pick in np.unique(picks):
            own = shapely.coverage_union_all(tiles[picks == pick])
            for c, region in grown.regions(grown.tree.of_size(grown.sizes[pick])).items():
                pieces[c].append(areas_only(region & own))
        joined = {c: shapely.union_all(each) for c, each in pieces.items()}
        return {c: shape for c, shape in joined.items() if not shape.is_empty}


def tilings(box: Box, points: Floats, mistakes: Bits) -> list[Tiling]:
    """One for each grid. A tile takes the smallest size with the fewest held-out mistakes in it.

    It keeps the size of the tile that it was cut from unless another does strictly better, so no
    change is made without evidence.
    """
    picks, found = np.zeros((1, 1), dtype=np.intp), []
    for columns, rows in GRIDS:
        picks = picks.repeat(columns // picks.shape[0], 0).repeat(rows // picks.shape[1], 1)
        counts = np.zeros((columns, rows, len(mistakes)), dtype=int)
        np.add.at(counts, Tiling(box, picks).tile_of(points), mistakes.T)
        inherited = np.take_along_axis(counts, picks[..., None], axis=2)[..., 0]
        picks = np.where(counts.min(axis=2) < inherited, counts.argmin(axis=2), picks)
        found.append(Tiling(box, picks))
    return found
