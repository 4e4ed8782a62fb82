"""Generated tables in which the features that decide the class are known."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlviz.data.dataset import Dataset
from mlviz.wording import percent

ROWS = 800
HINT_RIGHT = 0.75

Examples = tuple[pd.DataFrame, pd.Series]


@dataclass(frozen=True)
class Planted:
    name: str
    rule: str
    draw: Callable[[np.random.Generator], Examples]
    # What the class depends on, and the columns of which any one supplies it.
    needs: dict[str, tuple[str, ...]]


def _exam(rng: np.random.Generator) -> Examples:
    """Grades are whole, so k-NN can be perfect with two features and luck cannot add a third."""
    exam, homework = rng.integers(1, 6, (2, ROWS))
    X = pd.DataFrame(
        {
            "exam": exam,
            "exam copy": exam,
            "shoe size": rng.uniform(35, 47, ROWS),
            "homework": homework,
            "birthday": rng.integers(1, 366, ROWS),
            "height": rng.uniform(150, 200, ROWS),
        }
    )
    return X, 3 * X["exam"] + 2 * X["homework"] > 15


def _area(rng: np.random.Generator) -> Examples:
    names = ["age", "length", "slope", "altitude", "width", "rainfall"]
    X = pd.DataFrame(rng.uniform(0, 10, (ROWS, len(names))), columns=names)
    return X, X["length"] * X["width"] > 20


def _xor(rng: np.random.Generator) -> Examples:
    """Without the hint, luck often leads forward search to x1 or x2, and so to both.

    With it, the search takes the hint first, and then no single bit can overturn it.
    """
    names = ["x1", "x2", "coin 1", "coin 2", "coin 3"]
    X = pd.DataFrame(rng.random((ROWS, len(names))) < 0.5, columns=names)
    y = X["x1"] ^ X["x2"]
    X.insert(2, "hint", y ^ (rng.random(ROWS) >= HINT_RIGHT))
    return X, y


PLANTED = {
    "exam": Planted(
        "Passing a course",
        "Passing depends on the exam, recorded twice, and on homework.",
        _exam,
        {"exam": ("exam", "exam copy"), "homework": ("homework",)},
    ),
    "xor": Planted(
        "XOR with a hint",
        f"The class is x1 XOR x2; the hint matches it about {percent(HINT_RIGHT)} of the time.",
        _xor,
        {"x1": ("x1",), "x2": ("x2",)},
    ),
    "area": Planted(
        "Area of a field",
        "A field is large if its length times its width is over 20.",
        _area,
        {"length": ("length",), "width": ("width",)},
    ),
}


def planted(id: str, seed: int) -> Dataset:
    X, y = PLANTED[id].draw(np.random.default_rng(seed))
    return Dataset(X, y.map({True: "yes", False: "no"}).rename("class"), PLANTED[id].name)
