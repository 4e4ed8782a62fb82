"""Seeded examples on which a shortcut is likeliest to go wrong."""

import numpy as np

LAYOUTS = ["scattered", "grid", "duplicates", "twins", "line", "circle", "few", "many"]


def awkward_points(layout, seed):
    """Points around the unit square, and 2 to 5 classes whose numbers have gaps."""
    rng = np.random.default_rng(seed)
    turns = np.arange(24) * np.pi / 12
    points = {
        "scattered": rng.uniform(-0.5, 1.5, (150, 2)),
        # Some bisectors are the square's sides, and some pass through its corners.
        "grid": (rng.integers(-1, 5, (40, 2)) + 0.5) / 4,
        "duplicates": rng.random((12, 2))[rng.integers(12, size=50)],
        "twins": rng.random((15, 2)).repeat(2, axis=0) + rng.normal(0, 1e-6, (30, 2)),
        "line": 0.5 + rng.uniform(-0.5, 0.5, (20, 1)) * [(1, 0), (0, 1), (1, 1)][seed % 3],
        "circle": 0.5 + 0.3 * np.column_stack([np.cos(turns), np.sin(turns)]),
        "few": rng.integers(3, size=(1 + seed % 3, 2)) / 2,
        "many": rng.random((700, 2)),
    }[layout]
    classes = rng.integers(2 + seed % 4, size=len(points))
    classes[:2] = [0, 1][: len(points)]
    return points, 2 * classes + 1
