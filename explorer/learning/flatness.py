"""Sorts pre-activations by the flat region that they land in."""

import numpy as np
from numpy.typing import NDArray

from ..analysis.flat import THRESHOLD
from ..checks import Array
from ..unit import Unit


def flat_share(slopes: Array) -> float:
    """The share with |g′| below the threshold, which includes a leaky ReLU's left side and a turning point."""
    return float(np.mean(np.abs(slopes) < THRESHOLD))


class Flatness:
    def __init__(self, unit: Unit) -> None:
        self._regions = unit.all_flat_regions(THRESHOLD)

    def no_gradient(self, z: Array) -> NDArray[np.bool_]:
        return self._inside(z, "zero")

    def saturated(self, z: Array) -> NDArray[np.bool_]:
        return self._inside(z, "saturating")

    def _inside(self, z: Array, kind: str) -> NDArray[np.bool_]:
        found = np.zeros_like(z, dtype=bool)
        for region in self._regions:
            if region.kind == kind:
                found |= (z > region.start) & (z <= region.stop)  # a kink takes its left-hand slope
        return found
