"""Random concepts that really are rule sets, over 64 Boolean features, and samples of them.

A reconstruction of the data behind Figure 2 of Domingos's "A Few Useful Things to Know about
Machine Learning", which does not give its generator. A vector is one 64-bit word, whose bit j is
feature j.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mlviz.errors import InputError

FEATURES = 64
RULE_COUNT = 128
RULE_LENGTH = 8
MAX_RULE_COUNT = 1024
MAX_NOISE = 0.5

# A concept is usable if this many of a batch of uniform vectors are negative.
BATCH = 10_000
MIN_NEGATIVES = 10
MAX_CONCEPT_DRAWS = 100

Words = NDArray[np.uint64]
Bits = NDArray[np.bool_]
Seed = int | np.random.SeedSequence


@dataclass(frozen=True)
class RuleConcept:
    """Class 1 is whatever meets a rule. Rule i demands `values[i]` on the bits of `masks[i]`."""

    masks: tuple[int, ...]
    values: tuple[int, ...]

    @property
    def rules(self) -> list[dict[int, int]]:
        """Each rule as {feature: the value, 0 or 1, that it demands}."""
        return [
            {j: value >> j & 1 for j in range(FEATURES) if mask >> j & 1}
            for mask, value in zip(self.masks, self.values, strict=True)
        ]

    def negatives(self, vectors: Words) -> Words:
        """Those of the vectors that meet no rule."""
        for mask, value in zip(self.masks, self.values, strict=True):
            vectors = vectors[vectors & mask != value]
            if not vectors.size:
                break
        return vectors

    def is_bent(self, X: Bits, y: NDArray[np.intp], seed: Seed) -> bool:
        """Whether these noise-free examples prove that no flat frontier parts the classes.

        Two examples that swap some features keep their midpoint. If both thereby change class,
        that midpoint would have to lie on both sides of a flat frontier.
        """
        rng, words = np.random.default_rng(seed), to_words(X)
        for label in (0, 1):
            first = words[y == label]
            second = rng.permutation(first)
            swap = (first ^ second) & uniform(len(first), rng)
            pairs = np.array([first ^ swap, second ^ swap])
            negative = np.isin(pairs, self.negatives(pairs.ravel()))
            if (negative == label).all(axis=0).any():
                return True
        return False


def draw_concept(
    seed: Seed, rule_count: int = RULE_COUNT, rule_length: float = RULE_LENGTH
) -> RuleConcept:
    """Random rules of about `rule_length` conditions, which leave some vectors negative."""
    if not 1 <= rule_count <= MAX_RULE_COUNT:
        raise InputError(f"The rule count must be from 1 to {MAX_RULE_COUNT}, not {rule_count}.")
    if not 1 <= rule_length <= FEATURES:
        raise InputError(f"The rule length must be from 1 to {FEATURES}, not {rule_length}.")
    rng = np.random.default_rng(seed)
    # Taking each feature with chance p, and redrawing empty rules, gives these odds of each length.
    p, lengths = rule_length / FEATURES, range(1, FEATURES + 1)
    odds = np.array([math.comb(FEATURES, k) * p**k * (1 - p) ** (FEATURES - k) for k in lengths])

    for _ in range(MAX_CONCEPT_DRAWS):
        drawn = rng.choice(lengths, size=(rule_count, 1), p=odds / odds.sum())
        masks = to_words(rng.permuted(np.arange(FEATURES) < drawn, axis=1))
        values = uniform(rule_count, rng) & masks
        concept = RuleConcept(tuple(masks.tolist()), tuple(values.tolist()))
        if len(concept.negatives(uniform(BATCH, rng))) >= MIN_NEGATIVES:
            return concept
    raise too_few_negatives(rule_count)


def draw_sample(
    concept: RuleConcept, size: int, seed: Seed, noise: float = 0.0
) -> tuple[Bits, NDArray[np.intp]]:
    """Shuffled rows, half of them positive, and their classes, each flipped with chance `noise`.

    The noise changes nothing but the labels. Leave it at zero for a test set.
    """
    if size < 1:
        raise InputError(f"A sample needs at least 1 example, not {size}.")
    if not 0 <= noise <= MAX_NOISE:
        raise InputError(f"The label noise must be from 0 to {MAX_NOISE}, not {noise}.")
    rng = np.random.default_rng(seed)
    half = size // 2
    # The rules take turns, so that a rare one gets as many examples as a common one.
    masks = np.resize(np.array(concept.masks, dtype=np.uint64), half)
    values = np.resize(np.array(concept.values, dtype=np.uint64), half)
    positives = uniform(half, rng) & ~masks | values
    vectors = np.concatenate([positives, draw_negatives(concept, size - half, rng)])

    order = rng.permutation(size)
    flipped = rng.random(size) < noise
    return to_bits(vectors[order]), ((order < half) ^ flipped).astype(np.intp)


def draw_negatives(concept: RuleConcept, count: int, rng: np.random.Generator) -> Words:
    found = np.empty(0, dtype=np.uint64)
    # A usable concept yields about ten or more per batch, so this allowance is ample.
    for _ in range(count + 100):
        found = np.concatenate([found, concept.negatives(uniform(BATCH, rng))])
        if len(found) >= count:
            return found[:count]
    raise too_few_negatives(len(concept.masks))


def too_few_negatives(rule_count: int) -> InputError:
    return InputError(
        f"With {rule_count} rules this short, almost every example is positive. "
        "Lower the rule count or raise the rule length."
    )


def uniform(count: int, rng: np.random.Generator) -> Words:
    return rng.integers(2**FEATURES, size=count, dtype=np.uint64)


def to_words(bits: Bits) -> Words:
    return np.packbits(bits, bitorder="little").view("<u8")


def to_bits(words: Words) -> Bits:
    octets = words.astype("<u8").view(np.uint8)
    return np.unpackbits(octets, bitorder="little").reshape(-1, FEATURES).view(bool)
