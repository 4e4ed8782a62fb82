"""Wilson's confidence interval for a share, which stays honest when there are few tries."""

from typing import Any

import numpy as np


def wilson_interval(hits: Any, tries: Any, z: float) -> tuple[Any, Any]:
    """The low and high ends, `z` standard errors out. With no tries, they are 0 and 1."""
    middle = hits + z**2 / 2
    reach = z * np.sqrt(hits * (tries - hits) / np.maximum(tries, 1) + z**2 / 4)
    return (middle - reach) / (tries + z**2), (middle + reach) / (tries + z**2)
