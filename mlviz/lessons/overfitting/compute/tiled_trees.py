"""Cross-validation given ever more to decide: the tree's size, chosen anew for each tile."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from mlviz.data.patterns import Floats
from mlviz.geometry.box import NOTHING, Box, areas_only
from mlviz.geometry.lattice import Regions
from mlviz.lessons.overfitting.compute.tree_sizes import Flags, Study

# Columns and rows. Each grid halves the tiles of the one before.
GRIDS = (
    (1, 1),
    (2, 1),
    (2, 2),
    (4, 2),
    (4, 4),
    (8, 4),
    (8, 8),
    (16, 8),
    (16, 16),
    (32, 16),
    (32, 32),
)
CHOICES = tuple(columns * rows for columns, rows in GRIDS)


@dataclass(frozen=True)
class Patchwork:
    box: Box
    # Columns x rows: the place, among the sizes tried, of the one that each tile uses.
    picks: NDArray[np.intp]

    def tile_of(self, points: Floats) -> tuple[NDArray[np.intp], ...]:
        shape = np.array(self.picks.shape)
        return tuple(np.clip((self.box.to_unit(points) * shape).astype(int), 0, shape - 1).T)

    def wrong(self, points: Floats, mistakes: Flags) -> Flags:
        """`mistakes` is sizes x examples, and each example is judged at its own tile's size."""
        return mistakes[self.picks[self.tile_of(points)], np.arange(len(points))]

    def error(self, points: Floats, mistakes: Flags) -> float:
        return float(self.wrong(points, mistakes).mean())

    def tiles(self) -> Any:
        """Polygons, in the order of `picks.ravel()`."""
        corners = np.indices(self.picks.shape).reshape(2, -1).T
        low, high = (self.box.from_unit((corners + far) / self.picks.shape) for far in (0, 1))
        return shapely.box(*low.T, *high.T)

    def regions(self, study: Study) -> Regions:
        """Each tile shows its own part of the tree of its own size."""
        tiles, picks, second = self.tiles(), self.picks.ravel(), []
        for pick in np.unique(picks):
            whole = study.regions(study.tree.of_size(study.sizes[pick])).get(1, NOTHING)
            second.append(areas_only(whole & shapely.coverage_union_all(tiles[picks == pick])))
        joined = shapely.union_all(second)
        both = {0: self.box.polygon - joined, 1: joined}
        return {c: shape for c, shape in both.items() if not shape.is_empty}


def patchworks(box: Box, points: Floats, held_out: Flags) -> list[Patchwork]:
    """One for each grid. A tile takes the smallest size with the fewest held-out mistakes in it.

    It keeps the size of the tile that it was cut from unless another does strictly better, so no
    change is made without evidence.
    """
    picks, found = np.zeros((1, 1), dtype=np.intp), []
    for columns, rows in GRIDS:
        picks = picks.repeat(columns // picks.shape[0], 0).repeat(rows // picks.shape[1], 1)
        counts = np.zeros((columns, rows, len(held_out)), dtype=int)
        np.add.at(counts, Patchwork(box, picks).tile_of(points), held_out.T)
        inherited = np.take_along_axis(counts, picks[..., None], axis=2)[..., 0]
        picks = np.where(counts.min(axis=2) < inherited, counts.argmin(axis=2), picks)
        found.append(Patchwork(box, picks))
    return found
