"""Machine learning's core ideas made visible. docs/reference.md describes this interface."""

from mlviz.data.dataset import Dataset
from mlviz.data.reader import read_table
from mlviz.experiments.bias_variance import decompose
from mlviz.geometry.regions import frontier
from mlviz.geometry.voronoi import voronoi_cells
from mlviz.learners.registry import make_learner
from mlviz.outcome import lesson

__all__ = [
    "Dataset",
    "decompose",
    "frontier",
    "lesson",
    "make_learner",
    "read_table",
    "voronoi_cells",
]
