"""Machine learning's core ideas made visible. docs/reference.md describes this interface."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mlviz.data.dataset import Dataset as Dataset
    from mlviz.data.reader import read_table as read_table
    from mlviz.experiments.bias_variance import decompose as decompose
    from mlviz.geometry.regions import frontier as frontier
    from mlviz.geometry.voronoi import voronoi_cells as voronoi_cells
    from mlviz.learners.own.registering import register_learner as register_learner
    from mlviz.learners.registry import make_learner as make_learner
    from mlviz.notebook import lesson as lesson

# Each name is imported on first use, as the libraries behind them take seconds to load.
_HOMES = {
    "Dataset": "data.dataset",
    "decompose": "experiments.bias_variance",
    "frontier": "geometry.regions",
    "lesson": "notebook",
    "make_learner": "learners.registry",
    "read_table": "data.reader",
    "register_learner": "learners.own.registering",
    "voronoi_cells": "geometry.voronoi",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name == "learners":
        return import_module("mlviz.learners")
    if name not in _HOMES:
        raise AttributeError(f"module 'mlviz' has no attribute {name!r}")
    return getattr(import_module(f"mlviz.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES, "learners"})
