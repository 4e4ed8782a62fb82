"""Examples on a plane, in the space where the learners measure distance."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import starmap
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import rel_entr
from sklearn.decomposition import PCA

from mlviz.caching import digest
from mlviz.data.box import Box
from mlviz.data.dataset import WIDE, Dataset, split
from mlviz.data.drawing import MAX_POINTS, Drawing, too_many_points
from mlviz.data.patterns import BOUNDS, WITH_BLOBS, Classes, Floats, Pattern, sample
from mlviz.errors import InputError
from mlviz.wording import counted

TEST_EXAMPLES = 1000
MAX_CLASSES = 8
OTHER = "other"
MAX_ROWS = 3000
SCALED_BOUNDS = (-0.08, -0.08, 1.08, 1.08)


@dataclass(frozen=True)
class Feature:
    """A plane's coordinate `c` is `low + c * span` in the feature's own units."""

    name: str
    low: float = 0.0
    span: float = 1.0

    def in_units(self, coordinate: float) -> float:
        return self.low + coordinate * self.span


@dataclass(frozen=True, eq=False)
class Plane:
    points: Floats
    classes: Classes
    test_points: Floats
    test_classes: Classes
    class_names: tuple[str, ...]
    bounds: tuple[float, float, float, float] = BOUNDS
    features: tuple[Feature, Feature] = (Feature("x"), Feature("y"))
    truth: Pattern | None = None
    notes: tuple[str, ...] = ()
    # Whether the test examples were taken from among those on show.
    held_out: bool = False
    # Whether the last class stands for all the rarest ones.
    merged: bool = False
    # If empty sides were cut from `bounds`, the whole box. A drawing is placed in that one.
    untrimmed: tuple[float, float, float, float] | None = None

    @property
    def box(self) -> Box:
        return Box(*self.bounds)

    @property
    def digest(self) -> str:
        """Stands for its examples and its box in a cache key."""
        arrays = self.points, self.classes, self.test_points, self.test_classes
        return digest(*arrays, np.array(self.bounds))

    def centered(self, points: Floats) -> Floats:
        """From the middle of the box, whose height then runs from −2 to 2, whatever the data."""
        return (points - self.box.from_unit((0.5, 0.5))) * (4 / self.box.size[1])

    def edited(self, drawing_text: str) -> Self:
        drawing = Drawing.read(drawing_text)
        if (drawing.classes >= len(self.class_names)).any():
            raise InputError(
                f"The drawing has points of class number {drawing.classes.max() + 1}, but this "
                f"data has {counted(len(self.class_names), 'class', 'classes')}. "
                "Add classes, or erase those points."
            )
        kept = drawing.kept(len(self.points))
        if kept.sum() + len(drawing.classes) > MAX_POINTS:
            raise too_many_points()
        added = Box(*self.untrimmed or self.bounds).from_unit(drawing.unit_points)
        plane = replace(
            self,
            points=np.vstack([self.points.compress(kept, axis=0), added]),
            classes=np.concatenate([self.classes[kept], drawing.classes]),
        )
        # Drawn beside another sample, a point may lie past this one's sides.
        if self.untrimmed and (np.abs(added[:, 0]) > self.bounds[2] + 0.01).any():
            plane = replace(plane, bounds=self.untrimmed)
        if kept.any():
            return plane
        # With none of the data left, its test examples, truth and notes say nothing of the drawing.
        points, classes = self.test_points[:0], self.test_classes[:0]
        return replace(plane, test_points=points, test_classes=classes, truth=None, notes=())

    @property
    def learnable(self) -> bool:
        return bool((self.classes != self.classes[:1]).any())

    def two_classes(self) -> Self:
        """The commonest class against all the others."""
        if len(self.class_names) <= 2:
            return self
        common = np.bincount(self.classes).argmax()
        name = self.class_names[common]
        rest, pair = f"not {name}", f"{name} and the rest"
        if self.merged and name == OTHER:
            rest, pair = f"top {MAX_CLASSES - 1}", f'the {MAX_CLASSES - 1} commonest, and "{OTHER}"'
        return replace(
            self,
            classes=(self.classes == common).astype(np.intp),
            test_classes=(self.test_classes == common).astype(np.intp),
            class_names=(rest, name),
            notes=(*self.notes, f"Two classes are told apart here: {pair}."),
        )

    def at_most(self, count: int, seed: int) -> Self:
        if len(self.points) <= count:
            return self
        rows = np.random.default_rng(seed).permutation(len(self.points))[:count]
        note = f"The data is cut to a random {count} of its {len(self.points):,} training examples."
        return replace(self.subset(rows), notes=(*self.notes, note))

    def every_third(self) -> NDArray[np.bool_]:
        """Every third example of each class. Adding one changes no other's part."""
        return pd.Series(self.classes).groupby(self.classes).cumcount().to_numpy() % 3 == 2

    def subset(self, rows: NDArray[np.intp] | NDArray[np.bool_]) -> Self:
        return replace(self, points=self.points[rows], classes=self.classes[rows])

    def holding_out(self, rows: NDArray[np.intp] | NDArray[np.bool_]) -> Self:
        """These rows become the test set, and the others are left to train on."""
        rest = self.subset(np.delete(np.arange(len(self.points)), rows))
        return replace(rest, test_points=self.points[rows], test_classes=self.classes[rows])

    def with_test_set(self) -> Self:
        """Where there is no test set, as in a drawing, every third example of each class is one."""
        if len(self.test_points):
            return self
        note = "Every third example of each class, in the order added, is held out for testing."
        plane = self.holding_out(self.every_third())
        return replace(plane, notes=(*self.notes, note), held_out=True)

    def trimmed(self, *more: Floats) -> Self:
        """A pattern's box without its empty sides. The points in `more` stay inside too."""
        reach = 0.1 + float(np.abs(np.vstack([self.points, self.test_points, *more])[:, 0]).max())
        left, bottom, right, top = self.bounds
        bounds = max(left, -reach), bottom, min(right, reach), top
        return replace(self, bounds=bounds, untrimmed=self.bounds)

    def table(self) -> pd.DataFrame:
        """The training examples in their own units."""
        x, y = (f.low + c * f.span for f, c in zip(self.features, self.points.T, strict=True))
        frame = pd.DataFrame({0: x, 1: y, 2: np.array(self.class_names)[self.classes]})
        return frame.set_axis([*(feature.name for feature in self.features), "class"], axis=1)


@lru_cache(maxsize=64)
def generated_plane(id: str, n: int, classes: int, noise: float, seed: int) -> Plane:
    pattern = WITH_BLOBS[id][1](classes, noise)
    return Plane(
        *sample(pattern, n, np.random.default_rng([seed, 0])),
        *sample(pattern, TEST_EXAMPLES, np.random.default_rng([seed, 1])),
        class_names=tuple("ABCDE"[:classes]),
        truth=pattern,
    )


def by_information(data: Dataset, runner: Callable[..., Iterable[Floats]] = starmap) -> list[str]:
    """The continuous features, those that tell most about the class first.

    `runner` calls a function on each of a list of argument tuples.
    """
    names = data.continuous
    rows = pd.RangeIndex(len(data.X)).to_series().sample(min(len(data.X), MAX_ROWS), random_state=0)
    classes = pd.factorize(data.y.iloc[rows])[0]
    blocks = (data.X[names[j : j + WIDE]].iloc[rows] for j in range(0, len(names), WIDE))
    jobs = [(block.astype(float), classes) for block in blocks]
    told = [nats for block in runner(_information, jobs) for nats in block]
    return [names[j] for j in np.argsort(-np.round(told, 12), kind="stable")]


def _information(features: pd.DataFrame, classes: Classes) -> Floats:
    """Each one's mutual information with the class, by rank, times the share of rows it has."""
    bins, kinds = int(np.clip(len(features) ** 0.5, 2, 10)), classes.max() + 1
    ranks = np.ceil(features.rank(pct=True).to_numpy() * bins)
    row, column = np.nonzero(~np.isnan(ranks))
    cells = (column * bins + ranks[row, column].astype(np.intp) - 1) * kinds + classes[row]
    counts = np.bincount(cells, minlength=ranks.shape[1] * bins * kinds).reshape(-1, bins, kinds)
    present = np.maximum(counts.sum(axis=(1, 2), keepdims=True), 1)
    expected = counts.sum(axis=1, keepdims=True) * counts.sum(axis=2, keepdims=True) / present
    return rel_entr(counts, expected).sum(axis=(1, 2)) / len(features)


def real_plane(data: Dataset, features: tuple[str, str] | None, seed: int) -> Plane:
    """Two features of a table, or with None its first two principal components, min-max scaled."""
    X, y, notes = data.X, data.y.astype(str), list(data.notes)
    if features:
        complete = X[list(features)].notna().all(axis=1)
        if not complete.any():
            raise InputError(f"No row has both {features[0]} and {features[1]}. Pick other axes.")
        if X.shape[1] > 2:
            notes.append(f"Fitted on these two features alone, out of {X.shape[1]}.")
        if not complete.all():
            notes.append(f"Rows left out for lacking one of the two: {(~complete).sum():,}.")
        X, y = X[list(dict.fromkeys(features))][complete], y[complete]
    if len(X) > MAX_ROWS:
        notes.append(f"This is a random sample of {MAX_ROWS:,} of the {len(X):,} rows.")
        X = X.sample(MAX_ROWS, random_state=seed)
        y = y.loc[X.index]
    counts = y.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    if len(counts) > MAX_CLASSES:
        y = y.where(y.isin(counts.index[: MAX_CLASSES - 1]), OTHER)
        notes.append(f'The {len(counts) - MAX_CLASSES + 1} rarest classes are merged into "other".')
    names = sorted(y.unique(), key=lambda name: (name == OTHER, name))
    classes = pd.Index(names).get_indexer(y)
    train, test = split(classes, seed)

    if features:
        values = X[list(features)].to_numpy(dtype=float)
    else:
        features, values = ("principal component 1", "principal component 2"), _components(X, train)
        notes.append(
            "With fewer than two continuous features, this set is shown on its first two "
            "principal components, and fitted on those alone."
        )
    span = np.ptp(values[train], axis=0)
    low, span = values[train].min(axis=0) - (span == 0) / 2, np.where(span == 0, 1, span)
    points = (values - low) / span
    return Plane(
        points[train],
        classes[train],
        points[test],
        classes[test],
        tuple(names),
        SCALED_BOUNDS,
        (Feature(features[0], low[0], span[0]), Feature(features[1], low[1], span[1])),
        notes=tuple(notes),
        merged=len(counts) > MAX_CLASSES,
    )


def _components(X: pd.DataFrame, train: Classes) -> Floats:
    coded = pd.get_dummies(X).astype(float)
    known = coded.iloc[train]
    scaled = (coded.fillna(known.median()) - known.min()) / (known.max() - known.min())
    matrix = scaled.replace([np.inf, -np.inf], 0).fillna(0).to_numpy()
    count = min(2, len(train) - 1, int(np.ptp(matrix[train], axis=0).astype(bool).sum()))
    values = np.zeros((len(X), 2))
    if count:
        values[:, :count] = PCA(count, random_state=0).fit(matrix[train]).transform(matrix).round(9)
    return values
