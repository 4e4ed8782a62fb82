"""Examples of one feature and a number to predict, as points of a single class on a plane."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pandas as pd

from mlviz.caching import per_table
from mlviz.data.box import Box
from mlviz.data.dataset import Dataset
from mlviz.data.patterns import Floats
from mlviz.data.plane import TEST_EXAMPLES, Feature, Plane
from mlviz.data.values import as_numbers
from mlviz.errors import InputError
from mlviz.wording import named

BOX = Box(-3, -2, 3, 2)
# Examples keep this share of the way from the middle to each side.
REACH = np.array([2.8, 1.8])
MOST_ROWS, MOST_COMPARED = 2000, 50
NAMES = ("example",)


def truth(x: Floats, bend: float) -> Floats:
    """From a straight line, at a `bend` of 0, to a wave at 1."""
    return (1 - bend) * (0.35 * x + 0.1) + bend * np.sin(1.3 * x)


def _plane(train: Floats, test: Floats) -> Plane:
    one_class = (np.zeros(len(points), dtype=np.intp) for points in (train, test))
    return Plane(train, next(one_class), test, next(one_class), NAMES, BOX)


@lru_cache(maxsize=32)
def generated(n: int, bend: float, noise: float, seed: int) -> Plane:
    def drawn(count: int, stream: int) -> Floats:
        rng = np.random.default_rng([seed, stream])
        # One in each equal stretch, so that even a few leave no side bare.
        x = REACH[0] * (2 * (rng.permutation(count) + rng.random(count)) / count - 1)
        tries = truth(x, bend) + rng.normal(0, noise, (30, count))
        # Noise that would leave the picture is drawn again.
        first_inside = (np.abs(tries) < BOX.y_max - 0.05).argmax(axis=0)
        return np.column_stack([x, tries[first_inside, np.arange(count)]])

    return _plane(drawn(n, 0), drawn(TEST_EXAMPLES, 1))


@per_table
def numeric_target(data: Dataset) -> pd.Series | None:
    if data.measure is not None:
        return data.measure
    # A few numbers, such as grades, were taken for classes.
    target = as_numbers(data.y.astype(str))
    return target if target.notna().all() else None


@per_table
def numeric_columns(data: Dataset) -> dict[str, pd.Series]:
    """Its continuous features and then, if it is a number, its target."""
    columns = {name: data.X[name] for name in data.continuous}
    if (target := numeric_target(data)) is not None:
        name = str(data.y.name or "target")
        columns[f"{name} (target)" if name in columns else name] = target
    return columns


@per_table
def from_table(data: Dataset, x: str, y: str, seed: int) -> Plane:
    """Columns go by number, from 1. By default a numeric target is predicted, if there is one."""
    columns = numeric_columns(data)
    names = list(columns)
    if len(names) < 2:
        raise InputError(
            "A line needs two numeric columns: one to predict, and one to predict it from. "
            f"This data has {len(names)}. Pick other data."
        )
    if any(chosen and int(chosen) > len(names) for chosen in (x, y)):
        raise InputError(f"This data has {len(names)} numeric columns. Pick among those.")
    across, up = (names[int(chosen) - 1] if chosen else "" for chosen in (x, y))
    if not up and numeric_target(data) is not None and across != names[-1]:
        up = names[-1]
    if not (across or up):
        across, up = _closest_pair(columns)
    across, up = across or _closest_to(up, columns), up or _closest_to(across, columns)

    pairs = np.column_stack([columns[n].to_numpy(float, na_value=np.nan) for n in (across, up)])
    complete = np.random.default_rng(seed).permutation(pairs[np.isfinite(pairs).all(axis=1)])
    if not len(complete):
        raise InputError(f"No row has both {across} and {up}. Pick other columns.")
    notes = list(data.notes)
    if not y and numeric_target(data) is None:
        notes.append(f"The class is not a number, so this predicts {named(up)}.")
    if across == up:
        notes.append("A column is predicted from itself here. Pick two different ones.")
    if len(complete) < len(pairs):
        notes.append(f"Rows left out for lacking one of the two: {len(pairs) - len(complete):,}.")
    if len(complete) > MOST_ROWS:
        notes.append(f"This is a random sample of {MOST_ROWS:,} of the {len(complete):,} rows.")
    kept = complete[:MOST_ROWS]
    middle, half = (kept.max(axis=0) + kept.min(axis=0)) / 2, np.ptp(kept, axis=0) / 2
    span = np.where(half > 0, half, 1) / REACH
    x_axis, y_axis = map(Feature, (across, up), middle.tolist(), span.tolist())
    plane = _plane((kept - middle) / span, kept[:0])
    return replace(plane, features=(x_axis, y_axis), notes=tuple(notes))


def _standardized(columns: Iterable[pd.Series]) -> Floats:
    """Columns x some of the rows, with gaps at the mean. Their products are correlations."""
    values = np.array(
        [c.array[:: 1 + len(c) // 500].to_numpy(float, na_value=np.nan) for c in columns]
    )
    known = np.ma.masked_invalid(values)
    centered = (known - known.mean(axis=1, keepdims=True)).filled(0)
    return centered / np.maximum(np.linalg.norm(centered, axis=1, keepdims=True), 1e-300)


def _closest_to(name: str, columns: dict[str, pd.Series]) -> str:
    others = [other for other in columns if other != name]
    own, *rest = _standardized(columns[each] for each in (name, *others))
    return others[np.abs(np.array(rest) @ own).argmax()]


def _closest_pair(columns: dict[str, pd.Series]) -> tuple[str, str]:
    names = list(columns)[:MOST_COMPARED]
    values = _standardized(columns[name] for name in names)
    first, second = np.triu_indices(len(names), 1)
    best = np.abs(values @ values.T)[first, second].argmax()
    return names[first[best]], names[second[best]]
