"""Examples of two classes with a few discrete features: the clinic's, or cut from any table."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from mlviz.caching import per_table
from mlviz.data.dataset import Dataset, split
from mlviz.errors import InputError
from mlviz.experiments.tables import capped_sample
from mlviz.learners.augmented_bayes import Bins, class_gains
from mlviz.learners.columns import CodedFrame, Column, Ints, Matrix
from mlviz.lessons.bayes_nets.compute.networks import CLINIC
from mlviz.wording import figure, named

FEATURES, BINS, MOST_VALUES = 5, 3, 8
TRAINING, TEST = 1000, 2000


@dataclass(frozen=True, eq=False)
class Cases:
    """Class 1 is the one that the page asks about."""

    features: tuple[str, ...]
    # For each feature, its values in words.
    values: tuple[tuple[str, ...], ...]
    class_names: tuple[str, str]
    codes: Ints
    classes: Ints
    test_codes: Ints
    test_classes: Ints
    notes: tuple[str, ...]

    @property
    def sizes(self) -> list[int]:
        return [len(values) for values in self.values]


@lru_cache(maxsize=16)
def clinic(seed: int) -> Cases:
    flu, *symptoms = CLINIC.sample(TRAINING + TEST, np.random.default_rng(seed)).values()
    codes, names = np.column_stack(symptoms), [node.name for node in CLINIC.nodes.values()][1:]
    return Cases(
        tuple(names),
        (("no", "yes"),) * len(names),
        ("no flu", "flu"),
        codes[:TRAINING],
        flu[:TRAINING],
        codes[TRAINING:],
        flu[TRAINING:],
        ("The patients are simulated, from made-up chances.",),
    )


@per_table
def from_table(whole_table: Dataset, seed: int) -> Cases:
    """The features that tell most, by the training rows alone."""
    data = capped_sample(whole_table, seed)
    classes, class_names, about_classes = _two_classes(data)
    train, test = split(classes, seed)
    if not len(test):
        raise InputError(
            "This table has too few rows to test a learner on. Use one with at least 4."
        )
    coded = CodedFrame.of(data.X)
    bins = Bins(coded.matrix[train], coded.columns, BINS)
    codes, usable = (
        bins.codes(coded.matrix),
        [j for j, n in enumerate(bins.sizes) if 1 < n <= MOST_VALUES],
    )
    if not usable:
        raise InputError(
            f"This lesson needs a feature that varies: a number, or one with at most {MOST_VALUES} "
            "values. Pick other data."
        )
    gains = class_gains(codes[train][:, usable], [bins.sizes[j] for j in usable], classes[train])
    best = [usable[place] for place in np.argsort(-gains.round(12), kind="stable")[:FEATURES]]
    notes = [
        about_classes,
        f"These are the {len(best)} most informative of {len(bins.sizes):,} features."
        * (len(best) < len(bins.sizes)),
        f"A number is cut into up to {BINS} ranges." * (not bins.is_named[best].all()),
        "A missing value counts as a typical one." * bool(np.isnan(coded.matrix[:, best]).any()),
        *data.notes,
        data.credit,
    ]
    return Cases(
        tuple(str(coded.columns[j].name) for j in best),
        tuple(_in_words(coded.columns[j], bins.cuts[j], coded.matrix[:, j]) for j in best),
        class_names,
        codes[train][:, best],
        classes[train],
        codes[test][:, best],
        classes[test],
        tuple(notes),
    )


def _two_classes(data: Dataset) -> tuple[Ints, tuple[str, str], str]:
    labels = data.y.astype(str)
    counts = labels.value_counts().sort_index()
    if len(counts) < 2:
        raise InputError("This table has only one class. Load one with two or more.")
    # The rarer of two, or the commonest of many.
    asked = str(counts.idxmax() if len(counts) > 2 else counts.idxmin())
    classes = (labels == asked).to_numpy(np.intp)
    if len(counts) == 2:
        return classes, (str(counts.drop(asked).index[0]), asked), ""
    note = f"Two classes are told apart here: {named(asked)} and the rest."
    return classes, (f"not {asked}", asked), note


def _in_words(column: Column, cuts: Matrix, values: Matrix) -> tuple[str, ...]:
    if column.kind != "continuous":
        return tuple(map(str, column.values))
    known = np.sort(values)
    # The fewest digits that leave every value on its own side.
    for digits in range(3, 16):
        rounded = [float(f"{cut:.{digits}g}") for cut in cuts]
        if (known.searchsorted(rounded, "right") == known.searchsorted(cuts, "right")).all():
            break
    ends = [figure(cut, digits) for cut in cuts]
    return f"≤ {ends[0]}", *(f"{low} to {high}" for low, high in pairwise(ends)), f"> {ends[-1]}"
