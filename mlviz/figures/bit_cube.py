"""Three bits as the corners of a cube, drawn flat. An edge flips one bit."""

from itertools import combinations

import numpy as np

from mlviz.data.truth_tables import every_example

# Where each bit moves a corner.
DIRECTIONS = np.array([[1, 0], [0, 1], [0.48, 0.38]])
# By the number that the bits spell.
CORNERS = every_example(3) @ DIRECTIONS
EDGES = CORNERS[[[a, b] for a, b in combinations(range(8), 2) if (a ^ b).bit_count() == 1]]
