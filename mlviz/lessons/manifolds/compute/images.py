"""Handwritten digits and as many random images: their neighbors, and their principal components."""

from functools import cache, lru_cache

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.metrics import pairwise_distances_chunked

from mlviz.data.bundled import bundled
from mlviz.data.patterns import Classes, Floats

COUNT = 1797
SIDE = 8
PIXELS = SIDE * SIDE
# A pixel runs from 0, blank, to this.
DARKEST = 16
DIGITS = 10
CHUNK_MEGABYTES = 4


class ImageSet:
    """An image is a row of `pixels`."""

    def __init__(self, pixels: Floats, classes: Classes) -> None:
        self.pixels, self.classes = pixels, classes
        self.nearest = nearest_others(self.pixels)
        self._pca = PCA(svd_solver="covariance_eigh").fit(self.pixels)
        # The share of the variance that the first 0, 1, 2... components hold.
        self.variance_held = np.append(0, self._pca.explained_variance_ratio_.cumsum()).clip(0, 1)

    def accuracy(self, classes: Classes) -> float:
        """Of 1-NN, with each image in turn as the only test example."""
        return float(np.mean(classes[self.nearest] == classes))

    def distances_from(self, example: int) -> Floats:
        return np.linalg.norm(self.pixels - self.pixels[example], axis=1)

    def neighbors(self, example: int, count: int) -> Classes:
        order = self.distances_from(example).argsort(kind="stable")
        return order[order != example][:count]

    def components_for(self, share: float) -> int:
        return int(np.searchsorted(self.variance_held, share))

    def reduced(self, components: int) -> Floats:
        """Each image as its position along the first few components."""
        return (self.pixels - self._pca.mean_) @ self._pca.components_[:components].T

    def rebuilt(self, examples: Classes, components: int) -> Floats:
        """Those images, as nearly as that many numbers each can describe them."""
        kept = self.reduced(components)[examples]
        return self._pca.mean_ + kept @ self._pca.components_[:components]


def nearest_others(points: Floats) -> Classes:
    """Each point's nearest neighbor other than itself; of several equally near, the first."""

    def nearest(distances: Floats, start: int) -> Classes:
        np.fill_diagonal(distances[:, start:], np.inf)
        return distances.argmin(axis=1)

    chunks = pairwise_distances_chunked(
        points, reduce_func=nearest, working_memory=CHUNK_MEGABYTES, squared=True
    )
    return np.concatenate(list(chunks))


@cache
def digits() -> ImageSet:
    data = bundled("digits")
    return ImageSet(data.X.to_numpy(float), data.y.astype(int).to_numpy())


@lru_cache(maxsize=8)
def random_images(seed: int) -> ImageSet:
    """Every possible image is equally likely. Its class follows a rule, so it can be learned."""
    pixels = np.random.default_rng(seed).integers(DARKEST + 1, size=(COUNT, PIXELS)).astype(float)
    return ImageSet(pixels, nearest_average_digit(pixels))


def both_sets(seed: int) -> dict[str, ImageSet]:
    return {"digits": digits(), "random": random_images(seed)}


def nearest_average_digit(pixels: Floats) -> Classes:
    averages = [digits().pixels[digits().classes == c].mean(axis=0) for c in range(DIGITS)]
    return cdist(pixels, averages).argmin(axis=1)


@cache
def digit_accuracy_by_rule() -> float:
    """With the digits' classes set by the rule that sets the random images'."""
    return digits().accuracy(nearest_average_digit(digits().pixels))


@lru_cache(maxsize=PIXELS)
def digit_accuracy_on(components: int) -> float:
    classes = digits().classes
    return float(np.mean(classes[nearest_others(digits().reduced(components))] == classes))
