"""How a set of images fills its space: how near its neighbors are, and its principal components."""

from functools import cache, lru_cache

import numpy as np
from sklearn.decomposition import PCA
from sklearn.metrics import pairwise_distances_chunked

from mlviz.data.patterns import Classes, Floats
from mlviz.lessons.manifolds.compute.images import PIXELS, Images, digits, random_images

CHUNK_MEGABYTES = 4


class ImageSpace:
    def __init__(self, images: Images) -> None:
        self.pixels, self.classes = images.pixels, images.classes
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
def digit_space() -> ImageSpace:
    return ImageSpace(digits())


@lru_cache(maxsize=8)
def random_space(seed: int) -> ImageSpace:
    return ImageSpace(random_images(seed))


@lru_cache(maxsize=PIXELS)
def digit_accuracy_on(components: int) -> float:
    space = digit_space()
    return float(np.mean(space.classes[nearest_others(space.reduced(components))] == space.classes))
