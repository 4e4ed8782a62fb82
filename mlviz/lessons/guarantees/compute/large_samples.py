"""A lookup table, which is perfect in the limit, against naive Bayes, which never is."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from mlviz.data.patterns import Floats
from mlviz.data.truth_tables import every_example
from mlviz.learners.columns import Bits
from mlviz.learners.naive_bayes import NaiveBayes
from mlviz.learners.rote.lookup_table import RoteTable
from mlviz.lessons.guarantees.compute.sample_bounds import log10_examples_to_cover

RELEVANT, MOST_FEATURES = 4, 200
PATTERNS = every_example(RELEVANT).astype(float)
SIZES = (30, 100, 300, 1000)
TESTS_EACH = 25


def concept(bits: Floats) -> Bits:
    """(x1 AND x2) OR (x3 AND x4)."""
    return bits[:, 0] * bits[:, 1] + bits[:, 2] * bits[:, 3] > 0


DEFAULT_ACCURACY = float((~concept(PATTERNS)).mean())


@dataclass(frozen=True)
class Answers:
    """Each learner's are sizes x test examples. The test set has each of PATTERNS equally often."""

    truth: Bits
    bayes: Bits
    table: Bits
    # The test examples that are in the largest table.
    known: Bits


def answers_of_both(features: int, seed: int) -> Answers:
    tests = len(PATTERNS) * TESTS_EACH
    bits = np.random.default_rng(seed).integers(2, size=(tests + SIZES[-1], features)).astype(float)
    test, train = bits[:tests], bits[tests:]
    test[:, :RELEVANT] = np.repeat(PATTERNS, TESTS_EACH, axis=0)
    bayes = [NaiveBayes().fit(train[:n], concept(train[:n])).predict(test) for n in SIZES]
    tables = [RoteTable().fit(train[:n], concept(train[:n])) for n in SIZES]
    answers = [table.predict(test) for table in tables]
    return Answers(concept(test), np.array(bayes), np.array(answers), tables[-1].knows(test))


@cache
def bayes_limit() -> float:
    """Endless data gives every pattern its true share, and the other features no weight."""
    model = NaiveBayes().fit(PATTERNS, concept(PATTERNS))
    return float((model.predict(PATTERNS) == concept(PATTERNS)).mean())


def table_accuracy(features: int, log10_sizes: Floats) -> Floats:
    """Expected: right on what it has seen, and naming the commoner class for the rest."""
    unseen = np.exp(10.0**log10_sizes * math.log1p(-(0.5**features)))
    return 1 - unseen * (1 - DEFAULT_ACCURACY)


def log10_overtaking(features: int) -> float:
    """The examples at which the table's expected accuracy reaches naive Bayes's limit."""
    unseen = (1 - bayes_limit()) / (1 - DEFAULT_ACCURACY)
    return log10_examples_to_cover(features, unseen)
